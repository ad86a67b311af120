//! Versions: states that a person can look at and go back to.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use thalabus_document::Document;
use ts_rs::TS;

use crate::database::Queries;
use crate::error::refuse;
use crate::head::Head;
use crate::packing::Named;
use crate::plan::Step;
use crate::states::{StateId, Tree};
use crate::transition::Transition;
use crate::{DocumentId, Library, LibraryError, Outcome, Result, Snapshot, Target};

pub(crate) const ORIGINAL: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum VersionKind {
    Import,
    Create,
    Commit,
    Save,
    Reset,
    Restore,
    /// The file as another program left it.
    OutsideChange,
    /// The document with its pending changes, just before a reset, a restore or an outside change.
    Backup,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Version {
    /// The original is 1.
    pub number: u32,
    pub kind: VersionKind,
    /// Empty for an outside change.
    pub author: String,
    pub time: String,
}

impl Library {
    /// The oldest first.
    pub fn versions(&mut self, id: DocumentId) -> Result<Vec<Version>> {
        self.head(id)?;
        let sql = "SELECT number, kind, author, time FROM versions WHERE document = ? ORDER BY number";
        self.connection.all(sql, [id], |row| {
            let Named(kind) = row.get(1)?;
            Ok(Version { number: row.get(0)?, kind, author: row.get(2)?, time: row.get(3)? })
        })
    }

    pub fn version(&mut self, id: DocumentId, number: u32) -> Result<Snapshot> {
        let head = self.head(id)?;
        let _reading = self.connection.unchecked_transaction()?;
        Ok(self.stored_version(&head, number)?.1.snapshot(&head.info))
    }

    /// Goes back to the document as it was imported, and writes the file.
    pub fn reset(&mut self, target: Target, author: &str) -> Result<Outcome> {
        self.go_back(target, ORIGINAL, VersionKind::Reset, author)
    }

    /// Goes back to a version, and writes the file. Later versions stay.
    pub fn restore(&mut self, target: Target, number: u32, author: &str) -> Result<Outcome> {
        self.go_back(target, number, VersionKind::Restore, author)
    }

    pub(crate) fn stored_version(&self, head: &Head, number: u32) -> Result<(VersionKind, Tree)> {
        let sql = "SELECT kind, state FROM versions WHERE document = ? AND number = ?";
        let found = self.connection.optional(sql, params![head.info.id, number], |row| row.try_into())?;
        let (Named(kind), state): (_, StateId) =
            found.ok_or(LibraryError::UnknownVersion(head.info.id, number))?;
        Ok((kind, head.load(&self.connection, state)?.tree))
    }

    fn go_back(&mut self, target: Target, number: u32, kind: VersionKind, author: &str) -> Result<Outcome> {
        let moved = self.advance(target.document, author, |library, head| {
            let (made_by, earlier) = library.stored_version(head, number)?;
            let next = match chapter_among_several(head.document(), target)? {
                Some(_) if earlier.base.id != head.state.tree.base.id => {
                    return refuse(format!(
                        "The file has been read anew since version {number}, so one chapter cannot be taken \
                         from it. Use the whole document's id, {}.",
                        target.document
                    ));
                }
                Some(chapter) => earlier.with(head.document().with_chapter_from(chapter, &earlier.document)?),
                None => earlier.clone(),
            };
            let was_file = made_by != VersionKind::Backup && next.has_content_of(&earlier);
            let content = if was_file { next.clone() } else { head.committed(&next) };
            let file = library.file_for(head, &next, Some(&content))?;
            if file.is_none() && next.has_content_of(&head.state.tree) {
                return Ok((None, ()));
            }
            let label =
                if kind == VersionKind::Reset { "Reset".into() } else { format!("Restore version {number}") };
            let backup = head.is_ahead_of_file() || library.writes_through()?;
            let version = Some((kind, content));
            Ok((Some(Transition { next, file, version, backup, step: Step::Record { label } }), ()))
        });
        Ok(moved?.0)
    }
}

/// The target's chapter, unless that is the whole document.
pub(crate) fn chapter_among_several(document: &Document, target: Target) -> Result<Option<usize>> {
    let Some(chapter) = target.chapter else { return Ok(None) };
    document.chapter(chapter)?;
    Ok((document.chapters().len() > 1 || !document.stories().is_empty()).then_some(chapter))
}
