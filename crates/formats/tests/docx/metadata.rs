//! Properties, scrubbing and cross-references.

use thalabus_document::{Operation, Verdict};
use thalabus_formats::{Property, Source};

use crate::support::word::{by_counterparty, comment, commented, docx, paragraph, run};
use crate::{MAIN, edited, open, operated, part, replacing, saved, text};

fn with_property(source: &Source, property: Property, value: &str) -> Source {
    saved(source, &edited(source, |edit| Ok(source.set_property(edit, property, value).is_ok())))
}

fn properties(source: &Source) -> Vec<(Property, String)> {
    source.properties(&source.read().unwrap()).unwrap().into_iter().collect()
}

#[test]
fn a_property_is_set_and_cleared() {
    let titled = with_property(&open(docx(&paragraph("Fee"), &[])), Property::Title, "R&D <terms>");
    assert_eq!(properties(&titled), [(Property::Title, "R&D <terms>".into())]);
    assert_eq!(properties(&with_property(&titled, Property::Title, "")), []);
}

#[test]
fn a_scrubbed_copy_keeps_text_and_revisions_but_no_names_or_comments() {
    let added = format!("<w:ins {}>{}</w:ins>", by_counterparty(1), run(" now"));
    let body = format!(r#"<w:p w:rsidR="00A1B2C3">{}{added}</w:p>"#, commented(2, &run("Pay")));
    let source = open(docx(&body, &[("comments", &comment(2, "Our floor is 5%"))]));
    let scrubbed = open(with_property(&source, Property::Author, "Counsel").scrubbed().unwrap());
    assert_eq!([Verdict::Accept, Verdict::Reject].map(|it| text(&scrubbed, it)), ["Pay now", "Pay"]);
    assert_eq!(properties(&scrubbed), []);
    for name in [MAIN, "word/comments.xml", "word/_rels/document.xml.rels", "[Content_Types].xml"] {
        let xml = part(scrubbed.bytes(), name);
        assert!(!["Counterparty", "2026", "rsid", "comment"].iter().any(|it| xml.contains(it)), "{xml}");
    }
}

#[test]
fn deleting_the_target_of_a_cross_reference_warns() {
    let target = format!(
        r#"<w:p><w:bookmarkStart w:id="1" w:name="_Ref9"/>{}<w:bookmarkEnd w:id="1"/></w:p>"#,
        run("The fee")
    );
    let reference =
        format!(r#"<w:p><w:fldSimple w:instr="REF _Ref9 \h">{}</w:fldSimple></w:p>"#, run("See 1"));
    let source = open(docx(&(target + &reference), &[]));
    let warnings =
        |operation| source.warnings(&source.read().unwrap(), &operated(&source, "p-1", operation)).unwrap();
    assert!(warnings(Operation::DeleteElements).concat().contains("cross-reference in p-2"));
    assert!(warnings(replacing("fee", "price")).is_empty());
}

#[test]
fn a_picture_leaves_the_file_with_the_last_text_that_shows_it() {
    let picture = r#"<w:p><w:r><w:pict><v:shape><v:imagedata r:id="image1"/></v:shape></w:pict></w:r></w:p>"#;
    let source =
        open(docx(&(picture.to_owned() + &paragraph("End")), &[("image1", "Shown"), ("image2", "Stray")]));
    let kept =
        |file: Vec<u8>| ["word/image1.xml", "word/image2.xml"].map(|name| !part(&file, name).is_empty());
    let deleted = operated(&source, "p-1", Operation::DeleteElements);
    assert_eq!(kept(source.write(&deleted).unwrap()), [true, true]);
    assert_eq!(kept(source.write(&deleted.resolve_all(Verdict::Accept)).unwrap()), [false, true]);
    assert_eq!(kept(source.scrubbed().unwrap()), [true, false]);
}
