//! What the guided way makes of a model's answers.

use serde_json::json;
use thalabus_agent::{Entry, QuickAction, Request, Selected, Turn, run_turn};
use thalabus_models::{Chat, Model, Prompt, Reply, Result, Stop};

use crate::support::Desk;

const NOTES: &str = "# Notes\n\n## Kit\n\nBring these:\n\n- Rope\n- Spare torch\n- Map\n\n## Costs\n\n\
    The hut costs £40 a night. Meals are extra.\n\nThe guide is paid in cash.\n\n\
    | Route | Hours |\n| --- | --- |\n| Ridge | 6 |\n| Valley | 3 |\n\n## Rules\n\nStay together\n\nLeave no litter\n";

/// Completes each line of a form with what `answer` gives for its name and options.
struct Filler<F>(F);

impl<F: FnMut(&str, &[&str]) -> String> Model for Filler<F> {
    fn context_size(&self) -> usize {
        4096
    }

    fn count_tokens(&self, text: &str) -> usize {
        text.len()
    }

    fn calls_tools(&mut self, _: &Stop) -> Result<bool> {
        Ok(false)
    }

    fn chat(&mut self, _: Chat<'_>, _: &Stop, on_text: &mut dyn FnMut(&str)) -> Result<Reply> {
        let text = self.0("Reply", &[]);
        on_text(&text);
        Ok(Reply { text, calls: Vec::new() })
    }

    fn pick(&mut self, prompt: Prompt<'_>, options: &[&str], _: &Stop) -> Result<usize> {
        let answer = self.0(line_name(prompt), options);
        Ok(options.iter().position(|it| *it == answer).unwrap_or_else(|| panic!("{answer:?} in {options:?}")))
    }

    fn write(&mut self, prompt: Prompt<'_>, _: &str, _: &Stop) -> Result<String> {
        Ok(self.0(line_name(prompt), &[]))
    }
}

fn line_name<'a>(prompt: Prompt<'a>) -> &'a str {
    prompt.case.rsplit('\n').next().unwrap().trim_end_matches(':')
}

/// `answers` is such as "Action: delete | Target: p-1". A line that it lacks gets the first option.
fn guide(desk: &mut Desk, request: Request, answers: &str) -> Turn {
    let mut answers: Vec<(&str, &str)> = answers.split(" | ").filter_map(|it| it.split_once(": ")).collect();
    let mut model = Filler(|name: &str, options: &[&str]| match answers.iter().position(|it| it.0 == name) {
        Some(index) => answers.remove(index).1.to_owned(),
        None => options[0].to_owned(),
    });
    run_turn(&mut desk.library, &mut model, request, &mut desk.person, &desk.stop).unwrap()
}

fn ask(desk: &mut Desk, text: &str, answers: &str) -> Turn {
    guide(desk, Request::new(desk.conversation, text, Some(desk.id)), answers)
}

fn markdown(desk: &mut Desk) -> String {
    let loaded =
        desk.by_hand("DocumentLoader", json!({ "doc_or_chapter_id": desk.id, "include_text": true }));
    loaded["text"].as_str().unwrap().into()
}

#[track_caller]
fn check(request: &str, answers: &str, old: &str, new: &str) {
    let mut desk = Desk::with("notes.md", NOTES);
    let turn = ask(&mut desk, request, answers);
    assert_eq!((turn.failure(), markdown(&mut desk)), (None, NOTES.replace(old, new)));
}

#[test]
fn a_value_goes_into_the_sentence_or_cell_that_the_request_describes() {
    let answers =
        "Action: replace | New: £55 | Place: The hut | About: hut | Result: A hut costs £55 a night.";
    check("The hut is now £55", answers, "£40", "£55");
    let answers = "Action: replace | New: £55 | Place: the costs | Result: The hut costs £55 a night.";
    check("Raise the costs to £55", answers, "£40", "£55");
    check("Valley hours should be 4", "Action: replace | New: 4 | Place: Valley hours", "| 3 |", "| 4 |");
}

#[test]
fn parts_are_found_by_their_place() {
    let answers =
        "Action: delete | Target: the last bullet under Kit | Which: last | Kind: item | Inside: Kit";
    check("drop the last bullet under Kit", answers, "- Map\n", "");
    let answers = "Action: move | Target: Map | Side: start";
    check("Put Map first", answers, "- Rope\n- Spare torch\n- Map", "- Map\n- Rope\n- Spare torch");
}

#[test]
fn a_heading_stands_for_the_paragraphs_under_it() {
    let answers = "Action: convert | Target: the rules | Form: numbered list";
    check(
        "number the rules",
        answers,
        "Stay together\n\nLeave no litter",
        "1. Stay together\n2. Leave no litter",
    );
}

#[test]
fn a_range_of_clauses_takes_in_those_between() {
    check(
        "Delete li-1 to li-3",
        "Action: delete | Target: li-1 to li-3",
        "- Rope\n- Spare torch\n- Map\n\n",
        "",
    );
}

#[test]
fn what_does_not_exist_is_not_taken_for_something_else() {
    let mut desk = Desk::with("terms.md", "# Terms\n\n## 1. Rent\n\n- One\n- Two\n- Three\n\n## 2. Term\n");
    let selection = vec![Selected { element: "li-1".into(), quote: "One".into(), occurrence: 1 }];
    for (target, answers) in [("clause 3", "Kind: clause | About: 3"), ("the guarantee", "About: guarantee")]
    {
        let request = Request::new(desk.conversation, format!("Delete {target}"), Some(desk.id));
        let request = Request { selection: selection.clone(), ..request };
        let turn = guide(&mut desk, request, &format!("Action: delete | Target: {target} | {answers}"));
        assert!(turn.failure().is_some_and(|it| it.contains(target)) && desk.pending() == 0, "{turn:?}");
    }
    ask(&mut desk, "Delete clause 2", "Action: delete | Target: clause 2 | Which: second | Kind: clause");
    assert!(!desk.text().contains("2. Term") && desk.text().contains("Three"));
}

#[test]
fn a_value_replaces_neither_the_name_of_its_row_nor_a_clause_styled_as_a_heading() {
    let clause = "1.1 The Tenant shall pay each invoice within thirty days of its date.";
    let text = format!("# Terms\n\n| Term | Value |\n| --- | --- |\n| Law | Ohio |\n\n## {clause}\n");
    let mut desk = Desk::with("terms.md", &text);
    ask(&mut desk, "change the law to Utah", "Action: replace | New: Utah | Place: the law | About: law");
    let answers = format!("Action: replace | New: ten days | Result: {}", clause.replace("thirty", "ten"));
    ask(&mut desk, "In 1.1 allow ten days", &answers);
    assert_eq!(markdown(&mut desk), text.replace("Ohio", "Utah").replace("thirty", "ten"));
}

#[test]
fn new_text_stays_text() {
    let answers = "Action: insert | New: <b>flares</b> | Form: list item | Side: end | Anchor: Kit";
    let mut desk = Desk::with("notes.md", NOTES);
    ask(&mut desk, "add <b>flares</b> to Kit", answers);
    assert!(desk.text().contains("Map\n<b>flares</b>"), "{}", desk.text());
}

#[test]
fn a_step_that_fails_says_so_and_the_next_is_still_made() {
    let mut desk = Desk::with("notes.md", NOTES);
    let answers = "Action: format | Action: delete | Target: p-99 | Style: bold | Target: cash";
    let turn = ask(&mut desk, "Delete p-99 and make cash bold", answers);
    assert_eq!(turn.failure(), Some("This document has no p-99."));
    assert_eq!(markdown(&mut desk), NOTES.replace("cash", "**cash**"));
}

#[test]
fn a_quick_action_rewords_just_the_selection_and_can_be_taken_back() {
    let mut desk = Desk::with("notes.md", NOTES);
    let selection = vec![Selected { element: "p-2".into(), quote: "Meals are extra.".into(), occurrence: 1 }];
    let request = Request::new(desk.conversation, "", Some(desk.id));
    let request = Request { selection, action: Some(QuickAction::Rewrite), ..request };
    guide(&mut desk, request, "Result: Meals cost more.");
    assert_eq!(markdown(&mut desk), NOTES.replace("are extra", "cost more"));
    ask(&mut desk, "undo that", "Action: undo");
    assert_eq!(desk.pending(), 0);
}

#[test]
fn a_commit_waits_for_the_person() {
    let mut desk = Desk::with("notes.md", NOTES);
    ask(&mut desk, "Delete p-3", "Action: delete | Target: p-3");
    let turn = ask(&mut desk, "commit", "Action: commit");
    assert!(matches!(turn.entries[..], [Entry::Approval { granted: false, .. }]));
    assert_eq!((desk.pending(), desk.file()), (1, NOTES.into()));
}

#[test]
fn whatever_a_model_answers_a_reject_undoes_it() {
    let documents = [
        ("notes.md", NOTES),
        ("empty.md", ""),
        ("odd.md", "---\n\n# É\n\n> - ß “ü”:\n>   1. 字\n\n![a](b.png)\n\n| |\n| - |\n| |\n\n```\nx\n```\n"),
        ("table.csv", "Route,Hours\nRidge,6\n"),
        ("lines.txt", "Rope: one\n\nMap.\n"),
    ];
    let requests = [
        "Move the last bullet under Kit above the hut, and then 6 “ü” ß",
        "p-1 li-1 table-1: Rope, Map and \"\" 1.1",
        "this Ridge Hours 字. It",
        "?",
    ];
    let mut seed = 1u64;
    let mut model = Filler(|name: &str, options: &[&str]| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let texts = ["", "Map", "The hut | costs £9 é.", "ü: | ß"];
        // Short answers are likelier to be found, and so reach more of the code.
        let short: Vec<&str> = options.iter().copied().filter(|it| it.split(' ').count() <= 2).collect();
        let options = match name {
            _ if short.is_empty() => {
                if options.is_empty() {
                    &texts[..]
                } else {
                    options
                }
            }
            "Action" => &options[..10],
            _ => &short,
        };
        options[(seed >> 33) as usize % options.len()].to_owned()
    });
    let (rounds, mut edited) = (std::env::var("THALABUS_CASES").map_or(25, |it| it.parse().unwrap()), 0);
    for (name, content) in documents {
        let mut desk = Desk::with(name, content);
        let text = desk.text();
        for request in (0..rounds).flat_map(|_| requests) {
            let request = Request::new(desk.library.create_conversation().unwrap(), request, Some(desk.id));
            run_turn(&mut desk.library, &mut model, request, &mut desk.person, &desk.stop).unwrap();
            edited += desk.pending().min(1);
            desk.by_hand(
                "DocumentChangeManager",
                json!({ "operation": "REJECT", "doc_or_chapter_id": desk.id }),
            );
            assert_eq!((desk.text(), desk.file()), (text.clone(), content.into()));
        }
    }
    assert!(edited > rounds, "only {edited} turns made an edit");
}
