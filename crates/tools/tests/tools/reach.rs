//! An agent in the app, and files outside the library. tests/mcp has the ways of spelling a path.

use serde_json::json;
use thalabus_tools::{Caller, Permission};

use crate::support::{Desk, NOTES};

#[test]
fn a_file_outside_the_library_needs_approval_which_names_it() {
    let mut desk = Desk::with("notes.md", NOTES);
    let (theirs, copy) = (desk.path("theirs.md"), desk.path("copy.docx"));
    std::fs::write(&theirs, "Other.\n").unwrap();
    for (tool, arguments, named) in [
        ("DocumentExporter", json!({"document_id": "docid-1", "path": copy}), &["copy.docx"][..]),
        (
            "DocumentComparer",
            json!({"old": "docid-1", "new": theirs, "path": copy}),
            &["theirs.md", "copy.docx"],
        ),
        ("doc_open", json!({"path": copy}), &["copy.docx"]),
        ("DocumentImporter", json!({"path": theirs}), &["theirs.md"]),
    ] {
        desk.caller = Caller::agent("Agent", "test");
        let refusal = desk.refusal(tool, arguments.clone());
        assert_eq!(refusal.code, "approval_required");
        assert!(named.iter().all(|name| refusal.message.contains(name)), "{refusal}");
        desk.caller.permission = Permission::Decide;
        desk.call(tool, arguments);
    }
}

#[test]
fn a_copy_among_the_librarys_documents_needs_none_unless_it_takes_in_a_picture_file() {
    let mut desk = Desk::with("notes.md", "![Logo](https://example.com/logo.png)\n");
    desk.caller = Caller::agent("Agent", "test");
    let to =
        |name: &str| json!({"document_id": "docid-1", "path": desk.path("library/documents").join(name)});
    let (first, second) = (to("first.html"), to("second.html"));
    desk.call("DocumentExporter", first);
    desk.edit(json!({"operation": "APPEND_ELEMENT_AFTER", "text": "<p><img src='my%20scan.png'></p>"}));
    assert!(desk.refusal("DocumentExporter", second).message.contains("my scan.png"));
}
