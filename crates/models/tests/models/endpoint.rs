use std::net::TcpListener;
use std::time::Duration;

use serde_json::{Value, json};
use thalabus_models::{
    Chat, EndpointModel, Message, Model, ModelError, Provider, Reply, Stop, ToolCall, ToolOffer,
};

use crate::assert_fails;
use crate::mock::{Mock, Response, respond};
use crate::streams::{Ending, PROTOCOLS, Server, ask, connect, endpoint, stream};

fn call(arguments: Value) -> ToolCall {
    ToolCall { id: "c1".into(), name: "find".into(), arguments }
}

/// The request that a whole conversation becomes.
fn sent(provider: Provider) -> (String, Value) {
    let server = Server::new(provider, move |_| stream(provider, Ending::Whole));
    let schema = json!({ "type": "object", "properties": {}, "required": [], "additionalProperties": false });
    let messages = [
        Message::System { text: "Be brief.".into() },
        Message::User { text: "Where?".into() },
        Message::Assistant(Reply::default()),
        Message::Assistant(Reply { text: String::new(), calls: vec![call("{not JSON".into())] }),
        Message::Tool { call_id: "c1".into(), text: "Nowhere.".into() },
    ];
    let tools = [ToolOffer { name: "find".into(), description: "Finds.".into(), schema: schema.clone() }];
    let (chat, mut pieces) = (Chat { messages: &messages, tools: &tools, format: Some(&schema) }, Vec::new());
    let reply = server.model().chat(chat, &Stop::new(), &mut |piece| pieces.push(piece.to_owned())).unwrap();
    assert_eq!(reply, Reply { text: "Zürich it is.".into(), calls: vec![call(json!({ "text": "fee" }))] });
    assert_eq!(pieces, ["Zürich", " it is."]);
    let request = server.chats().remove(0);
    assert!(request.header("authorization").or(request.header("x-api-key")).unwrap().ends_with("sk-secret"));
    assert_eq!(request.body["model"], "phi-3-medium");
    (request.path, request.body)
}

#[test]
fn the_protocol_of_openai() {
    for provider in [Provider::Openai, Provider::LmStudio, Provider::LlamaServer, Provider::Vllm] {
        let (path, body) = sent(provider);
        assert_eq!(path, "/v1/chat/completions");
        assert_eq!(
            body["messages"][2]["tool_calls"][0]["function"],
            json!({ "name": "find", "arguments": "{}" })
        );
        assert_eq!(
            body["messages"][3],
            json!({ "role": "tool", "tool_call_id": "c1", "content": "Nowhere." })
        );
        assert_eq!(body["tools"][0]["function"]["description"], "Finds.");
        assert_eq!(body["response_format"]["json_schema"]["schema"]["type"], "object");
        assert_eq!(body["temperature"].is_null(), provider == Provider::Openai);
    }
}

#[test]
fn the_protocol_of_anthropic() {
    let (path, body) = sent(Provider::Anthropic);
    assert_eq!((path.as_str(), &body["system"]), ("/v1/messages", &json!("Be brief.")));
    assert_eq!(
        body["messages"][1]["content"],
        json!([{ "type": "tool_use", "id": "c1", "name": "find", "input": {} }])
    );
    assert_eq!(body["messages"][2]["content"][0]["tool_use_id"], "c1");
    assert_eq!(body["tools"][0]["input_schema"]["type"], "object");
    assert_eq!(body["output_config"]["format"]["schema"]["type"], "object");
}

#[test]
fn ollama_is_told_the_context_size_and_not_to_cut() {
    let (path, body) = sent(Provider::Ollama);
    assert_eq!(path, "/api/chat");
    assert_eq!(
        json!([body["options"]["num_ctx"], body["truncate"], body["shift"]]),
        json!([16384, false, false])
    );
    assert_eq!(body["messages"][2]["tool_calls"][0]["function"], json!({ "name": "find", "arguments": {} }));
    assert_eq!(
        json!([body["tools"][0]["function"]["name"], body["format"]["type"]]),
        json!(["find", "object"])
    );
}

#[test]
fn part_of_a_reply_is_never_taken_for_the_whole() {
    let endings =
        [(Ending::Missing, "broke off"), (Ending::LengthLimit, "cut off"), (Ending::Error, "out of memory")];
    for provider in PROTOCOLS {
        for (ending, message) in endings {
            let server = Server::new(provider, move |_| stream(provider, ending));
            assert_fails(ask(server.model(), "Where?"), message);
            assert_eq!(server.chats().len(), 1);
        }
    }
}

#[test]
fn a_refusal_is_put_in_plain_words_without_the_key() {
    let too_long = ModelError::TooLong.to_string();
    for provider in PROTOCOLS {
        for (head, said, expected) in [
            ("401 Unauthorized", "Incorrect key sk-secret", "does not accept the key"),
            ("403 Forbidden", "sk-secret is not for this region", "403 Forbidden: … is not for this region"),
            ("404 Not Found", "The model does not exist", "has no model \"phi-3-medium\""),
            ("404 Not Found", "No such page", "Check the provider and address"),
            ("400 Bad Request", "This model's maximum context length is 8192 tokens", &too_long),
            ("400 Bad Request", "prompt is too long: 210000 tokens > 200000 maximum", &too_long),
            (
                "429 Too Many Requests\r\nretry-after: 3600",
                "Daily limit",
                "Try again later. It said: Daily limit",
            ),
        ] {
            let server = Server::new(provider, move |_| {
                respond(head, json!({ "error": { "message": said } }).to_string())
            });
            let message = ask(server.model(), "Where?").unwrap_err().to_string();
            assert!(message.contains(expected) && !message.contains("sk-secret"), "{message}");
            assert_eq!(server.chats().len(), 1);
        }
    }
}

#[test]
fn a_rate_limit_is_waited_out_three_times_and_no_more() {
    for provider in PROTOCOLS {
        let limited = |times| {
            Server::new(provider, move |earlier| match earlier < times {
                true => respond("429 Too Many Requests\r\nretry-after: 0", "{}"),
                false => stream(provider, Ending::Whole),
            })
        };
        assert_eq!(ask(limited(3).model(), "Where?").unwrap().text, "Zürich it is.");
        assert_fails(ask(limited(4).model(), "Where?"), "a limit is reached");
    }
}

#[test]
fn a_server_that_is_down_is_named() {
    for provider in PROTOCOLS {
        let url = format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
        let endpoint = endpoint(provider, &url, "a");
        assert_fails(ask(connect(&endpoint, None), "Where?"), &format!("{url} cannot be reached"));
        assert_fails(endpoint.list_models_with(None), "cannot be reached");
    }
}

fn silences(provider: Provider) -> [Response; 2] {
    [Vec::new(), stream(provider, Ending::Missing).bytes].map(|bytes| Response { bytes, hangs: true })
}

#[test]
fn a_silent_server_is_given_up_on() {
    for (provider, kind) in PROTOCOLS.into_iter().flat_map(|provider| [(provider, 0), (provider, 1)]) {
        let server = Server::new(provider, move |_| silences(provider).into_iter().nth(kind).unwrap());
        let model = EndpointModel::new(&server.endpoint, None, Duration::from_millis(200)).unwrap();
        assert_fails(ask(model, "Where?"), "has gone silent");
    }
}

#[test]
fn stop_ends_the_wait_for_a_silent_server_and_hangs_up() {
    for provider in PROTOCOLS {
        let (before_text, within_text) = (Stop::new(), Stop::new());
        let stop = before_text.clone();
        let server = Server::new(provider, move |earlier| {
            stop.cancel();
            silences(provider).into_iter().nth(earlier).unwrap_or_else(|| stream(provider, Ending::Whole))
        });
        let chat = Chat { messages: &[Message::User { text: "Where?".into() }], ..Chat::default() };
        let mut model = server.model();
        for stop in [before_text, within_text] {
            assert!(matches!(model.chat(chat, &stop, &mut |_| stop.cancel()), Err(ModelError::Stopped)));
        }
        // The mock serves one connection at a time.
        assert_eq!(ask(model, "Where?").unwrap().text, "Zürich it is.");
    }
}

#[test]
fn one_probe_finds_out_whether_a_model_calls_tools() {
    let words = |text: String, end: &str| {
        respond(
            "200 OK",
            format!(
                "data: {}\n\n{end}",
                json!({ "choices": [{ "delta": { "content": text }, "finish_reason": "stop" }] })
            ),
        )
    };
    let refusal = |_| respond("400 Bad Request", r#"{"error": "a does not support tools"}"#);
    for (server, expected) in [
        (Server::new(Provider::LlamaServer, |_| stream(Provider::LlamaServer, Ending::Whole)), true),
        (Server::new(Provider::LlamaServer, move |_| words("Ready.".into(), "data: [DONE]\n\n")), false),
        (
            Server::new(Provider::LmStudio, move |_| Response {
                hangs: true,
                ..words("So. ".repeat(99), "")
            }),
            false,
        ),
        (Server::new(Provider::Ollama, refusal), false),
    ] {
        let mut model = server.model();
        assert_eq!([(); 2].map(|()| model.calls_tools(&Stop::new()).unwrap()), [expected; 2]);
        assert_eq!(server.chats().len(), 1);
    }
}

#[test]
fn a_failed_probe_is_no_answer() {
    let server = Server::new(Provider::Vllm, |earlier| {
        stream(Provider::Vllm, [Ending::Missing, Ending::Whole][earlier])
    });
    let mut model = server.model();
    assert_fails(model.calls_tools(&Stop::new()), "broke off");
    assert!(model.calls_tools(&Stop::new()).unwrap());
}

#[test]
fn a_server_lists_its_models_whether_or_not_its_address_has_the_version() {
    let mock = Mock::new(|request, _| match request.path.as_str() {
        "/v1/models" => respond("200 OK", r#"{"data": [{"id": "a"}]}"#),
        "/api/tags" => respond("200 OK", r#"{"models": [{"name": "a"}]}"#),
        _ => respond("404 Not Found", ""),
    });
    for (provider, path) in
        PROTOCOLS.into_iter().flat_map(|provider| ["", "/", "/v1"].map(|path| (provider, path)))
    {
        assert_eq!(
            endpoint(provider, &format!("{}{path}", mock.url), "").list_models_with(None).unwrap(),
            ["a"]
        );
    }
}
