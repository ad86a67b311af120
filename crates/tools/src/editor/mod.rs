//! DocumentEditor: turns one edit, or a batch of them, into pending changes.

mod markup;
mod request;
mod step;

use schemars::JsonSchema;
use serde::Deserialize;
use thalabus_library::{Library, Target};

use self::request::EditRequest;
use crate::error::Result;
use crate::loader::implied_target;
use crate::proposal::propose;
use crate::registry::{Handler, MANAGEMENT};
use crate::{Caller, Proposed, ToolError};

/// Propose edits to a document or chapter. Each becomes a pending change, marked with the class
/// thalabus-edit, that a person accepts or rejects.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentEditor {
    /// docid-N, or docid-N-cM for chapter M. May be left out while only one document is loaded or open.
    #[schemars(with = "Option<String>")]
    doc_or_chapter_id: Option<Target>,
    #[serde(flatten)]
    edit: EditRequest,
    /// Several edits in place of one `operation`. They are made in order: all of them, or none.
    edits: Option<Vec<EditRequest>>,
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
        let target = self.doc_or_chapter_id.map_or_else(|| implied_target(library, caller), Ok)?;

        propose(library, caller, target.document, &label, |transaction, before| {
            steps.iter().enumerate().try_for_each(|(index, step)| {
                step.apply(transaction, before, target.scope()).map_err(|error| locate(index, error))
            })
        })
    }
}
