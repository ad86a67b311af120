//! Where a table's cells lie, whichever way the format spells merged ones.

use std::ops::Range;

use crate::{Node, Path, Tag};

/// A span past this is a mistake in the file.
const WIDEST_SPAN: usize = 1000;

/// Rows awaiting deletion are still rows, since rejecting brings them back.
pub struct Grid<'a> {
    pub columns: usize,
    /// Each row with its path below the table.
    pub rows: Vec<(Path, &'a Node)>,
    /// Row by row.
    pub cells: Vec<Cell<'a>>,
}

pub struct Cell<'a> {
    pub node: &'a Node,
    /// Among the children of its row.
    pub index: usize,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// Word keeps an empty cell in each place that a merged one covers. This is the index in
    /// [`Grid::cells`] of the one that covers it.
    pub covered_by: Option<usize>,
}

pub(crate) fn count(node: &Node, attribute: &str) -> Option<usize> {
    node.attribute(attribute)?.trim().parse().ok().map(|count: usize| count.min(WIDEST_SPAN))
}

fn find_rows<'a>(container: &'a Node, path: &[usize], rows: &mut Vec<(Path, &'a Node)>) {
    for (index, child) in container.children().iter().enumerate().filter(|(_, child)| !child.is_hidden()) {
        match child.tag() {
            Tag::Tr => rows.push(([path, &[index]].concat(), child)),
            tag if tag.holds_rows() => find_rows(child, &[path, &[index]].concat(), rows),
            _ => {}
        }
    }
}

impl<'a> Grid<'a> {
    /// Without the cells of columns that await deletion.
    pub fn of(table: &'a Node) -> Self {
        Self::with(table, |cell| cell.tracking.deleted.is_none())
    }

    /// With every cell that a Word file would have.
    pub fn as_written(table: &'a Node) -> Self {
        Self::with(table, |_| true)
    }

    fn with(table: &'a Node, counts: impl Fn(&Node) -> bool) -> Self {
        let (mut rows, mut cells) = (Vec::new(), Vec::<Cell<'a>>::new());
        find_rows(table, &[], &mut rows);
        // For each column, the last cell that began a stretch of it.
        let mut above: Vec<Option<usize>> = Vec::new();
        for (row, (_, node)) in rows.iter().enumerate() {
            let mut column = count(node, "skipped").unwrap_or(0);
            for (index, node) in
                node.children().iter().enumerate().filter(|(_, it)| it.tag().is_cell() && counts(it))
            {
                let at = |column: usize| above.get(column).copied().flatten();
                while at(column).is_some_and(|cell| {
                    cells[cell].rows.end > row && cells[cell].node.attribute("rowspan").is_some()
                }) {
                    column += 1;
                }
                let columns = column..column + count(node, "colspan").unwrap_or(1).max(1);
                let covered_by = match node.attribute("merged") {
                    Some("up") => at(column).filter(|&it| {
                        cells[it].rows.end == row && cells[it].node.attribute("merged").is_some()
                    }),
                    Some("left") => {
                        column.checked_sub(1).and_then(at).filter(|&it| cells[it].rows.contains(&row))
                    }
                    _ => None,
                };
                if let Some(first) = covered_by.map(|first| &mut cells[first]) {
                    (first.rows.end, first.columns.end) = (row + 1, first.columns.end.max(columns.end));
                }
                above.resize(above.len().max(columns.end), None);
                above[columns.clone()].fill(covered_by.or(Some(cells.len())));
                column = columns.end;
                let last = (row + count(node, "rowspan").unwrap_or(1).max(1)).min(rows.len());
                cells.push(Cell { node, index, rows: row..last, columns, covered_by });
            }
        }
        Self { columns: above.len(), rows, cells }
    }

    /// The cells that are children of this row.
    pub fn row(&self, row: usize) -> &[Cell<'a>] {
        let start = self.cells.partition_point(|cell| cell.rows.start < row);
        &self.cells[start..self.cells.partition_point(|cell| cell.rows.start <= row)]
    }

    /// The cell that shows at a place.
    pub fn at(&self, row: usize, column: usize) -> Option<&Cell<'a>> {
        self.cells
            .iter()
            .find(|it| it.covered_by.is_none() && it.rows.contains(&row) && it.columns.contains(&column))
    }

    /// Below the table.
    pub fn path(&self, cell: &Cell<'_>) -> Path {
        [&self.rows[cell.rows.start].0[..], &[cell.index]].concat()
    }
}
