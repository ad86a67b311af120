//! Tables. The row of dashes is the table's template.

use std::ops::Range;

use pulldown_cmark::{Alignment, Event};
use thalabus_document::{Enclosure, Node, Span, Tag};

use super::{Reader, enclosing, with_attribute};
use crate::FormatError;
use crate::markdown::lines::{PREFIX, line_end, next_line, skip};

impl Reader<'_> {
    pub(super) fn table(&mut self, alignments: &[Alignment], start: usize) -> Result<Node, FormatError> {
        let dashes = skip(self.text, next_line(self.text, start), &PREFIX);
        let dashes = dashes..line_end(self.text, dashes);
        let (mut rows, mut end) = (Vec::new(), dashes.end);
        self.in_table = true;
        while let Some((Event::Start(_), range)) = self.events.next() {
            let line = range.start..line_end(self.text, range.start);
            end = end.max(line.end);
            rows.push(self.row(if rows.is_empty() { Tag::Th } else { Tag::Td }, alignments, line)?);
        }
        self.in_table = false;
        let mut table = Node::container(Tag::Table, rows).read_from(enclosing(start..end, start..end));
        table.props.template = Some(dashes.into());
        Ok(table)
    }

    /// The cells that a short row lacks have no origin.
    fn row(&mut self, tag: Tag, alignments: &[Alignment], line: Range<usize>) -> Result<Node, FormatError> {
        let mut cells = Vec::new();
        while let Some((Event::Start(_), range)) = self.events.next() {
            let (inlines, inner) = self.inlines()?;
            self.events.next();
            let middle = range.end.min(range.start + 1);
            let inner = inner.or((range.start < line.end).then_some(middle..middle));
            let origin = inner.map(|inner| enclosing(inner.clone(), inner));
            let cell = Node { origin, ..Node::container(tag, [Node::bare(inlines)]) };
            cells.push(match alignments.get(cells.len()) {
                Some(Alignment::Left) => with_attribute(cell, "align", "left"),
                Some(Alignment::Center) => with_attribute(cell, "align", "center"),
                Some(Alignment::Right) => with_attribute(cell, "align", "right"),
                _ => cell,
            });
        }
        Ok(Node::container(Tag::Tr, cells).read_from(Enclosure::solid(Span::from(line))))
    }
}
