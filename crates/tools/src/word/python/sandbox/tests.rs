use std::net::TcpListener;

use thalabus_formats::{Format, blank};

use super::*;

fn run(sandbox: Sandbox, script: &str) -> Result<Ran> {
    sandbox.run(script, &blank(Format::Docx))
}

#[track_caller]
fn fails(sandbox: Sandbox, script: &str, code: &str, hint: &str) {
    let error = run(sandbox, script).err().expect("the script fails");
    assert!(error.code == code && error.message.contains(hint), "{error:?}");
}

#[test]
fn a_script_that_only_reads_returns_no_document() {
    let ran = run(Sandbox::default(), "print(len(doc.tables), 'é')\ndoc.save(path)\nresult = 7").unwrap();
    assert_eq!((ran.printed.as_str(), ran.document), ("0 é\n7\n", None));
}

#[test]
fn an_edit_comes_back_from_the_variable_or_from_the_file() {
    for script in ["doc.add_paragraph('x')", "own = Document(path)\nown.add_paragraph('x')\nown.save(path)"] {
        assert!(run(Sandbox::default(), script).unwrap().document.is_some());
    }
}

#[test]
fn an_error_names_its_line() {
    fails(Sandbox::default(), "pass\ndoc.tables[3]", "script_failed", "line 2");
    fails(Sandbox::default(), "def (", "script_failed", "SyntaxError");
}

#[test]
fn other_files_can_be_neither_read_nor_written() {
    let folder = tempfile::tempdir().unwrap();
    let private = folder.path().join("private.txt");
    fs::write(&private, "private").unwrap();
    for mode in ["r", "w"] {
        fails(
            Sandbox::default(),
            &format!("open({private:?}, '{mode}')"),
            "script_failed",
            "FileNotFoundError",
        );
    }
    fails(Sandbox::default(), "open('/input/document.docx', 'w')", "script_failed", "Read-only");
    assert_eq!(fs::read_to_string(private).unwrap(), "private");
}

#[test]
fn there_is_no_network() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let script = format!("import socket\nsocket.socket().connect(('127.0.0.1', {port}))");
    fails(Sandbox::default(), &script, "script_failed", "PermissionError");
    assert!(listener.accept().is_err());
}

#[test]
fn there_is_no_environment_and_no_second_process() {
    fails(Sandbox::default(), "import os\nos.environ['CARGO_MANIFEST_DIR']", "script_failed", "KeyError");
    fails(Sandbox::default(), "import os\nos.fork()", "script_failed", "PermissionError");
}

#[test]
fn time_memory_files_and_output_are_limited() {
    let usual = Sandbox::default;
    fails(
        Sandbox { time: Duration::from_secs(1), ..usual() },
        "import time\ntime.sleep(600)",
        "script_limit",
        "seconds",
    );
    fails(
        Sandbox { memory: 256 << 20, ..usual() },
        "bytearray(300 << 20)",
        "script_limit",
        "256 MiB of memory",
    );
    fails(
        Sandbox { files: 1 << 20, ..usual() },
        "open('big', 'wb').write(bytes(2 << 20))",
        "script_failed",
        "No space",
    );
    fails(usual(), "while True: print('more')", "script_limit", "printed");
}

#[test]
fn what_is_missing_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let absent = || folder.path().join("absent");
    let refusal = |sandbox: Sandbox| sandbox.check_installed().unwrap_err().message;
    assert!(refusal(Sandbox { bubblewrap: absent(), ..Sandbox::default() }).contains("install bubblewrap"));
    assert!(refusal(Sandbox { python: absent(), ..Sandbox::default() }).contains("install python3-docx"));
}
