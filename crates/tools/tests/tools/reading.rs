//! Looking into a document without loading it.

use serde_json::{Value, json};

use crate::support::{Desk, NOTES, each, on_first};

fn read(desk: &mut Desk, operation: &str, extra: Value) -> Value {
    desk.call("DocumentReader", on_first(operation, extra))
}

#[test]
fn a_document_is_outlined_searched_and_read_in_pages() {
    let mut desk = Desk::with("notes.md", NOTES);
    let outline = read(&mut desk, "OUTLINE", json!({}));
    assert_eq!(each(&outline["paragraphs"], "chapter"), ["docid-1-c1", "docid-1-c2"]);
    let found = read(&mut desk, "SEARCH", json!({"query": "NOTE", "doc_or_chapter_id": "docid-1-c2"}));
    assert_eq!(each(&found["paragraphs"], "id"), ["p-3"]);
    let page = read(&mut desk, "READ", json!({"section": "One", "offset": 1, "limit": 1, "query": null}));
    assert_eq!(
        (each(&page["paragraphs"], "text"), &page["next_offset"]),
        (vec!["Alpha note, a note."], &json!(2))
    );
    let missed = read(&mut desk, "SEARCH", json!({"query": "gamma", "section": "One"}));
    assert!(!missed["hint"].as_str().unwrap().contains("case_sensitive"));
}

#[test]
fn every_format_can_be_searched() {
    for (name, content) in
        [("a.csv", "Item,Cost\nRent,9\n"), ("a.txt", "Rent\n"), ("a.html", "<div>Rent</div>")]
    {
        let mut desk = Desk::with(name, content);
        let found = read(&mut desk, "SEARCH", json!({"query": "rent"}));
        assert_eq!(each(&found["paragraphs"], "chapter"), ["docid-1-c1"], "{name}");
        desk.replace(each(&found["paragraphs"], "id")[0], "Rent", "Tax");
        assert_eq!(desk.committed(), content.replace("Rent", "Tax"));
    }
}

#[test]
fn a_change_has_the_label_that_reading_shows() {
    let text = "# 1. Fees\n\n1.1 Pay:\n\n(a) rent\n\n# 1.2 Costs\n\n(a) tax\n\n# (b) Duty\n\nAll.\n\n\
                # Schedule\n\nNone.\n\n(a) one\n\n# 2. End\n\nLast.\n";
    let mut desk = Desk::with("terms.md", text);
    for shown in read(&mut desk, "READ", json!({}))["paragraphs"].as_array().unwrap() {
        let text = format!("{} More", shown["text"].as_str().unwrap());
        let edited =
            desk.edit(json!({"operation": "REPLACE_TEXT", "element_ids": shown["id"], "text": text}));
        assert_eq!(
            &edited["changes"][0]["label"],
            shown.get("label").unwrap_or(&shown["in_clause"]),
            "{text}"
        );
    }
}
