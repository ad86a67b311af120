//! Requests for a person to choose among documents. Any process can ask, and the window answers.

use std::time::{Duration, SystemTime};

use rusqlite::params;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::database::Queries;
use crate::error::refuse;
use crate::packing::Json;
use crate::person::{now, timestamp};
use crate::{DocumentId, Library, LibraryError, Result, SelectionId};

/// After this, nobody is waiting for the answer any more.
const LIFETIME: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SelectionRequest {
    pub title: String,
    pub subtitle: String,
    /// The best first.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Candidate {
    pub id: DocumentId,
    /// Up to 1, for highly relevant. `None` where a whole dossier is offered.
    pub rank: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SelectionAnswer {
    Chosen(Vec<DocumentId>),
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Selection {
    pub id: SelectionId,
    pub request: SelectionRequest,
    /// A request that nobody answers within an hour counts as cancelled.
    pub answer: Option<SelectionAnswer>,
}

pub(crate) fn oldest_open() -> String {
    timestamp(SystemTime::now() - LIFETIME)
}

impl Library {
    pub fn request_selection(&self, request: &SelectionRequest) -> Result<SelectionId> {
        let sql = "INSERT INTO selections (time, request) VALUES (?, ?) RETURNING id";
        self.connection.value(sql, params![now(), Json(request)])
    }

    pub fn selection(&self, id: SelectionId) -> Result<Selection> {
        let sql = "SELECT request, answer, time < ? FROM selections WHERE id = ?";
        let found = self.connection.optional(sql, params![oldest_open(), id], |row| row.try_into())?;
        let (Json(request), answer, expired): (_, Option<Json<_>>, bool) =
            found.ok_or(LibraryError::UnknownSelection(id))?;
        let answer = answer.map(|Json(answer)| answer).or(expired.then_some(SelectionAnswer::Cancelled));
        Ok(Selection { id, request, answer })
    }

    /// The oldest first.
    pub fn pending_selections(&self) -> Result<Vec<Selection>> {
        let sql = "SELECT id FROM selections WHERE answer IS NULL AND time >= ? ORDER BY id";
        let ids = self.connection.all(sql, [oldest_open()], |row| row.get(0))?;
        ids.into_iter().map(|id| self.selection(id)).collect()
    }

    /// The first answer stands.
    pub fn answer_selection(&self, id: SelectionId, answer: &SelectionAnswer) -> Result<()> {
        let offered = self.selection(id)?.request.candidates;
        if let SelectionAnswer::Chosen(chosen) = answer
            && let Some(stranger) = chosen.iter().find(|&&id| offered.iter().all(|offer| offer.id != id))
        {
            return refuse(format!("{stranger} was not offered. Choose among the documents in the list."));
        }
        let sql = "UPDATE selections SET answer = ? WHERE id = ? AND answer IS NULL";
        self.connection.run(sql, params![Json(answer), id]).map(drop)
    }
}
