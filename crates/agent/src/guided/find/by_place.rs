//! Finds parts by where they stand, as in "the second step" or "the title".

use std::ops::Range;

use thalabus_document::Tag;
use thalabus_models::Result;

use super::{Finder, Kind, Part, Which};
use crate::guided::wording::Phrase;

impl Finder<'_> {
    pub(super) fn by_place(&self, kind: Kind, which: Which, within: Range<usize>) -> Result<Vec<Part>> {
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
        chosen.filter(|chosen| !chosen.is_empty()).map(Into::into).ok_or_else(|| self.vague())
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

    pub(super) fn title(&self) -> Option<usize> {
        let mut written = self.map.body.clone().filter(|&at| !self.map.texts[at].trim().is_empty());
        written.clone().take(3).find(|&at| self.map.level(at).is_some()).or_else(|| written.next())
    }

    /// The section of that name, or else the text that the document opens with.
    pub(super) fn introduction(&self, phrase: &Phrase) -> Vec<Part> {
        let map = self.map;
        let headings = map.body.clone().filter(|&at| map.level(at).is_some()).map(Part::at).collect();
        let terms = self.search.terms(&format!("{} introduction", phrase.written));
        if let Some(hit) = self.search.rank(&terms, headings).first() {
            return vec![Part::of(map.section(hit.part.first()))];
        }
        let start =
            map.body.clone().find(|&at| map.is_prose(at) && Some(at) != self.title()).unwrap_or(map.body.end);
        vec![Part::of(
            start..(start..map.body.end).find(|&at| map.level(at).is_some()).unwrap_or(map.body.end),
        )]
    }
}
