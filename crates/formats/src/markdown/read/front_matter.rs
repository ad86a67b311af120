//! The YAML or TOML settings at the top of a file. The parser's own rule would also take them further down.

use thalabus_document::{Enclosure, Node, Span, Tag};

use super::with_attribute;
use crate::markdown::lines::{line_end, next_line, previous_line_end};

/// Up to the end of its closing line, or 0 if there is none.
pub(super) fn length(text: &str) -> usize {
    let line = |start: usize| text[start..line_end(text, start)].trim_end();
    let (fences, signs): (&[&str], &[char]) = match line(0) {
        "---" => (&["---", "..."], &[':']),
        "+++" => (&["+++"], &['=', '[']),
        _ => return 0,
    };
    // Prose between two rules is not front matter: the first thing in it must be a setting.
    let mut has_setting = false;
    let mut start = next_line(text, 0);
    let first = start;
    while start < text.len() {
        let line = line(start);
        if fences.contains(&line) {
            return if has_setting || start == first { line_end(text, start) } else { 0 };
        }
        has_setting |= !line.starts_with('#') && line.contains(signs);
        if !has_setting && !line.is_empty() && !line.starts_with('#') {
            return 0;
        }
        start = next_line(text, start);
    }
    0
}

pub(super) fn block(source: &str) -> Option<Node> {
    if source.is_empty() {
        return None;
    }
    let settings = source.get(next_line(source, 0)..previous_line_end(source, source.len()));
    let block = Node::opaque(Tag::Pre, "front matter", &settings.unwrap_or_default().replace("\r\n", "\n"));
    let block = block.read_from(Enclosure::solid(Span::new(0, source.len())));
    Some(with_attribute(block, "role", "front-matter"))
}
