//! Cross-references whose target an edit deletes.

use std::collections::BTreeSet;

use thalabus_document::{Aligned, Document, Inline, MarkKind, Node, Span, Tracking, align};

use super::Docx;
use super::parts::Part;
use super::read::PART;
use crate::FormatError;

/// A bookmark, by the story that it lies in and where its start was read.
type Bookmark<'a> = (Option<&'a str>, Span);

impl Docx {
    pub fn broken_references(&self, before: &Document, after: &Document) -> Result<Vec<String>, FormatError> {
        let (mut held, mut kept) = (BTreeSet::new(), BTreeSet::new());
        for story in align(before.root.children(), after.root.children()) {
            if let Aligned::Changed { old, new } = story {
                differing(old, new, &mut |block, is_old| {
                    let found = if is_old { &mut held } else { &mut kept };
                    targets(block, &mut |span| _ = found.insert((new.attribute(PART), span)));
                });
            }
        }
        let lost: Vec<&Bookmark<'_>> = held.difference(&kept).collect();
        if lost.is_empty() {
            return Ok(Vec::new());
        }
        let parts = &self.staged(after)?.parts;
        let mut names = BTreeSet::new();
        for (part, span) in lost.iter().filter_map(|(part, span)| Some((parts.named((*part)?)?, *span))) {
            names.extend(part.parse(span)?.root().attribute("name").map(|name| name.to_lowercase()));
        }
        let mut warnings = Vec::new();
        for (index, story) in after.root.children().iter().enumerate() {
            let Some(part) = story.attribute(PART).and_then(|name| parts.named(name)) else { continue };
            after.each_paragraph(&[index], &mut |_, paragraph| {
                if referred_to(paragraph, part).iter().any(|name| names.contains(name)) {
                    let text: String = paragraph.text().chars().take(80).collect();
                    warnings.push(format!(
                        "This deletes the target of a cross-reference in {} (\"{text}\"). Once accepted, that \
                         reference leads nowhere: reword it too.",
                        paragraph.id
                    ));
                }
            });
        }
        Ok(warnings)
    }
}

/// Visits the blocks that only one of two states of a container has in that form.
fn differing<'a>(old: &'a Node, new: &'a Node, visit: &mut impl FnMut(&'a Node, bool)) {
    for aligned in align(old.children(), new.children()) {
        match aligned {
            Aligned::Changed { old, new } if !new.children().is_empty() && new.tracking == old.tracking => {
                differing(old, new, visit);
            }
            Aligned::Changed { old, new } => {
                [(old, true), (new, false)].into_iter().for_each(|(it, is_old)| visit(it, is_old))
            }
            Aligned::Removed(old) => visit(old, true),
            Aligned::Added(new) => visit(new, false),
            Aligned::Same(_) => {}
        }
    }
}

/// Visits the start of each bookmark that stays, unless all that it encloses is being deleted.
fn targets(block: &Node, visit: &mut impl FnMut(Span)) {
    if block.deletion().is_some() {
        return;
    }
    block.children().iter().for_each(|child| targets(child, visit));
    for (index, inline) in block.inlines().iter().enumerate() {
        let Some(key) = inline.range_key().filter(|key| key.starts_with("bookmark")) else { continue };
        let rest = block.inlines()[index + 1..].iter().take_while(|it| it.range_key() != Some(key));
        let mut enclosed = rest.filter(|it| it.is_visible()).map(|it| &it.tracking).peekable();
        if enclosed.peek().is_none() || enclosed.any(|it: &Tracking| it.deleted.is_none()) {
            inline.origin.into_iter().for_each(|origin| visit(origin.span));
        }
    }
}

/// The words, in lower case, of the field instructions and inner links in a paragraph.
fn referred_to(paragraph: &Node, part: &Part) -> Vec<String> {
    let mut instructions = String::new();
    for inline in paragraph.inlines().iter().filter(|inline| inline.tracking.deleted.is_none()) {
        instructions.extend(inline.field_edge().map(|_| ' '));
        instructions.extend(instruction(inline, part));
        for mark in &inline.style.marks {
            let simple = || Some(part.slice(mark.origin?.open)).filter(|tag| tag.contains("fldSimple"));
            let words = match &mark.kind {
                MarkKind::Link(address) => address.strip_prefix('#'),
                _ => simple(),
            };
            instructions.extend(words.into_iter().flat_map(|words| [" ", words, " "]));
        }
    }
    instructions.split(|char: char| !char.is_alphanumeric() && char != '_').map(str::to_lowercase).collect()
}

/// The piece of a field's instruction that an atom holds.
fn instruction(inline: &Inline, part: &Part) -> Option<String> {
    let span = inline.atom().and(inline.origin)?.span;
    let xml = part.slice(span).contains("nstrText").then(|| part.parse(span).ok())??;
    xml.root().name().ends_with("nstrText").then(|| xml.root().text().ok().map(String::from))?
}
