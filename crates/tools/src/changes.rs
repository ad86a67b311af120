//! A pending change, as tools report it.

use std::cell::LazyCell;
use std::collections::HashMap;

use serde::Serialize;
use thalabus_document::{Change, ChangeKind, Document, ElementId};
use thalabus_view::new_links;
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
    /// Where the links lead that it adds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub links: Vec<String>,
}

impl PendingChange {
    /// A clause that awaits deletion has the label that it had `before`, which is worked out only then.
    pub(crate) fn list(
        changes: Vec<Change>,
        document: &Document,
        before: impl FnOnce() -> Document,
    ) -> Vec<Self> {
        let elements: Vec<ElementId> = changes.iter().flat_map(|change| change.elements.clone()).collect();
        let wanted = elements.iter().collect();
        let present = LazyCell::new(|| Outline::clauses_of(document, &wanted));
        let former = LazyCell::new(|| Outline::clauses_of(&before(), &wanted));
        let mut links = new_links(document);
        let pending =
            |Change { id, author, time, imported, untrackable, kind, elements, before, after, note }| {
                let within =
                    |clauses: &HashMap<_, String>| elements.iter().find_map(|id| clauses.get(id)).cloned();
                let label =
                    within(&present).or_else(|| (kind == ChangeKind::Delete).then(|| within(&former))?);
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
                    links: links.remove(&id).into_iter().flatten().collect(),
                }
            };
        changes.into_iter().map(pending).collect()
    }
}

/// The ids of the changes that a saved Word file has as if they were accepted.
pub(crate) fn untracked(changes: &[Change]) -> Vec<String> {
    changes.iter().filter(|it| it.untrackable && !it.imported).map(|it| it.id.to_string()).collect()
}
