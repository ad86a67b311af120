//! Where a copy may be written.

use std::path::{Path, PathBuf};

use thalabus_library::{DocumentId, Library, LibraryError, Occupant, real_path, write_atomically};

use crate::error::Result;
use crate::{Caller, Permission, ToolError};

/// A path that a copy may be written to.
pub struct Destination(PathBuf);

impl Destination {
    /// Refuses the files that the copy is made from, the library's database and, unless `overwrite` is set,
    /// the files of its other documents. Only a person may replace any file, or confirm a call that says so.
    pub fn check(
        library: Option<&Library>,
        caller: &Caller,
        path: &Path,
        sources: &[&Path],
        overwrite: bool,
    ) -> Result<Self> {
        let path = real_path(path)?;
        let refuse =
            |reason: String| Err(ToolError::new("file_in_use", format!("{} is {reason}", path.display())));
        if sources.iter().any(|source| real_path(source).is_ok_and(|source| source == path)) {
            return refuse("the document's own file. Give the copy another name.".into());
        }
        let unknown = if path.exists() { Occupant::File } else { Occupant::Nothing };
        match library.map_or(Ok(unknown), |library| library.occupant(&path))? {
            Occupant::Nothing => {}
            Occupant::Library => return refuse("part of the library. Give the copy another name.".into()),
            Occupant::Document(id) if !overwrite => return refuse(belongs_to(id)),
            // Whoever confirmed the call saw only its arguments.
            Occupant::File if !overwrite && caller.permission == Permission::Confirmed => {
                return refuse(
                    "there already. Give the copy another name, or set overwrite to replace it.".into(),
                );
            }
            Occupant::Document(_) | Occupant::File => {
                caller.may_decide(format!("Replacing {}", path.display()))?
            }
        }
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn write(self, bytes: &[u8]) -> Result<PathBuf> {
        match write_atomically(&self.0, bytes) {
            Ok(()) => Ok(self.0),
            Err(reason) => Err(LibraryError::CannotWrite { path: self.0, reason }.into()),
        }
    }
}

fn belongs_to(id: DocumentId) -> String {
    format!("the file of {id} in the library. Give the copy another name, or set overwrite to replace it.")
}
