//! Conversations as they are kept, and the verdict on a whole turn.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::json;
use thalabus_document::Verdict;
use thalabus_library::{ConversationId, DocumentId, Library, Result, StoredTurn, TurnId};
use thalabus_tools::{Caller, ToolError};
use ts_rs::TS;

use crate::report::field;
use crate::turn::summary;
use crate::{Entry, Request, Turn};

const TITLE_CHARS: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Conversation {
    pub id: ConversationId,
    /// The start of its first request. Empty while it has none.
    pub title: String,
    /// Of its last turn.
    pub time: String,
}

/// The most recently used first.
pub fn conversations(library: &Library) -> Result<Vec<Conversation>> {
    let title = |request: Request| request.wording().trim().chars().take(TITLE_CHARS).collect();
    let stored = library.stored_conversations()?.into_iter();
    Ok(stored
        .map(|it| Conversation {
            id: it.id,
            time: it.time,
            title: it.first_request.map(title).unwrap_or_default(),
        })
        .collect())
}

/// The oldest first. One that was erased with a document's history has an empty request and no entries.
pub fn turns(library: &Library, conversation: ConversationId) -> Result<Vec<Turn>> {
    let read = |StoredTurn { id, time, request, entries }| match request {
        Some(request) => assemble(library, id, time, request, entries),
        None => Ok(Turn {
            id,
            request: Request::new(conversation, "", None),
            time,
            entries,
            summary: "This turn was erased with the history of a document.".into(),
        }),
    };
    library.stored_turns(conversation)?.into_iter().map(read).collect()
}

pub(crate) fn assemble(
    library: &Library,
    id: TurnId,
    time: String,
    request: Request,
    mut entries: Vec<Entry>,
) -> Result<Turn> {
    let mut claimed: HashSet<(DocumentId, String)> = library.claimed_changes(id)?.into_iter().collect();
    for entry in entries.iter_mut().rev() {
        if let Entry::Edit { document_id, changes, .. } = entry {
            for card in changes {
                card.superseded = !claimed.remove(&(*document_id, card.id.clone()));
            }
        }
    }
    Ok(Turn { id, request, time, summary: summary(&entries), entries })
}

/// Numbers of changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decided {
    pub own: usize,
    /// Those that went because the text that held them did.
    pub taken_along: usize,
}

/// Accepts or rejects what is still pending of the turn, as one step in each document.
/// A change belongs to the last turn that amended it, whose card shows all of it.
pub fn decide_turn(
    library: &mut Library,
    person: &Caller,
    turn: TurnId,
    verdict: Verdict,
) -> Result<Decided, ToolError> {
    let operation = if verdict == Verdict::Accept { "ACCEPT" } else { "REJECT" };
    let mut decided = Decided::default();
    for claimed in library.claimed_changes(turn)?.chunk_by(|one, other| one.0 == other.0) {
        let document = claimed[0].0;
        let changes = library.snapshot(document)?.document.changes();
        let pending: HashSet<String> = changes.iter().map(|change| change.id.to_string()).collect();
        let ids: Vec<&String> = claimed.iter().map(|(_, id)| id).filter(|id| pending.contains(*id)).collect();
        if !ids.is_empty() {
            let arguments =
                json!({ "operation": operation, "doc_or_chapter_id": document, "change_ids": ids });
            let resolved = thalabus_tools::call(library, person, "DocumentChangeManager", arguments)?;
            decided.taken_along += field::<Vec<String>>(&resolved, "taken_along").len();
        }
        decided.own += ids.len();
    }
    Ok(decided)
}
