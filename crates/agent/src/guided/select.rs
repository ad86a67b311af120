//! Picks the parts that a reference means, by their place or by their words.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use thalabus_document::Tag;
use thalabus_models::Result;

use super::examples::TOPIC;
use super::finder::{Finder, not_found};
use super::map::Part;
use super::reference::{Kind, Reference, Which};
use super::search::{Hit, sort, suits_value};
use super::wording::Phrase;
use crate::work::failed;

const PLACES_SHOWN: usize = 4;
/// With less of a description than this, a part is not what it describes.
const LEAST_COVERAGE: f64 = 0.3;
/// What the request's other words count for, beside the description.
const HINT: f64 = 0.6;
const MOST_HEADINGS: usize = 40;
const EXCERPT_WORDS: usize = 24;

impl Finder<'_> {
    pub fn select(&mut self, reference: &Reference, scope: &[Part]) -> Result<Vec<Part>> {
        let Reference { kind, which, .. } = *reference;
        let about = reference.about.as_ref().filter(|about| !self.search.terms(&about.written).is_empty());
        let within = scope[0].first()..scope[scope.len() - 1].paragraphs.end;
        let Some(about) = about else {
            let named = self
                .named_heading(&self.clues)
                .filter(|_| within == self.map.all() && !matches!(kind, Kind::Heading | Kind::Section));
            let under_it = named.and_then(|at| self.by_place(kind, which, self.map.section(at)).ok());
            return under_it.map_or_else(|| self.by_place(kind, which, within), Ok);
        };
        if let Ok(number @ 1..) = about.text().parse::<usize>() {
            let numbered = |&at: &usize| {
                self.map.label(at) == Some(about.text())
                    && (kind == Kind::Item) == self.map.level(at).is_none()
            };
            return match within.clone().find(numbered) {
                Some(at) => Ok(vec![Part::of(self.map.section(at))]),
                None => self.by_place(kind, Which::FromStart(number - 1, 1), within),
            };
        }
        let best = match (self.by_words(kind, which, about, within.clone()), &reference.wider) {
            (Ok(narrow), Some(wider)) => {
                let count = |hit: &Hit, phrase: &Phrase| {
                    self.search.terms(phrase.text()).len().saturating_sub(hit.missed.len())
                };
                let wide = self.by_words(kind, which, wider, within.clone()).ok().flatten();
                wide.filter(|wide| {
                    narrow.as_ref().is_none_or(|narrow| count(wide, wider) > count(narrow, about))
                })
                .or(narrow)
            }
            (found, _) => found?,
        };
        let best = match best {
            Some(best) => best,
            None if matches!(kind, Kind::Section | Kind::Clause | Kind::Heading) => {
                self.by_topic(about, within.clone())?
            }
            None => return Err(not_found(&about.written)),
        };
        let (at, map) = (best.part.first(), self.map);
        let is_group = map.level(at).is_some() || map.leads_in(at);
        Ok(match (kind, which) {
            (Kind::Heading, _) if map.level(at).is_some() => vec![best.part],
            (Kind::List, Which::Any | Which::Several(_)) => vec![Part::of(self.group(at))],
            (Kind::Table, _) => self.by_place(kind, Which::Any, self.around(at, Tag::Table))?,
            (Kind::Row, Which::Any) => vec![Part::of(self.around(at, Tag::Tr))],
            (Kind::Section | Kind::Clause, Which::Any) => vec![Part::of(map.section(at))],
            (Kind::Paragraph | Kind::Sentence, Which::Any)
                if map.level(at).is_some() && map.section(at).len() > 1 =>
            {
                self.by_place(kind, Which::FromStart(0, 1), map.section(at))?
            }
            (_, Which::Any) => vec![best.part],
            (_, Which::Next | Which::Previous) => self.by_place(kind, which, best.part.paragraphs)?,
            (_, _) if is_group => self.by_place(kind, which, self.group(at))?,
            (Kind::Item, _)
                if map.list(at).is_some() && about.text().split(' ').count() <= 2 && best.coverage < 1.0 =>
            {
                self.by_place(kind, which, self.group(at))?
            }
            (_, Which::Several(count)) => self.several(best, count, within),
            (_, _) => vec![best.part],
        })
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

    /// The list or run of paragraphs that a heading or lead-in introduces, or that an item is in.
    pub fn group(&self, at: usize) -> Range<usize> {
        let map = self.map;
        let start = match map.level(at) {
            Some(_) => {
                let own = (at + 1..map.section(at).end).take_while(|&at| map.level(at).is_none());
                let opens = |&at: &usize| {
                    map.list(at).is_some() && map.label(at).is_none_or(|it| !it.contains('.'))
                        || map.leads_in(at - 1)
                };
                own.clone().find(opens).or(own.clone().next()).unwrap_or(at)
            }
            None if map.leads_in(at) && at + 1 < map.body.end => at + 1,
            None => at,
        };
        if let Some(list) = map.list(start) {
            return list.paragraphs.clone();
        }
        let is_sentence = |at: usize| map.texts[at].trim_end().ends_with('.');
        let is_alike = |&at: &usize| {
            map.is_prose(at)
                && map.list(at).is_none()
                && !map.leads_in(at)
                && (is_sentence(start) || !is_sentence(at) || map.texts[at - 1].contains(';'))
        };
        let run = if start == at { 0 } else { (start + 1..map.body.end).take_while(is_alike).count() };
        start..start + 1 + run
    }

    fn around(&self, at: usize, tag: Tag) -> Range<usize> {
        let fallback = || {
            self.map
                .heading(at)
                .filter(|_| self.map.level(at).is_none())
                .map_or(self.map.section(at), |it| self.map.section(it))
        };
        self.map.holder(at, |own| own == tag).map_or_else(fallback, |holder| holder.paragraphs.clone())
    }

    fn by_place(&self, kind: Kind, which: Which, within: Range<usize>) -> Result<Vec<Part>> {
        let body = &self.map.body;
        let units = match which {
            Which::Next => self
                .units(kind, within.start + 1..body.end)
                .into_iter()
                .filter(|it| it.first() >= within.end || self.map.level(within.start).is_some())
                .take(1)
                .collect(),
            Which::Previous => Vec::from_iter(self.units(kind, 0..within.start).pop()),
            _ if within == self.map.all() => self.units(kind, body.clone()),
            _ => self.units(kind, within.clone()),
        };
        let chosen = match which {
            Which::FromStart(skipped, count) => units.get(skipped..skipped + count),
            Which::FromEnd(skipped, count) => {
                units.len().checked_sub(skipped + count).map(|at| &units[at..at + count])
            }
            Which::Several(Some(count)) if units.len() > count => {
                let group = if self.map.is_prose(within.start) && within != self.map.all() {
                    within
                } else {
                    self.group(within.start)
                };
                let inside: Vec<Part> =
                    units.into_iter().filter(|it| group.contains(&it.first())).take(count).collect();
                return if inside.len() == count { Ok(inside) } else { Err(self.vague()) };
            }
            Which::Any if kind == Kind::List && units.is_empty() && within != self.map.all() => {
                return Ok(vec![Part::of(self.group(within.start))]);
            }
            Which::Any if units.len() > 1 && within == self.map.all() && kind == Kind::List => {
                return Ok(units);
            }
            Which::Any if units.len() > 1 && within == self.map.all() => return Err(self.vague()),
            _ => Some(units.as_slice()),
        };
        chosen.filter(|chosen| !chosen.is_empty()).map(Into::into).ok_or_else(|| not_found(self.request))
    }

    /// What a person would count, in reading order.
    fn units(&self, kind: Kind, within: Range<usize>) -> Vec<Part> {
        let map = self.map;
        let holders = |wanted: fn(Tag) -> bool| -> Vec<Part> {
            let mut end = within.start;
            let inside = map
                .holders
                .iter()
                .filter(|it| wanted(it.tag) && it.paragraphs.end <= within.end && !it.paragraphs.is_empty());
            let outermost = inside.filter(|it| {
                it.paragraphs.start >= end && {
                    end = it.paragraphs.end;
                    true
                }
            });
            outermost.map(|it| Part::of(it.paragraphs.clone())).collect()
        };
        let prose = || within.clone().filter(|&at| map.is_prose(at));
        let plain: Vec<Part> = prose().filter(|&at| map.list(at).is_none()).map(Part::at).collect();
        let mut items = holders(|tag| tag == Tag::Li);
        if matches!(items.as_slice(), [only] if only.paragraphs == within && within.len() > 1) {
            items = self.units(Kind::Item, within.start + 1..within.end);
        }
        let headings = within.clone().filter(|&at| map.level(at).is_some() && at > 0);
        match kind {
            Kind::Sentence => prose().flat_map(|at| map.sentences(at)).collect(),
            Kind::Item | Kind::Clause if !items.is_empty() => items,
            Kind::Item => plain.into_iter().filter(|it| !map.leads_in(it.first())).collect(),
            Kind::Heading => headings.map(Part::at).collect(),
            Kind::Section => {
                let top = headings.clone().filter_map(|at| map.level(at)).min();
                headings.filter(|&at| map.level(at) == top).map(|at| Part::of(map.section(at))).collect()
            }
            Kind::List => holders(Tag::is_list),
            Kind::Table => holders(|tag| tag == Tag::Table),
            Kind::Row => holders(|tag| tag == Tag::Tr).into_iter().skip(1).collect(),
            _ if plain.is_empty() => items,
            _ => plain,
        }
    }

    fn by_words(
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
        let is_cell =
            |hit: &Hit| map.row(hit.part.first()).is_some() && !matches!(kind, Kind::Row | Kind::Table);
        match hits.as_slice() {
            // A cell that fits no better than the next is in a row that the table does not have.
            [best, next, ..]
                if which == Which::Any
                    && (best.score == next.score
                        && !matches!(kind, Kind::Row | Kind::Table | Kind::List)
                        || is_cell(best)
                            && is_cell(next)
                            && next.score > 0.95 * best.score
                            && best.coverage < 0.6) =>
            {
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
    fn by_topic(&mut self, about: &Phrase, within: Range<usize>) -> Result<Hit> {
        let map = self.map;
        let headings: Vec<usize> = within.filter(|&at| at > 0 && map.level(at).is_some()).collect();
        let mut options: Vec<(&str, Option<usize>)> =
            headings.iter().map(|&at| (map.texts[at].as_str(), Some(at))).collect();
        if !(2..=MOST_HEADINGS).contains(&options.len()) {
            return Err(not_found(&about.written));
        }
        let listed = options.iter().map(|(text, _)| *text).collect::<Vec<_>>().join("; ");
        options.push(("none", None));
        let chosen = self
            .asker
            .form(TOPIC)
            .given("Headings", &listed)
            .given("Topic", about.text())
            .choose("Heading", &options)?;
        let hit = |at| Hit { part: Part::at(at), score: 0.0, coverage: 0.0, missed: Vec::new() };
        chosen.map(hit).ok_or_else(|| not_found(&about.written))
    }

    /// The best part, and those that have what it lacks of the description, or else its neighbours.
    fn several(&self, best: Hit, count: Option<usize>, within: Range<usize>) -> Vec<Part> {
        let (map, anchor, mut missed) = (self.map, best.part.first(), best.missed);
        let mut chosen = vec![anchor];
        let is_free = |chosen: &[usize], at: usize| {
            !chosen.contains(&at) && map.is_prose(at) && map.heading(at) == map.heading(anchor)
        };
        while count.is_none_or(|count| chosen.len() < count) {
            let others = within.clone().filter(|&at| is_free(&chosen, at)).map(Part::at).collect();
            let mut hits = self.search.rank(&missed, others).into_iter();
            let Some(next) = hits.find(|hit| hit.missed.len() < missed.len()) else { break };
            chosen.push(next.part.first());
            missed = next.missed;
        }
        while chosen.len() < count.unwrap_or(2) {
            let edges = chosen.iter().flat_map(|&at| [at + 1, at.wrapping_sub(1)]);
            let Some(next) = edges.filter(|at| within.contains(at)).find(|&at| is_free(&chosen, at)) else {
                break;
            };
            chosen.push(next);
        }
        chosen.sort_unstable();
        chosen.into_iter().map(Part::at).collect()
    }

    fn excerpt(&self, part: &Part) -> String {
        self.map.text(part).split_whitespace().take(EXCERPT_WORDS).collect::<Vec<_>>().join(" ")
    }

    pub fn ambiguous(&self, places: &[Part]) -> thalabus_models::ModelError {
        let excerpt = |place: &Part| format!("“{}”", self.excerpt(&Part::at(place.first())));
        let shown: Vec<String> = places.iter().take(PLACES_SHOWN).map(excerpt).collect();
        failed(format!(
            "That fits several places, such as {}. Select the one that you mean.",
            shown.join(", ")
        ))
    }

    fn vague(&self) -> thalabus_models::ModelError {
        failed("Could not tell which part you mean. Select it, or quote a few of its words.")
    }
}
