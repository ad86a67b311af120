//! What other programs make of edited files.

use fastrand::Rng;
use thalabus_document::{MarkKind, Operation, Position, Tag, Verdict};
use thalabus_formats::Format;

use crate::readers::{judge, libreoffice, write_case};
use crate::support::edits::{Edit, propose, suggesting};
use crate::support::samples::sample;
use crate::support::word::{NUMBERING, STYLES, docx, item, paragraph, run};
use crate::{MAIN, html, open, operated, part, replacing};

#[test]
fn each_operation_opens_in_libreoffice_and_python_docx() {
    let body = [paragraph("Alpha note."), paragraph("Beta note."), item(0, &run("Cable")), paragraph("End.")];
    let source = open(docx(&body.concat(), &[("styles", STYLES), ("numbering", NUMBERING)]));
    let (quote, text) = (|| "Alpha".into(), || "Omega".to_owned());
    let table = "<table><tr><td>Omega</td></tr></table>";
    let link = MarkKind::Link("https://example.org/".into());
    let cases = [
        ("p-1", Operation::ReplaceTag(Tag::H2), "Alpha note.|Beta"),
        ("p-1", Operation::ReplaceText { quote: Some(quote()), text: text() }, "Omega note.|Beta"),
        (
            "p-1",
            Operation::ReplaceElement { blocks: html("<ol><li>One</li><li>Two</li></ol>") },
            "1. One|2. Two|Beta",
        ),
        ("p-1", Operation::AppendTextAfter { quote: quote(), text: text() }, "AlphaOmega note."),
        ("p-1", Operation::AppendTextBefore { quote: quote(), text: text() }, "OmegaAlpha note."),
        ("p-3", Operation::AppendElementAfter { blocks: html(table) }, "End.|Omega"),
        ("p-1", Operation::AppendElementBefore { blocks: html("<pre>Omega</pre>") }, "Omega|Alpha"),
        ("p-1", Operation::SurroundWithTag { quote: quote(), mark: link }, "Alpha note.|Beta"),
        ("p-1,p-2", Operation::MergeText { separator: " / ".into() }, "Alpha note. / Beta note."),
        ("p-2", Operation::DeleteElements, "Alpha note.|1. Cable"),
        ("p-1,p-2", Operation::CreateList { ordered: true }, "1. Alpha note.|2. Beta note.|1. Cable"),
        ("ol-1", Operation::DissolveList(Tag::P), "Beta note.|Cable|End."),
        (
            "p-1",
            Operation::MoveElements { target: "p-3".into(), position: Position::Before },
            "Cable|Alpha note.|End.",
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..cases.len()).map(|index| index.to_string()).collect();
    for (name, (ids, operation, _)) in names.iter().zip(&cases) {
        let edit = Edit { elements: ids.split(',').map(Into::into).collect(), operation: operation.clone() };
        let edited = edit.apply(&source, &source.read().unwrap(), suggesting("Agent")).unwrap();
        write_case(folder.path(), name, &source, &edited);
    }
    judge(folder.path());
    let [redlines, accepted] = ["redline", "accepted"].map(|stem| libreoffice(folder.path(), &names, stem));
    for ((_, operation, expected), (redline, accepted)) in cases.iter().zip(redlines.iter().zip(accepted)) {
        assert!(redline.as_ref().is_some_and(|text| text.contains("End.")), "{operation:?}: {redline:?}");
        let lines = accepted.unwrap().lines().map(str::trim).collect::<Vec<_>>().join("|");
        assert!(lines.contains(expected), "{operation:?}: {lines}");
    }
}

#[test]
fn the_other_runs_of_an_edited_paragraph_keep_their_bytes() {
    let rest = "\n <w:r>\n  <w:rPr></w:rPr>\n  <w:t>fees</w:t>\n  <w:tab/>\n </w:r>\n <w:proofErr/>\n \
                <w:hyperlink>\n  <w:r>\n   <w:t>now</w:t>\n  </w:r>\n </w:hyperlink>\n</w:p>";
    let source = open(docx(&format!("<w:p>\n {}{rest}", run("Pay ")), &[]));
    let written = part(&source.write(&operated(&source, "p-1", replacing("Pay", "Owe"))).unwrap(), MAIN);
    assert!(written.contains(rest), "{written}");
}

#[test]
fn a_replaced_paragraph_loses_its_link_field() {
    let edge = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let instruction = r#"<w:r><w:instrText>HYPERLINK "https://example.org/"</w:instrText></w:r>"#;
    let link = [edge("begin"), instruction.into(), edge("separate"), run("Terms"), edge("end")].concat();
    let source = open(docx(&format!("<w:p>{link}</w:p>"), &[]));
    let document = operated(&source, "p-1", Operation::ReplaceElement { blocks: html("<p>Fees</p>") });
    let written = part(&source.write(&document.resolve_all(Verdict::Accept)).unwrap(), MAIN);
    assert!(written.contains("Fees") && !written.contains("HYPERLINK"), "{written}");
}

#[test]
fn a_new_paragraph_does_not_run_into_the_next_as_its_model_does() {
    let heading =
        format!("<w:p><w:pPr><w:rPr><w:vanish/><w:specVanish/></w:rPr></w:pPr>{}</w:p>", run("Fees."));
    let source = open(docx(&(heading + &paragraph("The buyer pays.")), &[]));
    let document = operated(&source, "p-1", Operation::AppendElementBefore { blocks: html("<p>Term.</p>") });
    assert_eq!(part(&source.write(&document).unwrap(), MAIN).matches("anish/>").count(), 2);
}

#[test]
fn random_edits_leave_a_sound_file_that_resolves_alike_in_another_reader() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let source = open(sample(Format::Docx, &mut rng));
        let (edited, _) = propose(&source, source.read().unwrap(), 6, &mut rng);
        write_case(folder.path(), &seed.to_string(), &source, &edited);
    }
    judge(folder.path());
}
