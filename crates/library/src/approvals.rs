//! Scripts that wait for a person's approval. Any process can ask, and the window answers.

use rusqlite::params;
use serde::Serialize;
use ts_rs::TS;

use crate::database::{Queries, writing};
use crate::error::refuse;
use crate::person::now;
use crate::selections::oldest_open;
use crate::{ApprovalId, DocumentId, Library, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct ScriptRequest {
    pub document_id: DocumentId,
    pub conversation: String,
    /// Who wants to run it.
    pub author: String,
    pub script: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct PendingApproval {
    pub id: ApprovalId,
    pub request: ScriptRequest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approval {
    Pending(ApprovalId),
    Granted,
    Declined,
}

impl Library {
    /// Leaves the request, or takes the answer that the very same request has had. An answer counts once.
    pub fn seek_approval(&self, request: &ScriptRequest) -> Result<Approval> {
        let ScriptRequest { document_id, conversation, author, script } = request;
        let transaction = writing(&self.connection)?;
        transaction.run("DELETE FROM approvals WHERE time < ?", [oldest_open()])?;
        let known: Option<(ApprovalId, Option<bool>)> = transaction.optional(
            "SELECT id, approved FROM approvals WHERE (document, conversation, author, script) = (?, ?, ?, ?)",
            params![document_id, conversation, author, script],
            |row| row.try_into(),
        )?;
        let approval = match known {
            None => Approval::Pending(transaction.value(
                "INSERT INTO approvals (time, document, conversation, author, script)
                 VALUES (?, ?, ?, ?, ?) RETURNING id",
                params![now(), document_id, conversation, author, script],
            )?),
            Some((id, None)) => Approval::Pending(id),
            Some((id, Some(approved))) => {
                transaction.run("DELETE FROM approvals WHERE id = ?", [id])?;
                if approved { Approval::Granted } else { Approval::Declined }
            }
        };
        transaction.commit()?;
        Ok(approval)
    }

    /// The oldest first. A request lapses after an hour.
    pub fn pending_approvals(&self) -> Result<Vec<PendingApproval>> {
        let sql = "SELECT id, document, conversation, author, script FROM approvals
                   WHERE approved IS NULL AND time >= ? ORDER BY id";
        self.connection.all(sql, [oldest_open()], |row| {
            let (id, document_id, conversation, author, script) = row.try_into()?;
            Ok(PendingApproval { id, request: ScriptRequest { document_id, conversation, author, script } })
        })
    }

    /// The first answer stands.
    pub fn answer_approval(&self, id: ApprovalId, approved: bool) -> Result<()> {
        let sql = "UPDATE approvals SET approved = ? WHERE id = ? AND approved IS NULL AND time >= ?";
        if self.connection.run(sql, params![approved, id, oldest_open()])? == 0 {
            return refuse(format!("{id} is not waiting for an answer. It has had one, or has lapsed."));
        }
        Ok(())
    }
}
