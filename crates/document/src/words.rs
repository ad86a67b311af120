//! Which words differ between two texts.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};

use crate::search::fold;

/// Past this, the difference is coarser than it could be but still right.
const PATIENCE: Duration = Duration::from_secs(2);

/// Byte ranges: `old` gives way to `new`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Scripts that are written without spaces are compared a character at a time.
fn is_word_char(char: char) -> bool {
    let unspaced =
        matches!(char, '\u{0E00}'..='\u{0EFF}' | '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}');
    (char.is_alphanumeric() && !unspaced) || matches!(char, '\u{AD}' | '\u{0300}'..='\u{036F}')
}

/// Where each word, space or sign starts, and then the end. `1,000.50` and `don't` are one word each.
pub(crate) fn boundaries(text: &str) -> Vec<usize> {
    let chars: Vec<(usize, char)> = text.char_indices().collect();
    let in_word = |index: usize| {
        let between = |kind: fn(char) -> bool| {
            index > 0 && kind(chars[index - 1].1) && chars.get(index + 1).is_some_and(|next| kind(next.1))
        };
        match chars[index].1 {
            '.' | ',' => between(char::is_numeric),
            '\'' | '’' => between(char::is_alphabetic),
            other => is_word_char(other),
        }
    };
    let starts = (0..chars.len()).filter(|&index| index == 0 || !in_word(index) || !in_word(index - 1));
    starts.map(|index| chars[index].0).chain([text.len()]).collect()
}

/// Without spaces and signs.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let cuts = boundaries(text);
    let pieces = (1..cuts.len()).map(move |index| &text[cuts[index - 1]..cuts[index]]);
    pieces.filter(|piece| piece.starts_with(char::is_alphanumeric))
}

pub(crate) fn diff<T: Eq + std::hash::Hash + Ord>(algorithm: Algorithm, old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices_deadline(algorithm, old, new, Some(Instant::now() + PATIENCE))
}

/// Plain quotes and spaces in `new` stand for the typographic ones in `old`, unless they are all that differs.
/// Hunks with one space between them are joined where `joinable` allows it of their old range.
pub(crate) fn hunks(old: &str, new: &str, joinable: impl Fn(Range<usize>) -> bool) -> Vec<Hunk> {
    let literal = fold(old) == fold(new);
    let [old_cuts, new_cuts] = [old, new].map(boundaries);
    let words = |text: &str, cuts: &[usize]| -> Vec<String> {
        let words = cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]);
        words.map(|word| if literal || word == "\n" { word.to_owned() } else { fold(word) }).collect()
    };
    let (old_words, new_words) = (words(old, &old_cuts), words(new, &new_cuts));
    let mut hunks: Vec<Hunk> = Vec::new();
    let (mut old_at, mut new_at) = (0, 0);
    for operation in diff(Algorithm::Myers, &old_words, &new_words) {
        let (old_end, new_end) = (old_at + operation.old_range().len(), new_at + operation.new_range().len());
        let hunk =
            Hunk { old: old_cuts[old_at]..old_cuts[old_end], new: new_cuts[new_at]..new_cuts[new_end] };
        (old_at, new_at) = (old_end, new_end);
        if matches!(operation, DiffOp::Equal { .. }) {
            continue;
        }
        let reaches = |last: &Hunk| match &old[last.old.end..hunk.old.start] {
            "" => true,
            " " => joinable(last.old.start..hunk.old.end),
            _ => false,
        };
        match hunks.last_mut() {
            Some(last) if reaches(last) => (last.old.end, last.new.end) = (hunk.old.end, hunk.new.end),
            _ => hunks.push(hunk),
        }
    }
    hunks
}

/// Turns straight quotes into curly ones. `before` is the character that precedes `text`.
pub(crate) fn curl_quotes(text: &str, mut before: Option<char>) -> String {
    let curl = |char: char| {
        let opens = before.is_none_or(|before| before.is_whitespace() || "([{“‘—–/".contains(before));
        let curled = match (char, opens) {
            ('"', true) => '“',
            ('"', false) => '”',
            ('\'', true) => '‘',
            ('\'', false) => '’',
            _ => char,
        };
        before = Some(curled);
        curled
    };
    text.chars().map(curl).collect()
}
