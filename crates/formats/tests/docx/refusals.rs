//! Files that cannot be opened, and edits that Word cannot hold.

use thalabus_document::{Operation, Scope};
use thalabus_formats::{Format, Source};

use crate::support::edits::suggesting;
use crate::support::word::{docx, paragraph, zipped};
use crate::{html, open, replacing};

#[test]
fn a_file_that_cannot_be_read_gets_its_cause() {
    let compound = |stream: &str| {
        let name = stream.encode_utf16().flat_map(u16::to_le_bytes);
        [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1].into_iter().chain(name).collect::<Vec<u8>>()
    };
    let nested =
        format!("{}<w:p/>{}", "<w:sdt><w:sdtContent>".repeat(500), "</w:sdtContent></w:sdt>".repeat(500));
    let cases = [
        (compound("EncryptedPackage"), "encrypted"),
        (compound("WordDocument"), "old Word file"),
        (docx(&paragraph("Cut short"), &[])[..300].to_vec(), "cut short"),
        (docx("<w:p><w:r></w:p>", &[]), "damaged"),
        (zipped([("notes.txt".into(), "No document".into())]), "Word"),
        (docx(&nested, &[]), "100"),
    ];
    for (bytes, cause) in cases {
        let error =
            Source::open(Format::Docx, bytes).and_then(|source| source.read()).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn an_edit_that_word_cannot_hold_is_refused_with_the_reason() {
    let protection = r#"<w:documentProtection w:edit="readOnly" w:enforcement="1"/>"#;
    let cases = [
        (protection, replacing("Fee", "Price"), "protected against editing"),
        ("", replacing("Fee", "\u{1}"), "U+0001"),
        ("", Operation::AppendElementAfter { blocks: html(r#"<p><img src="a.png"></p>"#) }, "picture"),
    ];
    for (settings, operation, reason) in cases {
        let source = open(docx(&paragraph("Fee"), &[("settings", settings)]));
        let original = source.read().unwrap();
        let mut edit = original.edit(suggesting("Counsel"));
        edit.apply(Scope::Document, &["p-1".into()], operation).unwrap();
        let error = source.check(&original, &edit.finish().document).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_note_cannot_begin_with_a_table() {
    let note = format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, paragraph("In euros"));
    let source =
        open(docx(r#"<w:p><w:r><w:footnoteReference w:id="1"/></w:r></w:p>"#, &[("footnotes", &note)]));
    let (original, blocks) = (source.read().unwrap(), html("<table><tr><td>Rate</td></tr></table>"));
    let mut edit = original.edit(suggesting("Counsel"));
    edit.apply(Scope::Document, &["p-2".into()], Operation::AppendElementBefore { blocks }).unwrap();
    assert!(
        source
            .check(&original, &edit.finish().document)
            .unwrap_err()
            .to_string()
            .contains("begin with a table")
    );
}
