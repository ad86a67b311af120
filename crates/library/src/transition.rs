//! Moves a head, and replaces the file with it, so that a crash or a race loses neither.

use rusqlite::Connection;

use crate::atomic::Staged;
use crate::catalogue::summary;
use crate::database::writing;
use crate::head::{FileProblem, Head};
use crate::plan::{Plan, Step, is_at};
use crate::states::{State, Tree};
use crate::{DocumentId, Library, LibraryError, Result, Snapshot, VersionKind, files};

pub(crate) struct Transition {
    pub next: Tree,
    /// What the file is to hold.
    pub file: Option<Tree>,
    pub version: Option<(VersionKind, Tree)>,
    /// Whether the present state becomes a version first, so that its pending changes can be had back.
    pub backup: bool,
    pub step: Step,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub snapshot: Snapshot,
    pub file_written: bool,
    /// The version that was made.
    pub version: Option<u32>,
}

/// New bytes for the file, waiting beside it.
struct Replacement {
    staged: Staged,
    hash: String,
}

impl Library {
    /// Runs `decide` on the head, and again whenever another process or program gets in between.
    pub(crate) fn advance<T, E: From<LibraryError>>(
        &mut self,
        id: DocumentId,
        author: &str,
        mut decide: impl FnMut(&Self, &Head) -> Result<(Option<Transition>, T), E>,
    ) -> Result<(Outcome, T), E> {
        let known_conflicts = self.conflicts(id)?.len();
        loop {
            let head = self.head(id)?;
            let (transition, value) = match decide(self, &head) {
                // What it read may have been erased under it.
                Err(_) if !is_at(&self.connection, id, head.info.revision)? => continue,
                decided => decided?,
            };
            let commits = transition.as_ref().is_none_or(|transition| transition.file.is_some());
            if commits && self.conflicts(id)?.len() > known_conflicts {
                return Err(LibraryError::FileChanged(head.info.path).into());
            }
            let Some(transition) = transition else {
                return Ok((
                    Outcome { snapshot: head.snapshot(), file_written: false, version: None },
                    value,
                ));
            };
            match self.attempt(&head, transition, author)? {
                Some(outcome) => return Ok((outcome, value)),
                None => self.remember(Head { stamp: None, ..head }),
            }
        }
    }

    /// `None` if the head or the file is no longer what `head` says.
    fn attempt(&mut self, head: &Head, transition: Transition, author: &str) -> Result<Option<Outcome>> {
        let (id, revision, path) = (head.info.id, head.info.revision, &head.info.path);
        let replacement = transition.file.as_ref().map(|file| stage(head, file)).transpose()?;

        let mut transaction = writing(&self.connection)?;
        if !is_at(&transaction, id, revision)? {
            return Ok(None);
        }
        let (plan, mut next) = store(&transaction, head, transition, replacement.as_ref(), author)?;
        let file_written = replacement.is_some();
        if let Some(Replacement { staged, hash }) = replacement {
            plan.announce(&transaction, &hash)?;
            transaction.commit()?;
            transaction = writing(&self.connection)?;
            if !is_at(&transaction, id, revision)? || !is_as_last_seen(head) {
                return Ok(None);
            }
            staged.replace().map_err(LibraryError::writing(path))?;
        }
        let version = plan.carry_out(&transaction)?;
        next.info = self.document(id)?;
        transaction.commit()?;

        let snapshot = next.snapshot();
        self.remember(next);
        Ok(Some(Outcome { snapshot, file_written, version }))
    }
}

fn stage(head: &Head, file: &Tree) -> Result<Replacement> {
    let bytes = file.base.source.write(&file.document)?;
    let staged = Staged::new(&head.info.path, &bytes).map_err(LibraryError::writing(&head.info.path))?;
    Ok(Replacement { staged, hash: files::hash(&bytes) })
}

fn is_as_last_seen(head: &Head) -> bool {
    match head.problem {
        Some(FileProblem::Missing) => !head.info.path.exists(),
        _ => files::read(&head.info.path).is_ok_and(|bytes| files::hash(&bytes) == head.file_hash),
    }
}

/// Stores the transition's states, and returns the plan that makes them count with the head it leads to.
fn store(
    connection: &Connection,
    head: &Head,
    transition: Transition,
    replacement: Option<&Replacement>,
    author: &str,
) -> Result<(Plan, Head)> {
    let Transition { mut next, file, version, backup, step } = transition;
    next.document.ids.advance_past(&head.document().ids);
    let state = next.store(connection, Some(&head.state))?;
    let shared = |tree: Tree, known: &[&State]| match known.iter().find(|it| it.tree.has_content_of(&tree)) {
        Some(&known) => Ok(known.clone()),
        None => tree.store(connection, Some(&head.file)),
    };
    let mut next = Head { state, ..head.clone() };
    if let (Some(file), Some(replacement)) = (file, replacement) {
        next.file = shared(file, &[&next.state, &head.file])?;
        (next.file_hash, next.stamp, next.problem) = (replacement.hash.clone(), None, None);
    }
    let mut versions = Vec::from_iter(backup.then_some((VersionKind::Backup, head.state.id)));
    if let Some((kind, tree)) = version {
        versions.push((kind, shared(tree, &[&next.file, &next.state])?.id));
    }
    let plan = Plan {
        document: head.info.id,
        revision: head.info.revision,
        author: author.into(),
        state: next.state.id,
        file: replacement.map(|replacement| (next.file.id, replacement.hash.clone())),
        versions,
        step,
        summary: summary(next.document()),
    };
    Ok((plan, next))
}
