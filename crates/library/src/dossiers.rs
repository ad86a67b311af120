//! Dossiers: named groups of documents, which nest.

use rusqlite::{Row, params};
use serde::Serialize;
use ts_rs::TS;

use crate::database::Queries;
use crate::error::refuse;
use crate::{DossierId, Library, LibraryError, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Dossier {
    pub id: DossierId,
    pub name: String,
    pub parent_id: Option<DossierId>,
}

fn read(row: &Row<'_>) -> rusqlite::Result<Dossier> {
    Ok(Dossier { id: row.get(0)?, name: row.get(1)?, parent_id: row.get(2)? })
}

fn checked(name: &str) -> Result<&str> {
    if name.trim().is_empty() { refuse("Give the dossier a name.") } else { Ok(name.trim()) }
}

impl Library {
    /// By name.
    pub fn dossiers(&self) -> Result<Vec<Dossier>> {
        self.connection.all(
            "SELECT id, name, parent FROM dossiers ORDER BY name COLLATE NOCASE, id",
            [],
            read,
        )
    }

    pub fn dossier(&self, id: DossierId) -> Result<Dossier> {
        let found =
            self.connection.optional("SELECT id, name, parent FROM dossiers WHERE id = ?", [id], read)?;
        found.ok_or(LibraryError::UnknownDossier(id))
    }

    pub fn create_dossier(&self, name: &str, parent: Option<DossierId>) -> Result<Dossier> {
        self.check_dossier(parent)?;
        let sql = "INSERT INTO dossiers (name, parent) VALUES (?, ?) RETURNING id";
        self.dossier(self.connection.value(sql, params![checked(name)?, parent])?)
    }

    pub fn rename_dossier(&self, id: DossierId, name: &str) -> Result<Dossier> {
        self.connection.run("UPDATE dossiers SET name = ? WHERE id = ?", params![checked(name)?, id])?;
        self.dossier(id)
    }

    /// The dossier's own standing instructions for the agent. Empty if it has none.
    pub fn instructions(&self, id: DossierId) -> Result<String> {
        self.dossier(id)?;
        self.connection.value("SELECT instructions FROM dossiers WHERE id = ?", [id])
    }

    pub fn set_instructions(&self, id: DossierId, text: &str) -> Result<()> {
        self.dossier(id)?;
        let sql = "UPDATE dossiers SET instructions = ? WHERE id = ?";
        self.connection.run(sql, params![text.trim(), id]).map(drop)
    }

    /// Those of the dossiers around it, the outermost first, and then its own, each on new lines.
    pub fn inherited_instructions(&self, id: DossierId) -> Result<String> {
        let outer = self.dossier(id)?.parent_id.map(|parent| self.inherited_instructions(parent));
        Ok(format!("{}\n{}", outer.transpose()?.unwrap_or_default(), self.instructions(id)?).trim().into())
    }

    pub(crate) fn check_dossier(&self, id: Option<DossierId>) -> Result<()> {
        id.map_or(Ok(()), |id| self.dossier(id).map(drop))
    }
}
