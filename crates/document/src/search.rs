//! Finds quoted text. Every tool that finds or replaces goes through here, so they see the same matches.

use std::ops::Range;

use memchr::memmem::Finder;

const EXCERPT_MARGIN: usize = 24;

/// Matches curly quotes, no-break spaces and line breaks as their plain forms.
pub struct Needle(Finder<'static>);

impl Needle {
    pub fn new(quote: &str) -> Self {
        Self(Finder::new(&fold(quote)).into_owned())
    }

    /// The byte ranges of `text` that match, without overlap. An empty quote matches nothing.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let length = self.0.needle().len();
        if length == 0 {
            return Vec::new();
        }
        if text.is_ascii() && memchr::memchr(b'\n', text.as_bytes()).is_none() {
            return self.0.find_iter(text.as_bytes()).map(|start| start..start + length).collect();
        }
        let folded = fold(text);
        let mut kept = text.char_indices().filter_map(|(at, char)| Some((at, char, fold_char(char)?)));
        let mut folded_offset = 0;
        let unfold = |start: usize| {
            let mut range = 0..0;
            while folded_offset < start + length {
                let (at, char, plain) = kept.next()?;
                if folded_offset == start {
                    range.start = at;
                }
                folded_offset += plain.len_utf8();
                range.end = at + char.len_utf8();
            }
            Some(range)
        };
        self.0.find_iter(folded.as_bytes()).filter_map(unfold).collect()
    }
}

fn fold_char(char: char) -> Option<char> {
    match char {
        '\u{AD}' => None,
        '‘' | '’' | '‚' | '‛' => Some('\''),
        '“' | '”' | '„' | '‟' => Some('"'),
        '\u{A0}' | '\u{202F}' | '\u{2007}' | '\n' => Some(' '),
        '\u{2011}' => Some('-'),
        other => Some(other),
    }
}

pub(crate) fn fold(text: &str) -> String {
    text.chars().filter_map(fold_char).collect()
}

/// A match with a little of the text around it.
pub(crate) fn excerpt(text: &str, range: &Range<usize>) -> String {
    let start = text.floor_char_boundary(range.start.saturating_sub(EXCERPT_MARGIN));
    let end = text.ceil_char_boundary(range.end + EXCERPT_MARGIN);
    let ellipsis = |cut: bool| if cut { "…" } else { "" };
    format!("{}{}{}", ellipsis(start > 0), &text[start..end], ellipsis(end < text.len()))
}

/// The stretch of `text` that is most like `quote`, with the number of character pairs they share.
pub(crate) fn nearest(text: &str, quote: &str) -> (usize, Range<usize>) {
    let pairs = |text: &str| -> Vec<(usize, [char; 2])> {
        let lower =
            |char: char| fold_char(char).and_then(|plain| plain.to_lowercase().next()).unwrap_or(char);
        let seconds = text.chars().skip(1);
        text.char_indices().zip(seconds).map(|((at, a), b)| (at, [lower(a), lower(b)])).collect()
    };
    let wanted: std::collections::HashSet<[char; 2]> =
        pairs(quote).into_iter().map(|(_, pair)| pair).collect();
    let found = pairs(text);
    let width = quote.chars().count().max(2) - 1;
    let (mut shared, mut best) = (0, (0, 0..0));
    for (index, (at, pair)) in found.iter().enumerate() {
        shared += usize::from(wanted.contains(pair));
        if index >= width {
            shared -= usize::from(wanted.contains(&found[index - width].1));
        }
        if shared > best.0 {
            best = (shared, found[(index + 1).saturating_sub(width)].0..*at);
        }
    }
    best
}
