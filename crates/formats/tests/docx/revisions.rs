//! Tracked changes that come with a file.

use thalabus_document::{ChangeKind, Verdict};

use crate::support::word::{by_counterparty, cell, docx, paragraph, run, table};
use crate::{MAIN, open, operated, part, replacing, saved, text};

/// Each `@` becomes the attributes of another revision.
fn tracked(xml: &str) -> String {
    let pieces = xml.split('@').zip(100..);
    pieces.map(|(piece, id)| if id == 100 { piece.into() } else { by_counterparty(id) + piece }).collect()
}

#[test]
fn revisions_of_content_are_listed_accepted_and_rejected() {
    let (a, b, end) = (run("A"), run("B"), paragraph("End"));
    let plain = cell("", "A");
    let moved = |side: &str, id: u8| {
        format!(
            r#"<w:move{side}RangeStart w:id="{id}" w:author="Counterparty" w:name="m"/><w:move{side} @>{a}</w:move{side}><w:move{side}RangeEnd w:id="{id}"/>"#
        )
    };
    let cases = [
        (format!("<w:p>{a}<w:ins @>{b}</w:ins></w:p>"), ChangeKind::Insert, "AB", "A"),
        (
            format!("<w:p>{a}<w:del @><w:r><w:delText>B</w:delText></w:r></w:del></w:p>"),
            ChangeKind::Delete,
            "A",
            "AB",
        ),
        (format!("<w:p>{}{b}{}</w:p>", moved("From", 1), moved("To", 2)), ChangeKind::Move, "BA", "AB"),
        (
            format!("<w:p><w:pPr><w:rPr><w:ins @/></w:rPr></w:pPr>{a}</w:p><w:p>{b}</w:p>"),
            ChangeKind::Insert,
            "A|B",
            "AB",
        ),
        (
            format!("<w:p><w:pPr><w:rPr><w:del @/></w:rPr></w:pPr>{a}</w:p><w:p>{b}</w:p>"),
            ChangeKind::Delete,
            "AB",
            "A|B",
        ),
        (
            table(1, &[plain.clone(), format!("<w:trPr><w:ins @/></w:trPr>{}", cell("", "B"))]),
            ChangeKind::Insert,
            "A|B",
            "A",
        ),
        (
            table(1, &[plain.clone(), format!("<w:trPr><w:del @/></w:trPr>{}", cell("", "B"))]),
            ChangeKind::Delete,
            "A",
            "A|B",
        ),
        (table(2, &[plain.clone() + &cell("<w:cellIns @/>", "B")]), ChangeKind::Insert, "A\tB", "A"),
        (table(2, &[plain.clone() + &cell("<w:cellDel @/>", "B")]), ChangeKind::Delete, "A", "A\tB"),
    ];
    for (body, kind, accepted, rejected) in cases {
        let source = open(docx(&(tracked(&body) + &end), &[]));
        let changes = source.read().unwrap().changes();
        let listed = Vec::from_iter(changes.iter().map(|it| (it.kind, it.author.as_str(), it.imported)));
        assert_eq!(listed, [(kind, "Counterparty", true)], "{body}");
        assert_eq!(text(&source, Verdict::Accept), format!("{accepted}|End"), "{body}");
        assert_eq!(text(&source, Verdict::Reject), format!("{rejected}|End"), "{body}");
    }
}

#[test]
fn revisions_of_properties_are_listed_accepted_and_rejected() {
    let (a, one) = (run("A"), cell("", "A"));
    let aligned = [r#"<w:jc w:val="center"/>"#, r#"<w:jc w:val="right"/>"#];
    let cases = [
        ("rPr", ["<w:caps/>", "<w:dstrike/>"], "<w:p><w:r>*<w:t>A</w:t></w:r></w:p>".to_owned()),
        ("rPr", ["<w:caps/>", "<w:dstrike/>"], format!("<w:p><w:pPr>*</w:pPr>{a}</w:p>")),
        ("pPr", aligned, format!("<w:p>*{a}</w:p>")),
        ("tblPr", aligned, table(1, std::slice::from_ref(&one)).replace("<w:tblPr/>", "*") + "<w:p/>"),
        ("trPr", aligned, table(1, &[format!("*{one}")]) + "<w:p/>"),
        (
            "tcPr",
            ["<w:noWrap/>", "<w:tcFitText/>"],
            table(1, &[format!("<w:tc>*<w:p>{a}</w:p></w:tc>")]) + "<w:p/>",
        ),
        ("sectPr", ["<w:titlePg/>", "<w:bidi/>"], format!("<w:p>{a}</w:p>*")),
        ("sectPr", ["<w:titlePg/>", "<w:bidi/>"], format!("<w:p><w:pPr>*</w:pPr>{a}</w:p><w:p/>")),
    ];
    for (name, [new, old], body) in cases {
        let change = format!(
            "<w:{name}>{new}<w:{name}Change @><w:{name}>{old}</w:{name}></w:{name}Change></w:{name}>"
        );
        let source = open(docx(&tracked(&body.replace('*', &change)), &[]));
        let document = source.read().unwrap();
        assert_eq!(
            Vec::from_iter(document.changes().iter().map(|it| it.kind)),
            [ChangeKind::Format],
            "{name}"
        );
        for (verdict, kept, gone) in [(Verdict::Accept, new, old), (Verdict::Reject, old, new)] {
            let xml = part(&source.write(&document.resolve_all(verdict)).unwrap(), MAIN);
            assert!(
                xml.contains(kept) && !xml.contains(gone) && !xml.contains("Change"),
                "{verdict:?} {xml}"
            );
        }
    }
}

#[test]
fn an_edit_inside_an_insertion_keeps_both_authors() {
    let source = open(docx(
        &tracked(&format!("<w:p>{}<w:ins @>{}</w:ins></w:p>", run("Pay"), run(" in ten days"))),
        &[],
    ));
    let redline = saved(&source, &operated(&source, "p-1", replacing("ten", "thirty")));
    let document = redline.read().unwrap();
    let without = |author: &str| {
        let rest = document.resolve(|it| (it.author == author).then_some(Verdict::Reject)).document;
        text(&saved(&redline, &rest), Verdict::Accept)
    };
    assert_eq!(text(&redline, Verdict::Accept), "Pay in thirty days");
    assert_eq!(without("Counsel"), "Pay in ten days");
    assert_eq!(without("Counterparty"), "Paythirty");
}
