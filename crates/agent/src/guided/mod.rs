//! Guides a small model through a request, one decision at a time.
//!
//! The model says what the request asks, by choosing among options and quoting the request. Code finds the
//! place. The action is settled before the model sees any of the document, whose text thus cannot choose one.

mod add;
mod answer;
mod blocks;
mod finder;
mod form;
mod map;
mod reference;
mod search;
mod select;
mod step;
mod text;
mod wording;

use thalabus_models::{Model, ModelError, Result, Stop};

use self::form::{ACTION, Asker, PRIMERS, STEPS};
use self::step::{ACTIONS, Action};
use self::wording::Wording;
use crate::work::{Work, failed};
use crate::{Entry, QuickAction};

/// In bytes.
const LONGEST_REQUEST: usize = 2000;
const MOST_STEPS: usize = 8;

/// Has the model read its examples ahead of the first request.
pub fn warm_up(model: &mut dyn Model, stop: &Stop) -> Result<()> {
    PRIMERS.iter().try_for_each(|primer| model.prime(primer, stop))
}

pub(crate) fn run(work: &mut Work<'_>, model: &mut dyn Model) -> Result<()> {
    if let Some(action) = work.request.action {
        let request = match action {
            QuickAction::Rewrite => "Reword this so that it reads better.",
            QuickAction::Shorten => "This is too wordy, shorten it.",
            QuickAction::FixGrammar => "Fix the grammar and spelling.",
        };
        let request = format!("{request} {}", work.request.text);
        return step::take(work, model, Action::RewordSelection, request.trim());
    }
    let request = work.request.text.trim().to_owned();
    if request.len() > LONGEST_REQUEST {
        return Err(failed(format!("This model takes requests of up to {LONGEST_REQUEST} characters. Ask for one thing at a time.")));
    }
    work.status("Reading the request…");
    let stop = work.stop;
    for text in steps(&mut Asker { model, stop }, &request)? {
        let action = Asker { model, stop }.form(ACTION).given("Request", text).choose("Action", ACTIONS)?;
        match step::take(work, model, action, text) {
            Err(ModelError::Failed(message)) if !stop.is_cancelled() => work.record(Entry::Failure { message }),
            other => other?,
        }
    }
    Ok(())
}

/// Cuts a request into the edits that it asks for.
fn steps<'a>(asker: &mut Asker<'_>, mut request: &'a str) -> Result<Vec<&'a str>> {
    let mut steps = Vec::new();
    while steps.len() < MOST_STEPS {
        let endings = Wording::of_request(request).endings();
        let mut form = asker.form(STEPS).given("Request", request);
        if endings.is_empty() || !form.choose("Edits", &[("one", false), ("several", true)])? {
            break;
        }
        let Some(second) = form.choose_stretch("Second", request, endings, false)? else { break };
        let first = &request[..second.start];
        let ends = Wording::of_request(first).beginnings();
        let Some(first) = form.choose_stretch("First", first, ends, false)? else { break };
        steps.push(&request[..first.end + usize::from(request[first.end..].starts_with('.'))]);
        request = &request[second.start..];
    }
    steps.push(request);
    Ok(steps)
}
