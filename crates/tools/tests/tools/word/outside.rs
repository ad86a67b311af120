//! Another program changes a Word file under pending comments, properties, styles and columns.

use super::xml::{comment, commented};
use super::*;
use crate::support::on_first;

fn agreement() -> Desk {
    let first = format!("<w:p>{}</w:p>", commented(4, &run("Pay now.")));
    let body = [first, paragraph("French law."), table(2, &row(&["a", "b"])), paragraph("End.")].concat();
    let mut desk = Desk::opened(&body, &[("styles", STYLES), ("comments", &comment(4, "Too soon"))]);
    change_outside(&desk, "doc.core_properties.title = 'Draft'");
    desk.html();
    desk
}

fn change_outside(desk: &Desk, statement: &str) {
    let script =
        format!("import docx, sys\ndoc = docx.Document(sys.argv[1])\n{statement}\ndoc.save(sys.argv[1])");
    let mut python = Command::new("/usr/bin/python3");
    assert!(python.args(["-c", &script]).arg(desk.path("report.docx")).status().unwrap().success());
}

/// Each edit, an outside change that collides with it, and what python-docx finds once it is written.
fn cases() -> [(&'static str, Value, &'static str, &'static str); 6] {
    let references = "len(doc.element.xpath('//w:commentReference')) == 2";
    let script = |code: &str| json!({"code": code});
    [
        (
            "DocumentComments",
            on_first("REPLY", json!({"comment_id": "comment-1", "text": "No."})),
            "doc.paragraphs[0].text = 'Pay.'",
            references,
        ),
        (
            "DocumentComments",
            on_first("ADD", json!({"quote": "law", "text": "Why?"})),
            "doc.paragraphs[1].text = 'Swiss law.'",
            references,
        ),
        (
            "doc_set_property",
            json!({"name": "title", "value": "Ours"}),
            "doc.core_properties.title = 'Theirs'",
            "doc.core_properties.title == 'Ours'",
        ),
        (
            "doc_python",
            script("doc.styles['Normal'].font.bold = True"),
            "doc.styles.add_style('Clause', 1)",
            "doc.styles['Normal'].font.bold is True",
        ),
        (
            "DocumentEditor",
            on_first("INSERT_COLUMN", json!({"element_ids": "td-1"})),
            "doc.tables[0].add_row()",
            "len(doc.tables[0].columns) == 3",
        ),
        (
            "DocumentEditor",
            on_first("INSERT_ROW", json!({"element_ids": "td-1"})),
            "doc.tables[0].add_column(9)",
            "len(doc.tables[0].rows) == 2",
        ),
    ]
}

#[test]
fn an_edit_is_carried_over_a_change_elsewhere() {
    for (tool, arguments, _, outcome) in cases() {
        let mut desk = agreement();
        desk.call(tool, arguments);
        change_outside(&desk, "doc.paragraphs[-1].text = 'The end.'");
        assert_eq!(desk.changes("LIST", json!({}))["conflicts"], json!([]), "{outcome}");
        assert_eq!(desk.accepted(outcome), true, "{outcome}");
    }
}

#[test]
fn an_edit_that_collides_becomes_a_conflict_even_once_accepted() {
    for is_accepted in [false, true] {
        for (tool, arguments, collision, outcome) in cases() {
            let mut desk = agreement();
            desk.call(tool, arguments);
            if is_accepted {
                desk.changes("ACCEPT", json!({}));
            }
            change_outside(&desk, collision);
            let theirs = desk.bytes();
            assert_ne!(desk.changes("LIST", json!({}))["conflicts"], json!([]), "{collision} {is_accepted}");
            assert_eq!(desk.accepted(outcome), false, "{collision}");
            assert!(desk.bytes() == theirs, "{collision}");
        }
    }
}
