//! Narrow questions, for a model that cannot be left to work on its own.

use serde_json::{Value, json};

use crate::{Chat, Message, Model, ModelError, Result, Stop};

/// A text for the model to continue, in lines of the form `Name: value`.
#[derive(Clone, Copy, Debug)]
pub struct Prompt<'a> {
    /// Instructions and examples. An embedded model keeps its reading of them on disk, so they must hold
    /// nothing of a person's.
    pub primer: &'static str,
    /// Any further examples and then the case in hand, up to the colon of the line that the model is to complete.
    pub case: &'a str,
}

pub(crate) fn pick_by_chat<M: Model + ?Sized>(
    model: &mut M,
    prompt: Prompt<'_>,
    options: &[&str],
    stop: &Stop,
) -> Result<usize> {
    let value = complete(model, prompt, json!({ "type": "string", "enum": options }), stop)?;
    options.iter().position(|option| *option == value).ok_or_else(unconstrained)
}

pub(crate) fn write_by_chat<M: Model + ?Sized>(
    model: &mut M,
    prompt: Prompt<'_>,
    stop: &Stop,
) -> Result<String> {
    complete(model, prompt, json!({ "type": "string" }), stop)
}

/// An endpoint cannot be made to continue a text, so each example becomes an exchange about the same line.
fn complete<M: Model + ?Sized>(
    model: &mut M,
    prompt: Prompt<'_>,
    value: Value,
    stop: &Stop,
) -> Result<String> {
    let asked = prompt.case.rsplit('\n').next().unwrap_or_default();
    let (name, line) = (asked.trim_end_matches(':'), format!("\n{asked} "));
    let (examples, case) = prompt.case.rsplit_once("\n\n").unwrap_or(("", prompt.case));
    let mut blocks = prompt.primer.split("\n\n").chain(examples.split("\n\n"));
    let mut messages = vec![Message::System { text: blocks.next().unwrap_or_default().into() }];
    for (known, rest) in blocks.filter_map(|example| example.split_once(&line)) {
        let text = json!({ name: rest.lines().next() }).to_string();
        messages.push(Message::User { text: format!("{known}\n{asked}") });
        messages.push(Message::Assistant(crate::Reply { text, calls: Vec::new() }));
    }
    messages.push(Message::User { text: case.into() });
    let format = json!({
        "type": "object", "properties": { name: value }, "required": [name], "additionalProperties": false
    });
    let reply =
        model.chat(Chat { messages: &messages, tools: &[], format: Some(&format) }, stop, &mut |_| {})?;
    let reply: Value = serde_json::from_str(&reply.text).map_err(|_| unconstrained())?;
    reply[name].as_str().map(Into::into).ok_or_else(unconstrained)
}

fn unconstrained() -> ModelError {
    ModelError::Failed(
        "This server's model neither calls tools nor keeps to a JSON schema. Choose another model.".into(),
    )
}
