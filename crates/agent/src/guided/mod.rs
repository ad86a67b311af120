//! Guides a small model through a request, one decision at a time.
//!
//! The model says what the request asks, by choosing among options and quoting the request. Code finds the
//! place. The action is settled before the model sees any of the document, whose text thus cannot choose one.

mod add;
mod answer;
mod blocks;
mod examples;
mod finder;
mod form;
mod map;
mod reference;
mod search;
mod select;
mod step;
mod text;
mod wording;

use thalabus_document::Document;
use thalabus_models::{Model, ModelError, Result, Stop};

use self::examples::ACTION;
use self::form::Asker;
use self::step::{ACTIONS, Action};
use self::wording::{Wording, is_function_word};
use crate::work::{Work, failed};
use crate::{Entry, QuickAction};

/// In bytes.
const LONGEST_REQUEST: usize = 2000;

/// Has the model read its examples ahead of the first request.
pub fn warm_up(model: &mut dyn Model, stop: &Stop) -> Result<()> {
    if std::env::var_os("MEMO").is_some() {
        return Ok(());
    }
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

/// Cuts a request wherever the words on both sides ask for something of their own, and the document does
/// not have them together, as it may have "terms and conditions".
fn steps<'a>(
    asker: &mut Asker<'_>,
    request: &'a str,
    document: Option<&Document>,
) -> Result<Vec<(&'a str, Action)>> {
    let choices: Vec<(&str, Option<Action>)> =
        ACTIONS.iter().map(|&(name, action)| (name, Some(action))).collect();
    let or_nothing = [&choices[..], &[("nothing", None)]].concat();
    let mut ask =
        |text: &str, choices: &[_]| asker.form(ACTION).about("Request", text).choose("Action", choices);
    let (mut steps, mut start, mut last_action) = (Vec::new(), 0, None);
    for joint in Wording::of_request(request).joints() {
        let ends_sentence = request[joint.clone()].starts_with('.');
        let (first, rest) =
            (&request[start..joint.start + usize::from(ends_sentence)], &request[joint.end..]);
        let bridge =
            [first.rsplit(' ').next(), Some(&request[joint.clone()]), rest.split([' ', '.', ',']).next()];
        let bridge: String = bridge.into_iter().flatten().collect();
        if document.is_some_and(|document| {
            document.root.descendants().any(|it| it.is_paragraph() && it.text().contains(&bridge))
        }) {
            continue;
        }
        let Some(next) = ask(rest, &or_nothing)?.filter(|&action| action != Action::Other) else { continue };
        let is_sequel = pointers(rest).any(|index| index < 3);
        let action = if ends_sentence && is_sequel { None } else { ask(first, &or_nothing)? };
        // A model takes any statement for a wish to reword, where it has no value to put in.
        let is_statement = ends_sentence && first.split(' ').next().is_some_and(is_function_word);
        let action = action.filter(|&action| action != Action::Reword || !is_statement);
        if let Some(action) = action.filter(|&action| action != next || !is_sequel) {
            steps.push((first, action));
            (start, last_action) = (joint.end, Some(next));
        } else if ends_sentence {
            // The sentence before only gave the reason, or named the place.
            last_action = Some(next);
            if action.is_none() && pointers(rest).next().is_none() && rest.split(' ').count() > 4 {
                start = joint.end;
            }
        }
    }
    let last = &request[start..];
    let action = if last_action.is_some() { last_action } else { ask(last, &choices)? };
    steps.push((last, action.unwrap_or(Action::Other)));
    Ok(steps)
}

/// Where a clause has words that point back at what the one before it named.
fn pointers(clause: &str) -> impl Iterator<Item = usize> {
    let words = clause.split(|char: char| !char.is_alphanumeric()).enumerate();
    words.filter(|(_, word)| ["it", "them", "those", "that", "there"].contains(word)).map(|(index, _)| index)
}
