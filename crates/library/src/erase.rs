//! Deletes history so that its text is in none of the library's files.

use std::collections::HashSet;

use rusqlite::{Connection, params};
use thalabus_document::{Document, ElementId, carry};
use thalabus_formats::Source;

use crate::database::{Queries, writing};
use crate::error::refuse;
use crate::head::Head;
use crate::plan::is_at;
use crate::states::{PackedBase, StateId, Tree};
use crate::turns::erase_quotes;
use crate::versions::{ORIGINAL, chapter_among_several};
use crate::{Library, Result, Target};

/// What is stored anew before all earlier states go.
struct Kept {
    present: Tree,
    file: Tree,
    /// By their numbers.
    versions: Vec<(u32, Tree)>,
}

impl Library {
    /// Erases every version between the original and the present state, the undo history, and the turns of
    /// conversations that may quote the document.
    /// With a chapter, versions that hold other changes stay, with that chapter as in the original.
    /// Returns the number of versions that went.
    pub fn delete_versions(&mut self, target: Target) -> Result<usize> {
        let deleted = loop {
            let head = self.head(target.document)?;
            let transaction = writing(&self.connection)?;
            if is_at(&transaction, head.info.id, head.info.revision)? {
                let kept = match chapter_among_several(head.document(), target)? {
                    Some(chapter) => self.kept_without_chapter(&head, chapter)?,
                    None => self.kept_of_document(&head)?,
                };
                let deleted = replace_history(&transaction, &head, kept)?;
                transaction.commit()?;
                break deleted;
            }
        };
        // Rearranging pages leaves copies of rows that `secure_delete` does not reach.
        self.connection.execute_batch("VACUUM")?;
        if self.connection.value("PRAGMA wal_checkpoint(TRUNCATE)", [])? {
            return refuse(
                "The history is deleted, but another program is reading the library, so a copy remains in \
                 its log. Close that program and delete the history again.",
            );
        }
        Ok(deleted)
    }

    fn kept_of_document(&self, head: &Head) -> Result<Kept> {
        let (_, original) = self.stored_version(head, ORIGINAL)?;
        let (mut present, mut file) = (head.state.tree.clone(), head.file.tree.clone());
        // A later base holds text that has since been edited away, so the file is read anew.
        if file.base.id != original.base.id && !file.document.is_unedited() {
            let bytes = file.base.source.write(&file.document)?;
            let source = Source::open(head.info.format, bytes)?;
            let carried = carry(&file.document, &present.document, source.read()?, &[]);
            if !carried.left_behind.is_empty() {
                return refuse("Commit or reject the pending changes first, then delete the history.");
            }
            let base = PackedBase::new(source, carried.theirs);
            file = base.store(&self.connection, head.info.id)?.tree;
            present = file.with(carried.document);
        }
        let mut versions = vec![(ORIGINAL, original)];
        let last = self.version_numbers(head)?.pop().unwrap_or(ORIGINAL);
        if !self.stored_version(head, last)?.1.has_content_of(&versions[0].1) {
            versions.push((last, if self.writes_through()? { present.clone() } else { file.clone() }));
        }
        Ok(Kept { present, file, versions })
    }

    fn kept_without_chapter(&self, head: &Head, chapter: usize) -> Result<Kept> {
        let (_, original) = self.stored_version(head, ORIGINAL)?;
        let blocks = head.document().chapter(chapter)?.blocks;
        let ids: HashSet<&ElementId> = blocks.iter().map(|block| &block.id).collect();
        let numbers = self.version_numbers(head)?;
        let mut versions: Vec<(u32, Tree)> = Vec::new();
        for &number in &numbers {
            let (_, mut tree) = self.stored_version(head, number)?;
            if tree.base.id != original.base.id {
                return refuse(format!(
                    "Another program has changed the file since it was imported, so one chapter's history \
                     cannot be told apart. Use the whole document's id, {}.",
                    head.info.id
                ));
            }
            if Some(&number) != numbers.last() {
                tree.document = without_history_of(&ids, tree.document, &original.document)?;
            }
            if versions.last().is_none_or(|(_, earlier)| !earlier.has_content_of(&tree)) {
                versions.push((number, tree));
            }
        }
        Ok(Kept { present: head.state.tree.clone(), file: head.file.tree.clone(), versions })
    }

    fn version_numbers(&self, head: &Head) -> Result<Vec<u32>> {
        let sql = "SELECT number FROM versions WHERE document = ? ORDER BY number";
        self.connection.all(sql, [head.info.id], |row| row.get(0))
    }
}

/// `version` with each chapter that holds one of `blocks` as it is in `original`.
fn without_history_of(
    blocks: &HashSet<&ElementId>,
    mut version: Document,
    original: &Document,
) -> Result<Document> {
    for chapter in version.chapters().iter().rev() {
        if chapter.blocks.iter().any(|block| blocks.contains(&block.id)) {
            version = version.with_chapter_from(chapter.number, original)?;
        }
    }
    Ok(version)
}

fn replace_history(connection: &Connection, head: &Head, kept: Kept) -> Result<usize> {
    let id = head.info.id;
    // Each starts from its base: a patch on an earlier state would keep that state alive.
    let present = kept.present.store(connection, None)?.id;
    let file = kept.file.store(connection, None)?.id;
    for (number, tree) in kept.versions {
        let state: StateId = tree.store(connection, None)?.id;
        let sql = "UPDATE versions SET state = ? WHERE document = ? AND number = ?";
        connection.run(sql, params![state, id, number])?;
    }
    connection.run(
        "UPDATE heads SET revision = revision + 1, state = ?, file_state = ? WHERE document = ?",
        params![present, file, id],
    )?;
    for table in ["steps", "intents", "conflicts", "approvals"] {
        connection.run(&format!("DELETE FROM {table} WHERE document = ?"), [id])?;
    }
    erase_quotes(connection, id)?;
    connection.run(
        "DELETE FROM states WHERE id < ? AND base IN (SELECT id FROM bases WHERE document = ?)",
        params![present, id],
    )?;
    connection.run(
        "DELETE FROM bases WHERE document = ? AND NOT EXISTS (SELECT 1 FROM states WHERE base = bases.id)",
        [id],
    )?;
    connection.run("DELETE FROM versions WHERE document = ? AND state < ?", params![id, present])
}
