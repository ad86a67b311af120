//! Worked examples for each form. A small model follows best those that are most like the case in hand.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::OnceLock;

use super::wording::{Phrase, Wording};

/// Above this line of a file stand the examples that the model always sees, and below it the rest.
const DIVIDE: &str = "\n---\n";
/// What only one example has is mostly its subject, which says little about the answer.
const LONE_FEATURE: f64 = 1.5;

pub(super) struct Examples {
    text: &'static str,
    /// How many of the likest go before a case. Each has to be read anew, unlike the primer.
    shown: usize,
    index: OnceLock<Vec<Indexed>>,
}

/// An example, with the weight of each of its features.
type Indexed = (&'static str, BTreeMap<String, f64>);

macro_rules! examples {
    ($($name:ident: $file:literal + $shown:literal),* $(,)?) => {
        $(pub(super) static $name: Examples =
            Examples { text: include_str!(concat!("examples/", $file, ".txt")), shown: $shown, index: OnceLock::new() };)*
        /// The most needed first.
        pub(super) static ALL: &[&Examples] = &[$(&$name),*];
    };
}

examples! {
    ACTION: "action" + 5,
    REFERENCE: "reference" + 2,
    REPLACE: "replace" + 2,
    UPDATE: "update" + 0,
    TARGET: "target" + 2,
    REWRITE: "rewrite" + 1,
    ADD: "add" + 2,
    FORMAT: "format" + 2,
    CONVERT: "convert" + 2,
    MOVE: "move" + 2,
    JOIN: "join" + 0,
    TOPIC: "topic" + 0,
    WORDS: "words" + 0,
    ITEMS: "items" + 0,
    NOTE: "note" + 0,
}

impl Examples {
    pub fn primer(&self) -> &'static str {
        self.text.split_once(DIVIDE).map_or(self.text, |(primer, _)| primer)
    }

    /// Those whose line `name` is most like `value`, the likest last, each followed by a blank line.
    pub fn likest(&self, name: &str, value: &str) -> String {
        let wanted = features(value);
        let likeness = |weights: &BTreeMap<String, f64>| {
            let shared = weights.iter().filter(|(feature, _)| wanted.contains(*feature));
            shared.map(|(_, weight)| weight).sum::<f64>() / weights.values().sum::<f64>().sqrt()
        };
        let index = self.index.get_or_init(|| self.indexed(name));
        let mut ranked: Vec<(f64, &str)> =
            index.iter().map(|(text, weights)| (likeness(weights), *text)).collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        let likest =
            ranked[ranked.len().saturating_sub(self.shown)..].iter().filter(|(likeness, _)| *likeness > 0.0);
        likest.map(|(_, text)| format!("{text}\n\n")).collect()
    }

    fn indexed(&self, name: &str) -> Vec<Indexed> {
        let line = |example: &'static str| {
            example.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
        };
        let described =
            self.text.split("\n\n").filter_map(|example| Some((example.trim(), features(line(example)?))));
        let examples: Vec<(&'static str, HashSet<String>)> = described.collect();
        let mut counts: HashMap<&String, u32> = HashMap::new();
        examples.iter().flat_map(|(_, own)| own).for_each(|feature| *counts.entry(feature).or_default() += 1);
        let weighed = |feature: &String| match counts[feature] {
            1 => (feature.clone(), LONE_FEATURE),
            count => (feature.clone(), (1.0 + examples.len() as f64 / f64::from(count)).ln()),
        };
        examples.iter().map(|(text, own)| (*text, own.iter().map(weighed).collect())).collect()
    }
}

/// Each word alone, with the word before it and with the first word, with every quotation alike and every figure alike.
fn features(text: &str) -> HashSet<String> {
    let plain = |word: &str| match word {
        _ if Phrase::from(word).is_quoted() => "“”".into(),
        _ if word.contains(|char: char| char.is_ascii_digit()) => "0".into(),
        _ => word.to_lowercase().trim_end_matches('s').to_owned(),
    };
    let words: Vec<String> =
        std::iter::once(String::new()).chain(Wording::of_request(text).words().map(plain)).collect();
    words
        .windows(2)
        .flat_map(|pair| [pair[1].clone(), pair.join(" "), format!("{}…{}", words[1], pair[1])])
        .collect()
}
