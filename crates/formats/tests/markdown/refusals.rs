//! What Markdown cannot hold is refused when it is proposed, with the reason.

use thalabus_document::{MarkKind, Operation, Position, Tag, Transaction};

use crate::{add_after, apply, delete, edited, move_to, replace, surround, try_edit};

#[track_caller]
fn refused(text: impl AsRef<[u8]>, edit: impl FnOnce(&mut Transaction), reason: &str) {
    let error = try_edit(text.as_ref(), edit).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn code_blocks_hold_no_formatting() {
    refused("```\na\n```", surround("pre-1", "a", MarkKind::Bold), "plain text only");
    refused("[a](b)", apply("p-1", Operation::ReplaceTag(Tag::Pre)), "plain text only");
}

#[test]
fn tables_are_a_header_and_rows_of_single_cells() {
    let table = "|a|b|\n|-|-|\n|c|d|\n\ne";
    refused(table, add_after("tr-2", "<tr><td colspan=2>f</td></tr>"), "merge cells");
    refused(table, move_to("tr-2", Position::Before, "tr-1"), "first row");
    refused(table, move_to("p-1", Position::InsideLast, "td-1"), "one paragraph");
    refused(table, add_after("", "<table><caption>f</caption><tr><td>g</td></tr></table>"), "caption");
}

#[test]
fn front_matter_stays_first() {
    refused("---\na: b\n---\nc", move_to("p-1", Position::Before, "pre-1"), "top of the file");
}

#[test]
fn a_footnote_goes_only_with_its_references() {
    let text = "a\n\nb[^1]\n\n[^1]: c\n";
    refused(text, delete("aside-1"), "footnote [^1]");
    assert_eq!(edited(text, delete("p-2,aside-1")), "a\n");
}

#[test]
fn a_block_of_html_keeps_its_structure() {
    refused("<div>a</div>", apply("p-1", Operation::ReplaceTag(Tag::H2)), "raw HTML");
}

#[test]
fn characters_outside_the_encoding_are_named() {
    refused(b"Le caf\xE9 est ferm\xE9 en \xE9t\xE9.", replace("est", "→"), "U+2192");
}
