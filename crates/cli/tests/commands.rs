//! The program as a person runs it.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Shell(TempDir);

impl Shell {
    fn with(name: &str, content: &str) -> Self {
        let shell = Self(TempDir::new().unwrap());
        fs::write(shell.0.path().join(name), content).unwrap();
        shell
    }

    fn output(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_thalabus"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("THALABUS_HOME", "library")
            .env_remove("THALABUS_AUTHOR");
        command.output().unwrap()
    }

    #[track_caller]
    fn run(&self, arguments: &[&str]) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn complaint(&self, arguments: &[&str]) -> String {
        let output = self.output(arguments);
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }

    #[track_caller]
    fn call(&self, tool: &str, arguments: Value) -> Value {
        serde_json::from_str(&self.run(&["call", tool, &arguments.to_string()])).unwrap()
    }

    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }
}

#[test]
fn read_and_replace_need_no_library() {
    let shell = Shell::with("a.md", "Due in *January*,\r\nor January.\r\n");
    assert_eq!(shell.run(&["read", "a.md"]), "Due in January, or January.\n");
    assert!(shell.run(&["read", "a.md", "--html"]).starts_with("<p id=\"p-1\">Due in <em>"));
    shell.run(&["replace", "a.md", "January", "March", "-o", "b.md"]);
    assert_eq!(shell.file("b.md").unwrap(), "Due in *March*,\r\nor March.\r\n");
    assert!(!shell.0.path().join("library").exists());
}

#[test]
fn a_failed_command_says_what_to_try_and_writes_nothing() {
    let shell = Shell::with("a.md", "Due in January.\n");
    assert!(
        shell
            .complaint(&["replace", "a.md", "Januray", "March", "-o", "b.md"])
            .contains("nearest text is \"Due")
    );
    assert!(
        shell.complaint(&["replace", "a.md", "January", "March", "-o", "b.docx"]).contains("ending in .md")
    );
    assert!(shell.complaint(&["accept", "a.md", "-o", "b.md"]).contains("Only a Word file"));
    assert!(shell.complaint(&["import", "absent.md"]).contains("Cannot read absent.md"));
    assert_eq!((shell.file("b.md"), shell.file("b.docx")), (None, None));
}

#[test]
fn a_replacement_in_a_word_file_is_tracked_until_it_is_accepted_or_rejected() {
    let shell = Shell(TempDir::new().unwrap());
    shell.call("DocumentCreator", json!({"document_name": "a.docx", "document_text": "Due in January."}));
    shell.run(&["replace", "library/documents/a.docx", "January", "March", "-o", "b.docx"]);
    assert!(shell.run(&["read", "b.docx", "--html"]).contains("thalabus-delete"));
    for (verb, text) in [("accept", "Due in March.\n"), ("reject", "Due in January.\n")] {
        shell.run(&[verb, "b.docx", "-o", "c.docx"]);
        assert_eq!(shell.run(&["read", "c.docx", "--html"]), format!("<p id=\"p-1\">{}</p>\n", text.trim()));
    }
}

#[test]
fn a_comparison_leads_from_the_old_text_to_the_new() {
    let shell = Shell::with("old.md", "Due in January.\n");
    shell.run(&["replace", "old.md", "January", "March", "-o", "new.md"]);
    shell.run(&["compare", "old.md", "new.md", "-o", "redline.docx"]);
    for (kind, original) in [("--unchanged", "old.md"), ("--clean", "new.md")] {
        shell.run(&["export", "redline.docx", kind, "-o", "copy.md"]);
        assert_eq!(shell.file("copy.md"), shell.file(original));
    }
    shell.run(&["export", "redline.docx", "--redline", "-o", "redline.pdf"]);
    assert!(fs::read(shell.0.path().join("redline.pdf")).unwrap().starts_with(b"%PDF"));
    assert!(shell.complaint(&["export", "old.md", "-o", "old.md"]).contains("own file"));
    assert!(!shell.0.path().join("library").exists());
}

#[test]
fn calls_share_one_conversation_and_the_settings() {
    let shell = Shell::with("a.md", "Due in January.\n");
    shell.run(&["config", "author", "Counsel"]);
    assert_eq!(shell.run(&["dossier", "create", "Case"]), "dossier-1\n");
    let import: Value =
        serde_json::from_str(&shell.run(&["import", "a.md", "--dossier", "dossier-1", "--json"])).unwrap();
    assert_eq!((&import["documents"][0]["type"], &import["failed"]), (&json!("MD"), &json!([])));
    shell.call("DocumentLoader", json!({"doc_or_chapter_id": "docid-1"}));
    let edited = shell
        .call("DocumentEditor", json!({"operation": "REPLACE_TEXT", "elementIds": "p-1", "text": "Paid."}));
    assert_eq!(edited["changes"][0]["author"], "Counsel");
    shell.call("DocumentChangeManager", json!({"operation": "COMMIT", "doc_or_chapter_id": "docid-1"}));
    assert_eq!(shell.file("a.md").unwrap(), "Paid.\n");
    shell.run(&["undo", "docid-1"]);
    assert_eq!(shell.file("a.md").unwrap(), "Due in January.\n");
}

#[test]
fn a_failed_call_prints_its_error_as_json() {
    let shell = Shell(TempDir::new().unwrap());
    for (tool, arguments, code) in
        [("Editor", "{}", "unknown_tool"), ("DocumentLoader", "{id", "invalid_arguments")]
    {
        let output = shell.output(&["call", tool, arguments]);
        assert!(!output.status.success());
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["error"]["code"], code);
    }
}

#[test]
fn processes_that_import_edit_and_commit_at_once_lose_nothing() {
    let lines = |word: &str| (1..=24).map(|n| format!("{word} {n}.\n\n")).collect::<String>();
    let shell = &Shell::with("a.md", &lines("Old"));
    let work = |worker: usize| {
        assert_eq!(shell.run(&["import", "a.md"]), "docid-1\ta.md\n");
        for n in (1..=24).filter(|n| n % 4 == worker) {
            let edit = json!({
                "operation": "REPLACE_TEXT", "doc_or_chapter_id": "docid-1", "element_ids": format!("p-{n}"),
                "text": format!("New {n}.")
            });
            let change = shell.call("DocumentEditor", edit)["changes"][0]["id"].take();
            let commit = json!({"operation": "COMMIT", "doc_or_chapter_id": "docid-1", "change_ids": change});
            shell.call("DocumentChangeManager", commit);
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|worker| drop(scope.spawn(move || work(worker)))));
    assert_eq!(shell.file("a.md").unwrap(), lines("New"));
    let history =
        shell.call("DocumentVersionManager", json!({"operation": "LIST", "doc_or_chapter_id": "docid-1"}));
    assert_eq!(history["versions"].as_array().unwrap().len(), 25);
}
