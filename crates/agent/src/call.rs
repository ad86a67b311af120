//! The one way from an agent to a tool: within its bounds, past the person where need be, and on the record.

use std::time::Duration;

use serde_json::{Value, json};
use thalabus_library::{DocumentId, SelectionAnswer, SelectionId, Target};
use thalabus_tools::{Caller, Effect, Permission, Tool, ToolError};

use crate::work::Work;
use crate::{AgentSettings, Entry, asking, report};

const POLL: Duration = Duration::from_millis(100);
pub(crate) const TARGET: &str = "doc_or_chapter_id";
/// These would save without asking, or ask in a dialog of their own.
const ALWAYS_ASKED: [&str; 2] = ["doc_save", "doc_python"];

pub(crate) struct Call {
    pub tool: &'static Tool,
    /// An object.
    pub arguments: Value,
    /// What it is about, as far as can be told beforehand.
    pub target: Option<Target>,
}

impl Call {
    /// The first of an argument's spellings that was given.
    pub fn text(&self, names: &[&str]) -> Option<&str> {
        names.iter().find_map(|&name| self.arguments[name].as_str())
    }

    pub fn operation(&self) -> &str {
        self.text(&["operation"]).unwrap_or_default()
    }
}

impl Work<'_> {
    /// Asks the person where the call needs it, and records what the engine did. A failure is not recorded.
    pub fn call(&mut self, name: &str, arguments: Value) -> Result<Value, ToolError> {
        self.check_running()?;
        let mut call = self.prepare(name, arguments)?;
        self.status(format!("{}…", call.tool.title));
        let before = call.target.and_then(|target| self.library.snapshot(target.document).ok());
        self.caller.outdated = before.as_ref().map(|now| self.outdated(now)).unwrap_or_default();
        let (result, approved) = match self.attempt(&call) {
            Err(refusal) if refusal.code == "approval_required" => {
                (self.with_approval(&mut call, &refusal), true)
            }
            result => (result, false),
        };
        // A refusal quotes the document too.
        self.mention(call.target.map(|target| target.document));
        let mut result = result?;
        if let Some(id) = call.target.map(|it| it.document).filter(|_| call.tool.effect != Effect::Reads)
            && let Some(shown) = self.shown.get_mut(&id)
        {
            shown.document = self.library.snapshot(id)?.document;
        }
        if call.tool.name == "DocumentSelector" {
            result = self.await_choice(&result)?;
        }
        self.mention(documents_in(&call.arguments).into_iter().chain(documents_in(&result)));
        for entry in report::entries(self.library, &call, &result, before.as_ref(), approved)? {
            self.record(entry);
        }
        Ok(result)
    }

    fn check_running(&self) -> Result<(), ToolError> {
        if self.stop.is_cancelled() { Err(ToolError::new("stopped", "Stopped.")) } else { Ok(()) }
    }

    fn prepare(&mut self, name: &str, arguments: Value) -> Result<Call, ToolError> {
        let tool = thalabus_tools::find(name)?;
        if let Some(reason) = self.bar(tool, &AgentSettings::read(self.library)?) {
            return Err(ToolError::new("unavailable_tool", reason));
        }
        let Value::Object(mut arguments) = arguments else {
            return Err(ToolError::invalid("The arguments are not a JSON object. Write the call again."));
        };
        arguments.retain(|name, value| !value.is_null() && name != "wait_seconds");
        let mut call = Call { tool, arguments: arguments.into(), target: None };
        let named = call.text(&[TARGET, "document_id"]).map(str::parse::<Target>);
        let opened = self.library.opened(&self.caller.conversation)?.map(Target::from);
        call.target = match (self.confined, named) {
            _ if tool.needs_open_document => opened,
            (Some(given), named) => {
                Some(self.confine(&mut call, given, named.transpose().map_err(ToolError::invalid)?)?)
            }
            (None, Some(named)) => named.ok(),
            (None, None) => self.library.loaded(&self.caller.conversation)?.pop().or(opened),
        };
        Ok(call)
    }

    fn attempt(&mut self, call: &Call) -> Result<Value, ToolError> {
        if ALWAYS_ASKED.contains(&call.tool.name) && call.target.is_some() {
            return Err(ToolError::new("approval_required", ""));
        }
        thalabus_tools::call(self.library, &self.caller, call.tool.name, call.arguments.clone())
    }

    /// The permission lasts for this one call.
    fn with_approval(&mut self, call: &mut Call, refusal: &ToolError) -> Result<Value, ToolError> {
        let asking = asking::describe(self.library, &self.caller, call, refusal)?;
        let declined =
            ToolError::new("declined", "The person declined, so it was not done. Do not ask again.");
        if self.entries.contains(&Entry::Approval { title: asking.title.clone(), granted: false }) {
            return Err(declined);
        }
        self.end_words();
        self.status("Waiting for your approval…");
        let granted = self.person.approve(&asking);
        self.check_running()?;
        self.record(Entry::Approval { title: asking.title, granted });
        if !granted {
            return Err(declined);
        }
        self.status(format!("{}…", call.tool.title));
        let approved = Caller { permission: Permission::Decide, ..self.caller.clone() };
        thalabus_tools::call(self.library, &approved, call.tool.name, call.arguments.clone())
    }

    fn await_choice(&mut self, asked: &Value) -> Result<Value, ToolError> {
        let id: SelectionId = report::field(asked, "selection_id");
        let selection = self.library.selection(id)?;
        let offered = selection.request.candidates.iter().map(|it| self.library.document(it.id));
        let offered = offered.collect::<Result<Vec<_>, _>>()?;
        self.end_words();
        self.status("Waiting for your choice…");
        if selection.answer.is_none()
            && let Some(answer) = self.person.choose(&selection.request, &offered)
        {
            self.library.answer_selection(id, &answer)?;
        }
        while self.library.selection(id)?.answer.is_none() {
            if self.stop.is_cancelled() {
                // This takes the dialog away.
                self.library.answer_selection(id, &SelectionAnswer::Cancelled)?;
            }
            std::thread::sleep(POLL);
        }
        self.check_running()?;
        thalabus_tools::call(self.library, &self.caller, "DocumentSelector", json!({ "selection_id": id }))
    }
}

/// Every document whose id, or one of whose chapters' ids, is among the values.
fn documents_in(value: &Value) -> Vec<DocumentId> {
    match value {
        Value::String(text) => Vec::from_iter(text.parse().ok().map(|target: Target| target.document)),
        Value::Array(items) => items.iter().flat_map(documents_in).collect(),
        Value::Object(fields) => fields.values().flat_map(documents_in).collect(),
        _ => Vec::new(),
    }
}
