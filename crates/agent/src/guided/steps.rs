//! Cuts a request into the edits that it asks for.

use thalabus_document::Document;
use thalabus_models::Result;

use super::examples::ACTION;
use super::form::Asker;
use super::step::{ACTIONS, Action};
use super::wording::{Wording, is_function_word};

/// Cuts a request wherever the words on both sides ask for something of their own, and the document does
/// not have them together, as it may have "terms and conditions".
pub(super) fn steps<'a>(
    asker: &mut Asker<'_>,
    request: &'a str,
    document: Option<&Document>,
) -> Result<Vec<(&'a str, Action)>> {
    let choices: Vec<(&str, Option<Action>)> =
        ACTIONS.iter().map(|&(name, action)| (name, Some(action))).collect();
    let or_nothing = [&choices[..], &[("nothing", None)]].concat();
    let mut ask =
        |text: &str, choices: &[_]| asker.form(&ACTION).about("Request", text).choose("Action", choices);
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
