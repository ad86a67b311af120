//! Pointers into the immutable source that a tree was read from.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A byte range of the decoded source. In a DOCX it lies in the part of the enclosing story.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Readers refuse sources of 4 GiB or more, so offsets fit.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

impl From<(u32, u32)> for Span {
    fn from((start, end): (u32, u32)) -> Self {
        Self { start, end }
    }
}

impl From<Span> for (u32, u32) {
    fn from(span: Span) -> Self {
        (span.start, span.end)
    }
}

/// The markup before and after some content: tags, delimiters or quotes. Either may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(Span, Span)", into = "(Span, Span)")]
pub struct Enclosure {
    pub open: Span,
    pub close: Span,
}

impl Enclosure {
    /// For markup that has no inside.
    pub fn solid(span: Span) -> Self {
        Self { open: span, close: Span { start: span.end, end: span.end } }
    }

    pub fn whole(self) -> Span {
        Span { start: self.open.start, end: self.close.end }
    }

    pub fn inner(self) -> Span {
        Span { start: self.open.end, end: self.close.start }
    }
}

impl From<(Span, Span)> for Enclosure {
    fn from((open, close): (Span, Span)) -> Self {
        Self { open, close }
    }
}

impl From<Enclosure> for (Span, Span) {
    fn from(enclosure: Enclosure) -> Self {
        (enclosure.open, enclosure.close)
    }
}

/// Where an inline was read. Cutting a text keeps the origin on both halves and moves `offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Span, Span, u32, u32)", into = "(Span, Span, u32, u32)")]
pub struct Origin {
    /// The source that was read.
    pub span: Span,
    /// The start tag of the Word run that held it; otherwise empty.
    pub run: Span,
    /// Where this piece starts in the text that `span` was read as.
    pub offset: u32,
    /// The length of all the text that `span` was read as.
    pub length: u32,
}

impl Origin {
    pub fn new(span: Span, text_length: usize) -> Self {
        Self { span, run: Span::default(), offset: 0, length: text_length as u32 }
    }
}

impl From<(Span, Span, u32, u32)> for Origin {
    fn from((span, run, offset, length): (Span, Span, u32, u32)) -> Self {
        Self { span, run, offset, length }
    }
}

impl From<Origin> for (Span, Span, u32, u32) {
    fn from(origin: Origin) -> Self {
        (origin.span, origin.run, origin.offset, origin.length)
    }
}
