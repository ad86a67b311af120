//! DocumentImporter.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_formats::Format;
use thalabus_library::{DocumentInfo, DossierId, Library, LibraryError};

use crate::Caller;
use crate::error::Result;
use crate::reach::Files;
use crate::registry::Handler;

/// Add a DOCX, Markdown, HTML, text or CSV file to the library, and get its id. The file stays where it is.
/// Given a folder, list what is in it instead.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentImporter {
    /// A file, or a folder.
    path: PathBuf,
    /// dossier-N. By default the conversation's dossier, if it has one.
    #[schemars(with = "Option<String>")]
    dossier_id: Option<DossierId>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Output {
    Imported { document: DocumentInfo },
    Listed { folder: PathBuf, files: Vec<String>, folders: Vec<String> },
}

impl Handler for DocumentImporter {
    type Output = Output;
    const NAME: &'static str = "DocumentImporter";

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Output> {
        let path = Files::new(library, caller).read_one(&self.path)?;
        if !path.is_dir() {
            let dossier = self.dossier_id.or(caller.dossier);
            return Ok(Output::Imported { document: library.import_one(&path, dossier, &caller.author)? });
        }
        let entries =
            path.read_dir().map_err(|reason| LibraryError::CannotRead { path: path.clone(), reason })?;
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
        names.retain(|name| {
            let is_hidden = name.starts_with('.') || name.starts_with("~$");
            !is_hidden && Files::new(library, caller).read_one(&path.join(name)).is_ok()
        });
        names.sort();
        let (folders, mut files): (Vec<_>, Vec<_>) =
            names.into_iter().partition(|name| path.join(name).is_dir());
        files.retain(|name| Format::of(Path::new(name)).is_ok());
        Ok(Output::Listed { folder: path, files, folders })
    }
}
