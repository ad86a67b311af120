//! DocumentEditor's arguments, batches and refusals.

use serde_json::{Value, json};

use crate::support::{Desk, NOTES, each, on_first};

#[track_caller]
fn gives(operation: &str, arguments: Value, old: &str, new: &str) {
    let mut desk = Desk::with("notes.md", NOTES);
    desk.edit(on_first(operation, arguments));
    assert_eq!(desk.committed(), NOTES.replace(old, new));
}

#[track_caller]
fn refuses(operation: &str, arguments: Value, code: &str, hint: &str) {
    let error = Desk::with("notes.md", NOTES).refusal("DocumentEditor", on_first(operation, arguments));
    assert!(error.code == code && error.message.contains(hint), "{error:?}");
}

#[test]
fn an_edit_returns_its_changes() {
    let change = Desk::with("notes.md", NOTES).replace("p-2", "Beta", "Second")["changes"][0].take();
    let fields = ["id", "kind", "author", "before", "after"].map(|key| change[key].as_str().unwrap());
    assert_eq!(fields, ["change-1", "replace", "Editor", "Beta", "Second"]);
}

#[test]
fn occurrence_chooses_among_matches() {
    let edit = |occurrence: Value| json!({"elementIds": ["p-1"], "text_to_be_replaced": "note", "text": "line", "occurrence": occurrence});
    gives("REPLACE_TEXT", edit(json!(2)), "a note.\n\nB", "a line.\n\nB");
    gives("REPLACE_TEXT", edit(json!("all")), "note, a note", "line, a line");
    refuses("REPLACE_TEXT", edit(Value::Null), "ambiguous_quote", "occurrence");
    refuses("REPLACE_TEXT", edit(json!(0)), "invalid_arguments", "number from 1");
}

#[test]
fn a_link_needs_a_safe_address() {
    let link = |href: Value| json!({"element_ids": "p-2", "text": "Beta", "new_tag": "a", "href": href});
    gives(
        "SURROUND_WITH_TAG",
        link(json!("https://example.org/?a&b")),
        "Beta",
        "[Beta](https://example.org/?a&b)",
    );
    refuses("SURROUND_WITH_TAG", link(Value::Null), "invalid_arguments", "href");
    refuses("SURROUND_WITH_TAG", link(json!("javascript:alert(1)")), "invalid_arguments", "not safe");
}

#[test]
fn replace_element_takes_the_element_or_what_goes_inside_it() {
    let with = |tag: &str, text: &str| json!({"element_ids": "p-3", "new_tag": tag, "text": text});
    for text in ["New", "<h2>New</h2>", "<p>New</p>"] {
        gives("REPLACE_ELEMENT", with("h2", text), "Gamma note.", "## New");
    }
    for text in ["A\nB", "<li>A</li><li>B</li>", "<ol><li>A<li>B</ol>", "<ul><li>A<li>B</ul>"] {
        gives("REPLACE_ELEMENT", with("ol", text), "Gamma note.", "1. A\n2. B");
    }
}

#[test]
fn a_chapter_confines_an_edit() {
    let chapter = "docid-1-c1";
    gives(
        "APPEND_ELEMENT_AFTER",
        json!({"doc_or_chapter_id": chapter, "text": "End."}),
        "# Two",
        "End.\n\n# Two",
    );
    refuses(
        "DELETE_ELEMENTS",
        json!({"doc_or_chapter_id": chapter, "element_ids": "p-3"}),
        "outside_chapter",
        "p-3",
    );
    refuses(
        "DELETE_ELEMENTS",
        json!({"doc_or_chapter_id": "docid-1-c9", "element_ids": "p-3"}),
        "unknown_chapter",
        "2",
    );
}

#[test]
fn wrong_arguments_say_what_to_try() {
    refuses("DELETE_ELEMENTS", json!({"element_ids": "p-9"}), "unknown_element", "p-1 to p-3");
    refuses("DELETE", json!({"element_ids": "p-1"}), "invalid_arguments", "DELETE_ELEMENTS");
    refuses("REPLACE_TEXT", json!({"element_ids": "p-1"}), "invalid_arguments", "needs text");
    refuses(
        "REPLACE_TAG",
        json!({"element_ids": "p-1", "new_tag": "b"}),
        "invalid_arguments",
        "SURROUND_WITH_TAG",
    );
    refuses(
        "DELETE_ELEMENTS",
        json!({"doc_or_chapter_id": "docid-7"}),
        "unknown_document",
        "DocumentFetcher",
    );
    refuses("DELETE_ELEMENTS", json!({"doc_or_chapter_id": "notes.md"}), "invalid_arguments", "docid-3");
    let into_itself = json!({"element_ids": "p-1", "target_element_id": "p-1", "position": "AFTER"});
    refuses("MOVE_ELEMENTS", into_itself, "impossible_edit", "another target");
}

#[test]
fn an_argument_that_would_be_passed_over_is_refused() {
    let misspelt = json!({"element_ids": "p-2", "text_to_replace": "Beta", "text": "Second"});
    refuses("REPLACE_TEXT", misspelt, "invalid_arguments", "text_to_be_replaced");
    let partial = json!({"element_ids": "p-2", "text_to_be_replaced": "Beta"});
    refuses("DELETE_ELEMENTS", partial, "invalid_arguments", "does not take");
    refuses(
        "DELETE_ELEMENTS",
        json!({"element_ids": "p-2", "author": "Counterparty"}),
        "invalid_arguments",
        "author",
    );
}

#[test]
fn a_batch_is_made_whole_or_not_at_all_and_undone_in_one_step() {
    let mut desk = Desk::with("notes.md", NOTES);
    let before = desk.html();
    let batch = |last: &str| {
        json!({"edits": [
            {"operation": "REPLACE_TEXT", "elementIds": "p-2", "text": "Second."},
            {"operation": "DELETE_ELEMENTS", "element_ids": last},
        ]})
    };
    assert!(
        desk.refusal("DocumentEditor", batch("p-9")).message.starts_with("Edit 2 of 2: There is no element")
    );
    assert_eq!(each(&desk.edit(batch("p-3"))["changes"], "kind"), ["replace", "delete"]);
    desk.library.undo("docid-1".parse().unwrap(), "Editor").unwrap();
    assert_eq!(desk.html(), before);
}

#[test]
fn the_target_is_never_guessed_between_loaded_documents() {
    let mut desk = Desk::with("notes.md", NOTES);
    desk.call("DocumentCreator", json!({"document_name": "Other", "document_text": "Words."}));
    let delete = json!({"operation": "DELETE_ELEMENTS", "element_ids": "p-1"});
    assert!(desk.refusal("DocumentEditor", delete.clone()).message.contains("docid-1, docid-2"));
    desk.call("DocumentUnloader", json!({"doc_or_chapter_id": "docid-2"}));
    let unloaded = desk.call("DocumentUnloader", json!({"doc_or_chapter_id": "docid-1-c2"}));
    assert_eq!(unloaded["still_loaded"], json!(["docid-1-c1"]));
    assert_eq!(desk.edit(delete)["document_id"], "docid-1");
}

#[test]
fn text_follows_every_edit() {
    let mut desk = Desk::with("notes.md", NOTES);
    desk.replace("p-2", "Beta", "Second");
    let loaded = desk.call("DocumentLoader", json!({"doc_or_chapter_id": "docid-1", "include_text": true}));
    assert_eq!(loaded["text"], NOTES.replace("Beta", "Second"));
}
