//! The places that a request names, and the ids and clause numbers among them.

use thalabus_document::Tag;
use thalabus_models::Result;

use super::{Finder, Part};
use crate::guided::examples::TARGET;
use crate::guided::wording::{Phrase, Wording};
use crate::work::failed;

impl Finder<'_> {
    /// The two lines that most forms end with.
    pub fn target(&mut self) -> Result<(Option<Phrase>, Option<Phrase>)> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(&TARGET).about("Request", self.request);
        let (target, place) = (form.quote("Target", &mut wording)?, form.quote("Place", &mut wording)?);
        Ok((target, self.place(place, &wording)))
    }

    /// The place that the model quoted, or else any citation that it passed over. A section that it passed over
    /// is favoured.
    pub fn place(&mut self, quoted: Option<Phrase>, wording: &Wording<'_>) -> Option<Phrase> {
        let rest = wording.rest();
        let after_verb = rest.split_once(' ').map_or("", |(_, after)| after);
        self.favoured.extend(self.named_heading(after_verb).map_or(0..0, |at| self.map.section(at)));
        let cites = |word: &&str| self.cited(word).map_or(true, |cited| !cited.is_empty());
        let cited: Vec<&str> = Wording::of_request(&rest).words().filter(cites).collect();
        if cited.is_empty() { quoted } else { Some(cited.join(", ").as_str().into()) }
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
        let words: Vec<&str> = Wording::of_request(text).words().collect();
        let parts = words.iter().map(|word| part(word)).collect::<Result<Vec<Option<Part>>>>()?;
        // "3.2 to 3.5" takes in what lies between.
        let between = |index: usize| {
            let (first, last) =
                (parts.get(index.checked_sub(1)?)?.as_ref()?, parts.get(index + 1)?.as_ref()?);
            let gap = first.paragraphs.end..last.first();
            (["to", "through"].contains(&words[index]) && !gap.is_empty()).then_some(Part::of(gap))
        };
        Ok(parts
            .iter()
            .enumerate()
            .filter_map(|(index, part)| part.clone().or_else(|| between(index)))
            .collect())
    }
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
