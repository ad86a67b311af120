//! Fits a new value into the text around the old one.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::capitalised;

/// An old value may be so much longer than the new. Past that, the model has dropped part of the sentence.
const MOST_WORDS_LOST: usize = 3;

/// Whether `old` could be what a value is called, as in "the notice period", and not the value itself.
pub(super) fn may_be_name(old: &str, new: &str) -> bool {
    let has_digit = |text: &str| text.contains(|char: char| char.is_ascii_digit());
    !has_digit(old) && (has_digit(new) || old.contains(' ') && old.starts_with(char::is_lowercase))
}

/// Takes from `updated` only the differences that bring in a word of the value, or a figure.
pub(super) fn only_around_value(text: &str, updated: &str, value: &str) -> String {
    let (old, new): (Vec<&str>, Vec<&str>) = (pieces(text), pieces(updated));
    let bare = |word: &str| word.trim_matches(|char: char| !char.is_alphanumeric()).to_lowercase();
    let brings = |word: &&str| {
        word.contains(|it: char| it.is_ascii_digit()) || value.split(' ').any(|own| bare(own) == bare(word))
    };
    let words = |step: DiffOp| match &new[step.new_range()] {
        brought
            if brought.iter().any(brings) && step.old_range().len() <= brought.len() + MOST_WORDS_LOST =>
        {
            brought
        }
        _ => &old[step.old_range()],
    };
    capture_diff_slices(Algorithm::Myers, &old, &new)
        .into_iter()
        .map(words)
        .collect::<Vec<_>>()
        .concat()
        .concat()
}

/// Each word with the space before it, and apart from the punctuation after it.
fn pieces(text: &str) -> Vec<&str> {
    let is_cut = |&at: &usize| {
        text[at..].starts_with(' ') || text[at + 1..].chars().next().is_none_or(|next| next == ' ')
    };
    let cuts = text.match_indices([' ', '.', ',', ';', ':']).map(|(at, _)| at).filter(is_cut);
    let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([text.len()]).collect();
    cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// Words that were found in another letter case than they were asked for pass their capital on.
pub(super) fn cased_like(new: &str, found: &str, asked: &str) -> String {
    if found.starts_with(char::is_uppercase) && asked.starts_with(char::is_lowercase) {
        capitalised(new)
    } else {
        new.into()
    }
}
