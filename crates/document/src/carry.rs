//! Carries edits over to a file that another program has changed.

use crate::{Document, ElementId};

pub struct Carried {
    /// The changed file as it was read.
    pub theirs: Document,
    /// `theirs` with our edits.
    pub document: Document,
    pub left_behind: Vec<LeftBehind>,
}

/// An edit that has no place in the changed file.
pub struct LeftBehind {
    pub author: String,
    pub before: String,
    pub after: String,
    pub note: String,
}

pub fn carry(saved: &Document, ours: &Document, mut theirs: Document) -> Carried {
    let root = std::sync::Arc::make_mut(&mut theirs.root);
    root.visit_mut(&mut |node| node.id = ElementId::default());
    theirs.ids.advance_past(&ours.ids);
    root.assign_ids(&mut theirs.ids);
    theirs.original = theirs.root.clone();
    Carried { document: theirs.clone(), theirs, left_behind: Vec::new() }.without_our_edits(saved, ours)
}

impl Carried {
    pub fn without_our_edits(self, saved: &Document, ours: &Document) -> Self {
        let changes = ours.changes_since(&saved.root).into_iter();
        let left_behind = changes
            .map(|it| LeftBehind { author: it.author, before: it.before, after: it.after, note: it.note })
            .collect();
        Self { document: self.theirs.clone(), theirs: self.theirs, left_behind }
    }
}
