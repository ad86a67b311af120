//! The rows that move a document's head. Every state that a plan names is already stored.

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::database::Queries;
use crate::packing::{Json, Named};
use crate::person::now;
use crate::states::StateId;
use crate::{DocumentId, Result, VersionKind};

#[derive(Serialize, Deserialize)]
pub(crate) struct Plan {
    pub document: DocumentId,
    /// The revision that it was made from.
    pub revision: u32,
    pub author: String,
    pub state: StateId,
    /// The state that the file now holds, and the file's hash.
    pub file: Option<(StateId, String)>,
    pub versions: Vec<(VersionKind, StateId)>,
    pub step: Step,
    pub summary: String,
}

/// What happens to the undo history.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Step {
    None,
    Record { label: String },
    Mark { id: i64, undone: bool },
    Forget,
}

/// The comparison of compare-and-swap. It holds for as long as the write lock does.
pub(crate) fn is_at(connection: &Connection, document: DocumentId, revision: u32) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM heads WHERE document = ? AND revision = ?)";
    connection.value(sql, params![document, revision])
}

impl Plan {
    /// Leaves the plan for whoever finds the file with this hash, should this process not get that far.
    pub fn announce(&self, connection: &Connection, file_hash: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO intents VALUES (?, ?, ?)";
        connection.run(sql, params![self.document, file_hash, Json(self)]).map(drop)
    }

    pub fn announced(connection: &Connection, document: DocumentId, file_hash: &str) -> Result<Option<Self>> {
        let sql = "SELECT plan FROM intents WHERE document = ? AND file_hash = ?";
        connection.optional(sql, params![document, file_hash], |row| Ok(row.get::<_, Json<Self>>(0)?.0))
    }

    /// Returns the number of the last version that it made.
    pub fn carry_out(&self, connection: &Connection) -> Result<Option<u32>> {
        let time = now();
        let (file_state, file_hash) = self.file.clone().unzip();
        self.record_step(connection, file_state)?;
        connection.run(
            "UPDATE heads SET revision = revision + 1, state = ?,
                 file_state = coalesce(?, file_state), file_hash = coalesce(?, file_hash)
             WHERE document = ?",
            params![self.state, file_state, file_hash, self.document],
        )?;
        connection.run(
            "UPDATE documents SET summary = ?, modified = ? WHERE id = ?",
            params![self.summary, time, self.document],
        )?;
        connection.run("DELETE FROM intents WHERE document = ?", [self.document])?;
        let mut last = None;
        for (kind, state) in &self.versions {
            last = Some(connection.value(
                "INSERT INTO versions
                 SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5 FROM versions WHERE document = ?1
                 RETURNING number",
                params![self.document, state, Named(kind), self.author, time],
            )?);
        }
        Ok(last)
    }

    fn record_step(&self, connection: &Connection, file_state: Option<StateId>) -> Result<usize> {
        match &self.step {
            Step::None => Ok(0),
            Step::Record { label } => {
                connection.run("DELETE FROM steps WHERE document = ? AND undone = 1", [self.document])?;
                connection.run(
                    "INSERT INTO steps (document, label, state_before, state_after, file_before, file_after)
                     SELECT document, ?2, state, ?3, iif(?4 IS NULL, NULL, file_state), ?4
                     FROM heads WHERE document = ?1",
                    params![self.document, label, self.state, file_state],
                )
            }
            Step::Mark { id, undone } => {
                connection.run("UPDATE steps SET undone = ? WHERE id = ?", params![undone, id])
            }
            Step::Forget => connection.run("DELETE FROM steps WHERE document = ?", [self.document]),
        }
    }
}
