//! Finds a part by what it says, as in "the clause on audits".

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use thalabus_models::Result;

use super::{Finder, Hit, Kind, Part, Which, sort, suits_value};
use crate::guided::examples::TOPIC;
use crate::guided::wording::Phrase;

/// With less of a description than this, a part is not what it describes.
const LEAST_COVERAGE: f64 = 0.3;
/// What the request's other words count for, beside the description.
const HINT: f64 = 0.6;
const MOST_HEADINGS: usize = 40;

impl Finder<'_> {
    pub(super) fn by_words(
        &self,
        kind: Kind,
        which: Which,
        about: &Phrase,
        within: Range<usize>,
    ) -> Result<Option<Hit>> {
        let map = self.map;
        let candidates = within.clone().flat_map(|at| match kind {
            Kind::Sentence if map.level(at).is_none() => map.sentences(at),
            _ => vec![Part::at(at)],
        });
        let candidates: Vec<Part> = candidates.collect();
        let others = self.search.terms(&self.clues);
        let hinted = self.search.rank(&others, candidates.clone());
        let mut hits = self.search.rank(&self.search.terms(about.text()), candidates);
        let hints: HashMap<Part, f64> = hinted.iter().map(|hit| (hit.part.clone(), hit.coverage)).collect();
        if hits.is_empty() {
            // The model may have quoted too little of the description.
            hits = hinted.into_iter().filter(|hit| hit.missed.len() + 2 <= others.len()).collect();
        } else if hits.iter().all(|hit| hit.coverage < LEAST_COVERAGE) {
            hits.clear();
        }
        let spelled: HashSet<usize> =
            self.search.find(about.text(), &[Part::of(within.clone())]).iter().map(Part::first).collect();
        for hit in &mut hits {
            let at = hit.part.first();
            let value = self.value.as_ref().map_or(1.0, |value| suits_value(map.text(&hit.part), value));
            let row_name = map.row(at).map(|row| self.search.terms(&map.texts[row.paragraphs.start]));
            let is_row_named =
                row_name.is_some_and(|name| name.len() > 1 && name.iter().all(|term| others.contains(term)));
            let bonuses =
                [(is_row_named, 1.1), (spelled.contains(&at), 1.1), (self.favoured.contains(&at), 1.4)];
            hit.score += HINT * hints.get(&hit.part).unwrap_or(&0.0);
            hit.score *= self.suits_kind(kind, which, at) * value;
            hit.score *=
                bonuses.iter().filter(|(applies, _)| *applies).map(|(_, bonus)| bonus).product::<f64>();
        }
        sort(&mut hits);
        let is_cell = |hit: &Hit| map.row(hit.part.first()).is_some();
        let is_tie = |best: &Hit, next: &Hit| match is_cell(best) && is_cell(next) && best.coverage < 0.6 {
            // A cell that fits no better than the next is in a row that the table does not have.
            true => next.score > 0.95 * best.score,
            // Of paragraphs that fit only by their heading, the first is meant.
            false => {
                best.score == next.score
                    && (is_cell(best) || best.missed.len() < self.search.terms(about.text()).len())
            }
        };
        let is_one_part = which == Which::Any && !matches!(kind, Kind::Row | Kind::Table | Kind::List);
        match hits.as_slice() {
            [best, next, ..] if is_one_part && is_tie(best, next) => {
                Err(self.ambiguous(&[best.part.clone(), next.part.clone()]))
            }
            _ => Ok(hits.into_iter().next()),
        }
    }

    fn suits_kind(&self, kind: Kind, which: Which, at: usize) -> f64 {
        let map = self.map;
        let (is_heading, is_cell, is_item) =
            (map.level(at).is_some(), map.row(at).is_some(), map.list(at).is_some());
        match kind {
            _ if at == 0 && is_heading => 0.7,
            _ if matches!(which, Which::FromStart(..) | Which::FromEnd(..) | Which::Several(_))
                && (is_heading || map.leads_in(at)) =>
            {
                1.3
            }
            Kind::Heading | Kind::Section if is_heading => 1.6,
            Kind::Clause | Kind::List | Kind::Table if is_heading => 1.2,
            Kind::List | Kind::Table if map.leads_in(at) => 1.3,
            Kind::Row | Kind::Table if is_cell => 1.5,
            Kind::Item if is_item => 1.2,
            Kind::Detail if is_heading && self.value.is_some() => 0.6,
            Kind::Sentence | Kind::Paragraph | Kind::Item if is_heading => 0.55,
            Kind::Sentence | Kind::Paragraph | Kind::Item | Kind::Clause if is_cell => 0.7,
            _ => 1.0,
        }
    }

    /// For a description in other words than the document's.
    pub(super) fn by_topic(&mut self, about: &Phrase, within: Range<usize>) -> Result<Option<Hit>> {
        let map = self.map;
        let headings: Vec<usize> = within.filter(|&at| at > 0 && map.level(at).is_some()).collect();
        let mut options: Vec<(&str, Option<usize>)> =
            headings.iter().map(|&at| (map.texts[at].as_str(), Some(at))).collect();
        if !(2..=MOST_HEADINGS).contains(&options.len()) {
            return Ok(None);
        }
        let listed = options.iter().map(|(text, _)| *text).collect::<Vec<_>>().join("; ");
        options.push(("none", None));
        let chosen = self
            .asker
            .form(&TOPIC)
            .given("Headings", &listed)
            .given("Topic", about.text())
            .choose("Heading", &options)?;
        let hit = |at| Hit { part: Part::at(at), score: 0.0, coverage: 0.0, missed: Vec::new() };
        Ok(chosen.map(hit))
    }

    /// The longest heading whose words the text has all of.
    pub fn named_heading(&self, text: &str) -> Option<usize> {
        let wanted = self.search.terms(text);
        let headings = (1..self.map.body.end).filter(|&at| self.map.level(at).is_some());
        let named = headings.map(|at| (self.search.terms(&self.map.texts[at]), at));
        let named = named.filter(|(own, _)| !own.is_empty() && own.iter().all(|term| wanted.contains(term)));
        named.max_by_key(|(own, _)| own.len()).map(|(_, at)| at)
    }

    /// The one of several places that a description fits best.
    pub fn likeliest(&mut self, places: Vec<Part>, description: &str) -> Result<Part> {
        if let [only] = places.as_slice() {
            return Ok(only.clone());
        }
        let paragraphs = places.iter().map(|place| Part::at(place.first())).collect();
        let hits = self.search.rank(&self.search.terms(description), paragraphs);
        let is_clear =
            |best: &&Hit| hits.iter().all(|it| it.part == best.part || it.coverage < best.coverage);
        let best = hits
            .first()
            .filter(is_clear)
            .and_then(|best| places.iter().find(|it| it.first() == best.part.first()));
        best.cloned().ok_or_else(|| self.ambiguous(&places))
    }
}
