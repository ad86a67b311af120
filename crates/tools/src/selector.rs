//! DocumentSelector: leaves a request in the library, which the window shows as a dialog.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_library::{
    Candidate, DocumentId, DossierId, Library, Selection, SelectionAnswer, SelectionId, SelectionRequest,
};
use ts_rs::TS;

use crate::error::Result;
use crate::fetcher::sort_best_first;
use crate::registry::Handler;
use crate::{Caller, RankedDocument, ToolError};

const POLL: Duration = Duration::from_millis(100);

/// Ask the person to choose among documents, in a dialog in the window.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentSelector {
    /// Document ids, each with its rank: from 0.5, somewhat relevant, to 1, highly relevant.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, f64>")]
    selected_doc_ids: BTreeMap<DocumentId, f64>,
    /// Offer all the documents of this dossier.
    #[schemars(with = "Option<String>")]
    dossier_id: Option<DossierId>,
    title: Option<String>,
    subtitle: Option<String>,
    /// Get the answer to an earlier call, instead of asking anew.
    #[schemars(with = "Option<String>")]
    selection_id: Option<SelectionId>,
    /// How long to wait for the answer. By default the call returns at once.
    #[serde(default)]
    wait_seconds: u16,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum SelectionStatus {
    Pending,
    Answered,
    Cancelled,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Selected {
    pub selection_id: SelectionId,
    pub status: SelectionStatus,
    pub title: String,
    pub subtitle: String,
    /// Those offered, the best first.
    pub documents: Vec<RankedDocument>,
    /// Those that the person chose.
    pub selected: Vec<DocumentId>,
}

impl Handler for DocumentSelector {
    type Output = Selected;
    const NAME: &'static str = "DocumentSelector";
    const LABELS: &'static [&'static str] = &["UserInteraction"];

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Selected> {
        let id = self.selection_id.map_or_else(|| self.ask(library), Ok)?;
        let deadline = Instant::now() + Duration::from_secs(self.wait_seconds.into());
        while library.selection(id)?.answer.is_none() && Instant::now() < deadline {
            // Nobody has the id of a new request yet, so nobody could fetch its answer.
            if caller.stop.is_cancelled() && self.selection_id.is_none() {
                library.answer_selection(id, &SelectionAnswer::Cancelled)?;
            }
            caller.check_not_stopped()?;
            std::thread::sleep(POLL);
        }
        let Selection { request, answer, .. } = library.selection(id)?;
        let (status, selected) = match answer {
            None => (SelectionStatus::Pending, Vec::new()),
            Some(SelectionAnswer::Cancelled) => (SelectionStatus::Cancelled, Vec::new()),
            Some(SelectionAnswer::Chosen(chosen)) => (SelectionStatus::Answered, chosen),
        };
        let SelectionRequest { title, subtitle, candidates } = request;
        let documents = described(library, candidates)?;
        Ok(Selected { selection_id: id, status, title, subtitle, documents, selected })
    }
}

impl DocumentSelector {
    fn ask(&self, library: &Library) -> Result<SelectionId> {
        if self.selected_doc_ids.values().any(|rank| !(0.0..=1.0).contains(rank)) {
            return Err(ToolError::invalid("Give each document a rank from 0.5 to 1."));
        }
        let ranked = self.selected_doc_ids.iter().map(|(&id, &rank)| Candidate { id, rank: Some(rank) });
        let mut documents = described(library, ranked.collect())?;
        sort_best_first(&mut documents);
        let in_dossier = self.dossier_id.map(|id| library.documents_in(id)).transpose()?.unwrap_or_default();
        let unranked =
            in_dossier.into_iter().filter(|document| !self.selected_doc_ids.contains_key(&document.id));
        documents.extend(unranked.map(|document| RankedDocument { document, rank: None }));
        if documents.is_empty() {
            return Err(ToolError::invalid(
                "There is nothing to choose from. Give selected_doc_ids, or the dossier_id of a dossier with documents.",
            ));
        }
        Ok(library.request_selection(&SelectionRequest {
            title: self.title.clone().unwrap_or_else(|| "Select documents".into()),
            subtitle: self.subtitle.clone().unwrap_or_default(),
            candidates: documents.iter().map(|it| Candidate { id: it.document.id, rank: it.rank }).collect(),
        })?)
    }
}

fn described(library: &Library, candidates: Vec<Candidate>) -> Result<Vec<RankedDocument>> {
    let describe = |Candidate { id, rank }| Ok(RankedDocument { document: library.document(id)?, rank });
    candidates.into_iter().map(describe).collect()
}
