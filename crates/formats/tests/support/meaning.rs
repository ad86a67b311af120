//! What a reader sees in a document, without ids, source positions or empty paragraphs.

use std::sync::Arc;

use thalabus_document::{Dialect, Document, MarkKind, Node, NumberFormat, Tag};

/// A line for each paragraph: the blocks around it, and its text with each change of formatting.
pub fn meaning(document: &Document) -> Vec<String> {
    let mut lines = Vec::new();
    describe(document, std::slice::from_ref(document.body()), "", &mut lines);
    let mut stories = Vec::new();
    let is_stray = |story: &Node| match story.attribute("role") {
        Some("footnote" | "endnote") => story.attribute("label").is_none(),
        _ => matches!(story.tag(), Tag::Header | Tag::Footer) && story.attribute("pages").is_none(),
    };
    let shown: Vec<_> = document.stories().iter().filter(|story| !is_stray(story)).cloned().collect();
    describe(document, &shown, "", &mut stories);
    stories.sort();
    // A section may have its own copy of a header, or inherit it.
    stories.dedup_by(|a, b| a == b && !a.starts_with("aside"));
    lines.append(&mut stories);
    lines
}

fn describe(document: &Document, blocks: &[Arc<Node>], around: &str, lines: &mut Vec<String>) {
    for block in blocks {
        let step = match block.tag() {
            Tag::P | Tag::Body | Tag::Thead | Tag::Tbody | Tag::Tfoot => String::new(),
            Tag::Th => "td/".into(),
            Tag::Li if document.dialect == Dialect::Word => word_item(document, block),
            tag => format!("{tag}/"),
        };
        let text = text(block);
        lines.extend((!text.is_empty()).then(|| format!("{around}{step} {text}")));
        describe(document, block.children(), &format!("{around}{step}"), lines);
    }
}

fn word_item(document: &Document, block: &Node) -> String {
    let item = block.props.list.as_deref().unwrap();
    let defined = document.numbering.0.get(&item.list).filter(|_| !item.fresh);
    let level = defined.and_then(|list| list.levels.get(usize::from(item.level)));
    let ordered = level.map_or(item.ordered, |level| level.format != NumberFormat::Bullet);
    format!("{}{}/", if ordered { "ol" } else { "ul" }, item.level)
}

fn text(paragraph: &Node) -> String {
    let (mut text, mut current) = (String::new(), Vec::new());
    for inline in paragraph.inlines() {
        let mut marks: Vec<&MarkKind> = inline.style.marks.iter().map(|mark| &mark.kind).collect();
        marks.retain(|kind| **kind != MarkKind::Wrapper);
        marks.sort();
        marks.dedup();
        if inline.atom().is_some() && inline.is_visible() {
            text.push('\u{FFFC}');
        }
        for char in inline.text().chars() {
            if !char.is_whitespace() && marks != current {
                text += &format!("{marks:?}");
                current = marks.clone();
            }
            text.push(char);
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Where two meanings first part, for a failure message.
pub fn first_difference(wanted: &[String], found: &[String]) -> Option<String> {
    let at = (0..wanted.len().max(found.len())).find(|&index| wanted.get(index) != found.get(index))?;
    let near = |lines: &[String]| {
        lines[at.saturating_sub(1).min(lines.len())..].iter().take(3).cloned().collect::<Vec<_>>()
    };
    Some(format!("line {at}:\n  wanted {:?}\n  found  {:?}", near(wanted), near(found)))
}
