use thalabus_tools::Caller;

use super::*;

fn comments(desk: &mut Desk, operation: &str, extra: Value) -> Value {
    desk.call("DocumentComments", crate::support::on_first(operation, extra))
}

fn listed(desk: &mut Desk) -> Value {
    comments(desk, "LIST", json!({}))["comments"].clone()
}

#[test]
fn a_thread_is_written_to_the_file_and_read_again() {
    let mut desk = contract();
    let added = comments(
        &mut desk,
        "ADD",
        json!({"element_ids": "12.3(b)", "quote": "30 days", "text": "Too <short>?"}),
    );
    desk.caller.author = "Counsel".into();
    comments(&mut desk, "REPLY", json!({"comment_id": added["comment_id"], "text": "Agreed."}));
    comments(&mut desk, "RESOLVE", json!({"comment_id": added["comment_id"]}));
    assert_eq!(desk.accepted("len(doc.element.xpath('//w:commentReference'))"), 2);

    let thread = listed(&mut Desk::with("again.docx", desk.bytes()));
    assert_eq!(
        (each(&thread, "text"), each(&thread, "author")),
        (vec!["Too <short>?", "Agreed."], vec!["Editor", "Counsel"])
    );
    assert_eq!([&thread[0]["quote"], &thread[0]["label"]], ["30 days", "12.3(b)"]);
    assert_eq!((&thread[1]["parent_id"], &thread[0]["resolved"]), (&thread[0]["id"], &json!(true)));
}

#[test]
fn a_tools_comment_is_pending_and_only_a_person_acts_directly() {
    let mut desk = contract();
    let before = desk.bytes();
    let direct = json!({"operation": "ADD", "quote": "Buyer", "text": "Who?", "direct": true});
    desk.caller = Caller::agent("Agent", "test");
    assert_eq!(desk.refusal("DocumentComments", direct.clone()).code, "approval_required");
    comments(&mut desk, "ADD", json!({"quote": "Buyer", "text": "Define it."}));
    assert_eq!(listed(&mut desk)[0]["added_by"], "change-1");

    desk.caller = Caller::person("Editor", "test");
    desk.changes("REJECT", json!({}));
    desk.changes("COMMIT", json!({}));
    assert_eq!((listed(&mut desk), desk.bytes()), (json!([]), before));
    let id = desk.call("DocumentComments", direct)["comment_id"].clone();
    for (operation, resolved) in [("RESOLVE", true), ("REOPEN", false)] {
        assert_eq!(
            comments(&mut desk, operation, json!({"comment_id": id, "direct": true}))["changes"],
            json!([])
        );
        assert_eq!(listed(&mut desk)[0]["resolved"], resolved);
    }
    comments(&mut desk, "DELETE", json!({"comment_id": id, "direct": true}));
    assert_eq!(listed(&mut desk), json!([]));
}

#[test]
fn a_comment_needs_a_clear_subject() {
    let mut desk = contract();
    let mut code = |arguments: Value| desk.refusal("DocumentComments", arguments).code;
    assert_eq!(code(json!({"operation": "ADD", "text": "x"})), "invalid_arguments");
    assert_eq!(code(json!({"operation": "ADD", "text": "x", "quote": "30 days"})), "ambiguous_quote");
    assert_eq!(
        code(json!({"operation": "REPLY", "text": "x", "comment_id": "comment-9"})),
        "unknown_element"
    );
}
