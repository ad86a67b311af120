//! Takes in what another program, or a crash of this one, has left in the file.

use rusqlite::params;
use serde::Serialize;
use thalabus_document::{Carried, carry};
use thalabus_formats::Source;
use ts_rs::TS;

use crate::catalogue::summary;
use crate::database::{Queries, writing};
use crate::files::{self, Stamp};
use crate::head::{FileProblem, Head};
use crate::plan::{Plan, Step, is_at};
use crate::states::PackedBase;
use crate::{DocumentId, Library, Result, VersionKind};

/// An edit that was made here, to text that another program has changed too. The file's text stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Conflict {
    /// The version that still holds the edit.
    pub version: u32,
    /// Empty for an edit that was already accepted, but not yet written.
    pub author: String,
    pub before: String,
    pub after: String,
    pub note: String,
}

impl Library {
    /// They stay until they are dismissed.
    pub fn conflicts(&self, id: DocumentId) -> Result<Vec<Conflict>> {
        let sql = "SELECT version, author, text_before, text_after, note FROM conflicts
                   WHERE document = ? ORDER BY rowid";
        self.connection.all(sql, [id], |row| {
            let (version, author, before, after, note) = row.try_into()?;
            Ok(Conflict { version, author, before, after, note })
        })
    }

    pub fn dismiss_conflicts(&self, id: DocumentId) -> Result<()> {
        self.connection.run("DELETE FROM conflicts WHERE document = ?", [id]).map(drop)
    }

    /// Compares the file with what was last seen of it. `false` if the stored head has moved on.
    pub(crate) fn reconcile(&self, head: &mut Head) -> Result<bool> {
        let stamp = Stamp::of(&head.info.path);
        if stamp.is_some() && stamp == head.stamp {
            return Ok(true);
        }
        (head.stamp, head.problem) = (None, None);
        let bytes = match files::read(&head.info.path) {
            Ok(bytes) => bytes,
            Err(error) => {
                let unreadable = FileProblem::Unreadable(error.to_string());
                head.problem = Some(if head.info.path.exists() { unreadable } else { FileProblem::Missing });
                return Ok(true);
            }
        };
        let hash = files::hash(&bytes);
        if hash != head.file_hash {
            if self.finish_announced_write(head, &hash)? {
                return Ok(false);
            }
            let (saved, ours) = (&head.file.tree, head.document());
            let carried = Source::open(head.info.format, bytes).and_then(|source| {
                let outdated = saved.base.source.outdated_settings(&saved.document, ours, &source)?;
                Ok((carry(&saved.document, ours, source.read()?, &outdated), source))
            });
            match carried {
                Ok((carried, source)) => return self.take_in(head, source, carried, hash).map(|()| false),
                Err(error) => head.problem = Some(FileProblem::Unreadable(error.to_string())),
            }
        }
        head.stamp = stamp;
        Ok(true)
    }

    /// Whether the new bytes are Thalabus's own, or another process has already dealt with them.
    fn finish_announced_write(&self, head: &Head, hash: &str) -> Result<bool> {
        let transaction = writing(&self.connection)?;
        if !is_at(&transaction, head.info.id, head.info.revision)? {
            return Ok(true);
        }
        let Some(plan) = Plan::announced(&transaction, head.info.id, hash)? else { return Ok(false) };
        plan.carry_out(&transaction)?;
        transaction.commit()?;
        Ok(true)
    }

    fn take_in(&self, head: &Head, source: Source, mut carried: Carried, hash: String) -> Result<()> {
        let id = head.info.id;
        // The file's new encoding, for one, may not hold what the old one did.
        if source.check(&carried.theirs, &carried.document).is_err() {
            carried = carried.without_our_edits(&head.file.tree.document, head.document());
        }
        let base = PackedBase::new(source, carried.theirs);
        let backup = head.is_ahead_of_file() || self.writes_through()?;

        let transaction = writing(&self.connection)?;
        if !is_at(&transaction, id, head.info.revision)? {
            return Ok(());
        }
        let file = base.store(&transaction, id)?;
        let summary = summary(&carried.document);
        let state = file.tree.with(carried.document).store(&transaction, Some(&file))?;
        let backup = backup.then_some((VersionKind::Backup, head.state.id));
        let plan = Plan {
            document: id,
            revision: head.info.revision,
            author: String::new(),
            state: state.id,
            file: Some((file.id, hash)),
            versions: backup.into_iter().chain([(VersionKind::OutsideChange, file.id)]).collect(),
            // Undoing across it would overwrite the other program's work.
            step: Step::Forget,
            summary,
        };
        let backup_number = plan.carry_out(&transaction)?.map(|outside| outside - 1);
        for edit in carried.left_behind {
            transaction.run(
                "INSERT INTO conflicts VALUES (?, ?, ?, ?, ?, ?)",
                params![id, backup_number, edit.author, edit.before, edit.after, edit.note],
            )?;
        }
        Ok(transaction.commit()?)
    }
}
