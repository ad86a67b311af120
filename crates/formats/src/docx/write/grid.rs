//! A table's `tblGrid`, after columns have come or gone.

use rustc_hash::FxHashMap;
use thalabus_document::{Grid, Node};

use crate::docx::xml::Element;

pub fn differs(old: &Node, new: &Node) -> bool {
    Grid::as_written(old).columns != Grid::as_written(new).columns
}

/// Columns keep their proportions, a new one is as wide as the average, and the table keeps its width.
pub fn redrawn(columns: Element<'_>, old: &Node, new: &Node) -> String {
    let given = columns.children().filter(|column| column.name() == "gridCol");
    let given: Vec<f64> = given.map(|column| column.number("w").unwrap_or(0.0)).collect();
    let total: f64 = given.iter().sum();
    let (old, new) = (Grid::as_written(old), Grid::as_written(new));
    let was: FxHashMap<_, _> = old
        .cells
        .iter()
        .filter(|cell| cell.columns.len() == 1)
        .map(|it| (&it.node.id, it.columns.start))
        .collect();
    let mut widths = vec![total / given.len().max(1) as f64; new.columns];
    for cell in new.cells.iter().filter(|cell| cell.columns.len() == 1) {
        if let Some(&width) = was.get(&cell.node.id).and_then(|&column| given.get(column)) {
            widths[cell.columns.start] = width;
        }
    }
    let scale = total / widths.iter().sum::<f64>().max(1.0);
    let column = |width: &f64| format!(r#"<w:gridCol w:w="{}"/>"#, (width * scale).round());
    format!("<w:tblGrid>{}</w:tblGrid>", widths.iter().map(column).collect::<String>())
}
