//! The one way in which tools edit: as one step in the library, reported with the changes that it made.

use serde::Serialize;
use thalabus_document::{Document, Edited, Mode, Transaction};
use thalabus_library::{DocumentId, Edit, Library, Writing, signature};
use ts_rs::TS;

use crate::addresses::check_no_new_remote_picture;
use crate::error::Result;
use crate::others::check_others_kept;
use crate::{Caller, PendingChange, Permission, ToolError};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proposed {
    pub document_id: DocumentId,
    pub revision: u32,
    /// Those made or amended. Empty where an edit changed nothing, or took back the author's own proposal.
    pub changes: Vec<PendingChange>,
    /// What accepting them would break, such as a cross-reference.
    pub warnings: Vec<String>,
    pub file_written: bool,
}

/// `label` names the step in the undo history. `edit` is also given the document as it was before.
pub(crate) fn propose(
    library: &mut Library,
    caller: &Caller,
    document_id: DocumentId,
    label: &str,
    edit: impl FnMut(&mut Transaction, &Document) -> Result<()>,
) -> Result<Proposed> {
    transact(library, caller, document_id, label, Mode::Suggest(signature(&caller.author)), edit)
}

pub(crate) fn transact(
    library: &mut Library,
    caller: &Caller,
    document_id: DocumentId,
    label: &str,
    mode: Mode,
    mut edit: impl FnMut(&mut Transaction, &Document) -> Result<()>,
) -> Result<Proposed> {
    store(library, caller, document_id, label, |document| {
        let mut transaction = document.edit(mode.clone());
        edit(&mut transaction, document)?;
        Ok(transaction.finish())
    })
}

pub(crate) fn store(
    library: &mut Library,
    caller: &Caller,
    document_id: DocumentId,
    label: &str,
    mut edit: impl FnMut(&Document) -> Result<Edited>,
) -> Result<Proposed> {
    let (outcome, (before, changes)) = library.edit(document_id, &caller.author, |before| {
        let Edited { document, changes } = edit(before)?;
        caller.check_has_seen(changes.iter().flat_map(|change| &change.elements))?;
        // Before anything that can be approved, since that approval would not show the address.
        if caller.permission != Permission::Decide {
            check_no_new_remote_picture(Some(before), &document)?;
        }
        check_others_kept(caller, before, &document)?;
        Ok::<_, ToolError>((
            Edit { document, label: label.into(), writing: Writing::Later },
            (before.clone(), changes),
        ))
    })?;
    let after = outcome.snapshot;
    Ok(Proposed {
        document_id,
        revision: after.info.revision,
        changes: PendingChange::list(changes, &after.document, || before.clone()),
        // The edit is stored by now, so a failure to look for warnings must not read as its failure.
        warnings: after
            .source
            .warnings(&before, &after.document)
            .unwrap_or_else(|error| vec![error.to_string()]),
        file_written: outcome.file_written,
    })
}
