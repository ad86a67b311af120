//! The loop for a model that makes tool calls of its own.

mod answer;
mod context;
mod documents;
mod offers;
mod pages;
mod patience;
mod updates;

use std::collections::HashMap;

use thalabus_document::Document;
use thalabus_library::{DocumentId, Target};
use thalabus_models::{Chat, Model, ModelError, Reply, Result};

use self::answer::Answer;
use self::context::Sent;
use self::patience::Patience;
use crate::Entry;
use crate::work::{Work, failed};

/// In tokens. In less, the tools would leave no room for a document.
pub(crate) const SMALLEST_WINDOW: usize = 6000;
const MOST_STEPS: usize = 60;

/// The main agent or a subagent, for the length of its task.
struct Agent<'a, 'w> {
    work: &'a mut Work<'w>,
    model: &'a mut dyn Model,
    task: String,
    /// The label whose tools it has asked for.
    label: Option<&'static str>,
    steps: Vec<Step>,
    /// What it loaded or turned to last, which gets room first.
    focus: Option<Target>,
    /// The page that it has turned to, from 1.
    bookmarks: HashMap<Target, usize>,
    /// The pages of results that were too long for one.
    long_results: Vec<Vec<Answer>>,
    /// In tokens.
    window: usize,
    /// The messages of the call before, while they can be added to.
    sent: Option<Sent>,
    /// Each document as the model has been told that it is.
    known: HashMap<DocumentId, Document>,
}

#[derive(Clone)]
struct Step {
    reply: Reply,
    /// One for each call.
    answers: Vec<Answer>,
    /// What has changed in the documents since the step before.
    updates: Vec<Answer>,
}

pub(crate) fn run(work: &mut Work<'_>, model: &mut dyn Model) -> Result<()> {
    let conversation = &work.caller.conversation;
    let loaded = work.library.loaded(conversation).map_err(failed)?;
    if let Some(id) = work.request.document.filter(|&id| loaded.iter().all(|it| it.document != id)) {
        work.library.load(conversation, id.into()).map_err(failed)?;
    }
    let task = work.request.text.clone();
    Agent::new(work, model, task).run().map(drop)
}

impl<'a, 'w> Agent<'a, 'w> {
    fn new(work: &'a mut Work<'w>, model: &'a mut dyn Model, task: String) -> Self {
        Self {
            window: model.context_size(),
            work,
            model,
            task,
            label: None,
            steps: Vec::new(),
            focus: None,
            bookmarks: HashMap::new(),
            long_results: Vec::new(),
            sent: None,
            known: HashMap::new(),
        }
    }

    fn is_subagent(&self) -> bool {
        self.work.confined.is_some()
    }

    /// Returns its last words.
    fn run(mut self) -> Result<String> {
        let mut patience = Patience::default();
        while self.steps.len() < MOST_STEPS {
            let reply = self.ask()?;
            if reply.calls.is_empty() {
                return Ok(reply.text);
            }
            let mut answers = Vec::new();
            for call in &reply.calls {
                let outcome = patience.admit(call).and_then(|()| self.carry_out(call));
                if self.work.stop.is_cancelled() {
                    return Err(ModelError::Stopped);
                }
                patience.observe(call, outcome.as_ref().err());
                answers.push(self.answer(call, outcome));
            }
            self.steps.push(Step { reply, answers, updates: Vec::new() });
            patience.end_step()?;
        }
        Err(failed(format!(
            "Stopped after {MOST_STEPS} steps, with the work unfinished. Review the changes so far, then ask \
             for the rest."
        )))
    }

    fn ask(&mut self) -> Result<Reply> {
        self.catch_up().map_err(failed)?;
        loop {
            let (messages, tools) = self.context()?;
            let (chat, stop) = (Chat { messages: &messages, tools: &tools, format: None }, self.work.stop);
            let is_heard = !self.is_subagent();
            self.work.status(if is_heard { "Thinking…" } else { "A subagent is thinking…" });
            let mut on_text = |piece: &str| {
                if is_heard {
                    self.work.stream(piece);
                }
            };
            match self.model.chat(chat, stop, &mut on_text) {
                // An endpoint's window may be smaller than it is thought to be.
                Err(ModelError::TooLong) => (self.window, self.sent) = (self.window / 2, None),
                Ok(reply) if is_heard && !reply.text.trim().is_empty() => {
                    self.work.record(Entry::Words { text: reply.text.trim().into() });
                    return Ok(reply);
                }
                outcome => return outcome,
            }
        }
    }
}
