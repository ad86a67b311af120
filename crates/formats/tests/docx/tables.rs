//! Rows and columns around merged cells.

use thalabus_document::{Grid, Operation, Verdict};
use thalabus_formats::Source;

use crate::support::word::{cell, docx, table};
use crate::{MAIN, open, operated, part, saved};

/// Each row, with a cell's text, width and height.
fn shape(source: &Source) -> String {
    let document = source.read().unwrap();
    let grid = Grid::of(&document.body().children()[0]);
    let row = |index: usize| {
        let own = grid.row(index).iter().filter(|cell| cell.covered_by.is_none());
        let cells =
            own.map(|it| format!("{}{}x{}", it.node.children()[0].text(), it.columns.len(), it.rows.len()));
        Vec::from_iter(cells).join(" ")
    };
    assert_eq!(part(source.bytes(), MAIN).matches("<w:gridCol ").count(), grid.columns);
    Vec::from_iter((0..grid.rows.len()).map(row)).join(" / ")
}

#[test]
fn rows_and_columns_come_and_go_around_merged_cells() {
    let rows = [
        cell(r#"<w:gridSpan w:val="2"/>"#, "A") + &cell(r#"<w:vMerge w:val="restart"/>"#, "B"),
        cell("", "C") + &cell("", "D") + &cell("<w:vMerge/>", ""),
    ];
    let source = open(docx(&(table(3, &rows) + "<w:p/>"), &[]));
    let texts = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
    let cases = [
        (
            "td-3",
            Operation::InsertRow { after: false, texts: texts(&["X", "Y"]) },
            "A2x1 B1x3 / X1x1 Y1x1 / C1x1 D1x1",
        ),
        (
            "td-3",
            Operation::InsertRow { after: true, texts: texts(&["X"]) },
            "A2x1 B1x2 / C1x1 D1x1 / X1x1 1x1 1x1",
        ),
        (
            "td-3",
            Operation::InsertColumn { after: true, texts: texts(&["", "X"]) },
            "A3x1 B1x2 / C1x1 X1x1 D1x1",
        ),
        (
            "td-2",
            Operation::InsertColumn { after: true, texts: texts(&["X", "Y"]) },
            "A2x1 B1x2 X1x1 / C1x1 D1x1 Y1x1",
        ),
        ("td-3", Operation::DeleteRow, "A2x1 B1x1"),
        ("td-1", Operation::DeleteRow, "C1x1 D1x1 1x1"),
        ("td-3", Operation::DeleteColumn, "A1x1 B1x2 / D1x1"),
        ("td-2", Operation::DeleteColumn, "A2x1 / C1x1 D1x1"),
    ];
    for (id, operation, expected) in cases {
        let document = operated(&source, id, operation.clone());
        assert_eq!(shape(&saved(&source, &document.resolve_all(Verdict::Accept))), expected, "{operation:?}");
        let redline = saved(&source, &document);
        let resolved =
            |verdict: Verdict| shape(&saved(&redline, &redline.read().unwrap().resolve_all(verdict)));
        assert_eq!(resolved(Verdict::Accept), expected, "{operation:?}");
        assert_eq!(resolved(Verdict::Reject), shape(&source), "{operation:?}");
    }
}
