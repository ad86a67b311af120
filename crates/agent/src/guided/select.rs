//! Picks the parts that a reference means, by their place or by their words.

use std::ops::Range;

use thalabus_document::Tag;
use thalabus_models::Result;

use super::finder::{Finder, not_found};
use super::form::{CHOOSE, TOPIC};
use super::map::Part;
use super::reference::{Kind, Reference, Which};
use super::search::{Hit, sort, suits_value};
use super::wording::Phrase;
use crate::work::failed;

/// A candidate with this share of the best score is a rival, and the model chooses between them.
const RIVAL: f64 = 0.93;
const MOST_RIVALS: usize = 4;
/// With less of a description than this, a part is not what it describes.
const LEAST_COVERAGE: f64 = 0.3;
const MOST_HEADINGS: usize = 40;
const EXCERPT_WORDS: usize = 24;

impl Finder<'_> {
    pub fn select(&mut self, reference: &Reference, scope: &[Part]) -> Result<Vec<Part>> {
        let Reference { kind, which, .. } = *reference;
        let about = reference.about.as_ref().filter(|about| !self.search.terms(&about.written).is_empty());
        let within = scope[0].first()..scope[scope.len() - 1].paragraphs.end;
        let Some(about) = about else { return self.by_place(kind, which, within) };
        if let Ok(number @ 1..) = about.text().parse::<usize>() {
            let numbered = |&at: &usize| self.map.label(at) == Some(about.text()) && (kind == Kind::Item) == self.map.level(at).is_none();
            return match within.clone().find(numbered) {
                Some(at) => Ok(vec![Part::of(self.map.section(at))]),
                None => self.by_place(kind, Which::FromStart(number - 1, 1), within),
            };
        }
        let best = self.by_words(kind, about, within.clone())?;
        let (at, map) = (best.part.first(), self.map);
        let is_group = map.level(at).is_some() || map.leads_in(at);
        Ok(match (kind, which) {
            (Kind::Heading, _) if map.level(at).is_some() => vec![best.part],
            (Kind::List, Which::Any | Which::Several(_)) => vec![Part::of(self.group(at))],
            (Kind::Table, _) => self.by_place(kind, Which::Any, self.around(at, Tag::Table))?,
            (Kind::Row, Which::Any) => vec![Part::of(self.around(at, Tag::Tr))],
            (Kind::Section | Kind::Clause, Which::Any) => vec![Part::of(map.section(at))],
            (Kind::Paragraph | Kind::Item, Which::Any) if map.level(at).is_some() => {
                self.by_place(kind, Which::FromStart(0, 1), map.section(at))?
            }
            (_, Which::Any) => vec![best.part],
            (_, Which::Next | Which::Previous) => self.by_place(kind, which, best.part.paragraphs)?,
            (_, _) if is_group => self.by_place(kind, which, self.group(at))?,
            (_, Which::Several(count)) => self.several(best, count, within),
            (_, _) => vec![best.part],
        })
    }

    /// The one of several places that a description fits best.
    pub fn likeliest(&mut self, places: Vec<Part>, description: &str) -> Result<Part> {
        if let [only] = places.as_slice() {
            return Ok(only.clone());
        }
        let paragraphs = places.iter().map(|place| Part::at(place.first())).collect();
        let hits = self.search.rank(&self.search.terms(description), paragraphs);
        let is_clear = |best: &&Hit| hits.iter().all(|it| it.part == best.part || it.coverage < best.coverage);
        let best = hits.first().filter(is_clear).and_then(|best| places.iter().find(|it| it.first() == best.part.first()));
        best.cloned().ok_or_else(|| self.ambiguous(&places))
    }

    /// The list or run of paragraphs that a heading or lead-in introduces, or that an item is in.
    pub fn group(&self, at: usize) -> Range<usize> {
        let map = self.map;
        let start = match map.level(at) {
            Some(_) => {
                let own = (at + 1..map.section(at).end).take_while(|&at| map.level(at).is_none());
                let opens = |&at: &usize| map.list(at).is_some() && map.label(at).is_none_or(|it| !it.contains('.')) || map.leads_in(at - 1);
                own.clone().find(opens).or(own.clone().next()).unwrap_or(at)
            }
            None if map.leads_in(at) && at + 1 < map.body.end => at + 1,
            None => at,
        };
        if let Some(list) = map.list(start) {
            return list.paragraphs.clone();
        }
        let is_sentence = |at: usize| map.texts[at].trim_end().ends_with('.');
        let is_alike = |&at: &usize| map.is_prose(at) && map.list(at).is_none() && !map.leads_in(at) && (is_sentence(start) || !is_sentence(at) || map.texts[at - 1].contains(';'));
        let run = if start == at { 0 } else { (start + 1..map.body.end).take_while(is_alike).count() };
        start..start + 1 + run
    }

    fn around(&self, at: usize, tag: Tag) -> Range<usize> {
        let fallback = || self.map.heading(at).filter(|_| self.map.level(at).is_none()).map_or(self.map.section(at), |it| self.map.section(it));
        self.map.holder(at, |own| own == tag).map_or_else(fallback, |holder| holder.paragraphs.clone())
    }

    fn by_place(&self, kind: Kind, which: Which, within: Range<usize>) -> Result<Vec<Part>> {
        let body = &self.map.body;
        let units = match which {
            Which::Next => self.units(kind, within.start + 1..body.end).into_iter().filter(|it| it.first() >= within.end || self.map.level(within.start).is_some()).take(1).collect(),
            Which::Previous => Vec::from_iter(self.units(kind, 0..within.start).pop()),
            _ if within == self.map.all() => self.units(kind, body.clone()),
            _ => self.units(kind, within.clone()),
        };
        let chosen = match which {
            Which::FromStart(skipped, count) => units.get(skipped..skipped + count),
            Which::FromEnd(skipped, count) => units.len().checked_sub(skipped + count).map(|at| &units[at..at + count]),
            Which::Several(Some(count)) if units.len() > count => {
                let group = self.group(within.start);
                let inside: Vec<Part> = units.into_iter().filter(|it| group.contains(&it.first())).take(count).collect();
                return if inside.len() == count { Ok(inside) } else { Err(self.vague()) };
            }
            Which::Any if kind == Kind::List && units.is_empty() && within != self.map.all() => return Ok(vec![Part::of(self.group(within.start))]),
            Which::Any if units.len() > 1 && within == self.map.all() && kind == Kind::List => return Ok(units),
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
            let inside = map.holders.iter().filter(|it| wanted(it.tag) && it.paragraphs.end <= within.end && !it.paragraphs.is_empty());
            let outermost = inside.filter(|it| it.paragraphs.start >= end && {
                end = it.paragraphs.end;
                true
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

    fn by_words(&mut self, kind: Kind, about: &Phrase, within: Range<usize>) -> Result<Hit> {
        let map = self.map;
        let candidates = within.clone().flat_map(|at| match kind {
            Kind::Sentence if map.level(at).is_none() => map.sentences(at),
            _ => vec![Part::at(at)],
        });
        let mut hits = self.search.rank(&self.search.terms(about.text()), candidates.collect());
        let spelled = self.search.find(about.text(), &[Part::of(within.clone())]);
        for hit in &mut hits {
            let at = hit.part.first();
            let is_spelled = spelled.iter().any(|it| it.first() == at);
            let value = self.value.as_ref().map_or(1.0, |value| suits_value(map.text(&hit.part), value));
            hit.score *= self.suits_kind(kind, at) * value * if is_spelled { 1.1 } else { 1.0 };
        }
        sort(&mut hits);
        let Some(best) = hits.first().filter(|best| best.coverage >= LEAST_COVERAGE) else {
            return self.by_topic(about, within);
        };
        let rivals = hits.iter().take(MOST_RIVALS).take_while(|hit| hit.score >= RIVAL * best.score).count();
        if rivals == 1 {
            return Ok(hits.swap_remove(0));
        }
        let parts: Vec<Part> = hits[..rivals].iter().map(|hit| hit.part.clone()).collect();
        // Only its row and column tell a cell from another, and the ranking has weighed those.
        if parts.iter().all(|part| map.row(part.first()).is_some()) && kind != Kind::Row && kind != Kind::Table {
            let is_clear = hits[0].score > hits[1].score && hits[0].coverage > 0.6;
            return if is_clear { Ok(hits.swap_remove(0)) } else { Err(self.ambiguous(&parts)) };
        }
        let excerpts: Vec<String> = parts.iter().map(|part| self.excerpt(part)).collect();
        let form = excerpts.iter().fold(self.asker.form(CHOOSE), |form, excerpt| form.given("Text", excerpt));
        let options: Vec<(&str, usize)> = excerpts.iter().map(String::as_str).zip(0..).collect();
        let chosen = form.given("Request", self.request).choose("Meant", &options)?;
        Ok(hits.swap_remove(chosen))
    }

    fn suits_kind(&self, kind: Kind, at: usize) -> f64 {
        let map = self.map;
        let (is_heading, is_cell, is_item) = (map.level(at).is_some(), map.row(at).is_some(), map.list(at).is_some());
        match kind {
            _ if at == 0 && is_heading => 0.7,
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
        let mut options: Vec<(&str, Option<usize>)> = headings.iter().map(|&at| (map.texts[at].as_str(), Some(at))).collect();
        if !(2..=MOST_HEADINGS).contains(&options.len()) {
            return Err(not_found(&about.written));
        }
        let listed = options.iter().map(|(text, _)| *text).collect::<Vec<_>>().join("; ");
        options.push(("none", None));
        let chosen = self.asker.form(TOPIC).given("Headings", &listed).given("Topic", about.text()).choose("Heading", &options)?;
        let hit = |at| Hit { part: Part::at(at), score: 0.0, coverage: 0.0, missed: Vec::new() };
        chosen.map(hit).ok_or_else(|| not_found(&about.written))
    }

    /// The best part, and those that have what it lacks of the description, or else its neighbours.
    fn several(&self, best: Hit, count: Option<usize>, within: Range<usize>) -> Vec<Part> {
        let (map, anchor, mut missed) = (self.map, best.part.first(), best.missed);
        let mut chosen = vec![anchor];
        let is_free = |chosen: &[usize], at: usize| !chosen.contains(&at) && map.is_prose(at) && map.heading(at) == map.heading(anchor);
        while count.is_none_or(|count| chosen.len() < count) {
            let others = within.clone().filter(|&at| is_free(&chosen, at)).map(Part::at).collect();
            let mut hits = self.search.rank(&missed, others).into_iter();
            let Some(next) = hits.find(|hit| hit.missed.len() < missed.len()) else { break };
            chosen.push(next.part.first());
            missed = next.missed;
        }
        while chosen.len() < count.unwrap_or(2) {
            let edges = chosen.iter().flat_map(|&at| [at + 1, at.wrapping_sub(1)]);
            let Some(next) = edges.filter(|at| within.contains(at)).find(|&at| is_free(&chosen, at)) else { break };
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
        let shown: Vec<String> = places.iter().take(MOST_RIVALS).map(excerpt).collect();
        failed(format!("That fits several places, such as {}. Select the one that you mean.", shown.join(", ")))
    }

    fn vague(&self) -> thalabus_models::ModelError {
        failed("Could not tell which part you mean. Select it, or quote a few of its words.")
    }
}
