use super::*;

const CELLS: &str = "[[cell.text for cell in row.cells] for row in doc.tables[0].rows]";

fn prices() -> Desk {
    Desk::opened(
        &(table(2, &(row(&["Item", "Price"]) + &row(&["Desk", "100 euros"]))) + &paragraph("End")),
        &[],
    )
}

#[test]
fn a_cell_edit_marks_only_the_words_that_differ() {
    let mut desk = prices();
    let edited =
        desk.call("doc_edit_table_cell", json!({"table_index": 0, "row": 1, "col": 1, "text": "120 euros"}));
    assert_eq!(each(&edited["changes"], "after"), ["120"]);
    assert_eq!(desk.accepted(CELLS), json!([["Item", "Price"], ["Desk", "120 euros"]]));
}

#[test]
fn each_line_of_a_cell_is_a_paragraph() {
    let mut desk = prices();
    for text in ["one\ntwo\nthree", "one\nfour", ""] {
        desk.call("doc_edit_table_cell", json!({"row": 0, "column": 0, "text": text}));
        assert_eq!(
            desk.accepted("[p.text for p in doc.tables[0].cell(0, 0).paragraphs]"),
            json!(Vec::from_iter(text.split('\n')))
        );
    }
}

#[test]
fn a_place_outside_the_table_is_refused_with_its_size() {
    let mut desk = prices();
    assert!(
        desk.refusal("doc_edit_table_cell", json!({"row": 2, "column": 0, "text": "x"}))
            .message
            .contains("2 rows")
    );
    assert!(desk.refusal("doc_list_tables", json!({"table": 1})).message.contains("has 1"));
}

#[test]
fn a_nested_table_is_its_own_and_survives_an_edit_of_its_cell() {
    let inner = table(1, &row(&["inner"])) + &paragraph("outer");
    let mut desk =
        Desk::opened(&(table(1, &format!("<w:tr>{}</w:tr>", cell("", &inner))) + &paragraph("End")), &[]);
    desk.call("doc_edit_table_cell", json!({"table": 0, "row": 0, "column": 0, "text": "around"}));
    desk.call("doc_edit_table_cell", json!({"table": 1, "row": 0, "column": 0, "text": "within"}));
    let texts = "[doc.tables[0].cell(0, 0).text, doc.tables[0].cell(0, 0).tables[0].cell(0, 0).text]";
    assert_eq!(desk.accepted(texts), json!(["around", "within"]));
}

#[test]
fn rows_and_columns_are_inserted_and_deleted() {
    let mut desk = prices();
    desk.edit(json!({"operation": "INSERT_ROW", "element_ids": "td-3", "cells": ["**Lamp**", "20 euros"]}));
    desk.edit(json!({"operation": "INSERT_COLUMN", "element_ids": "td-2", "position": "BEFORE", "cells": ["Count", "1", "2"]}));
    desk.edit(json!({"operation": "DELETE_ROW", "element_ids": "td-3"}));
    desk.edit(json!({"operation": "DELETE_COLUMN", "element_ids": "td-2"}));
    let listed = desk.call("doc_list_tables", json!({}));
    assert_eq!(each(&listed["tables"][0]["cells"], "text"), ["Item", "Count", "Lamp", "2"]);
    assert_eq!(listed["tables"][0]["cells"][3]["row"], 1);
    assert_eq!(desk.accepted(CELLS), json!([["Item", "Count"], ["Lamp", "2"]]));
    assert_eq!(desk.accepted("doc.tables[0].cell(1, 0).paragraphs[0].runs[0].bold"), true);
}
