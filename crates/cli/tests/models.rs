//! `thalabus models` as a person runs it.

#[path = "../../models/tests/models/mock.rs"]
mod mock;

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use mock::{Mock, respond};
use tempfile::TempDir;

struct Shell {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl Shell {
    /// It has no keyring, and no model hub.
    fn new() -> Self {
        let hub = Mock::new(|_, _| respond("403 Forbidden", ""));
        let variables =
            vec![("HF_ENDPOINT", hub.url), ("DBUS_SESSION_BUS_ADDRESS", "unix:path=no-bus".into())];
        Self { folder: TempDir::new().unwrap(), variables }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("THALABUS_HOME", "library").env("HOME", self.folder.path()).envs(self.variables.clone());
        command
    }

    /// Whether it succeeded, and all that it printed.
    fn typing(&self, input: &str, line: &str) -> (bool, String) {
        let mut command = self.command(env!("CARGO_BIN_EXE_thalabus"));
        let output = command.args(line.split(' ')).stdin(file_of(input)).output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn expect(&self, input: &str, line: &str, outcome: Result<&str, &str>) {
        let (succeeded, printed) = self.typing(input, line);
        let (Ok(expected) | Err(expected)) = outcome;
        assert!(succeeded == outcome.is_ok() && printed.contains(expected), "{printed}");
    }
}

fn file_of(text: &str) -> fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).and_then(|()| file.rewind()).unwrap();
    file
}

/// It has the model `a`, and takes the key `sk-secret` or none.
fn server() -> Mock {
    Mock::new(|request, _| match request.header("authorization") {
        _ if request.path != "/v1/models" => respond("404 Not Found", ""),
        Some("Bearer sk-secret" | "Bearer none") => respond("200 OK", r#"{"data": [{"id": "a"}]}"#),
        _ => respond("401 Unauthorized", ""),
    })
}

#[test]
fn with_no_model_chosen_the_catalogue_is_offered() {
    let shell = Shell::new();
    shell.expect("", "models", Ok("Qwen3 4B (recommended): 2.50 GB to download"));
    shell.expect("", "models list", Ok("SmolLM2 1.7B: 3.42 GB to download, 1.82 GB on disk"));
    shell.expect("", "ask Hello", Err("Run `thalabus models use NAME`"));
    shell.expect("", "models download qwen", Err("It has qwen3-4b and smollm2-1.7b"));
}

#[test]
fn a_catalogue_name_in_the_environment_is_downloaded_when_first_needed() {
    let mut shell = Shell::new();
    shell.variables.push(("THALABUS_MODEL", "smollm2-1.7b".into()));
    shell.expect("", "ask Hello", Err("could not be downloaded from 127.0.0.1: it answered 403"));
}

#[test]
fn only_a_model_that_loads_takes_the_place_of_the_one_in_use() {
    let (shell, model) = (Shell::new(), thalabus_models::test_model().unwrap());
    fs::write(shell.folder.path().join("notes.gguf"), "Not a model.").unwrap();
    fs::create_dir_all(shell.folder.path().join("library/models")).unwrap();
    fs::copy(model, shell.folder.path().join("library/models/smollm2-1.7b.gguf")).unwrap();

    shell.expect(
        "",
        "models use library/models/smollm2-1.7b.gguf",
        Ok("In use: smollm2-1.7b, which runs inside"),
    );
    shell.expect("", "models use smollm2-1.7b", Ok("In use: SmolLM2 1.7B"));
    shell.expect("", "models use notes.gguf", Err("GGUF"));
    shell.expect("", "models use qwen3-4b", Err("answered 403"));
    shell.expect("", "models", Ok("In use: SmolLM2 1.7B"));
    shell.expect("", "models remove smollm2-1.7b", Ok("No model is chosen"));
    shell.expect("", "models", Ok("3.42 GB to download"));
}

#[test]
fn a_local_server_is_reached_without_a_proxy_a_keyring_or_a_key_from_the_environment() {
    let (mut shell, server, proxy) = (Shell::new(), server(), server());
    shell.variables.extend(["HTTP_PROXY", "http_proxy", "ALL_PROXY"].map(|name| (name, proxy.url.clone())));
    shell.variables.push(("OPENAI_API_KEY", "sk-other".into()));
    let connect = format!("models connect openai a --url {}", server.url);
    shell.expect("", &connect, Ok("In use: a (OpenAI), which runs on a server on this computer."));
    shell.expect("", &connect.replace(" a ", " b "), Ok("does not list \"b\". It lists: a"));
    assert_eq!((server.requests().len(), proxy.requests().len()), (2, 0));
    shell.expect("sk-wrong\n", &connect, Err("does not accept the key"));
    #[cfg(target_os = "linux")]
    shell.expect("sk-secret\n", &connect, Err("only in the system's keyring, and none answers"));
    shell.expect("", "models", Ok("In use: b (OpenAI)"));
}

#[test]
fn a_remote_model_is_shown_as_remote() {
    let line = "models connect vllm a --url https://models.example --no-check";
    Shell::new().expect("", line, Ok("is remote: your text is sent to models.example"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_key_is_kept_in_the_keyring_for_its_address_alone() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let (mut shell, server, other) = (Shell::new(), server(), server());
    if ["dbus-run-session", "gnome-keyring-daemon"]
        .iter()
        .any(|it| shell.command(it).arg("--version").output().is_err())
    {
        // Unlike `eprintln!`, this is not captured.
        return std::io::stderr().write_all(b"SKIPPED: dbus or gnome-keyring is not installed\n").unwrap();
    }
    // A bus and a keyring of the test's own, which last until `cat` loses its input.
    let script = "printf password | gnome-keyring-daemon --unlock >/dev/null
                  gnome-keyring-daemon --start --components=secrets >/dev/null
                  echo $DBUS_SESSION_BUS_ADDRESS; cat";
    let mut session = shell.command("dbus-run-session");
    session.args(["sh", "-c", script]).env("XDG_RUNTIME_DIR", shell.folder.path());
    let mut session =
        session.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let address = BufReader::new(session.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    shell.variables.push(("DBUS_SESSION_BUS_ADDRESS", address));

    let connect = |server: &Mock| format!("models connect vllm a --url {}", server.url);
    let key_sent_to = |server: &Mock| {
        shell.expect("", &connect(server), Ok("In use"));
        server.requests().last().unwrap().header("authorization") == Some("Bearer sk-secret")
    };
    shell.expect("sk-secret\n", &(connect(&server) + " --key"), Ok("In use"));
    shell.expect("sk-wrong\n", &(connect(&server) + " --key"), Err("Nothing was changed"));
    assert_eq!((key_sent_to(&server), key_sent_to(&other)), (true, false));
    let grep = shell.command("grep").args(["-r", "sk-secret", "library"]).status().unwrap();
    assert_eq!(grep.code(), Some(1));
    shell.expect("", &format!("models forget-key vllm --url {}", server.url), Ok(""));
    assert!(!key_sent_to(&server));
    session.wait().unwrap();
}
