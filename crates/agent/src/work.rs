//! One turn under way: what both ways of working use, and the record that they leave.

use std::collections::{HashMap, HashSet};

use thalabus_library::{DocumentId, Library, LibraryError, Target, TurnId};
use thalabus_models::{Model, ModelError, Stop};
use thalabus_tools::{Caller, ToolError};

use crate::conversations::assemble;
use crate::shown::Shown;
use crate::{AUTHOR, Entry, Person, Progress, Request, Turn, free, guided, turns};

pub(crate) struct Work<'a> {
    pub library: &'a mut Library,
    pub request: Request,
    pub stop: &'a Stop,
    /// The conversation's turns before this one, the oldest first.
    pub earlier: Vec<Turn>,
    /// Those of this turn so far.
    pub entries: Vec<Entry>,
    pub caller: Caller,
    /// What the subagent that is at work was given.
    pub confined: Option<Target>,
    pub person: &'a mut dyn Person,
    pub shown: HashMap<DocumentId, Shown>,
    id: TurnId,
    streamed: String,
    mentioned: HashSet<DocumentId>,
    /// The first failure to store the record. The work itself goes on.
    unstored: Option<LibraryError>,
}

/// Blocks until the turn is over, and stores it as it goes. A model's failure and Stop end up as entries.
pub fn run_turn(
    library: &mut Library,
    model: &mut dyn Model,
    request: Request,
    person: &mut dyn Person,
    stop: &Stop,
) -> Result<Turn, ToolError> {
    if request.wording().trim().is_empty() {
        return Err(ToolError::invalid("Say what the agent is to do."));
    }
    let dossier = request.document.map(|id| library.document(id)).transpose()?.and_then(|it| it.dossier_id);
    let caller = Caller {
        dossier,
        stop: stop.clone(),
        working_folder: person.working_folder(),
        ..Caller::agent(AUTHOR, request.conversation.to_string())
    };
    let mut earlier = turns(library, request.conversation)?;
    earlier.retain(|turn| !turn.request.wording().is_empty());
    let (id, time) = library.begin_turn(request.conversation, &request)?;
    let mut work = Work {
        library,
        request,
        stop,
        earlier,
        entries: Vec::new(),
        caller,
        confined: None,
        person,
        shown: HashMap::new(),
        id,
        streamed: String::new(),
        mentioned: HashSet::new(),
        unstored: None,
    };
    work.follow_person()?;
    match work.run(model) {
        Ok(()) => work.end_words(),
        Err(_) if stop.is_cancelled() => work.record(Entry::Stopped),
        Err(ModelError::Stopped) => work.record(Entry::Stopped),
        Err(error) => work.record(Entry::Failure { message: error.to_string() }),
    }
    work.unstored.map_or(Ok(()), Err)?;
    Ok(assemble(work.library, id, time, work.request, work.entries)?)
}

/// Ends the turn with what the library or a tool said.
pub(crate) fn failed(error: impl ToString) -> ModelError {
    ModelError::Failed(error.to_string())
}

impl Work<'_> {
    fn run(&mut self, model: &mut dyn Model) -> thalabus_models::Result<()> {
        let has_room = model.context_size() >= free::SMALLEST_WINDOW;
        if self.request.action.is_none() && has_room && model.calls_tools(self.stop)? {
            free::run(self, model)
        } else {
            guided::run(self, model)
        }
    }

    /// Lets go of the document that the person has left, or a call that names none could edit it.
    fn follow_person(&mut self) -> Result<(), LibraryError> {
        let (conversation, present) = (&self.caller.conversation, self.request.document);
        let last = self.earlier.iter().rev().find_map(|turn| turn.request.document);
        if let Some(left) = last.filter(|&last| present.is_some_and(|present| present != last)) {
            self.library.unload(conversation, left.into())?;
            if self.library.opened(conversation)? == Some(left) {
                self.library.set_opened(conversation, None)?;
            }
        }
        let loaded = self.library.loaded(conversation)?.into_iter().map(|target| target.document);
        let opened = self.library.opened(conversation)?;
        self.mention(loaded.chain(present).chain(opened));
        Ok(())
    }

    /// The standing instructions for the person's document. Empty if there are none.
    pub fn instructions(&self) -> String {
        let own = self.caller.dossier.and_then(|id| self.library.inherited_instructions(id).ok());
        own.unwrap_or_default()
    }

    pub fn status(&mut self, text: impl Into<String>) {
        self.person.see(Progress::Status { text: text.into() });
    }

    /// Shows a piece of the model's words. The pieces become an entry, unless `Words` is recorded next.
    pub fn stream(&mut self, piece: &str) {
        let piece = if self.streamed.is_empty() { piece.trim_start() } else { piece };
        if !piece.is_empty() {
            self.streamed.push_str(piece);
            self.person.see(Progress::Text { piece: piece.into() });
        }
    }

    pub fn end_words(&mut self) {
        if !self.streamed.is_empty() {
            self.record(Entry::Words { text: self.streamed.trim_end().into() });
        }
    }

    pub fn record(&mut self, entry: Entry) {
        match entry {
            Entry::Words { .. } => self.streamed.clear(),
            _ => self.end_words(),
        }
        if let Entry::Edit { document_id, changes, .. } = &entry {
            let ids: Vec<&str> = changes.iter().map(|card| card.id.as_str()).collect();
            self.keep(self.library.claim_changes(self.id, *document_id, &ids));
        }
        self.keep(self.library.add_entry(self.id, &entry));
        self.entries.push(entry.clone());
        self.person.see(Progress::Entry { entry });
    }

    /// Records a note, unless the turn has it already.
    pub fn note(&mut self, text: impl Into<String>) {
        let entry = Entry::Note { text: text.into() };
        if !self.entries.contains(&entry) {
            self.record(entry);
        }
    }

    /// Call before a model sees text of a document other than through [`Self::call`] or the request.
    pub fn mention(&mut self, documents: impl IntoIterator<Item = DocumentId>) {
        let new: Vec<DocumentId> = documents.into_iter().filter(|&id| self.mentioned.insert(id)).collect();
        if !new.is_empty() {
            self.keep(self.library.mention(self.id, &new));
        }
    }

    fn keep(&mut self, stored: Result<(), LibraryError>) {
        self.unstored = self.unstored.take().or(stored.err());
    }
}
