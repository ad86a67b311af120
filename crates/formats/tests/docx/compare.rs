//! Redlines from two files, and from what a script made of one.

use std::process::Command;

use fastrand::Rng;
use thalabus_document::{ChangeKind, Document, Verdict};
use thalabus_formats::{Format, Source};

use crate::readers::{PYTHON, judge, write_case};
use crate::support::edits::{author, propose};
use crate::support::meaning::{first_difference, meaning};
use crate::support::samples::sample;
use crate::support::word::{NUMBERING, STYLES, cell, comment, commented, docx, item, paragraph, run, table};
use crate::{MAIN, open, part, reject_own, saved};

/// The file without revisions, and another that differs from it by random edits.
pub fn generated_pair(source: &Source, edits: usize, rng: &mut Rng) -> [Source; 2] {
    let old = saved(source, &source.read().unwrap().resolve_all(Verdict::Accept));
    let (edited, _) = propose(&old, old.read().unwrap(), edits, rng);
    let new = saved(&old, &edited.resolve_all(Verdict::Accept));
    [old, new]
}

pub fn compared(old: &Source, new: &Source) -> Document {
    old.compare(&old.read().unwrap(), new, &author("Counsel")).unwrap().document
}

/// Where the saved redline does not resolve to the two files.
pub fn fault(old: &Source, new: &Source, compared: &Document) -> Option<String> {
    if old.write(&reject_own(compared)).unwrap() != old.bytes() {
        return Some("rejecting gives other bytes".into());
    }
    let redline = saved(old, compared);
    [(new, Verdict::Accept), (old, Verdict::Reject)].into_iter().find_map(|(side, verdict)| {
        let [wanted, found] = [side, &redline].map(|it| saved(it, &it.read().unwrap().resolve_all(verdict)));
        let [wanted, found] = [wanted, found].map(|file| {
            let document = file.read().unwrap();
            let (labels, blocks) = (document.labels(), document.body().descendants());
            [meaning(&document), blocks.filter_map(|block| labels.get(&block.id).cloned()).collect()].concat()
        });
        let difference = first_difference(&wanted, &found);
        difference.map(|difference| format!("{verdict:?}: {difference}"))
    })
}

fn changes(old: &str, new: &str) -> Vec<(ChangeKind, String, String)> {
    let [old, new] = [old, new].map(|body| open(docx(body, &[])));
    let document = compared(&old, &new);
    assert_eq!(fault(&old, &new, &document), None);
    document.changes().into_iter().map(|it| (it.kind, it.before, it.after)).collect()
}

#[test]
fn only_the_words_that_differ_are_marked() {
    let found = changes(&paragraph("Pay the fee in ten days."), &paragraph("Pay the fee in thirty days."));
    assert_eq!(found, [(ChangeKind::Replace, "ten".into(), "thirty".into())]);
}

#[test]
fn runs_and_bookkeeping_are_no_difference() {
    let cut = r#"<w:p w:rsidR="01"><w:r><w:t>Pa</w:t></w:r><w:proofErr w:type="spellStart"/><w:r><w:rPr/><w:t>y</w:t></w:r></w:p>"#;
    assert_eq!(changes(&paragraph("Pay"), cut), []);
}

#[test]
fn a_moved_paragraph_is_one_change() {
    let [a, b, c, d] = ["The first clause", "The second clause", "The third clause", "End"].map(paragraph);
    let found = changes(&format!("{a}{b}{c}{d}"), &format!("{b}{c}{a}{d}"));
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.0)), [ChangeKind::Move]);
}

#[test]
fn a_table_is_compared_row_by_row_and_cell_by_cell() {
    let row = |name: &str, price: &str| cell("", name) + &cell("", price);
    let old = table(2, &[row("Design work", "100"), row("Support", "20")]) + "<w:p/>";
    let new = table(2, &[row("Design work", "150"), row("Support", "20"), row("Audit", "5")]) + "<w:p/>";
    let found = changes(&old, &new);
    assert_eq!(found[0], (ChangeKind::Replace, "100".into(), "150".into()));
    assert_eq!((found.len(), found[1].0), (2, ChangeKind::Insert));
}

#[test]
fn a_long_field_is_replaced_whole_if_one_of_its_ends_moves() {
    let contents = |first: &str, middle: &str, last: &str| {
        let edge = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
        let start = edge("begin") + "<w:r><w:instrText>TOC</w:instrText></w:r>" + &edge("separate");
        format!("<w:p>{start}{}</w:p>{middle}<w:p>{}{}</w:p><w:p/>", run(first), run(last), edge("end"))
    };
    let old = contents("Terms 1", "", "Fees 2");
    assert_eq!(
        changes(&old, &contents("Terms 1", "", "Fees 3")),
        [(ChangeKind::Replace, "2".into(), "3".into())]
    );
    let longer = changes(&old, &contents("Terms 1", &paragraph("Fees 2"), "Annex 3"));
    assert_eq!(longer, [(ChangeKind::Replace, "Terms 1\nFees 2".into(), "Terms 1\nFees 2\nAnnex 3".into())]);
}

#[test]
fn a_new_list_counts_on_from_the_lists_that_share_its_scheme() {
    let second = r#"<w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>"#;
    let [one, two, three] = ["Fees", "Term", "Notices"].map(|text| item(0, &run(text)));
    let old = open(docx(&[&*one, &three].concat(), &[("numbering", NUMBERING)]));
    let between = two.replace(r#"numId w:val="1""#, r#"numId w:val="2""#);
    let new = open(docx(&[one, between, three].concat(), &[("numbering", &(NUMBERING.to_owned() + second))]));
    let document = compared(&old, &new);
    assert_eq!((fault(&old, &new, &document), document.changes().len()), (None, 1));
}

#[test]
fn a_comment_that_the_new_file_lacks_is_not_in_the_redline() {
    let old = open(docx(
        &format!("<w:p>{}</w:p>", commented(1, &run("Pay"))),
        &[("comments", &comment(1, "Bluff"))],
    ));
    let redline = saved(&old, &compared(&old, &open(docx(&paragraph("Pay"), &[]))));
    assert!(!part(redline.bytes(), "word/comments.xml").contains("Bluff"));
}

#[test]
fn each_section_ends_up_under_the_header_that_its_file_gives_it() {
    let file = |headers: [&str; 3]| {
        let names = ["header1", "header2", "header3"];
        let section = |index: usize| {
            let reference = format!(r#"<w:headerReference w:type="default" r:id="{}"/>"#, names[index]);
            format!("<w:sectPr>{}</w:sectPr>", if headers[index].is_empty() { "" } else { &reference })
        };
        let ending =
            |index: usize| format!("<w:p><w:pPr>{}</w:pPr>{}</w:p>", section(index), run(names[index]));
        let contents = headers.map(paragraph);
        let parts = Vec::from_iter(names.into_iter().zip(contents.iter().map(String::as_str)));
        open(docx(&[ending(0), ending(1), paragraph("End"), section(2)].concat(), &parts))
    };
    let headers = |source: &Source| {
        let (main, mut inherited) = (part(source.bytes(), MAIN), String::new());
        Vec::from_iter(main.split("<w:sectPr").skip(1).map(|section| {
            if let Some((_, rest)) = section.split_once("r:id=\"") {
                let xml = part(source.bytes(), &format!("word/{}.xml", &rest[..7]));
                inherited = xml.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
            }
            inherited.clone()
        }))
    };
    let old = file(["Terms", "Fees", "Annex"]);
    for new in [["Annex", "Terms", "Fees"], ["Terms", "", "Annex"], ["", "Fees", ""]].map(file) {
        let redline = saved(&old, &compared(&old, &new));
        for (side, verdict) in [(&new, Verdict::Accept), (&old, Verdict::Reject)] {
            assert_eq!(
                headers(&saved(&redline, &redline.read().unwrap().resolve_all(verdict))),
                headers(side)
            );
        }
    }
}

#[test]
fn accepting_gives_the_new_file_and_rejecting_the_old() {
    let (folder, mut faults) = (tempfile::tempdir().unwrap(), Vec::new());
    for seed in 0..crate::support::case_count() / 3 {
        let mut rng = Rng::with_seed(seed);
        let [source, unrelated] = [(); 2].map(|()| open(sample(Format::Docx, &mut rng)));
        let [old, new] = generated_pair(&source, 5, &mut rng);
        assert!(!compared(&old, &old).has_pending_changes(), "{seed}");
        let pairs = [
            ("edited", &old, &new),
            ("undone", &new, &old),
            ("tracked", &source, &new),
            ("other", &old, &unrelated),
        ];
        for (name, old, new) in pairs {
            let document = compared(old, new);
            faults.extend(fault(old, new, &document).map(|fault| format!("{seed}-{name}: {fault}")));
            write_case(folder.path(), &format!("{seed}-{name}"), old, &document);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    judge(folder.path());
}

#[test]
fn all_that_a_script_changes_comes_back_and_can_be_rejected() {
    let script = "
import base64, io, sys, docx
document = docx.Document(sys.argv[1])
document.paragraphs[0].add_run(' now').bold = True
dot = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7'
document.add_picture(io.BytesIO(base64.b64decode(dot)))
document.styles['Normal'].font.name = 'Garamond'
document.sections[0].left_margin = docx.shared.Twips(777)
document.sections[0].header.paragraphs[0].text = 'Draft'
document.save(sys.argv[1])";
    let styles = STYLES.to_owned()
        + r#"<w:style w:type="paragraph" w:styleId="Header"><w:name w:val="header"/></w:style>"#;
    let (source, folder) = (
        open(docx(&(paragraph("Pay") + "<w:sectPr/>"), &[("styles", &styles)])),
        tempfile::tempdir().unwrap(),
    );
    let path = folder.path().join("copy.docx");
    std::fs::write(&path, source.bytes()).unwrap();
    assert!(Command::new(PYTHON).args(["-c", script]).arg(&path).status().unwrap().success());
    let result = open(std::fs::read(&path).unwrap());

    let document =
        source.absorb(&source.read().unwrap(), &source, &result, &author("Agent")).unwrap().document;
    assert_eq!(document.changes().len(), 3, "{:#?}", document.changes());
    assert!(source.write(&reject_own(&document)).unwrap() == source.bytes());
    let accepted = saved(&source, &document.resolve_all(Verdict::Accept));
    assert!(!compared(&accepted, &result).has_pending_changes());
    assert!(part(accepted.bytes(), "word/styles.xml").contains("Garamond"));
    assert!(part(accepted.bytes(), MAIN).contains("777"));
    write_case(folder.path(), "script", &source, &document);
    judge(folder.path());
}
