//! Tokens to source, in one of several manners from the most faithful to the most certain.

use thalabus_document::{AtomKind, Enclosure, Mark, MarkKind, Span};

use super::escape::{Escapes, Position, push_attribute, push_destination, push_text};
use super::tokens::{Setting, Token, is_tagged};
use crate::markdown::lines::{LINE_ENDS, PREFIX};
use crate::markdown::original::Original;

#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub new_text: Escapes,
    pub old_text: Escapes,
    pub emphasis: Emphasis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    /// What was read keeps its delimiters.
    Kept,
    /// Delimiters that would not count beside their neighbours give way to others, or to tags.
    Fitted,
    Tags,
}

pub(super) struct Speller<'a> {
    pub original: Original<'a>,
    pub tokens: &'a [Token<'a>],
    pub manner: Manner,
    pub prefix: &'a str,
    /// Whether lines that lack their prefix get it.
    pub is_regular: bool,
    pub position: Position,
    pub out: &'a mut String,
}

impl Speller<'_> {
    pub fn spell(&mut self, mut index: usize, end: usize) {
        while index < end {
            match self.tokens[index] {
                Token::Words { text, is_new } => {
                    let escapes = if is_new { self.manner.new_text } else { self.manner.old_text };
                    push_text(self.out, text, escapes, self.position);
                }
                Token::Spelled(source) => self.out.push_str(source),
                Token::Space(space) => push_text(self.out, space, Escapes::None, self.position),
                Token::Wrap(span) => self.wrap(span),
                Token::LineBreak(span) => self.line_break(span),
                Token::HtmlBreak(Some(span)) => self.copy(span),
                Token::HtmlBreak(None) => self.out.push_str("<br>"),
                Token::Atom(kind, span) => self.atom(kind, span),
                Token::Open { mark, close } => {
                    self.marked(mark, index, close);
                    index = close;
                }
                Token::Close(_) => {}
            }
            index += 1;
        }
    }

    fn has_lines(&self) -> bool {
        matches!(self.position.setting, Setting::Lines | Setting::Html)
    }

    fn copy(&mut self, span: Span) {
        if self.has_lines() {
            return self.original.copy(span, self.prefix, self.is_regular, self.out);
        }
        for (index, line) in self.original.source(span).split(LINE_ENDS).enumerate() {
            let line = if index > 0 { line.trim_start_matches(PREFIX) } else { line };
            if index > 0 && !self.out.ends_with(' ') {
                self.out.push(' ');
            }
            for char in line.chars() {
                if char == '|' && self.position.setting == Setting::Cell && !self.out.ends_with('\\') {
                    self.out.push('\\');
                }
                self.out.push(char);
            }
        }
    }

    fn begin_line(&mut self) {
        self.position = Position { line_start: self.out.len(), is_first_line: false, ..self.position };
    }

    fn wrap(&mut self, span: Span) {
        self.copy(span);
        if self.has_lines() {
            self.begin_line();
        }
    }

    fn line_break(&mut self, span: Option<Span>) {
        // Spaces alone would make a blank line.
        let has_text = self.out.len() > self.position.line_start;
        match span.filter(|&span| has_text || self.original.source(span).starts_with('\\')) {
            Some(span) => self.copy(span),
            None => {
                let sign = if has_text && self.original.habits().breaks_with_spaces { "  " } else { "\\" };
                self.out.extend([sign, self.original.file.line_end(), self.prefix]);
            }
        }
        self.begin_line();
    }

    fn atom(&mut self, kind: &AtomKind, span: Option<Span>) {
        let is_html = self.position.setting == Setting::Html;
        let fits = |span: &Span| !is_html || !self.original.source(*span).starts_with("![");
        match (span.filter(fits), kind) {
            (Some(span), _) => self.copy(span),
            (None, AtomKind::Image { source, alt }) if is_html => {
                self.out.push_str("<img");
                push_attribute(self.out, "src", source);
                push_attribute(self.out, "alt", alt);
                self.out.push('>');
            }
            (None, AtomKind::Image { source, alt }) => {
                self.out.push_str("![");
                push_text(self.out, &alt.replace('\n', " "), Escapes::Inline, self.position);
                push_destination(self.out, source);
            }
            (None, AtomKind::NoteReference { label }) => self.out.extend(["[^", label, "]"]),
            // Anything else is missed when the result is read back.
            (None, _) => {}
        }
    }

    fn marked(&mut self, mark: &Mark, open: usize, close: usize) {
        let is_markdown = self.position.setting != Setting::Html;
        match (&mark.kind, mark.origin) {
            (_, Some(origin)) if is_tagged(self.original, mark) => self.enclosed(origin, open, close),
            (MarkKind::Wrapper, _) => self.spell(open + 1, close),
            (MarkKind::Code, origin) if is_markdown => self.code_span(origin, open, close),
            (MarkKind::Link(address), origin) if is_markdown => self.link(address, origin, open, close),
            (kind, _) => match self.delimiter(mark, open, close).filter(|_| is_markdown) {
                Some(delimiter) => {
                    self.out.push_str(&delimiter);
                    self.spell(open + 1, close);
                    self.out.push_str(&delimiter);
                }
                None => {
                    self.out.extend(["<", kind.tag()]);
                    if let MarkKind::Link(address) = kind {
                        push_attribute(self.out, "href", address);
                    }
                    self.out.push('>');
                    self.spell(open + 1, close);
                    self.out.extend(["</", kind.tag(), ">"]);
                }
            },
        }
    }

    fn enclosed(&mut self, origin: Enclosure, open: usize, close: usize) {
        self.copy(origin.open);
        self.spell(open + 1, close);
        self.copy(origin.close);
    }

    /// `None` where only tags will do.
    fn delimiter(&self, mark: &Mark, open: usize, close: usize) -> Option<String> {
        let own = mark.origin.map(|origin| self.original.source(origin.open));
        let delimiter = match (&mark.kind, own, self.manner.emphasis) {
            (_, _, Emphasis::Tags) => return None,
            (_, Some(own), Emphasis::Kept) => return Some(own.into()),
            (_, Some(own), _) => own.into(),
            (MarkKind::Italic, ..) => self.original.habits().italic.to_string(),
            (MarkKind::Bold, ..) => self.original.habits().bold.to_string().repeat(2),
            (MarkKind::Strike, ..) => "~~".into(),
            _ => return None,
        };
        let (before, inside, after) =
            (&self.tokens[..open], &self.tokens[open..close], &self.tokens[close..]);
        let ends = [
            (edge(before.iter().rev(), false), edge(inside.iter(), true)),
            (edge(after.iter(), true), edge(inside.iter().rev(), false)),
        ];
        let flanks = |(outer, inner): &(char, char)| {
            !inner.is_whitespace() && (inner.is_alphanumeric() || !outer.is_alphanumeric())
        };
        let is_in_word = ends.iter().any(|(outer, _)| outer.is_alphanumeric());
        ends.iter().all(flanks).then(|| if is_in_word { delimiter.replace('_', "*") } else { delimiter })
    }

    fn link(&mut self, address: &str, origin: Option<Enclosure>, open: usize, close: usize) {
        let original = self.original;
        let is_autolink = |origin: &Enclosure| original.source(origin.open) == "<";
        if let (Some(origin), [Token::Words { text, .. }]) =
            (origin.filter(is_autolink), &self.tokens[open + 1..close])
            && *text == original.source(origin.inner())
        {
            return self.copy(origin.whole());
        }
        let before = self.out.strip_suffix('!').map(|rest| rest.len() - rest.trim_end_matches('\\').len());
        if before.is_some_and(|backslashes| backslashes % 2 == 0) {
            self.out.insert(self.out.len() - 1, '\\');
        }
        self.out.push('[');
        let start = self.out.len();
        self.spell(open + 1, close);
        let Some(origin) = origin.filter(|origin| !is_autolink(origin)) else {
            return push_destination(self.out, address);
        };
        if !matches!(original.source(origin.close), "]" | "][]") {
            return self.copy(origin.close);
        }
        // The text of such a link is also the name of its definition.
        let end = self.out.len();
        self.out.push_str("][");
        self.copy(origin.inner());
        if self.out[start..end] == self.out[end + 2..] && self.manner.emphasis != Emphasis::Tags {
            self.out.truncate(end);
            self.copy(origin.close);
        } else {
            self.out.push(']');
        }
    }

    fn code_span(&mut self, origin: Option<Enclosure>, open: usize, close: usize) {
        let tokens = &self.tokens[open + 1..close];
        let text: String = tokens
            .iter()
            .map(|token| if let Token::Words { text, .. } = token { text } else { " " })
            .collect();
        let runs: Vec<usize> = text.split(|char| char != '`').map(str::len).collect();
        let is_spaced = text.starts_with(' ') && text.ends_with(' ') && !text.trim_matches(' ').is_empty();
        let needs_padding = is_spaced || text.starts_with('`') || text.ends_with('`');
        let own = origin.filter(|origin| {
            let opening = self.original.source(origin.open);
            let ticks = opening.len() - opening.trim_start_matches('`').len();
            !runs.contains(&ticks) && (ticks < opening.len() || !needs_padding)
        });
        let ticks = "`".repeat((1..).find(|length| !runs.contains(length)).unwrap_or_default());
        let padding = if needs_padding { " " } else { "" };
        match own {
            Some(origin) => self.copy(origin.open),
            None => self.out.extend([&ticks, padding]),
        }
        for token in tokens {
            match *token {
                Token::Words { text, .. } => push_text(self.out, text, Escapes::None, self.position),
                Token::Wrap(span) => self.copy(span),
                _ => {}
            }
        }
        match own {
            Some(origin) => self.copy(origin.close),
            None => self.out.extend([padding, &ticks]),
        }
    }
}

/// The nearest character past other emphasis, as far as it matters to a delimiter: markup is punctuation.
fn edge<'a>(mut tokens: impl Iterator<Item = &'a Token<'a>>, is_forward: bool) -> char {
    let is_emphasis = |token: &Token<'_>| matches!(token, Token::Open { mark, .. } | Token::Close(mark) if matches!(mark.kind, MarkKind::Bold | MarkKind::Italic));
    let text = match tokens.find(|token| !is_emphasis(token)) {
        Some(Token::Words { text, .. }) => text,
        None | Some(Token::Space(_) | Token::Wrap(_) | Token::LineBreak(_)) => " ",
        Some(_) => ".",
    };
    (if is_forward { text.chars().next() } else { text.chars().next_back() }).unwrap_or(' ')
}
