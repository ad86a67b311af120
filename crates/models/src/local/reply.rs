//! Takes a model's raw output apart: words for the person, reasoning, and tool calls.

use serde_json::Value;

use crate::{Reply, ToolCall};

const CALL: [&str; 2] = ["<tool_call>", "</tool_call>"];
const THOUGHT: [&str; 2] = ["<think>", "</think>"];

/// `output` may stop anywhere. The text of a longer output always begins with that of a shorter one.
pub(super) fn parse(output: &str) -> Reply {
    let (mut reply, mut rest) = (Reply::default(), output);
    loop {
        let next = [CALL, THOUGHT].into_iter().filter_map(|tags| Some((rest.find(tags[0])?, tags))).min();
        let Some((start, tags)) = next else { break };
        reply.text += &rest[..start];
        let inside = &rest[start + tags[0].len()..];
        let (inside, after) = inside.split_once(tags[1]).unwrap_or((inside, ""));
        if tags == CALL {
            reply.calls.push(call(inside, reply.calls.len()));
        }
        rest = after;
    }
    let may_open_tag =
        |&start: &usize| [CALL, THOUGHT].iter().any(|tags| tags[0].starts_with(&rest[start..]));
    reply.text += &rest[..rest.rfind('<').filter(may_open_tag).unwrap_or(rest.len())];
    reply.text = reply.text.trim().into();
    reply
}

fn call(json: &str, index: usize) -> ToolCall {
    let (name, arguments) = match serde_json::from_str::<Value>(json) {
        Ok(call) => (call["name"].as_str().unwrap_or_default().into(), call["arguments"].clone()),
        Err(_) => (json.split('"').nth(3).unwrap_or_default().into(), json.trim().into()),
    };
    ToolCall { id: format!("call-{index}"), name, arguments }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OUTPUT: &str = "<think>\nhm\n</think>\n\nIf a < b.\n<tool_call>\n{\"name\": \"A\", \"arguments\": {\"x\": 1}}\n\
                          </tool_call>\n<tool_call>{\"name\": \"B\", broken</tool_call> Then.";

    #[test]
    fn words_calls_and_reasoning_come_apart() {
        let Reply { text, calls } = parse(OUTPUT);
        assert_eq!(text, "If a < b.\n\n Then.");
        assert_eq!((calls[0].name.as_str(), &calls[0].arguments["x"]), ("A", &Value::from(1)));
        assert_eq!((calls[1].name.as_str(), calls[1].arguments.is_string()), ("B", true));
    }

    #[test]
    fn streamed_text_is_never_taken_back() {
        let texts: Vec<String> = (0..=OUTPUT.len()).map(|end| parse(&OUTPUT[..end]).text).collect();
        assert!(texts.windows(2).all(|pair| pair[1].starts_with(&pair[0])));
    }
}
