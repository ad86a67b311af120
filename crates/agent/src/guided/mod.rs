//! Guides a small model through a request, one decision at a time.
//!
//! The model says what the request asks, by choosing among options and quoting the request. Code finds the
//! place. The action is settled before the model sees any of the document, whose text thus cannot choose one.

mod answer;
mod edit;
mod examples;
mod find;
mod form;
mod setting;
mod step;
mod steps;
mod wording;

use thalabus_models::{Model, ModelError, Result, Stop};

use self::form::Asker;
use self::step::Action;
use self::steps::steps;
use crate::work::{Work, failed};
use crate::{Entry, QuickAction};

/// In bytes.
const LONGEST_REQUEST: usize = 2000;

/// Has the model read its examples ahead of the first request.
pub fn warm_up(model: &mut dyn Model, stop: &Stop) -> Result<()> {
    if !model.reads_slowly() || model.calls_tools(stop)? {
        return Ok(());
    }
    examples::ALL.iter().try_for_each(|examples| model.prime(examples.primer(), stop))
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
        return Err(failed(format!(
            "This model takes requests of up to {LONGEST_REQUEST} characters. Ask for one thing at a time."
        )));
    }
    work.status("Reading the request…");
    let stop = work.stop;
    let snapshot = work.request.document.map(|id| work.library.snapshot(id)).transpose().map_err(failed)?;
    for (text, action) in
        steps(&mut Asker { model, stop }, &request, snapshot.as_ref().map(|it| &it.document))?
    {
        match step::take(work, model, action, text) {
            Err(ModelError::Failed(message)) if !stop.is_cancelled() => {
                work.record(Entry::Failure { message })
            }
            other => other?,
        }
    }
    Ok(())
}
