//! DocumentChangeManager: lists, accepts and rejects pending changes, and writes the file.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;
use thalabus_document::{Change, ChangeId, Document, Verdict};
use thalabus_library::{Conflict, DocumentId, Edit, Library, Target, Writing};
use ts_rs::TS;

use crate::arguments::IdList;
use crate::changes::untracked;
use crate::error::Result;
use crate::others::check_others_kept;
use crate::registry::Handler;
use crate::{Caller, PendingChange, ToolError};

/// Decide on pending changes. COMMIT accepts them and writes the file. REJECT reverts them. ACCEPT
/// accepts them without writing. SAVE writes the file and leaves them pending. LIST shows them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentChangeManager {
    operation: Operation,
    /// docid-N, or docid-N-cM for the changes in chapter M.
    #[schemars(with = "String")]
    doc_or_chapter_id: Target,
    /// Only these changes, such as "change-1,change-4".
    change_ids: Option<IdList<String>>,
    /// Only this author's changes, including those that came with the file.
    author: Option<String>,
    /// "ours" are made in Thalabus, "imported" came with the file. Without change_ids or author,
    /// the default is "ours", except for LIST.
    scope: Option<Origin>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
enum Operation {
    Commit,
    Reject,
    Accept,
    Save,
    List,
    DismissConflicts,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Ours,
    Imported,
    All,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChangeList {
    pub document_id: DocumentId,
    pub revision: u32,
    pub changes: Vec<PendingChange>,
    pub conflicts: Vec<Conflict>,
    /// Whether there are decisions that the file does not have yet.
    pub unsaved: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Resolved {
    pub document_id: DocumentId,
    pub revision: u32,
    pub accepted: Vec<String>,
    pub rejected: Vec<String>,
    /// Changes that went because the text that held them did.
    pub taken_along: Vec<String>,
    /// How many changes are still pending in the whole document.
    pub remaining: usize,
    pub file_written: bool,
    /// Whether there are decisions that the file does not have yet. COMMIT or SAVE writes them.
    pub unsaved: bool,
    /// Pending comments and properties, which Word cannot track. SAVE wrote them as if accepted.
    pub written_untracked: Vec<String>,
    /// The version that was made.
    pub version: Option<u32>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Output {
    List(ChangeList),
    Resolved(Resolved),
}

impl Handler for DocumentChangeManager {
    type Output = Output;
    const NAME: &'static str = "DocumentChangeManager";

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Output> {
        if !matches!(self.operation, Operation::List | Operation::Reject) {
            caller.may_decide(self.operation)?;
        }
        let (verdict, writing) = match self.operation {
            Operation::Commit => (Some(Verdict::Accept), Writing::Commit),
            Operation::Accept => (Some(Verdict::Accept), Writing::Later),
            Operation::Reject => (Some(Verdict::Reject), Writing::Later),
            Operation::Save => (None, Writing::Save),
            Operation::List | Operation::DismissConflicts => return self.list(library).map(Output::List),
        };
        self.resolve(library, caller, verdict, writing).map(Output::Resolved)
    }
}

impl DocumentChangeManager {
    fn list(&self, library: &mut Library) -> Result<ChangeList> {
        let document_id = self.doc_or_chapter_id.document;
        if self.operation == Operation::DismissConflicts {
            library.dismiss_conflicts(document_id)?;
        }
        let snapshot = library.snapshot(document_id)?;
        let (chosen, _) = self.choose(&snapshot.document, Origin::All)?;
        let status = library.status(document_id)?;
        Ok(ChangeList {
            document_id,
            revision: snapshot.info.revision,
            changes: PendingChange::list(chosen, &snapshot.document, || {
                snapshot.document.resolve_all(Verdict::Reject)
            }),
            conflicts: status.conflicts,
            unsaved: status.unsaved,
        })
    }

    fn resolve(
        &self,
        library: &mut Library,
        caller: &Caller,
        verdict: Option<Verdict>,
        writing: Writing,
    ) -> Result<Resolved> {
        let document_id = self.doc_or_chapter_id.document;
        let (outcome, (ids, taken, others)) = library.edit(document_id, &caller.author, |document| {
            let (mut chosen, pending) = self.choose(document, Origin::Ours)?;
            chosen.retain(|_| verdict.is_some());
            let ids: Vec<ChangeId> = chosen.iter().map(|change| change.id).collect();
            let wanted: HashSet<&ChangeId> = ids.iter().collect();
            let resolution =
                document.resolve(|revision| verdict.filter(|_| wanted.contains(&revision.change)));
            check_others_kept(caller, document, &resolution.document)?;
            let edit = Edit { document: resolution.document, label: self.label(ids.len()), writing };
            Ok::<_, ToolError>((edit, (spelled(&ids), spelled(&resolution.taken), pending - ids.len())))
        })?;
        let (accepted, rejected) =
            if verdict == Some(Verdict::Reject) { (vec![], ids) } else { (ids, vec![]) };
        Ok(Resolved {
            document_id,
            revision: outcome.snapshot.info.revision,
            accepted,
            rejected,
            remaining: others.saturating_sub(taken.len()),
            taken_along: taken,
            file_written: outcome.file_written,
            unsaved: writing == Writing::Later && library.status(document_id)?.unsaved,
            written_untracked: if writing == Writing::Save {
                untracked(&outcome.snapshot.document.changes())
            } else {
                vec![]
            },
            version: outcome.version,
        })
    }

    fn label(&self, count: usize) -> String {
        let verb = match self.operation {
            Operation::Commit => "Commit",
            Operation::Reject => "Reject",
            _ => "Accept",
        };
        if count == 1 { format!("{verb} change") } else { format!("{verb} {count} changes") }
    }

    /// The changes that the arguments mean, and the number of all the document's changes.
    fn choose(&self, document: &Document, default: Origin) -> Result<(Vec<Change>, usize)> {
        let mut changes = document.changes();
        let pending = changes.len();
        if let Some(number) = self.doc_or_chapter_id.chapter {
            let inside = document.chapter(number)?.change_ids();
            changes.retain(|change| inside.contains(&change.id));
        }
        let named = self.named(&changes)?;
        let author = self.author.as_deref().map(|name| name.trim().to_lowercase());
        let by_author =
            |change: &Change| author.as_ref().is_none_or(|name| change.author.to_lowercase() == *name);
        if !changes.is_empty() && !changes.iter().any(by_author) {
            let authors = changes.iter().map(|change| change.author.as_str());
            let authors = Vec::from_iter(authors.collect::<std::collections::BTreeSet<_>>()).join(", ");
            let message = format!("No pending change is by that author. The authors are: {authors}.");
            return Err(ToolError::new("unknown_author", message));
        }
        let origin =
            self.scope.unwrap_or(if named.is_some() || author.is_some() { Origin::All } else { default });
        changes.retain(|change| {
            by_author(change)
                && named.as_ref().is_none_or(|named| named.contains(&change.id))
                && (origin == Origin::All || change.imported == (origin == Origin::Imported))
        });
        Ok((changes, pending))
    }

    fn named(&self, changes: &[Change]) -> Result<Option<HashSet<ChangeId>>> {
        let pending: HashSet<ChangeId> = changes.iter().map(|change| change.id).collect();
        let find = |id: &String| {
            id.parse().ok().filter(|id| pending.contains(id)).ok_or_else(|| {
                let target = self.doc_or_chapter_id;
                let message =
                    format!("{id} is not pending in {target}. LIST shows the changes and their ids.");
                ToolError::new("unknown_change", message)
            })
        };
        self.change_ids.as_ref().map(|IdList(ids)| ids.iter().map(find).collect()).transpose()
    }
}

fn spelled(ids: &[ChangeId]) -> Vec<String> {
    ids.iter().map(ToString::to_string).collect()
}
