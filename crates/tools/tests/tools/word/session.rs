use thalabus_library::{Event, Library};
use thalabus_tools::{Caller, available};

use super::*;

fn word_tools(desk: &Desk) -> usize {
    available(&desk.library, &desk.caller)
        .unwrap()
        .iter()
        .filter(|tool| tool.name.starts_with("doc_"))
        .count()
}

#[test]
fn the_example_of_the_specification() {
    let mut desk = Desk::empty();
    desk.import(
        "report.docx",
        docx(&(heading("Q3 Report") + &paragraph("Sales rose.")), &[("styles", STYLES)]),
    );
    desk.caller = Caller::agent("Agent", "chat");
    let mut window = Library::open(desk.library.home()).unwrap();
    assert_eq!(word_tools(&desk), 1);

    desk.call("doc_open", json!({"path": "report.docx"}));
    assert_eq!(word_tools(&desk), 14);
    let structure = desk.call("doc_read_structure", json!({}));
    assert_eq!(each(&structure["paragraphs"], "style"), ["Heading 1", "Normal"]);
    desk.call("doc_replace_text", json!({"old": "Q3 Report", "new": "Q4 Summary"}));
    assert_eq!(desk.call("doc_save", json!({}))["event"]["name"], "plugin.doc_editor.file_saved");
    assert_eq!(desk.call("doc_close", json!({}))["unsaved"], false);
    assert_eq!(word_tools(&desk), 1);

    let file = desk.path("report.docx").canonicalize().unwrap();
    let tracked = "doc.element.xpath('//w:ins[@w:author=\"Agent\"]//w:t/text() | //w:delText/text()')";
    assert_eq!(judged(&file, tracked), json!(["Q3 Report", "Q4 Summary"]));
    let saved =
        Event::FileSaved { document_id: "docid-1".parse().unwrap(), path: file, author: "Agent".into() };
    assert_eq!((window.take_events().unwrap(), window.take_events().unwrap()), (vec![saved], vec![]));
}

#[test]
fn a_document_is_open_in_one_conversation_only() {
    let mut desk = contract();
    desk.caller = Caller::person("Editor", "another");
    assert_eq!(desk.refusal("doc_search", json!({})).code, "no_open_document");
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_open_one_open() {
    let mut desk = contract();
    for (name, hint) in
        [("notes.md", "DocumentLoader"), ("old.doc", "old Word file"), ("cut.docx", "cut short")]
    {
        std::fs::write(desk.path(name), "text").unwrap();
        assert!(desk.refusal("doc_open", json!({"path": desk.path(name)})).message.contains(hint), "{name}");
    }
    assert_eq!(desk.refusal("doc_open", json!({"path": desk.path("none.docx")})).code, "cannot_read");
    assert_eq!(desk.call("doc_search", json!({"query": "Buyer"}))["total"], 1);
}

#[test]
fn saving_a_copy_leaves_the_file_and_closing_keeps_the_changes() {
    let mut desk = contract();
    let before = desk.bytes();
    desk.swap("Buyer", "Customer");
    desk.call("doc_save", json!({"path": desk.path("copy.docx")}));
    assert_eq!(
        judged(&desk.path("copy.docx"), "doc.element.xpath('//w:ins//w:t/text()')"),
        json!(["Customer"])
    );
    assert_eq!(desk.bytes(), before);
    assert!(desk.refusal("doc_save", json!({"path": desk.path("copy.pdf")})).message.contains(".docx"));
    assert_eq!(desk.call("doc_close", json!({}))["unsaved"], true);
    assert_eq!(desk.call("doc_open", json!({"path": "docid-1"}))["pending_changes"], 1);
}

#[test]
fn a_property_is_pending_and_an_agent_cannot_save_it_into_the_file() {
    let mut desk = contract();
    desk.caller = Caller::agent("Agent", "test");
    let set = desk.call("doc_set_property", json!({"property": "Title", "value": "Supply & <Sale>"}));
    assert_eq!(each(&set["changes"], "after"), ["Supply & <Sale>"]);
    assert!(
        desk.refusal("doc_set_property", json!({"name": "colour", "value": "red"}))
            .message
            .contains("keywords")
    );
    assert_eq!(desk.refusal("doc_save", json!({})).code, "approval_required");

    desk.caller = Caller::person("Editor", "test");
    assert_eq!(desk.call("doc_save", json!({}))["written_untracked"], json!(["change-1"]));
    assert_eq!(judged(&desk.path("report.docx"), "doc.core_properties.title"), "Supply & <Sale>");
}
