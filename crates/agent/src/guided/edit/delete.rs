//! Deletes words, blocks and rows.

use serde_json::{Value, json};
use thalabus_models::Result;

use crate::guided::find::{Finder, Kind, Part, Reference, not_found};
use crate::guided::wording::Phrase;
use crate::work::failed;

impl Finder<'_> {
    pub fn delete(&mut self) -> Result<Vec<Value>> {
        let (target, place) = self.target()?;
        let target = target.or(place.clone()).ok_or_else(|| self.vague())?;
        let place = place.filter(|place| *place != target);
        let may_be_words = target.is_quoted()
            || !self.search.terms(&target.written).is_empty() && self.cited(&target.written)?.is_empty();
        let spelled = if may_be_words { self.find_words(target.text(), place.as_ref())? } else { Vec::new() };
        let is_item = |part: &Part| !target.is_quoted() && self.map.row(part.first()).is_some();
        let parts = match self.whole_paragraph(&spelled) {
            Some(at) if self.map.row(at).is_some() => {
                return Ok(vec![json!({ "operation": "DELETE_ROW", "element_ids": self.map.id(at) })]);
            }
            Some(at) => vec![Part::of(self.map.section(at))],
            None if spelled.is_empty() && target.is_quoted() => return Err(not_found(&target.written)),
            None if !spelled.is_empty() && !spelled.iter().any(is_item) => self.meant_by(&target, spelled)?,
            None => {
                let found = self.find_blocks(Some(&target), place.as_ref())?;
                match (found.kind, target.quotation()) {
                    (Kind::Document, _) => return Err(failed("Say which part of the document is to go.")),
                    (Kind::Detail, Some(words)) => self.search.find(words, &found.parts),
                    (Kind::Detail | Kind::Row | Kind::Item | Kind::Paragraph, _)
                        if self.map.row(found.span().start).is_some()
                            && self.cited(&target.written)?.is_empty() =>
                    {
                        return Ok(vec![
                            json!({ "operation": "DELETE_ROW", "element_ids": self.map.id(found.span().start) }),
                        ]);
                    }
                    _ => found.parts,
                }
            }
        };
        let is_block =
            |part: &Part| part.words.is_none() || self.whole_paragraph(std::slice::from_ref(part)).is_some();
        let (blocks, words): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(is_block);
        let blocks = (!blocks.is_empty())
            .then(|| json!({ "operation": "DELETE_ELEMENTS", "element_ids": self.ids(&blocks) }));
        Ok(words.iter().rev().map(|part| self.set_text(&self.with_gap(part), "")).chain(blocks).collect())
    }

    /// Words without quotation marks may only point at what is to go, as in "the bullet on fax orders".
    fn meant_by(&mut self, target: &Phrase, spelled: Vec<Part>) -> Result<Vec<Part>> {
        let rest = self.request.replacen(&format!(" {}", target.written), "", 1);
        let terms = self.search.terms(&rest).len();
        if target.is_quoted() || !self.cited(&rest)?.is_empty() {
            return Ok(spelled);
        } else if terms < 2 {
            let is_entry = |at: usize| {
                self.map.list(at).is_some() && self.map.texts[at].ends_with(char::is_alphanumeric)
            };
            return Ok(match &spelled[..] {
                [only] if is_entry(only.first()) => vec![Part::at(only.first())],
                _ => spelled,
            });
        }
        Ok(match Reference::read(&mut self.asker, &rest, terms)?.kind {
            Kind::Sentence => vec![self.likeliest(spelled, &rest).map(|it| self.sentence_around(&it))?],
            Kind::Paragraph | Kind::Item | Kind::List => {
                vec![Part::of(self.map.section(self.likeliest(spelled, &rest)?.first()))]
            }
            _ => spelled,
        })
    }

    /// The words with the one space that would be left over.
    fn with_gap(&self, part: &Part) -> Part {
        let (text, words) = (&self.map.texts[part.first()], self.map.extent(part));
        let (before, after) = (&text[..words.start], &text[words.end..]);
        Part::words(
            part.first(),
            match () {
                () if before.ends_with(", ") && after.starts_with(['.', ',', ';']) => {
                    words.start - 2..words.end
                }
                () if before.ends_with(' ') && !after.starts_with(char::is_alphanumeric) => {
                    words.start - 1..words.end
                }
                () if before.is_empty() && after.starts_with(' ') => words.start..words.end + 1,
                () => words,
            },
        )
    }
}
