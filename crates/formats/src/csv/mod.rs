//! Separated values: one table, with a bare paragraph in each cell.

mod formula;
mod records;
mod write;

use thalabus_document::{Dialect, Document, Ids, Inline, Node, Span, Style, Tag};

use crate::encoding::TextFile;
use crate::text::{check_plain, unmarked, with_line_ends};
use crate::{Codec, FormatError, edited_blocks};
use records::{declared_separator, is_unclosed, likeliest_separator, records, value};

pub(crate) struct Csv {
    file: TextFile,
    separator: char,
}

impl Csv {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        let file = TextFile::decode(bytes)?;
        let separator = declared_separator(file.text()).unwrap_or_else(|| likeliest_separator(file.text()));
        Ok(Self { file, separator })
    }

    /// The source of a cell that is not new, quotes included.
    fn field(&self, cell: &Node) -> Option<&str> {
        Some(&self.file.text()[cell.origin?.whole().range()])
    }

    fn read_row(&self, span: Span, fields: &[Span]) -> Result<Node, FormatError> {
        if fields.len() == 1 && self.file.text()[span.range()].trim().is_empty() {
            return Ok(hidden_row(span));
        }
        let cells: Result<Vec<Node>, _> = fields.iter().map(|&field| self.read_cell(field)).collect();
        Ok(Node::container(Tag::Tr, cells?).read_from(unmarked(span)))
    }

    fn read_cell(&self, span: Span) -> Result<Node, FormatError> {
        let (before, field) = self.file.text()[..span.end as usize].split_at(span.start as usize);
        if is_unclosed(field) {
            let line = with_line_ends(before, "\n").matches('\n').count() + 1;
            return Err(FormatError::Damaged(format!(
                "Line {line} opens a quote that is never closed. Close or remove it in a text editor."
            )));
        }
        let text = value(field);
        let text = with_line_ends(&text, "\n");
        let inline = (!text.is_empty()).then(|| Inline::read(&*text, Style::default(), span));
        Ok(Node::container(Tag::Td, [Node::bare(inline.into_iter().collect())]).read_from(unmarked(span)))
    }

    /// A hidden row for each blank line from `start`, where a line starts, up to `end`.
    fn blank_lines(&self, mut start: usize, end: usize, rows: &mut Vec<Node>) {
        while start < end {
            rows.push(hidden_row(Span::new(start, start)));
            start = self.next_line(start);
        }
    }

    fn next_line(&self, line_end: usize) -> usize {
        line_end + if self.file.text()[line_end..].starts_with("\r\n") { 2 } else { 1 }
    }

    fn check_cell(&self, cell: &Node) -> Result<(), FormatError> {
        if cell.tag() == Tag::Th || !cell.props.attributes.is_empty() {
            return Err(FormatError::Unsupported(
                "A CSV file has no header cells or merged cells. Use plain <td> cells.".into(),
            ));
        }
        let text = cell_text(cell);
        if formula::becomes_formula(&value(self.field(cell).unwrap_or_default()), &text) {
            return Err(FormatError::Unsupported(format!(
                "A spreadsheet would run \"{text}\" as a formula. Start it with an apostrophe (') to keep it \
                 as text, or enter the formula in the spreadsheet."
            )));
        }
        Ok(())
    }
}

impl Codec for Csv {
    fn read(&self) -> Result<Document, FormatError> {
        let text = self.file.text();
        let (mut rows, mut line) = (Vec::new(), 0);
        if declared_separator(text).is_some() {
            let declaration = Span::new(0, "sep=;".len());
            rows.push(hidden_row(declaration));
            line = self.next_line(declaration.len());
        }
        for fields in records(text, line, self.separator) {
            let span = Span { start: fields[0].start, end: fields[fields.len() - 1].end };
            self.blank_lines(line, span.start as usize, &mut rows);
            rows.push(self.read_row(span, &fields)?);
            line = self.next_line(span.end as usize);
        }
        self.blank_lines(line, text.len(), &mut rows);
        let body = Node::container(Tag::Body, [Node::container(Tag::Table, rows)]);
        Ok(Document::new(Dialect::Grid, body, Vec::new(), Ids::default()))
    }

    fn write(&self, document: &Document) -> Result<Vec<u8>, FormatError> {
        self.file.encode(&self.spell(document))
    }

    fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError> {
        self.file.check("")?;
        edited_blocks(before, after).into_iter().try_for_each(|(block, _)| {
            if block.tag().is_cell() { self.check_cell(block) } else { check_plain(&self.file, block, "CSV") }
        })
    }

    fn bytes(&self) -> &[u8] {
        self.file.bytes()
    }
}

fn hidden_row(span: Span) -> Node {
    Node::opaque(Tag::Tr, "", "").read_from(unmarked(span))
}

/// With every change accepted. Each paragraph of a cell is a line of its value.
fn cell_text(cell: &Node) -> String {
    let mut text = String::new();
    for paragraph in cell.children().iter().filter(|paragraph| paragraph.deletion().is_none()) {
        text.push_str(&with_line_ends(&paragraph.text(), "\n"));
        text.extend(paragraph.mark.deleted.is_none().then_some('\n'));
    }
    text.strip_suffix('\n').unwrap_or(&text).to_owned()
}
