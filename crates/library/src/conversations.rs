//! Which documents and chapters each conversation has in its memory.

use rusqlite::params;

use crate::database::{Queries, writing};
use crate::{DocumentId, Library, Result, Target};

impl Library {
    /// The Word document that the doc_* tools work on.
    pub fn opened(&self, conversation: &str) -> Result<Option<DocumentId>> {
        let sql = "SELECT document FROM opened WHERE conversation = ?";
        self.connection.optional(sql, [conversation], |row| row.get(0))
    }

    pub fn set_opened(&self, conversation: &str, document: Option<DocumentId>) -> Result<()> {
        match document {
            Some(id) => self.connection.run("REPLACE INTO opened VALUES (?, ?)", params![conversation, id]),
            None => self.connection.run("DELETE FROM opened WHERE conversation = ?", [conversation]),
        }
        .map(drop)
    }

    /// Unloads and closes everything, also in its branches, which are named "{conversation}/…".
    pub fn forget(&self, conversation: &str) -> Result<()> {
        for table in ["loaded", "opened"] {
            let sql = format!("DELETE FROM {table} WHERE instr(conversation || '/', ? || '/') = 1");
            self.connection.run(&sql, [conversation])?;
        }
        Ok(())
    }

    pub fn loaded(&self, conversation: &str) -> Result<Vec<Target>> {
        let sql = "SELECT document, chapter FROM loaded WHERE conversation = ? ORDER BY document, chapter";
        self.connection.all(sql, [conversation], |row| {
            let chapter = row.get::<_, u32>(1)? as usize;
            Ok(Target { document: row.get(0)?, chapter: (chapter > 0).then_some(chapter) })
        })
    }

    pub fn load(&self, conversation: &str, target: Target) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO loaded VALUES (?, ?, ?)";
        let chapter = target.chapter.unwrap_or(0) as u32;
        self.connection.run(sql, params![conversation, target.document, chapter]).map(drop)
    }

    /// A document takes its chapters with it. Unloading one chapter of a loaded document leaves the others.
    /// Returns whether anything of the target was loaded.
    pub fn unload(&mut self, conversation: &str, target: Target) -> Result<bool> {
        let Some(chapter) = target.chapter else {
            self.document(target.document)?;
            let sql = "DELETE FROM loaded WHERE conversation = ? AND document = ?";
            return Ok(self.connection.run(sql, params![conversation, target.document])? > 0);
        };
        let document = self.snapshot(target.document)?.document;
        let transaction = writing(&self.connection)?;
        let remove = |chapter: usize| {
            let sql = "DELETE FROM loaded WHERE conversation = ? AND document = ? AND chapter = ?";
            transaction.run(sql, params![conversation, target.document, chapter as u32]).map(|rows| rows > 0)
        };
        if remove(0)? {
            for other in document.chapters() {
                self.load(conversation, Target { chapter: Some(other.number), ..target })?;
            }
        }
        let was_loaded = remove(chapter)?;
        if !was_loaded {
            document.chapter(chapter)?;
        }
        transaction.commit()?;
        Ok(was_loaded)
    }
}
