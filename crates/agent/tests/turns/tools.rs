//! Which tools an agent is offered, and what a subagent may touch.

use serde_json::json;
use thalabus_agent::{AgentSettings, Entry, TargetAgents};
use thalabus_models::{Reply, Result};

use crate::support::{Desk, call, on, operate, replace, say};

fn word_desk(enabled: bool, target_agents: TargetAgents) -> Desk {
    let mut desk = Desk::new();
    desk.open_new("deed.docx", "Due in January.");
    AgentSettings { enabled, target_agents, model: None }.write(&desk.library).unwrap();
    desk
}

fn open() -> Result<Reply> {
    call("doc_open", json!({ "path": "docid-2" }))
}

fn subagent(target: &str) -> Result<Reply> {
    call("subagent", json!({ "doc_or_chapter_id": target, "task": "Extend it." }))
}

#[test]
fn the_word_tools_exist_only_while_a_document_is_open() {
    let mut desk = word_desk(true, TargetAgents::Main);
    let edit = || call("doc_replace_text", json!({ "old": "January", "new": "March" }));
    desk.run([edit(), open(), edit(), call("doc_close", json!({}))]);
    let counts =
        desk.model.seen.iter().map(|seen| seen.tools.iter().filter(|it| it.starts_with("doc_")).count());
    assert_eq!(counts.collect::<Vec<_>>(), [1, 1, 14, 14, 1]);
    assert!(desk.model.seen[1].last.contains("no_open_document"));
    assert_eq!(desk.text(), "Due in March.\n");
}

#[test]
fn the_settings_say_which_agents_have_the_word_tools() {
    use TargetAgents::{All, Main, Subagent};
    for (enabled, target_agents, expected) in [
        (true, Main, [true, false]),
        (true, Subagent, [false, true]),
        (true, All, [true, true]),
        (false, All, [false, false]),
    ] {
        let mut desk = word_desk(enabled, target_agents);
        desk.run([open(), subagent("docid-2"), open()]);
        let seen = &desk.model.seen;
        assert_eq!([&seen[0], &seen[2]].map(|it| it.has_tool("doc_open")), expected);
        assert_eq!([&seen[1], &seen[3]].map(|it| it.has_tool("doc_search")), expected);
        assert_eq!([&seen[1], &seen[3]].map(|it| !it.last.contains("unavailable_tool")), expected);
    }
}

#[test]
fn the_model_asks_for_one_more_label_at_a_time() {
    let mut desk = Desk::new();
    desk.run(
        ["DocumentManagement", "UserInteraction", "Other"]
            .map(|it| call("use_tools", json!({ "label": it }))),
    );
    let offered = |tool: &str| desk.model.seen.iter().map(|seen| seen.has_tool(tool)).collect::<Vec<_>>();
    assert_eq!(offered("DocumentEditor"), [true; 4]);
    assert_eq!(offered("DocumentChangeManager"), [false, true, false, false]);
    assert_eq!(offered("DocumentSelector"), [false, false, true, true]);
    assert_eq!(desk.model.seen[0].tools.len(), 9);
    assert!(desk.model.seen[3].last.contains("The labels are"));
}

#[test]
fn a_subagent_starts_afresh_and_its_edits_are_cards_of_the_turn() {
    let mut desk = Desk::new();
    desk.run([say("Earlier words.")]);
    let turn =
        desk.run([subagent("docid-1-c2"), replace("p-2", "one", "two"), say("Extended."), say("Over.")]);
    let fresh = &desk.model.seen[1].text;
    assert!(fresh.contains("The term is") && fresh.contains("Extend it."));
    assert!(["Rent", "Earlier words", "See to it"].iter().all(|other| !fresh.contains(other)));
    assert!(
        desk.model.seen[3].last.contains("Extended.")
            && desk.model.seen[3].last.contains("Proposed 1 change")
    );
    assert!(matches!(turn.entries.as_slice(), [Entry::Note { .. }, Entry::Edit { .. }, Entry::Words { .. }]));
    assert_eq!(desk.library.loaded(&format!("{}/subagent", desk.conversation)).unwrap(), []);
}

#[test]
fn a_subagent_cannot_reach_beyond_its_chapter() {
    let mut desk = word_desk(true, TargetAgents::All);
    desk.id = "docid-1".parse().unwrap();
    let editing = |arguments| call("DocumentEditor", arguments);
    for attempt in [
        replace("p-1", "January", "March"),
        editing(
            json!({ "operation": "DELETE_ELEMENTS", "element_ids": "p-1", "doc_or_chapter_id": "docid-1" }),
        ),
        editing(
            json!({ "operation": "DELETE_ELEMENTS", "element_ids": "p-1", "doc_or_chapter_id": "docid-2" }),
        ),
        editing(
            json!({ "operation": "MOVE_ELEMENTS", "element_ids": "p-2", "target_element_id": "p-1", "position": "BEFORE" }),
        ),
        on("DocumentLoader", "docid-1-c1"),
        operate("DocumentChangeManager", "COMMIT"),
        open(),
        subagent("docid-1"),
    ] {
        let turn = desk.run([subagent("docid-1-c2"), attempt]);
        assert!(desk.model.seen[2].last.contains("\"error\""), "{}", desk.model.seen[2].last);
        assert_eq!(turn.summary, "No changes were made.");
    }
    assert_eq!(desk.person.asked, []);
    let within = json!({ "operation": "MOVE_ELEMENTS", "element_ids": "p-2", "target_element_id": "h1-2", "position": "BEFORE" });
    assert_eq!(desk.run([subagent("docid-1-c2"), editing(within)]).summary, "Proposed 1 change.");
}
