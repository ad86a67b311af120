//! A turn says what the engine did, and ends when the model gets nowhere.

use serde_json::json;
use thalabus_agent::{AUTHOR, Entry, Progress};
use thalabus_models::ModelError;

use crate::support::{Desk, LEASE, call, operate, replace, say};

#[test]
fn an_edit_becomes_a_card_and_the_words_are_streamed() {
    let mut desk = Desk::new();
    let turn = desk.run([replace("p-1", "January", "March"), say("I moved the date.")]);
    let [Entry::Edit { changes, document_name, .. }, Entry::Words { text }] = turn.entries.as_slice() else {
        panic!("{:?}", turn.entries);
    };
    let card = &changes[0];
    assert_eq!(
        [&card.kind, &card.element_ids[0], &card.before, &card.after],
        ["replace", "p-1", "January", "March"]
    );
    assert_eq!([document_name, text, &turn.summary], ["lease.md", "I moved the date.", "Proposed 1 change."]);
    assert_eq!(desk.person.progress.iter().filter(|it| matches!(it, Progress::Text { .. })).count(), 4);
    assert_eq!(desk.library.snapshot(desk.id).unwrap().document.changes()[0].author, AUTHOR);
    assert_eq!(desk.file(), LEASE.as_bytes());
    assert_eq!(desk.turns(), [turn]);
}

#[test]
fn a_claim_without_an_edit_changes_nothing_and_says_so() {
    let mut desk = Desk::new();
    assert_eq!(desk.run([say("Done. I have committed it.")]).summary, "No changes were made.");
    assert_eq!(desk.run([replace("p-1", "Janury", "March")]).summary, "No changes were made.");
    let undone = [replace("p-1", "January", "March"), operate("DocumentChangeManager", "REJECT")];
    assert_eq!(desk.run(undone).summary, "No changes were made.");
}

#[test]
fn a_failed_call_returns_its_hint_and_the_model_goes_on() {
    let mut desk = Desk::new();
    let broken = call("DocumentEditor", json!("{\"operation\": "));
    let turn = desk.run([replace("p-1", "Janury", "March"), broken, replace("p-1", "January", "March")]);
    assert!(desk.model.seen[1].last.contains("nearest text"));
    assert!(desk.model.seen[2].last.contains("not a JSON object"));
    assert_eq!((turn.failure(), desk.pending()), (None, 1));
}

#[test]
fn repeated_failure_stops_the_turn() {
    let mut desk = Desk::new();
    let turn = desk.run((90..99).map(|number| replace(&format!("p-{number}"), "a", "b")));
    assert!(turn.failure().unwrap().contains("failed 3 times"));
    assert_eq!(desk.model.seen.len(), 3);
}

#[test]
fn the_same_edit_again_and_again_is_made_once() {
    let mut desk = Desk::new();
    let append = json!({ "operation": "APPEND_ELEMENT_AFTER", "text": "<p>Signed.</p>" });
    let turn = desk.run((0..9).map(|_| call("DocumentEditor", append.clone())));
    assert!(turn.failure().unwrap().contains("repeating"));
    assert_eq!(desk.text().matches("Signed.").count(), 1);
}

#[test]
fn a_model_that_never_ends_meets_the_step_limit() {
    let turn = Desk::new()
        .run((0..99).map(|number| call("DocumentFetcher", json!({ "query": number.to_string() }))));
    assert!(turn.failure().unwrap().contains("60 steps"));
}

#[test]
fn a_failure_of_the_model_keeps_the_cards_before_it() {
    let turn = Desk::new().run([replace("p-1", "January", "March"), Err(ModelError::Failed("Gone.".into()))]);
    assert_eq!((turn.failure(), turn.summary.as_str()), (Some("Gone."), "Proposed 1 change."));
}

#[test]
fn stop_keeps_the_words_so_far() {
    let mut desk = Desk::new();
    let stop = desk.stop.clone();
    desk.person.watch = Some(Box::new(move |progress| {
        if matches!(progress, Progress::Text { .. }) {
            stop.cancel();
        }
    }));
    assert_eq!(
        desk.run([say("First of all")]).entries,
        [Entry::Words { text: "First".into() }, Entry::Stopped]
    );
}
