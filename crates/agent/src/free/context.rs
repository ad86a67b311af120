//! The messages for each call, within the model's window. What is left out is said to be.

use std::collections::BTreeSet;

use serde_json::json;
use thalabus_models::{Message, ModelError, Reply, Result, ToolOffer};
use thalabus_tools::ToolError;

use super::{Agent, Step};
use crate::turn::summary;
use crate::work::failed;
use crate::{Entry, Turn};

const RULES: &str = include_str!("rules.txt");
const LONGEST_REPLY: usize = 8192;
/// The most that the embedded engine lets a model write.
const EMBEDDED_REPLY: usize = 2048;
/// What a chat template adds to each message, call or tool.
const WRAPPING: usize = 12;
/// For the sentences that say what was left out.
const NOTICES: usize = 120;
const MOST_LISTED_CHANGES: usize = 20;

/// Marks JSON as data. Nothing in it can close the fence.
pub(super) fn fenced(tag: &str, json: &str) -> String {
    format!("<{tag}>{}</{tag}>", json.replace("</", "<\\/"))
}

/// What the engine did, with no text of any document.
pub(super) fn record(entries: &[Entry]) -> String {
    let lines = entries.iter().flat_map(|entry| match entry {
        Entry::Edit { document_id, changes, .. } => {
            let place = |card: &crate::Card| card.element_ids.first().cloned().unwrap_or_default();
            changes
                .iter()
                .map(|card| format!("{} is at {} of {document_id}.", card.id, place(card)))
                .collect()
        }
        Entry::Approval { title, granted: false } => vec![format!("Declined: {title}.")],
        Entry::Failure { .. } | Entry::Stopped => vec!["The work ended early.".into()],
        _ => Vec::new(),
    });
    std::iter::once(summary(entries)).chain(lines.take(MOST_LISTED_CHANGES)).collect::<Vec<_>>().join(" ")
}

fn recalled(turn: &Turn) -> [Message; 2] {
    let words = turn.entries.iter().rev().find_map(|entry| match entry {
        Entry::Words { text } => Some(text.clone()),
        _ => None,
    });
    let outcome = fenced("outcome", &json!(record(&turn.entries)).to_string());
    [
        Message::User { text: format!("{}\n{outcome}", turn.request.wording()) },
        Message::Assistant(Reply { text: words.unwrap_or_else(|| turn.summary.clone()), calls: Vec::new() }),
    ]
}

impl Step {
    fn messages(&self) -> Vec<Message> {
        let answers = self.reply.calls.iter().zip(&self.answers);
        let answers =
            answers.map(|(call, it)| Message::Tool { call_id: call.id.clone(), text: it.text.clone() });
        let mut messages =
            Vec::from_iter(std::iter::once(Message::Assistant(self.reply.clone())).chain(answers));
        if let Some(Message::Tool { text, .. }) = messages.last_mut() {
            text.extend(self.updates.iter().flat_map(|update| ["\n", &update.text]));
        }
        messages
    }
}

pub(super) struct Sent {
    messages: Vec<Message>,
    /// How many steps there were.
    steps: usize,
}

impl Agent<'_, '_> {
    /// Adds to the messages of the call before where it can, since a model then reads only what is new.
    pub(super) fn context(&mut self) -> Result<(Vec<Message>, Vec<ToolOffer>)> {
        let tools = self.offers().map_err(failed)?;
        let reply =
            if self.model.reads_slowly() { EMBEDDED_REPLY } else { (self.window / 6).min(LONGEST_REPLY) };
        let room = self.window.checked_sub(reply + self.size_of_offers(&tools)).ok_or(ModelError::TooLong)?;
        let extended = self.sent.take().map(|Sent { mut messages, steps }| {
            messages.extend(self.steps[steps..].iter().flat_map(Step::messages));
            messages
        });
        let messages = match extended.filter(|messages| self.size(messages) <= room) {
            Some(messages) => messages,
            None => self.build(room)?,
        };
        self.sent = Some(Sent { messages: messages.clone(), steps: self.steps.len() });
        Ok((messages, tools))
    }

    /// The request and the latest step get room first, then documents, then other steps, then earlier turns.
    fn build(&mut self, room: usize) -> Result<Vec<Message>> {
        let system = Message::System { text: self.rules().map_err(failed)? };
        let request = self.request().map_err(failed)?;
        let fixed = self.size([&system]) + self.tokens(&request) + NOTICES;
        let room = room.checked_sub(fixed).ok_or(ModelError::TooLong)?;

        let mut steps: Vec<Vec<Message>> = self.steps.iter().map(Step::messages).collect();
        let latest = self.size(steps.last().into_iter().flatten());
        let kept_for_steps = self.size(steps.iter().flatten()).min(latest.max(room / 3));
        let shelf = self.shelf(room.saturating_sub(kept_for_steps)).map_err(failed)?;
        let room = room.saturating_sub(self.tokens(&shelf.text));
        let mut notices = String::new();
        let (dropped_steps, room) = self.shorten(&mut steps, room);
        if dropped_steps > 0 {
            let done = summary(&self.work.entries);
            notices += &format!("Your first {dropped_steps} steps are left out for room. So far: {done}\n");
        }
        let (earlier, dropped_turns) = self.earlier_turns(room);
        if dropped_turns > 0 {
            notices += &format!("The conversation's first {dropped_turns} turns are left out for room.\n");
            self.work.note("The model was not given this conversation's oldest turns, for lack of room.");
        }
        let user = Message::User { text: format!("{notices}{request}") };
        let messages = [system].into_iter().chain(earlier).chain([user]).chain(steps.into_iter().flatten());
        let mut messages: Vec<Message> = messages.collect();
        // Ahead of the earlier turns, the documents are a beginning that the next turn may share.
        if let Message::User { text } = &mut messages[1] {
            *text = format!("{}\n{text}", shelf.text);
        }
        Ok(messages)
    }

    /// With the standing instructions for each document that is in play.
    fn rules(&self) -> std::result::Result<String, ToolError> {
        let (library, conversation) = (&*self.work.library, &self.work.caller.conversation);
        let mut rules = String::from(RULES);
        if let Some(given) = self.work.confined {
            rules += &format!("\nYou are a subagent, and work only on {given}. End with a short report.\n");
        }
        let loaded = library.loaded(conversation)?.into_iter().map(|target| target.document);
        let present = self.work.confined.map(|given| given.document).or(self.work.request.document);
        for id in BTreeSet::from_iter(loaded.chain(present).chain(library.opened(conversation)?)) {
            let standing = library.document(id)?.dossier_id.map(|it| library.inherited_instructions(it));
            if let Some(standing) = standing.transpose()?.filter(|text| !text.is_empty()) {
                rules += &format!("\nThe person's standing instructions for {id}:\n{standing}\n");
            }
        }
        Ok(rules)
    }

    fn request(&self) -> std::result::Result<String, ToolError> {
        let (request, library) = (&self.work.request, &*self.work.library);
        let mut view = serde_json::Map::new();
        if let Some(id) = request.document.filter(|_| !self.is_subagent()) {
            let info = library.document(id)?;
            view.insert(
                "document".into(),
                json!({ "id": id, "name": info.name, "dossier_id": info.dossier_id }),
            );
            view.extend(
                (!request.selection.is_empty()).then(|| ("selection".into(), json!(request.selection))),
            );
        }
        let opened = library.opened(&self.work.caller.conversation)?;
        view.extend(opened.map(|id| ("open_for_doc_tools".into(), json!(id))));
        Ok(format!("{}\nThe request:\n{}", fenced("view", &json!(view).to_string()), self.task))
    }

    /// Blanks results and then drops steps, the oldest first. Returns how many went, and the room that is left.
    fn shorten(&self, steps: &mut Vec<Vec<Message>>, room: usize) -> (usize, usize) {
        const BLANK: &str = "Left out for room.";
        let mut size = self.size(steps.iter().flatten());
        let blank = |step: &mut [Message], size: &mut usize| {
            for message in step {
                if let Message::Tool { text, .. } = message
                    && *size > room
                {
                    *size = *size + self.tokens(BLANK) - self.tokens(text);
                    *text = BLANK.into();
                }
            }
        };
        let (count, older) = (steps.len(), steps.len().saturating_sub(1));
        steps[..older].iter_mut().for_each(|step| blank(step, &mut size));
        while size > room {
            if let [latest] = steps.as_mut_slice() {
                blank(latest, &mut size);
            }
            if size > room {
                size -= self.size(&steps.remove(0));
            }
        }
        (count - steps.len(), room - size)
    }

    /// The latest that fit, and how many do not.
    fn earlier_turns(&self, mut room: usize) -> (Vec<Message>, usize) {
        let earlier = if self.is_subagent() { &[] } else { self.work.earlier.as_slice() };
        let fits =
            |messages: &[Message; 2]| room.checked_sub(self.size(messages)).map(|left| room = left).is_some();
        let kept: Vec<[Message; 2]> = earlier.iter().rev().map(recalled).take_while(fits).collect();
        let dropped = earlier.len() - kept.len();
        (kept.into_iter().rev().flatten().collect(), dropped)
    }

    pub(super) fn tokens(&self, text: &str) -> usize {
        self.model.count_tokens(text) + WRAPPING
    }

    fn size<'m>(&self, messages: impl IntoIterator<Item = &'m Message>) -> usize {
        let size = |message: &Message| match message {
            Message::System { text } | Message::User { text } | Message::Tool { text, .. } => {
                self.tokens(text)
            }
            Message::Assistant(Reply { text, calls }) => {
                let calls =
                    calls.iter().map(|call| self.tokens(&format!("{} {}", call.name, call.arguments)));
                self.tokens(text) + calls.sum::<usize>()
            }
        };
        messages.into_iter().map(size).sum()
    }
}
