//! From the words with which a request points to the parts of the document that it means.

mod by_place;
mod by_words;
mod cited;
mod map;
mod narrow;
mod reference;
mod search;
mod select;

use std::collections::HashSet;
use std::ops::Range;

use thalabus_models::{ModelError, Result};

pub(super) use self::map::{Map, Part};
pub(super) use self::reference::{Kind, Reference, Which};
pub(super) use self::search::{Hit, Search, sort, suits_value};
use super::form::Asker;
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
    pub fn span(&self) -> Range<usize> {
        let all = self.paragraphs();
        all.iter().min().map_or(0, |&first| first)..all.iter().max().map_or(0, |last| last + 1)
    }
}

impl Finder<'_> {
    pub fn everything(&self) -> Vec<Part> {
        vec![Part::of(self.map.all())]
    }

    /// `place` narrows where `target` is looked for. With no target, the focus is meant.
    pub fn find_in(&mut self, target: Option<&Phrase>, place: Option<&Phrase>) -> Result<Found> {
        match (target, place) {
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
        }
    }

    /// What a phrase names as blocks. A heading that is merely named stands for its section.
    pub fn find_blocks(&mut self, target: Option<&Phrase>, place: Option<&Phrase>) -> Result<Found> {
        let mut found = self.find_in(target, place)?;
        if let ([only], Kind::Detail) = (found.parts.as_mut_slice(), found.kind) {
            *only = Part::of(self.map.section(only.first()));
        }
        Ok(found)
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
        let paragraphs = scope.unwrap_or(&everything).iter().flat_map(|part| part.paragraphs.clone());
        let headings: Vec<Part> = paragraphs.filter(is_heading).map(Part::at).collect();
        if headings.len() > 1 {
            return Err(self.ambiguous(&headings));
        }
        if let Some(whole) = self.whole_paragraph(&named).or(headings.first().map(Part::first)) {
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
        let is_relative = matches!(reference.which, Which::Next | Which::Previous);
        if is_relative && reference.about.is_none() && reference.inside.is_none() && scope.is_none() {
            match self.selection.clone() {
                none if none.is_empty() => {
                    (reference.which, reference.about) = (Which::Any, Some(phrase.clone()))
                }
                selection => {
                    return Ok(Found { parts: self.select(&reference, &selection)?, kind: reference.kind });
                }
            }
        }
        let inner = match reference.inside.take() {
            Some(inside) if inside.written != phrase.written => Some(self.scope(&inside)?),
            inside => {
                reference.about = reference.about.or(inside);
                None
            }
        };
        // What the model took for "this" or "the report" may be words of the document.
        let is_in_text = |kind: Kind| match (kind, phrase.text().split_once(' ')) {
            (Kind::Selection, _) => !named.is_empty() && !terms.is_empty() && self.selection.is_empty(),
            (Kind::Document, Some((_, noun))) => {
                terms.len() > 1 && !self.search.find(noun, &everything).is_empty()
            }
            _ => false,
        };
        let parts = match reference.kind {
            kind if is_in_text(kind) => {
                let described = Reference { kind: Kind::Detail, about: Some(phrase.clone()), ..reference };
                return Ok(Found {
                    parts: self.select(&described, scope.unwrap_or(&everything))?,
                    kind: Kind::Detail,
                });
            }
            Kind::Selection if scope.is_none() => return self.focused(),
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
}

pub(super) fn not_found(what: &str) -> ModelError {
    let what = Phrase::from(what);
    failed(format!(
        "Could not find “{}” in this document. Select it, or quote a few of its words.",
        what.text()
    ))
}
