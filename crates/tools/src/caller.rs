//! Who is calling. The program supplies this; no argument of a tool can change it.

use std::collections::HashSet;
use std::path::PathBuf;

use thalabus_document::ElementId;
use thalabus_library::DossierId;
use tokio_util::sync::CancellationToken;

use crate::error::Result;
use crate::{Reach, ToolError};

const NEEDS_APPROVAL: &str = " needs a person's approval. ";

#[derive(Clone, Debug)]
pub struct Caller {
    /// The name on its changes and versions.
    pub author: String,
    /// What is loaded stays loaded for callers with the same conversation.
    pub conversation: String,
    /// Where new documents go if the call names no dossier.
    pub dossier: Option<DossierId>,
    pub permission: Permission,
    pub reach: Reach,
    /// Where a relative path starts under [`Reach::Asking`], if not in the library's folder for new documents.
    pub working_folder: Option<PathBuf>,
    /// The elements that have changed since its model saw them. An edit of one fails with `changed_meanwhile`.
    pub outdated: HashSet<ElementId>,
    /// Cancel it from any thread, and a call that waits or runs a script fails with `stopped`.
    pub stop: CancellationToken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    /// May read, create, propose changes and withdraw its own. The rest fails with `approval_required`.
    Propose,
    /// An agent's call that its own client has confirmed. It may decide, but not pass for a person.
    Confirmed,
    /// A person, or a call that a person has approved.
    Decide,
}

impl Caller {
    pub fn person(author: impl Into<String>, conversation: impl Into<String>) -> Self {
        Self { permission: Permission::Decide, reach: Reach::Anywhere, ..Self::agent(author, conversation) }
    }

    pub fn agent(author: impl Into<String>, conversation: impl Into<String>) -> Self {
        Self {
            author: author.into(),
            conversation: conversation.into(),
            dossier: None,
            permission: Permission::Propose,
            reach: Reach::Asking(Vec::new()),
            working_folder: None,
            outdated: HashSet::new(),
            stop: CancellationToken::new(),
        }
    }

    pub(crate) fn may_decide(&self, action: impl std::fmt::Display) -> Result<()> {
        if self.permission == Permission::Propose { Err(unapproved(action, "Ask for it.")) } else { Ok(()) }
    }

    /// For an `argument` that only a person may give.
    pub(crate) fn may_act_as_person(&self, action: &str, argument: &str) -> Result<()> {
        match self.permission {
            Permission::Decide => Ok(()),
            _ => Err(unapproved(action, &format!("Leave out {argument}."))),
        }
    }

    pub(crate) fn check_has_seen<'a>(&self, mut edited: impl Iterator<Item = &'a ElementId>) -> Result<()> {
        edited.find(|id| self.outdated.contains(id)).map_or(Ok(()), |id| {
            let message = format!("{id} has changed meanwhile, so no edit was made. Read it again.");
            Err(ToolError::new("changed_meanwhile", message))
        })
    }

    pub(crate) fn check_not_stopped(&self) -> Result<()> {
        if self.stop.is_cancelled() {
            Err(ToolError::new("stopped", "The call was stopped."))
        } else {
            Ok(())
        }
    }
}

fn unapproved(action: impl std::fmt::Display, hint: &str) -> ToolError {
    ToolError::new("approval_required", format!("{action}{NEEDS_APPROVAL}{hint}"))
}

impl ToolError {
    /// What it is that needs approval, such as "Outside the library, reading /notes/a.md".
    pub fn unapproved_action(&self) -> Option<&str> {
        self.message.rsplit_once(NEEDS_APPROVAL).map(|(action, _)| action)
    }
}
