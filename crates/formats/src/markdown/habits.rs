//! How the file spells what Markdown can spell in several ways. New content follows suit.

use std::collections::BTreeMap;

use thalabus_document::{MarkKind, Node, Span, Tag};

use super::is_html;
use super::lines::LINE_ENDS;

pub(super) struct Habits {
    pub bullet: char,
    /// What follows an item's number.
    pub after_number: char,
    pub italic: char,
    pub bold: char,
    pub fence: char,
    /// Whether headings of the first and of the second level are underlined.
    pub underlines: [bool; 2],
    pub breaks_with_spaces: bool,
    pub rule: String,
}

impl Habits {
    pub fn of(body: &Node, source: &str) -> Self {
        let mut votes: BTreeMap<(&str, char), usize> = BTreeMap::new();
        let mut vote = |subject: &'static str, span: Span| {
            if let Some(sign) = source[span.range()].chars().find(|char| !char.is_ascii_digit()) {
                *votes.entry((subject, sign)).or_default() += 1;
            }
        };
        let mut rule = None;
        for block in body.descendants().filter(|block| !is_html(block)) {
            match (block.tag(), block.origin) {
                (Tag::Ul | Tag::Ol | Tag::Pre, Some(origin)) => vote(block.tag().name(), origin.whole()),
                (Tag::H1 | Tag::H2, Some(origin)) if origin.open.is_empty() => {
                    let underline =
                        source[origin.close.range()].trim_end().len() + origin.close.range().start;
                    vote(block.tag().name(), Span::new(underline - 1, underline));
                }
                (Tag::H1 | Tag::H2, Some(origin)) => vote(block.tag().name(), origin.open),
                (Tag::Hr, Some(origin)) => rule = rule.or(Some(source[origin.open.range()].trim_end())),
                _ => {}
            }
            for inline in block.inlines().iter().filter(|_| block.tag() != Tag::Pre) {
                let span = inline.uncut_span().filter(|span| source[span.range()].contains(LINE_ENDS));
                span.filter(|_| inline.text() == "\n").into_iter().for_each(|span| vote("br", span));
                for mark in &inline.style.marks {
                    if let (MarkKind::Italic | MarkKind::Bold, Some(origin)) = (&mark.kind, mark.origin) {
                        vote(mark.kind.tag(), origin.open);
                    }
                }
            }
        }
        // The first of the signs wins a tie.
        let usual = |subject: &str, signs: &str| {
            signs.chars().rev().max_by_key(|&sign| votes.get(&(subject, sign))).unwrap_or_default()
        };
        Self {
            bullet: usual("ul", "-*+"),
            after_number: usual("ol", ".)"),
            italic: usual("em", "*_"),
            bold: usual("strong", "*_"),
            fence: usual("pre", "`~"),
            underlines: [usual("h1", "#=") != '#', usual("h2", "#-") != '#'],
            breaks_with_spaces: usual("br", "\\ ") == ' ',
            rule: rule.unwrap_or("---").into(),
        }
    }
}
