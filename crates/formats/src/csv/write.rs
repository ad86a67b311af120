//! Rows and cells back to text, quoted as the file quotes them.

use thalabus_document::{Document, Node, Span, align};

use super::formula::becomes_formula;
use super::records::{SEPARATORS, is_unclosed, quoted, value};
use super::{Csv, cell_text};
use crate::text::{Layout, Slot, with_line_ends};

impl Csv {
    pub(super) fn spell(&self, document: &Document) -> String {
        let source = self.file.text();
        let [old, new] = [document.original_body(), document.body()]
            .map(|body| body.children().first().map_or(&[][..], |table| table.children()));
        let inner = Span::new(0, source.len());
        let layout = Layout::new(source, inner, &align(old, new), self.file.line_end());
        let mut model = old.iter().find(|row| !row.is_hidden()).map(AsRef::as_ref);
        let mut out = String::with_capacity(source.len());
        for Slot { gap, block, old, is_same } in layout.slots {
            out.push_str(gap);
            match old.and_then(|old| old.origin).filter(|_| is_same) {
                Some(origin) => out.push_str(&source[origin.whole().range()]),
                None => self.row(block, model, &mut out),
            }
            model = old.filter(|old| !old.is_hidden()).or(model);
        }
        out + layout.last_gap
    }

    /// New cells are quoted where those of the `model` row are.
    fn row(&self, row: &Node, model: Option<&Node>, out: &mut String) {
        let cells = row.children();
        for (column, cell) in cells.iter().enumerate() {
            if column > 0 {
                out.push(self.separator);
            }
            let (mut text, old) = (cell_text(cell), self.field(cell).unwrap_or_default());
            let old_text = with_line_ends(&value(old), "\n").into_owned();
            if text == old_text && !old.is_empty() {
                out.push_str(old);
                continue;
            }
            // `check` refuses formulas, but accepting only some of a cell's changes can still make one.
            if becomes_formula(&old_text, &text) {
                text.insert(0, '\'');
            }
            let like = self.field(cell).or_else(|| self.field(model?.children().get(column)?));
            // Alone on its line, an empty value would be a blank line, and any separator could be the file's.
            let misleads = cells.len() == 1
                && (text.trim().is_empty() || text.contains(SEPARATORS) && !old.contains(SEPARATORS));
            if like.and_then(quoted).is_some() || misleads || self.needs_quotes(&text, old) {
                let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| old.contains(end));
                let text = with_line_ends(&text, line_end.unwrap_or(self.file.line_end()));
                out.extend(["\"", &text.replace('"', "\"\""), "\""]);
            } else {
                out.push_str(&text);
            }
        }
    }

    /// A field that had irregular quotes keeps them, as long as it reads the same.
    fn needs_quotes(&self, text: &str, old: &str) -> bool {
        // A likelier separator than the file's own could be taken for it.
        let mut rivals = SEPARATORS.into_iter().take_while(|&rival| rival != self.separator);
        text.contains([self.separator, '\n'])
            || rivals.any(|rival| text.contains(rival) && !old.contains(rival))
            || text.contains('"') && (!old.contains('"') || quoted(text).is_some() || is_unclosed(text))
    }
}
