//! Who is calling. The program supplies this; no argument of a tool can change it.

use thalabus_library::DossierId;

use crate::ToolError;
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Caller {
    /// The name on its changes and versions.
    pub author: String,
    /// What is loaded stays loaded for callers with the same conversation.
    pub conversation: String,
    /// Where new documents go if the call names no dossier.
    pub dossier: Option<DossierId>,
    pub permission: Permission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    /// May read, create, propose changes and withdraw its own. The rest fails with `approval_required`.
    Propose,
    /// A person, or a call that a person has approved.
    Decide,
}

impl Caller {
    pub fn person(author: impl Into<String>, conversation: impl Into<String>) -> Self {
        Self { permission: Permission::Decide, ..Self::agent(author, conversation) }
    }

    pub fn agent(author: impl Into<String>, conversation: impl Into<String>) -> Self {
        Self {
            author: author.into(),
            conversation: conversation.into(),
            dossier: None,
            permission: Permission::Propose,
        }
    }

    pub(crate) fn may_decide(&self, action: impl std::fmt::Display) -> Result<()> {
        match self.permission {
            Permission::Decide => Ok(()),
            Permission::Propose => Err(ToolError::new(
                "approval_required",
                format!("{action} needs a person's approval. Ask for it."),
            )),
        }
    }
}
