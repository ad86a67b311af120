//! Carries edits over to a file that another program has changed. Where both changed a block, theirs stands.

mod identify;
mod likeness;
mod merge;
mod transplant;

use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use self::merge::Merger;
use crate::resolve::stories_of;
use crate::{
    Change, ChangeId, Comment, Document, ElementId, Node, Segment, SegmentKind, Verdict, differences,
};

pub struct Carried {
    /// The changed file as it was read. Blocks that were there before have their ids; no other id is reused.
    pub theirs: Document,
    /// `theirs` with our edits.
    pub document: Document,
    pub left_behind: Vec<LeftBehind>,
}

/// An edit that has no place in the changed file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftBehind {
    /// Empty for an edit that was no longer pending.
    pub author: String,
    pub before: String,
    pub after: String,
    pub note: String,
}

/// `saved` is what the file held when it was last seen, and `ours` a later state of the same source.
/// `outdated` are the stories of settings that the other program has changed too.
pub fn carry(saved: &Document, ours: &Document, theirs: Document, outdated: &[ElementId]) -> Carried {
    let theirs = identify::identify(saved, &ours.ids, theirs);
    let (mut remaining, mut dropped, mut blocked) = (ours.clone(), HashSet::new(), HashSet::new());
    let mut refused: HashSet<ElementId> = outdated.iter().cloned().collect();
    loop {
        let mut merger = Merger::new(saved, &theirs, &blocked, &refused);
        let mut document = Document { root: Arc::new(merger.root(&remaining.root)), ..theirs.clone() };
        let Merger { failed_changes, failed_blocks, unplaced, .. } = merger;
        let adrift = comments_adrift(&document);
        if !failed_changes.is_empty() {
            // A change goes whole: half a move would lose or double its text.
            let resolution =
                remaining.resolve(|it| failed_changes.contains(&it.change).then_some(Verdict::Reject));
            dropped.extend(failed_changes.into_iter().chain(resolution.taken));
            remaining = resolution.document;
        } else if unplaced.iter().any(|id| !blocked.contains(id)) {
            blocked.extend(unplaced);
        } else if !adrift.is_empty() {
            refused.extend(adrift);
        } else {
            document.sweep_comments(&theirs.root);
            document.sweep_annexes();
            let left_behind =
                left_behind(saved, ours, |id| dropped.contains(id), |id| failed_blocks.contains(id));
            return Carried { document, theirs, left_behind };
        }
    }
}

/// New comments whose text, or whose thread, is gone.
fn comments_adrift(document: &Document) -> Vec<ElementId> {
    let present: HashSet<&ElementId> = document.stories().iter().map(|story| &story.id).collect();
    let anchored = LazyCell::new(|| -> HashSet<&ElementId> {
        document.root.descendants().flat_map(Node::inlines).flat_map(stories_of).collect()
    });
    let new = document.stories().iter().filter(|it| it.origin.is_none()).filter_map(|it| Comment::of(it));
    new.filter(|it| !anchored.contains(&it.id) || it.parent.as_ref().is_some_and(|id| !present.contains(id)))
        .map(|comment| comment.id)
        .collect()
}

impl Carried {
    /// Leaves every edit behind.
    pub fn without_our_edits(self, saved: &Document, ours: &Document) -> Self {
        let in_file: HashSet<ChangeId> = saved.changes().iter().map(|change| change.id).collect();
        let left_behind = left_behind(saved, ours, |id| !in_file.contains(id), |_| true);
        Self { document: self.theirs.clone(), theirs: self.theirs, left_behind }
    }
}

fn left_behind(
    saved: &Document,
    ours: &Document,
    dropped: impl Fn(&ChangeId) -> bool,
    failed: impl Fn(&ElementId) -> bool,
) -> Vec<LeftBehind> {
    let changes: Vec<Change> = ours.changes().into_iter().filter(|change| dropped(&change.id)).collect();
    let reported: HashSet<&ElementId> = changes.iter().flat_map(|change| &change.elements).collect();
    let side = |segments: &[Segment], other: SegmentKind| {
        segments.iter().filter(|segment| segment.kind != other).map(|segment| segment.text.as_str()).collect()
    };
    let settled: Vec<LeftBehind> = (differences(saved, ours).into_iter())
        .filter(|difference| failed(&difference.element) && !reported.contains(&difference.element))
        .map(|difference| LeftBehind {
            author: String::new(),
            before: side(&difference.segments, SegmentKind::Inserted),
            after: side(&difference.segments, SegmentKind::Deleted),
            note: difference.note,
        })
        .collect();
    let pending = |Change { author, before, after, note, .. }| LeftBehind { author, before, after, note };
    changes.into_iter().map(pending).chain(settled).collect()
}
