//! Primitives inside one paragraph. Offsets are bytes of [`Node::text`].

use std::ops::Range;
use std::sync::Arc;

use super::Transaction;
use crate::inline::coalesce;
use crate::search::fold;
use crate::words::hunks;
use crate::{Body, FieldEdge, Inline, MarkKind, Node, Restyle, Revision, Style, Tag};

/// Which neighbour inserted text belongs with, and takes its formatting from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bias {
    Left,
    Right,
}

impl Transaction {
    /// Replaces `range` with `text`, marking only the words that differ.
    pub fn reword(&mut self, path: &[usize], range: Range<usize>, text: &str) {
        let paragraph = self.document.node(path);
        let old = paragraph.text();
        let shift = |inner: Range<usize>| range.start + inner.start..range.start + inner.end;
        let retypes_quotes = fold(&old[range.clone()]) == fold(text);
        let is_code = paragraph.tag() == Tag::Pre
            || covered(paragraph, range.clone()).any(|inline| inline.style.has(&MarkKind::Code));
        let text = if retypes_quotes || is_code {
            text.to_owned()
        } else {
            self.typeset(text, old[..range.start].chars().next_back())
        };
        let hunks = hunks(&old[range.clone()], &text, |inner| is_uniform(paragraph, shift(inner)));
        for hunk in hunks.into_iter().rev() {
            let bias = if hunk.old.start == 0 && !range.is_empty() { Bias::Right } else { Bias::Left };
            self.replace(path, shift(hunk.old), &text[hunk.new], bias);
        }
    }

    /// Deletes `range` and inserts `text` in the formatting of what it replaces or adjoins.
    pub fn replace(&mut self, path: &[usize], range: Range<usize>, text: &str, bias: Bias) {
        let revision = self.amended(path, &range).or_else(|| self.revision(path));
        let mut inlines = self.take_inlines(path);
        let (at, style) = if range.is_empty() {
            insertion_point(&mut inlines, range.start, bias)
        } else {
            let (doomed, at, style) = deletion(&mut inlines, range, text.is_empty());
            let mut removed_before = 0;
            for index in doomed.into_iter().rev() {
                let own = inlines[index].tracking.inserted.as_ref().is_some_and(|it| self.is_own(it));
                if own || revision.is_none() {
                    self.lose([&inlines.remove(index)]);
                    removed_before += usize::from(index < at);
                } else {
                    inlines[index].tracking.deleted = revision.clone();
                }
            }
            (at - removed_before, style)
        };
        if !text.is_empty() {
            let mut inline = Inline::new(text, style);
            inline.tracking.inserted = revision;
            inlines.insert(at, inline);
        }
        self.put_inlines(path, inlines);
    }

    /// The author's own pending insertion that `range` reaches into. The edit becomes part of that change,
    /// or rejecting only one of the two would leave both wordings.
    fn amended(&mut self, path: &[usize], range: &Range<usize>) -> Option<Arc<Revision>> {
        let mut insertions =
            covered(self.document.node(path), range.clone()).filter_map(|it| it.tracking.inserted.as_ref());
        let own = insertions.find(|revision| self.is_own(revision))?.clone();
        self.touched.insert(own.change);
        Some(own)
    }

    /// Adds inlines, with the formatting that they have, at the end of a paragraph.
    pub fn append_inlines(&mut self, path: &[usize], added: Vec<Inline>) {
        let revision = self.revision(path);
        let mut inlines = self.take_inlines(path);
        inlines.extend(added.into_iter().map(|mut inline| {
            inline.tracking.inserted = revision.clone();
            inline
        }));
        self.put_inlines(path, inlines);
    }

    /// Deletes all that a paragraph shows, images and fields too.
    pub fn clear(&mut self, path: &[usize]) {
        let revision = self.revision(path);
        let mut inlines = self.take_inlines(path);
        inlines.retain_mut(|inline| {
            let own = inline.tracking.inserted.as_ref().is_some_and(|it| self.is_own(it));
            if inline.anchor_key().is_some() || inline.tracking.deleted.is_some() {
                return true;
            }
            inline.tracking.deleted = revision.clone();
            let stays = !own && revision.is_some();
            self.lose((!stays).then_some(&*inline));
            stays
        });
        self.put_inlines(path, inlines);
    }

    /// Sets the run properties of the text in `range`.
    pub fn restyle(&mut self, path: &[usize], range: Range<usize>, restyle: impl Fn(&mut Style)) {
        if range.is_empty() {
            return;
        }
        let revision: Option<Arc<Revision>> = self.revision(path);
        let mut inlines = self.take_inlines(path);
        let indices = cut_range(&mut inlines, range);
        for inline in inlines[indices].iter_mut().filter(|inline| !inline.live_text().is_empty()) {
            let mut style = inline.style.clone();
            restyle(&mut style);
            let own = inline.tracking.inserted.as_ref().filter(|revision| self.is_own(revision));
            self.touched.extend(own.map(|revision| revision.change));
            let revision = revision.as_ref().filter(|_| own.is_none());
            Restyle::set(&mut inline.restyled, &mut inline.style, style, revision);
        }
        self.put_inlines(path, inlines);
    }

    pub(crate) fn take_inlines(&mut self, path: &[usize]) -> Vec<Inline> {
        match &mut self.document.node_mut(path).body {
            Body::Text(inlines) => std::mem::take(inlines),
            _ => unreachable!("text is edited in paragraphs"),
        }
    }

    pub(crate) fn put_inlines(&mut self, path: &[usize], mut inlines: Vec<Inline>) {
        coalesce(&mut inlines);
        self.document.node_mut(path).body = Body::Text(inlines);
    }
}

/// The live texts that overlap `range`.
fn covered(paragraph: &Node, range: Range<usize>) -> impl Iterator<Item = &Inline> {
    let mut end = 0;
    paragraph.inlines().iter().filter(move |inline| {
        let start = end;
        end += inline.live_text().len();
        start < end && start < range.end && range.start < end
    })
}

/// Whether the text in `range` has one formatting, and no line wrap of its source.
fn is_uniform(paragraph: &Node, range: Range<usize>) -> bool {
    let inlines: Vec<&Inline> = covered(paragraph, range).collect();
    let wraps = |inline: &&Inline| inline.text() == " " && inline.origin.is_some_and(|it| it.run.is_empty());
    inlines.windows(2).all(|pair| pair[0].style == pair[1].style) && !inlines.iter().any(wraps)
}

/// Makes `offset` a boundary between inlines. Returns the index just after the text on its left,
/// and the index of the text on its right; atoms and deleted text lie between the two.
pub(crate) fn cut(inlines: &mut Vec<Inline>, offset: usize) -> Range<usize> {
    let (mut start, mut left) = (0, 0);
    for index in 0..inlines.len() {
        let length = inlines[index].live_text().len();
        if length == 0 {
            continue;
        }
        if offset == start {
            return left..index;
        }
        if offset < start + length {
            let tail = inlines[index].split_off(offset - start);
            inlines.insert(index + 1, tail);
            return index + 1..index + 1;
        }
        (start, left) = (start + length, index + 1);
    }
    left..inlines.len()
}

fn cut_range(inlines: &mut Vec<Inline>, range: Range<usize>) -> Range<usize> {
    let start = cut(inlines, range.start).end;
    start..cut(inlines, range.end).start
}

/// Where text goes at `offset`, and its style. It stays out of a field, link or code span that it only adjoins.
pub(super) fn insertion_point(inlines: &mut Vec<Inline>, offset: usize, bias: Bias) -> (usize, Style) {
    let gap = cut(inlines, offset);
    let left = gap.start.checked_sub(1).map(|index| &inlines[index]);
    let right = inlines.get(gap.end);
    let edge = |index: &usize, edge: FieldEdge| inlines[*index].field_edge() == Some(edge);
    let leftward = left.is_some() && (bias == Bias::Left || right.is_none());
    let (at, model, other) = if leftward {
        let opening = gap.clone().find(|index| edge(index, FieldEdge::Begin)).unwrap_or(gap.end);
        let closing = (gap.start..opening).rfind(|index| edge(index, FieldEdge::End));
        let at = closing.map_or(gap.start, |index| index + 1);
        // A deletion reads best before its replacement.
        let deleted = inlines[at..opening].iter().take_while(|it| !it.text().is_empty()).count();
        (at + deleted, left, right)
    } else {
        let closing =
            gap.clone().rfind(|index| edge(index, FieldEdge::End)).map_or(gap.start, |index| index + 1);
        let at = (closing..gap.end).find(|index| edge(index, FieldEdge::Begin)).unwrap_or(gap.end);
        (at, right.or_else(|| inlines.iter().rfind(|inline| !inline.text().is_empty())), left)
    };
    let mut style = model.map(|inline| inline.style.clone()).unwrap_or_default();
    let bounded = |kind: &MarkKind| matches!(kind, MarkKind::Link(_) | MarkKind::Code);
    let ends_here =
        |mark: &crate::Mark| bounded(&mark.kind) && other.is_none_or(|it| !it.style.marks.contains(mark));
    if style.marks.iter().any(ends_here) {
        style.marks.retain(|mark| !ends_here(mark));
        // A link's colour and underline are in its run properties.
        style.template = other.and_then(|inline| inline.style.template);
        if let Some(other) = other.filter(|_| model.is_some_and(|it| it.style.template.is_some())) {
            style.marks.retain(|mark| mark.origin.is_some() || other.style.has(&mark.kind));
        }
    }
    (at, style)
}

/// The inlines that deleting `range` takes, where its replacement goes, and the replacement's style.
/// A field goes with its result, unless the result alone is being replaced.
fn deletion(inlines: &mut Vec<Inline>, range: Range<usize>, for_good: bool) -> (Vec<usize>, usize, Style) {
    let indices = cut_range(inlines, range);
    let is_text = |index: &usize| !inlines[*index].live_text().is_empty();
    let mut doomed: Vec<usize> = indices.clone().filter(is_text).collect();
    let style = inlines[indices.start].style.clone();
    // The replacement stays with the first deleted text: inside its wrappers, and before any field edge.
    let apart = |index: &usize| {
        let inline = &inlines[*index];
        let wrappers = |style: &Style| {
            style.marks.iter().filter(|mark| mark.origin.is_some()).cloned().collect::<Vec<_>>()
        };
        inline.field_edge().is_some() || is_text(index) && wrappers(&inline.style) != wrappers(&style)
    };
    let mut at = indices.clone().find(apart).unwrap_or(indices.end);

    let reach_start = (0..indices.start).rfind(is_text).map_or(0, |index| index + 1);
    let reach_end = (indices.end..inlines.len()).find(is_text).unwrap_or(inlines.len());
    let mut open = Vec::new();
    for index in (reach_start..reach_end).filter(|&index| inlines[index].tracking.deleted.is_none()) {
        match inlines[index].field_edge() {
            Some(FieldEdge::Begin) => open.push(index),
            Some(FieldEdge::End) => {
                let Some(begin) = open.pop() else { continue };
                let overlaps = begin < indices.end && indices.start < index;
                let only_result = begin < indices.start && indices.end <= index;
                if overlaps && (for_good || !only_result) {
                    let parts = (begin..=index).filter(|&part| inlines[part].anchor_key().is_none());
                    doomed.extend(parts.filter(|&part| inlines[part].tracking.deleted.is_none()));
                    at = if (begin..=index).contains(&at) { index + 1 } else { at };
                }
            }
            _ => {}
        }
    }
    doomed.sort_unstable();
    doomed.dedup();
    (doomed, at, style)
}
