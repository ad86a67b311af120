//! The inside of a paragraph as inlines that, with the tags of their marks, cover all its source.
//!
//! Each character reference and each run of collapsed white space is an inline of its own,
//! so that the others are spelled exactly as they read.

use thalabus_document::{AtomKind, Content, Inline, Mark, MarkKind, Span, Style};

use super::elements::{Role, formatting, is_safe_address, is_safe_image};
use super::nesting::Element;
use super::tokens::{Attributes, decode_reference, is_space};

pub(super) fn inlines(source: &str, span: Span, elements: &[Element], is_preformatted: bool) -> Vec<Inline> {
    let mut runs = Runs {
        source,
        is_preformatted,
        inlines: Vec::new(),
        style: Style::default(),
        takes_space: false,
        trailing_space: None,
    };
    runs.contents(span, elements);
    runs.end_line();
    runs.inlines
}

struct Runs<'a> {
    source: &'a str,
    is_preformatted: bool,
    inlines: Vec<Inline>,
    style: Style,
    /// Whether white space would show here.
    takes_space: bool,
    /// The index of a space that shows only if something follows it on the line.
    trailing_space: Option<usize>,
}

impl Runs<'_> {
    fn contents(&mut self, span: Span, elements: &[Element]) {
        let mut start = span.start;
        for element in elements {
            self.text(Span { start, end: element.tags.open.start });
            self.element(element);
            start = element.tags.close.end;
        }
        self.text(Span { start, ..span });
    }

    fn element(&mut self, element: &Element) {
        let span = element.tags.whole();
        let attributes = || Attributes::of(&self.source[span.range()]);
        match element.role {
            Role::Break => {
                self.end_line();
                self.push("\n", span);
            }
            Role::Image => {
                let attributes = attributes();
                let source = attributes.get("src").filter(|it| is_safe_image(it)).unwrap_or_default().into();
                let alt = attributes.get("alt").unwrap_or_default().into();
                self.show(AtomKind::Image { source, alt }, span);
            }
            Role::Sealed(label) if !label.is_empty() => {
                self.show(AtomKind::Object { label: label.into(), text: String::new() }, span);
            }
            Role::Inline => {
                let kind = match element.name.as_str() {
                    "a" => attributes()
                        .get("href")
                        .filter(|address| is_safe_address(address))
                        .map(|address| MarkKind::Link(address.trim().into())),
                    "code" if self.is_preformatted => None,
                    name => formatting(name),
                };
                self.style
                    .marks
                    .push(Mark { kind: kind.unwrap_or(MarkKind::Wrapper), origin: Some(element.tags) });
                match element.tags.inner() {
                    empty if empty.is_empty() => self.push(AtomKind::Hidden, empty),
                    inner => self.contents(inner, &element.children),
                }
                self.style.marks.pop();
            }
            _ => self.push(AtomKind::Hidden, span),
        }
    }

    fn text(&mut self, span: Span) {
        let mut rest = &self.source[span.range()];
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '&' => reference_length(rest),
                '\r' if self.is_preformatted => 1 + usize::from(rest.starts_with("\r\n")),
                _ if self.is_preformatted => rest.find(['&', '\r']).unwrap_or(rest.len()),
                _ if is_space(first) => rest.len() - rest.trim_start_matches(is_space).len(),
                _ => words_length(rest),
            };
            let start = span.end as usize - rest.len();
            let (piece, span) = (&rest[..length], Span::new(start, start + length));
            rest = &rest[length..];
            match first {
                '&' if self.is_preformatted => self.show(decode_reference(piece).as_str(), span),
                '&' => self.show(decode_reference(piece).replace(is_space, " ").as_str(), span),
                '\r' if self.is_preformatted => self.show("\n", span),
                _ if self.is_preformatted || !is_space(first) => self.show(piece, span),
                _ if self.takes_space => {
                    (self.takes_space, self.trailing_space) = (false, Some(self.inlines.len()));
                    self.push(" ", span);
                }
                _ => self.push(AtomKind::Hidden, span),
            }
        }
    }

    fn show(&mut self, content: impl Into<Content>, span: Span) {
        (self.takes_space, self.trailing_space) = (true, None);
        self.push(content, span);
    }

    fn push(&mut self, content: impl Into<Content>, span: Span) {
        self.inlines.push(Inline::read(content, self.style.clone(), span));
    }

    fn end_line(&mut self) {
        self.takes_space = false;
        if let Some(space) = self.trailing_space.take().map(|index| &mut self.inlines[index]) {
            space.content = AtomKind::Hidden.into();
            space.origin.iter_mut().for_each(|origin| origin.length = 0);
        }
    }
}

/// Of a character that can follow the `&` of a reference.
pub(super) fn continues_reference(char: char) -> bool {
    char.is_ascii_alphanumeric() || char == '#'
}

fn reference_length(text: &str) -> usize {
    let rest = text[1..].trim_start_matches(continues_reference);
    text.len() - rest.strip_prefix(';').unwrap_or(rest).len()
}

/// Words with single spaces between them.
fn words_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_plain =
        |index: usize| bytes.get(index).is_some_and(|&byte| byte != b'&' && !byte.is_ascii_whitespace());
    (0..bytes.len())
        .find(|&index| !(is_plain(index) || bytes[index] == b' ' && is_plain(index + 1)))
        .unwrap_or(bytes.len())
}
