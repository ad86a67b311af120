//! The inside of a paragraph. Every byte of it belongs to one inline or to one end of a mark, and a text
//! is either just as the source has it or a single escape, entity or line break.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag as Markup, TagEnd};
use thalabus_document::{AtomKind, Content, Inline, Mark, MarkKind, Origin, Span, Style};

use super::html::OpenTag;
use super::{Reader, Task, enclosing};
use crate::FormatError;
use crate::error::DEEPEST_NESTING;
use crate::markdown::lines::{INDENTATION, LINE_ENDS, PREFIX, next_line, skip};

pub(super) fn is_inline(event: &Event<'_>) -> bool {
    use Markup::{Emphasis, Image, Link, Strikethrough, Strong};
    match event {
        Event::Start(markup) => {
            matches!(markup, Emphasis | Strong | Strikethrough | Link { .. } | Image { .. })
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

/// Inlines as they are gathered.
pub(super) struct Run<'a> {
    pub text: &'a str,
    pub inlines: Vec<Inline>,
    /// How far the source has been accounted for.
    pub end: usize,
    pub open_tags: Vec<OpenTag>,
}

impl<'a> Run<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        Self { text, inlines: Vec::new(), end: start, open_tags: Vec::new() }
    }

    /// Adds what the source from here to `end` stands for.
    pub fn push(&mut self, content: impl Into<Content>, end: usize) {
        let end = end.max(self.end);
        self.inlines.push(Inline::read(content, Style::default(), Span::new(self.end, end)));
        self.end = end;
    }

    /// Adds the source from here to `end` as the text that it is.
    pub fn push_verbatim(&mut self, end: usize) {
        let Some(words) = self.text.get(self.end..end).filter(|words| !words.is_empty()) else { return };
        if let Some(Inline { content: Content::Text(text), origin: Some(origin), .. }) =
            self.inlines.last_mut()
            && origin.span.range().end == self.end
            && origin.span.len() == text.len()
            && !text.ends_with('\n')
            && !self.text[..self.end].ends_with(LINE_ENDS)
        {
            text.push_str(words);
            *origin = Origin::new(Span::new(origin.span.range().start, end), text.len());
            self.end = end;
        } else {
            self.push(words, end);
        }
    }

    /// Puts a mark around the inlines from `first` on. One with nothing inside is kept as an atom.
    pub fn enclose(&mut self, first: usize, kind: MarkKind, open: Range<usize>, end: usize) {
        if first == self.inlines.len() {
            self.end = open.start;
            return self.push(AtomKind::Hidden, end);
        }
        let end = end.max(self.end);
        let mark = Mark { kind, origin: Some(enclosing(open.start..end, open.end..self.end)) };
        self.inlines[first..].iter_mut().for_each(|inline| inline.style.marks.insert(0, mark.clone()));
        self.end = end;
    }

    fn words(&mut self, words: &str, range: Range<usize>) {
        if self.text[range.clone()] != *words {
            return self.push(words, range.end);
        }
        if let Some(escaped) = words.chars().next().filter(|_| self.end < range.start) {
            self.push(&words[..escaped.len_utf8()], range.start + escaped.len_utf8());
        }
        self.push_verbatim(range.end);
    }

    /// Read from the source, because the parser gives neither the offsets of its lines nor one space for CRLF.
    fn code_span(&mut self, range: Range<usize>, in_table: bool, quotations: usize) {
        let text = self.text;
        let after_prefix = |at: usize| {
            let marker = |at: usize, _| {
                let at = skip(text, at, &INDENTATION);
                at + usize::from(text[at..].starts_with('>'))
            };
            skip(text, (0..quotations).fold(next_line(text, at), marker), &INDENTATION)
        };
        let ticks = skip(text, range.start, &['`']) - range.start;
        let mut inner = range.start + ticks..range.end - ticks;
        let content = &text[inner.clone()];
        let last_line = content.rfind(LINE_ENDS).map(|at| inner.start + at);
        let closing_pad = match last_line.filter(|&at| after_prefix(at) >= inner.end) {
            Some(at) => Some(at - usize::from(text[..=at].ends_with("\r\n"))),
            None => content.ends_with(' ').then(|| inner.end - 1),
        };
        let opening_pad = match content.starts_with(LINE_ENDS) {
            true => Some(after_prefix(inner.start)),
            false => content.starts_with(' ').then_some(inner.start + 1),
        };
        if let (Some(start), Some(end), false) = (opening_pad, closing_pad, content.trim_ascii().is_empty()) {
            inner = start..end.max(start);
        }
        let first = self.inlines.len();
        self.end = inner.start;
        while let Some(offset) = text[self.end..inner.end].find(['\n', '\r', '|']) {
            let at = self.end + offset;
            if !text[at..].starts_with('|') {
                self.push_verbatim(at);
                self.push(" ", after_prefix(at).min(inner.end));
            } else if in_table && text[self.end..at].ends_with('\\') {
                self.push_verbatim(at - 1);
                self.push("|", at + 1);
            } else {
                self.push_verbatim(at + 1);
            }
        }
        self.push_verbatim(inner.end);
        self.enclose(first, MarkKind::Code, range.start..inner.start, range.end);
    }
}

impl<'a> Reader<'a> {
    /// The inlines up to the next block or the end of this one, and the source that they cover.
    pub(super) fn inlines(&mut self) -> Result<(Vec<Inline>, Option<Range<usize>>), FormatError> {
        let is_task = |(event, _): &(Event<'_>, _)| matches!(event, Event::TaskListMarker(_));
        if let Some((Event::TaskListMarker(is_checked), range)) = self.events.next_if(is_task) {
            self.task = Some(Task { is_checked, end: skip(self.text, range.end, &INDENTATION) });
        }
        let Some(start) = self.next_inline_start(0) else { return Ok((Vec::new(), None)) };
        let mut run = Run::new(self.text, start);
        self.fill(&mut run, 0)?;
        run.inlines.shrink_to_fit();
        Ok((run.inlines, Some(start..run.end)))
    }

    /// The parser leaves the backslash of an escape out of the text's range.
    fn next_inline_start(&mut self, earliest: usize) -> Option<usize> {
        let (_, range) = self.events.peek().filter(|(event, _)| is_inline(event))?;
        let before = self.text.get(earliest..range.start).unwrap_or_default();
        Some(earliest + before.trim_end_matches('\\').len())
    }

    fn fill(&mut self, run: &mut Run<'a>, depth: usize) -> Result<(), FormatError> {
        if depth > DEEPEST_NESTING {
            return Err(FormatError::too_deep());
        }
        while let Some(start) = self.next_inline_start(run.end) {
            if run.end < start && !matches!(self.events.peek(), Some((Event::SoftBreak, _))) {
                run.push(AtomKind::Hidden, start);
            }
            let Some((event, range)) = self.events.next() else { break };
            match event {
                Event::Text(words) if words.is_empty() => {}
                Event::Text(words) => run.words(&words, range),
                Event::Code(_) => run.code_span(range, self.in_table, self.quotations),
                Event::SoftBreak | Event::HardBreak => {
                    let end = self.next_inline_start(range.end);
                    let end = end.unwrap_or_else(|| skip(self.text, range.end, &PREFIX));
                    run.push(if event == Event::SoftBreak { " " } else { "\n" }, end);
                }
                Event::InlineHtml(tag) => run.inline_tag(&tag, range.end),
                Event::FootnoteReference(label) => {
                    run.push(AtomKind::NoteReference { label: label.to_string() }, range.end);
                }
                Event::Start(markup) => self.marked(run, markup, range, depth)?,
                _ => run.push(AtomKind::Hidden, range.end),
            }
        }
        Ok(())
    }

    fn marked(
        &mut self,
        run: &mut Run<'a>,
        markup: Markup<'_>,
        mut range: Range<usize>,
        depth: usize,
    ) -> Result<(), FormatError> {
        // The parser's range stops short of the empty brackets.
        if let Markup::Link { link_type, .. } | Markup::Image { link_type, .. } = markup
            && matches!(link_type, LinkType::Collapsed | LinkType::CollapsedUnknown)
            && self.text[range.end..].starts_with("[]")
        {
            range.end += 2;
        }
        let kind = match markup {
            Markup::Image { dest_url, .. } => {
                run.push(
                    AtomKind::Image { source: dest_url.to_string(), alt: self.description() },
                    range.end,
                );
                return Ok(());
            }
            Markup::Link { link_type: LinkType::Email, dest_url, .. } => {
                MarkKind::Link(format!("mailto:{dest_url}").into())
            }
            Markup::Link { dest_url, .. } => MarkKind::Link(dest_url.as_ref().into()),
            Markup::Strong => MarkKind::Bold,
            Markup::Strikethrough => MarkKind::Strike,
            _ => MarkKind::Italic,
        };
        let open = run.end..self.next_inline_start(run.end).unwrap_or(run.end);
        run.end = open.end;
        // Tags pair up only on the same side of a delimiter.
        let (first, outer_tags) = (run.inlines.len(), std::mem::take(&mut run.open_tags));
        self.fill(run, depth + 1)?;
        self.events.next();
        run.open_tags = outer_tags;
        run.enclose(first, kind, open, range.end);
        Ok(())
    }

    /// The plain text up to the end of an image.
    fn description(&mut self) -> String {
        let (mut description, mut images) = (String::new(), 1);
        while images > 0
            && let Some((event, _)) = self.events.next()
        {
            match event {
                Event::Start(Markup::Image { .. }) => images += 1,
                Event::End(TagEnd::Image) => images -= 1,
                Event::Text(words) | Event::Code(words) => description.push_str(&words),
                Event::SoftBreak | Event::HardBreak => description.push(' '),
                _ => {}
            }
        }
        description
    }
}
