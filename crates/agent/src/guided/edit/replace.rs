//! Puts text that the request gives in place of other text.

use serde_json::Value;
use thalabus_models::Result;

use super::value::{cased_like, may_be_name, only_around_value};
use crate::guided::examples::{REPLACE, UPDATE};
use crate::guided::find::{Finder, Kind, Part, not_found, suits_value};
use crate::guided::wording::{Phrase, Wording};
use crate::work::failed;

impl Finder<'_> {
    pub fn replace(&mut self) -> Result<Vec<Value>> {
        let (new, old, place) = self.read_replacement(0)?;
        (self.value, self.clues) = (Some(new.text().into()), self.request.replacen(&new.written, " ", 1));
        if let Some(old) = &old {
            let quotation = old.quotation();
            let places = self.find_words(quotation.unwrap_or(old.text()), place.as_ref())?;
            let name = self.whole_paragraph(&places).filter(|_| quotation.is_none());
            if let Some(value) = name.and_then(|at| self.map.value_beside(at)) {
                return Ok(vec![self.set_text(&Part::at(value), new.text())]);
            }
            match places.first() {
                Some(first)
                    if quotation.is_none()
                        && may_be_name(old.text(), new.text())
                        && self.whole_paragraph(&places).is_none() =>
                {
                    // The words may name what is to change, and not be it.
                    let sentence = self.sentence_around(first);
                    let updated = self.update(&sentence, &new)?;
                    if updated.contains(self.map.text(first))
                        && !new.text().contains(self.map.text(first))
                        && updated != self.map.text(&sentence)
                    {
                        return Ok(vec![self.set_text(&sentence, &updated)]);
                    }
                }
                None if old.is_quoted() => return Err(not_found(&old.written)),
                _ => {}
            }
            if !places.is_empty() {
                return Ok(places
                    .iter()
                    .rev()
                    .map(|part| {
                        self.set_text(
                            &self.with_repeated(part, new.text()),
                            &cased_like(new.text(), self.map.text(part), old.text()),
                        )
                    })
                    .collect());
            }
        }
        let found = self.find_in(old.as_ref(), place.as_ref())?;
        let part = self.narrowest(&found)?;
        let is_pointed_at =
            found.kind == Kind::Selection || !self.cited(&self.clues).is_ok_and(|it| it.is_empty());
        let part = self.map.value_beside(part.first()).filter(|_| !is_pointed_at).map_or(part, Part::at);
        if let Some(edit) = self.figure_in_row(&part, &new) {
            return Ok(vec![edit]);
        }
        let (at, standing) = (part.first(), self.map.text(&part));
        let is_name = self.map.level(at).is_some()
            || self.map.row(at).is_some() && standing.split_whitespace().count() <= 4;
        let is_whole = matches!(found.kind, Kind::Sentence | Kind::Paragraph | Kind::Item | Kind::Clause)
            && new.text().starts_with(char::is_uppercase)
            && (new.text().contains(' ') || !standing.ends_with('.'));
        if is_whole {
            let full_stop = if standing.ends_with('.') && !new.sentence().ends_with(['.', '!', '?', ':']) {
                "."
            } else {
                ""
            };
            let text = if standing.ends_with(['.', '!', '?', ':']) {
                new.sentence() + full_stop
            } else {
                new.text().into()
            };
            return Ok(vec![self.set_text(&part, &text)]);
        }
        let is_selected = found.kind == Kind::Selection && part.words.is_some();
        if is_selected
            || is_name && suits_value(standing, new.text()) != 1.0
            || is_name && !new.text().starts_with(|it: char| it.is_ascii_digit())
        {
            return Ok(vec![self.set_text(&part, new.text())]);
        }
        let sentence = self.best_sentence(&part);
        let updated = self.update(&sentence, &new)?;
        Ok(vec![self.set_text(&sentence, &updated)])
    }

    /// The new text, the old text and the place. `from` is the first byte that the new text may start at.
    fn read_replacement(&mut self, from: usize) -> Result<(Phrase, Option<Phrase>, Option<Phrase>)> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(&REPLACE).about("Request", self.request);
        let new = form
            .quote_new(&mut wording, from, false)?
            .ok_or_else(|| failed("Say what the new text is to be."))?;
        let (old, place) = (form.quote("Old", &mut wording)?, form.quote("Place", &mut wording)?);
        let place = self.place(place, &wording);
        let took_all =
            old.is_none() && place.is_none() && !wording.rest().contains(' ') && new.written.contains(' ');
        match self.request.find(&new.written) {
            Some(start) if took_all && from == 0 && self.selection.is_empty() => {
                self.read_replacement(start + 1)
            }
            _ => Ok((new, old, place)),
        }
    }

    /// "13 turbines" for the row "Central" means the figure in its column "Turbines".
    fn figure_in_row(&self, cell: &Part, new: &Phrase) -> Option<Value> {
        let (map, (figure, unit)) = (self.map, new.text().split_once(' ')?);
        let unit = self.search.terms(unit);
        let is_named =
            |&at: &usize| map.column_head(at).is_some_and(|head| self.search.terms(&map.texts[head]) == unit);
        let at = map.row(cell.first())?.paragraphs.clone().find(is_named)?;
        figure.contains(|char: char| char.is_ascii_digit()).then(|| self.set_text(&Part::at(at), figure))
    }

    /// "21" gives way to "28 days" together with the "days" after it.
    fn with_repeated(&self, old: &Part, new: &str) -> Part {
        let (text, words) = (&self.map.texts[old.first()], self.map.extent(old));
        let spaces = || new.match_indices(' ').map(|(at, _)| at);
        let before = spaces().map(|at| &new[..=at]).rfind(|head| text[..words.start].ends_with(head));
        let after = spaces().map(|at| &new[at..]).find(|tail| text[words.end..].starts_with(tail));
        Part::words(
            old.first(),
            words.start - before.map_or(0, str::len)..words.end + after.map_or(0, str::len),
        )
    }

    /// The text with the new value in place of whichever words the model takes for the old one.
    fn update(&mut self, sentence: &Part, new: &Phrase) -> Result<String> {
        let text = self.map.text(sentence);
        let updated = self
            .asker
            .form(&UPDATE)
            .given("Text", text)
            .given("Request", self.request)
            .write("Result", text)?;
        let updated = only_around_value(text, &updated, new.text());
        if updated != text {
            return Ok(updated);
        }
        let old = self.words_for(sentence, self.request)?;
        let asked = self.search.terms(&self.clues);
        if self.search.terms(self.map.text(&old)).iter().any(|term| asked.contains(term))
            && suits_value(self.map.text(&old), new.text()) <= 1.0
        {
            // There is no old value, so the sentence has to make room for the new one.
            let reworded = self.reword_in_chat(text, self.request)?;
            let keeps_all =
                |it: &str| self.search.terms(text).iter().all(|term| self.search.terms(it).contains(term));
            return Some(reworded).filter(|it| it.contains(new.text()) && keeps_all(it)).ok_or_else(|| {
                failed(format!(
                    "Could not tell which words of “{text}” are to change. Select them, or quote them."
                ))
            });
        }
        let (whole, old) = (self.map.extent(sentence), self.map.extent(&old));
        let paragraph = &self.map.texts[sentence.first()];
        Ok([&paragraph[whole.start..old.start], new.text(), &paragraph[old.end..whole.end]].concat())
    }
}
