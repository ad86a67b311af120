//! Notices when a model fails again and again, or goes round in circles.

use std::collections::HashSet;

use thalabus_models::{Result, ToolCall};
use thalabus_tools::{Effect, ToolError};

use crate::work::failed;

const MOST_IDLE_STEPS: usize = 3;

/// Progress is a call that is new and succeeds.
#[derive(Default)]
pub(super) struct Patience {
    succeeded: HashSet<String>,
    /// The call that last made progress, and those after it.
    recent: HashSet<String>,
    has_progressed: bool,
    idle_steps: usize,
    last_failure: Option<String>,
}

fn key(call: &ToolCall) -> String {
    format!("{} {}", call.name, call.arguments)
}

impl Patience {
    /// Refuses to make the same edit twice running.
    pub fn admit(&self, call: &ToolCall) -> std::result::Result<(), ToolError> {
        let only_reads = thalabus_tools::find(&call.name).is_ok_and(|tool| tool.effect == Effect::Reads);
        if !only_reads && self.recent.contains(&key(call)) && self.succeeded.contains(&key(call)) {
            let hint = "The same call has just been made, so it was not made again. Go on, or finish.";
            return Err(ToolError::new("repeated_call", hint));
        }
        Ok(())
    }

    pub fn observe(&mut self, call: &ToolCall, failure: Option<&ToolError>) {
        if failure.is_none() && self.succeeded.insert(key(call)) {
            self.has_progressed = true;
            self.recent.clear();
        }
        self.recent.insert(key(call));
        self.last_failure = failure.filter(|it| it.code != "repeated_call").map(|it| it.message.clone());
    }

    pub fn end_step(&mut self) -> Result<()> {
        self.idle_steps = if std::mem::take(&mut self.has_progressed) { 0 } else { self.idle_steps + 1 };
        let advice = "Word the request another way, or select the text that it is about.";
        match &self.last_failure {
            _ if self.idle_steps < MOST_IDLE_STEPS => Ok(()),
            Some(failure) => Err(failed(format!(
                "Stopped, since the model's calls failed {MOST_IDLE_STEPS} times in a row. {advice} \
                 The last failure: {failure}"
            ))),
            None => Err(failed(format!("Stopped, since the model kept repeating the same call. {advice}"))),
        }
    }
}
