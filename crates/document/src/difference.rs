//! What differs between two versions of a document, paragraph by paragraph and word by word.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::changes::describe;
use crate::words::hunks;
use crate::{Body, Comment, Document, ElementId, MarkKind, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SegmentKind {
    Same,
    Inserted,
    Deleted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub kind: SegmentKind,
    pub text: String,
}

/// One paragraph that was added, removed, reworded or reformatted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub element: ElementId,
    pub segments: Vec<Segment>,
    /// What differs apart from the text. May be empty.
    pub note: String,
}

struct Line<'a> {
    element: &'a ElementId,
    text: String,
    kind: String,
    marks: Vec<(&'a MarkKind, usize)>,
}

fn lines<'a>(node: &'a Node, parent: &'a Node, found: &mut Vec<Line<'a>>) {
    if node.deletion().is_some() || node.is_hidden() {
        return;
    }
    let shown = if node.props.bare { parent } else { node };
    let text = match &node.body {
        Body::Children(children) => return children.iter().for_each(|child| lines(child, node, found)),
        Body::Text(_) => node.text(),
        Body::Opaque(opaque) if opaque.text.is_empty() => format!("[{}]", opaque.label),
        Body::Opaque(opaque) => opaque.text.clone(),
    };
    let mut marks: Vec<(&MarkKind, usize)> = Vec::new();
    for inline in node.inlines() {
        for mark in &inline.style.marks {
            match marks.iter_mut().find(|(kind, _)| **kind == mark.kind) {
                Some((_, length)) => *length += inline.live_text().len(),
                None => marks.push((&mark.kind, inline.live_text().len())),
            }
        }
    }
    found.push(Line { element: &shown.id, text, kind: describe(&shown.props), marks });
}

fn difference(old: Option<&Line>, new: Option<&Line>) -> Option<Difference> {
    let [before, after] = [old, new].map(|line| line.map_or("", |line| &line.text));
    let note = match (old, new) {
        (Some(old), Some(new)) if old.kind != new.kind => format!("From {} to {}", old.kind, new.kind),
        (Some(old), Some(new)) if before == after && old.marks != new.marks => "Text formatting".into(),
        (Some(_), Some(_)) if before == after => return None,
        (Some(_), Some(_)) => String::new(),
        (Some(old), None) => format!("Removed {}", old.kind),
        (None, new) => format!("New {}", new?.kind),
    };
    let mut segments = Vec::new();
    let mut push = |kind: SegmentKind, text: &str| {
        segments.extend((!text.is_empty()).then(|| Segment { kind, text: text.into() }));
    };
    let mut at = 0;
    for hunk in hunks(before, after, |_| true) {
        push(SegmentKind::Same, &before[at..hunk.old.start]);
        at = hunk.old.end;
        push(SegmentKind::Deleted, &before[hunk.old]);
        push(SegmentKind::Inserted, &after[hunk.new]);
    }
    push(SegmentKind::Same, &before[at..]);
    Some(Difference { element: new.or(old)?.element.clone(), segments, note })
}

/// A comment, or something set outside the text.
fn line_beside_the_text(story: &Node, with_settings: bool) -> Option<Line<'_>> {
    let (text, kind) = match Comment::of(story) {
        Some(comment) => (comment.text, if comment.resolved { "resolved comment" } else { "comment" }),
        None => (story.attribute("after").filter(|_| with_settings)?.into(), story.attribute("description")?),
    };
    let counts = story.deletion().is_none() && !kind.is_empty();
    counts.then(|| Line { element: &story.id, text, kind: kind.into(), marks: Vec::new() })
}

/// Compares the two as if their pending changes were accepted.
pub fn differences(old: &Document, new: &Document) -> Vec<Difference> {
    // Once the file has been read anew, its settings are in it and no longer in the tree.
    let [old, new] = [(old, old.original == new.original), (new, true)].map(|(document, with_settings)| {
        let mut found = Vec::new();
        lines(&document.root, &document.root, &mut found);
        found
            .extend(document.stories().iter().filter_map(|story| line_beside_the_text(story, with_settings)));
        found
    });
    let [old_ids, new_ids] =
        [&old, &new].map(|lines| lines.iter().map(|line| line.element).collect::<Vec<_>>());
    let mut found = Vec::new();
    for operation in capture_diff_slices(Algorithm::Patience, &old_ids, &new_ids) {
        let (removed, added) = (old[operation.old_range()].iter(), new[operation.new_range()].iter());
        if matches!(operation, DiffOp::Equal { .. }) {
            found.extend(removed.zip(added).filter_map(|(old, new)| difference(Some(old), Some(new))));
        } else {
            found.extend(removed.filter_map(|line| difference(Some(line), None)));
            found.extend(added.filter_map(|line| difference(None, Some(line))));
        }
    }
    found
}
