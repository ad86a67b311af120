//! Blocks to source. What was read is copied and what changed is spliced in. The result is then parsed,
//! and any block that does not say what the tree says is printed afresh.

mod blocks;
mod code;
mod escape;
mod lists;
mod paragraph;
mod spell;
mod tables;
mod tokens;

use std::collections::HashSet;

use thalabus_document::{ElementId, Node};

use self::blocks::Printer;
use super::lines::line_start;
use super::meaning::{is_blank, meaning};
use super::original::Original;
use super::{SYNTAX, is_front_matter, is_html, read, refuse};
use crate::FormatError;

const WORDS_QUOTED: usize = 6;

pub(super) fn document(original: Original<'_>, body: &Node) -> Result<String, FormatError> {
    let mut blocks: Vec<&Node> = body.children().iter().map(AsRef::as_ref).collect();
    // Links elsewhere may need the definitions that a deleted quotation or item held.
    let is_definition = |block: &&Node| block.attribute(SYNTAX) == Some("definitions");
    let kept: HashSet<_> = body.descendants().filter(is_definition).map(|block| block.origin).collect();
    blocks.extend(original.body.descendants().filter(is_definition).filter(|it| !kept.contains(&it.origin)));

    let text = original.text;
    let [first, last] = [original.body.children().first(), original.body.children().last()];
    let (head, tail) = match first.and_then(|first| first.origin).zip(last.and_then(|last| last.origin)) {
        _ if blocks.iter().all(|block| is_blank(block)) => ("", ""),
        Some((first, last)) => {
            (&text[..line_start(text, first.open.range().start)], &text[last.close.range().end..])
        }
        None => ("", original.file.line_end()),
    };
    confirmed(original, &blocks, [head, tail], |text| read::blocks(text, &|_| None))
}

/// Neighbouring blocks of the body, without the rest of it.
pub(super) fn excerpt(original: Original<'_>, blocks: &[&Node]) -> Result<String, FormatError> {
    confirmed(original, blocks, margins(blocks), |text| original.read_excerpt(text))
}

/// The text of one table cell.
pub(super) fn cell(original: Original<'_>, paragraph: &Node) -> Result<String, FormatError> {
    let mut printer = Printer::new(original, "");
    printer.cell_text(paragraph)?;
    Ok(printer.out)
}

/// Only front matter may be taken for front matter.
fn margins(blocks: &[&Node]) -> [&'static str; 2] {
    [if blocks.first().is_some_and(|first| is_front_matter(first)) { "" } else { "\n" }, "\n"]
}

fn confirmed(
    original: Original<'_>,
    blocks: &[&Node],
    [head, tail]: [&str; 2],
    read: impl Fn(&str) -> Result<Vec<Node>, FormatError>,
) -> Result<String, FormatError> {
    let blocks: Vec<&Node> = blocks.iter().copied().filter(|block| !is_blank(block)).collect();
    if blocks.iter().skip(1).any(|block| is_front_matter(block)) {
        return refuse("Front matter must stay at the top of the file. Put other elements after it.");
    }
    let wanted = meaning(blocks.iter().copied());
    let attempt = |afresh: &HashSet<&ElementId>, [head, tail]: [&str; 2]| -> Result<_, FormatError> {
        let text = print(original, &blocks, afresh, [head, tail])?;
        Ok((meaning(&read(&text)?) == wanted).then_some(text))
    };
    if let Some(text) = attempt(&HashSet::new(), [head, tail])? {
        return Ok(text);
    }
    let afresh = misread_blocks(original, &blocks)?;
    // The end of the file could count as part of a code block, and a rule at the top as front matter.
    let line_end = original.file.line_end();
    for margins in [[head, tail], [head, line_end], [line_end, line_end]] {
        if let Some(text) = attempt(&afresh, margins)? {
            return Ok(text);
        }
    }
    refuse(
        "Markdown would read these edits differently than they look. Reject the latest and word it another way.",
    )
}

fn print(
    original: Original<'_>,
    blocks: &[&Node],
    afresh: &HashSet<&ElementId>,
    [head, tail]: [&str; 2],
) -> Result<String, FormatError> {
    let mut printer = Printer::new(original, head);
    printer.body(blocks, |block| afresh.contains(&block.id))?;
    Ok(printer.out + tail)
}

/// The blocks that must be printed afresh to be read rightly, alone and after the block before them.
fn misread_blocks<'a>(
    original: Original<'_>,
    blocks: &[&'a Node],
) -> Result<HashSet<&'a ElementId>, FormatError> {
    let mut afresh = HashSet::new();
    for index in 0..blocks.len() {
        for group in [&blocks[index..=index], &blocks[index.saturating_sub(1)..=index]] {
            let wanted = meaning(group.iter().copied());
            let mut suspects = group.iter().rev();
            while meaning(&original.read_excerpt(&print(original, group, &afresh, margins(group))?)?)
                != wanted
            {
                match suspects.next() {
                    Some(suspect) => afresh.insert(&suspect.id),
                    None => return unwritable(blocks[index]),
                };
            }
        }
    }
    Ok(afresh)
}

fn unwritable<T>(block: &Node) -> Result<T, FormatError> {
    let text = block.descendants().map(Node::text).find(|text| !text.trim().is_empty()).unwrap_or_default();
    let words: Vec<&str> = text.split_whitespace().take(WORDS_QUOTED).collect();
    let subject = match words.is_empty() {
        true => format!("an empty {}", block.tag()),
        false => format!("the {} that begins \"{}\"", block.tag(), words.join(" ")),
    };
    let holds_html =
        is_html(block) || block.descendants().flat_map(Node::inlines).any(|inline| !inline.is_visible());
    refuse(match holds_html {
        true => format!(
            "The raw HTML in {subject} would be read differently after this edit. \
             Change only its words, or delete it and add a new element."
        ),
        false => {
            format!("Markdown has no way to write {subject} in this place. Give it a simpler structure.")
        }
    })
}
