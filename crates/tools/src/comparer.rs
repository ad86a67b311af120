//! DocumentComparer.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_formats::Format;
use thalabus_library::{DocumentId, Library, signature};
use ts_rs::TS;

use crate::error::Result;
use crate::reach::Files;
use crate::registry::Handler;
use crate::{Caller, Destination, Reading, ToolError};

/// Compare two documents, files or versions into a Word redline: accepting its changes gives the new one,
/// and rejecting them the old. Neither changes, and their own pending changes count as accepted.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentComparer {
    /// docid-N, or the path of a file.
    #[serde(alias = "document_id")]
    old: String,
    /// docid-N, or the path of a file. By default the same document.
    new: Option<String>,
    /// A version of `old`. By default its present state or, without `new`, the original.
    old_version: Option<u32>,
    /// A version of `new`. By default its present state.
    new_version: Option<u32>,
    /// The name on the redline's changes, if not the caller's. Only a person may choose it.
    author: Option<String>,
    /// Where the redline goes. By default it becomes a new document in the library.
    #[serde(alias = "output_path", alias = "output")]
    path: Option<PathBuf>,
    /// Let the redline replace a file that is there, even that of another document in the library.
    #[serde(default)]
    overwrite: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Compared {
    /// The new document, unless a path was given.
    pub document_id: Option<DocumentId>,
    pub path: PathBuf,
    /// How many tracked changes the redline has.
    pub differences: usize,
}

impl Handler for DocumentComparer {
    type Output = Compared;
    const NAME: &'static str = "DocumentComparer";
    const PERSONAL: &'static [&'static str] = &["author"];

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Compared> {
        let mut files = Files::new(library, caller);
        let (old, new, path) = self.locate(&mut files);
        // An approval has to name the pictures too, so a refusal that can be approved waits until they are known.
        let unapproved = match files.check() {
            Err(refusal) if refusal.unapproved_action().is_some() => Some(refusal),
            checked => checked.map(|()| None)?,
        };
        let mut read = |side: PathBuf, version: Option<u32>| {
            Reading::of(Some(library), side, version).map_err(|error| unapproved.clone().unwrap_or(error))
        };
        let new = new.unwrap_or_else(|| old.clone());
        let old = read(old, self.old_version.or(self.new.is_none().then_some(1)))?;
        let new = read(new, self.new_version)?;
        let mut files = Files::new(library, caller);
        self.locate(&mut files);
        old.note_pictures(&mut files);
        new.note_pictures(&mut files);
        files.check()?;
        let author = match self.author.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            Some(name) => caller.may_act_as_person("Signing with another name", "author").map(|()| name)?,
            None => &caller.author,
        };
        if let Some(path) = &path {
            let destination =
                Destination::check(Some(library), caller, path, &[&old.path, &new.path], self.overwrite)?;
            return write_comparison(&old, &new, author, destination);
        }
        let (bytes, differences) =
            thalabus_export::compare(&old.original(), &new.original(), &signature(author))?;
        let dossier =
            self.old.parse().ok().map(|id| library.document(id)).transpose()?.and_then(|it| it.dossier_id);
        let stem = new.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{stem} (comparison).{}", old.word_ending());
        let created =
            library.create(&name, Format::Docx, bytes, dossier.or(caller.dossier), &caller.author)?;
        Ok(Compared { document_id: Some(created.id), path: created.path, differences })
    }
}

impl DocumentComparer {
    /// The old side, the new one, and where the redline goes.
    fn locate(&self, files: &mut Files<'_>) -> (PathBuf, Option<PathBuf>, Option<PathBuf>) {
        let mut side = |name: &str| {
            if name.parse::<DocumentId>().is_ok() { name.into() } else { files.read(name.as_ref()) }
        };
        (side(&self.old), self.new.as_deref().map(side), self.path.as_ref().map(|path| files.write(path)))
    }
}

pub fn write_comparison(
    old: &Reading,
    new: &Reading,
    author: &str,
    destination: Destination,
) -> Result<Compared> {
    let ending = old.word_ending();
    if !destination.path().extension().is_some_and(|given| given.eq_ignore_ascii_case(&ending)) {
        return Err(ToolError::invalid(format!(
            "The redline is a Word file. Give it a name that ends in .{ending}."
        )));
    }
    let (bytes, differences) =
        thalabus_export::compare(&old.original(), &new.original(), &signature(author))?;
    Ok(Compared { document_id: None, path: destination.write(&bytes)?, differences })
}
