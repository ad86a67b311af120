//! A document to copy or compare: one of the library's, or any file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use thalabus_document::Document;
use thalabus_export::Original;
use thalabus_formats::{Format, Source};
use thalabus_library::{DocumentId, Library, Snapshot, open_source};

use crate::ToolError;
use crate::error::Result;
use crate::reach::Files;

pub struct Reading {
    pub path: PathBuf,
    format: Format,
    source: Arc<Source>,
    document: Document,
}

impl From<Snapshot> for Reading {
    fn from(Snapshot { info, document, source }: Snapshot) -> Self {
        Self { path: info.path, format: info.format, source, document }
    }
}

impl Reading {
    /// `name` is a document's id, or the path of a file that is read as it is on disk.
    pub fn of(library: Option<&mut Library>, name: impl AsRef<Path>, version: Option<u32>) -> Result<Self> {
        let path = name.as_ref();
        let id: Option<DocumentId> = path.to_str().and_then(|name| name.parse().ok());
        match (library.zip(id), version) {
            (Some((library, id)), Some(number)) => Ok(library.version(id, number)?.into()),
            (Some((library, id)), None) => Ok(library.snapshot(id)?.into()),
            (None, Some(_)) => {
                Err(ToolError::invalid("A file has no versions. Name two files, or a document's id."))
            }
            (None, None) => {
                Self::of_file(path).map_err(|it| ToolError::new(it.code, format!("{}: {it}", path.display())))
            }
        }
    }

    fn of_file(path: &Path) -> Result<Self> {
        let source = open_source(path)?;
        Ok(Self {
            path: path.into(),
            format: Format::of(path)?,
            document: source.read()?,
            source: source.into(),
        })
    }

    pub(crate) fn original(&self) -> Original<'_> {
        Original { format: self.format, path: &self.path, source: &self.source, document: &self.document }
    }

    /// A copy takes in the picture files that the text points at, and an agent may have written that text.
    pub(crate) fn note_pictures(&self, files: &mut Files<'_>) {
        for path in thalabus_export::picture_files(&self.original()) {
            files.read(&path);
        }
    }

    /// The ending of a Word file that is made from it.
    pub(crate) fn word_ending(&self) -> String {
        let own = self.path.extension().filter(|_| self.format == Format::Docx);
        own.map_or("docx".into(), |ending| ending.to_string_lossy().to_lowercase())
    }
}
