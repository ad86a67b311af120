//! Undo and redo restore a stored state. All processes share one history for each document.

use rusqlite::params;

use crate::database::Queries;
use crate::error::refuse;
use crate::plan::Step;
use crate::states::StateId;
use crate::transition::Transition;
use crate::{DocumentId, Library, Outcome, Result, VersionKind};

/// A step, seen from the side that it would lead to.
struct Destination {
    step: i64,
    label: String,
    state: StateId,
    file: Option<StateId>,
}

impl Library {
    /// Undoing a step that wrote the file writes the file back.
    pub fn undo(&mut self, id: DocumentId, author: &str) -> Result<Outcome> {
        self.travel(id, author, true)
    }

    pub fn redo(&mut self, id: DocumentId, author: &str) -> Result<Outcome> {
        self.travel(id, author, false)
    }

    /// What undo and redo would do.
    pub(crate) fn step_labels(&self, id: DocumentId) -> Result<[Option<String>; 2]> {
        let label = |back: bool| self.destination(id, back).map(|found| Some(found?.label));
        Ok([label(true)?, label(false)?])
    }

    fn destination(&self, id: DocumentId, back: bool) -> Result<Option<Destination>> {
        let sql = if back {
            "SELECT id, label, state_before, file_before FROM steps
             WHERE document = ? AND undone = 0 ORDER BY id DESC LIMIT 1"
        } else {
            "SELECT id, label, state_after, file_after FROM steps
             WHERE document = ? AND undone = 1 ORDER BY id LIMIT 1"
        };
        self.connection.optional(sql, params![id], |row| {
            Ok(Destination { step: row.get(0)?, label: row.get(1)?, state: row.get(2)?, file: row.get(3)? })
        })
    }

    fn travel(&mut self, id: DocumentId, author: &str, back: bool) -> Result<Outcome> {
        let moved = self.advance(id, author, |library, head| {
            let Some(destination) = library.destination(id, back)? else {
                return refuse(if back { "There is nothing to undo." } else { "There is nothing to redo." });
            };
            let load = |state: StateId| head.load(&library.connection, state).map(|state| state.tree);
            let (next, content) = (load(destination.state)?, destination.file.map(load).transpose()?);
            let file = library.file_for(head, &next, content.as_ref())?;
            let versioned = file.is_some() && !library.writes_through()?;
            let version = content.filter(|_| versioned).map(|content| (VersionKind::Restore, content));
            let step = Step::Mark { id: destination.step, undone: back };
            Ok((Some(Transition { next, file, version, backup: false, step }), ()))
        });
        Ok(moved?.0)
    }
}
