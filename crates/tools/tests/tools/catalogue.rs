//! Finding, creating, moving and offering documents.

use serde_json::{Value, json};
use thalabus_tools::TOOLS;

use crate::support::{Desk, each};

/// docid-1 is in dossier-1, docid-2 in dossier-2 inside it, and docid-3 in none.
fn stocked() -> Desk {
    let mut desk = Desk::empty();
    let outer = desk.library.create_dossier("Client", None).unwrap().id;
    desk.library.create_dossier("Case", Some(outer)).unwrap();
    for (name, text, dossier) in [
        ("Letter", "About the lease.", json!("dossier-1")),
        ("Lease agreement", "Terms.", json!("dossier-2")),
        ("Lease", "Notes.", Value::Null),
    ] {
        desk.call(
            "DocumentCreator",
            json!({"document_name": name, "document_text": text, "dossier_id": dossier}),
        );
    }
    desk
}

#[test]
fn documents_are_fetched_by_name_dossier_and_id() {
    let mut desk = stocked();
    let mut fetched = |arguments| each(&desk.call("DocumentFetcher", arguments)["documents"], "id").join(" ");
    assert_eq!(fetched(json!({"query": "LEASE"})), "docid-3 docid-2 docid-1");
    assert_eq!(fetched(json!({"query": "agreemnet"})), "docid-2");
    assert_eq!(fetched(json!({"query": "invoice"})), "");
    assert_eq!(fetched(json!({"dossier_id": "dossier-1"})), "docid-1 docid-2");
    assert_eq!(fetched(json!({"document_ids": "docid-3,docid-2", "dossier_id": "dossier-2"})), "docid-2");
    assert_eq!(
        desk.refusal("DocumentFetcher", json!({"document_ids": ["docid-9"]})).code,
        "unknown_document"
    );
}

#[test]
fn an_unknown_dossier_changes_nothing() {
    let mut desk = stocked();
    let moved = json!({"document_id": "docid-1", "target_dossier_id": "dossier-9"});
    assert_eq!(desk.refusal("DocumentMover", moved).code, "unknown_dossier");
    let created = json!({"document_name": "Memo", "dossier_id": "dossier-9"});
    assert_eq!(desk.refusal("DocumentCreator", created).code, "unknown_dossier");
}

#[test]
fn a_new_document_has_the_format_of_its_name_and_can_be_edited() {
    for (name, format) in [("Memo", "MD"), ("Memo.html", "Html"), ("Memo.docx", "Docx")] {
        let mut desk = Desk::empty();
        let text = "<h1>Memo</h1><p>Some <b>bold</b> words.</p>";
        let created = desk.call("DocumentCreator", json!({"document_name": name, "document_text": text}));
        assert_eq!(created["type"], format);
        assert_eq!(
            desk.html(),
            "<h1 id=\"h1-1\">Memo</h1>\n<p id=\"p-1\">Some <strong>bold</strong> words.</p>\n"
        );
    }
    for name in ["Empty", "Empty.html", "Empty.docx", "Empty.txt"] {
        let mut desk = Desk::empty();
        desk.call("DocumentCreator", json!({"document_name": name}));
        desk.edit(json!({"operation": "APPEND_ELEMENT_AFTER", "text": "<p>First.</p>"}));
        assert_eq!(desk.changes("COMMIT", json!({}))["file_written"], true);
    }
}

#[test]
fn a_new_file_stays_in_the_library_and_replaces_no_other() {
    let mut desk = Desk::empty();
    for name in ["../Plan: A/B", "../Plan: A/B", "..", &"é".repeat(300)] {
        assert_eq!(desk.call("DocumentCreator", json!({"document_name": name}))["name"], name);
    }
    assert_eq!(std::fs::read_dir(desk.library.home().join("documents")).unwrap().count(), 4);
}

#[test]
fn ranked_documents_are_offered_best_first() {
    let mut desk = stocked();
    let asked = desk.call("DocumentSelector", json!({"selected_doc_ids": {"docid-1": 0.5, "docid-3": 1.0}}));
    assert_eq!(each(&asked["documents"], "id"), ["docid-3", "docid-1"]);
    assert_eq!(desk.refusal("DocumentSelector", json!({})).code, "invalid_arguments");
    assert_eq!(
        desk.refusal("DocumentSelector", json!({"selected_doc_ids": {"docid-9": 1}})).code,
        "unknown_document"
    );
}

#[test]
fn every_tool_has_a_description_and_a_flat_schema() {
    for tool in TOOLS {
        let schema = tool.schema();
        assert!(!tool.description().is_empty() && schema["type"] == "object", "{}", tool.name);
        assert!(!schema.to_string().contains("$ref"), "{}", tool.name);
    }
}
