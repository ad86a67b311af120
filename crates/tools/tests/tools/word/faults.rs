//! Faults that other tools have shipped.

use super::xml::by_counterparty;
use super::*;

const BOLD: &str = "[run.text for p in doc.paragraphs for run in p.runs if run.bold]";

fn bold(text: &str) -> String {
    run(text).replace("<w:r>", "<w:r><w:rPr><w:b/></w:rPr>")
}

#[test]
fn what_search_finds_replace_can_replace() {
    let between =
        r#"<w:proofErr w:type="spellStart"/><w:bookmarkStart w:id="1" w:name="a"/><w:bookmarkEnd w:id="1"/>"#;
    let body = format!("<w:p>{}{between}{}{}</w:p>", run("the Sel"), bold("ler’s\u{A0}con"), run("sent"));
    let mut desk = Desk::opened(&body, &[]);
    assert_eq!(desk.call("doc_search", json!({"query": "Seller's consent"}))["total"], 1);
    assert_eq!(desk.swap("Seller's consent", "approval")["replacements"], 1);
    assert_eq!(desk.accepted(TEXTS), json!(["the approval"]));
}

#[test]
fn a_replacement_leaves_bold_elsewhere() {
    let mut desk = Desk::opened(
        &format!("<w:p>{}{}{}</w:p>", bold("Term."), run(" It lasts a year, "), bold("at least")),
        &[],
    );
    desk.swap("a year", "two years");
    assert_eq!(desk.accepted(BOLD), json!(["Term.", "at least"]));
}

#[test]
fn of_three_stacked_replacements_only_the_last_survives() {
    for authors in [["A", "A", "A"], ["A", "B", "C"]] {
        let mut desk = Desk::opened(&paragraph("Pay in 30 days."), &[]);
        for (author, (old, new)) in authors.into_iter().zip([("30", "45"), ("45", "60"), ("60", "90")]) {
            desk.caller.author = author.into();
            desk.swap(old, new);
            desk.call("doc_save", json!({}));
        }
        assert_eq!(desk.accepted(TEXTS), json!(["Pay in 90 days."]));
    }
}

#[test]
fn a_quote_inside_a_revision_is_edited_where_it_stands() {
    let body = format!(
        "<w:p>{}<w:ins {}>{}</w:ins>{}</w:p>",
        run("Pay "),
        by_counterparty(1),
        run("within ten days "),
        run("in full.")
    );
    let mut desk = Desk::opened(&body, &[]);
    desk.swap("ten", "five");
    desk.call("doc_save", json!({}));
    let inserted = "[[it.xpath('string(@*[local-name()=\"author\"])'), it.xpath('string()')] for it in doc.element.xpath('//w:ins')]";
    let inserted = judged(&desk.path("report.docx"), inserted);
    assert!(
        inserted.as_array().unwrap().contains(&json!(["Editor", "five"])) && inserted[0][0] == "Counterparty",
        "{inserted}"
    );
    assert_eq!(desk.accepted(TEXTS), json!(["Pay within five days in full."]));
}

#[test]
fn rejecting_an_edit_keeps_a_page_fields_result() {
    let mut desk =
        Desk::opened(&format!("<w:p>{}{}{}</w:p>", run("Page "), field("PAGE", "7"), run(" follows")), &[]);
    desk.swap("Page 7 follows", "Nothing");
    desk.call("doc_save", json!({}));
    let mut returned = Desk::with("report.docx", desk.bytes());
    returned.changes("REJECT", json!({"scope": "all"}));
    let expression = format!(
        "[{TEXTS}, doc.element.xpath('//w:instrText/text()'), len(doc.element.xpath('//w:fldChar'))]"
    );
    assert_eq!(returned.accepted(&expression), json!([["Page 7 follows"], ["PAGE"], 3]));
}

#[test]
fn a_merged_cell_is_listed_and_replaced_once() {
    let merged = |merge: &str, text: &str, last: &str| {
        let properties = format!(r#"<w:gridSpan w:val="2"/><w:vMerge w:val="{merge}"/>"#);
        format!("<w:tr>{}{}</w:tr>", cell(&properties, &paragraph(text)), cell("", &paragraph(last)))
    };
    let mut desk =
        Desk::opened(&table(3, &(merged("restart", "Total", "a") + &merged("continue", "", "b"))), &[]);
    let cells = &desk.call("doc_list_tables", json!({}))["tables"][0]["cells"];
    assert_eq!(each(cells, "text"), ["Total", "a", "b"]);
    assert_eq!([&cells[0]["row_span"], &cells[0]["column_span"], &cells[2]["column"]], [2, 2, 2]);
    assert_eq!(desk.swap("Total", "Total due")["replacements"], 1);
    desk.call("doc_edit_table_cell", json!({"row": 1, "column": 1, "text": "Sum"}));
    assert_eq!(
        desk.accepted("[doc.tables[0].cell(0, 0).text, doc.tables[0].cell(1, 2).text]"),
        json!(["Sum", "b"])
    );
}

#[test]
fn the_first_list_in_a_file_leaves_it_readable() {
    let mut desk = Desk::opened(&paragraph("Steps"), &[]);
    desk.call("doc_insert_paragraph", json!({"text": "Sign\nSend", "style": "List Number"}));
    desk.call("doc_save", json!({}));
    let defined = "doc.part.numbering_part.element.xpath('w:num/@w:numId') * 2 == doc.element.xpath('//w:numId/@w:val')";
    assert_eq!(judged(&desk.path("report.docx"), defined), true);
    assert_eq!(desk.accepted(TEXTS), json!(["Steps", "Sign", "Send"]));
}

#[test]
fn a_content_control_around_rows_opens_and_stays() {
    let rows =
        format!("{}<w:sdt><w:sdtPr/><w:sdtContent>{}</w:sdtContent></w:sdt>", row(&["Name"]), row(&["Desk"]));
    let mut desk = Desk::opened(&table(1, &rows), &[]);
    desk.call("doc_edit_table_cell", json!({"row": 1, "column": 0, "text": "Lamp"}));
    assert_eq!(desk.accepted("doc.element.xpath('//w:sdtContent/w:tr//w:t/text()')"), json!(["Lamp"]));
}

#[test]
fn tabs_stay_tabs() {
    let mut desk = Desk::opened("<w:p><w:r><w:t>Name:</w:t><w:tab/><w:t>none</w:t></w:r></w:p>", &[]);
    desk.swap("Name:\tnone", "Buyer:\tsome\tmore");
    desk.call("doc_insert_paragraph", json!({"text": "Date:\ttoday"}));
    let expression = format!("[{TEXTS}, len(doc.element.xpath('//w:r/w:tab'))]");
    assert_eq!(desk.accepted(&expression), json!([["Buyer:\tsome\tmore", "Date:\ttoday"], 3]));
}

#[test]
fn bold_from_a_model_lands_as_bold() {
    let on_first = |operation: &str, quote: Option<&str>, text: &str| {
        (
            "DocumentEditor",
            json!({"operation": operation, "element_ids": "p-1", "text_to_be_replaced": quote, "text": text}),
        )
    };
    let calls = [
        ("doc_replace_text", json!({"old": "the fee", "new": "the **full fee**"})),
        ("doc_insert_paragraph", json!({"text": "Pay the **full fee** *today*."})),
        on_first("REPLACE_TEXT", None, "\"Pay\" the **full fee** now."),
        on_first("APPEND_TEXT_AFTER", Some("Pay"), " ***full fee***"),
        on_first("APPEND_TEXT_BEFORE", Some("now"), "(**full fee**) "),
        on_first("REPLACE_ELEMENT", None, "<p>Pay the **full fee** now.</p>"),
        on_first("APPEND_ELEMENT_AFTER", None, "<p>**full fee**</p>"),
    ];
    for (tool, arguments) in calls {
        let mut desk = Desk::opened(&paragraph("“Pay” the fee now."), &[]);
        desk.call(tool, arguments.clone());
        assert_eq!(
            desk.accepted(&format!("[''.join({BOLD}), '*' in ''.join({TEXTS})]")),
            json!(["full fee", false]),
            "{arguments}"
        );
    }
}

#[test]
fn quotes_follow_the_document() {
    for (start, expected) in
        [("The “Buyer” pays.", "the “Seller’s” fee"), ("The \"Buyer\" pays.", "the \"Seller's\" fee")]
    {
        let mut desk = Desk::opened(&(paragraph(start) + &paragraph("old")), &[]);
        desk.swap("old", "the \"Seller's\" fee");
        desk.call("doc_insert_paragraph", json!({"text": "the \"Seller's\" fee"}));
        assert_eq!(desk.accepted(TEXTS), json!([start, expected, expected]));
    }
}
