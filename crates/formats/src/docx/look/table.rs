//! What a table looks like: its width, its columns and its rows.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use thalabus_document::{Document, ElementId, Node, Tag, Verdict};

use super::bag::{Bag, Property};
use super::cell::{CellLook, TableStyle, draft, settle_borders};
use super::grid::{Grid, MOST_COLUMNS, REGIONS, is_blank};
use super::values::{Align, Length};
use super::{Look, Place};
use crate::docx::write;
use crate::docx::xml::Element;

#[derive(Debug, PartialEq)]
pub struct TableLook {
    pub width: Option<Width>,
    /// Each column's share of the width. Empty if the content decides.
    pub columns: Vec<f32>,
    /// Columns do not grow to fit their content.
    pub fixed: bool,
    pub align: Align,
    pub indent: Length,
    pub right_to_left: bool,
    pub rows: FxHashMap<ElementId, Arc<RowLook>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    Fixed(Length),
    /// Of the width of the text, which is 1.
    Share(f32),
}

#[derive(Debug, PartialEq)]
pub struct RowLook {
    pub height: Option<Length>,
    /// Columns before its first cell.
    pub skipped: usize,
    pub cells: FxHashMap<ElementId, Arc<CellLook>>,
}

/// A table's look, with what it was worked out from.
pub(super) type KnownTable = (Place, Node, Arc<TableLook>);

/// Whether two tables, or parts of them, differ at most in what is written in their cells.
fn has_same_shape(old: &Node, new: &Node) -> bool {
    let same = |(old, new): (&Arc<Node>, &Arc<Node>)| Arc::ptr_eq(old, new) || has_same_shape(old, new);
    let same_inside = || match new.tag().is_cell() {
        true => is_blank(old) == is_blank(new),
        false => {
            old.children().len() == new.children().len()
                && old.children().iter().zip(new.children()).all(same)
        }
    };
    (&old.id, &old.props, old.origin, &old.buried) == (&new.id, &new.props, new.origin, &new.buried)
        && same_inside()
}

fn width(property: &Property) -> Option<Width> {
    let amount = property.get("w")?;
    match (property.get("type"), amount.strip_suffix('%')) {
        (_, Some(percent)) => percent.parse::<f32>().ok().map(|percent| percent / 100.0),
        (Some("pct"), _) => amount.parse::<f32>().ok().map(|fiftieths| fiftieths / 5000.0),
        (Some("auto" | "nil"), _) => None,
        _ => return property.length("w").filter(|it| it.points() > 0.0).map(Width::Fixed),
    }
    .filter(|&share| share > 0.0)
    .map(|share| Width::Share(share.min(2.0)))
}

impl Look {
    /// Editing the text of a table does not make it work the table out again.
    pub fn table(&self, document: &Document, place: &Place, table: &Node) -> Arc<TableLook> {
        let mut known = self.cache().tables.known();
        let same = known.get(&table.id).filter(|(at, old, _)| at == place && has_same_shape(old, table));
        let look =
            same.map_or_else(|| Arc::new(self.lay_out(document, place, table)), |(.., look)| look.clone());
        known.insert(table.id.clone(), (place.clone(), table.clone(), look.clone()));
        look
    }

    /// What `read` makes of a table's or a row's child of this name, once a rejected change to it is undone.
    fn opening<T>(
        &self,
        place: &Place,
        node: &Node,
        name: &str,
        read: impl FnOnce(Option<Element<'_>>) -> T,
    ) -> T {
        let markup = |span| self.markup(place.part, Some(span));
        let shell = match node.origin {
            Some(origin) => [markup(origin.open), markup(origin.close)].concat(),
            None if node.tag() == Tag::Table => write::table_opening(node) + "</w:tbl>",
            None => String::new(),
        };
        let is_rejected = |properties: &Element<'_>| {
            node.buried
                .iter()
                .any(|it| it.verdict == Some(Verdict::Reject) && markup(it.span) == properties.source())
        };
        self.with(place.part, &shell, |shell| {
            let properties = shell.and_then(|shell| shell.child(name));
            let earlier = properties.filter(is_rejected).and_then(|it| it.child(&format!("{name}Change")));
            read(earlier.map_or(properties, |change| change.child(name)))
        })
    }

    /// In points. After a column has come or gone, they are those that will be saved.
    fn column_widths(&self, document: &Document, place: &Place, table: &Node, count: usize) -> Vec<f32> {
        let read = |grid: Option<Element<'_>>| -> Vec<f32> {
            let columns = grid.into_iter().flat_map(Element::children).filter(|it| it.name() == "gridCol");
            let width =
                |column: Element<'_>| Length::parse(&column.attribute("w")?, 20.0).map(Length::points);
            columns.take(MOST_COLUMNS).map(|it| width(it).unwrap_or(0.0).max(0.0)).collect()
        };
        self.opening(place, table, "tblGrid", |grid| {
            let given = read(grid);
            let original = || document.original.descendants().find(|it| it.id == table.id);
            let old = (given.len() != count).then(original).flatten();
            match grid.zip(old.filter(|old| write::grid::differs(old, table))) {
                Some((grid, old)) => self.with(place.part, &write::grid::redrawn(grid, old, table), read),
                None => given,
            }
        })
    }

    fn lay_out(&self, document: &Document, place: &Place, table: &Node) -> TableLook {
        let sheet = self.sheet();
        let own = |node: &Node| self.bag(place.part, self.markup(place.part, node.props.template));
        let opening =
            |node: &Node, name: &str| self.opening(place, node, name, |it| Bag::read(it, &sheet.theme));
        let direct = if table.origin.is_some() { own(table) } else { opening(table, "tblPr") };
        let id = sheet.style_id(direct.get("tblStyle").val(), "table");
        let style =
            TableStyle { base: sheet.layer(id, None), regions: REGIONS.map(|it| sheet.layer(id, Some(it))) };
        let mut all = style.base.table.clone();
        all.overlay(&direct);

        let written = thalabus_document::Grid::as_written(table);
        let grid = Grid::new(&written, own);
        let with_exceptions = |(_, row): &(_, &Node)| {
            let mut direct = direct.clone();
            direct.overlay(&opening(row, "tblPrEx"));
            direct
        };
        let by_row: Vec<Bag> = written.rows.iter().map(with_exceptions).collect();
        let drafts = grid.slots.iter().map(|slot| {
            let place = Place { table_style: id.into(), regions: grid.regions(slot, &all), ..place.clone() };
            draft(&grid, slot, place, &style, &by_row[slot.rows.start])
        });
        let mut cells = settle_borders(&grid, drafts.collect()).into_iter();
        let row_look = |(index, (_, row)): (usize, &(_, &Node))| {
            let look = RowLook {
                height: own(row).get("trHeight").length("val").filter(|height| height.points() > 0.0),
                skipped: written.row(index).first().map_or(0, |cell| cell.columns.start),
                cells: written.row(index).iter().map(|cell| cell.node.id.clone()).zip(&mut cells).collect(),
            };
            (row.id.clone(), Arc::new(look))
        };

        let count = written.columns.min(MOST_COLUMNS);
        let widths = fitted(self.column_widths(document, place, table, count), count, &grid);
        let total: f32 = widths.iter().sum();
        let by_columns = (total > 0.0).then(|| Width::Fixed(Length::from_points(total)));
        TableLook {
            width: width(all.get("tblW")).or(by_columns),
            columns: widths.iter().map(|width| width / total).collect(),
            fixed: all.get("tblLayout").get("type") == Some("fixed"),
            align: Align::parse(all.get("jc").val().or(all.get("tblpPr").get("tblpXSpec"))),
            indent: all.get("tblInd").length("w").unwrap_or_default(),
            right_to_left: all.is_on("bidiVisual"),
            rows: written.rows.iter().enumerate().map(row_look).collect(),
        }
    }
}

/// Where the file's grid does not have the table's columns, the widths that cells ask for stand in.
fn fitted(mut widths: Vec<f32>, count: usize, grid: &Grid) -> Vec<f32> {
    widths.truncate(count);
    if widths.len() == count && widths.iter().any(|&width| width > 0.0) {
        return widths;
    }
    let mut asked = vec![None; count];
    for slot in grid.slots.iter().filter(|slot| slot.columns.len() == 1 && slot.columns.start < count) {
        if let Some(Width::Fixed(width)) = width(slot.properties.get("tcW")) {
            asked[slot.columns.start] = Some(width.points());
        }
    }
    asked.into_iter().collect::<Option<_>>().unwrap_or_default()
}
