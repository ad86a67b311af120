//! The present state of a document, kept in memory between calls.

use rusqlite::Connection;
use thalabus_document::Document;

use crate::database::Queries;
use crate::files::Stamp;
use crate::states::{State, StateId};
use crate::{DocumentId, DocumentInfo, Library, LibraryError, Result, Snapshot};

const CACHED_DOCUMENTS: usize = 24;

#[derive(Clone)]
pub(crate) struct Head {
    pub info: DocumentInfo,
    pub state: State,
    /// What the file held when it was last read or written.
    pub file: State,
    pub file_hash: String,
    /// How the file looked when it was last compared with `file_hash`.
    pub stamp: Option<Stamp>,
    pub problem: Option<FileProblem>,
}

/// Why the file cannot be written. Editing in the library goes on meanwhile.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum FileProblem {
    Missing,
    Unreadable(String),
}

impl Head {
    pub fn document(&self) -> &Document {
        &self.state.tree.document
    }

    pub fn snapshot(&self) -> Snapshot {
        self.state.tree.snapshot(&self.info)
    }

    /// Any state of this document.
    pub fn load(&self, connection: &Connection, state: StateId) -> Result<State> {
        State::load(connection, state, self.info.format, &[&self.state, &self.file])
    }

    pub fn file_error(&self) -> Option<LibraryError> {
        let path = self.info.path.clone();
        Some(match self.problem.clone()? {
            FileProblem::Missing => LibraryError::FileMissing(path),
            FileProblem::Unreadable(reason) => LibraryError::FileUnreadable { path, reason },
        })
    }
}

impl Library {
    /// The head, in agreement with both the database and the file.
    pub(crate) fn head(&mut self, id: DocumentId) -> Result<Head> {
        loop {
            let mut head = self.stored_head(id)?;
            let settled = self.reconcile(&mut head)?;
            self.remember(head.clone());
            if settled {
                return Ok(head);
            }
        }
    }

    pub(crate) fn remember(&mut self, head: Head) {
        self.cache.retain(|cached| cached.info.id != head.info.id);
        if self.cache.len() == CACHED_DOCUMENTS {
            self.cache.remove(0);
        }
        self.cache.push(head);
    }

    pub(crate) fn stored_head(&self, id: DocumentId) -> Result<Head> {
        let reading = self.connection.unchecked_transaction()?;
        let info = self.document(id)?;
        let cached = self.cache.iter().find(|cached| cached.info.id == id);
        if let Some(cached) = cached.filter(|cached| cached.info.revision == info.revision) {
            return Ok(Head { info, ..cached.clone() });
        }
        let sql = "SELECT state, file_state, file_hash FROM heads WHERE document = ?";
        let (state, file, file_hash): (StateId, StateId, String) =
            reading.optional(sql, [id], |row| row.try_into())?.ok_or(LibraryError::UnknownDocument(id))?;
        let mut known: Vec<&State> = cached.iter().flat_map(|cached| [&cached.state, &cached.file]).collect();
        let earlier = State::load(&reading, state.min(file), info.format, &known)?;
        known.push(&earlier);
        let later = State::load(&reading, state.max(file), info.format, &known)?;
        let (state, file) = if state < file { (earlier, later) } else { (later, earlier) };
        let seen = cached.filter(|cached| cached.file_hash == file_hash && cached.problem.is_none());
        Ok(Head { info, state, file, file_hash, stamp: seen.and_then(|cached| cached.stamp), problem: None })
    }
}
