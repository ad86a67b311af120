//! Turns a tool's result into entries, so that the person reads what the engine did.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::Value;
use thalabus_library::{DocumentId, Library, Snapshot, Target};
use thalabus_tools::ToolError;

use crate::call::Call;
use crate::{AUTHOR, Card, Entry, counted};

pub(crate) fn field<T: DeserializeOwned>(result: &Value, name: &str) -> T {
    T::deserialize(&result[name]).expect("a tool's result has the fields of its type")
}

/// Such as "chapter 2 of lease.docx".
pub(crate) fn named(library: &Library, target: Target) -> Result<String, ToolError> {
    let name = library.document(target.document)?.name;
    Ok(target.chapter.map_or(name.clone(), |number| format!("chapter {number} of {name}")))
}

pub(crate) fn entries(
    library: &mut Library,
    call: &Call,
    result: &Value,
    before: Option<&Snapshot>,
    approved: bool,
) -> Result<Vec<Entry>, ToolError> {
    let document_id: Option<DocumentId> = field(result, "document_id");
    if let Some(document_id) =
        document_id.filter(|_| result["changes"].is_array() && result["warnings"].is_array())
    {
        return Ok(proposed(&library.snapshot(document_id)?, call, result, before));
    }
    let chapter = call.target.filter(|target| document_id.is_none_or(|id| id == target.document));
    let name = chapter.or(document_id.map(Target::from)).map(|target| named(library, target));
    let name = name.transpose()?.unwrap_or_default();
    let count = |list: &str| result[list].as_array().map_or(0, Vec::len);
    let written = if result["file_written"] == true { ", and wrote the file" } else { "" };
    let (action, note) = (|text: String| Entry::Action { text }, |text: String| Entry::Note { text });
    let saved = || Entry::Saved { document_id, path: field(result, "path") };
    let entry = match (call.tool.name, call.operation()) {
        ("DocumentChangeManager", "REJECT") if !approved && count("rejected") > 0 => {
            let document_id = field(result, "document_id");
            let document_name = library.document(document_id)?.name;
            Entry::Withdrawn { document_id, document_name, change_ids: field(result, "rejected") }
        }
        ("DocumentChangeManager", "REJECT") if count("rejected") > 0 => {
            let rejected = counted(count("rejected") + count("taken_along"), "change");
            action(format!("Rejected {rejected} in {name}{written}."))
        }
        ("DocumentChangeManager", _) if count("accepted") > 0 => {
            action(format!("Accepted {} in {name}{written}.", counted(count("accepted"), "change")))
        }
        ("DocumentChangeManager", _) if !written.is_empty() => {
            Entry::Saved { document_id, path: library.document(field(result, "document_id"))?.path }
        }
        ("DocumentChangeManager", "DISMISS_CONFLICTS") => {
            action(format!("Dismissed the conflicts in {name}."))
        }
        ("DocumentChangeManager", "LIST") => note(format!("Listed the pending changes in {name}.")),
        ("DocumentVersionManager", "RESET") if !result["version"].is_null() => {
            action(format!("Reset {name} to the original{written}."))
        }
        ("DocumentVersionManager", "RESTORE") if !result["version"].is_null() => {
            action(format!("Restored an earlier version of {name}{written}."))
        }
        ("DocumentVersionManager", "DELETE_VERSIONS") => action(format!("Deleted the history of {name}.")),
        ("DocumentVersionManager", "LIST" | "DIFF") => note(format!("Read the history of {name}.")),
        ("doc_save", _) if !written.is_empty() => saved(),
        ("DocumentChangeManager" | "DocumentVersionManager" | "doc_save", _) => {
            note(format!("That left {name} as it was."))
        }
        ("DocumentExporter", _) => {
            Entry::Saved { document_id: call.target.map(|it| it.document), path: field(result, "path") }
        }
        ("DocumentComparer", _) => saved(),
        ("DocumentCreator", _) => action(format!("Created {name}.")),
        ("DocumentImporter", _) => match result["document"]["name"].as_str() {
            Some(name) => action(format!("Added {name} to the library.")),
            None => note("Listed a folder.".into()),
        },
        ("DocumentMover", _) => {
            action(format!("Moved {name} to {}.", library.dossier(field(result, "target_dossier_id"))?.name))
        }
        ("DocumentSelector", _) => note(format!("You chose {}.", counted(count("selected"), "document"))),
        ("DocumentFetcher", _) => note(format!("Found {}.", counted(count("documents"), "document"))),
        ("DocumentLoader", _) => note(format!("Loaded {name}.")),
        ("DocumentUnloader", _) => note(format!("Unloaded {name}.")),
        ("doc_open", _) => note(format!("Opened {}.", field::<String>(result, "name"))),
        ("doc_close", _) => note(format!("Closed {name}.")),
        _ => match call.text(&["query"]) {
            Some(query) => note(format!("Searched {name} for “{query}”.")),
            None => note(format!("Read in {name}.")),
        },
    };
    Ok(vec![entry])
}

fn proposed(after: &Snapshot, call: &Call, result: &Value, before: Option<&Snapshot>) -> Vec<Entry> {
    let (document_id, name) = (after.info.id, &after.info.name);
    let own = |snapshot: &Snapshot| {
        let changes = snapshot.document.changes().into_iter().filter(|change| change.author == AUTHOR);
        changes.map(|change| change.id.to_string()).collect::<Vec<String>>()
    };
    // An edit that puts the old words back, or deletes a proposed paragraph, leaves no change to report.
    let mut change_ids = before.map(own).unwrap_or_default();
    let left: HashSet<String> =
        if change_ids.is_empty() { HashSet::new() } else { HashSet::from_iter(own(after)) };
    change_ids.retain(|id| !left.contains(id));

    let changes: Vec<Card> = field(result, "changes");
    let mut entries = Vec::new();
    if !change_ids.is_empty() {
        entries.push(Entry::Withdrawn { document_id, document_name: name.clone(), change_ids });
    }
    if !changes.is_empty() {
        let warnings = field(result, "warnings");
        entries.push(Entry::Edit { document_id, document_name: name.clone(), changes, warnings });
    } else if call.arguments["direct"] == true {
        entries.push(Entry::Action { text: format!("Changed a comment in {name}.") });
    } else if entries.is_empty() {
        entries.push(Entry::Note { text: format!("An edit left {name} as it was.") });
    }
    if result["file_written"] == true {
        entries.push(Entry::Action { text: format!("Wrote the file of {name}, since write_through is on.") });
    }
    entries
}
