//! The page being written: source is copied, and new text is escaped so that it stays text.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use thalabus_document::Span;

use super::runs::continues_reference;
use super::tokens::{Attributes, tag_name};
use crate::encoding::TextFile;

const LONGEST_REFERENCE: usize = "&CounterClockwiseContourIntegral".len();

pub(super) struct Output<'a> {
    pub file: &'a TextFile,
    pub text: String,
    /// Start tags that have been written. A second copy must not repeat their `id`.
    written: FxHashSet<Span>,
}

impl<'a> Output<'a> {
    pub fn new(file: &'a TextFile) -> Self {
        Self { file, text: String::with_capacity(file.text().len()), written: FxHashSet::default() }
    }

    pub fn source(&self, span: Span) -> &'a str {
        &self.file.text()[span.range()]
    }

    pub fn name(&self, tag: Span) -> &'a str {
        tag_name(self.source(tag))
    }

    pub fn push(&mut self, markup: &str) {
        self.text.push_str(markup);
    }

    pub fn copy(&mut self, span: Span) {
        self.push(self.source(span));
    }

    /// Tells whether it is the first time.
    pub fn note_written(&mut self, start_tag: Span) -> bool {
        self.written.insert(start_tag)
    }

    /// A start tag of the source under `name`, without the `unwanted` attributes.
    pub fn copy_start_tag(&mut self, span: Span, name: &str, unwanted: &[&str]) {
        let (tag, is_first) = (self.source(span), self.note_written(span));
        if !is_first || !unwanted.is_empty() {
            let is_kept = |name: &str| !unwanted.contains(&name) && (is_first || name != "id");
            let Attributes(all) = Attributes::of(tag);
            if !all.iter().all(|(name, _)| is_kept(name)) {
                let kept = all.iter().filter(|(name, _)| is_kept(name));
                return self.start_tag(name, kept.map(|(name, value)| (name.as_str(), value.as_str())));
            }
        }
        self.text.extend(["<", name, &tag[1 + tag_name(tag).len()..]]);
    }

    pub fn start_tag<'b>(&mut self, name: &str, attributes: impl IntoIterator<Item = (&'b str, &'b str)>) {
        self.text.extend(["<", name]);
        for (name, value) in attributes {
            self.text.extend([" ", name, "=\""]);
            value.chars().for_each(|char| if char == '"' { self.push("&quot;") } else { self.char(char) });
            self.push("\"");
        }
        self.push(">");
    }

    pub fn end_tag(&mut self, name: &str) {
        self.text.extend(["</", name, ">"]);
    }

    /// Text, escaped if it `is_new` and otherwise spelled as in the source.
    pub fn words(&mut self, text: &str, is_new: bool) {
        let mut chars = text.chars();
        if let Some(first) = text.chars().next().filter(|&first| self.would_make_markup(first)) {
            self.reference(first);
            chars.next();
        }
        if is_new { chars.for_each(|char| self.char(char)) } else { self.push(chars.as_str()) }
    }

    /// Whether `next` would complete a tag or a reference with a lone `<` or `&` that was copied.
    fn would_make_markup(&self, next: char) -> bool {
        let unfinished =
            self.text.bytes().rev().take(LONGEST_REFERENCE).find(|&it| !continues_reference(it.into()));
        self.text.ends_with('<') && (next.is_ascii_alphabetic() || "/!?".contains(next))
            || unfinished == Some(b'&') && (continues_reference(next) || next == ';')
    }

    fn char(&mut self, char: char) {
        match char {
            '&' => self.push("&amp;"),
            '<' => self.push("&lt;"),
            '>' => self.push("&gt;"),
            '\u{A0}' => self.push("&nbsp;"),
            _ if self.file.can_hold(char) => self.text.push(char),
            _ => self.reference(char),
        }
    }

    fn reference(&mut self, char: char) {
        write!(self.text, "&#{};", u32::from(char)).expect("a string takes any text");
    }
}
