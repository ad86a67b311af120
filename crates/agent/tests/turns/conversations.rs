//! Conversations last, are decided on a turn at a time, and forget what is erased.

use std::fs;

use serde_json::json;
use thalabus_agent::{Entry, Progress, Request, Turn, Verdict, conversations, decide_turn, turns};
use thalabus_library::Library;

use crate::support::{Desk, call, editor, operate, replace, say};

fn decide(desk: &mut Desk, turn: &Turn, verdict: Verdict) -> usize {
    decide_turn(&mut desk.library, &editor(), turn.id, verdict).unwrap().own
}

#[test]
fn a_card_is_stored_by_the_time_it_is_shown() {
    let mut desk = Desk::new();
    let (other, conversation) = (Library::open(desk.library.home()).unwrap(), desk.conversation);
    desk.person.watch = Some(Box::new(move |progress| {
        if let Progress::Entry { entry } = progress {
            assert_eq!(turns(&other, conversation).unwrap()[0].entries.last(), Some(entry));
        }
    }));
    assert_eq!(desk.run([replace("p-1", "January", "March")]).entries.len(), 2);
}

#[test]
fn a_change_belongs_to_the_last_turn_that_amended_it() {
    let mut desk = Desk::new();
    let first = desk.run([replace("p-1", "January", "March"), replace("p-2", "one", "two")]);
    let second = desk.run([replace("p-1", "March", "April")]);
    let cards = |turn: &Turn| -> Vec<String> {
        let edits = turn.entries.iter().filter_map(|entry| match entry {
            Entry::Edit { changes, .. } => Some(changes),
            _ => None,
        });
        edits.flatten().filter(|it| !it.superseded).map(|it| format!("{} {}", it.before, it.after)).collect()
    };
    assert_eq!(desk.turns().iter().map(cards).collect::<Vec<_>>(), [["one two"], ["January April"]]);
    assert_eq!((decide(&mut desk, &first, Verdict::Accept), desk.pending()), (1, 1));
    assert_eq!((decide(&mut desk, &second, Verdict::Reject), desk.pending()), (1, 0));
    assert_eq!(decide(&mut desk, &second, Verdict::Accept), 0);
    assert!(desk.text().contains("in January.") && desk.text().contains("two year"));
}

#[test]
fn taking_back_an_earlier_proposal_is_reported() {
    let mut desk = Desk::new();
    let editing = |arguments| [call("DocumentEditor", arguments)];
    let first = desk.run(editing(
        json!({ "operation": "APPEND_ELEMENT_AFTER", "element_ids": "p-2", "text": "<p>Signed.</p>" }),
    ));
    let second = desk.run(editing(json!({ "operation": "DELETE_ELEMENTS", "element_ids": "p-2-p-1" })));
    assert_eq!(second.summary, "Took back 1 earlier change.");
    assert_eq!(decide(&mut desk, &first, Verdict::Accept), 0);
}

#[test]
fn deleting_a_conversation_clears_its_memory_and_leaves_its_changes() {
    let mut desk = Desk::new();
    desk.open_new("deed.docx", "Due in January.");
    desk.run([call("doc_open", json!({ "path": "docid-2" })), replace("p-1", "January", "March")]);
    assert_eq!(conversations(&desk.library).unwrap()[0].title, "See to it.");
    desk.library.delete_conversation(desk.conversation).unwrap();
    let name = desk.conversation.to_string();
    assert_eq!((desk.library.loaded(&name).unwrap(), desk.library.opened(&name).unwrap()), (vec![], None));
    assert_eq!((conversations(&desk.library).unwrap(), desk.turns(), desk.pending()), (vec![], vec![], 1));
}

#[test]
fn deleting_history_erases_what_conversations_quote_of_the_document() {
    /// No four bytes of it repeat, so compression stores it as it is.
    const SECRET: &str = "Xq7Zk9Wv2Jp5";
    let holds_secret = |desk: &Desk| {
        let files =
            fs::read_dir(desk.library.home()).unwrap().filter_map(|it| fs::read(it.unwrap().path()).ok());
        files.into_iter().any(|bytes| bytes.windows(SECRET.len()).any(|window| window == SECRET.as_bytes()))
    };
    let mut desk = Desk::new();
    let (conversation, lease) = (desk.conversation, Some(desk.id));
    desk.open_new("memo.md", "Meet soon.");
    desk.run([say("About the memo.")]);
    desk.ask(
        Request::new(conversation, format!("Write {SECRET}."), lease),
        [replace("p-1", "January", SECRET)],
    );
    desk.ask(Request::new(conversation, "Undo that.", lease), [operate("DocumentChangeManager", "REJECT")]);
    desk.run([say(&format!("Earlier I wrote {SECRET}."))]);
    assert!(holds_secret(&desk));

    desk.person.answers.push_back(true);
    let turn =
        desk.run([operate("DocumentVersionManager", "DELETE_VERSIONS"), say(&format!("{SECRET} is gone."))]);
    assert_eq!(turn.summary, "Deleted the history of lease.md.");
    assert!(!holds_secret(&desk));
    let erased: Vec<bool> = desk.turns().iter().map(|turn| turn.summary.contains("erased")).collect();
    assert_eq!(erased, [false, true, true, true, true]);
    desk.run([]);
    assert!(desk.model.seen[0].text.contains("About the memo.") && !desk.model.seen[0].text.contains(SECRET));
}
