//! A part's source with some stretches replaced, wherever they are copied to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use thalabus_document::Span;

use super::parts::{Annexed, Part, slice};

pub(super) struct Patched<'a> {
    text: &'a str,
    annexes: &'a [Annexed],
    /// By start, and then outermost first.
    patches: BTreeMap<(u32, Reverse<u32>), String>,
}

impl<'a> Patched<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, annexes: &[], patches: BTreeMap::new() }
    }

    pub fn of(part: &'a Part) -> Self {
        Self { annexes: &part.annexes, ..Self::new(&part.text) }
    }

    /// Patches may nest, and the outer one then hides the inner.
    pub fn replace(&mut self, span: Span, with: impl Into<String>) {
        self.patches.insert((span.start, Reverse(span.end)), with.into());
    }

    pub fn copy(&self, span: Span, out: &mut String) {
        let mut at = span.start;
        let inside = (span.start, Reverse(u32::MAX))..(span.end, Reverse(u32::MAX));
        for (&(start, Reverse(end)), with) in self.patches.range(inside) {
            if at <= start && end <= span.end {
                out.extend([slice(self.text, self.annexes, Span { start: at, end: start }), with]);
                at = end;
            }
        }
        out.push_str(slice(self.text, self.annexes, Span { start: at, ..span }));
    }

    pub fn copied(&self, span: Span) -> String {
        let mut out = String::new();
        self.copy(span, &mut out);
        out
    }

    pub fn finish(&self) -> String {
        self.copied(Span::new(0, self.text.len()))
    }
}
