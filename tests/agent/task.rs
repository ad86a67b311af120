//! Tasks, as the files in `tasks/` have them, and their documents.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use serde::Deserialize;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::judge::{Difference, judge};

pub const PARTS: [&str; 2] = ["development", "unseen"];
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/agent");
/// Where Debian's `python3-docx` is installed for.
const PYTHON: &str = "/usr/bin/python3";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub id: String,
    /// The name of its file, without the ending.
    #[serde(skip)]
    pub part: String,
    document: PathBuf,
    pub kind: Kind,
    pub request: String,
    #[serde(default)]
    pub selection: Vec<Selection>,
    /// Edits that a person has made, and not yet accepted, before the request.
    #[serde(default)]
    pub pending: Vec<Value>,
    #[serde(default)]
    expect: Vec<Difference>,
    /// Other outcomes that are as right.
    #[serde(default)]
    or: Vec<Vec<Difference>>,
    #[serde(default)]
    pub reference: Vec<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Edit,
    Reword,
    TwoStep,
    Decline,
    Question,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Selection {
    pub element: String,
    pub quote: String,
}

pub fn read(file: &Path) -> Vec<Task> {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let tasks: Vec<Task> =
        serde_json::from_str(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let part = file.file_stem().unwrap().to_string_lossy();
    tasks.into_iter().map(|task| Task { part: part.to_string(), ..task }).collect()
}

pub fn all() -> Vec<Task> {
    PARTS.iter().flat_map(|part| read(&Path::new(FOLDER).join(format!("tasks/{part}.json")))).collect()
}

/// `names` is `all`, or parts, ids and starts of ids with commas between them.
pub fn choose(mut tasks: Vec<Task>, names: &str) -> Vec<Task> {
    let is_named = |task: &Task, name: &str| name == "all" || task.part == name || task.id.starts_with(name);
    let names: Vec<_> = names.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    for name in &names {
        let known = tasks.iter().any(|task| is_named(task, name));
        assert!(
            known,
            "No task is `{name}`. Give `all`, a part such as `development`, or the start of an id."
        );
    }
    tasks.retain(|task| names.iter().any(|name| is_named(task, name)));
    tasks
}

impl Task {
    /// Both documents are as [`crate::blocks::blocks`] gives them.
    pub fn judge(&self, original: &[String], result: &[String]) -> Result<(), String> {
        let is_alternative = self.or.iter().any(|other| judge(original, other, result).is_ok());
        if is_alternative { Ok(()) } else { judge(original, &self.expect, result) }
    }

    pub fn file_name(&self) -> String {
        self.document.file_name().unwrap().to_string_lossy().replace(".docx.txt", ".docx")
    }

    pub fn is_word(&self) -> bool {
        self.file_name().ends_with(".docx")
    }

    pub fn file_content(&self) -> Vec<u8> {
        static MADE: LazyLock<Mutex<HashMap<PathBuf, Vec<u8>>>> = LazyLock::new(Mutex::default);
        let source = Path::new(FOLDER).join("documents").join(&self.document);
        if source.to_string_lossy().ends_with(".docx.txt") {
            MADE.lock().unwrap().entry(source).or_insert_with_key(|source| make_docx(source)).clone()
        } else {
            fs::read(&source).unwrap_or_else(|error| panic!("{}: {error}", source.display()))
        }
    }
}

fn make_docx(source: &Path) -> Vec<u8> {
    let made = NamedTempFile::new().unwrap();
    let script = Path::new(FOLDER).join("make_docx.py");
    let output = Command::new(PYTHON).args([&script, source, made.path()]).output();
    let output = output.expect("Python with python-docx");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read(made.path()).unwrap()
}
