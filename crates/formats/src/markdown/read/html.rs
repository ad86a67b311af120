//! HTML in Markdown. Paired inline tags are marks and other tags hidden atoms, so that the words between
//! them can be edited. A whole block of it is one paragraph.

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use pulldown_cmark::Event;
use thalabus_document::{AtomKind, Enclosure, Inline, MarkKind, Node, Span, Tag};

use super::inlines::Run;
use super::{Reader, enclosing, with_attribute};
use crate::error::DEEPEST_NESTING;
use crate::markdown::SYNTAX;
use crate::markdown::lines::{LINE_ENDS, line_end};

/// A start tag that stands as an atom until its end tag comes.
pub(super) struct OpenTag {
    name: String,
    kind: MarkKind,
    atom: usize,
    source: Range<usize>,
}

fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten().filter(|token| !matches!(token, Token::Error(_)))
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn attribute(tag: &StartTag<usize>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| string(value))
}

fn is_block(name: &str) -> bool {
    name.parse::<Tag>().is_ok() || matches!(name, "details" | "summary" | "center" | "address")
}

fn shows_nothing(name: &str) -> bool {
    matches!(name, "script" | "style" | "title" | "noscript" | "iframe")
}

impl Run<'_> {
    pub(super) fn inline_tag(&mut self, tag: &str, end: usize) {
        match tokens(tag).next() {
            Some(token) => self.markup(&token, end),
            None => self.push(AtomKind::Hidden, end),
        }
    }

    fn markup(&mut self, token: &Token<usize>, end: usize) {
        match token {
            Token::StartTag(tag) => self.start_tag(tag, end),
            Token::EndTag(tag) => self.end_tag(&string(&tag.name), end),
            _ => self.push(AtomKind::Hidden, end),
        }
    }

    fn start_tag(&mut self, tag: &StartTag<usize>, end: usize) {
        let name = string(&tag.name);
        let kind = match name.as_str() {
            "br" => return self.push("\n", end),
            "img" => {
                let [source, alt] = ["src", "alt"].map(|name| attribute(tag, name).unwrap_or_default());
                return self.push(AtomKind::Image { source, alt }, end);
            }
            "a" => attribute(tag, "href").map(|address| MarkKind::Link(address.into())),
            "del" => Some(MarkKind::Strike),
            name => MarkKind::from_tag(name),
        };
        if !tag.self_closing && !is_block(&name) && self.open_tags.len() < DEEPEST_NESTING {
            let kind = kind.unwrap_or(MarkKind::Wrapper);
            self.open_tags.push(OpenTag { name, kind, atom: self.inlines.len(), source: self.end..end });
        }
        self.push(AtomKind::Hidden, end);
    }

    fn end_tag(&mut self, name: &str, end: usize) {
        let at = self.open_tags.iter().rposition(|open| open.name == name);
        let Some(open) = at.and_then(|at| self.open_tags.drain(at..).next()) else {
            return self.push(AtomKind::Hidden, end);
        };
        self.inlines.remove(open.atom);
        self.enclose(open.atom, open.kind, open.source, end);
    }
}

struct Block<'a> {
    run: Run<'a>,
    /// The heading that the tags so far have left open, or else a paragraph.
    within: Tag,
    /// The same for all the text so far, if there is any.
    tag: Option<Tag>,
    /// Whether a block's tag has come since the last thing shown.
    is_parted: bool,
    is_unshown: bool,
    is_preformatted: bool,
}

impl Block<'_> {
    /// Each element's text starts a line, by a break that has no source.
    fn show(&mut self) {
        if std::mem::take(&mut self.is_parted) && self.tag.is_some() {
            self.run.push("\n", self.run.end);
        }
        self.tag = Some(if self.tag.is_none_or(|tag| tag == self.within) { self.within } else { Tag::P });
    }

    fn markup(&mut self, token: &Token<usize>, end: usize) {
        let (name, opens) = match token {
            Token::StartTag(tag) => (string(&tag.name), true),
            Token::EndTag(tag) => (string(&tag.name), false),
            _ => (String::new(), false),
        };
        match name.parse::<Tag>() {
            Ok(Tag::Pre) => self.is_preformatted = opens,
            Ok(tag) if tag.heading_level().is_some() => self.within = if opens { tag } else { Tag::P },
            _ if opens && matches!(name.as_str(), "img" | "br") => self.show(),
            _ => {}
        }
        self.is_parted |= is_block(&name);
        self.is_unshown = opens && shows_nothing(&name);
        self.run.markup(token, end);
    }

    /// `text` is the source that comes next, with its prefixes blanked.
    fn text(&mut self, mut text: &str) {
        let is_white = |char: char| char.is_ascii_whitespace();
        while let Some(first) = text.chars().next() {
            let white = text.find(|char| !is_white(char)).unwrap_or(text.len());
            let length = match first {
                _ if self.is_unshown => text.len(),
                _ if white > 0 => white,
                '&' => text[1..]
                    .find(|char: char| !char.is_ascii_alphanumeric() && char != '#')
                    .map_or(text.len(), |at| at + 1 + usize::from(text[at + 1..].starts_with(';'))),
                _ => text.find(|char| is_white(char) || char == '&').unwrap_or(text.len()),
            };
            let (piece, end) = (&text[..length], self.run.end + length);
            text = &text[length..];
            if self.is_unshown || white > 0 && (self.is_parted || self.tag.is_none()) {
                self.run.push(AtomKind::Hidden, end);
            } else if piece.contains(LINE_ENDS) {
                self.run.push(if self.is_preformatted { "\n" } else { " " }, end);
            } else {
                self.show();
                match (first == '&').then(|| tokens(piece).next()).flatten() {
                    Some(Token::String(decoded)) if decoded.as_slice() != piece.as_bytes() => {
                        self.run.push(string(&decoded).as_str(), end);
                    }
                    _ => self.run.push_verbatim(end),
                }
            }
        }
    }
}

impl Reader<'_> {
    pub(super) fn html_block(&mut self, range: Range<usize>) -> Node {
        let start = range.start;
        let mut html = String::new();
        while let Some((Event::Html(_) | Event::Text(_), line)) = self.events.next() {
            let prefix = &self.text[start + html.len()..line.start];
            html.extend(prefix.chars().map(|char| if char == '\r' { char } else { ' ' }));
            html.push_str(&self.text[line]);
        }
        let html = html.trim_ascii_end();
        let whole = start..line_end(self.text, start + html.len());
        let mut block = Block {
            run: Run::new(self.text, start),
            within: Tag::P,
            tag: None,
            is_parted: false,
            is_unshown: false,
            is_preformatted: false,
        };
        // The tokeniser would end an instruction or a CDATA section at its first `>`.
        let is_markup = !html.starts_with("<?") && !html.starts_with("<![");
        let mut is_text = false;
        for token in tokens(html).take_while(|_| is_markup) {
            let span = match &token {
                Token::StartTag(tag) => tag.span,
                Token::EndTag(tag) => tag.span,
                Token::Comment(comment) => comment.span,
                Token::Doctype(doctype) => doctype.span,
                Token::ProcessingInstruction(instruction) => instruction.span,
                Token::String(_) | Token::Error(_) => {
                    is_text = true;
                    continue;
                }
            };
            if std::mem::take(&mut is_text) {
                block.text(html.get(block.run.end - start..span.start).unwrap_or_default());
            }
            block.markup(&token, start + html.ceil_char_boundary(span.end));
        }
        // A tag that the block breaks off in gives no token.
        block.is_unshown |= !is_text;
        block.text(&html[block.run.end - start..]);
        let node = match block.tag.filter(|_| block.run.inlines.iter().any(Inline::is_visible)) {
            Some(tag) => {
                Node::paragraph(tag, block.run.inlines).read_from(enclosing(whole, start..block.run.end))
            }
            None => Node::opaque(Tag::Div, "", "").read_from(Enclosure::solid(Span::from(whole))),
        };
        with_attribute(node, SYNTAX, "html")
    }
}
