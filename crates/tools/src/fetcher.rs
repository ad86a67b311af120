//! DocumentFetcher.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_library::{DocumentId, DocumentInfo, Dossier, DossierId, Library};
use ts_rs::TS;

use crate::Caller;
use crate::arguments::IdList;
use crate::error::Result;
use crate::registry::Handler;

const DEFAULT_LIMIT: usize = 100;
/// How alike a misspelt word must be to one of a name.
const LIKENESS: f64 = 0.75;

/// Find documents, and get their ids, names and summaries without loading them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentFetcher {
    /// Words of the document's name or opening lines.
    #[serde(alias = "name")]
    query: Option<String>,
    /// Only the documents in this dossier, and in those inside it.
    #[schemars(with = "Option<String>")]
    dossier_id: Option<DossierId>,
    /// Only these documents, such as "docid-1,docid-4".
    document_ids: Option<IdList<DocumentId>>,
    /// At most this many documents. 100 by default.
    limit: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Fetched {
    /// The best first.
    pub documents: Vec<RankedDocument>,
    /// How many matched, including any past the limit.
    pub total: usize,
    /// All the library's dossiers.
    pub dossiers: Vec<Dossier>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RankedDocument {
    #[serde(flatten)]
    pub document: DocumentInfo,
    /// From 0.5, somewhat relevant, to 1. `None` where nothing was searched for.
    pub rank: Option<f64>,
}

impl Handler for DocumentFetcher {
    type Output = Fetched;
    const NAME: &'static str = "DocumentFetcher";

    fn run(self, library: &mut Library, _: &Caller) -> Result<Fetched> {
        let mut documents =
            self.dossier_id.map_or_else(|| library.documents(), |id| library.documents_in(id))?;
        if let Some(IdList(ids)) = self.document_ids.filter(|IdList(ids)| !ids.is_empty()) {
            ids.iter().try_for_each(|&id| library.document(id).map(drop))?;
            let wanted: std::collections::HashSet<DocumentId> = ids.into_iter().collect();
            documents.retain(|document| wanted.contains(&document.id));
        }
        let query = self.query.unwrap_or_default().trim().to_lowercase();
        let ranked = |document: DocumentInfo| {
            let rank = if query.is_empty() { None } else { Some(rank(&query, &document)?) };
            Some(RankedDocument { document, rank })
        };
        let mut documents: Vec<RankedDocument> = documents.into_iter().filter_map(ranked).collect();
        sort_best_first(&mut documents);
        let total = documents.len();
        documents.truncate(self.limit.unwrap_or(DEFAULT_LIMIT));
        Ok(Fetched { documents, total, dossiers: library.dossiers()? })
    }
}

pub(crate) fn sort_best_first(documents: &mut [RankedDocument]) {
    documents.sort_by(|one, other| other.rank.unwrap_or(0.0).total_cmp(&one.rank.unwrap_or(0.0)));
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|char: char| !char.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// `query` is in lower case. `None` if the document has none of its words.
fn rank(query: &str, document: &DocumentInfo) -> Option<f64> {
    let (name, summary) = (document.name.to_lowercase(), document.summary.to_lowercase());
    if query == name || name.rsplit_once('.').is_some_and(|(stem, _)| query == stem) {
        return Some(1.0);
    }
    let score = |wanted: &str| {
        if name.contains(wanted) {
            0.9
        } else if words(&name).any(|word| strsim::normalized_damerau_levenshtein(word, wanted) >= LIKENESS) {
            0.6
        } else if summary.contains(wanted) {
            0.4
        } else {
            0.0
        }
    };
    let share = words(query).map(score).sum::<f64>() / words(query).count() as f64;
    (share > 0.0).then(|| (50.0 + 50.0 * share).round() / 100.0)
}
