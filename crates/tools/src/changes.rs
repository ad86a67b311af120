//! A pending change, as tools report it.

use std::cell::LazyCell;

use serde::Serialize;
use thalabus_document::{Change, ChangeKind, Document};
use ts_rs::TS;

use crate::outline::Outline;

#[derive(Clone, Debug, Serialize, TS)]
pub struct PendingChange {
    pub id: String,
    #[ts(type = r#""insert" | "delete" | "replace" | "move" | "format""#)]
    pub kind: ChangeKind,
    pub author: String,
    pub time: String,
    /// It came with the file.
    pub imported: bool,
    /// A comment or a property. Word cannot track it, so a saved file has it as if accepted.
    pub untrackable: bool,
    pub element_ids: Vec<String>,
    /// The number of the clause that it lies in, such as "12.3(b)".
    pub label: Option<String>,
    pub before: String,
    pub after: String,
    /// What happens apart from the text. May be empty.
    pub note: String,
}

impl PendingChange {
    /// Labels come from the first of `documents` that has the paragraph.
    pub(crate) fn list(changes: Vec<Change>, documents: &[&Document]) -> Vec<Self> {
        let outlines: Vec<_> =
            documents.iter().map(|&document| LazyCell::new(move || Outline::of(document))).collect();
        let clauses: Vec<_> =
            outlines.iter().map(|outline| LazyCell::new(move || outline.clauses())).collect();
        let pending =
            |Change { id, author, time, imported, untrackable, kind, elements, before, after, note }| {
                let is_gone = kind == ChangeKind::Delete;
                let mut clauses = clauses.iter().take(if is_gone { documents.len() } else { 1 });
                let label = clauses
                    .find_map(|clauses| elements.iter().find_map(|id| clauses.get(id)))
                    .map(|&it| it.into());
                let element_ids = elements.iter().map(ToString::to_string).collect();
                Self {
                    id: id.to_string(),
                    kind,
                    author,
                    time,
                    imported,
                    untrackable,
                    element_ids,
                    label,
                    before,
                    after,
                    note,
                }
            };
        changes.into_iter().map(pending).collect()
    }
}

/// The ids of the changes that a saved Word file has as if they were accepted.
pub(crate) fn untracked(changes: &[Change]) -> Vec<String> {
    changes.iter().filter(|it| it.untrackable && !it.imported).map(|it| it.id.to_string()).collect()
}
