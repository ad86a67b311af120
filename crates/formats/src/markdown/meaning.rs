//! What blocks say to a reader, in a form that is equal whenever the difference is only one of spelling.
//!
//! It leaves out what Markdown has no notion of: empty paragraphs, the amount and formatting of white space,
//! the order in which marks nest, and whether a list is tight.

use std::fmt::Write;

use thalabus_document::{AtomKind, Body, Inline, MarkKind, Node, Tag};

use super::lines::is_space;

/// The attributes that Markdown spells.
const ATTRIBUTES: [&str; 4] = ["start", "checked", "language", "label"];

/// Structure is set off by NUL, which no text holds.
pub(super) fn meaning<'a>(blocks: impl IntoIterator<Item = &'a Node>) -> String {
    let mut out = String::new();
    blocks.into_iter().for_each(|node| block(node, &mut out));
    out
}

/// Whether it is a paragraph that would be written as nothing.
pub(super) fn is_blank(block: &Node) -> bool {
    let is_white = |inline: &Inline| inline.atom().is_none() && inline.text().chars().all(is_space);
    block.tag() == Tag::P && block.is_paragraph() && block.inlines().iter().all(is_white)
}

/// Whether it is the break that sets one HTML element's text off from the last.
fn is_parting(inline: &Inline) -> bool {
    inline.text() == "\n" && inline.origin.is_some_and(|origin| origin.span.is_empty())
}

fn block(node: &Node, out: &mut String) {
    let (start, tag) = (out.len(), node.tag());
    out.extend(["\0<", if tag.is_cell() { "cell" } else { tag.name() }]);
    for value in ATTRIBUTES.iter().filter_map(|name| node.attribute(name)) {
        out.extend(["\0=", value]);
    }
    out.push_str("\0:");
    let inside = out.len();
    match &node.body {
        Body::Text(_) if tag == Tag::Pre => out.push_str(&node.text().replace('\r', "")),
        Body::Text(inlines) => text(inlines, out),
        Body::Opaque(opaque) => out.push_str(&opaque.label),
        Body::Children(children) => children.iter().for_each(|child| block(child, out)),
    }
    // Short rows are filled with empty cells.
    while tag == Tag::Tr && out.ends_with("\0<cell\0:\0>") {
        out.truncate(out.len() - "\0<cell\0:\0>".len());
    }
    if node.is_hidden() || tag == Tag::P && out.len() == inside {
        out.truncate(start);
    } else {
        out.push_str("\0>");
    }
}

fn text(inlines: &[Inline], out: &mut String) {
    let mut marks: Vec<&MarkKind> = Vec::new();
    let mut line_start = out.len();
    let mut gap: Option<&str> = None;
    for inline in inlines.iter().filter(|inline| inline.is_visible()) {
        if is_parting(inline) {
            gap = Some("\n");
            continue;
        }
        let mut kinds: Vec<&MarkKind> = inline.style.marks.iter().map(|mark| &mark.kind).collect();
        kinds.retain(|kind| **kind != MarkKind::Wrapper);
        kinds.sort();
        kinds.dedup();
        let spelled;
        let content = match inline.atom().map(|atom| &atom.kind) {
            None => inline.text(),
            Some(kind) => {
                spelled = atom(kind);
                &spelled
            }
        };
        for (index, line) in content.split('\n').enumerate() {
            if index > 0 {
                out.push('\n');
                (line_start, gap) = (out.len(), None);
            }
            for (index, word) in line.split(is_space).enumerate() {
                gap = gap.or((index > 0).then_some(" "));
                if word.is_empty() {
                    continue;
                }
                out.extend(gap.take().filter(|_| out.len() > line_start));
                if kinds != marks {
                    let _ = write!(out, "\0{kinds:?}");
                    marks.clone_from(&kinds);
                }
                out.push_str(word);
            }
        }
    }
}

/// A footnote's reference counts as its spelling, which is what it reads as away from its footnote.
fn atom(kind: &AtomKind) -> String {
    match kind {
        AtomKind::NoteReference { label } => format!("[^{label}]"),
        AtomKind::Image { source, alt } => format!("\0({source}\0{}\0)", alt.replace('\n', " ")),
        other => format!("\0{other:?}"),
    }
}
