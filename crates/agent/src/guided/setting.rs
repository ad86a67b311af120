//! What a request is made in: the document, the selection and the edits just before.

use serde_json::{Value, json};
use thalabus_document::Needle;
use thalabus_library::DocumentId;
use thalabus_models::Result;

use super::find::{Map, Part};
use crate::work::{Work, failed};
use crate::{Card, Entry, Selected};

/// The person's document. If they have none before them, they choose among those that fit the request.
pub(super) fn document(work: &mut Work<'_>) -> Result<DocumentId> {
    if let Some(id) = work.request.document {
        return Ok(id);
    }
    let ids: Vec<DocumentId> = work.library.documents().map_err(failed)?.iter().map(|it| it.id).collect();
    let id = match ids[..] {
        [] => return Err(failed("The library has no document yet. Open one first.")),
        [only] => only,
        _ => {
            let fetched =
                work.call("DocumentFetcher", json!({ "query": work.request.text })).map_err(failed)?;
            let ranked = fetched["documents"].as_array().into_iter().flatten();
            let mut ranks: serde_json::Map<String, Value> =
                ids.iter().map(|id| (id.to_string(), json!(0.5))).collect();
            ranks.extend(ranked.filter_map(|it| Some((it["id"].as_str()?.into(), it["rank"].clone()))));
            let asking = json!({ "selected_doc_ids": ranks, "title": "Which document do you mean?" });
            match work.call("DocumentSelector", asking).map_err(failed)?["selected"]
                .as_array()
                .map(Vec::as_slice)
            {
                Some([only]) => serde_json::from_value(only.clone()).map_err(failed)?,
                _ => return Err(failed("Choose one document for the agent to work on.")),
            }
        }
    };
    work.mention([id]);
    work.request.document = Some(id);
    Ok(id)
}

pub(super) fn selection(work: &Work<'_>, map: &Map<'_>) -> Vec<Part> {
    let part = |selected: &Selected| {
        let named = |&at: &usize| {
            map.id(at) == selected.element || map.outline.entries[at].node.id.as_str() == selected.element
        };
        let at = map.all().find(named)?;
        if selected.quote.is_empty() {
            return Some(Part::at(at));
        }
        let matches = Needle::new(&selected.quote).find(&map.texts[at]);
        Some(Part::words(at, matches.into_iter().nth(selected.occurrence.checked_sub(1)?)?))
    };
    work.request.selection.iter().filter_map(part).collect()
}

/// Those of the agent's latest edits to the document: this turn's, or else the last turn's.
pub(super) fn recent_cards(work: &Work<'_>, id: DocumentId) -> Vec<Card> {
    let cards = |entries: &[Entry]| -> Vec<Card> {
        let own = entries.iter().filter_map(|entry| match entry {
            Entry::Edit { document_id, changes, .. } if *document_id == id => Some(changes.clone()),
            _ => None,
        });
        own.flatten().collect()
    };
    let earlier = || work.earlier.last().map(|turn| cards(&turn.entries)).unwrap_or_default();
    Some(cards(&work.entries)).filter(|cards| !cards.is_empty()).unwrap_or_else(earlier)
}
