//! The person whom the agent works for, at the window or in a terminal.

use std::path::PathBuf;

use serde::Serialize;
use thalabus_library::{DocumentInfo, SelectionAnswer, SelectionRequest};
use ts_rs::TS;

use crate::Entry;

pub trait Person {
    fn see(&mut self, progress: Progress);

    /// Blocks until the person has answered. Once they have pressed Stop, the answer is no.
    fn approve(&mut self, asking: &Asking) -> bool;

    /// `None` leaves the answer to the window's dialog, and the turn waits for that.
    fn choose(&mut self, _request: &SelectionRequest, _offered: &[DocumentInfo]) -> Option<SelectionAnswer> {
        None
    }

    /// Where a relative path starts, if not in the library's folder for new documents.
    fn working_folder(&self) -> Option<PathBuf> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "TurnProgress")]
pub enum Progress {
    /// What is going on now. It replaces the status before.
    Status {
        text: String,
    },
    /// The next piece of the model's words. The next entry is `Words`, and holds all the pieces.
    Text {
        piece: String,
    },
    Entry {
        entry: Entry,
    },
}

/// One call that needs the person's approval. Code writes it from the call, and the model has no say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Asking {
    /// Such as "Commit 3 changes in lease.docx".
    pub title: String,
    /// Sentences that say what follows from it.
    pub details: Vec<String>,
    /// The whole of a script that is to run.
    pub script: Option<String>,
    /// Whether it cannot be undone.
    pub irreversible: bool,
}
