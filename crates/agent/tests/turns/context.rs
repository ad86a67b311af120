//! The model sees what is loaded now, once, and is told of whatever it does not see.

use serde_json::json;
use thalabus_agent::{Request, Selected};
use thalabus_models::ModelError;

use crate::support::{Desk, call, has_note, on, replace, say};

const SMALL_WINDOW: usize = 6000;

fn paragraphs(chapter: usize, count: usize) -> String {
    (1..=count)
        .map(|number| format!("Sentence {chapter}x{number} tells of goods and their delivery.\n\n"))
        .collect()
}

fn huge() -> Desk {
    let chapter = |number: usize| format!("# Part {number}\n\n{}", paragraphs(number, 10));
    let mut desk = Desk::with("huge.md", &(1..=400).map(chapter).collect::<String>());
    desk.model.window = SMALL_WINDOW;
    desk
}

#[test]
fn a_loaded_document_is_there_once_as_it_stands_and_goes_when_unloaded() {
    let mut desk = Desk::new();
    let read = call("DocumentReader", json!({ "operation": "READ" }));
    desk.run([
        on("DocumentLoader", "docid-1"),
        replace("p-1", "January", "March"),
        read,
        on("DocumentUnloader", "docid-1"),
    ]);
    let copies: Vec<usize> =
        desk.model.seen.iter().map(|it| it.text.matches("The term is").count()).collect();
    assert_eq!(copies, [1, 1, 1, 2, 0]);
    assert!(desk.model.seen[2].text.contains("March</ins>"));

    desk.run([]);
    assert_eq!(desk.model.seen[0].text.matches("The term is").count(), 1);
    assert!(desk.model.seen[0].text.contains("change-1 is at p-1"));
}

#[test]
fn the_document_that_the_person_has_left_is_let_go() {
    let mut desk = Desk::new();
    desk.run([]);
    desk.open_new("memo.md", "Meet in January.");
    desk.run([replace("p-1", "January", "March")]);
    assert!(!desk.model.seen[0].text.contains("The term is"));
    assert_eq!(desk.text(), "Meet in March.\n");
}

#[test]
fn the_selection_and_inherited_instructions_are_context() {
    let mut desk = Desk::new();
    let outer = desk.library.create_dossier("Client", None).unwrap().id;
    let inner = desk.library.create_dossier("Leases", Some(outer)).unwrap().id;
    desk.library.set_instructions(outer, "Use British spelling.").unwrap();
    desk.library.set_instructions(inner, "Say Tenant.").unwrap();
    desk.library.move_document(desk.id, Some(inner)).unwrap();
    let selection = vec![Selected { element: "p-2".into(), quote: "one year".into(), occurrence: 1 }];
    desk.ask(Request { selection, ..Request::new(desk.conversation, "Double this.", Some(desk.id)) }, []);
    assert!(desk.model.seen[0].text.contains("Use British spelling.\nSay Tenant."));
    assert!(desk.model.seen[0].last.contains(r#""quote":"one year""#));
}

#[test]
fn a_huge_document_is_worked_on_by_outline_search_and_chapter() {
    let mut desk = huge();
    let search = call("DocumentReader", json!({ "operation": "SEARCH", "query": "333x7" }));
    let (load, unload) = (on("DocumentLoader", "docid-1-c333"), on("DocumentUnloader", "docid-1-c333"));
    let turn = desk.run([search, load, replace("p-3327", "goods", "wares"), unload]);
    let seen = &desk.model.seen;
    assert!(seen[0].last.contains("of its 400 chapters") && seen[0].last.contains("docid-1-c2 Part 2"));
    assert!(!seen[0].text.contains("Sentence"));
    assert!(seen[1].last.contains("docid-1-c333"));
    assert!(seen[2].text.contains("333x10") && !seen[2].text.contains("334x1"));
    assert!(!seen[4].text.contains("333x10") && !seen[4].text.contains("Sentence 1x1"));
    assert!(has_note(&turn, "cannot read all of huge.md"));
    assert!(desk.text().contains("333x7 tells of wares"));
}

/// Turns through all the pages that `announcement` is followed by the number of, and returns what was seen.
fn read_through(
    desk: &mut Desk,
    first: impl Fn() -> Vec<thalabus_models::Result<thalabus_models::Reply>>,
    of: &str,
) -> String {
    desk.run(first());
    let (_, rest) = desk.model.seen.last().unwrap().last.split_once("page 1 of ").unwrap();
    let count: usize = rest.split([':', ' ']).next().unwrap().parse().unwrap();
    assert!(count > 2 && desk.model.seen.last().unwrap().has_tool("turn_page"));
    let turns = (2..=count + 1).map(|page| call("turn_page", json!({ "of": of, "page": page })));
    assert_eq!(desk.run(first().into_iter().chain(turns)).failure(), None);
    assert!(desk.model.seen.last().unwrap().last.contains(&format!("are 1 to {count}")));
    desk.model.seen.iter().map(|seen| seen.text.as_str()).collect()
}

#[test]
fn the_pages_of_one_long_chapter_or_paragraph_hold_all_of_it() {
    for text in [paragraphs(1, 400), paragraphs(1, 400).replace("\n\n", " ")] {
        let mut desk = Desk::with("long.txt", &text);
        desk.model.window = SMALL_WINDOW;
        let seen = read_through(&mut desk, Vec::new, "docid-1");
        assert!((1..=400).all(|number| seen.contains(&format!("1x{number} "))));
    }
}

#[test]
fn the_pages_of_a_long_result_hold_all_of_it() {
    let read = || vec![call("DocumentReader", json!({ "operation": "READ", "limit": 220 }))];
    let seen = read_through(&mut huge(), read, "result-1");
    assert!((1..=20).all(|chapter| (1..=10).all(|number| seen.contains(&format!(" {chapter}x{number} ")))));
}

#[test]
fn loading_more_than_fits_is_said_and_the_latest_is_shown() {
    let mut desk = huge();
    let turn = desk.run((1..=40).map(|number| on("DocumentLoader", &format!("docid-1-c{number}"))));
    let last = &desk.model.seen[40].text;
    assert!(last.contains("40x10") && last.contains("have no room") && last.contains("steps are left out"));
    assert!(has_note(&turn, "More is loaded"));
}

#[test]
fn the_smallest_window_holds_the_largest_tool_set() {
    let mut desk = Desk::new();
    desk.open_new("deed.docx", "Due in January.");
    desk.model.window = SMALL_WINDOW;
    let label = call("use_tools", json!({ "label": "DocumentManagement" }));
    assert_eq!(desk.run([call("doc_open", json!({ "path": "docid-2" })), label]).failure(), None);
    assert!(desk.model.seen[2].has_tool("doc_close") && desk.model.seen[2].text.contains("January.</p>"));
}

#[test]
fn the_oldest_turns_go_first_and_that_is_said() {
    let mut desk = Desk::new();
    desk.model.window = SMALL_WINDOW;
    for number in 1..=8 {
        desk.run([say(&format!("Answer{number}.{}", "-".repeat(2000)))]);
    }
    let turn = desk.run([]);
    let seen = &desk.model.seen[0].text;
    assert!(seen.contains("The term is") && seen.contains("Answer8") && !seen.contains("Answer1"));
    assert!(seen.contains("turns are left out") && has_note(&turn, "oldest turns"));
}

#[test]
fn a_server_with_less_room_than_it_seemed_gets_less() {
    let mut desk = Desk::with("long.txt", &paragraphs(1, 700));
    desk.model.window = 24_000;
    assert_eq!(desk.run([Err(ModelError::TooLong)]).failure(), None);
    assert!(desk.model.seen[0].last.contains("1x700") && desk.model.seen[1].last.contains("only page 1 of"));

    assert!(
        desk.run((0..9).map(|_| Err(ModelError::TooLong)))
            .failure()
            .unwrap()
            .contains("longer than the model can read")
    );
}

#[test]
fn each_step_extends_the_one_before() {
    let mut desk = Desk::new();
    desk.run([say("Earlier words.")]);
    let label = call("use_tools", json!({ "label": "DocumentManagement" }));
    let read = call("DocumentReader", json!({ "operation": "READ" }));
    desk.run([replace("p-1", "January", "March"), read, label, replace("p-2", "one", "two")]);
    let seen = &desk.model.seen;
    assert_eq!(seen.len(), 5);
    for pair in seen.windows(2) {
        assert!(
            pair[1].messages.starts_with(&pair[0].messages) && pair[1].offers.starts_with(&pair[0].offers)
        );
    }
    assert!(seen[1].last.contains("March</ins>") && !seen[1].last.contains("The term is"));
    assert!(seen[0].text.find("The term is").unwrap() < seen[0].text.find("Earlier words").unwrap());
    assert!(seen[0].offers.iter().all(|offer| offer.schema["properties"]["edits"].is_null()));
}

#[test]
fn a_slow_reader_gets_the_outline_of_a_document_that_would_fit() {
    let chapter = |number: usize| format!("# Part {number}\n\n{}", paragraphs(number, 10));
    let mut desk = Desk::with("long.md", &(1..=20).map(chapter).collect::<String>());
    for is_slow in [false, true] {
        desk.model.is_slow = is_slow;
        desk.run([]);
        let seen = &desk.model.seen[0].text;
        assert_eq!((seen.contains("of its 20 chapters"), seen.contains("20x10")), (is_slow, !is_slow));
    }
}
