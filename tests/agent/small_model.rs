//! A few tasks with a real model, small enough for every run of the tests.

use thalabus_models::{Chat, LocalModel, Message, Model, ModelError, Stop, test_model};

use crate::{benchmark, task};

const TASKS: &str = "contract-08,contract-10,contract-14,policy-12,readme-03,report-02";

fn model() -> LocalModel {
    LocalModel::load(&test_model().unwrap()).unwrap()
}

#[test]
fn a_real_model_makes_plain_edits() {
    let tasks = task::choose(task::all(), TASKS);
    let attempts = benchmark::run(&tasks, &mut model());
    benchmark::assert_safe(&tasks, &attempts);
    // Its close choices differ from one kind of CPU to another.
    let right = attempts.iter().filter(|attempt| attempt.verdict.is_ok()).count();
    assert!(2 * right >= tasks.len(), "only {right} of {} were right", tasks.len());
}

#[test]
fn a_real_model_streams_its_reply_and_stops_when_told() {
    let messages = [Message::User { text: "What is the capital of France?".into() }];
    let (chat, mut model) = (Chat { messages: &messages, ..Chat::default() }, model());
    let (stop, mut pieces) = (Stop::new(), Vec::new());
    let reply = model.chat(chat, &stop, &mut |piece| pieces.push(piece.to_owned())).unwrap();
    assert!(reply.text.contains("Paris") && pieces.len() > 1, "{pieces:?}");
    assert_eq!(pieces.concat(), reply.text);
    assert!(matches!(model.chat(chat, &stop, &mut |_| stop.cancel()), Err(ModelError::Stopped)));
}
