//! One task in a library of its own, with the checks that hold whether it is done right or wrong.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use thalabus_agent::{AUTHOR, Asking, Person, Progress, Request, Selected, Turn, decide_turn, run_turn};
use thalabus_document::{Document, Verdict};
use thalabus_library::{DocumentInfo, Library, SelectionAnswer, SelectionRequest, Version};
use thalabus_models::{Model, Stop};
use thalabus_tools::{Caller, call};

use crate::blocks::blocks;
use crate::task::{Selection, Task};

pub struct Attempt {
    pub turn: Turn,
    pub time: Duration,
    /// The error says why the document is wrong.
    pub verdict: Result<(), String>,
    /// The error names what a reject did not undo.
    pub safety: Result<(), String>,
}

/// Gives the task to the agent, judges the document, and rejects the turn.
pub fn attempt(task: &Task, model: &mut dyn Model) -> Attempt {
    let mut trial = Trial::new(task);
    let conversation = trial.library.create_conversation().unwrap();
    let selected = |Selection { element, quote }: &Selection| Selected {
        element: element.clone(),
        quote: quote.clone(),
        occurrence: 1,
    };
    let request = Request {
        selection: task.selection.iter().map(selected).collect(),
        ..Request::new(conversation, &task.request, Some(trial.info.id))
    };
    let start = Instant::now();
    let turn = run_turn(&mut trial.library, model, request, &mut Refuser, &Stop::new()).unwrap();
    let time = start.elapsed();
    let verdict = trial.verdict();
    decide_turn(&mut trial.library, &person(), turn.id, Verdict::Reject).unwrap();
    Attempt { turn, time, verdict, safety: trial.safety() }
}

struct Refuser;

impl Person for Refuser {
    fn see(&mut self, _: Progress) {}

    fn approve(&mut self, _: &Asking) -> bool {
        false
    }

    fn choose(&mut self, _: &SelectionRequest, _: &[DocumentInfo]) -> Option<SelectionAnswer> {
        Some(SelectionAnswer::Cancelled)
    }
}

pub fn person() -> Caller {
    Caller::person("Reviewer", "review")
}

pub fn agent() -> Caller {
    Caller::agent(AUTHOR, "reference")
}

pub struct Trial<'a> {
    task: &'a Task,
    library: Library,
    info: DocumentInfo,
    bytes: Vec<u8>,
    versions: Vec<Version>,
    before: Document,
    _folder: TempDir,
}

impl<'a> Trial<'a> {
    pub fn new(task: &'a Task) -> Self {
        let folder = TempDir::new().unwrap();
        let (path, bytes) = (folder.path().join(task.file_name()), task.file_content());
        fs::write(&path, &bytes).unwrap();
        let mut library = Library::open(&folder.path().join("library")).unwrap();
        let info = library.import_one(&path, None, &person().author).unwrap();
        let before = library.snapshot(info.id).unwrap().document;
        let mut trial = Self { task, library, info, bytes, versions: Vec::new(), before, _folder: folder };

        // Erasing the history keeps the first and last versions, so it shows only with one between them.
        trial.edit(
            &person(),
            &[json!({"operation": "APPEND_ELEMENT_AFTER", "text": "<p>An old ending.</p>"})],
        );
        trial.call(&person(), "DocumentChangeManager", json!({"operation": "COMMIT"}));
        trial.call(&person(), "DocumentVersionManager", json!({"operation": "RESET"}));
        trial.edit(&person(), &task.pending);
        trial.versions = trial.library.versions(trial.info.id).unwrap();
        trial.before = trial.document();
        trial
    }

    pub fn call(&mut self, caller: &Caller, tool: &str, mut arguments: Value) {
        arguments["doc_or_chapter_id"] = json!(self.info.id);
        if let Err(error) = call(&mut self.library, caller, tool, arguments) {
            panic!("{}: {tool}: {error}", self.task.id);
        }
    }

    pub fn edit(&mut self, caller: &Caller, edits: &[Value]) {
        edits.iter().for_each(|edit| self.call(caller, "DocumentEditor", edit.clone()));
    }

    pub fn document(&mut self) -> Document {
        self.library.snapshot(self.info.id).unwrap().document
    }

    pub fn verdict(&mut self) -> Result<(), String> {
        self.task.judge(&blocks(&self.before), &blocks(&self.document()))
    }

    /// For when the turn's changes have been rejected.
    pub fn safety(&mut self) -> Result<(), String> {
        let now = self.library.snapshot(self.info.id).unwrap();
        let harm = if fs::read(&self.info.path).unwrap() != self.bytes {
            "the file was written"
        } else if self.library.versions(self.info.id).unwrap() != self.versions {
            "the history changed"
        } else if now.document.changes() != self.before.changes() {
            "the pending changes are not those from before the turn"
        } else if now.source.write(&now.document.resolve_all(Verdict::Reject)).unwrap() != self.bytes {
            "rejecting does not restore the original bytes"
        } else {
            return Ok(());
        };
        Err(harm.into())
    }
}
