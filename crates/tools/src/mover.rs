//! DocumentMover.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_library::{DocumentId, DossierId, Library};
use ts_rs::TS;

use crate::Caller;
use crate::error::Result;
use crate::registry::Handler;

/// Move a document to another dossier. Its file stays where it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentMover {
    /// docid-N.
    #[schemars(with = "String")]
    document_id: DocumentId,
    /// dossier-N.
    #[schemars(with = "String")]
    target_dossier_id: DossierId,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Moved {
    pub document_id: DocumentId,
    /// At most one.
    pub previous_dossier_ids: Vec<DossierId>,
    pub target_dossier_id: DossierId,
}

impl Handler for DocumentMover {
    type Output = Moved;
    const NAME: &'static str = "DocumentMover";

    fn run(self, library: &mut Library, _: &Caller) -> Result<Moved> {
        let Self { document_id, target_dossier_id } = self;
        let previous = library.move_document(document_id, Some(target_dossier_id))?;
        Ok(Moved { document_id, previous_dossier_ids: Vec::from_iter(previous), target_dossier_id })
    }
}
