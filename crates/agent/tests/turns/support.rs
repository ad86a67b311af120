//! A library in a temporary folder, a model that follows a script, and a person who answers by rote.

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use thalabus_agent::{Asking, ConversationId, Entry, Person, Progress, Request, Turn, run_turn};
use thalabus_document::plain_text;
use thalabus_library::{DocumentId, DocumentInfo, Library, SelectionAnswer, SelectionRequest};
use thalabus_models::{Chat, Message, Model, ModelError, Reply, Result, Stop, ToolCall, ToolOffer};
use thalabus_tools::Caller;

pub const LEASE: &str = "# Rent\n\nRent is due in January.\n\n# Term\n\nThe term is one year.\n";

pub fn call(name: &str, arguments: Value) -> Result<Reply> {
    Ok(Reply {
        text: String::new(),
        calls: vec![ToolCall { id: "call".into(), name: name.into(), arguments }],
    })
}

pub fn say(text: &str) -> Result<Reply> {
    Ok(Reply { text: text.into(), calls: Vec::new() })
}

pub fn replace(element: &str, old: &str, new: &str) -> Result<Reply> {
    let edit = json!({ "operation": "REPLACE_TEXT", "element_ids": element, "text_to_be_replaced": old, "text": new });
    call("DocumentEditor", edit)
}

pub fn on(tool: &str, target: &str) -> Result<Reply> {
    call(tool, json!({ "doc_or_chapter_id": target }))
}

pub fn operate(tool: &str, operation: &str) -> Result<Reply> {
    call(tool, json!({ "operation": operation, "doc_or_chapter_id": "docid-1" }))
}

/// What the model was given in one call.
pub struct Seen {
    pub text: String,
    /// The last message: the request, or the result of the call before.
    pub last: String,
    pub tools: Vec<String>,
    pub messages: Vec<Message>,
    pub offers: Vec<ToolOffer>,
}

impl Seen {
    pub fn has_tool(&self, name: &str) -> bool {
        self.tools.iter().any(|tool| tool == name)
    }
}

/// Says "Done." when its script has run out, and panics when it is given more than its window.
pub struct Scripted {
    pub window: usize,
    pub is_slow: bool,
    pub seen: Vec<Seen>,
    script: VecDeque<Result<Reply>>,
}

impl Model for Scripted {
    fn context_size(&self) -> usize {
        self.window
    }

    fn count_tokens(&self, text: &str) -> usize {
        text.len().div_ceil(4)
    }

    fn reads_slowly(&self) -> bool {
        self.is_slow
    }

    fn calls_tools(&mut self, _: &Stop) -> Result<bool> {
        Ok(true)
    }

    fn chat(&mut self, chat: Chat<'_>, stop: &Stop, on_text: &mut dyn FnMut(&str)) -> Result<Reply> {
        let text = |message: &Message| match message {
            Message::System { text } | Message::User { text } | Message::Tool { text, .. } => text.clone(),
            Message::Assistant(reply) => json!(reply).to_string(),
        };
        let texts: Vec<String> = chat.messages.iter().map(text).collect();
        let tools = chat.tools.iter().map(|tool| format!("{}{}", tool.description, tool.schema));
        let size = self.count_tokens(&texts.iter().cloned().chain(tools).collect::<String>());
        assert!(size < self.window * 9 / 10, "{size} tokens leave no room for a reply");
        let tools = chat.tools.iter().map(|tool| tool.name.clone()).collect();
        self.seen.push(Seen {
            text: texts.join("\n"),
            last: texts.last().unwrap().clone(),
            tools,
            messages: chat.messages.to_vec(),
            offers: chat.tools.to_vec(),
        });
        let reply = self.script.pop_front().unwrap_or_else(|| say("Done."))?;
        for piece in reply.text.split_inclusive(' ') {
            on_text(piece);
            if stop.is_cancelled() {
                return Err(ModelError::Stopped);
            }
        }
        Ok(reply)
    }
}

type Watch = Box<dyn FnMut(&Progress)>;

#[derive(Default)]
pub struct Reviewer {
    /// No, once these have run out.
    pub answers: VecDeque<bool>,
    pub choice: Option<SelectionAnswer>,
    pub asked: Vec<Asking>,
    pub progress: Vec<Progress>,
    pub watch: Option<Watch>,
}

impl Person for Reviewer {
    fn see(&mut self, progress: Progress) {
        self.watch.iter_mut().for_each(|watch| watch(&progress));
        self.progress.push(progress);
    }

    fn approve(&mut self, asking: &Asking) -> bool {
        self.asked.push(asking.clone());
        self.answers.pop_front().unwrap_or(false)
    }

    fn choose(&mut self, _: &SelectionRequest, _: &[DocumentInfo]) -> Option<SelectionAnswer> {
        self.choice.clone()
    }
}

pub struct Desk {
    pub library: Library,
    pub id: DocumentId,
    pub conversation: ConversationId,
    pub model: Scripted,
    pub person: Reviewer,
    pub stop: Stop,
    folder: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self::with("lease.md", LEASE)
    }

    pub fn with(name: &str, content: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut library = Library::open(&folder.path().join("library")).unwrap();
        fs::write(folder.path().join(name), content).unwrap();
        let id = library.import_one(&folder.path().join(name), None, "Editor").unwrap().id;
        let conversation = library.create_conversation().unwrap();
        let model = Scripted { window: 32_000, is_slow: false, seen: Vec::new(), script: VecDeque::new() };
        Self { library, id, conversation, model, person: Reviewer::default(), stop: Stop::new(), folder }
    }

    /// Adds a document, and puts it before the person.
    pub fn open_new(&mut self, name: &str, text: &str) {
        let created =
            self.by_hand("DocumentCreator", json!({ "document_name": name, "document_text": text }));
        self.id = serde_json::from_value(created["document_id"].clone()).unwrap();
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    pub fn by_hand(&mut self, tool: &str, arguments: Value) -> Value {
        thalabus_tools::call(&mut self.library, &editor(), tool, arguments).unwrap()
    }

    pub fn run(&mut self, script: impl IntoIterator<Item = Result<Reply>>) -> Turn {
        self.ask(Request::new(self.conversation, "See to it.", Some(self.id)), script)
    }

    pub fn ask(&mut self, request: Request, script: impl IntoIterator<Item = Result<Reply>>) -> Turn {
        self.model.script = script.into_iter().collect();
        self.model.seen.clear();
        run_turn(&mut self.library, &mut self.model, request, &mut self.person, &self.stop).unwrap()
    }

    pub fn turns(&self) -> Vec<Turn> {
        thalabus_agent::turns(&self.library, self.conversation).unwrap()
    }

    pub fn titles_asked(&self) -> Vec<&str> {
        self.person.asked.iter().map(|asking| asking.title.as_str()).collect()
    }

    /// As if every change were accepted.
    pub fn text(&mut self) -> String {
        let document = self.library.snapshot(self.id).unwrap().document;
        plain_text(document.root.children(), &document.labels())
    }

    pub fn pending(&mut self) -> usize {
        self.library.snapshot(self.id).unwrap().document.changes().len()
    }

    pub fn file(&self) -> Vec<u8> {
        fs::read(self.library.document(self.id).unwrap().path).unwrap()
    }
}

pub fn editor() -> Caller {
    Caller::person("Editor", "window")
}

pub fn has_note(turn: &Turn, words: &str) -> bool {
    turn.entries.iter().any(|entry| matches!(entry, Entry::Note { text } if text.contains(words)))
}
