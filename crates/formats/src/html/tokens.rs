//! The markup of a page, with its spans. Text is whatever lies between.

use compact_str::CompactString;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Error, State, Tokenizer};
use thalabus_document::Span;

use super::elements::{Role, is_void, role};
use crate::FormatError;
use crate::error::DEEPEST_NESTING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Start,
    End,
    /// Has no inside that we look into: a comment, a void element, or a whole sealed one.
    Solid,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// In lower case. Empty for a comment or a doctype.
    pub name: CompactString,
    pub span: Span,
}

enum Event {
    Markup { token: Token, self_closing: bool },
    Unfinished,
}

/// The tokens, and where they stop: at the end, or at a tag, comment or script that never ends.
pub(super) fn tokens(source: &str) -> Result<(Vec<Token>, usize), FormatError> {
    let mut tokenizer = Tokenizer::new_with_emitter(source, CallbackEmitter::new(events()));
    let mut tokens: Vec<Token> = Vec::new();
    // The start tags of sealed elements that are still open, as indices of `tokens`.
    let mut sealed: Vec<usize> = Vec::new();
    let mut raw_text_tag = None;
    while let Some(Ok(Event::Markup { mut token, self_closing })) = tokenizer.next() {
        if !source[token.span.range()].ends_with('>') {
            break;
        }
        let is_sealed = matches!(role(&token.name), Role::Sealed(_));
        let opening = || sealed.iter().rposition(|&index| tokens[index].name == token.name);
        match token.kind {
            Kind::End if let Some(level) = opening() => {
                tokens.truncate(sealed[level] + 1);
                tokens[sealed[level]].span.end = token.span.end;
                sealed.truncate(level);
                raw_text_tag = None;
                continue;
            }
            Kind::Start if is_sealed && !is_void(&token.name) => {
                let is_foreign = |name: &str| matches!(name, "svg" | "math");
                let in_foreign = sealed.iter().any(|&index| is_foreign(&tokens[index].name));
                if !(self_closing && (in_foreign || is_foreign(&token.name))) {
                    if let Some(state) = raw_text_state(&token.name) {
                        tokenizer.set_state(state);
                        raw_text_tag = Some(tokens.len());
                    }
                    sealed.push(tokens.len());
                }
                token.kind = Kind::Solid;
            }
            // XHTML's `<a name="top"/>` means an empty element, not one that holds the rest of the page.
            Kind::Start if is_void(&token.name) || self_closing && role(&token.name) == Role::Inline => {
                token.kind = Kind::Solid;
            }
            _ => {}
        }
        if sealed.len() > DEEPEST_NESTING {
            return Err(FormatError::too_deep());
        }
        tokens.push(token);
    }
    tokens.truncate(raw_text_tag.unwrap_or(tokens.len()));
    let last = tokens.last().map_or(0, |token| token.span.end as usize);
    let opens_markup =
        |pair: &[u8]| pair[0] == b'<' && (pair[1].is_ascii_alphabetic() || b"/!?".contains(&pair[1]));
    let unfinished = source.as_bytes()[last..].windows(2).position(opens_markup);
    Ok((tokens, unfinished.map_or(source.len(), |offset| last + offset)))
}

fn events() -> impl FnMut(CallbackEvent<'_>, html5gum::Span<usize>) -> Option<Event> {
    let mut opened = (CompactString::default(), 0);
    move |event, span| {
        let (kind, (name, start), self_closing) = match event {
            CallbackEvent::OpenStartTag { name } => {
                opened = (CompactString::from_utf8_lossy(name), span.start);
                return None;
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                (Kind::Start, std::mem::take(&mut opened), self_closing)
            }
            CallbackEvent::EndTag { name } => {
                (Kind::End, (CompactString::from_utf8_lossy(name), span.start), false)
            }
            CallbackEvent::Comment { .. }
            | CallbackEvent::Doctype { .. }
            | CallbackEvent::ProcessingInstruction { .. } => {
                (Kind::Solid, (CompactString::default(), span.start), false)
            }
            CallbackEvent::Error(Error::MissingEndTagName) => {
                (Kind::Solid, (CompactString::default(), span.end - "</>".len()), false)
            }
            CallbackEvent::Error(Error::EofInComment) => return Some(Event::Unfinished),
            _ => return None,
        };
        Some(Event::Markup { token: Token { kind, name, span: Span::new(start, span.end) }, self_closing })
    }
}

fn raw_text_state(name: &str) -> Option<State> {
    if name == "noframes" { Some(State::RawText) } else { html5gum::naive_next_state(name.as_bytes()) }
}

/// The attributes of the start tag that `markup` begins with, decoded.
pub(super) struct Attributes(pub Vec<(String, String)>);

impl Attributes {
    pub fn of(markup: &str) -> Self {
        let Some(Ok(html5gum::Token::StartTag(tag))) = Tokenizer::new(markup).next() else {
            return Self(Vec::new());
        };
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self(tag.attributes.iter().map(|(name, value)| (text(name), text(value))).collect())
    }

    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }
}

/// The name of a start or end tag, as it is spelled.
pub(super) fn tag_name(tag: &str) -> &str {
    let mut parts = tag.trim_start_matches(['<', '/']).split(|char| is_space(char) || "/>".contains(char));
    parts.next().unwrap_or_default()
}

/// The text that a character reference stands for, or the reference itself if it is none.
pub(super) fn decode_reference(reference: &str) -> String {
    match Tokenizer::new(reference).find(|token| !matches!(token, Ok(html5gum::Token::Error(_)))) {
        Some(Ok(html5gum::Token::String(text))) => String::from_utf8_lossy(&text).into_owned(),
        _ => reference.into(),
    }
}

/// The white space that HTML collapses.
pub(super) fn is_space(char: char) -> bool {
    char.is_ascii_whitespace()
}

pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}
