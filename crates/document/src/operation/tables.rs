//! Operations on the rows and columns of a table.

use std::ops::Range;
use std::sync::Arc;

use super::target::Target;
use crate::error::impossible;
use crate::grid::count;
use crate::{
    Body, Cell, Dialect, Document, EditError, Grid, Inline, Node, Path, Props, Restyle, Revision, Style, Tag,
    Tracking, Transaction,
};

/// The stretch of a table that an element lies in.
struct Spot {
    table: Path,
    /// As it is before the operation.
    node: Node,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Document {
    /// Takes a cell or anything in one, a row, or a whole table.
    fn spot(&self, target: &Target) -> Result<Spot, EditError> {
        let path = target.path();
        let Some(depth) =
            self.lineage(&path).enumerate().filter(|(_, it)| it.tag() == Tag::Table).map(|it| it.0).last()
        else {
            return impossible(format!("{} is not in a table. Name a cell, such as td-4.", target.id));
        };
        let (table, below) = path.split_at(depth);
        let grid = Grid::of(self.node(table));
        let row = grid.rows.iter().position(|(path, _)| below.starts_with(path));
        let cell = row.and_then(|row| grid.row(row).iter().find(|cell| below.starts_with(&grid.path(cell))));
        let (rows, columns) = match (cell, row) {
            (Some(cell), _) => (cell.rows.clone(), cell.columns.clone()),
            (_, Some(row)) => (row..row + 1, 0..grid.columns),
            _ => (0..grid.rows.len(), 0..grid.columns),
        };
        Ok(Spot { table: table.to_vec(), node: self.node(table).clone(), rows, columns })
    }
}

impl Transaction {
    pub(super) fn insert_row(
        &mut self,
        target: &Target,
        after: bool,
        texts: &[String],
    ) -> Result<(), EditError> {
        let spot = self.document.spot(target)?;
        let (grid, at) = (Grid::of(&spot.node), if after { spot.rows.end } else { spot.rows.start });
        let Some((beside, _)) = grid.rows.get(at - usize::from(after && at > 0)) else {
            return impossible("The table has no row to take after. Append <tr><td>…</td></tr> instead.");
        };
        let is_crossed = |cell: &&Cell<'_>| cell.rows.start < at && at < cell.rows.end;
        if self.document.dialect != Dialect::Word && grid.cells.iter().any(|cell| is_crossed(&cell)) {
            return impossible("A merged cell runs through that place. Insert the row above or below it.");
        }
        // The first row is usually a header, and looks different.
        let model = if after && at > 1 || at == grid.rows.len() { at - 1 } else { at };
        let continues = |cell: &Cell<'_>| {
            grid.cells.iter().filter(is_crossed).any(|it| it.columns.start == cell.columns.start)
        };
        let (mut texts, model_row) = (texts.iter(), grid.rows[model].1);
        let mut cells = Vec::new();
        for (index, node) in model_row.children().iter().enumerate().filter(|(_, it)| it.tag().is_cell()) {
            let placed = grid.row(model).iter().find(|cell| cell.index == index);
            let is_covered = placed.is_some_and(continues);
            let text = placed.filter(|_| !is_covered).and_then(|_| texts.next());
            let mut cell = self.cell_like(node, text.map_or("", String::as_str));
            cell.props
                .attributes
                .extend(node.attribute("colspan").map(|span| ("colspan".into(), span.into())));
            cell.props.attributes.extend(is_covered.then(|| ("merged".into(), "up".into())));
            if model == 0 && at > 0 {
                cell.props.tag = Tag::Td;
            }
            // The row shares the fate of columns that are pending.
            cell.tracking = node.tracking.clone();
            cell.restyled = node
                .restyled
                .as_deref()
                .filter(|it| {
                    it.previous.attributes.get("colspan").map(String::as_str) != node.attribute("colspan")
                })
                .map(|it| {
                    let mut previous = cell.props.clone();
                    set_count(
                        &mut previous,
                        "colspan",
                        it.previous.attributes.get("colspan").and_then(|it| it.parse().ok()).unwrap_or(1),
                        1,
                    );
                    Restyle::new(it.revision.clone(), previous)
                });
            cells.push(cell);
        }
        if texts.len() > 0 {
            return impossible(format!(
                "The new row has too few cells for {} of the texts. Give fewer.",
                texts.len()
            ));
        }
        let mut props = self.props_like(model_row);
        props.attributes.extend(model_row.attribute("skipped").map(|count| ("skipped".into(), count.into())));
        let beside = if self.document.dialect == Dialect::Word { beside } else { &grid.rows[model].0 };
        let follows = if self.document.dialect == Dialect::Word { after } else { model < at };
        let (index, parent) =
            (beside[beside.len() - 1], [&spot.table[..], &beside[..beside.len() - 1]].concat());
        self.insert(&parent, index + usize::from(follows), vec![Node::container(props, cells)], None, None);
        Ok(())
    }

    pub(super) fn delete_rows(&mut self, target: &Target) -> Result<(), EditError> {
        let spot = self.document.spot(target)?;
        let rows = Grid::of(&spot.node).rows[spot.rows]
            .iter()
            .filter(|(_, row)| row.deletion().is_none())
            .map(|(_, row)| row.id.clone())
            .collect::<Vec<_>>();
        rows.iter().rev().try_for_each(|row| self.delete_one(&self.document.target(row)?))
    }

    /// Before a row goes, hands each merged cell that begins in it to the row below.
    pub(super) fn pass_merges_down(&mut self, row: &Target) -> Result<(), EditError> {
        let spot = self.document.spot(row)?;
        let (grid, row) = (Grid::of(&spot.node), spot.rows.start);
        let spans = |cell: &Cell<'_>| cell.rows.len() > 1 && cell.rows.contains(&row);
        if self.document.dialect != Dialect::Word && grid.cells.iter().any(spans) {
            return impossible(
                "A merged cell runs through that row. Replace the table with the one that you want.",
            );
        }
        let Some(next) = (row + 1..grid.rows.len()).find(|&it| grid.rows[it].1.deletion().is_none()) else {
            return Ok(());
        };
        for first in
            grid.row(row).iter().filter(|cell| cell.covered_by.is_none() && cell.rows.contains(&next))
        {
            if let Some(heir) = grid.row(next).iter().find(|cell| cell.columns.start == first.columns.start) {
                let mut props = heir.node.props.clone();
                props.attributes.insert("merged".into(), "down".into());
                self.set_props(&[&spot.table[..], &grid.path(heir)].concat(), props);
            }
        }
        Ok(())
    }

    pub(super) fn insert_column(
        &mut self,
        target: &Target,
        after: bool,
        texts: &[String],
    ) -> Result<(), EditError> {
        let spot = self.document.spot(target)?;
        let (grid, at) = (Grid::of(&spot.node), if after { spot.columns.end } else { spot.columns.start });
        let (revision, mut texts) = (self.revision(&spot.table), texts.iter());
        for (row, (path, node)) in grid.rows.iter().enumerate() {
            let (path, cells) = ([&spot.table[..], path].concat(), grid.row(row));
            let text = if node.deletion().is_none() { texts.next() } else { None };
            let skipped = count(node, "skipped").unwrap_or(0);
            if at < skipped {
                self.respan(&path, "skipped", skipped + 1, &revision)?;
            } else if let Some(wide) =
                cells.iter().find(|cell| cell.columns.start < at && at < cell.columns.start + width(cell))
            {
                if text.is_some_and(|text| !text.is_empty()) {
                    return impossible(format!(
                        "In row {} the merged cell {} covers the new column. Give an empty text for that row.",
                        row + 1,
                        wide.node.id
                    ));
                }
                self.respan(&[&path[..], &[wide.index]].concat(), "colspan", width(wide) + 1, &revision)?;
            } else {
                let (left, right) = cells.split_at(cells.partition_point(|cell| cell.columns.start < at));
                let Some(model) = left.last().filter(|_| after).or(right.first()).or(left.last()) else {
                    continue;
                };
                let is_short = right.is_empty()
                    && model.columns.end < at
                    && !grid.cells.iter().any(|it| it.rows.len() > 1);
                if is_short && text.is_none_or(String::is_empty) {
                    continue;
                }
                let fillers = (if is_short { model.columns.end } else { at }..at).map(|_| "");
                let tracking = Tracking { inserted: revision.clone(), deleted: None };
                let new = fillers
                    .chain([text.map_or("", String::as_str)])
                    .map(|text| Node { tracking: tracking.clone(), ..self.cell_like(model.node, text) })
                    .collect();
                self.insert(&path, model.index + usize::from(model.columns.start < at), new, None, None);
            }
        }
        match texts.len() {
            0 => Ok(()),
            spare => {
                impossible(format!("There are {spare} more texts than rows. Give at most one for each row."))
            }
        }
    }

    pub(super) fn delete_columns(&mut self, target: &Target) -> Result<(), EditError> {
        let spot = self.document.spot(target)?;
        let (grid, doomed) = (Grid::of(&spot.node), spot.columns);
        if doomed.len() == grid.columns {
            return impossible(format!(
                "{} spans every column. Name a cell of one column, or delete the table.",
                target.id
            ));
        }
        let revision = self.revision(&spot.table);
        let lost = |columns: Range<usize>| columns.filter(|column| doomed.contains(column)).count();
        for (row, (path, node)) in grid.rows.iter().enumerate().rev() {
            let (path, skipped) = ([&spot.table[..], path].concat(), count(node, "skipped").unwrap_or(0));
            self.respan(&path, "skipped", skipped - lost(0..skipped), &revision)?;
            let kept =
                |cell: &Cell<'_>| width(cell) - lost(cell.columns.start..cell.columns.start + width(cell));
            if grid.row(row).iter().all(|cell| kept(cell) == 0) {
                self.remove(&path, None);
                continue;
            }
            for cell in grid.row(row).iter().rev() {
                let path = [&path[..], &[cell.index]].concat();
                let is_own = cell.node.tracking.inserted.as_ref().is_some_and(|it| self.is_own(it));
                match kept(cell) {
                    0 if is_own || revision.is_none() => self.remove(&path, None),
                    0 => self.document.node_mut(&path).tracking.deleted = revision.clone(),
                    kept => self.respan(&path, "colspan", kept, &revision)?,
                }
            }
        }
        Ok(())
    }

    /// Also inside the author's own new row it is part of the column's change, which may be rejected alone.
    fn respan(
        &mut self,
        path: &[usize],
        attribute: &str,
        value: usize,
        revision: &Option<Arc<Revision>>,
    ) -> Result<(), EditError> {
        let (node, usual) = (self.document.node(path), usize::from(attribute == "colspan"));
        if count(node, attribute).unwrap_or(usual).max(usual) == value {
            return Ok(());
        }
        if self.document.dialect != Dialect::Word {
            return impossible(format!(
                "The merged cell {} runs through that column. Replace the table with the one that you want.",
                node.id
            ));
        }
        if let Some(pending) = &node.restyled {
            return impossible(format!(
                "{} has a pending change of its shape. Accept or reject {} first.",
                node.id, pending.revision.change
            ));
        }
        let mut props = node.props.clone();
        set_count(&mut props, attribute, value, usual);
        let node = self.document.node_mut(path);
        Restyle::set(&mut node.restyled, &mut node.props, props, revision.as_ref());
        Ok(())
    }

    fn props_like(&self, model: &Node) -> Props {
        let template = model.props.template.filter(|_| self.document.dialect == Dialect::Word);
        Props { template, ..model.tag().into() }
    }

    fn cell_like(&self, model: &Node, text: &str) -> Node {
        let mut paragraph = Node::bare(Vec::new());
        let mut style = Style::default();
        if self.document.dialect == Dialect::Word {
            let first = model.children().iter().find(|block| block.is_paragraph());
            paragraph.props = first.map_or_else(Props::default, |first| first.props.clone());
            let usual = first.and_then(|it| it.inlines().iter().max_by_key(|inline| inline.text().len()));
            let is_plain = |style: &Style| {
                style
                    .marks
                    .iter()
                    .all(|mark| mark.origin.is_none() && !matches!(mark.kind, crate::MarkKind::Link(_)))
            };
            style = usual.map(|inline| inline.style.clone()).filter(is_plain).unwrap_or_default();
        }
        let inline = (!text.is_empty()).then(|| Inline::new(self.typeset(text, None).as_str(), style));
        paragraph.body = Body::Text(inline.into_iter().collect());
        Node::container(self.props_like(model), [paragraph])
    }
}

/// Its own width, without the cells that Word's older way of merging adds on its right.
fn width(cell: &Cell<'_>) -> usize {
    count(cell.node, "colspan").unwrap_or(1).max(1)
}

fn set_count(props: &mut Props, attribute: &str, value: usize, usual: usize) {
    props.attributes.remove(attribute);
    props.attributes.extend((value != usual).then(|| (attribute.into(), value.to_string())));
}
