//! Every example of the tools' specification, with its own ids.

use serde_json::{Value, json};
use thalabus_library::SelectionAnswer;

use crate::support::{Desk, each};

fn page() -> String {
    let text = |n: usize| match n {
        3 => "Charly has a clear fur.".into(),
        7 => "Due in January.".into(),
        9 => "The audit of January 2023 found a critical gap.".into(),
        _ => format!("P{n}"),
    };
    let paragraphs = (1..=12).map(|n| format!("<p>{}</p>\n", text(n)));
    let subchapters = (1..=8).map(|n| format!("<h3>S{n}</h3>\n"));
    let sections = (2..=5).map(|n| format!("<h2>H{n}</h2>\n"));
    let divisions = (1..=9).map(|n| format!("<div><p>D{n}</p></div>\n"));
    let rest: String = paragraphs.chain(subchapters).chain(sections).chain(divisions).collect();
    format!("<h2>H1</h2>\n{rest}<ul><li>L1</li><li>L2</li></ul>\n")
}

/// A library whose document of that number is the page, and loaded.
fn library_with(number: usize) -> Desk {
    let mut desk = Desk::empty();
    (1..number).for_each(|n| desk.import(&format!("{n}.txt"), "Other."));
    desk.import("page.html", page());
    desk
}

fn last_file(desk: &Desk) -> String {
    std::fs::read_to_string(desk.library.documents().unwrap().pop().unwrap().path).unwrap()
}

fn squeezed(html: &str) -> String {
    html.replace('\n', "")
}

/// Makes the edit on docid-3 and commits. The file must differ from the page by `replacements`.
#[track_caller]
fn check(arguments: Value, replacements: &[(&str, &str)]) {
    let mut desk = library_with(3);
    let target = json!({"doc_or_chapter_id": "docid-3"});
    desk.call("DocumentLoader", target.clone());
    assert!(!each(&desk.edit(arguments)["changes"], "id").is_empty());
    assert!(desk.call("DocumentLoader", target)["enhanced_text"].as_str().unwrap().contains("thalabus-edit"));
    assert_eq!(last_file(&desk), page());
    desk.changes("COMMIT", json!({"doc_or_chapter_id": "docid-3"}));
    let expected = replacements.iter().fold(squeezed(&page()), |page, (old, new)| page.replace(old, new));
    assert_eq!(squeezed(&last_file(&desk)), expected);
}

#[test]
fn load_edit_commit_unload_then_reset_and_delete_versions() {
    let mut desk = library_with(16);
    let loaded = desk.call("DocumentLoader", json!({"doc_or_chapter_id": "docid-16-c1"}));
    assert!(!loaded["enhanced_text"].as_str().unwrap().contains("H2"));
    assert_eq!(each(&loaded["chapters"], "id")[4], "docid-16-c5");
    desk.edit(json!({
        "operation": "REPLACE_TEXT", "elementIds": "p-9", "text_to_be_replaced": "January 2023", "text": "March 2024"
    }));
    let document = json!({"doc_or_chapter_id": "docid-16"});
    desk.changes("COMMIT", document.clone());
    let unloaded = desk.call("DocumentUnloader", json!({"doc_or_chapter_id": "docid-16-c1"}));
    assert_eq!((&unloaded["was_loaded"], &unloaded["still_loaded"]), (&json!(true), &json!([])));
    assert_eq!(last_file(&desk), page().replace("January 2023", "March 2024"));

    desk.versions("RESET", document.clone());
    assert_eq!(last_file(&desk), page());
    assert_eq!(each(&desk.versions("DELETE_VERSIONS", document)["versions"], "kind"), ["import"]);
}

#[test]
fn delete_elements() {
    check(
        json!({"operation": "DELETE_ELEMENTS", "elementIds": "p-2,p-6"}),
        &[("<p>P2</p>", ""), ("<p>P6</p>", "")],
    );
}

#[test]
fn replace_tag() {
    check(
        json!({"operation": "REPLACE_TAG", "elementIds": "p-4", "new_tag": "h2"}),
        &[("<p>P4</p>", "<h2>P4</h2>")],
    );
}

#[test]
fn paragraph_to_bullet_list() {
    let items = "<li>A manual</li><li>A USB cable</li><li>A power adapter</li>";
    check(
        json!({"operation": "REPLACE_ELEMENT", "elementIds": "p-7", "new_tag": "ul", "text": items}),
        &[("<p>Due in January.</p>", &format!("<ul>{items}</ul>"))],
    );
}

#[test]
fn subchapter_headings_to_a_bullet_list() {
    check(
        json!({
            "operation": "CREATE_LIST", "doc_or_chapter_id": "docid-3", "element_ids": "h3-2,h3-4,h3-6,h3-8", "new_tag": "ul"
        }),
        &[
            ("<h3>S2</h3>", "<ul><li>S2</li><li>S4</li><li>S6</li><li>S8</li></ul>"),
            ("<h3>S4</h3>", ""),
            ("<h3>S6</h3>", ""),
            ("<h3>S8</h3>", ""),
        ],
    );
}

#[test]
fn numbered_list_from_selected_elements() {
    check(
        json!({"operation": "CREATE_LIST", "doc_or_chapter_id": "docid-3", "element_ids": "p-2,p-4,p-6", "new_tag": "ol"}),
        &[("<p>P2</p>", "<ol><li>P2</li><li>P4</li><li>P6</li></ol>"), ("<p>P4</p>", ""), ("<p>P6</p>", "")],
    );
}

#[test]
fn dissolve_a_list() {
    check(
        json!({"operation": "DISSOLVE_LIST", "doc_or_chapter_id": "docid-3", "element_ids": "ul-1", "new_tag": "p"}),
        &[("<ul><li>L1</li><li>L2</li></ul>", "<p>L1</p><p>L2</p>")],
    );
}

#[test]
fn move_paragraphs_after_a_heading() {
    let moved = "<p>Due in January.</p><p>P8</p>";
    check(
        json!({
            "operation": "MOVE_ELEMENTS", "doc_or_chapter_id": "docid-3", "element_ids": "p-7,p-8",
            "target_element_id": "h2-5", "position": "AFTER"
        }),
        &[(moved, ""), ("H5</h2>", &format!("H5</h2>{moved}"))],
    );
}

#[test]
fn move_a_division_to_the_top_of_another() {
    check(
        json!({
            "operation": "MOVE_ELEMENTS", "doc_or_chapter_id": "docid-3", "element_ids": "div-2",
            "target_element_id": "div-9", "position": "INSIDE_FIRST"
        }),
        &[("<div><p>D2</p></div>", ""), ("<p>D9", "<div><p>D2</p></div><p>D9")],
    );
}

#[test]
fn insert_text_inside_a_paragraph() {
    check(
        json!({"operation": "APPEND_TEXT_BEFORE", "elementIds": "p-3", "text_to_be_replaced": "fur", "text": "orange "}),
        &[("clear fur", "clear orange fur")],
    );
    check(
        json!({"operation": "APPEND_TEXT_AFTER", "elementIds": "p-7", "text_to_be_replaced": "January", "text": " 2024"}),
        &[("in January", "in January 2024")],
    );
}

#[test]
fn insert_a_whole_element() {
    let note = "<p>See appendix A for further details.</p>";
    check(
        json!({"operation": "APPEND_ELEMENT_AFTER", "elementIds": "p-12", "text": note}),
        &[("P12</p>", &format!("P12</p>{note}"))],
    );
    check(
        json!({"operation": "APPEND_ELEMENT_BEFORE", "elementIds": "p-5", "text": "<div>Warning</div>"}),
        &[("<p>P5", "<div>Warning</div><p>P5")],
    );
}

#[test]
fn make_a_word_bold() {
    check(
        json!({"operation": "SURROUND_WITH_TAG", "elementIds": "p-9", "text": "critical", "new_tag": "strong"}),
        &[("critical", "<strong>critical</strong>")],
    );
}

#[test]
fn merge_paragraphs() {
    check(
        json!({"operation": "MERGE_TEXT", "elementIds": "p-3,p-4,p-5"}),
        &[("</p><p>P4</p><p>P5", " P4 P5")],
    );
}

fn with_dossiers(documents: usize) -> Desk {
    let desk = library_with(documents);
    (1..=7).for_each(|n| drop(desk.library.create_dossier(&format!("Case {n}"), None).unwrap()));
    desk
}

#[test]
fn create_a_document_and_move_it() {
    let mut desk = with_dossiers(41);
    let created = desk.call(
        "DocumentCreator",
        json!({"document_name": "Evidence Analysis", "document_text": "Initial findings...", "dossier_id": "dossier-3"}),
    );
    assert_eq!(created["document_id"], "docid-42");
    assert_eq!(last_file(&desk), "Initial findings...\n");
    assert_eq!(desk.library.loaded("test").unwrap(), ["docid-42".parse().unwrap()]);
    assert_eq!(
        desk.call("DocumentMover", json!({"document_id": "docid-42", "target_dossier_id": "dossier-5"})),
        json!({"document_id": "docid-42", "previous_dossier_ids": ["dossier-3"], "target_dossier_id": "dossier-5"})
    );
}

#[test]
fn select_documents_from_a_dossier() {
    let mut desk = with_dossiers(12);
    desk.call("DocumentMover", json!({"document_id": "docid-12", "target_dossier_id": "dossier-7"}));
    let subtitle = "Choose which documents to include in the analysis";
    let asked = desk.call(
        "DocumentSelector",
        json!({"dossier_id": "dossier-7", "title": "Select Documents to Review", "subtitle": subtitle}),
    );
    assert_eq!((each(&asked["documents"], "id"), &asked["status"]), (vec!["docid-12"], &json!("pending")));

    let shown = desk.library.pending_selections().unwrap().remove(0);
    assert_eq!((&*shown.request.title, &*shown.request.subtitle), ("Select Documents to Review", subtitle));
    desk.library
        .answer_selection(shown.id, &SelectionAnswer::Chosen(vec![shown.request.candidates[0].id]))
        .unwrap();
    let answered =
        desk.call("DocumentSelector", json!({"selection_id": asked["selection_id"], "wait_seconds": 60}));
    assert_eq!(answered["selected"], json!(["docid-12"]));
    assert_eq!(desk.library.pending_selections().unwrap(), []);
}
