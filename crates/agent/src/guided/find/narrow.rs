//! From what was found to one paragraph, sentence or stretch of words.

use thalabus_models::Result;

use super::{Finder, Found, Kind, Part, not_found, sort, suits_value};
use crate::guided::examples::WORDS;
use crate::guided::wording::Wording;

impl Finder<'_> {
    /// The one paragraph, or stretch of one, that the request fits best among what was found.
    pub fn narrowest(&mut self, found: &Found) -> Result<Part> {
        let first = &found.parts[0];
        let has_figure = self.value.as_ref().is_some_and(|value| suits_value("", value) < 1.0);
        let is_named = self.map.level(first.first()).is_some()
            && self.value.as_ref().is_some_and(|it| {
                it.starts_with(char::is_uppercase) || it.contains(' ') && found.kind == Kind::Section
            })
            && !has_figure;
        match found.paragraphs().as_slice() {
            // A figure is for what stands in the row or section that was named, not for its name.
            &[at] if has_figure && first.words.is_none() && suits_value(&self.map.texts[at], "0") < 1.0 => {
                let is_amount = self.value.as_ref().is_some_and(|it| !it.contains(char::is_uppercase));
                let named = match self.map.row(at) {
                    Some(row) if row.paragraphs.start == at => row.paragraphs.clone(),
                    None if is_amount && found.kind == Kind::Detail && self.map.level(at).is_some() => {
                        self.map.section(at)
                    }
                    _ => at..at + 1,
                };
                Ok(self.best_fit(named.skip(1).map(Part::at).collect()).unwrap_or(first.clone()))
            }
            [_] => Ok(first.clone()),
            _ if is_named && found.kind != Kind::Document && found.kind != Kind::Clause => {
                Ok(Part::at(first.first()))
            }
            several => {
                let parts =
                    several.iter().filter(|&&at| self.map.level(at).is_none()).map(|&at| Part::at(at));
                self.best_fit(parts.collect()).ok_or_else(|| self.vague())
            }
        }
    }

    pub fn best_sentence(&self, part: &Part) -> Part {
        let sentences = if part.words.is_some() { Vec::new() } else { self.map.sentences(part.first()) };
        self.best_fit(sentences).unwrap_or(part.clone())
    }

    pub fn best_fit(&self, parts: Vec<Part>) -> Option<Part> {
        let suits =
            |part: &Part| self.value.as_ref().map_or(1.0, |value| suits_value(self.map.text(part), value));
        let mut hits = self.search.rank(&self.search.terms(self.request), parts.clone());
        hits.iter_mut().for_each(|hit| hit.score *= suits(&hit.part));
        sort(&mut hits);
        let most = parts.iter().map(suits).fold(0.0, f64::max);
        let mut suited = parts.iter().filter(|part| suits(part) == most);
        let only_suited = suited.next().filter(|_| suited.next().is_none());
        only_suited.cloned().or(hits.into_iter().next().map(|hit| hit.part))
    }

    pub fn sentence_around(&self, words: &Part) -> Part {
        let inner = self.map.extent(words);
        let holds = |sentence: &Part| {
            self.map.extent(sentence).start <= inner.start && inner.end <= self.map.extent(sentence).end
        };
        self.map.sentences(words.first()).into_iter().find(holds).unwrap_or(Part::at(words.first()))
    }

    /// The words of a part that a description means. The model can only quote them.
    pub fn words_for(&mut self, part: &Part, description: &str) -> Result<Part> {
        let (text, start) = (self.map.text(part), self.map.extent(part).start);
        let mut form = self.asker.form(&WORDS).given("Text", text).given("Wanted", description);
        let words = form.choose_stretch("Words", text, Wording::of_passage(text).stretches(), false)?;
        let words = words.ok_or_else(|| not_found(description))?;
        Ok(Part::words(part.first(), start + words.start..start + words.end))
    }
}
