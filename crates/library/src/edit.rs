//! Stores edits, and decides what of a document its file holds.

use std::collections::HashSet;

use serde::Serialize;
use thalabus_document::{ChangeId, Document, Node, Verdict};
use thalabus_formats::Format;
use ts_rs::TS;

use crate::head::{FileProblem, Head};
use crate::plan::Step;
use crate::states::Tree;
use crate::transition::Transition;
use crate::{Conflict, DocumentId, Library, LibraryError, Outcome, Result, VersionKind};

pub struct Edit {
    /// Descends from the document that the edit was given.
    pub document: Document,
    /// Names the step in the undo history, such as "Accept change".
    pub label: String,
    pub writing: Writing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    /// The file stays as it is, unless `write_through` is on.
    Later,
    /// The file gets what has been accepted.
    Commit,
    /// A Word file gets the pending changes too, as tracked changes. A missing file is written anew.
    Save,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Status {
    /// Whether a commit would change the file even with nothing more accepted.
    pub unsaved: bool,
    /// The label of the step that would be undone.
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub conflicts: Vec<Conflict>,
    /// Why the file cannot be written, and what to try.
    pub file_problem: Option<String>,
    /// Why every edit would be refused: the file is protected against editing.
    pub protection: Option<String>,
}

impl Head {
    /// `tree` without the pending changes that the file has never held.
    pub fn committed(&self, tree: &Tree) -> Tree {
        let revisions = self.file.tree.document.root.descendants().flat_map(Node::revisions);
        let saved: HashSet<ChangeId> = revisions.map(|revision| revision.change).collect();
        let resolution = tree.document.resolve(|revision| {
            (!revision.is_imported() && !saved.contains(&revision.change)).then_some(Verdict::Reject)
        });
        tree.with(resolution.document)
    }

    /// `tree` with its pending changes showing, in the only way that the format has.
    fn proposed(&self, tree: &Tree) -> Tree {
        if self.tracks_changes() {
            tree.clone()
        } else {
            tree.with(tree.document.resolve_all(Verdict::Accept))
        }
    }

    fn tracks_changes(&self) -> bool {
        self.info.format == Format::Docx
    }

    /// Whether the library holds anything that the file does not.
    pub fn is_ahead_of_file(&self) -> bool {
        !self.state.tree.has_content_of(&self.file.tree)
    }
}

impl Library {
    /// Applies `change` to the document as it stands, and stores the result as one step.
    /// If another process gets in between, `change` runs again on the newer document.
    pub fn edit<T, E: From<LibraryError>>(
        &mut self,
        id: DocumentId,
        author: &str,
        mut change: impl FnMut(&Document) -> Result<(Edit, T), E>,
    ) -> Result<(Outcome, T), E> {
        self.advance(id, author, |library, head| {
            let (edit, value) = change(head.document())?;
            Ok((library.transition_of_edit(head, edit)?, value))
        })
    }

    fn transition_of_edit(&self, head: &Head, edit: Edit) -> Result<Option<Transition>> {
        let next = head.state.tree.with(edit.document);
        let changed = !next.has_content_of(&head.state.tree);
        if changed {
            next.base.source.check(head.document(), &next.document)?;
        }
        let version = match edit.writing {
            Writing::Later => None,
            Writing::Commit => Some((VersionKind::Commit, head.committed(&next))),
            Writing::Save if head.tracks_changes() => Some((VersionKind::Save, next.clone())),
            Writing::Save => Some((VersionKind::Save, head.committed(&next))),
        };
        let content = version.as_ref().map(|(_, content)| content);
        let file = match (edit.writing, &head.problem) {
            (Writing::Save, Some(FileProblem::Missing)) => content.cloned(),
            _ => self.file_for(head, &next, content)?,
        };
        let step = if changed { Step::Record { label: edit.label } } else { Step::None };
        Ok((changed || file.is_some()).then_some(Transition { next, file, version, backup: false, step }))
    }

    /// What to write when the head becomes `next` and the file is meant to hold `content`.
    /// `None` if the file holds that already.
    pub(crate) fn file_for(&self, head: &Head, next: &Tree, content: Option<&Tree>) -> Result<Option<Tree>> {
        let file = if self.writes_through()? { Some(head.proposed(next)) } else { content.cloned() };
        match (file.filter(|file| !file.has_content_of(&head.file.tree)), head.file_error()) {
            (Some(_), Some(error)) => Err(error),
            (file, _) => Ok(file),
        }
    }

    /// Whether the library holds edits or decisions that the file does not, pending ones included.
    pub fn is_ahead_of_file(&mut self, id: DocumentId) -> Result<bool> {
        Ok(self.head(id)?.is_ahead_of_file())
    }

    /// Takes time in proportion to the document.
    pub fn status(&mut self, id: DocumentId) -> Result<Status> {
        let head = self.head(id)?;
        let view = if self.writes_through()? { Head::proposed } else { Head::committed };
        let [undo, redo] = self.step_labels(id)?;
        let unchanged = head.state.tree.base.source.check(head.document(), head.document());
        Ok(Status {
            protection: unchanged.err().map(|refusal| refusal.to_string()),
            unsaved: head.is_ahead_of_file()
                && !view(&head, &head.state.tree).has_content_of(&head.file.tree),
            undo,
            redo,
            conflicts: self.conflicts(id)?,
            file_problem: head.file_error().map(|error| error.to_string()),
        })
    }
}
