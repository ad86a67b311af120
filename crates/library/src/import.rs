//! Adds documents: a person's files, which stay where they are, and new ones in the library's folder.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use rusqlite::params;
use serde::Serialize;
use thalabus_formats::{Format, Source};
use ts_rs::TS;
use walkdir::{DirEntry, WalkDir};

use crate::catalogue::summary;
use crate::database::{Queries, writing};
use crate::error::refuse;
use crate::head::Head;
use crate::packing::Named;
use crate::person::now;
use crate::states::PackedBase;
use crate::versions::ORIGINAL;
use crate::{DocumentId, DocumentInfo, DossierId, Library, LibraryError, Result, VersionKind, files};

/// File systems allow 255 bytes, and a number and an extension follow.
const LONGEST_FILE_STEM: usize = 200;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Import {
    pub documents: Vec<DocumentInfo>,
    pub failed: Vec<ImportFailure>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportFailure {
    pub path: String,
    pub error: String,
}

/// Who adds a document, how, and where to.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    kind: VersionKind,
    dossier: Option<DossierId>,
    author: &'a str,
}

impl Library {
    /// Imports files, and the files in folders. One that fails does not stop the rest.
    /// A file that is already in the library keeps its id, and moves to `dossier` if one is given.
    pub fn import(&mut self, paths: &[PathBuf], dossier: Option<DossierId>, author: &str) -> Result<Import> {
        self.check_dossier(dossier)?;
        let arrival = Arrival { kind: VersionKind::Import, dossier, author };
        let mut import = Import::default();
        let walks = paths.iter().map(|path| WalkDir::new(path).sort_by_file_name().into_iter());
        for entry in walks.flat_map(|walk| walk.filter_entry(is_wanted)) {
            let (path, imported) = match entry {
                Ok(entry) if entry.path().is_dir() => continue,
                Ok(entry) => (entry.path().to_owned(), self.import_file(entry.path(), arrival)),
                Err(error) => {
                    let path = error.path().unwrap_or(Path::new("")).to_owned();
                    let reason = error.into_io_error().unwrap_or_else(|| ErrorKind::Other.into());
                    (path.clone(), Err(LibraryError::CannotRead { path, reason }))
                }
            };
            match imported {
                Ok(document) => import.documents.push(document),
                Err(error @ (LibraryError::DamagedLibrary(_) | LibraryError::LibraryUnavailable(_))) => {
                    return Err(error);
                }
                Err(error) => {
                    import
                        .failed
                        .push(ImportFailure { path: path.display().to_string(), error: error.to_string() });
                }
            }
        }
        Ok(import)
    }

    /// Like [`Self::import`] for one file, with the reason as an error if it fails.
    pub fn import_one(
        &mut self,
        path: &Path,
        dossier: Option<DossierId>,
        author: &str,
    ) -> Result<DocumentInfo> {
        self.check_dossier(dossier)?;
        self.import_file(path, Arrival { kind: VersionKind::Import, dossier, author })
    }

    /// Writes a new file in the library's folder, under a name that no other file has, and adds it.
    pub fn create(
        &mut self,
        name: &str,
        format: Format,
        bytes: Vec<u8>,
        dossier: Option<DossierId>,
        author: &str,
    ) -> Result<DocumentInfo> {
        if name.trim().is_empty() {
            return refuse("Give the document a name.");
        }
        self.check_dossier(dossier)?;
        let source = Source::open(format, bytes)?;
        let path = self.write_new_file(name.trim(), format, source.bytes())?;
        let added =
            self.add(name.trim(), &path, source, Arrival { kind: VersionKind::Create, dossier, author });
        added.inspect_err(|_| drop(fs::remove_file(&path)))
    }

    fn write_new_file(&self, name: &str, format: Format, bytes: &[u8]) -> Result<PathBuf> {
        let folder = self.home().join("documents");
        fs::create_dir_all(&folder).map_err(LibraryError::writing(&folder))?;
        let (stem, extension) = match name.rsplit_once('.') {
            Some(parts) if Format::of(Path::new(name)) == Ok(format) => parts,
            _ => (name, format.extensions()[0]),
        };
        let options = sanitize_filename::Options { windows: true, truncate: false, replacement: "-" };
        let stem = sanitize_filename::sanitize_with_options(
            &stem[..stem.floor_char_boundary(LONGEST_FILE_STEM)],
            options,
        );
        let mut number = 0;
        loop {
            number += 1;
            let suffix = if number == 1 { String::new() } else { format!(" {number}") };
            let path = folder.join(format!("{stem}{suffix}.{extension}"));
            if self.document_at(text_of(&path)?)?.is_some() {
                continue;
            }
            let written =
                fs::File::create_new(&path).and_then(|mut file| file.write_all(bytes).and(file.sync_all()));
            match written {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(LibraryError::writing(&path)(error)),
                Ok(()) => return Ok(path),
            }
        }
    }

    fn import_file(&mut self, given: &Path, arrival: Arrival<'_>) -> Result<DocumentInfo> {
        let path = dunce::canonicalize(given).map_err(LibraryError::reading(given))?;
        if let Some(known) = self.document_at(text_of(&path)?)? {
            if arrival.dossier.is_some() {
                self.move_document(known.id, arrival.dossier)?;
            }
            return Ok(self.head(known.id)?.info);
        }
        let name = given.file_name().unwrap_or_default().to_string_lossy();
        self.add(&name, &path, files::open_source(&path)?, arrival)
    }

    fn add(&mut self, name: &str, path: &Path, source: Source, arrival: Arrival<'_>) -> Result<DocumentInfo> {
        let (format, path, time) = (Format::of(path)?, text_of(path)?, now());
        let (document, file_hash) = (source.read()?, files::hash(source.bytes()));
        let summary = summary(&document);
        let base = PackedBase::new(source, document);

        let transaction = writing(&self.connection)?;
        if let Some(added_meanwhile) = self.document_at(path)? {
            return Ok(added_meanwhile);
        }
        let id: DocumentId = transaction.value(
            "INSERT INTO documents (name, type, path, dossier, summary, modified)
             VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
            params![name, Named(format), path, arrival.dossier, summary, time],
        )?;
        let state = base.store(&transaction, id)?;
        transaction.run("INSERT INTO heads VALUES (?1, 1, ?2, ?2, ?3)", params![id, state.id, file_hash])?;
        transaction.run(
            "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)",
            params![id, ORIGINAL, state.id, Named(arrival.kind), arrival.author, time],
        )?;
        let info = self.document(id)?;
        transaction.commit()?;
        self.remember(Head {
            info: info.clone(),
            file: state.clone(),
            state,
            file_hash,
            stamp: None,
            problem: None,
        });
        Ok(info)
    }
}

/// Inside a folder, hidden files and Word's lock files are passed over.
fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || name.starts_with("~$"))
}

fn text_of(path: &Path) -> Result<&str> {
    path.to_str().map_or_else(|| refuse("The file's path is not valid Unicode. Rename it and try again."), Ok)
}
