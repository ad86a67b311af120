//! What one process tells the others, such as the window.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::database::{Queries, writing};
use crate::packing::Json;
use crate::{DocumentId, Library, Result};

const KEPT_EVENTS: u32 = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "name")]
pub enum Event {
    /// `path` is the document's own file, or a copy of it.
    #[serde(rename = "plugin.doc_editor.file_saved")]
    FileSaved { document_id: DocumentId, path: PathBuf, author: String },
}

impl Library {
    pub fn emit(&self, event: &Event) -> Result<()> {
        let transaction = writing(&self.connection)?;
        let id: u32 =
            transaction.value("INSERT INTO events (event) VALUES (?) RETURNING id", [Json(event)])?;
        transaction.run("DELETE FROM events WHERE id <= ?", [id.saturating_sub(KEPT_EVENTS)])?;
        Ok(transaction.commit()?)
    }

    /// The events of every process since the library was opened, or since the last call. The oldest first.
    pub fn take_events(&mut self) -> Result<Vec<Event>> {
        let sql = "SELECT id, event FROM events WHERE id > ? ORDER BY id";
        let rows: Vec<(u32, Json<Event>)> =
            self.connection.all(sql, [self.last_event], |row| row.try_into())?;
        self.last_event = rows.last().map_or(self.last_event, |(id, _)| *id);
        Ok(rows.into_iter().map(|(_, Json(event))| event).collect())
    }
}
