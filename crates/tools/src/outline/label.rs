//! Clause numbers as text: "12.3", "(b)", "Article IV".

use thalabus_document::Node;

/// Words that introduce a number, and that a caller may add or leave out.
const INTRODUCTIONS: [&str; 6] = ["section", "clause", "article", "paragraph", "subsection", "subclause"];
const LONGEST_PART: usize = 5;

/// "Section 12.03(b)" has the parts 12, 3 and b.
pub(super) fn parts(label: &str) -> Vec<&str> {
    let words = label.split(|char: char| !char.is_alphanumeric()).filter(|word| !word.is_empty());
    let pieces = words.skip_while(|word| is_introduction(word)).flat_map(|word| {
        let (number, letters) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
        [number.strip_prefix('0').filter(|rest| !rest.is_empty()).unwrap_or(number), letters]
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}

fn is_introduction(word: &str) -> bool {
    INTRODUCTIONS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_number(part: &str) -> bool {
    (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_roman(part: &str) -> bool {
    part.chars().all(|char| "ivxIVX".contains(char))
}

fn is_counter(part: &str) -> bool {
    let repeats_letter = part.chars().all(|char| char.is_alphabetic() && part.starts_with(char));
    is_number(part) || (1..=LONGEST_PART).contains(&part.len()) && (repeats_letter || is_roman(part))
}

pub(super) fn looks_like_label(text: &str) -> bool {
    parts(text).into_iter().all(is_counter)
}

/// The number that was typed at the start of a paragraph, in place of Word's numbering.
pub(super) fn typed(paragraph: &Node) -> Option<String> {
    let first = paragraph.inlines().iter().flat_map(|inline| inline.live_text().chars()).next()?;
    if !first.is_ascii_digit() && !"(SAC".contains(first) {
        return None;
    }
    let text = paragraph.text();
    let (word, rest) = text.split_once(char::is_whitespace)?;
    let introduced = is_introduction(word);
    let number = if introduced { rest.split(char::is_whitespace).next()? } else { word };
    let (label, rest) =
        text.split_at(if introduced { text.len() - rest.len() + number.len() } else { word.len() });
    let is_bracketed = number.starts_with('(') && number.ends_with(')');
    let is_dotted = first.is_ascii_digit() && number.contains(['.', ')']) && !number.contains(',');
    // "3.5 million" and "Section 4 applies" begin sentences.
    let stands_apart = rest.starts_with('\t') || !rest.trim_start().starts_with(char::is_lowercase);
    let is_contents_line =
        rest.trim_start().rsplit_once('\t').is_some_and(|(_, page)| is_number(page.trim()));
    let counts = !parts(number).is_empty() && looks_like_label(number);
    (counts && !is_contents_line && (is_bracketed || (introduced || is_dotted) && stands_apart))
        .then(|| label.to_owned())
}

/// The way a sub-clause counts. A sub-clause that counts another way lies deeper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Series {
    digits: bool,
    roman: bool,
    capital: bool,
}

impl Series {
    /// `None` for a label that stands by itself. `earlier` tells (i) after (h) from (i) before (ii).
    pub fn of<'a>(label: &str, mut earlier: impl Iterator<Item = &'a str>) -> Option<Self> {
        let [part] = parts(label)[..] else { return None };
        if !label.ends_with(')') && !part.starts_with(char::is_lowercase) {
            return None;
        }
        let precedes = |other: &str| match (part.as_bytes(), parts(other).last().map(|last| last.as_bytes()))
        {
            ([letter], Some([previous])) => previous + 1 == *letter,
            _ => false,
        };
        Some(Self {
            digits: is_number(part),
            roman: is_roman(part) && !earlier.any(precedes),
            capital: part.starts_with(char::is_uppercase),
        })
    }
}

pub(super) fn is_first(label: &str) -> bool {
    matches!(parts(label)[..], ["a" | "A" | "i" | "I" | "1"])
}

/// The label as it is cited: "(b)" inside "12.3." is "12.3(b)".
pub(super) fn cited(label: &str, inside: Option<&str>, is_sub_clause: bool) -> String {
    match (inside, &parts(label)[..]) {
        (Some(outer), [part]) if is_sub_clause => format!("{outer}({part})"),
        (Some(outer), [part]) => format!("{outer}.{part}"),
        _ => label.trim().trim_end_matches('.').to_owned(),
    }
}
