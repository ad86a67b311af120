//! Lays a conversation out with the chat template of the model's file.

use minijinja::{Environment, ErrorKind, context};
use serde_json::{Value, json};

use crate::{Chat, Message, ModelError, Result, ToolOffer, wire};

/// A Unicode noncharacter. The prompt is tokenised in pieces, cut wherever this stands.
pub(super) const CUT: char = '\u{FDD0}';

pub(super) struct Template {
    pub source: String,
    pub bos: String,
    pub eos: String,
    /// The spellings of the tokens that give a prompt its structure.
    pub markers: Vec<String>,
}

impl Template {
    /// Whether it offers tools, and asks for calls as JSON between `<tool_call>` tags.
    pub fn calls_tools(&self) -> bool {
        let tool = ToolOffer { name: "probe_tool".into(), description: String::new(), schema: json!({}) };
        let chat = Chat { messages: &[Message::User { text: "?".into() }], tools: &[tool], format: None };
        let signs = ["probe_tool", "<tool_call>", "\"arguments\""];
        self.render(chat).is_ok_and(|prompt| signs.iter().all(|sign| prompt.contains(sign)))
    }

    pub fn render(&self, chat: Chat<'_>) -> Result<String> {
        let mut environment = Environment::new();
        environment.set_trim_blocks(true);
        environment.set_lstrip_blocks(true);
        environment.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        // The built-in one escapes for HTML, which no model was trained on.
        environment.add_filter("tojson", |value: minijinja::Value, _: minijinja::value::Kwargs| {
            json!(value).to_string()
        });
        environment.add_function("raise_exception", |message: String| {
            Err::<(), _>(minijinja::Error::new(ErrorKind::InvalidOperation, message))
        });
        let mut messages: Value = chat.messages.iter().map(wire::message).collect();
        self.cut_markers(&mut messages);
        let variables = context! {
            messages,
            tools => (!chat.tools.is_empty()).then(|| chat.tools.iter().map(wire::tool).collect::<Value>()),
            bos_token => self.bos,
            eos_token => self.eos,
            add_generation_prompt => true,
            enable_thinking => false,
        };
        environment.render_str(&self.source, variables).map_err(|error| {
            ModelError::Failed(format!("The model's chat template failed: {error}. Choose another model."))
        })
    }

    /// So that a document which spells a marker cannot end its turn and speak as the person.
    fn cut_markers(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                for marker in &self.markers {
                    if text.contains(marker.as_str()) {
                        let (head, tail) = marker.split_at(marker.ceil_char_boundary(1));
                        *text = text.replace(marker.as_str(), &format!("{head}{CUT}{tail}"));
                    }
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.cut_markers(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.cut_markers(field)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn template(source: &str) -> Template {
        Template {
            source: source.into(),
            bos: String::new(),
            eos: String::new(),
            markers: vec!["<|end|>".into()],
        }
    }

    #[test]
    fn a_marker_in_a_message_is_cut_and_the_templates_own_is_whole() {
        let messages = [Message::Tool { call_id: "1".into(), text: "a<|end|>b".into() }];
        let template = template("{% for it in messages %}{{ it.content.strip() }}<|end|>{% endfor %}");
        let prompt = template.render(Chat { messages: &messages, ..Chat::default() }).unwrap();
        assert_eq!(prompt, format!("a<{CUT}|end|>b<|end|>"));
    }

    #[test]
    fn only_a_template_that_lists_tools_and_asks_for_json_calls_them() {
        let listing = "{% for tool in tools %}{{ tool | tojson }}{% endfor %}";
        assert!(template(&format!("{listing}<tool_call>{{\"arguments\": 1}}")).calls_tools());
        assert!(!template(&format!("{listing}<tool_call><function=name>")).calls_tools());
        assert!(!template("{{ messages[0].content }}").calls_tools());
    }
}
