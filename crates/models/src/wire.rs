//! Messages and tools as JSON, in the form that chat templates and Ollama read.

use serde_json::{Value, json};

use crate::{Message, ToolOffer};

pub fn message(message: &Message) -> Value {
    match message {
        Message::System { text } => json!({ "role": "system", "content": text }),
        Message::User { text } => json!({ "role": "user", "content": text }),
        Message::Tool { call_id, text } => {
            json!({ "role": "tool", "tool_call_id": call_id, "content": text })
        }
        Message::Assistant(reply) if reply.calls.is_empty() => {
            json!({ "role": "assistant", "content": reply.text })
        }
        Message::Assistant(reply) => {
            let calls = reply.calls.iter().map(|call| {
                let function = json!({ "name": call.name, "arguments": call.arguments });
                json!({ "id": call.id, "type": "function", "function": function })
            });
            json!({ "role": "assistant", "content": reply.text, "tool_calls": calls.collect::<Value>() })
        }
    }
}

pub fn tool(ToolOffer { name, description, schema }: &ToolOffer) -> Value {
    json!({ "type": "function", "function": { "name": name, "description": description, "parameters": schema } })
}
