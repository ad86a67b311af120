//! A request, and what came of it. Libraries store these, so a new field needs a default.

use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use thalabus_library::{ConversationId, DocumentId, TurnId};
use ts_rs::TS;

use crate::counted;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "AgentRequest")]
pub struct Request {
    pub conversation: ConversationId,
    /// May be empty with a quick action.
    pub text: String,
    /// The one that the person has before them.
    pub document: Option<DocumentId>,
    /// One for each paragraph that the selection reaches into.
    pub selection: Vec<Selected>,
    pub action: Option<QuickAction>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "SelectedText")]
pub struct Selected {
    pub element: String,
    pub quote: String,
    /// Which match of the quote in the element it is, from 1.
    pub occurrence: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum QuickAction {
    Rewrite,
    Shorten,
    FixGrammar,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Turn {
    pub id: TurnId,
    pub request: Request,
    pub time: String,
    pub entries: Vec<Entry>,
    /// What the engine did, in a sentence or two. The model has no say in it.
    pub summary: String,
}

/// Only `Words` comes from the model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "TurnEntry")]
pub enum Entry {
    Words {
        text: String,
    },
    Edit {
        document_id: DocumentId,
        document_name: String,
        changes: Vec<Card>,
        warnings: Vec<String>,
    },
    /// The agent took back changes of its own, from this turn or an earlier one.
    Withdrawn {
        document_id: DocumentId,
        document_name: String,
        change_ids: Vec<String>,
    },
    /// Something else that the engine did and that lasts, such as a commit.
    Action {
        text: String,
    },
    /// Something that changed nothing, such as a search or a call that failed.
    Note {
        text: String,
    },
    Saved {
        document_id: Option<DocumentId>,
        path: PathBuf,
    },
    Approval {
        title: String,
        granted: bool,
    },
    /// Why the turn ended early, and what to try.
    Failure {
        message: String,
    },
    Stopped,
}

/// A change, as it was when the edit was made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "ProposedChange")]
pub struct Card {
    pub id: String,
    #[ts(type = r#""insert" | "delete" | "replace" | "move" | "format""#)]
    pub kind: String,
    pub element_ids: Vec<String>,
    /// The number of the clause that it lies in, such as "12.3(b)".
    pub label: Option<String>,
    pub before: String,
    pub after: String,
    /// What happens apart from the text. May be empty.
    pub note: String,
    /// Where the links lead that it adds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub links: Vec<String>,
    /// A later edit amended the change, and that edit's card stands for it now.
    #[serde(default)]
    pub superseded: bool,
}

impl Request {
    pub fn new(conversation: ConversationId, text: impl Into<String>, document: Option<DocumentId>) -> Self {
        Self { conversation, text: text.into(), document, selection: Vec::new(), action: None }
    }

    /// The text, or else the name of the quick action.
    pub fn wording(&self) -> &str {
        match self.action.filter(|_| self.text.trim().is_empty()) {
            Some(QuickAction::Rewrite) => "Rewrite the selection",
            Some(QuickAction::Shorten) => "Shorten the selection",
            Some(QuickAction::FixGrammar) => "Fix the selection's grammar",
            None => &self.text,
        }
    }
}

impl Turn {
    pub fn failure(&self) -> Option<&str> {
        self.entries.iter().find_map(|entry| match entry {
            Entry::Failure { message } => Some(message.as_str()),
            _ => None,
        })
    }
}

pub(crate) fn summary(entries: &[Entry]) -> String {
    let mut proposed: HashSet<(DocumentId, &str)> = HashSet::new();
    let (mut withdrawn, mut actions) = (0, Vec::new());
    for entry in entries {
        match entry {
            Entry::Edit { document_id, changes, .. } => {
                proposed.extend(changes.iter().map(|card| (*document_id, card.id.as_str())));
            }
            Entry::Withdrawn { document_id, change_ids, .. } => {
                withdrawn += change_ids.iter().filter(|id| !proposed.remove(&(*document_id, id))).count();
            }
            Entry::Action { text } => actions.push(text.clone()),
            Entry::Saved { path, .. } => actions.push(format!("Wrote {}.", path.display())),
            _ => {}
        }
    }
    let sentences = [
        (!proposed.is_empty()).then(|| format!("Proposed {}.", counted(proposed.len(), "change"))),
        (withdrawn > 0).then(|| format!("Took back {}.", counted(withdrawn, "earlier change"))),
    ];
    let sentences: Vec<String> = sentences.into_iter().flatten().chain(actions).collect();
    if sentences.is_empty() { "No changes were made.".into() } else { sentences.join(" ") }
}
