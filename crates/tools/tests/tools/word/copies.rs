use thalabus_tools::{Caller, Reach};

use super::*;

const REVISED: &str = "doc.element.xpath('//w:delText/text() | //w:ins//w:t/text()')";

fn exported(desk: &mut Desk, name: &str, mut arguments: Value) -> std::path::PathBuf {
    (arguments["document_id"], arguments["path"]) = (json!("docid-1"), json!(desk.path(name)));
    desk.call("DocumentExporter", arguments);
    desk.path(name)
}

#[test]
fn a_word_copy_is_a_redline_unless_it_is_to_be_clean_or_unchanged() {
    let mut desk = Desk::opened(&paragraph("Pay in 30 days."), &[]);
    desk.swap("30", "45");
    assert_eq!(judged(&exported(&mut desk, "a.docx", json!({})), REVISED), json!(["30", "45"]));
    assert_eq!(
        judged(&exported(&mut desk, "a.docx", json!({"copy": "clean"})), TEXTS),
        json!(["Pay in 45 days."])
    );
    assert_eq!(
        std::fs::read(exported(&mut desk, "a.docx", json!({"copy": "unchanged"}))).unwrap(),
        desk.bytes()
    );
    assert_eq!(each(&desk.changes("LIST", json!({}))["changes"], "after"), ["45"]);
}

#[test]
fn a_scrubbed_copy_names_nobody_and_has_no_comments() {
    let mut desk = contract();
    desk.caller.author = "Private name".into();
    desk.swap("Buyer", "Customer");
    desk.call("doc_set_property", json!({"name": "author", "value": "Private name"}));
    desk.call(
        "DocumentComments",
        json!({"operation": "ADD", "element_ids": "12.1", "text": "Private remark"}),
    );
    let has_private = "any(b'Private' in part.blob for part in doc.part.package.iter_parts())";
    assert_eq!(judged(&exported(&mut desk, "a.docx", json!({})), has_private), true);
    for copy in ["clean", "redline"] {
        assert_eq!(
            judged(&exported(&mut desk, "a.docx", json!({"scrub": true, "copy": copy})), has_private),
            false
        );
    }
}

#[test]
fn a_copy_replaces_neither_its_document_nor_a_library_file_by_accident() {
    let mut desk = contract();
    desk.import("other.md", "Other\n");
    let (own, other) = (desk.path("library/../report.docx"), desk.path("other.md"));
    let to = |path: &Path, overwrite: bool| json!({"document_id": "docid-1", "path": path, "overwrite": overwrite});
    let mut refused = vec![to(&own, true), to(&other, false), to(&desk.path("library/library.sqlite"), true)];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&own, desk.path("link.docx")).unwrap();
        refused.push(to(&desk.path("link.docx"), true));
    }
    for arguments in refused {
        assert_eq!(desk.refusal("DocumentExporter", arguments).code, "file_in_use");
    }
    desk.call("DocumentExporter", to(&other, true));
    assert!(std::fs::read_to_string(other).unwrap().starts_with("# Terms"));
}

#[test]
fn an_agent_writes_new_files_and_replaces_none() {
    let mut desk = contract();
    desk.caller = Caller { reach: Reach::Asking(vec![desk.path("")]), ..Caller::agent("Agent", "test") };
    let path = exported(&mut desk, "a.docx", json!({}));
    assert_eq!(desk.refusal("doc_save", json!({"path": path, "overwrite": true})).code, "approval_required");
}

#[test]
fn pending_changes_of_any_format_become_a_word_redline() {
    let mut desk = Desk::with("notes.md", "# Terms\n\nPay in 30 days.\n");
    desk.replace("p-1", "30", "45");
    assert_eq!(
        judged(&exported(&mut desk, "a.docx", json!({"copy": "redline"})), REVISED),
        json!(["30", "45"])
    );
}

#[test]
fn two_versions_are_compared_into_a_new_document() {
    let mut desk = contract();
    desk.swap("Buyer", "Customer");
    desk.changes("COMMIT", json!({}));
    desk.swap("monthly", "weekly");
    let compared = desk.call("DocumentComparer", json!({"old": "docid-1", "new_version": 2}));
    assert_eq!((&compared["document_id"], &compared["differences"]), (&json!("docid-2"), &json!(1)));
    assert_eq!(judged(Path::new(compared["path"].as_str().unwrap()), REVISED), json!(["Buyer", "Customer"]));
}

#[test]
fn a_document_is_compared_with_a_file_of_another_format() {
    let mut desk = Desk::opened(&paragraph("Pay in 30 days."), &[]);
    let (theirs, redline) = (desk.path("theirs.md"), desk.path("redline.docx"));
    std::fs::write(&theirs, "Pay in 60 days.\n").unwrap();
    desk.call("DocumentComparer", json!({"old": "docid-1", "new": theirs, "path": redline}));
    assert_eq!(judged(&redline, REVISED), json!(["30", "60"]));
    let onto_input = json!({"old": "docid-1", "new": redline, "path": redline});
    assert_eq!(desk.refusal("DocumentComparer", onto_input).code, "file_in_use");
}

#[test]
fn a_copy_runs_a_heading_into_its_clause_and_sets_in_the_sub_clauses() {
    let clause = |level: u8, mark: &str, text: &str| {
        item(level, &run(text))
            .replace("<w:numPr>", r#"<w:pStyle w:val="Titre1"/><w:numPr>"#)
            .replace("</w:pPr>", &format!("<w:rPr>{mark}</w:rPr></w:pPr>"))
    };
    let body =
        [clause(1, "<w:vanish/>", "Fees"), paragraph(". Pay:"), clause(2, "", "rent"), clause(2, "", "tax")];
    let mut desk = Desk::opened(&body.concat(), &[("styles", STYLES), ("numbering", &numbering())]);
    let text = std::fs::read_to_string(exported(&mut desk, "a.txt", json!({}))).unwrap();
    assert_eq!(text, "12.1 Fees. Pay:\n     (a) rent\n     (b) tax\n");
}

#[test]
fn a_markdown_copy_keeps_the_footnotes() {
    let reference = r#"<w:r><w:footnoteReference w:id="1"/></w:r>"#;
    let note = format!(
        r#"<w:footnote w:id="1">{}{}</w:footnote>"#,
        paragraph("Before tax."),
        paragraph("In euros.")
    );
    let body = format!("<w:p>{}{reference}{}</w:p>", run("Fees"), run(" apply."));
    let mut desk = Desk::opened(&body, &[("footnotes", &note)]);
    let markdown = std::fs::read_to_string(exported(&mut desk, "a.md", json!({}))).unwrap();
    assert_eq!(markdown, "Fees[^1] apply.\n\n[^1]: Before tax.\n\n    In euros.\n");
}
