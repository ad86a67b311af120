//! The borders, shading and padding of a table's cells.

use std::sync::Arc;

use super::Place;
use super::bag::Bag;
use super::grid::{Grid, REGIONS, Slot, edges_of};
use super::sheet::Layer;
use super::values::{Align, Border, Color, Length, SIDES, Sides};

const USUAL_PADDING: Sides<f32> = [0.0, 0.0, 5.4, 5.4];
const INSIDE: Sides<&str> = ["insideH", "insideH", "insideV", "insideV"];

#[derive(Debug, PartialEq)]
pub struct CellLook {
    pub columns: usize,
    pub rows: usize,
    /// An empty part of a merged cell, which is drawn over it.
    pub covered: bool,
    pub borders: Sides<Option<Border>>,
    pub padding: Sides<Length>,
    pub fill: Option<Color>,
    pub vertical_align: Align,
    /// Of the blocks inside.
    pub place: Place,
}

/// A table style: what it sets everywhere, and in each of [`REGIONS`].
pub(super) struct TableStyle {
    pub base: Layer,
    pub regions: [Layer; REGIONS.len()],
}

/// A cell whose borders have not yet met its neighbours'.
pub(super) struct Draft {
    look: CellLook,
    /// The sides that it sets itself, which count for more than those of the table.
    insists: Sides<bool>,
}

/// `table` is the table's own formatting, as the cell's row has it.
pub(super) fn draft(grid: &Grid, slot: &Slot, mut place: Place, style: &TableStyle, table: &Bag) -> Draft {
    let edges = grid.neighbours(slot).map(|neighbour| neighbour.is_none());
    let (mut borders, mut insists) = ([None; 4], [false; 4]);
    let (mut padding, mut fill, mut align) = (USUAL_PADDING.map(Length::from_points), None, None);
    let mut apply = |bag: &Bag, [lines, margins]: [&str; 2], edges: Sides<bool>| {
        for side in 0..4 {
            if let Some(line) = bag.member(lines, if edges[side] { SIDES[side] } else { INSIDE[side] }) {
                (borders[side], insists[side]) = (line.border(), lines == "tcBorders");
            }
            let margin = bag.member(margins, SIDES[side]).and_then(|margin| margin.length("w"));
            padding[side] = margin.filter(|margin| margin.points() >= 0.0).unwrap_or(padding[side]);
        }
        fill = bag.find("shd").map_or(fill, |shading| shading.fill());
        align = bag.find("vAlign").map(|it| Align::parse(it.val())).or(align);
    };
    let (of_table, of_cell) = (["tblBorders", "tblCellMar"], ["tcBorders", "tcMar"]);
    apply(&style.base.table, of_table, edges);
    apply(table, of_table, edges);
    apply(&style.base.cell, of_cell, edges);
    for index in place.region_indices() {
        let (layer, edges) = (&style.regions[index], edges_of(REGIONS[index], edges));
        apply(&layer.table, of_table, edges);
        apply(&layer.cell, of_cell, edges);
    }
    apply(&slot.properties, of_cell, [true; 4]);

    place.ground = fill.unwrap_or(place.ground);
    let (columns, rows, covered) = (slot.columns.len(), slot.rows.len(), slot.covered);
    let vertical_align = align.unwrap_or_default();
    Draft {
        look: CellLook { columns, rows, covered, borders, padding, fill, vertical_align, place },
        insists,
    }
}

/// `drafts` are those of the grid's slots.
pub(super) fn settle_borders(grid: &Grid, mut drafts: Vec<Draft>) -> Vec<Arc<CellLook>> {
    const BOTTOM: usize = 1;
    for (index, slot) in grid.slots.iter().enumerate().filter(|(_, slot)| slot.covered) {
        // A merged cell ends with the border of its last part.
        if let Some(merged) =
            grid.owner(slot.rows.start, slot.columns.start).filter(|_| drafts[index].insists[BOTTOM])
        {
            drafts[merged].look.borders[BOTTOM] = drafts[index].look.borders[BOTTOM];
            drafts[merged].insists[BOTTOM] = true;
        }
    }
    for (index, slot) in grid.slots.iter().enumerate() {
        for (side, neighbour) in grid.neighbours(slot).into_iter().enumerate() {
            let opposite = side ^ 1;
            if !drafts[index].insists[side] && neighbour.is_some_and(|it| drafts[it].insists[opposite]) {
                drafts[index].look.borders[side] = None;
            }
        }
    }
    drafts.into_iter().map(|draft| Arc::new(draft.look)).collect()
}
