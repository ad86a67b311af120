//! What is known of documents without opening them.

use std::path::PathBuf;

use rusqlite::{Row, params};
use serde::Serialize;
use thalabus_document::{Document, Node};
use thalabus_formats::Format;
use ts_rs::TS;

use crate::database::{Queries, writing};
use crate::packing::Named;
use crate::{DocumentId, DossierId, Library, LibraryError, Result};

const SUMMARY_CHARS: usize = 200;
const SELECT: &str = "SELECT id, name, type, path, dossier, summary, modified, revision
                      FROM documents JOIN heads ON document = id";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct DocumentInfo {
    pub id: DocumentId,
    pub name: String,
    #[serde(rename = "type")]
    #[ts(type = r#""Docx" | "MD" | "Html" | "Text" | "Csv""#)]
    pub format: Format,
    pub path: PathBuf,
    pub dossier_id: Option<DossierId>,
    /// Its opening words.
    pub summary: String,
    pub modified: String,
    /// Grows with every edit, undo, save and outside change.
    pub revision: u32,
}

fn read(row: &Row<'_>) -> rusqlite::Result<DocumentInfo> {
    let (id, name, Named(format), path, dossier_id, summary, modified, revision) = row.try_into()?;
    let path = <PathBuf as From<String>>::from(path);
    Ok(DocumentInfo { id, name, format, path, dossier_id, summary, modified, revision })
}

impl Library {
    /// In the order in which they were added.
    pub fn documents(&self) -> Result<Vec<DocumentInfo>> {
        self.connection.all(&format!("{SELECT} ORDER BY id"), [], read)
    }

    /// The documents of a dossier and of the dossiers inside it.
    pub fn documents_in(&self, dossier: DossierId) -> Result<Vec<DocumentInfo>> {
        self.dossier(dossier)?;
        let sql = format!(
            "WITH RECURSIVE inside (dossier) AS (
                 VALUES (?) UNION SELECT id FROM dossiers, inside WHERE parent = inside.dossier
             )
             {SELECT} WHERE documents.dossier IN inside ORDER BY id"
        );
        self.connection.all(&sql, [dossier], read)
    }

    pub fn document(&self, id: DocumentId) -> Result<DocumentInfo> {
        let found = self.connection.optional(&format!("{SELECT} WHERE id = ?"), [id], read)?;
        found.ok_or(LibraryError::UnknownDocument(id))
    }

    pub(crate) fn document_at(&self, path: &str) -> Result<Option<DocumentInfo>> {
        self.connection.optional(&format!("{SELECT} WHERE path = ?"), [path], read)
    }

    /// Returns the dossier that it was in. The file stays where it is.
    pub fn move_document(&self, id: DocumentId, dossier: Option<DossierId>) -> Result<Option<DossierId>> {
        let transaction = writing(&self.connection)?;
        let previous = self.document(id)?.dossier_id;
        self.check_dossier(dossier)?;
        transaction.run("UPDATE documents SET dossier = ? WHERE id = ?", params![dossier, id])?;
        transaction.commit()?;
        Ok(previous)
    }
}

pub(crate) fn summary(document: &Document) -> String {
    let paragraphs = document.body().descendants().filter(|node| node.deletion().is_none()).map(Node::text);
    let mut summary = String::new();
    for paragraph in paragraphs {
        for word in paragraph.split_whitespace() {
            summary.extend([if summary.is_empty() { "" } else { " " }, word]);
            if let Some((end, _)) = summary.char_indices().nth(SUMMARY_CHARS) {
                summary.replace_range(end.., "…");
                return summary;
            }
        }
    }
    summary
}
