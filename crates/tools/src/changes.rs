//! A pending change, as tools report it.

use serde::Serialize;
use thalabus_document::{Change, ChangeKind};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct PendingChange {
    pub id: String,
    #[ts(type = r#""insert" | "delete" | "replace" | "move" | "format""#)]
    pub kind: ChangeKind,
    pub author: String,
    pub time: String,
    /// It came with the file.
    pub imported: bool,
    pub element_ids: Vec<String>,
    pub before: String,
    pub after: String,
    /// What happens apart from the text. May be empty.
    pub note: String,
}

impl From<Change> for PendingChange {
    fn from(Change { id, author, time, imported, kind, elements, before, after, note }: Change) -> Self {
        let element_ids = elements.iter().map(ToString::to_string).collect();
        Self { id: id.to_string(), kind, author, time, imported, element_ids, before, after, note }
    }
}
