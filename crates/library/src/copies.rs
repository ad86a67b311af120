//! Tells whose file a copy would replace.

use std::path::{Path, PathBuf};

use crate::{DocumentId, Library, LibraryError, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    /// A file that the library does not know.
    File,
    /// Also while its file is missing.
    Document(DocumentId),
    /// One of the database's files.
    Library,
}

/// The file that writing to `path` would write, whether or not it exists.
pub fn real_path(path: &Path) -> Result<PathBuf> {
    let in_real_folder = || {
        let absolute = std::path::absolute(path)?;
        let folder = dunce::canonicalize(absolute.parent().unwrap_or(&absolute))?;
        Ok(folder.join(absolute.file_name().unwrap_or_default()))
    };
    dunce::canonicalize(path).or_else(|_| in_real_folder()).map_err(LibraryError::writing(path))
}

impl Library {
    /// `path` is what [`real_path`] gave.
    pub fn occupant(&self, path: &Path) -> Result<Occupant> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(match self.document_at(&path.to_string_lossy())? {
            Some(document) => Occupant::Document(document.id),
            None if path.parent() == Some(self.home()) && is_library_file(&name) => Occupant::Library,
            None if path.exists() => Occupant::File,
            None => Occupant::Nothing,
        })
    }
}

fn is_library_file(name: &str) -> bool {
    name.starts_with(crate::database::FILE) || name == "library.lock"
}
