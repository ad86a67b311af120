//! Ranks parts of a document by the words that they share with a description.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use rust_stemmers::{Algorithm, Stemmer};
use thalabus_document::Needle;
use unicode_segmentation::UnicodeSegmentation;

use super::map::{Map, Part};
use crate::guided::wording::FUNCTION_WORDS;

/// What a word counts for when it is only in the heading or lead-in, and when it only begins alike.
const NEARBY: f64 = 0.6;
const AKIN: f64 = 0.7;
/// What a part gains by being nothing but the description.
const CONCISE: f64 = 0.3;

pub(crate) struct Hit {
    pub part: Part,
    pub score: f64,
    /// How much of the description it has, from 0 to 1.
    pub coverage: f64,
    /// The terms of the description that its own text lacks.
    pub missed: Vec<Rc<str>>,
}

pub(crate) struct Search<'a> {
    map: &'a Map<'a>,
    stems: RefCell<HashMap<String, Option<Rc<str>>>>,
    paragraphs: Vec<Vec<Rc<str>>>,
}

impl<'a> Search<'a> {
    pub fn new(map: &'a Map<'a>) -> Self {
        let skipped = FUNCTION_WORDS.split_whitespace().map(|word| (word.into(), None));
        let mut search = Self { map, stems: RefCell::new(skipped.collect()), paragraphs: Vec::new() };
        search.paragraphs = map.texts.iter().map(|text| search.terms(&described(text))).collect();
        search
    }

    pub fn terms(&self, text: &str) -> Vec<Rc<str>> {
        let (stemmer, mut stems) = (Stemmer::create(Algorithm::English), self.stems.borrow_mut());
        let stem = |word: &str| {
            let entry = stems.entry(word.to_lowercase().replace('’', "'"));
            entry.or_insert_with_key(|word| Some(stemmer.stem(word).into())).clone()
        };
        text.unicode_words().filter_map(stem).collect()
    }

    /// The candidates that have any of the terms, the best first.
    pub fn rank(&self, terms: &[Rc<str>], candidates: Vec<Part>) -> Vec<Hit> {
        let weights: Vec<f64> = terms.iter().map(|term| self.rarity(term)).collect();
        let total: f64 = weights.iter().sum();
        let hit = |part: Part| {
            let own = match part.words {
                Some(_) => self.terms(self.map.text(&part)),
                None => self.paragraphs[part.paragraphs.clone()].concat(),
            };
            let context = self.context(&part);
            let likeness = |term: &Rc<str>| {
                let around =
                    context.iter().map(|&(at, weight)| weight * best_likeness(term, &self.paragraphs[at]));
                around.fold(best_likeness(term, &own), f64::max)
            };
            let coverage =
                terms.iter().zip(&weights).map(|(term, weight)| weight * likeness(term)).sum::<f64>() / total;
            let concise =
                own.iter().map(|word| best_likeness(word, terms)).sum::<f64>() / own.len().max(1) as f64;
            let missed = terms.iter().filter(|term| best_likeness(term, &own) == 0.0).cloned().collect();
            (coverage > 0.0).then_some(Hit {
                part,
                score: coverage * (1.0 + CONCISE * concise),
                coverage,
                missed,
            })
        };
        let mut hits: Vec<Hit> = candidates.into_iter().filter_map(hit).collect();
        sort(&mut hits);
        hits
    }

    /// The places that spell the words as whole words: in their own letter case, or else in any.
    pub fn find(&self, words: &str, scope: &[Part]) -> Vec<Part> {
        let find = |spell: fn(&str) -> String| {
            let (needle, mut found) = (Needle::new(&spell(words)), Vec::new());
            for (part, at) in scope.iter().flat_map(|part| part.paragraphs.clone().map(move |at| (part, at)))
            {
                let text = &self.map.texts[at];
                let is_in_part = |it: &Range<usize>| {
                    part.words.as_ref().is_none_or(|own| own.start <= it.start && it.end <= own.end)
                };
                let matches = needle.find(&spell(text)).into_iter().filter(is_in_part);
                let whole = matches.filter(|it| is_word_edge(text, it.start) && is_word_edge(text, it.end));
                found.extend(whole.map(|words| Part::words(at, words)));
            }
            found
        };
        Some(find(str::to_owned))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| find(str::to_ascii_lowercase))
    }

    fn rarity(&self, term: &Rc<str>) -> f64 {
        let count = self.paragraphs.iter().filter(|own| best_likeness(term, own) > 0.0).count();
        (1.0 + self.paragraphs.len() as f64 / count.max(1) as f64).ln()
    }

    /// The paragraphs that say what a part is about, each with how much it counts.
    fn context(&self, part: &Part) -> Vec<(usize, f64)> {
        let (map, at) = (self.map, part.first());
        let outer = map.outline.lineage(map.outline.entries[at].parent).filter(|&outer| outer > 0);
        let mut context: Vec<(usize, f64)> = outer.map(|outer| (outer, NEARBY)).collect();
        let group = map.holder(at, |tag| tag.is_list() || tag.holds_rows());
        let before = group.map_or(at, |group| group.paragraphs.start).checked_sub(1);
        let is_caption =
            |at: usize| map.is_prose(at) && map.list(at).is_none() && !map.texts[at].contains('.');
        context.extend(before.filter(|&at| map.leads_in(at) || is_caption(at)).map(|at| (at, NEARBY)));
        context.extend(part.words.is_some().then_some((at, NEARBY)));
        if let Some(row) = map.row(at) {
            context.extend(
                row.paragraphs
                    .clone()
                    .map(|cell| (cell, if cell == row.paragraphs.start { 1.0 } else { NEARBY })),
            );
            context.extend(map.column_head(at).map(|head| (head, 1.0)));
        }
        context
    }
}

/// With words for what a reader sees in it, and would call it by.
fn described(text: &str) -> Cow<'_, str> {
    match text.chars().next() {
        Some('[') => format!("{text} square brackets").into(),
        Some('“' | '"') => format!("{text} definition").into(),
        _ => text.into(),
    }
}

pub(crate) fn sort(hits: &mut [Hit]) {
    hits.sort_by(|one, other| other.score.total_cmp(&one.score));
}

/// How well a text could hold the old form of a value: "£40" is more like "£9,000" than "3%" is.
pub(crate) fn suits_value(text: &str, value: &str) -> f64 {
    let (own, wanted) = (figures(text), figures(value));
    match () {
        () if wanted.is_empty() => 1.0,
        () if own.is_empty() => 0.4,
        () if own.is_disjoint(&wanted) => 1.0,
        () => 1.3,
    }
}

/// The words that have a digit, each with its unit but without its number.
fn figures(text: &str) -> HashSet<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let unit = |word: &str| word.replace(|char: char| char.is_ascii_digit() || ",.;:()’'".contains(char), "");
    let figure = |(index, word): (usize, &&str)| match unit(word) {
        own if own.is_empty() => words.get(index + 1).map_or(own, |next| unit(next)),
        own => own,
    };
    words
        .iter()
        .enumerate()
        .filter(|(_, word)| word.contains(|char: char| char.is_ascii_digit()))
        .map(figure)
        .collect()
}

fn best_likeness(term: &str, among: &[Rc<str>]) -> f64 {
    let likeness = |other: &Rc<str>| {
        let shared = term.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        let is_akin = shared >= 4
            && 5 * shared >= 4 * term.len().min(other.len())
            && term.starts_with(char::is_alphabetic);
        if term == &**other {
            1.0
        } else if is_akin {
            AKIN
        } else {
            0.0
        }
    };
    among.iter().map(likeness).fold(0.0, f64::max)
}

/// Not between two letters or digits of a script that spaces its words, nor inside a number.
fn is_word_edge(text: &str, at: usize) -> bool {
    let joins = |char: char| char.is_alphanumeric() && char < '\u{0E00}';
    let goes_on = |mut chars: Box<dyn Iterator<Item = char> + '_>| {
        chars.next().is_some_and(|it| ".,".contains(it)) && chars.next().is_some_and(|it| it.is_ascii_digit())
    };
    let (before, after) = text.split_at(at);
    let is_digit = |char: char| char.is_ascii_digit();
    !(before.ends_with(joins) && after.starts_with(joins)
        || before.ends_with(is_digit) && goes_on(Box::new(after.chars()))
        || after.starts_with(is_digit) && goes_on(Box::new(before.chars().rev())))
}
