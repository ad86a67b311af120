//! DocumentChangeManager and DocumentVersionManager.

use serde_json::json;
use thalabus_tools::Caller;

use crate::support::{Desk, NOTES, each, on_first};

/// change-1 and change-2 are in the first chapter, and change-3, by an agent, in the second.
fn with_three_changes() -> Desk {
    let mut desk = Desk::with("notes.md", NOTES);
    desk.replace("p-1", "Alpha", "First");
    desk.replace("p-2", "Beta", "Second");
    desk.caller.author = "Agent".into();
    desk.replace("p-3", "Gamma", "Third");
    desk.caller.author = "Editor".into();
    desk
}

#[test]
fn changes_are_chosen_by_id_author_or_chapter() {
    let chosen = |filter| with_three_changes().changes("COMMIT", filter)["accepted"].take();
    assert_eq!(chosen(json!({"change_ids": "change-3, change-1"})), json!(["change-1", "change-3"]));
    assert_eq!(chosen(json!({"change_ids": []})), json!([]));
    assert_eq!(chosen(json!({"author": "agent"})), json!(["change-3"]));
    assert_eq!(chosen(json!({"doc_or_chapter_id": "docid-1-c1"})), json!(["change-1", "change-2"]));
}

#[test]
fn accept_one_reject_one_and_the_file_changes_in_one_place() {
    let mut desk = with_three_changes();
    let accepted = desk.changes("ACCEPT", json!({"change_ids": "change-1"}));
    assert_eq!(
        (&accepted["unsaved"], &accepted["remaining"], desk.file()),
        (&json!(true), &json!(2), NOTES.into())
    );
    desk.changes("REJECT", json!({"change_ids": "change-2"}));
    desk.changes("SAVE", json!({}));
    assert_eq!(desk.file(), NOTES.replace("Alpha", "First"));
    assert_eq!(each(&desk.changes("LIST", json!({}))["changes"], "id"), ["change-3"]);
}

#[test]
fn an_unknown_change_or_author_resolves_nothing() {
    let mut desk = with_three_changes();
    let mut refusal = |filter| desk.refusal("DocumentChangeManager", on_first("COMMIT", filter));
    assert_eq!(refusal(json!({"change_ids": "change-1,change-9"})).code, "unknown_change");
    assert!(refusal(json!({"author": "Counterparty"})).message.contains("Agent, Editor"));
}

#[test]
fn a_rejected_container_reports_what_went_with_it() {
    let mut desk = Desk::with("notes.md", NOTES);
    desk.edit(
        json!({"operation": "APPEND_ELEMENT_AFTER", "element_ids": "p-1", "text": "<p>New words.</p>"}),
    );
    desk.caller.author = "Agent".into();
    desk.replace("p-1-p-1", "New", "Newer");
    let rejected = desk.changes("REJECT", json!({"change_ids": "change-1"}));
    assert_eq!((&rejected["taken_along"], &rejected["remaining"]), (&json!(["change-2"]), &json!(0)));
}

#[test]
fn an_agent_may_withdraw_its_own_changes_and_decide_nothing_else() {
    let mut desk = with_three_changes();
    desk.caller = Caller::agent("Agent", "test");
    for operation in ["COMMIT", "ACCEPT", "SAVE", "REJECT", "DISMISS_CONFLICTS"] {
        assert_eq!(
            desk.refusal("DocumentChangeManager", on_first(operation, json!({}))).code,
            "approval_required"
        );
    }
    for operation in ["RESET", "RESTORE", "DELETE_VERSIONS"] {
        assert_eq!(
            desk.refusal("DocumentVersionManager", on_first(operation, json!({}))).code,
            "approval_required"
        );
    }
    assert_eq!(desk.changes("REJECT", json!({"author": "Agent"}))["rejected"], json!(["change-3"]));
}

#[test]
fn versions_are_listed_compared_and_restored() {
    let mut desk = with_three_changes();
    desk.changes("COMMIT", json!({"change_ids": "change-2"}));
    desk.committed();
    assert_eq!(each(&desk.versions("LIST", json!({}))["versions"], "kind"), ["import", "commit", "commit"]);
    let first = desk.versions("DIFF", json!({"to_version": 2}))["differences"].take();
    assert_eq!(each(&first, "element_id"), ["p-2"]);
    assert_eq!(each(&first[0]["segments"], "text"), ["Beta", "Second", " note."]);
    let in_chapter = desk.versions("DIFF", json!({"doc_or_chapter_id": "docid-1-c2"}));
    assert_eq!(each(&in_chapter["differences"], "element_id"), ["p-3"]);
    assert_eq!(
        desk.refusal("DocumentVersionManager", on_first("RESTORE", json!({"version": 9}))).code,
        "unknown_version"
    );
    desk.versions("RESTORE", json!({"version": 2}));
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second"));
}
