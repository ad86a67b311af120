//! A part's source with some stretches replaced, wherever they are copied to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use thalabus_document::Span;

pub(super) struct Patched<'a> {
    text: &'a str,
    /// By start, and then outermost first.
    patches: BTreeMap<(u32, Reverse<u32>), String>,
}

impl<'a> Patched<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, patches: BTreeMap::new() }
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
                out.extend([&self.text[at as usize..start as usize], with]);
                at = end;
            }
        }
        out.push_str(&self.text[at as usize..span.end as usize]);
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
