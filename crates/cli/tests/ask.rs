//! `thalabus ask` as a person runs it, against a server that follows a script.

#[path = "../../models/tests/models/mock.rs"]
#[allow(dead_code, reason = "other tests use the rest of it")]
mod mock;

use std::fs;
use std::process::{Command, Stdio};

use mock::{Mock, Response, respond};
use serde_json::{Value, json};
use tempfile::TempDir;

const LEASE: &str = "Rent is due in January.\n";

fn streamed(delta: Value, finish_reason: &str) -> Response {
    let choices = [json!({ "delta": delta }), json!({ "delta": {}, "finish_reason": finish_reason })];
    let events: String =
        choices.map(|choice| format!("data: {}\n\n", json!({ "choices": [choice] }))).concat();
    respond("200 OK", events + "data: [DONE]\n\n")
}

fn calling(name: &str, arguments: Value) -> Response {
    let function = json!({ "name": name, "arguments": arguments.to_string() });
    streamed(json!({ "tool_calls": [{ "index": 0, "id": "call", "function": function }] }), "tool_calls")
}

/// The request's last word says what the model does.
fn model(request: &mock::Request, _: usize) -> Response {
    let last = request.body["messages"].as_array().and_then(|messages| messages.last()).unwrap();
    match last["content"].as_str().unwrap_or_default().rsplit([' ', '\n']).next() {
        _ if request.body["tools"][0]["function"]["name"] == "report_ready" => {
            calling("report_ready", json!({}))
        }
        Some("edit") => calling(
            "DocumentEditor",
            json!({ "operation": "REPLACE_TEXT", "element_ids": "p-1", "text_to_be_replaced": "January", "text": "March" }),
        ),
        Some("commit") => {
            calling("DocumentChangeManager", json!({ "operation": "COMMIT", "doc_or_chapter_id": "docid-1" }))
        }
        Some("fail") => respond("401 Unauthorized", ""),
        Some("hang") => Response { hangs: true, ..respond("200 OK", "") },
        _ => streamed(json!({ "content": "Done.\u{1b}[2J" }), "stop"),
    }
}

struct Shell {
    folder: TempDir,
    server: Mock,
}

impl Shell {
    fn new() -> Self {
        let shell = Self { folder: TempDir::new().unwrap(), server: Mock::new(model) };
        fs::write(shell.folder.path().join("lease.md"), LEASE).unwrap();
        shell.run(&format!("models connect vllm any --no-check --url {}", shell.server.url));
        shell
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_thalabus"));
        command.args(line.split(' ')).current_dir(&self.folder).env_remove("THALABUS_MODEL");
        command.env("THALABUS_HOME", "library").env("DBUS_SESSION_BUS_ADDRESS", "unix:path=no-bus");
        command
    }

    /// Standard output and standard error.
    #[track_caller]
    fn ending(&self, line: &str, succeeds: bool) -> [String; 2] {
        let output = self.command(line).output().unwrap();
        let printed = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.success(), succeeds, "{printed:?}");
        printed
    }

    #[track_caller]
    fn run(&self, line: &str) -> [String; 2] {
        self.ending(line, true)
    }

    fn turn(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))[0]).unwrap()
    }

    fn file(&self) -> String {
        fs::read_to_string(self.folder.path().join("lease.md")).unwrap()
    }
}

#[test]
fn an_edit_is_printed_and_a_commit_needs_yes() {
    let shell = Shell::new();
    let [output, errors] = shell.run("ask edit --doc lease.md");
    let card = "change-1: replace at p-1 in lease.md\n  - January\n  + March\n";
    assert_eq!(output, format!("{card}Done.\\u{{1b}}[2J\nProposed 1 change.\n"));
    assert!(errors.contains("runs on a server on this computer"));

    let [output, errors] = shell.run("ask commit");
    assert!(output.ends_with("No changes were made.\n") && errors.contains("--yes"));
    assert_eq!(shell.file(), LEASE);
    shell.run("ask commit --yes");
    assert_eq!(shell.file(), LEASE.replace("January", "March"));
}

#[test]
fn the_conversation_and_its_document_last_until_another_is_wanted() {
    let shell = Shell::new();
    let context = |line: &str| {
        let request = &shell.turn(line)["request"];
        format!("{} {}", request["conversation"], request["document"]).replace('"', "")
    };
    assert_eq!(context("ask hello"), "conversation-1 null");
    shell.run(r#"call DocumentCreator {"document_name":"memo"}"#);
    assert_eq!(context("ask hello"), "conversation-1 docid-1");
    assert_eq!(context("ask hello --doc lease.md"), "conversation-1 docid-2");
    assert_eq!(context("ask hello"), "conversation-1 docid-2");
    assert_eq!(context("ask hello --new"), "conversation-2 docid-1");
}

#[test]
fn a_failure_says_why_and_sets_the_exit_status() {
    let shell = Shell::new();
    assert!(shell.ending("ask hello --doc docid-7", false)[1].contains("no document docid-7"));
    assert!(shell.ending("ask hello --doc gone.md", false)[1].contains("gone.md"));
    assert!(shell.ending("ask fail", false)[1].contains("key"));
}

#[test]
fn settings_and_standing_instructions_reach_the_model() {
    let shell = Shell::new();
    for line in [
        "dossier create Leases",
        "dossier instructions dossier-1 Formally.",
        "import lease.md --dossier dossier-1",
    ] {
        shell.run(line);
    }
    assert!(shell.ending("config target_agents some", false)[1].contains("`main`, `subagent`, `all`"));
    shell.run("config target_agents subagent");
    assert!(shell.run("config")[0].contains("enabled\ttrue\ntarget_agents\tsubagent\n"));
    shell.run("ask hello --doc docid-1");
    let sent = shell.server.requests().pop().unwrap().body.to_string();
    assert!(sent.contains("Formally.") && !sent.contains("doc_open"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_turn() {
    let shell = Shell::new();
    let child =
        shell.command("ask hang --json").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while shell.server.requests().len() < 2 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["entries"],
        json!([{ "kind": "stopped" }])
    );
}
