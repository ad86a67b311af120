//! Tables: one line a row, with the first as the header.

use thalabus_document::{Node, Span, Tag};

use super::blocks::Printer;
use crate::FormatError;
use crate::markdown::lines::previous_line_end;
use crate::markdown::meaning::is_blank;
use crate::markdown::original::Ancestor;
use crate::markdown::refuse;

impl Printer<'_> {
    pub(super) fn table(&mut self, table: &Node, old: Option<Ancestor<'_>>) -> Result<(), FormatError> {
        let rows = table.children();
        let columns = rows.iter().map(|row| row.children().len()).max().unwrap_or_default();
        let old_header = old.and_then(|old| old.node.children().first());
        for (index, row) in rows.iter().enumerate() {
            check_row(row, index)?;
            let ancestor = self.original.ancestor(row);
            if index > 0 {
                self.next_row(ancestor.filter(|old| old.index > 0).map(|old| old.start()));
                self.row(row, ancestor, columns)?;
                continue;
            }
            // Unlike other rows, the header must have just as many cells as there are columns.
            self.row(row, ancestor.filter(|old| old.index == 0 && row.children().len() == columns), columns)?;
            let dashes = table.props.template;
            match dashes.filter(|_| old_header.is_some_and(|it| it.children().len() == columns)) {
                Some(dashes) => {
                    self.next_row(Some(dashes.range().start));
                    self.copy(dashes);
                }
                None => self.dashes(old_header.map_or(&[], |header| header.children()), columns),
            }
        }
        Ok(())
    }

    /// Starts a line as the one that held `source` started.
    fn next_row(&mut self, source: Option<usize>) {
        match source {
            Some(start) => self.copy(Span::new(previous_line_end(self.original.text, start), start)),
            None => self.out.extend([self.original.file.line_end(), &self.prefix]),
        }
    }

    fn dashes(&mut self, header: &[std::sync::Arc<Node>], columns: usize) {
        self.next_row(None);
        self.out.push('|');
        self.out.extend((0..columns).map(|column| {
            match header.get(column).and_then(|it| it.attribute("align")) {
                Some("left") => " :-- |",
                Some("center") => " :-: |",
                Some("right") => " --: |",
                _ => " --- |",
            }
        }));
    }

    fn row(&mut self, row: &Node, old: Option<Ancestor<'_>>, columns: usize) -> Result<(), FormatError> {
        let cells = row.children();
        let has_its_places = |old: &Ancestor<'_>| {
            let former = old.node.children();
            former.len() == cells.len()
                && former.iter().zip(cells).all(|(former, cell)| {
                    former.origin == cell.origin && (cell.origin.is_some() || former.body == cell.body)
                })
        };
        // Without its outer bars, a row can turn into another kind of block or lose a cell.
        let is_safe = |old: &Ancestor<'_>| {
            let line = self.original.source(old.origin.whole()).trim_end();
            !self.afresh || old.equals(row) || line.starts_with('|') && line.ends_with('|')
        };
        let Some(old) = old.filter(has_its_places).filter(is_safe) else {
            for cell in cells {
                self.out.push_str("| ");
                self.cell(cell)?;
                self.out.push(' ');
            }
            self.out.extend((cells.len()..columns).map(|_| "|  ").chain(["|"]));
            return Ok(());
        };
        let mut rest = old.origin.whole();
        for (cell, origin) in cells.iter().filter_map(|cell| Some((cell, cell.origin?))) {
            self.copy(Span { start: rest.start, end: origin.open.start });
            self.cell(cell)?;
            rest.start = origin.close.end;
            if self.out.ends_with('\\') && self.original.source(rest).starts_with('|') {
                self.out.push(' ');
            }
        }
        self.copy(rest);
        Ok(())
    }

    fn cell(&mut self, cell: &Node) -> Result<(), FormatError> {
        if let Some(old) = self.original.ancestor(cell).filter(|old| old.equals(cell)) {
            self.copy(old.origin.whole());
            return Ok(());
        }
        let mut blocks = cell.children().iter().filter(|block| !is_blank(block));
        match (blocks.next(), blocks.next()) {
            (None, _) => Ok(()),
            (Some(only), None) if only.tag() == Tag::P => self.cell_text(only),
            _ => refuse("A cell of a Markdown table holds one paragraph only. Use line breaks within it."),
        }
    }
}

fn check_row(row: &Node, index: usize) -> Result<(), FormatError> {
    let mut cells = row.children().iter();
    if row.tag() != Tag::Tr {
        refuse("A Markdown table has no caption. Put it in a paragraph before the table.")
    } else if cells.clone().any(|cell| cell.attribute("colspan").or(cell.attribute("rowspan")).is_some()) {
        refuse("A Markdown table cannot merge cells. Leave out colspan and rowspan.")
    } else if index > 0 && cells.any(|cell| cell.tag() == Tag::Th) {
        refuse("The header of a Markdown table is its first row, and no other. Put td rows below it.")
    } else {
        Ok(())
    }
}
