//! doc_open, doc_save and doc_close.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_formats::Format;
use thalabus_library::{Conflict, DocumentId, DocumentInfo, Edit, Event, Library, Writing, real_path};

use super::{WORD, opened};
use crate::changes::untracked;
use crate::error::Result;
use crate::reach::Files;
use crate::registry::{Handler, TOOLS};
use crate::{Caller, Destination, Permission, ToolError};

/// Open a Word file for reading and editing. The other doc_* tools then work on it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocOpen {
    /// The path of a .docx file, or the id or name of one in the library.
    #[serde(alias = "file", alias = "file_path", alias = "filename", alias = "document_id")]
    path: String,
}

#[derive(Serialize)]
pub(crate) struct Opened {
    document_id: DocumentId,
    name: String,
    path: PathBuf,
    summary: String,
    properties: BTreeMap<String, String>,
    pending_changes: usize,
    /// DocumentComments lists them.
    comments: usize,
    conflicts: Vec<Conflict>,
    /// Those that have become available.
    tools: Vec<&'static str>,
}

impl Handler for DocOpen {
    type Output = Opened;
    const NAME: &'static str = "doc_open";
    const LABELS: &'static [&'static str] = &[WORD];

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Opened> {
        let info = self.find(library, caller)?;
        check_is_word(info.format)?;
        let snapshot = library.snapshot(info.id)?;
        let properties = snapshot.source.properties(&snapshot.document)?;
        library.set_opened(&caller.conversation, Some(info.id))?;
        Ok(Opened {
            document_id: info.id,
            name: info.name,
            path: info.path,
            properties: properties.into_iter().map(|(name, value)| (name.to_string(), value)).collect(),
            comments: snapshot.document.comments().len(),
            summary: snapshot.info.summary,
            pending_changes: snapshot.document.changes().len(),
            conflicts: library.conflicts(info.id)?,
            tools: TOOLS.iter().filter(|tool| tool.needs_open_document).map(|tool| tool.name).collect(),
        })
    }
}

impl DocOpen {
    fn find(&self, library: &mut Library, caller: &Caller) -> Result<DocumentInfo> {
        let path = Path::new(&self.path);
        let reached = Files::new(library, caller).read_one(path);
        if !reached.as_ref().is_ok_and(|path| path.exists()) {
            if let Ok(id) = self.path.parse() {
                return Ok(library.document(id)?);
            }
            let mut named = library.documents()?;
            named.retain(|document| document.name == self.path || document.path == path);
            if named.len() > 1 {
                let ids: Vec<String> =
                    named.iter().map(|it| format!("{} ({})", it.id, it.path.display())).collect();
                return Err(ToolError::invalid(format!(
                    "Several documents have that name: {}. Give one's id.",
                    ids.join(", ")
                )));
            }
            if let Some(document) = named.pop() {
                return Ok(document);
            }
        }
        let path = reached?;
        check_is_word(Format::of(&path)?)?;
        Ok(library.import_one(&path, caller.dossier, &caller.author)?)
    }
}

fn check_is_word(format: Format) -> Result<()> {
    if format != Format::Docx {
        return Err(ToolError::invalid(
            "doc_open takes Word files. For others, use DocumentImporter, DocumentLoader and DocumentEditor.",
        ));
    }
    Ok(())
}

/// Save the open Word document. Pending changes go into it as tracked changes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocSave {
    /// Write a copy here, and leave the document's own file as it is.
    #[serde(alias = "output_path", alias = "output", alias = "file_path", alias = "filename")]
    path: Option<PathBuf>,
    /// Let the copy replace a file that is there, even that of another document in the library.
    #[serde(default)]
    overwrite: bool,
}

#[derive(Serialize)]
pub(crate) struct Saved {
    document_id: DocumentId,
    path: PathBuf,
    /// False if the file had everything already.
    file_written: bool,
    /// How many the file holds as tracked changes.
    tracked_changes: usize,
    /// Pending comments and properties, which Word cannot track. The file has them as if accepted.
    written_untracked: Vec<String>,
    version: Option<u32>,
    event: Event,
}

impl Handler for DocSave {
    type Output = Saved;
    const NAME: &'static str = "doc_save";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Saved> {
        let document_id = opened(library, caller)?;
        let own = library.document(document_id)?.path;
        let mut files = Files::new(library, caller);
        let path = self.path.filter(|path| !path.as_os_str().is_empty()).map(|path| files.write(&path));
        files.check()?;
        let is_elsewhere = |path: &PathBuf| real_path(path).ok().as_ref() != Some(&own);
        let (path, document, file_written, version) = match path.filter(is_elsewhere) {
            Some(path) => {
                thalabus_export::check_word_ending(&own, &path)?;
                let destination = Destination::check(Some(library), caller, &path, &[], self.overwrite)?;
                let snapshot = library.snapshot(document_id)?;
                (
                    destination.write(&snapshot.source.write(&snapshot.document)?)?,
                    snapshot.document,
                    true,
                    None,
                )
            }
            None => {
                let (outcome, ()) = library.edit(document_id, &caller.author, |document| {
                    if caller.permission == Permission::Propose && !untracked(&document.changes()).is_empty()
                    {
                        caller.may_decide(
                            "Saving changes that Word cannot track, such as comments and properties,",
                        )?;
                    }
                    let edit =
                        Edit { document: document.clone(), label: "Save".into(), writing: Writing::Save };
                    Ok::<_, ToolError>((edit, ()))
                })?;
                (own, outcome.snapshot.document, outcome.file_written, outcome.version)
            }
        };
        let event = Event::FileSaved { document_id, path: path.clone(), author: caller.author.clone() };
        library.emit(&event)?;
        let changes = document.changes();
        let written_untracked = untracked(&changes);
        let tracked_changes = changes.len() - written_untracked.len();
        Ok(Saved { document_id, path, file_written, tracked_changes, written_untracked, version, event })
    }
}

/// Close the open Word document. Changes that were not saved stay pending in the library.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocClose {}

#[derive(Serialize)]
pub(crate) struct Closed {
    document_id: DocumentId,
    /// Whether the library holds edits that the file does not.
    unsaved: bool,
}

impl Handler for DocClose {
    type Output = Closed;
    const NAME: &'static str = "doc_close";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Closed> {
        let document_id = opened(library, caller)?;
        let unsaved = library.is_ahead_of_file(document_id)?;
        library.set_opened(&caller.conversation, None)?;
        Ok(Closed { document_id, unsaved })
    }
}
