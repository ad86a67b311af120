//! The doc_* tools: they work on the one Word document that a conversation has open.

pub(crate) mod matches;
pub(crate) mod paragraphs;
pub(crate) mod properties;
pub(crate) mod python;
pub(crate) mod reading;
pub(crate) mod session;
pub(crate) mod shown;
pub(crate) mod tables;

use thalabus_library::{DocumentId, Library, Snapshot};

use crate::error::Result;
use crate::{Caller, ToolError};

pub(crate) const WORD: &str = "WordEditor";

pub(crate) fn opened(library: &Library, caller: &Caller) -> Result<DocumentId> {
    library.opened(&caller.conversation)?.ok_or_else(|| {
        ToolError::new("no_open_document", "No Word document is open. Call doc_open with its path first.")
    })
}

fn snapshot(library: &mut Library, caller: &Caller) -> Result<Snapshot> {
    let id = opened(library, caller)?;
    Ok(library.snapshot(id)?)
}
