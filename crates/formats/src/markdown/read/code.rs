//! Code blocks. Each line end is an inline of its own, whose origin takes in the next line's prefix.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event};
use thalabus_document::{Inline, Node, Span, Style, Tag};

use super::{Reader, enclosing, with_attribute};
use crate::markdown::lines::line_end;

impl Reader<'_> {
    /// The origin of an indented block has no opening, and that of an unclosed one no closing.
    pub(super) fn code_block(&mut self, kind: &CodeBlockKind<'_>, range: Range<usize>) -> Node {
        let text = self.text;
        let mut inlines: Vec<Inline> = Vec::new();
        let mut inner: Option<Range<usize>> = None;
        let mut ended: Option<usize> = None;
        let mut push = |content: &str, span: Range<usize>| {
            let line_break = ended.take().map(|end| Span::new(end, span.start));
            inlines.extend(line_break.map(|span| Inline::read("\n", Style::default(), span)));
            inner.get_or_insert(span.clone()).end = span.end;
            match content {
                "\n" => ended = Some(span.start),
                _ => inlines.push(Inline::read(content, Style::default(), span.into())),
            }
        };
        while let Some((Event::Text(content), span)) = self.events.next() {
            if span.is_empty() {
                // What is left of a tab that the prefix took part of.
                push(&content, span);
                continue;
            }
            let mut at = span.start;
            for line in content.split_inclusive('\n') {
                let words = line.trim_end_matches('\n');
                if !words.is_empty() {
                    push(words, at..at + words.len());
                }
                if words.len() < line.len() {
                    let end = at + words.len() - usize::from(text[..at + words.len()].ends_with('\r'));
                    push("\n", end..end);
                }
                at += line.len();
            }
        }
        let first_line_end = line_end(text, range.start);
        let inner = inner.unwrap_or(first_line_end..first_line_end);
        let is_closed = text.get(inner.end..range.end).is_some_and(|rest| rest.contains(['`', '~']));
        let end = if is_closed { line_end(text, range.end) } else { inner.end };
        let block = Node::paragraph(Tag::Pre, inlines).read_from(enclosing(range.start..end, inner));
        match kind {
            CodeBlockKind::Fenced(info) if let Some(language) = info.split_whitespace().next() => {
                with_attribute(block, "language", language)
            }
            _ => block,
        }
    }
}
