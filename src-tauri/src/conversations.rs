//! What is kept of the agent's work: conversations, and a dossier's standing instructions.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use tauri::{AppHandle, command};
use thalabus_agent::{Conversation, ConversationId, Entry, Turn, TurnId, Verdict};
use thalabus_library::{DocumentId, DossierId, Library};
use ts_rs::TS;

use crate::desk::{Desk, Result, at_desk};

#[derive(Serialize, TS)]
pub struct Transcript {
    turns: Vec<Turn>,
    /// The changes of those turns that are no longer pending.
    decided: HashMap<DocumentId, Vec<String>>,
}

#[command]
pub async fn conversations(app: AppHandle) -> Result<Vec<Conversation>> {
    at_desk(app, |desk| Ok(thalabus_agent::conversations(&desk.library)?)).await
}

#[command]
pub async fn create_conversation(app: AppHandle) -> Result<ConversationId> {
    at_desk(app, |desk| Ok(desk.library.create_conversation()?)).await
}

#[command]
pub async fn delete_conversation(app: AppHandle, id: ConversationId) -> Result<()> {
    at_desk(app, move |desk| Ok(desk.library.delete_conversation(id)?)).await
}

#[command]
pub async fn transcript(app: AppHandle, id: ConversationId) -> Result<Transcript> {
    let read = move |desk: &mut Desk| {
        let turns = thalabus_agent::turns(&desk.library, id)?;
        let mut decided: HashMap<DocumentId, Vec<String>> = HashMap::new();
        for entry in turns.iter().flat_map(|turn| &turn.entries) {
            match entry {
                Entry::Edit { document_id, changes, .. } => {
                    decided.entry(*document_id).or_default().extend(changes.iter().map(|it| it.id.clone()));
                }
                Entry::Saved { path, .. } => desk.saved.extend([path.clone()]),
                _ => {}
            }
        }
        for (&document, changes) in &mut decided {
            let pending = pending_in(&mut desk.library, document)?;
            changes.retain(|change| !pending.contains(change));
        }
        Ok(Transcript { turns, decided })
    };
    at_desk(app, read).await
}

fn pending_in(library: &mut Library, id: DocumentId) -> Result<HashSet<String>> {
    Ok(library.snapshot(id)?.document.changes().iter().map(|change| change.id.to_string()).collect())
}

/// Returns how many other changes went along with the turn's.
#[command]
pub async fn decide_turn(app: AppHandle, id: TurnId, accept: bool) -> Result<usize> {
    let verdict = if accept { Verdict::Accept } else { Verdict::Reject };
    let decide = move |desk: &mut Desk| {
        let person = desk.person()?;
        Ok(thalabus_agent::decide_turn(&mut desk.library, &person, id, verdict)?.taken_along)
    };
    at_desk(app, decide).await
}

#[command]
pub async fn instructions(app: AppHandle, id: DossierId) -> Result<String> {
    at_desk(app, move |desk| Ok(desk.library.instructions(id)?)).await
}

#[command]
pub async fn set_instructions(app: AppHandle, id: DossierId, text: String) -> Result<()> {
    at_desk(app, move |desk| Ok(desk.library.set_instructions(id, &text)?)).await
}
