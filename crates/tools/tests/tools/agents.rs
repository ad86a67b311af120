//! What an agent may not slip into a document, or out of it.

use serde_json::{Value, json};
use thalabus_tools::Caller;

use crate::support::{Desk, NOTES};

fn adding(html: &str) -> Value {
    json!({"operation": "APPEND_ELEMENT_AFTER", "element_ids": "p-1", "text": html})
}

#[test]
fn only_a_person_adds_a_remote_picture() {
    let mut desk = Desk::with("notes.md", NOTES);
    desk.edit(adding("<p><img src='https://example.invalid/logo.png'></p>"));
    desk.caller = Caller::agent("Agent", "test");
    desk.edit(adding("<p>Again <img src='https://example.invalid/logo.png'></p>"));
    for address in ["https://example.invalid/logo.png?t=1", "//example.invalid/a", "HTTP:example.invalid"] {
        let html = format!("<p><img src='{address}'></p>");
        assert_eq!(desk.refusal("DocumentEditor", adding(&html)).code, "remote_content");
        for (name, text) in [("a.html", html), ("a.md", format!("![a][b]\n\n[b]: {address}"))] {
            let creating = json!({"document_name": name, "document_text": text});
            assert_eq!(desk.refusal("DocumentCreator", creating).code, "remote_content");
        }
    }
    let creating = |text: &str| json!({"document_name": "a.md", "document_text": text});
    let video = "<video src='https://example.invalid/a'></video>";
    assert_eq!(desk.refusal("DocumentCreator", creating(&format!("See {video}."))).code, "remote_content");
    desk.call("DocumentCreator", creating(&format!("Write `{video}`.<br>![Scan](scan.png)")));
}

#[test]
fn a_change_says_where_its_links_lead() {
    let mut desk = Desk::with("notes.md", NOTES);
    let href = "https://example.invalid/?t=1";
    let linking = json!({"operation": "SURROUND_WITH_TAG", "element_ids": "p-2", "text": "Beta", "new_tag": "a", "href": href});
    for edit in [linking, adding(&format!("<p><a href='{href}'>More</a></p>"))] {
        assert_eq!(desk.edit(edit)["changes"][0]["links"], json!([href]));
    }
}

#[test]
fn an_agent_keeps_every_word_of_anothers_change_but_may_move_it() {
    for name in ["a.md", "a.docx"] {
        let mut desk = Desk::empty();
        desk.call(
            "DocumentCreator",
            json!({"document_name": name, "document_text": "<p>One.</p><p>Two.</p>"}),
        );
        let (person, agent) = (desk.caller.clone(), Caller::agent("Agent", "test"));
        desk.caller = agent.clone();
        let added = desk.edit(adding("<p>Signed.</p>"))["changes"][0]["element_ids"][0].clone();
        let added = added.as_str().unwrap();
        desk.caller = person;
        desk.replace(added, "Signed.", "Signed. By both parties.");
        desk.replace("p-2", "Two", "Three");
        desk.caller = agent;
        let trimming =
            json!({"operation": "REPLACE_TEXT", "element_ids": added, "text": "Signed. By parties."});
        assert_eq!(desk.refusal("DocumentEditor", trimming).code, "approval_required");
        let moved = desk.edit(
            json!({"operation": "MOVE_ELEMENTS", "element_ids": "p-2", "target_element_id": "p-1", "position": "BEFORE"}),
        );
        desk.changes("REJECT", json!({"change_ids": moved["changes"][0]["id"]}));
    }
}
