//! The protocols of OpenAI and Anthropic, through `genai`.

use futures_util::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::{
    ChatMessage, ChatOptions, ChatRequest, ChatStreamEvent, ContentPart, JsonSpec, MessageContent, Tool,
    ToolResponse,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget};
use serde_json::json;

use super::Provider;
use super::client::{Answer, EndpointModel};
use super::failure::Failure;
use crate::{Chat, Message, Reply, ToolCall, ToolOffer};

/// Everything is spelt out, or `genai` would guess the host from the model's name and a key from the environment.
fn connect(server: &EndpointModel) -> Answer<(Client, ServiceTarget)> {
    let model = match server.endpoint.provider {
        Provider::Anthropic => ModelIden::new(AdapterKind::Anthropic, server.endpoint.model.clone()),
        // It would take the end of a name such as "phi-3-medium" for a setting. The request has the real name.
        _ => ModelIden::new(AdapterKind::OpenAI, "model"),
    };
    let endpoint = Endpoint::from_owned(server.base.as_str());
    let auth = AuthData::from_single(server.key.as_deref().unwrap_or("none"));
    Ok((
        Client::builder().with_reqwest(server.http.clone()).build()?,
        ServiceTarget { endpoint, auth, model },
    ))
}

pub async fn list_models(server: &EndpointModel) -> Answer<Vec<String>> {
    let (client, ServiceTarget { endpoint, auth, model }) = connect(server)?;
    Ok(client.all_model_names(model.adapter_kind, (endpoint, auth)).await?)
}

pub async fn chat(server: &EndpointModel, chat: Chat<'_>, on_text: &mut dyn FnMut(&str)) -> Answer<Reply> {
    let mut request = ChatRequest::new(chat.messages.iter().map(message).collect());
    request.tools = (!chat.tools.is_empty()).then(|| chat.tools.iter().map(tool).collect());
    let options = ChatOptions {
        temperature: server.temperature(chat),
        response_format: chat.format.map(|schema| JsonSpec::new("reply", schema.clone()).into()),
        capture_tool_calls: Some(true),
        extra_body: Some(json!({ "model": server.endpoint.model })),
        ..ChatOptions::default()
    };
    let (client, target) = connect(server)?;
    let mut stream = client.exec_chat_stream(target, request, Some(&options)).await?.stream;
    let mut text = String::new();
    while let Some(event) = stream.next().await {
        match event? {
            ChatStreamEvent::Chunk(chunk) => {
                on_text(&chunk.content);
                text += &chunk.content;
            }
            ChatStreamEvent::End(end) => {
                Failure::unless_whole(end.captured_stop_reason.clone())?;
                let calls = end.captured_into_tool_calls().into_iter().flatten();
                let calls =
                    calls.map(|it| ToolCall { id: it.call_id, name: it.fn_name, arguments: it.fn_arguments });
                return Ok(Reply { text, calls: calls.collect() });
            }
            _ => {}
        }
    }
    Err(Failure::Broken)
}

fn message(message: &Message) -> ChatMessage {
    match message.clone() {
        Message::System { text } => ChatMessage::system(text),
        Message::User { text } => ChatMessage::user(text),
        Message::Tool { call_id, text } => ToolResponse::new(call_id, text).into(),
        Message::Assistant(Reply { text, calls }) => {
            let calls = calls.into_iter().map(|call| genai::chat::ToolCall {
                call_id: call.id,
                fn_name: call.name,
                fn_arguments: call.arguments,
                thought_signatures: None,
            });
            let text = (!text.is_empty()).then_some(ContentPart::Text(text));
            let parts: Vec<ContentPart> = text.into_iter().chain(calls.map(ContentPart::ToolCall)).collect();
            ChatMessage::assistant(MessageContent::from_parts(parts))
        }
    }
}

fn tool(ToolOffer { name, description, schema }: &ToolOffer) -> Tool {
    Tool::new(name.clone()).with_description(description).with_schema(schema.clone())
}
