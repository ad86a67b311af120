//! A paragraph's inlines in the order in which they are written, with marks nested and white space placed
//! where Markdown can have it.

use std::cmp::Reverse;

use thalabus_document::{AtomKind, Inline, Mark, MarkKind, Span};

use crate::markdown::lines::{LINE_ENDS, is_space};
use crate::markdown::original::Original;

/// What the text is written into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Lines,
    OneLine,
    Cell,
    Html,
}

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Words {
        text: &'a str,
        is_new: bool,
    },
    /// An escape or entity of the source.
    Spelled(&'a str),
    Space(&'a str),
    /// A line end of the source that reads as a space.
    Wrap(Span),
    /// A hard break that ends the line, with its source if that does so too.
    LineBreak(Option<Span>),
    /// A hard break as HTML has it.
    HtmlBreak(Option<Span>),
    Atom(&'a AtomKind, Option<Span>),
    Open {
        mark: &'a Mark,
        close: usize,
    },
    Close(&'a Mark),
}

impl Token<'_> {
    fn is_gap(&self) -> bool {
        matches!(self, Self::Space(_) | Self::Wrap(_))
    }

    fn is_white(&self) -> bool {
        self.is_gap() || matches!(self, Self::LineBreak(_))
    }
}

struct Piece<'a> {
    token: Token<'a>,
    marks: Vec<&'a Mark>,
}

/// Whether a mark was read from HTML tags.
pub(super) fn is_tagged(original: Original<'_>, mark: &Mark) -> bool {
    mark.origin.is_some_and(|origin| origin.open.len() > 1 && original.source(origin.open).starts_with('<'))
}

pub(super) fn tokens<'a>(original: Original<'a>, inlines: &'a [Inline], setting: Setting) -> Vec<Token<'a>> {
    let mut layout = Layout { original, setting, pieces: Vec::new() };
    inlines.iter().for_each(|inline| layout.add(inline));
    layout.join_marks();
    layout.free_white_space();
    layout.trim_lines();
    layout.nest()
}

struct Layout<'a> {
    original: Original<'a>,
    setting: Setting,
    pieces: Vec<Piece<'a>>,
}

impl<'a> Layout<'a> {
    fn is_delimited(&self, mark: &Mark) -> bool {
        self.setting != Setting::Html && !is_tagged(self.original, mark)
    }

    fn is_emphasis(&self, mark: &Mark) -> bool {
        matches!(mark.kind, MarkKind::Bold | MarkKind::Italic | MarkKind::Strike) && self.is_delimited(mark)
    }

    fn is_code_span(&self, mark: &Mark) -> bool {
        mark.kind == MarkKind::Code && self.is_delimited(mark)
    }

    fn push(&mut self, token: Token<'a>, inline: &'a Inline) {
        let fits_code = !matches!(token, Token::LineBreak(_) | Token::HtmlBreak(_));
        let marks = inline.style.marks.iter().filter(|mark| fits_code || !self.is_code_span(mark)).collect();
        self.pieces.push(Piece { token, marks });
    }

    fn add(&mut self, inline: &'a Inline) {
        let text = inline.text();
        if let Some(atom) = inline.atom() {
            return self.push(Token::Atom(&atom.kind, inline.uncut_span()), inline);
        }
        let is_code = inline.style.marks.iter().any(|mark| self.is_code_span(mark));
        if let Some(span) = inline.uncut_span() {
            let source = self.original.source(span);
            let is_escape = source.starts_with('\\') && self.setting != Setting::Html;
            let token = match text {
                "\n" => Some(self.line_break(Some(span))),
                " " if source.contains(LINE_ENDS) => Some(Token::Wrap(span)),
                _ if source == text || is_code => None,
                _ => (is_escape || source.starts_with('&')).then_some(Token::Spelled(source)),
            };
            if let Some(token) = token {
                return self.push(token, inline);
            }
        }
        let is_new = inline.origin.is_none_or(|origin| origin.span.len() != origin.length as usize);
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.push(self.line_break(None), inline);
            }
            let words = if is_code { line } else { line.trim_matches(is_space) };
            let start = if is_code { 0 } else { line.len() - line.trim_start_matches(is_space).len() };
            let (before, after) = (&line[..start], &line[start + words.len()..]);
            let words_token = Token::Words { text: words, is_new };
            for (text, token) in
                [(before, Token::Space(before)), (words, words_token), (after, Token::Space(after))]
            {
                if !text.is_empty() {
                    self.push(token, inline);
                }
            }
        }
    }

    fn line_break(&self, span: Option<Span>) -> Token<'a> {
        let source = span.map(|span| self.original.source(span));
        match (self.setting, source) {
            (_, Some(source)) if source.is_empty() || source.starts_with(['<', '&']) => {
                Token::HtmlBreak(span)
            }
            (Setting::Html, Some(source)) if source.starts_with(LINE_ENDS) => Token::HtmlBreak(span),
            (Setting::Lines, _) => {
                Token::LineBreak(span.filter(|_| source.is_some_and(|it| !it.starts_with(LINE_ENDS))))
            }
            _ => Token::HtmlBreak(None),
        }
    }

    /// Marks of one kind that have come to touch share their delimiters: `**a****b**` would not be bold.
    fn join_marks(&mut self) {
        for index in 1..self.pieces.len() {
            let (before, marks) = (&self.pieces[index - 1].marks, &self.pieces[index].marks);
            let joins = |earlier: &Mark, later: &Mark| {
                let has_delimiters = |mark: &Mark| self.is_emphasis(mark) || self.is_code_span(mark);
                let is_all_that_differs = || {
                    before.iter().filter(|it| !marks.contains(it)).count() == 1 && before.len() == marks.len()
                };
                earlier.kind == later.kind
                    && has_delimiters(earlier)
                    && has_delimiters(later)
                    && earlier.origin.zip(later.origin).is_none_or(|(earlier, later)| {
                        earlier.close.end != later.open.start && is_all_that_differs()
                    })
            };
            let joined = marks.iter().map(|&mark| {
                let mut ending = before.iter().filter(|it| !before.contains(&mark) && !marks.contains(it));
                ending.find(|earlier| joins(earlier, mark)).map_or(mark, |earlier| earlier)
            });
            self.pieces[index].marks = joined.collect();
        }
    }

    /// Emphasis can neither start nor end with white space.
    fn free_white_space(&mut self) {
        let mut start = 0;
        while start < self.pieces.len() {
            let end = start + self.pieces[start..].iter().take_while(|piece| piece.token.is_white()).count();
            for index in start..end {
                let is_on = |at: Option<usize>, mark: &Mark| {
                    at.and_then(|at| self.pieces.get(at)).is_some_and(|piece| piece.marks.contains(&mark))
                };
                let stays = |mark: &&Mark| {
                    !self.is_emphasis(mark) || is_on(start.checked_sub(1), mark) && is_on(Some(end), mark)
                };
                let kept = self.pieces[index].marks.iter().rposition(stays).map_or(0, |last| last + 1);
                self.pieces[index].marks.truncate(kept);
            }
            start = end + 1;
        }
    }

    /// Spaces at the ends of a line would vanish, or make a break or a code block. An empty line would
    /// end the paragraph.
    fn trim_lines(&mut self) {
        let is_open_end = |piece: &&mut Piece<'_>| piece.token.is_white() && piece.marks.is_empty();
        for piece in self.pieces.iter_mut().rev().take_while(is_open_end) {
            if let Token::LineBreak(_) = piece.token {
                piece.token = Token::HtmlBreak(None);
            }
        }
        let mut keep = vec![true; self.pieces.len()];
        let mut start = 0;
        for run in self.pieces.chunk_by(|a, b| a.token.is_gap() && b.token.is_gap() && a.marks == b.marks) {
            let end = start + run.len();
            let is_edge = |at: Option<usize>| match at.and_then(|at| self.pieces.get(at)) {
                Some(piece) => matches!(piece.token, Token::LineBreak(_)) && piece.marks == run[0].marks,
                None => run[0].marks.is_empty(),
            };
            if run[0].token.is_gap() {
                let is_at_edge = is_edge(start.checked_sub(1)) || is_edge(Some(end));
                let wrap = run.iter().position(|piece| matches!(piece.token, Token::Wrap(_)));
                for (offset, keep) in keep[start..end].iter_mut().enumerate() {
                    *keep = !is_at_edge && wrap.is_none_or(|wrap| wrap == offset);
                }
            }
            start = end;
        }
        let mut keep = keep.into_iter();
        self.pieces.retain(|_| keep.next().unwrap_or(true));
    }

    /// Of marks that start together, the one that lasts longest goes outside. Nothing goes inside a code span.
    fn nest(self) -> Vec<Token<'a>> {
        let mut tokens = Vec::with_capacity(self.pieces.len());
        let mut open: Vec<(&'a Mark, usize)> = Vec::new();
        let close = |open: &mut Vec<(&'a Mark, usize)>, depth: usize, tokens: &mut Vec<Token<'a>>| {
            for (mark, at) in open.drain(depth..).rev() {
                tokens[at] = Token::Open { mark, close: tokens.len() };
                tokens.push(Token::Close(mark));
            }
        };
        for (index, piece) in self.pieces.iter().enumerate() {
            let mut depth = open.iter().take_while(|(mark, _)| piece.marks.contains(mark)).count();
            if depth > 0 && depth < piece.marks.len() && self.is_code_span(open[depth - 1].0) {
                depth -= 1;
            }
            close(&mut open, depth, &mut tokens);
            let mut starting = piece.marks.clone();
            starting.retain(|mark| open.iter().all(|(open, _)| open != mark));
            starting.sort_by_cached_key(|mark| {
                let length = || self.pieces[index..].iter().take_while(|it| it.marks.contains(mark)).count();
                Reverse(if self.is_code_span(mark) { 0 } else { length() })
            });
            while piece.token.is_white() && starting.pop_if(|mark| self.is_emphasis(mark)).is_some() {}
            for mark in starting {
                open.push((mark, tokens.len()));
                tokens.push(Token::Open { mark, close: 0 });
            }
            tokens.push(piece.token);
        }
        close(&mut open, 0, &mut tokens);
        tokens
    }
}
