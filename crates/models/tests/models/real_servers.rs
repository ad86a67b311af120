//! A real `llama-server` and a real Ollama with SmolLM2-135M, where they are installed.

use std::ffi::OsString;
use std::io::{ErrorKind, Write, stderr};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;
use thalabus_models::{Chat, Endpoint, Message, Model, ModelError, Prompt, Provider, Stop, test_model};

use crate::assert_fails;
use crate::streams::{ask, connect, endpoint};

const KEY: &str = "sk-secret";

struct Running(Child);

impl Running {
    /// Returns once it answers at `endpoint`.
    fn start(command: &mut Command, endpoint: &Endpoint) -> Option<Self> {
        let mut server = match command.stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                // Unlike `eprintln!`, this is not captured.
                let note = format!("SKIPPED: {} was not found\n", command.get_program().display());
                stderr().write_all(note.as_bytes()).unwrap();
                return None;
            }
            spawned => Self(spawned.unwrap()),
        };
        let answers = (0..600).any(|_| {
            assert_eq!(server.0.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(200));
            endpoint.list_models_with(Some(KEY.into())).is_ok()
        });
        assert!(answers);
        Some(server)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Ollama ends its own children on this signal.
        Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().unwrap();
        self.0.wait().unwrap();
    }
}

fn program(variable: &str, name: &str) -> OsString {
    env::var_os(variable).unwrap_or(name.into())
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// For a context of 512 tokens and replies of 64.
fn assert_behaves(endpoint: &Endpoint) {
    let (model, stop) = (|| connect(endpoint, Some(KEY)), Stop::new());
    assert_eq!(endpoint.list_models_with(Some(KEY.into())).unwrap(), [endpoint.model.as_str()]);
    assert!(!model().calls_tools(&stop).unwrap());

    let messages = [Message::User { text: "What is the capital of France?".into() }];
    let city = json!({ "type": "string", "enum": ["Paris", "Rome"] });
    let schema = json!({ "type": "object", "properties": { "city": city }, "required": ["city"] });
    let (chat, mut pieces) = (Chat { messages: &messages, tools: &[], format: Some(&schema) }, Vec::new());
    let reply = model().chat(chat, &stop, &mut |piece| pieces.push(piece.to_owned())).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&reply.text).unwrap(), json!({ "city": "Paris" }));
    assert!(pieces.len() > 1 && pieces.concat() == reply.text);

    let primer = "Name each capital.\n\nCountry: Italy\nCapital: Rome";
    let prompt = Prompt { primer, case: "Country: France\nCapital:" };
    assert_eq!(model().pick(prompt, &["Oslo", "Paris"], &stop).unwrap(), 1);

    assert_fails(ask(model(), &"word ".repeat(600)), &ModelError::TooLong.to_string());
    assert_fails(ask(model(), "Write a long story about a lighthouse."), "cut off at the length limit");
}

#[test]
fn llama_server() {
    let port = free_port();
    let endpoint = endpoint(Provider::LlamaServer, &format!("http://localhost:{port}"), "smol");
    let options = format!("--port {port} --alias smol --api-key {KEY} -c 512 -n 64 --temp 0 --threads 1");
    let mut command = Command::new(program("LLAMA_SERVER", "llama-server"));
    command.arg("--model").arg(test_model().unwrap()).args(options.split(' '));
    let Some(_server) = Running::start(&mut command, &endpoint) else { return };

    assert_behaves(&endpoint);
    assert_fails(ask(connect(&endpoint, Some("sk-wrong")), "Hello"), "does not accept the key");
    assert_fails(ask(connect(&endpoint, None), "Hello"), "needs a key");
}

#[test]
fn ollama() {
    let (home, url) = (TempDir::new().unwrap(), format!("http://127.0.0.1:{}", free_port()));
    let endpoint = Endpoint { context_size: Some(512), ..endpoint(Provider::Ollama, &url, "smol:latest") };
    let ollama = || {
        let mut command = Command::new(program("OLLAMA", "ollama"));
        command.current_dir(&home).env("HOME", home.path()).env("OLLAMA_MODELS", home.path());
        command.env("OLLAMA_HOST", &url).env("OLLAMA_NO_CLOUD", "1");
        command
    };
    let Some(_server) = Running::start(ollama().arg("serve"), &endpoint) else { return };
    assert_fails(ask(connect(&endpoint, None), "Hello"), "has no model");

    let parameters =
        ["num_predict 64", "temperature 0", "num_thread 1"].map(|it| format!("PARAMETER {it}\n"));
    let recipe = format!("FROM {}\n{}", test_model().unwrap().display(), parameters.concat());
    fs::write(home.path().join("Modelfile"), recipe).unwrap();
    assert!(ollama().args(["create", "smol"]).output().unwrap().status.success());
    assert_behaves(&endpoint);
}
