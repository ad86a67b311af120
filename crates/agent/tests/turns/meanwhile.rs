//! The agent undoes nothing that the person has done.

use serde_json::{Value, json};
use thalabus_agent::{Decided, Progress, Verdict, decide_turn};
use thalabus_library::Library;

use crate::support::{Desk, call, editor, operate, replace};

fn rewriting(element: &str, text: &str) -> Value {
    json!({ "operation": "REPLACE_TEXT", "doc_or_chapter_id": "docid-1", "element_ids": element, "text": text })
}

#[test]
fn an_edit_from_a_stale_view_fails_and_the_model_is_shown_the_present() {
    let mut desk = Desk::new();
    let mut window = Some(Library::open(desk.library.home()).unwrap());
    desk.person.watch = Some(Box::new(move |progress| {
        if matches!(progress, Progress::Status { text } if text == "Thinking…")
            && let Some(mut window) = window.take()
        {
            let edit = rewriting("p-1", "Rent is due in January. Pay in cash.");
            thalabus_tools::call(&mut window, &editor(), "DocumentEditor", edit).unwrap();
        }
    }));
    desk.run([
        call("DocumentEditor", rewriting("p-1", "Rent is due in May.")),
        replace("p-1", "January", "May"),
    ]);
    let told = &desk.model.seen[1].last;
    assert!(told.contains("changed_meanwhile") && told.contains("Pay in cash."), "{told}");
    assert!(desk.text().contains("due in May. Pay in cash."));
}

#[test]
fn the_agents_own_edits_in_one_step_are_not_stale() {
    let mut desk = Desk::new();
    let mut both = replace("p-1", "January", "March").unwrap();
    both.calls.extend(replace("p-1", "Rent", "Tax").unwrap().calls);
    desk.run([Ok(both)]);
    assert!(desk.text().contains("Tax is due in March."));
}

#[test]
fn the_persons_text_in_the_agents_paragraph_does_not_go_unannounced() {
    let mut desk = Desk::new();
    let adding =
        json!({ "operation": "APPEND_ELEMENT_AFTER", "element_ids": "p-2", "text": "<p>Signed.</p>" });
    let turn = desk.run([call("DocumentEditor", adding)]);
    desk.by_hand("DocumentEditor", rewriting("p-2-p-1", "Signed. By both."));
    let reject = json!({ "operation": "REJECT", "doc_or_chapter_id": "docid-1", "change_ids": "change-1" });
    desk.run([
        call("DocumentChangeManager", reject),
        call("DocumentEditor", json!({ "operation": "DELETE_ELEMENTS", "element_ids": "p-2-p-1" })),
        operate("DocumentChangeManager", "LIST"),
    ]);
    let warned =
        desk.person.asked.iter().filter(|it| it.details.concat().contains("pending changes by Editor"));
    assert_eq!(warned.count(), 2);
    assert!(desk.text().contains("By both."));
    let decided = decide_turn(&mut desk.library, &editor(), turn.id, Verdict::Reject).unwrap();
    assert_eq!(decided, Decided { own: 1, taken_along: 1 });
}
