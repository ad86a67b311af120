//! Lines, and the prefixes that quotations and list items put before them.

use memchr::{memchr2, memrchr2};

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];
pub(super) const INDENTATION: [char; 2] = [' ', '\t'];
pub(super) const PREFIX: [char; 3] = [' ', '\t', '>'];
const TAB_WIDTH: usize = 4;

/// White space that Markdown does not keep at either end of a line.
pub(super) fn is_space(char: char) -> bool {
    matches!(char, ' ' | '\t' | '\r' | '\u{B}' | '\u{C}')
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

pub(super) fn line_end(text: &str, at: usize) -> usize {
    memchr2(b'\n', b'\r', &text.as_bytes()[at..]).map_or(text.len(), |offset| at + offset)
}

pub(super) fn next_line(text: &str, at: usize) -> usize {
    let end = line_end(text, at);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

/// Where the line before the one that holds `at` ends.
pub(super) fn previous_line_end(text: &str, at: usize) -> usize {
    let start = line_start(text, at);
    start.saturating_sub(if text[..start].ends_with("\r\n") { 2 } else { 1 })
}

/// What stands on its line before `at`.
pub(super) fn lead(text: &str, at: usize) -> &str {
    &text[line_start(text, at)..at]
}

/// The first offset from `at` on that holds none of `chars`.
pub(super) fn skip(text: &str, at: usize, chars: &[char]) -> usize {
    text.len() - text[at..].trim_start_matches(chars).len()
}

/// The prefix that continues the containers whose markers are in `lead`.
pub(super) fn hanging(mut lead: &str) -> String {
    let mut prefix = String::new();
    while let Some(char) = lead.chars().next() {
        lead = &lead[char.len_utf8()..];
        match (char, lead.split_once("]:")) {
            ('[', Some((_, rest))) => {
                prefix.push_str("    ");
                lead = rest.trim_start_matches(INDENTATION);
            }
            // A task's box is part of its first paragraph.
            ('[', None) => break,
            ('>', _) if !lead.starts_with(PREFIX) => prefix.push_str("> "),
            ('>' | ' ' | '\t', _) => prefix.push(char),
            _ if lead.is_empty() => prefix.push_str("  "),
            _ => prefix.push(' '),
        }
    }
    prefix
}

/// A line without as much of `prefix` as it has.
pub(super) fn without_prefix<'a>(mut line: &'a str, prefix: &str) -> &'a str {
    for _ in prefix.matches('>') {
        match line.trim_start_matches(INDENTATION).strip_prefix('>') {
            Some(rest) => line = rest,
            None => return line,
        }
    }
    let width = |char: char| if char == '\t' { TAB_WIDTH } else { 1 };
    let mut columns: usize = prefix.chars().rev().take_while(|&char| char != '>').map(width).sum();
    while let Some(char) = line.chars().next().filter(|char| columns > 0 && INDENTATION.contains(char)) {
        columns = columns.saturating_sub(width(char));
        line = &line[1..];
    }
    line
}
