//! DocumentExporter.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::EnumString;
use thalabus_document::Verdict;
use thalabus_export::{Changes, Output, export};
use thalabus_formats::Format;
use thalabus_library::{DocumentId, Event, Library};
use ts_rs::TS;

use crate::error::Result;
use crate::reach::Files;
use crate::registry::Handler;
use crate::{Caller, Destination, Reading};

/// Write a copy of a document as DOCX, PDF, Markdown, HTML or text. The document itself does not change.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentExporter {
    /// docid-N.
    #[serde(alias = "doc_or_chapter_id")]
    #[schemars(with = "String")]
    document_id: DocumentId,
    /// Where the copy goes. Its ending chooses the format: .docx, .pdf, .md, .html or .txt.
    #[serde(alias = "output_path", alias = "output")]
    path: PathBuf,
    /// What becomes of pending changes: a "redline" shows them, a "clean" copy has them accepted, and an
    /// "unchanged" one rejected. By default redline from Word to Word, and otherwise clean.
    copy: Option<CopyKind>,
    /// Leave out comments and metadata.
    #[serde(default, alias = "scrubbed")]
    scrub: bool,
    /// Let the copy replace a file that is there, even that of another document in the library.
    #[serde(default)]
    overwrite: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, EnumString, TS)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CopyKind {
    Redline,
    Clean,
    Unchanged,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Exported {
    pub path: PathBuf,
    pub copy: CopyKind,
    /// How many the document has. `copy` says what became of them.
    pub pending_changes: usize,
    /// What the copy lacks.
    pub warnings: Vec<String>,
}

impl Handler for DocumentExporter {
    type Output = Exported;
    const NAME: &'static str = "DocumentExporter";

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Exported> {
        let reading = Reading::from(library.snapshot(self.document_id)?);
        let mut files = Files::new(library, caller);
        let path = files.write(&self.path);
        reading.note_pictures(&mut files);
        files.check()?;
        let destination = Destination::check(Some(library), caller, &path, &[&reading.path], self.overwrite)?;
        let exported = write_copy(&reading, destination, self.copy, self.scrub)?;
        let (document_id, path) = (self.document_id, exported.path.clone());
        library.emit(&Event::FileSaved { document_id, path, author: caller.author.clone() })?;
        Ok(exported)
    }
}

pub fn write_copy(
    reading: &Reading,
    destination: Destination,
    copy: Option<CopyKind>,
    scrub: bool,
) -> Result<Exported> {
    let original = &reading.original();
    let output = Output::named(destination.path(), original.path)?;
    let stays_word = original.format == Format::Docx && output == Output::Editable(Format::Docx);
    let copy = copy.unwrap_or(if stays_word && !scrub { CopyKind::Redline } else { CopyKind::Clean });
    let changes = match copy {
        CopyKind::Redline => Changes::Shown,
        CopyKind::Clean => Changes::Resolved(Verdict::Accept),
        CopyKind::Unchanged => Changes::Resolved(Verdict::Reject),
    };
    let exported = export(original, output, changes, scrub)?;
    let pending_changes = original.document.changes().len();
    Ok(Exported {
        path: destination.write(&exported.bytes)?,
        copy,
        pending_changes,
        warnings: exported.warnings,
    })
}
