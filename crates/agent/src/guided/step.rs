//! Carries out one step of a request, through the tools.

use serde_json::{Value, json};
use thalabus_library::DocumentId;
use thalabus_models::{Model, Result};

use super::answer::answer;
use super::examples::NOTE;
use super::find::{Finder, Map, Part, Search};
use super::form::Asker;
use super::setting::{document, recent_cards, selection};
use super::wording::Wording;
use crate::work::{Work, failed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Replace,
    Reword,
    RewordSelection,
    Add,
    Delete,
    Format,
    Convert,
    Merge,
    Move,
    Comment,
    Question,
    Undo,
    Create,
    /// A tool and its operation, which take nothing but the document.
    Manage(&'static str, &'static str),
    Other,
}

const CHANGES: &str = "DocumentChangeManager";
const VERSIONS: &str = "DocumentVersionManager";

pub(super) const ACTIONS: &[(&str, Action)] = &[
    ("replace", Action::Replace),
    ("rewrite", Action::Reword),
    ("insert", Action::Add),
    ("delete", Action::Delete),
    ("format", Action::Format),
    ("convert", Action::Convert),
    ("merge", Action::Merge),
    ("move", Action::Move),
    ("comment", Action::Comment),
    ("question", Action::Question),
    ("undo", Action::Undo),
    ("create", Action::Create),
    ("commit", Action::Manage(CHANGES, "COMMIT")),
    ("save", Action::Manage(CHANGES, "SAVE")),
    ("reset", Action::Manage(VERSIONS, "RESET")),
    ("purge", Action::Manage(VERSIONS, "DELETE_VERSIONS")),
    ("other", Action::Other),
];

pub(super) fn take(work: &mut Work<'_>, model: &mut dyn Model, action: Action, request: &str) -> Result<()> {
    let stop = work.stop;
    match action {
        Action::Other => {
            return Err(failed(
                "The agent cannot do that. It can edit a document, and answer questions about it.",
            ));
        }
        Action::Create => {
            let mut asker = Asker { model, stop };
            let name = asker
                .form(&NOTE)
                .given("Request", request)
                .quote_needed("Text", &mut Wording::of_request(request))?;
            return call(work, "DocumentCreator", json!({ "document_name": name.text() }));
        }
        _ => {}
    }
    let id = document(work)?;
    let snapshot = work.library.snapshot(id).map_err(failed)?;
    work.show(&snapshot);
    let (map, instructions) = (Map::of(&snapshot.document), work.instructions());
    if map.body.is_empty() && !matches!(action, Action::Add | Action::Undo | Action::Manage(..)) {
        return Err(failed("This document has no text yet."));
    }
    let (selection, recent) = (selection(work, &map), recent_cards(work, id));
    let edited = |at: &usize| recent.iter().any(|card| card.element_ids.iter().any(|id| id == map.id(*at)));
    let touched = map.all().filter(edited).map(Part::at).collect();
    let search = Search::new(&map);
    let asker = Asker { model, stop };
    let mut finder = Finder {
        asker,
        map: &map,
        search,
        request,
        clues: request.into(),
        selection,
        touched,
        value: None,
        favoured: Default::default(),
        instructions: &instructions,
    };
    work.status("Finding the place…");
    let edits = match action {
        Action::Replace => finder.replace()?,
        Action::Add => finder.add()?,
        Action::Delete => finder.delete()?,
        Action::Format => finder.format()?,
        Action::Convert => finder.convert()?,
        Action::Merge => finder.merge()?,
        Action::Move => finder.shift()?,
        Action::Reword => {
            let passages = finder.passages_to_reword()?;
            return reword(work, &mut finder, id, &passages);
        }
        Action::RewordSelection => {
            let passages = finder.passages(finder.selection.clone());
            return reword(work, &mut finder, id, &passages);
        }
        Action::Comment => return comment(work, &mut finder, id),
        Action::Question => return answer(work, finder.asker.model, &map, request, &finder.selection),
        Action::Undo if recent.is_empty() => {
            return Err(failed("The agent has proposed nothing to take back."));
        }
        Action::Undo => {
            let ids: Vec<&str> = recent.iter().map(|card| card.id.as_str()).collect();
            return call(
                work,
                CHANGES,
                json!({ "operation": "REJECT", "doc_or_chapter_id": id, "change_ids": ids }),
            );
        }
        Action::Manage(tool, operation) => {
            return call(work, tool, json!({ "operation": operation, "doc_or_chapter_id": id }));
        }
        Action::Create | Action::Other => Vec::new(),
    };
    edit(work, id, edits)
}

fn call(work: &mut Work<'_>, tool: &str, arguments: Value) -> Result<()> {
    match work.call(tool, arguments) {
        // The record has the person's answer.
        Err(error) if error.code != "declined" => Err(failed(error)),
        _ => Ok(()),
    }
}

fn edit(work: &mut Work<'_>, id: DocumentId, edits: Vec<Value>) -> Result<()> {
    call(work, "DocumentEditor", json!({ "doc_or_chapter_id": id, "edits": edits }))
}

/// Each paragraph's changes appear as soon as it is done, and stay if the person stops.
fn reword(work: &mut Work<'_>, finder: &mut Finder<'_>, id: DocumentId, passages: &[Part]) -> Result<()> {
    let paragraphs: Vec<&[Part]> = passages.chunk_by(|one, other| one.first() == other.first()).collect();
    let mut is_changed = false;
    for (index, pieces) in paragraphs.iter().enumerate() {
        work.status(match paragraphs.len() {
            1 => "Rewording…".into(),
            count => format!("Rewording paragraph {} of {count}…", index + 1),
        });
        let edits =
            pieces.iter().rev().filter_map(|piece| finder.reword(piece, paragraphs.len() > 1).transpose());
        let edits = edits.collect::<Result<Vec<Value>>>()?;
        if !edits.is_empty() {
            is_changed = true;
            edit(work, id, edits)?;
        }
    }
    if !is_changed {
        work.note("The model left the text as it is.");
    }
    Ok(())
}

fn comment(work: &mut Work<'_>, finder: &mut Finder<'_>, id: DocumentId) -> Result<()> {
    let mut wording = Wording::of_request(finder.request);
    let mut form = finder.asker.form(&NOTE).given("Request", finder.request);
    let (text, place) = (form.quote_needed("Text", &mut wording)?, form.quote("Place", &mut wording)?);
    let place = finder.place(place, &wording);
    let part = finder.find_in(place.as_ref(), None)?.parts.swap_remove(0);
    let words = finder.on_words("ADD", &part, "quote", json!({}));
    let arguments = json!({
        "operation": "ADD", "document_id": id, "text": text.sentence(),
        "element_ids": words["element_ids"], "quote": words["quote"], "occurrence": words["occurrence"],
    });
    call(work, "DocumentComments", arguments)
}
