//! One process's connection to the library.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::Connection;
use thalabus_document::Document;
use thalabus_formats::Source;

use crate::database::{self, Queries};
use crate::head::Head;
use crate::{DocumentId, DocumentInfo, LibraryError, Result};

/// Any number of these, in any number of processes, may have the same folder open.
pub struct Library {
    pub(crate) connection: Connection,
    /// The most recently used last.
    pub(crate) cache: Vec<Head>,
    pub(crate) last_event: u32,
    home: PathBuf,
    data_version: i64,
}

/// A document as it stands. Cheap to take, since trees share their nodes.
#[derive(Clone)]
pub struct Snapshot {
    pub info: DocumentInfo,
    pub document: Document,
    /// The file that the document was read from, and that its spans point into.
    pub source: Arc<Source>,
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Snapshot").field("info", &self.info).finish_non_exhaustive()
    }
}

impl Library {
    /// `THALABUS_HOME`, or else a folder in the platform's data folder.
    pub fn default_home() -> Result<PathBuf> {
        let chosen = std::env::var_os("THALABUS_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(dirs::data_local_dir()?.join("thalabus"))).ok_or_else(|| {
            LibraryError::Refused("This account has no data folder. Set THALABUS_HOME to a folder.".into())
        })
    }

    pub fn exists(home: &Path) -> bool {
        home.join(database::FILE).exists()
    }

    /// Creates the library if the folder has none.
    pub fn open(home: &Path) -> Result<Self> {
        let connection = database::open(home)?;
        let home = dunce::canonicalize(home).map_err(LibraryError::reading(home))?;
        let last_event = connection.value("SELECT coalesce(max(id), 0) FROM events", [])?;
        let mut library = Self { connection, cache: Vec::new(), last_event, home, data_version: 0 };
        library.changed_elsewhere()?;
        Ok(library)
    }

    /// For a process that is about to end, which frees large trees much faster than dropping them.
    pub fn close(self) {
        std::mem::forget(self.cache);
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Whether another connection has written since the last call. Cheap enough to poll.
    pub fn changed_elsewhere(&mut self) -> Result<bool> {
        let version = self.connection.value("PRAGMA data_version", [])?;
        Ok(std::mem::replace(&mut self.data_version, version) != version)
    }

    /// Catches up with other processes, and takes in an outside change to the file.
    /// Cheap enough to poll while neither has happened: compare `info.revision`.
    pub fn snapshot(&mut self, id: DocumentId) -> Result<Snapshot> {
        Ok(self.head(id)?.snapshot())
    }
}
