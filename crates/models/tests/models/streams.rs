//! One reply in each protocol: the text "Zürich it is." in two pieces, then a call of `find`.

use std::time::Duration;

use serde_json::{Value, json};
use thalabus_models::{Chat, Endpoint, EndpointModel, Message, Model, Provider, Reply, Result, Stop};

use crate::mock::{Mock, Request, Response, respond};

pub const PROTOCOLS: [Provider; 3] = [Provider::Vllm, Provider::Anthropic, Provider::Ollama];

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Whole,
    LengthLimit,
    Error,
    /// Nothing after the first piece of text.
    Missing,
}

pub fn stream(provider: Provider, ending: Ending) -> Response {
    let reason = |whole, cut| if ending == Ending::LengthLimit { cut } else { whole };
    let (start, rest, error) = match provider {
        Provider::Ollama => {
            let line = |message: Value| format!("{}\n", json!({ "message": message, "done": false }));
            let call = json!({ "id": "c1", "function": { "name": "find", "arguments": { "text": "fee" } } });
            (
                line(json!({ "content": "", "thinking": "Hm." })) + &line(json!({ "content": "Zürich" })),
                line(json!({ "content": " it is.", "tool_calls": [call] }))
                    + &format!("{}\n", json!({ "done": true, "done_reason": reason("stop", "length") })),
                "{\"error\":\"out of memory\"}\n".into(),
            )
        }
        Provider::Anthropic => {
            let event = |kind: &str, data: Value| format!("event: {kind}\ndata: {data}\n\n");
            let open = |block: Value| event("content_block_start", json!({ "content_block": block }));
            let delta = |delta: Value| event("content_block_delta", json!({ "delta": delta }));
            let close = event("content_block_stop", json!({}));
            let start = [
                event("message_start", json!({ "message": {} })),
                open(json!({ "type": "thinking", "thinking": "Hm." })),
                close.clone(),
                open(json!({ "type": "text" })),
                delta(json!({ "text": "Zürich" })),
            ];
            let rest = [
                delta(json!({ "text": " it is." })),
                close.clone(),
                open(json!({ "type": "tool_use", "id": "c1", "name": "find" })),
                delta(json!({ "partial_json": "{\"text\":" })),
                delta(json!({ "partial_json": "\"fee\"}" })),
                close,
                event(
                    "message_delta",
                    json!({ "delta": { "stop_reason": reason("tool_use", "max_tokens") } }),
                ),
                event("message_stop", json!({})),
            ];
            (
                start.concat(),
                rest.concat(),
                event("error", json!({ "error": { "message": "out of memory" } })),
            )
        }
        _ => {
            let choice = |choice: Value| format!("data: {}\n\n", json!({ "choices": [choice] }));
            let delta = |delta: Value| choice(json!({ "delta": delta }));
            let call = |function: Value| {
                delta(json!({ "tool_calls": [{ "index": 0, "id": "c1", "function": function }] }))
            };
            let rest = [
                delta(json!({ "content": " it is." })),
                call(json!({ "name": "find", "arguments": "{\"text\":" })),
                call(json!({ "arguments": "\"fee\"}" })),
                choice(json!({ "delta": {}, "finish_reason": reason("tool_calls", "length") })),
                "data: [DONE]\n\n".into(),
            ];
            (
                delta(json!({ "reasoning_content": "Hm." })) + &delta(json!({ "content": "Zürich" })),
                rest.concat(),
                "data: {\"error\":{\"message\":\"out of memory\"}}\n\ndata: [DONE]\n\n".into(),
            )
        }
    };
    match ending {
        Ending::Whole | Ending::LengthLimit => respond("200 OK", start + &rest),
        Ending::Error => respond("200 OK", start + &error),
        Ending::Missing => respond("200 OK", start),
    }
}

pub struct Server {
    pub mock: Mock,
    pub endpoint: Endpoint,
}

impl Server {
    /// `answer` gets the number of earlier chats.
    pub fn new(provider: Provider, answer: impl Fn(usize) -> Response + Send + 'static) -> Self {
        let per_chat = if provider == Provider::Ollama { 2 } else { 1 };
        let mock = Mock::new(move |request, earlier| match request.path.as_str() {
            "/api/show" => respond("200 OK", "{}"),
            _ => answer(earlier / per_chat),
        });
        Self { endpoint: endpoint(provider, &mock.url, "phi-3-medium"), mock }
    }

    pub fn model(&self) -> EndpointModel {
        connect(&self.endpoint, Some("sk-secret"))
    }

    pub fn chats(&self) -> Vec<Request> {
        self.mock.requests().into_iter().filter(|request| request.path != "/api/show").collect()
    }
}

pub fn endpoint(provider: Provider, url: &str, model: &str) -> Endpoint {
    Endpoint { provider, url: url.into(), model: model.into(), context_size: None }
}

pub fn connect(endpoint: &Endpoint, key: Option<&str>) -> EndpointModel {
    EndpointModel::new(endpoint, key.map(Into::into), Duration::from_secs(300)).unwrap()
}

pub fn ask(mut model: impl Model, text: &str) -> Result<Reply> {
    let messages = [Message::User { text: text.into() }];
    model.chat(Chat { messages: &messages, ..Chat::default() }, &Stop::new(), &mut |_| {})
}
