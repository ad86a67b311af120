//! Ollama's own protocol. `genai` cannot tell it the context size or a schema, and without the size Ollama
//! cuts a long prompt and says nothing.

use reqwest::{Method, Response};
use serde_json::{Value, json};

use super::client::{Answer, EndpointModel};
use super::failure::Failure;
use crate::{Chat, Place, Reply, ToolCall, wire};

pub const CLOUD: &str = "ollama.com";

/// As in `gemma4:cloud` and `gpt-oss:120b-cloud`, which a local Ollama passes on to its makers' servers.
pub fn names_cloud_model(model: &str) -> bool {
    model
        .to_lowercase()
        .rsplit_once(':')
        .is_some_and(|(_, tag)| tag.trim().rsplit('-').next() == Some("cloud"))
}

pub async fn list_models(server: &EndpointModel) -> Answer<Vec<String>> {
    let list: Value = serde_json::from_slice(&send(server, "tags", None).await?.bytes().await?)?;
    let models = list["models"].as_array().ok_or(Failure::NotUnderstood)?;
    Ok(models.iter().filter_map(|model| model["name"].as_str().map(Into::into)).collect())
}

pub async fn chat(server: &EndpointModel, chat: Chat<'_>, on_text: &mut dyn FnMut(&str)) -> Answer<Reply> {
    if server.endpoint.place() == Place::Loopback {
        refuse_renamed_cloud_model(server).await?;
    }
    let mut request = json!({
        "model": server.endpoint.model,
        "messages": chat.messages.iter().map(wire::message).collect::<Value>(),
        "tools": chat.tools.iter().map(wire::tool).collect::<Value>(),
        "options": { "num_ctx": server.endpoint.context_size() },
        "truncate": false,
        "shift": false,
    });
    if let Some(format) = chat.format {
        request["format"] = format.clone();
    }
    if let Some(temperature) = server.temperature(chat) {
        request["options"]["temperature"] = temperature.into();
    }
    let mut response = send(server, "chat", Some(request)).await?;
    let (mut reply, mut unread) = (Reply::default(), Vec::new());
    while let Some(chunk) = response.chunk().await? {
        unread.extend(chunk);
        while let Some(end) = unread.iter().position(|&byte| byte == b'\n') {
            let line: Value = serde_json::from_slice(unread.drain(..=end).as_slice())?;
            if !line["error"].is_null() {
                return Err(Failure::in_stream(&line));
            }
            if let Some(text) = line["message"]["content"].as_str().filter(|text| !text.is_empty()) {
                on_text(text);
                reply.text += text;
            }
            for call in line["message"]["tool_calls"].as_array().into_iter().flatten() {
                let place = || format!("call-{}-{}", chat.messages.len(), reply.calls.len());
                reply.calls.push(ToolCall {
                    id: call["id"].as_str().map_or_else(place, Into::into),
                    name: call["function"]["name"].as_str().unwrap_or_default().into(),
                    arguments: call["function"]["arguments"].clone(),
                });
            }
            if line["done"] == true {
                Failure::unless_whole(line["done_reason"].as_str().map(|reason| reason.to_owned().into()))?;
                return Ok(reply);
            }
        }
    }
    Err(Failure::Broken)
}

/// A copy of a cloud model can have any name, and the person has been told that their text stays here.
async fn refuse_renamed_cloud_model(server: &EndpointModel) -> Answer<()> {
    let shown = send(server, "show", Some(json!({ "model": server.endpoint.model }))).await?;
    match serde_json::from_slice::<Value>(&shown.bytes().await?)?["remote_host"].as_str() {
        Some(host) => Err(Failure::Forwarded(host.into())),
        None => Ok(()),
    }
}

async fn send(server: &EndpointModel, path: &str, body: Option<Value>) -> Answer<Response> {
    let method = if body.is_some() { Method::POST } else { Method::GET };
    let mut request = server.http.request(method, format!("{}api/{path}", server.base));
    if let Some(body) = body {
        request = request.json(&body);
    }
    if let Some(key) = &server.key {
        request = request.bearer_auth(key);
    }
    let response = request.send().await?;
    let (status, headers) = (response.status(), response.headers().clone());
    if status.is_success() {
        Ok(response)
    } else {
        Err(Failure::status(status, &headers, &response.text().await?))
    }
}
