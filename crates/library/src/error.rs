//! Why the library refused. Each message says what to try.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use strum::IntoStaticStr;
use thalabus_document::EditError;
use thalabus_formats::FormatError;

use crate::{ConversationId, DocumentId, DossierId, SelectionId};

pub type Result<T, E = LibraryError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum LibraryError {
    #[error("There is no document {0}. DocumentFetcher lists the documents and their ids.")]
    UnknownDocument(DocumentId),
    #[error("There is no dossier {0}. DocumentFetcher lists the dossiers and their ids.")]
    UnknownDossier(DossierId),
    #[error("{0} has no version {1}. DocumentVersionManager's LIST shows its versions.")]
    UnknownVersion(DocumentId, u32),
    #[error("There is no request {0}. Call DocumentSelector again to make a new one.")]
    UnknownSelection(SelectionId),
    #[error("There is no {0}. It may have been deleted: start a new conversation.")]
    UnknownConversation(ConversationId),
    #[error("{0}")]
    Refused(String),
    #[error("Cannot read {}: {reason}. Check its name and its permissions.", .path.display())]
    CannotRead { path: PathBuf, reason: io::Error },
    #[error(
        "Cannot write {}: {reason}. Nothing was changed. Make the file and its folder writable, \
         close it in other programs, and try again.",
        .path.display()
    )]
    CannotWrite { path: PathBuf, reason: io::Error },
    #[error("{} has been moved or deleted. Put it back, or save the document to write it anew.", .0.display())]
    FileMissing(PathBuf),
    #[error(
        "{} was changed by another program and cannot be read now, so it is left as it is. \
         Repair it, or move it away and save the document to write it anew. {reason}",
        .path.display()
    )]
    FileUnreadable { path: PathBuf, reason: String },
    #[error(
        "{} was changed by another program in places that were also edited here. Nothing was written. \
         Review the conflicts (DocumentChangeManager's LIST shows them), then try again.",
        .0.display()
    )]
    FileChanged(PathBuf),
    #[error(
        "The library is damaged ({0}), and has been left as it is. Your files are not affected. \
         Restore library.sqlite from a backup, or move it away to start a new library."
    )]
    DamagedLibrary(String),
    #[error("The library was written by a newer release of Thalabus. Update Thalabus to open it.")]
    NewerLibrary,
    #[error("The library cannot be used just now ({0}). Check that its folder is writable and has room.")]
    LibraryUnavailable(String),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl LibraryError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Format(error) => error.code(),
            Self::Edit(error) => error.code(),
            other => other.into(),
        }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |reason| Self::CannotRead { path: path.into(), reason }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |reason| Self::CannotWrite { path: path.into(), reason }
    }

    pub(crate) fn damaged(reason: impl ToString) -> Self {
        Self::DamagedLibrary(reason.to_string())
    }
}

impl From<rusqlite::Error> for LibraryError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::damaged(error),
            Some(_) => Self::LibraryUnavailable(error.to_string()),
        }
    }
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(LibraryError::Refused(reason.into()))
}
