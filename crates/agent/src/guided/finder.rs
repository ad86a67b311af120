//! From the words with which a request points to the parts of the document that it means.

use std::collections::HashSet;

use thalabus_document::Tag;
use thalabus_models::Result;

use super::form::Asker;
use super::map::{Map, Part};
use super::reference::{Kind, Reference, Which};
use super::search::Search;
use super::wording::{Phrase, Wording};
use crate::work::failed;

pub(super) struct Finder<'a> {
    pub asker: Asker<'a>,
    pub map: &'a Map<'a>,
    pub search: Search<'a>,
    /// The step's own wording.
    pub request: &'a str,
    /// The request without the new text that it gives, which says nothing about where it goes.
    pub clues: String,
    pub selection: Vec<Part>,
    /// The paragraphs of the agent's latest edits, which "it" means where nothing is selected.
    pub touched: Vec<Part>,
    /// The value that is to go in, whose likeness to what stands there is a clue.
    pub value: Option<String>,
    /// Paragraphs that the action makes more likely to be meant.
    pub favoured: HashSet<usize>,
    /// The dossier's standing instructions.
    pub instructions: &'a str,
}

/// At least one part.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub parts: Vec<Part>,
    pub kind: Kind,
}

impl Found {
    pub fn paragraphs(&self) -> Vec<usize> {
        self.parts.iter().flat_map(|part| part.paragraphs.clone()).collect()
    }

    /// From its first paragraph to its last.
    pub fn span(&self) -> std::ops::Range<usize> {
        let all = self.paragraphs();
        all.iter().min().map_or(0, |&first| first)..all.iter().max().map_or(0, |last| last + 1)
    }
}

impl Finder<'_> {
    pub fn everything(&self) -> Vec<Part> {
        vec![Part::of(self.map.all())]
    }

    /// The elements that the text cites by id or by clause number. One that does not exist is an error.
    pub fn cited(&self, text: &str) -> Result<Vec<Part>> {
        let map = self.map;
        let part = |word: &str| {
            let holder = map.holders.iter().find(|it| it.id == word && !it.paragraphs.is_empty());
            let labelled = || map.all().find(|&at| map.label(at) == Some(word) && word.contains(['.', '(']));
            let found = (holder.map(|holder| Part::of(holder.paragraphs.clone())))
                .or_else(|| map.all().find(|&at| map.id(at) == word).map(Part::at))
                .or_else(|| labelled().map(|at| Part::of(map.section(at))));
            let is_missing =
                found.is_none() && is_citation(word) && self.search.find(word, &self.everything()).is_empty();
            if is_missing { Err(failed(format!("This document has no {word}."))) } else { Ok(found) }
        };
        Wording::of_request(text).words().filter_map(|word| part(word).transpose()).collect()
    }

    /// `place` narrows where `target` is looked for. With no target, the focus is meant.
    pub fn find_in(&mut self, target: Option<&Phrase>, place: Option<&Phrase>) -> Result<Found> {
        let is_exact = |phrase: &Phrase| {
            phrase.is_quoted() || !self.cited(&phrase.written).is_ok_and(|it| it.is_empty())
        };
        let may_be_selection = !self.selection.is_empty() && !target.into_iter().chain(place).any(is_exact);
        let found = match (target, place) {
            (Some(target), Some(place)) => {
                let scope = self.scope(place)?;
                let widen = |part: &Part| {
                    Part::of(self.map.heading(part.first()).map_or(self.map.all(), |at| self.map.section(at)))
                };
                let around: Vec<Part> = scope.iter().map(widen).collect();
                match self.find(target, Some(&scope)) {
                    Err(_) if self.cited(&place.written)?.is_empty() => self.find(target, Some(&around)),
                    found => found,
                }
            }
            (Some(only), None) | (None, Some(only)) => self.find(only, None),
            (None, None) if self.selection.is_empty() => {
                Ok(Found { parts: self.everything(), kind: Kind::Document })
            }
            (None, None) => self.focused(),
        };
        if found.is_err() && may_be_selection { self.focused() } else { found }
    }

    /// What a phrase names, with all that lies under its headings.
    pub fn scope(&mut self, place: &Phrase) -> Result<Vec<Part>> {
        let parts = match self.find(place, None)? {
            Found { kind: Kind::Title, parts } => return Ok(parts),
            found => found.parts,
        };
        let widen = |part: Part| match self.map.level(part.first()) {
            Some(_) if part.paragraphs.len() == 1 => Part::of(self.map.section(part.first())),
            _ => part,
        };
        Ok(parts.into_iter().map(widen).collect())
    }

    pub fn find(&mut self, phrase: &Phrase, scope: Option<&[Part]>) -> Result<Found> {
        let cited = self.cited(&phrase.written)?;
        let words = Wording::of_request(&phrase.written).words().count();
        if cited.len() > 1 || cited.len() == words && words > 0 {
            return Ok(Found { parts: cited, kind: Kind::Clause });
        }
        let everything = self.everything();
        let named = self.search.find(phrase.text(), scope.unwrap_or(&everything));
        let terms = self.search.terms(&phrase.written);
        let is_heading = |&at: &usize| {
            at > 0
                && self.map.level(at).is_some()
                && !terms.is_empty()
                && self.search.terms(&self.map.texts[at]) == terms
        };
        let heading =
            || scope.unwrap_or(&everything).iter().flat_map(|part| part.paragraphs.clone()).find(is_heading);
        if let Some(whole) = self.whole_paragraph(&named).or_else(heading) {
            return Ok(Found { parts: vec![Part::at(whole)], kind: Kind::Detail });
        }
        let mut reference = Reference::read(&mut self.asker, &phrase.written, terms.len())?;
        if let Some(quotation) =
            phrase.quotation().filter(|_| reference.inside.as_ref().is_none_or(|it| it.quotation().is_none()))
        {
            reference.about = Some(quotation.into());
            reference.kind = if phrase.is_quoted() { Kind::Detail } else { reference.kind };
        }
        if !cited.is_empty() {
            let kind = reference.kind;
            reference.about =
                reference.about.filter(|about| self.cited(&about.written).is_ok_and(|it| it.is_empty()));
            let is_all_of_it = reference.which == Which::Any
                && kind != Kind::Sentence
                && (reference.about.is_none() || cited[0].paragraphs.len() == 1);
            let parts = if is_all_of_it { cited } else { self.select(&reference, &cited).unwrap_or(cited) };
            return Ok(Found { parts, kind });
        }
        let inner = match reference.inside.take() {
            Some(inside) if inside.written != phrase.written => Some(self.scope(&inside)?),
            inside => {
                reference.about = reference.about.or(inside);
                None
            }
        };
        let parts = match reference.kind {
            Kind::Selection
                if scope.is_none()
                    && (named.is_empty()
                        || self.search.terms(&phrase.written).is_empty()
                        || !self.selection.is_empty()) =>
            {
                return self.focused();
            }
            Kind::Selection if scope.is_none() => self.select(
                &Reference { kind: Kind::Detail, about: Some(phrase.clone()), ..reference },
                &everything,
            )?,
            Kind::Document | Kind::Selection => {
                scope.map_or(vec![Part::of(self.map.body.clone())], Into::into)
            }
            Kind::Title => Vec::from_iter(self.title().map(Part::at)),
            Kind::Introduction => self.introduction(phrase),
            _ => self.select(&reference, inner.as_deref().or(scope).unwrap_or(&everything))?,
        };
        if parts.iter().all(|part| part.paragraphs.is_empty()) {
            return Err(not_found(&phrase.written));
        }
        Ok(Found { parts, kind: reference.kind })
    }

    /// Where some words stand: within `place` if that is given.
    pub fn find_words(&mut self, words: &str, place: Option<&Phrase>) -> Result<Vec<Part>> {
        let everywhere = self.search.find(words, &self.everything());
        let Some(place) = place.filter(|_| !everywhere.is_empty()) else {
            let focused = self.search.find(words, &self.selection);
            return Ok(if focused.is_empty() { everywhere } else { focused });
        };
        let is_cited = !self.cited(&place.written)?.is_empty();
        if everywhere.len() == 1 && !is_cited {
            return Ok(everywhere);
        }
        let scope = self.scope(place)?;
        match self.search.find(words, &scope) {
            found if found.is_empty() && !is_cited => {
                self.likeliest(everywhere, &place.written).map(|it| vec![it])
            }
            found => Ok(found),
        }
    }

    /// The one paragraph that consists of the found words alone.
    pub fn whole_paragraph(&self, found: &[Part]) -> Option<usize> {
        let is_whole = |part: &&Part| {
            let rest = self.map.texts[part.first()].replacen(self.map.text(part), "", 1);
            !rest.contains(char::is_alphanumeric)
        };
        let mut whole = found.iter().filter(is_whole);
        whole.next().filter(|_| whole.next().is_none()).map(Part::first)
    }

    pub fn focused(&self) -> Result<Found> {
        let parts = [&self.selection, &self.touched].into_iter().find(|parts| !parts.is_empty());
        let parts =
            parts.ok_or_else(|| failed("Select the text that you mean, or quote a few of its words."))?;
        Ok(Found { parts: parts.clone(), kind: Kind::Selection })
    }

    fn title(&self) -> Option<usize> {
        let mut written = self.map.body.clone().filter(|&at| !self.map.texts[at].trim().is_empty());
        written.clone().take(3).find(|&at| self.map.level(at).is_some()).or_else(|| written.next())
    }

    /// The section of that name, or else the text that the document opens with.
    fn introduction(&self, phrase: &Phrase) -> Vec<Part> {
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

pub(super) fn not_found(what: &str) -> thalabus_models::ModelError {
    let what = Phrase::from(what);
    failed(format!(
        "Could not find “{}” in this document. Select it, or quote a few of its words.",
        what.text()
    ))
}

/// Such as "p-7" or "12.3(b)".
fn is_citation(word: &str) -> bool {
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    let is_id = word
        .split_once('-')
        .is_some_and(|(tag, rest)| tag.parse::<Tag>().is_ok() && rest.parse::<u32>().is_ok());
    let number = word.split('(').next().unwrap_or_default();
    is_id || word.contains(['.', '(']) && number.split('.').all(is_number)
}
