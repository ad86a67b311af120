//! Where each cell of a table lies, and which regions of a table style it is in.

use std::ops::Range;

use rustc_hash::FxHashSet;
use thalabus_document::{Cell, Node};

use super::bag::Bag;
use super::values::Sides;

/// Word itself stops at 63.
pub(super) const MOST_COLUMNS: usize = 256;

/// In the order in which they are laid over each other. A cell's regions are bits at these indices.
pub(super) const REGIONS: [&str; 13] = [
    "wholeTable",
    "band1Horz",
    "band2Horz",
    "band1Vert",
    "band2Vert",
    "firstCol",
    "lastCol",
    "firstRow",
    "lastRow",
    "nwCell",
    "neCell",
    "swCell",
    "seCell",
];

/// Whether nothing is lost if a merged cell is drawn over it.
pub(super) fn is_blank(cell: &Node) -> bool {
    let shows = |node: &Node| {
        let is_object = !node.is_paragraph() && !node.is_hidden() && node.children().is_empty();
        is_object || node.inlines().iter().any(|inline| inline.is_visible()) || node.mark.is_pending()
    };
    !cell.descendants().any(shows)
}

pub(super) struct Slot {
    pub properties: Bag,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// It continues another cell, and is drawn as part of that one.
    pub covered: bool,
}

pub(super) struct Grid {
    pub slots: Vec<Slot>,
    /// For each row and column, the slot that is drawn there.
    owners: Vec<Vec<Option<usize>>>,
}

impl Grid {
    /// Cells are merged only if that hides nothing.
    pub fn new(grid: &thalabus_document::Grid<'_>, properties: impl Fn(&Node) -> Bag) -> Self {
        let apart: FxHashSet<usize> =
            grid.cells.iter().filter_map(|cell| cell.covered_by.filter(|_| !is_blank(cell.node))).collect();
        let mut drawn = Self { slots: Vec::new(), owners: vec![Vec::new(); grid.rows.len()] };
        for (index, Cell { node, rows, columns, covered_by, .. }) in grid.cells.iter().enumerate() {
            let owner = covered_by.filter(|first| !apart.contains(first));
            let own_width = node.attribute("colspan").and_then(|span| span.parse().ok()).unwrap_or(1_usize);
            let own_end = columns.end.min(columns.start.saturating_add(own_width.max(1)));
            let (rows, columns) = match apart.contains(&index) {
                true => (rows.start..rows.start + 1, columns.start..own_end),
                false => (rows.clone(), columns.clone()),
            };
            let row = &mut drawn.owners[rows.start];
            row.resize(columns.start.min(MOST_COLUMNS), None);
            row.resize(own_end.min(MOST_COLUMNS), owner.or(Some(index)));
            drawn.slots.push(Slot { properties: properties(node), rows, columns, covered: owner.is_some() });
        }
        drawn
    }

    pub fn owner(&self, row: usize, column: usize) -> Option<usize> {
        *self.owners.get(row)?.get(column)?
    }

    /// The slot across each side; `None` at the table's edge.
    pub fn neighbours(&self, Slot { rows, columns, .. }: &Slot) -> Sides<Option<usize>> {
        [
            rows.start.checked_sub(1).and_then(|above| self.owner(above, columns.start)),
            self.owner(rows.end, columns.start),
            columns.start.checked_sub(1).and_then(|before| self.owner(rows.start, before)),
            self.owner(rows.start, columns.end),
        ]
    }

    /// `table` says which regions are in use, and how wide bands are.
    pub fn regions(&self, slot: &Slot, table: &Bag) -> u16 {
        let options = table.get("tblLook");
        let bits = options.val().and_then(|bits| u16::from_str_radix(bits, 16).ok()).unwrap_or(0x04A0);
        let option = |name: &str, bit: u16| options.flag(name).unwrap_or(bits & bit != 0);
        let (has_head, has_stub) = (option("firstRow", 0x20), option("firstColumn", 0x80));
        let [_, _, before, after] = self.neighbours(slot);
        let (top, first) = (has_head && slot.rows.start == 0, has_stub && before.is_none());
        let bottom = option("lastRow", 0x40) && slot.rows.start + 1 == self.owners.len();
        let last = option("lastColumn", 0x100) && after.is_none();
        let band = |index: usize, skipped: bool, size: &str| {
            let size = table.get(size).number("val").unwrap_or(1_usize).max(1);
            index.saturating_sub(skipped.into()) / size % 2
        };
        let across = (!option("noHBand", 0x200) && !top && !bottom)
            .then(|| band(slot.rows.start, has_head, "tblStyleRowBandSize"));
        let down = (!option("noVBand", 0x400) && !first && !last)
            .then(|| band(slot.columns.start, has_stub, "tblStyleColBandSize"));
        let bands = [true, across == Some(0), across == Some(1), down == Some(0), down == Some(1)];
        let edges = [first, last, top, bottom, top && first, top && last, bottom && first, bottom && last];
        bands.into_iter().chain(edges).enumerate().map(|(bit, is_in)| u16::from(is_in) << bit).sum()
    }
}

/// Which sides of a cell lie on the edge of a region, given those that lie on the table's.
pub(super) fn edges_of(region: &str, [top, bottom, start, end]: Sides<bool>) -> Sides<bool> {
    match region {
        "wholeTable" => [top, bottom, start, end],
        _ if region.ends_with("Row") || region.ends_with("Horz") => [true, true, start, end],
        _ if region.ends_with("Col") || region.ends_with("Vert") => [top, bottom, true, true],
        _ => [true; 4],
    }
}
