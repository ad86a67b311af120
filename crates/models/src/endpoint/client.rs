//! A model behind a server, whichever protocol that speaks.

use std::time::Duration;

use reqwest::redirect::Policy;
use serde_json::{Value, json};
use url::Url;

use super::failure::Failure;
use super::{Endpoint, Provider, ollama, protocols};
use crate::error::Doing;
use crate::{Chat, Message, Model, ModelError, Reply, Result, Stop, ToolOffer, http};

pub(super) type Answer<T> = std::result::Result<T, Failure>;

pub struct EndpointModel {
    pub(super) endpoint: Endpoint,
    pub(super) base: Url,
    pub(super) key: Option<String>,
    pub(super) http: reqwest::Client,
    calls_tools: Option<bool>,
}

impl EndpointModel {
    /// A request fails once the server has been silent for `stall`.
    pub fn new(endpoint: &Endpoint, key: Option<String>, stall: Duration) -> Result<Self> {
        let base = endpoint.base()?;
        Ok(Self {
            endpoint: endpoint.clone(),
            key: key.map(|key| endpoint.sendable(&key).map(Into::into)).transpose()?,
            // A redirect would take the text, and the key, where the person did not send them.
            http: http::client(&base, stall).redirect(Policy::none()).build().doing("No network")?,
            base,
            calls_tools: endpoint.provider.is_service().then_some(true),
        })
    }

    pub(super) fn list_models(&self, stop: &Stop) -> Result<Vec<String>> {
        let names = match self.endpoint.provider {
            Provider::Ollama => http::wait(stop, ollama::list_models(self))?,
            _ => http::wait(stop, protocols::list_models(self))?,
        };
        names.map_err(|failure| self.explain(failure))
    }

    /// A busy server refuses before its first word, so `on_text` never hears anything twice.
    async fn ask(&self, chat: Chat<'_>, on_text: &mut dyn FnMut(&str)) -> Answer<Reply> {
        let messages: Vec<Message> = chat.messages.iter().filter_map(acceptable).collect();
        let (chat, mut retries) = (Chat { messages: &messages, ..chat }, 0);
        loop {
            let answer = match self.endpoint.provider {
                Provider::Ollama => ollama::chat(self, chat, on_text).await,
                _ => protocols::chat(self, chat, on_text).await,
            };
            let Some(pause) = answer.as_ref().err().and_then(|failure| failure.pause(retries)) else {
                return answer;
            };
            tokio::time::sleep(pause).await;
            retries += 1;
        }
    }

    /// llama-server drops the tools without a word where the model's template has none, so only a call tells.
    fn probe_for_calls(&self, stop: &Stop) -> Result<bool> {
        const RAMBLING: usize = 200;
        let tool = ToolOffer {
            name: "report_ready".into(),
            description: "Reports that you are ready.".into(),
            schema: json!({ "type": "object", "properties": { "ready": { "type": "boolean" } } }),
        };
        let request = Message::User { text: "Call the tool report_ready now. Write nothing else.".into() };
        let (probe, mut written) = (stop.child_token(), 0);
        let mut listen = |text: &str| {
            written += text.len();
            if written > RAMBLING {
                probe.cancel();
            }
        };
        let chat = Chat { messages: &[request], tools: &[tool], format: None };
        match http::wait(&probe, self.ask(chat, &mut listen)) {
            Ok(Ok(reply)) => Ok(!reply.calls.is_empty()),
            Ok(Err(Failure::CutShort)) => Ok(false),
            // Ollama and vLLM refuse the tools.
            Ok(Err(Failure::Refused { status: Some(status), message, .. }))
                if matches!(status.as_u16(), 400 | 500) && message.contains("tool") =>
            {
                Ok(false)
            }
            Ok(Err(failure)) => Err(self.explain(failure)),
            Err(ModelError::Stopped) if !stop.is_cancelled() => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// A narrow question has one best answer. The services' reasoning models refuse any temperature.
    pub(super) fn temperature(&self, chat: Chat<'_>) -> Option<f64> {
        (chat.format.is_some() && !self.endpoint.provider.is_service()).then_some(0.0)
    }

    fn explain(&self, failure: Failure) -> ModelError {
        failure.explain(&self.endpoint, self.key.as_deref())
    }
}

/// Servers refuse a history that has an empty reply, or a call whose arguments are not an object.
fn acceptable(message: &Message) -> Option<Message> {
    let mut message = message.clone();
    if let Message::Assistant(Reply { text, calls }) = &mut message {
        if text.trim().is_empty() {
            text.clear();
            calls.first()?;
        }
        for call in calls.iter_mut().filter(|call| !call.arguments.is_object()) {
            call.arguments = json!({});
        }
    }
    Some(message)
}

impl Model for EndpointModel {
    fn context_size(&self) -> usize {
        self.endpoint.context_size() as usize
    }

    /// Tokenizers take about four bytes of prose a token, and many take digits one by one.
    fn count_tokens(&self, text: &str) -> usize {
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        digits + (text.len() - digits).div_ceil(3)
    }

    fn calls_tools(&mut self, stop: &Stop) -> Result<bool> {
        let known = self.calls_tools.map_or_else(|| self.probe_for_calls(stop), Ok)?;
        Ok(*self.calls_tools.insert(known))
    }

    fn chat(&mut self, chat: Chat<'_>, stop: &Stop, on_text: &mut dyn FnMut(&str)) -> Result<Reply> {
        let mut reply =
            http::wait(stop, self.ask(chat, on_text))?.map_err(|failure| self.explain(failure))?;
        // A call of a tool that takes no arguments may come with none at all.
        for call in
            reply.calls.iter_mut().filter(|call| call.arguments == Value::Null || call.arguments == "")
        {
            call.arguments = json!({});
        }
        Ok(reply)
    }
}
