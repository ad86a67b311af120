use super::*;

fn labels(desk: &mut Desk) -> Vec<String> {
    let structure = desk.call("doc_read_structure", json!({}));
    structure["paragraphs"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|it| Some(it["label"].as_str()?.into()))
        .collect()
}

#[test]
fn clauses_show_their_labels_as_they_are_cited() {
    assert_eq!(
        labels(&mut contract()),
        ["12", "12.1", "12.2", "12.3", "12.3(a)", "12.3(b)", "12.3(b)(i)", "13"]
    );
}

#[test]
fn a_section_is_named_by_label_id_index_or_heading() {
    let mut desk = contract();
    let names =
        [json!("12.3(b)"), json!("Section 12.3 (B)"), json!("12.3b"), json!("(b)"), json!("li-6"), json!(6)];
    for name in names {
        assert_eq!(
            desk.texts(json!({"section": name})),
            ["interest after 30 days:", "at the base rate."],
            "{name}"
        );
    }
    assert_eq!(desk.texts(json!({"heading": "signatures"})), ["Signatures", "See clause 12.9."]);
    assert_eq!(desk.texts(json!({"section": "Terms"})).len(), 9);
    assert_eq!(desk.texts(json!({"start": 2, "end": 3})), ["Fees are fixed.", "Invoices are monthly."]);
}

#[test]
fn a_label_that_is_only_cited_names_nothing() {
    let refusal = contract().refusal("doc_delete_paragraph", json!({"paragraph": "12.9"}));
    assert!(refusal.code == "unknown_element" && refusal.message.contains("12.3"), "{refusal}");
}

#[test]
fn typed_numbers_count_but_not_in_a_table_of_contents_or_a_sentence() {
    let contents = format!("<w:p>{}<w:r><w:tab/></w:r>{}</w:p>", run("1.1 Scope"), run("3"));
    let lines = [
        "1. General",
        "1.1 Scope",
        "(h) eighth",
        "(i) ninth",
        "(j) tenth",
        "(i) inner",
        "1.2 million is due.",
    ];
    let mut desk = Desk::opened(&(contents + &lines.map(paragraph).concat()), &[]);
    assert_eq!(labels(&mut desk), ["1", "1.1", "1.1(h)", "1.1(i)", "1.1(j)", "1.1(j)(i)"]);
}

#[test]
fn a_label_that_occurs_twice_is_refused_with_the_ids() {
    let mut desk = Desk::opened(&["1. First", "Schedule", "1. Again"].map(paragraph).concat(), &[]);
    let refusal = desk.refusal("doc_delete_paragraph", json!({"label": "1"}));
    assert!(
        refusal.code == "ambiguous_element" && refusal.message.contains("p-3 (\"1. Again\")"),
        "{refusal}"
    );
}

#[test]
fn the_editor_takes_labels_as_they_were_before_its_batch() {
    let mut desk = contract();
    let edited = desk.edit(json!({"edits": [
        {"operation": "DELETE_ELEMENTS", "element_ids": "12.1"},
        {"operation": "REPLACE_TEXT", "element_ids": "12.3(b)", "text_to_be_replaced": "30", "text": "45"},
    ]}));
    assert_eq!(each(&edited["changes"], "label"), ["12.1", "12.2(b)"]);
    assert_eq!(desk.texts(json!({"label": "12.2(b)"}))[0], "interest after 45 days:");
}

#[test]
fn a_deleted_clause_is_listed_under_the_label_that_it_had() {
    let mut desk = contract();
    desk.call("doc_delete_paragraph", json!({"label": "12.1"}));
    desk.swap("Buyer", "Customer");
    assert_eq!(each(&desk.changes("LIST", json!({}))["changes"], "label"), ["12.1", "12.2"]);
}

#[test]
fn a_long_list_comes_in_pages() {
    let page = contract().call("doc_read_structure", json!({"offset": 1, "limit": 2}));
    assert_eq!(each(&page["paragraphs"], "label"), ["12", "12.1"]);
    assert_eq!((&page["total"], &page["next_offset"]), (&json!(11), &json!(3)));
}
