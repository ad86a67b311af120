//! Picks the parts that a reference means.

use std::ops::Range;

use thalabus_document::Tag;
use thalabus_models::{ModelError, Result};

use super::{Finder, Hit, Kind, Part, Reference, Which, not_found};
use crate::guided::wording::Phrase;
use crate::work::failed;

const PLACES_SHOWN: usize = 4;
const EXCERPT_WORDS: usize = 24;

impl Finder<'_> {
    pub fn select(&mut self, reference: &Reference, scope: &[Part]) -> Result<Vec<Part>> {
        let Reference { kind, which, .. } = *reference;
        let about = reference.about.as_ref().filter(|about| !self.search.terms(&about.written).is_empty());
        let within = scope[0].first()..scope[scope.len() - 1].paragraphs.end;
        if let Some(numbered) = self.by_number(reference, within.clone()) {
            return numbered
                .map(|at| vec![Part::of(self.map.section(at))])
                .ok_or_else(|| not_found(&reference.phrase));
        }
        let Some(about) = about else {
            let named = self
                .named_heading(&self.clues)
                .filter(|_| within == self.map.all() && !matches!(kind, Kind::Heading | Kind::Section));
            let under_it = named.and_then(|at| self.by_place(kind, which, self.map.section(at)).ok());
            return under_it.map_or_else(|| self.by_place(kind, which, within), Ok);
        };
        if let Ok(number @ 1..) = about.text().parse::<usize>() {
            return self.by_place(kind, Which::FromStart(number - 1, 1), within);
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
            None if matches!(kind, Kind::Section | Kind::Clause | Kind::Heading) => {
                self.by_topic(about, within.clone())?
            }
            best => best,
        };
        let best = best.ok_or_else(|| not_found(&reference.phrase))?;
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

    /// "Clause 4" is the one that bears that number, and not the fourth. `None` where none bears a number.
    fn by_number(&self, reference: &Reference, within: Range<usize>) -> Option<Option<usize>> {
        let number = reference.phrase.split(' ').next_back().filter(|word| word.parse::<u16>().is_ok())?;
        let map = self.map;
        let numbered: Vec<usize> = within.filter(|&at| map.label(at).is_some()).collect();
        let headings: Vec<usize> = numbered.iter().copied().filter(|&at| map.level(at).is_some()).collect();
        let candidates =
            if headings.is_empty() && reference.kind == Kind::Clause { numbered } else { headings };
        let is_named = !self
            .search
            .find(&reference.phrase, &self.everything())
            .iter()
            .all(|it| map.level(it.first()).is_none());
        let applies =
            matches!(reference.kind, Kind::Clause | Kind::Section) && !candidates.is_empty() && !is_named;
        applies.then(|| candidates.into_iter().find(|&at| map.label(at) == Some(number)))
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

    pub fn ambiguous(&self, places: &[Part]) -> ModelError {
        let excerpt = |place: &Part| format!("“{}”", self.excerpt(&Part::at(place.first())));
        let shown: Vec<String> = places.iter().take(PLACES_SHOWN).map(excerpt).collect();
        failed(format!(
            "That fits several places, such as {}. Select the one that you mean.",
            shown.join(", ")
        ))
    }

    pub fn vague(&self) -> ModelError {
        failed("Could not find the part that you mean. Select it, or quote a few of its words.")
    }
}
