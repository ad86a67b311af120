//! DocumentEditor: turns one edit, or a batch of them, into pending changes.

mod markup;
mod request;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::Mode;
use thalabus_library::{DocumentId, Edit, Library, Target, Writing, signature};
use ts_rs::TS;

use self::request::EditRequest;
use crate::error::Result;
use crate::registry::{Handler, MANAGEMENT};
use crate::{Caller, PendingChange, ToolError};

/// Propose edits to a document or chapter. Each becomes a pending change, marked with the class
/// thalabus-edit, that a person accepts or rejects.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentEditor {
    /// docid-N, or docid-N-cM for chapter M. May be left out while only one document is loaded.
    #[schemars(with = "Option<String>")]
    doc_or_chapter_id: Option<Target>,
    #[serde(flatten)]
    edit: EditRequest,
    /// Several edits in place of one `operation`. They are made in order: all of them, or none.
    edits: Option<Vec<EditRequest>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Proposed {
    pub document_id: DocumentId,
    pub revision: u32,
    /// Those made or amended. Empty where an edit changed nothing, or took back the author's own proposal.
    pub changes: Vec<PendingChange>,
    pub file_written: bool,
}

impl Handler for DocumentEditor {
    type Output = Proposed;
    const NAME: &'static str = "DocumentEditor";
    const LABELS: &'static [&'static str] = &["DocumentEditor", MANAGEMENT];

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Proposed> {
        let requests = match self.edits.filter(|edits| !edits.is_empty()) {
            Some(_) if !self.edit.is_blank() => {
                return Err(ToolError::invalid(
                    "With `edits`, give each edit's arguments inside it, not beside it.",
                ));
            }
            Some(edits) => edits,
            None => vec![self.edit],
        };
        let count = requests.len();
        let locate = |index: usize, error: ToolError| match count {
            1 => error,
            _ => ToolError::new(
                error.code,
                format!("Edit {} of {count}: {error} No edit was made.", index + 1),
            ),
        };
        let compile =
            |(index, request): (usize, EditRequest)| request.compile().map_err(|it| locate(index, it));
        let steps = requests.into_iter().enumerate().map(compile).collect::<Result<Vec<_>>>()?;
        let label = if count == 1 { steps[0].label.clone() } else { format!("{count} edits") };
        let target = self.doc_or_chapter_id.map_or_else(|| loaded_target(library, caller), Ok)?;

        let (outcome, changes) = library.edit(target.document, &caller.author, |document| {
            let mut transaction = document.edit(Mode::Suggest(signature(&caller.author)));
            for (index, step) in steps.iter().enumerate() {
                let applied = transaction.apply(target.scope(), &step.elements, step.operation.clone());
                applied.map_err(|error| locate(index, error.into()))?;
            }
            let edited = transaction.finish();
            let edit = Edit { document: edited.document, label: label.clone(), writing: Writing::Later };
            Ok::<_, ToolError>((edit, edited.changes))
        })?;
        Ok(Proposed {
            document_id: target.document,
            revision: outcome.snapshot.info.revision,
            changes: changes.into_iter().map(Into::into).collect(),
            file_written: outcome.file_written,
        })
    }
}

/// Every document has a p-1, so this never guesses between two.
fn loaded_target(library: &Library, caller: &Caller) -> Result<Target> {
    match library.loaded(&caller.conversation)?.as_slice() {
        [] => {
            Err(ToolError::invalid("No document is loaded. Give doc_or_chapter_id, or call DocumentLoader."))
        }
        [only] => Ok(*only),
        [first, .., last] if first.document == last.document => Ok(first.document.into()),
        several => {
            let ids: Vec<String> = several.iter().map(ToString::to_string).collect();
            Err(ToolError::invalid(format!(
                "Give doc_or_chapter_id, since several are loaded: {}.",
                ids.join(", ")
            )))
        }
    }
}
