//! Nests tokens into elements, implying end tags as a browser does but never reordering the source.

use compact_str::CompactString;
use thalabus_document::{Enclosure, Span, Tag};

use super::elements::{Role, ends_its_like, role};
use super::tokens::{Kind, Token, is_blank, is_space, tokens};
use crate::FormatError;
use crate::error::DEEPEST_NESTING;

/// Text is what lies between the children.
pub(super) struct Element {
    pub name: CompactString,
    pub role: Role,
    /// An implied end tag is an empty span after the last content.
    pub tags: Enclosure,
    pub children: Vec<Self>,
    /// Whether it is a block or has one inside.
    pub is_block: bool,
    /// Its end tag came too early, inside a block, so it ends when that block does.
    is_overdue: bool,
}

impl Element {
    fn new(name: CompactString, role: Role, span: Span) -> Self {
        let is_block = matches!(role, Role::Block(_) | Role::Rule);
        Self { name, role, tags: Enclosure::solid(span), children: Vec::new(), is_block, is_overdue: false }
    }

    /// A token that opens and closes nothing. Tags that are out of place show nothing.
    fn solid(token: &Token) -> Self {
        let role = match role(&token.name) {
            Role::Block(_) | Role::Inline => Role::Sealed(""),
            _ if token.kind == Kind::End => Role::Sealed(""),
            role => role,
        };
        Self::new(token.name.clone(), role, token.span)
    }
}

/// The body. Its tags are all the source before and after what a page shows.
pub(super) fn body(source: &str) -> Result<Element, FormatError> {
    let (tokens, end) = tokens(source)?;
    let inner = shown_part(source, &tokens, end);
    let root = Element::new("body".into(), Role::Block(Tag::Body), Span { start: 0, end: inner.start });
    let mut nesting = Nesting { source, root, open: Vec::new() };
    for token in tokens.iter().filter(|token| (inner.start..inner.end).contains(&token.span.start)) {
        nesting.take(token);
        // The root, the body and a bare paragraph are levels too.
        if nesting.open.len() + 3 > DEEPEST_NESTING {
            return Err(FormatError::too_deep());
        }
    }
    nesting.close_from(0, source[..inner.end as usize].trim_end_matches(is_space).len());
    nesting.root.tags.close = Span::new(inner.end as usize, source.len());
    Ok(nesting.root)
}

fn is_frame(token: &Token) -> bool {
    matches!(token.name.as_str(), "html" | "head" | "body")
}

fn shown_part(source: &str, tokens: &[Token], end: usize) -> Span {
    let is_unseen = |token: &Token| {
        is_frame(token) || token.kind == Kind::Solid && Element::solid(token).role == Role::Sealed("")
    };
    let adjoins = |start: u32, end: u32| is_blank(&source[Span { start, end }.range()]);
    let ends_page = |token: &Token| is_frame(token) && token.kind == Kind::End && token.name != "head";
    let mut shown = Span::new(0, end);
    let mut at = 0;
    for token in tokens {
        if !is_unseen(token) || !adjoins(at, token.span.start) || ends_page(token) {
            break;
        }
        at = token.span.end;
        shown.start = if is_frame(token) { at } else { shown.start };
    }
    at = shown.end;
    for token in tokens.iter().rev() {
        if !is_unseen(token) || !adjoins(token.span.end, at) || token.span.start < shown.start {
            break;
        }
        at = token.span.start;
        shown.end = if ends_page(token) { at } else { shown.end };
    }
    shown
}

struct Nesting<'a> {
    source: &'a str,
    root: Element,
    open: Vec<Element>,
}

impl Nesting<'_> {
    fn take(&mut self, token: &Token) {
        // A form between a table's rows holds none of them.
        let in_rows = || self.open.last().is_some_and(|it| holds_rows(&it.name) || it.name == "tr");
        let is_stray = is_frame(token)
            || token.name == "form" && in_rows()
            || is_table_part(&token.name) && self.find(|name| name == "table", |_| false).is_none();
        match token.kind {
            _ if is_stray => self.add(Element::solid(token)),
            Kind::End => self.end(token),
            Kind::Solid => {
                self.imply_ends(token);
                self.add(Element::solid(token));
            }
            Kind::Start => {
                self.imply_ends(token);
                self.open.push(Element::new(token.name.clone(), role(&token.name), token.span));
            }
        }
    }

    /// Closes what cannot hold the element that `token` starts.
    fn imply_ends(&mut self, token: &Token) {
        let name = token.name.as_str();
        if matches!(role(name), Role::Block(_) | Role::Rule)
            && let Some(paragraph) = self.find(|name| name == "p", |name| is_scope(name) || name == "button")
        {
            self.close_from(paragraph, self.end_before(token));
        }
        let bounds_items = |name: &str| is_block(name) && !matches!(name, "div" | "p" | "address");
        let inside = |holds: fn(&str) -> bool| self.find(holds, |_| false).map(|parent| parent + 1);
        let first_closed = match name {
            "li" => self.find(|name| name == "li", bounds_items),
            "dt" | "dd" => self.find(|name| matches!(name, "dt" | "dd"), bounds_items),
            "td" | "th" => inside(|name| name == "tr" || holds_rows(name)),
            "tr" => inside(holds_rows),
            "table" => self.find(|name| name == "table", is_scope),
            _ if ends_its_like(name) => self.find(|open| open == name, is_block),
            _ if is_table_part(name) => inside(|name| name == "table"),
            _ if is_heading(name) => self.find(is_heading, |_| true),
            _ => None,
        };
        if let Some(index) = first_closed {
            self.close_from(index, self.end_before(token));
        }
    }

    fn end(&mut self, token: &Token) {
        let name = token.name.as_str();
        let bounds = |open: &str| match name {
            "li" => is_scope(open) || matches!(open, "ul" | "ol"),
            _ if name == "table" || is_table_part(name) => open == "table",
            _ => is_scope(open),
        };
        let Some(index) = self.find(|open| open == name || is_heading(open) && is_heading(name), bounds)
        else {
            return self.add(Element::solid(token));
        };
        let crosses_block = self.open[index + 1..].iter().any(|open| is_block(&open.name));
        if crosses_block && !is_block(name) && !matches!(name, "button" | "object") {
            self.open[index].is_overdue = true;
            return self.add(Element::solid(token));
        }
        self.close_from(index + 1, self.end_before(token));
        self.close(token.span);
        self.close_from(self.open.len(), token.span.end as usize);
    }

    /// Where an element ends that `token` closes. White space before a block's tag belongs to neither.
    fn end_before(&self, token: &Token) -> usize {
        let before = &self.source[..token.span.start as usize];
        if role(&token.name) == Role::Inline { before.len() } else { before.trim_end_matches(is_space).len() }
    }

    /// The innermost open element that is `wanted`, unless a `barrier` lies nearer.
    fn find(&self, wanted: impl Fn(&str) -> bool, barrier: impl Fn(&str) -> bool) -> Option<usize> {
        let index = self.open.iter().rposition(|open| wanted(&open.name) || barrier(&open.name))?;
        wanted(&self.open[index].name).then_some(index)
    }

    /// Implies the end tags of the open elements from `index` inwards, and of any that were waiting for them.
    fn close_from(&mut self, index: usize, at: usize) {
        while self.open.len() > index || self.open.last().is_some_and(|open| open.is_overdue) {
            self.close(Span::new(at, at));
        }
    }

    fn close(&mut self, end_tag: Span) {
        if let Some(mut element) = self.open.pop() {
            element.tags.close = end_tag;
            self.add(element);
        }
    }

    fn add(&mut self, element: Element) {
        let parent = self.open.last_mut().unwrap_or(&mut self.root);
        parent.is_block |= element.is_block;
        parent.children.push(element);
    }
}

fn is_block(name: &str) -> bool {
    matches!(role(name), Role::Block(_))
}

fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
}

/// Tags inside these cannot close an element outside them.
fn is_scope(name: &str) -> bool {
    matches!(name, "table" | "td" | "th" | "caption" | "object" | "applet" | "marquee")
}

fn holds_rows(name: &str) -> bool {
    matches!(name, "table" | "thead" | "tbody" | "tfoot")
}

fn is_table_part(name: &str) -> bool {
    matches!(name, "caption" | "colgroup" | "thead" | "tbody" | "tfoot" | "tr" | "td" | "th")
}
