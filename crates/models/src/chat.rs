//! What every model can do.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Prompt, Result, steer};

/// Cancel it from any thread, and the work ends with [`crate::ModelError::Stopped`].
pub type Stop = tokio_util::sync::CancellationToken;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "lowercase")]
pub enum Message {
    System { text: String },
    User { text: String },
    Assistant(Reply),
    Tool { call_id: String, text: String },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub text: String,
    pub calls: Vec<ToolCall>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// A string, where the model wrote something that is not JSON.
    pub arguments: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolOffer {
    pub name: String,
    pub description: String,
    pub schema: Value,
}

#[derive(Clone, Copy, Default)]
pub struct Chat<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [ToolOffer],
    /// A JSON Schema that an endpoint is to hold the reply's text to.
    pub format: Option<&'a Value>,
}

pub trait Model {
    /// How many tokens the messages, the tools and the reply may have together.
    fn context_size(&self) -> usize;

    /// Exact for an embedded model, and on the high side for an endpoint.
    fn count_tokens(&self, text: &str) -> usize;

    /// Whether it makes tool calls of its own. One that does not is guided a decision at a time.
    fn calls_tools(&mut self, stop: &Stop) -> Result<bool>;

    /// Whether each token of a prompt takes noticeable time, as it does inside the app.
    fn reads_slowly(&self) -> bool {
        false
    }

    /// `on_text` gets the reply's text piece by piece, without tool calls or reasoning.
    fn chat(&mut self, chat: Chat<'_>, stop: &Stop, on_text: &mut dyn FnMut(&str)) -> Result<Reply>;

    /// Reads a primer ahead of its first use, where that saves time later.
    fn prime(&mut self, _primer: &'static str, _stop: &Stop) -> Result<()> {
        Ok(())
    }

    /// Which of the options completes the prompt's last line. It cannot answer anything else.
    fn pick(&mut self, prompt: Prompt<'_>, options: &[&str], stop: &Stop) -> Result<usize> {
        steer::pick_by_chat(self, prompt, options, stop)
    }

    /// Completes the prompt's last line freely. `draft` is a text that the line will largely repeat.
    fn write(&mut self, prompt: Prompt<'_>, _draft: &str, stop: &Stop) -> Result<String> {
        steer::write_by_chat(self, prompt, stop)
    }
}
