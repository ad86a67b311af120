//! doc_list_tables and doc_edit_table_cell.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::{Document, ElementId, Grid, Node, Operation, Path, Scope, Tag, Transaction};
use thalabus_library::{DocumentId, Library};

use super::shown::Describer;
use super::{WORD, opened, snapshot};
use crate::arguments::{Page, Paged, plain};
use crate::emphasis::{self, Spot};
use crate::error::Result;
use crate::outline::{Address, Outline};
use crate::proposal::propose;
use crate::registry::Handler;
use crate::{Caller, Proposed, ToolError};

/// Rows of each table that a list of all tables shows.
const PREVIEW_ROWS: usize = 20;

pub(super) struct Table {
    pub path: Path,
    rows: usize,
    columns: usize,
    pub cells: Vec<Cell>,
}

pub(super) struct Cell {
    pub path: Path,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Table {
    /// Rows are counted as if every change were accepted.
    fn of(node: &Node, path: &[usize]) -> Self {
        let grid = Grid::of(node);
        let standing: Vec<usize> =
            (0..grid.rows.len()).filter(|&row| grid.rows[row].1.deletion().is_none()).collect();
        let counted = |row: usize| standing.partition_point(|&other| other < row);
        let shown = grid
            .cells
            .iter()
            .filter(|it| it.covered_by.is_none() && standing.binary_search(&it.rows.start).is_ok());
        let cells = shown.map(|cell| Cell {
            path: [path, &grid.path(cell)].concat(),
            rows: counted(cell.rows.start)..counted(cell.rows.end),
            columns: cell.columns.clone(),
        });
        Self { path: path.into(), rows: standing.len(), columns: grid.columns, cells: cells.collect() }
    }
}

/// The body's tables come first, as python-docx counts them, and then the nested and the other ones.
pub(super) fn tables(document: &Document) -> Vec<Table> {
    fn collect(node: &Node, path: &mut Path, found: &mut Vec<Table>) {
        if node.tag() == Tag::Table {
            found.extend(Some(Table::of(node, path)).filter(|table| table.rows > 0));
        }
        for (index, child) in node.children().iter().enumerate() {
            if !child.children().is_empty() && child.deletion().is_none() {
                path.push(index);
                collect(child, path, found);
                path.pop();
            }
        }
    }
    let mut found = Vec::new();
    collect(&document.root, &mut Path::new(), &mut found);
    found.sort_by_key(|table| !matches!(table.path[..], [0, _]));
    found
}

fn position(document: &Document, tables: &[Table], address: &Address) -> Result<usize> {
    let found = match address {
        Address::Index(index) => Some(*index),
        Address::Name(name) => {
            (tables.iter().position(|table| document.node(&table.path).id.as_str() == name.trim()))
                .or_else(|| name.trim().parse().ok())
        }
    };
    found.filter(|&index| index < tables.len()).ok_or_else(|| {
        let count = tables.len();
        let message = format!(
            "There is no such table. The document has {count}, counted from 0. doc_list_tables shows them."
        );
        ToolError::new("unknown_element", message)
    })
}

/// The paragraphs of a cell, without those of a table inside it.
fn own_paragraphs(document: &Document, cell: &[usize]) -> Vec<Path> {
    let mut paths = Vec::new();
    document.each_paragraph(cell, &mut |path, _| {
        if !(cell.len() + 1..path.len()).any(|depth| document.node(&path[..depth]).tag().is_cell()) {
            paths.push(path.to_vec());
        }
    });
    paths
}

/// List the open document's tables with their cells. A merged cell is listed once, where it starts.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocListTables {
    /// Only this table, with all its rows: its index from 0, or its id. Otherwise each shows its first 20.
    #[serde(alias = "table_index", alias = "table_id", alias = "index")]
    table: Option<Address>,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize)]
pub(crate) struct Tables {
    document_id: DocumentId,
    tables: Vec<ShownTable>,
    #[serde(flatten)]
    paged: Paged,
}

#[derive(Serialize)]
struct ShownTable {
    index: usize,
    id: ElementId,
    rows: usize,
    columns: usize,
    /// The cell, header or note that it lies in.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_clause: Option<String>,
    /// Set if `cells` stops before the last row.
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_shown: Option<usize>,
    cells: Vec<ShownCell>,
}

#[derive(Serialize)]
struct ShownCell {
    id: ElementId,
    row: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    row_span: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column_span: Option<usize>,
    text: String,
}

impl Handler for DocListTables {
    type Output = Tables;
    const NAME: &'static str = "doc_list_tables";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Tables> {
        let snapshot = snapshot(library, caller)?;
        let (document, outline) = (&snapshot.document, Outline::of(&snapshot.document));
        let (tables, describer) = (tables(document), Describer::new(document, &outline));
        let only = self.table.as_ref().map(|address| position(document, &tables, address)).transpose()?;
        let (listed, paged) = self.page.of(only.map_or(0..tables.len(), |index| index..index + 1));
        let shown = |index: usize| {
            let table @ Table { path, .. } = &tables[index];
            let rows_shown = (only.is_none() && table.rows > PREVIEW_ROWS).then_some(PREVIEW_ROWS);
            let cells =
                table.cells.iter().take_while(|cell| rows_shown.is_none_or(|rows| cell.rows.start < rows));
            let first = outline.entries.partition_point(|entry| entry.path < *path);
            ShownTable {
                index,
                id: document.node(path).id.clone(),
                rows: table.rows,
                columns: table.columns,
                place: describer.place(path),
                in_clause: outline.entries.get(first).and_then(|_| outline.clause(first)).map(String::from),
                rows_shown,
                cells: cells.map(|cell| shown_cell(document, cell)).collect(),
            }
        };
        Ok(Tables { document_id: snapshot.info.id, tables: listed.into_iter().map(shown).collect(), paged })
    }
}

fn shown_cell(document: &Document, cell: &Cell) -> ShownCell {
    let lines: Vec<String> =
        own_paragraphs(document, &cell.path).iter().map(|path| document.node(path).text()).collect();
    ShownCell {
        id: document.node(&cell.path).id.clone(),
        row: cell.rows.start,
        column: cell.columns.start,
        row_span: Some(cell.rows.len()).filter(|&span| span > 1),
        column_span: Some(cell.columns.len()).filter(|&span| span > 1),
        text: lines.join("\n"),
    }
}

/// Set the text of a table cell in the open document. Only the words that differ become pending changes.
/// DocumentEditor inserts and deletes rows and columns.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocEditTableCell {
    /// Its index from 0, or its id. May be left out if the document has one table.
    #[serde(alias = "table_index", alias = "table_id")]
    table: Option<Address>,
    /// From 0.
    #[serde(alias = "row_index")]
    row: usize,
    /// From 0. Any place that a merged cell covers names that cell.
    #[serde(alias = "col", alias = "column_index", alias = "col_index")]
    column: usize,
    /// Each line is a paragraph. **Bold** and *italic* become formatting.
    #[serde(alias = "new_text", alias = "new", alias = "value", alias = "content")]
    text: String,
    /// Keep all asterisks in the text.
    #[serde(default)]
    literal: bool,
}

impl Handler for DocEditTableCell {
    type Output = Proposed;
    const NAME: &'static str = "doc_edit_table_cell";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Proposed> {
        let id = opened(library, caller)?;
        propose(library, caller, id, "Edit table cell", |transaction, document| {
            self.fill(transaction, document, &self.cell(document)?)
        })
    }
}

impl DocEditTableCell {
    fn cell(&self, document: &Document) -> Result<Path> {
        let tables = tables(document);
        let address = self.table.clone().or((tables.len() <= 1).then_some(Address::Index(0)));
        let address =
            crate::arguments::required(address, Self::NAME, "table: an index that doc_list_tables shows")?;
        let table = &tables[position(document, &tables, &address)?];
        let cell =
            table.cells.iter().find(|it| it.rows.contains(&self.row) && it.columns.contains(&self.column));
        cell.map(|cell| cell.path.clone()).ok_or_else(|| {
            let message = format!(
                "There is no cell in row {}, column {}. The table has {} rows and {} columns, counted from 0.",
                self.row, self.column, table.rows, table.columns
            );
            ToolError::new("unknown_element", message)
        })
    }

    /// Line by line, so that each paragraph keeps its look.
    fn fill(&self, transaction: &mut Transaction, document: &Document, cell: &[usize]) -> Result<()> {
        let (text, paths) = (plain(&self.text), own_paragraphs(document, cell));
        let Some(last) = paths.last() else {
            return Err(ToolError::new("impossible_edit", "That cell holds no editable text."));
        };
        let mut lines = text.split('\n');
        let mut surplus = Vec::new();
        for path in &paths {
            let paragraph = document.node(path);
            // Its own line breaks are lines too.
            let taken: Vec<&str> = lines.by_ref().take(paragraph.text().split('\n').count()).collect();
            let holds_object =
                paragraph.inlines().iter().any(|inline| inline.atom().is_some() && inline.is_visible());
            if taken.is_empty() && !holds_object && !paragraph.text().is_empty() {
                surplus.push(paragraph.id.clone());
            } else {
                emphasis::write(
                    transaction,
                    path,
                    0..paragraph.text().len(),
                    Spot::Instead,
                    &taken.join("\n"),
                    self.literal,
                );
            }
        }
        let blocks: Vec<Node> = lines.map(|line| emphasis::paragraph(Tag::P, line, self.literal)).collect();
        if !blocks.is_empty() {
            let anchor = [document.node(last).id.clone()];
            transaction.apply(Scope::Document, &anchor, Operation::AppendElementAfter { blocks })?;
        }
        Ok(surplus.iter().try_for_each(|id| transaction.delete_paragraph(id))?)
    }
}
