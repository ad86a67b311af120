//! Refuses an edit by trying to write what it touches, as if every change there were accepted.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use thalabus_document::{Aligned, AtomKind, Body, Document, Node, Tag, Verdict, align};

use super::meaning::is_blank;
use super::original::Original;
use super::{may_be_html, refuse, write};
use crate::FormatError;

pub(super) fn edit(original: Original<'_>, before: &Document, after: &Document) -> Result<(), FormatError> {
    let blocks = after.body().children();
    let mut stretches: Vec<Range<usize>> = Vec::new();
    let mut former: Vec<Arc<Node>> = Vec::new();
    let mut index = 0;
    for aligned in align(before.body().children(), blocks) {
        let start = index;
        index += usize::from(!matches!(aligned, Aligned::Removed(_)));
        match aligned {
            Aligned::Same(_) => continue,
            Aligned::Changed { old, new } if let Some(paragraphs) = reworded(old, new) => {
                paragraphs.into_iter().try_for_each(|(paragraph, is_cell)| {
                    let text = match is_cell {
                        true => write::cell(original, &paragraph)?,
                        false => write::excerpt(original, &[&paragraph])?,
                    };
                    original.file.check(&text)
                })?;
                continue;
            }
            Aligned::Changed { old, .. } | Aligned::Removed(old) => former.push(old.clone()),
            Aligned::Added(_) => {}
        }
        extend(&mut stretches, blocks, start..index);
    }
    for stretch in stretches {
        let accepted = accepted(after, blocks[stretch].to_vec());
        let blocks: Vec<&Node> = accepted.children().iter().map(AsRef::as_ref).collect();
        original.file.check(&write::excerpt(original, &blocks)?)?;
    }
    check_footnotes(&accepted(before, former), after)
}

/// Adds `edited`, and on each side of it all up to a block that will still be there.
fn extend(stretches: &mut Vec<Range<usize>>, blocks: &[Arc<Node>], edited: Range<usize>) {
    let stays = |block: &Arc<Node>| {
        block.deletion().is_none() && block.mark.deleted.is_none() && !block.is_hidden() && !is_blank(block)
    };
    let covered = stretches.last().map_or(0, |last| last.end);
    if edited.end < covered {
        return;
    }
    let end = blocks[edited.end..].iter().position(stays).map_or(blocks.len(), |at| edited.end + at + 1);
    let start =
        blocks[covered.min(edited.start)..edited.start].iter().rposition(stays).map(|at| covered + at);
    match (start, stretches.last_mut()) {
        (None, Some(last)) => last.end = end,
        _ => stretches.push(start.unwrap_or_default()..end),
    }
}

/// The paragraphs whose text changed, and whether each is in a cell, if nothing else changed.
/// Typing then costs the same in a long list or table as anywhere else.
fn reworded(old: &Node, new: &Node) -> Option<Vec<(Node, bool)>> {
    if (&old.id, &old.props, &old.tracking, &old.mark) != (&new.id, &new.props, &new.tracking, &new.mark) {
        return None;
    }
    if new.is_paragraph() {
        let accepted = without_deletions(new);
        let keeps_kind = is_blank(old) == is_blank(&accepted) && may_be_html(old) == may_be_html(&accepted);
        let is_alone = keeps_kind && new.mark.deleted.is_none();
        return is_alone.then(|| vec![(accepted, false)]);
    }
    let mut paragraphs = Vec::new();
    for (old, child) in old.children().iter().zip(new.children()).filter(|(old, child)| old != child) {
        let found = reworded(old, child)?.into_iter();
        paragraphs.extend(found.map(|(paragraph, is_cell)| (paragraph, is_cell || new.tag().is_cell())));
    }
    (old.children().len() == new.children().len()).then_some(paragraphs)
}

fn without_deletions(paragraph: &Node) -> Node {
    let live = paragraph.inlines().iter().filter(|inline| inline.tracking.deleted.is_none());
    paragraph.with_body(Body::Text(live.cloned().collect()))
}

/// A body of just these blocks, with their changes accepted.
fn accepted(document: &Document, blocks: Vec<Arc<Node>>) -> Arc<Node> {
    let root = Arc::new(Node::new(Tag::Body, Body::Children(blocks)));
    Document { root, ..document.clone() }.resolve_all(Verdict::Accept).root
}

/// A reference without its footnote would turn into text.
fn check_footnotes(former: &Node, after: &Document) -> Result<(), FormatError> {
    let labels = |body: &Node| -> HashSet<String> {
        body.descendants().filter_map(|block| block.attribute("label")).map(str::to_lowercase).collect()
    };
    let touched = labels(former);
    if touched.is_empty() {
        return Ok(());
    }
    let body = accepted(after, after.body().children().to_vec());
    let lost = &touched - &labels(&body);
    for atom in body.descendants().flat_map(Node::inlines).filter_map(|inline| inline.atom()) {
        if let AtomKind::NoteReference { label } = &atom.kind
            && lost.contains(&label.to_lowercase())
        {
            return refuse(format!(
                "The text still refers to footnote [^{label}]. Change the footnote's text, \
                 or first replace the element that refers to it."
            ));
        }
    }
    Ok(())
}
