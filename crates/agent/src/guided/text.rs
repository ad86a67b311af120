//! Edits within paragraphs: replacing, rewording and formatting words.

use serde_json::{Value, json};
use thalabus_document::Needle;
use thalabus_models::Result;

use super::finder::{Finder, Found, not_found};
use super::form::{FORMAT, REPLACE, REWRITE, TARGET, UPDATE, WORDS};
use super::map::Part;
use super::reference::Kind;
use super::search::{sort, suits_value};
use super::wording::{Phrase, Wording};
use crate::work::failed;

const STYLES: &[(&str, Option<&str>)] = &[
    ("bold", Some("strong")),
    ("italic", Some("em")),
    ("underline", Some("u")),
    ("strikethrough", Some("s")),
    ("highlight", Some("mark")),
    ("code", Some("code")),
    ("superscript", Some("sup")),
    ("subscript", Some("sub")),
    ("link", Some("a")),
    ("other", None),
];
/// A longer paragraph is reworded a sentence at a time, or a small model loses parts of it.
const LONGEST_REWRITE: usize = 900;

impl Finder<'_> {
    /// An edit of exactly the part's words. `argument` is the name that the operation has for them.
    pub fn on_words(&self, operation: &str, part: &Part, argument: &str, mut rest: Value) -> Value {
        let (words, start) = (self.map.text(part), self.map.extent(part).start);
        let matches = Needle::new(words).find(&self.map.texts[part.first()]);
        rest["occurrence"] = json!(1 + matches.iter().take_while(|it| it.end <= start).count());
        rest["operation"] = json!(operation);
        rest["element_ids"] = json!(self.map.id(part.first()));
        rest[argument] = json!(words);
        rest["literal"] = json!(true);
        rest
    }

    pub fn set_text(&self, part: &Part, text: &str) -> Value {
        match self.map.text(part) {
            "" => json!({ "operation": "REPLACE_TEXT", "element_ids": self.map.id(part.first()), "text": text, "literal": true }),
            _ => self.on_words("REPLACE_TEXT", part, "text_to_be_replaced", json!({ "text": text })),
        }
    }

    /// The place that the model quoted, or else any citation that it passed over.
    pub fn place(&self, quoted: Option<Phrase>, wording: &Wording<'_>) -> Option<Phrase> {
        let rest = wording.rest();
        let cites = |word: &&str| self.cited(word).map_or(true, |cited| !cited.is_empty());
        let cited: Vec<&str> = Wording::of_request(&rest).words().filter(cites).collect();
        if cited.is_empty() { quoted } else { Some(cited.join(", ").as_str().into()) }
    }

    pub fn replace(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(REPLACE).given("Request", self.request);
        let new = form.quote_needed("New", &mut wording)?;
        let (old, place) = (form.quote("Old", &mut wording)?, form.quote("Place", &mut wording)?);
        drop(form);
        let place = self.place(place, &wording);
        self.value = Some(new.text().into());
        if let Some(old) = &old {
            let quotation = old.quotation();
            let places = self.find_words(quotation.unwrap_or(old.text()), place.as_ref())?;
            match places.first() {
                Some(first) if quotation.is_none() && !self.map.text(first).contains(|it: char| it.is_ascii_digit()) && self.whole_paragraph(&places).is_none() => {
                    // The words may name what is to change, and not be it.
                    let sentence = self.sentence_around(first);
                    let updated = self.update(&sentence, &new)?;
                    if updated.contains(self.map.text(first)) && !new.text().contains(self.map.text(first)) && updated != self.map.text(&sentence) {
                        return Ok(vec![self.set_text(&sentence, &updated)]);
                    }
                }
                None if old.is_quoted() => return Err(not_found(&old.written)),
                _ => {}
            }
            if !places.is_empty() {
                return Ok(places.iter().rev().map(|part| self.set_text(part, &cased_like(new.text(), self.map.text(part), old.text()))).collect());
            }
        }
        let found = self.find_in(old.as_ref(), place.as_ref())?;
        let part = self.narrowest(&found)?;
        let (at, standing) = (part.first(), self.map.text(&part));
        let is_name = self.map.level(at).is_some() || self.map.row(at).is_some() && standing.split_whitespace().count() <= 4;
        let is_whole = matches!(found.kind, Kind::Sentence | Kind::Paragraph | Kind::Item | Kind::Clause)
            && new.text().starts_with(char::is_uppercase) && (new.text().contains(' ') || !standing.ends_with('.'));
        if is_whole {
            let full_stop = if standing.ends_with('.') && !new.sentence().ends_with(['.', '!', '?', ':']) { "." } else { "" };
            let text = if standing.ends_with(['.', '!', '?', ':']) { new.sentence() + full_stop } else { new.text().into() };
            return Ok(vec![self.set_text(&part, &text)]);
        }
        let is_selected = found.kind == Kind::Selection && part.words.is_some();
        if is_selected || is_name && suits_value(standing, new.text()) != 1.0 || is_name && !new.text().starts_with(|it: char| it.is_ascii_digit()) {
            return Ok(vec![self.set_text(&part, new.text())]);
        }
        let sentence = self.best_sentence(&part);
        let updated = self.update(&sentence, &new)?;
        Ok(vec![self.set_text(&sentence, &updated)])
    }

    /// The text with the new value in place of whichever words the model takes for the old one.
    fn update(&mut self, sentence: &Part, new: &Phrase) -> Result<String> {
        let text = self.map.text(sentence);
        let updated = self.asker.form(UPDATE).given("Text", text).given("Request", self.request).write("Result", text)?;
        if updated != text {
            return Ok(updated);
        }
        let old = self.words_for(sentence, self.request)?;
        let (whole, old) = (self.map.extent(sentence), self.map.extent(&old));
        let paragraph = &self.map.texts[sentence.first()];
        Ok([&paragraph[whole.start..old.start], new.text(), &paragraph[old.end..whole.end]].concat())
    }

    /// The words of a part that a description means. The model can only quote them.
    pub fn words_for(&mut self, part: &Part, description: &str) -> Result<Part> {
        let (text, start) = (self.map.text(part), self.map.extent(part).start);
        let mut form = self.asker.form(WORDS).given("Text", text).given("Wanted", description);
        let words = form.choose_stretch("Words", text, Wording::of_passage(text).stretches(), false)?;
        let words = words.ok_or_else(|| not_found(description))?;
        Ok(Part::words(part.first(), start + words.start..start + words.end))
    }

    /// The one paragraph, or stretch of one, that the request fits best among what was found.
    pub fn narrowest(&mut self, found: &Found) -> Result<Part> {
        let first = &found.parts[0];
        let has_figure = self.value.as_ref().is_some_and(|value| suits_value("", value) < 1.0);
        let is_named = self.map.level(first.first()).is_some() && self.value.as_ref().is_some_and(|it| it.starts_with(char::is_uppercase) || it.contains(' ') && found.kind == Kind::Section) && !has_figure;
        match found.paragraphs().as_slice() {
            [_] => Ok(first.clone()),
            _ if is_named && found.kind != Kind::Document && found.kind != Kind::Clause => Ok(Part::at(first.first())),
            several => {
                let parts = several.iter().filter(|&&at| self.map.level(at).is_none()).map(|&at| Part::at(at));
                self.best_fit(parts.collect()).ok_or_else(|| not_found(self.request))
            }
        }
    }

    pub fn best_sentence(&self, part: &Part) -> Part {
        let sentences = if part.words.is_some() { Vec::new() } else { self.map.sentences(part.first()) };
        self.best_fit(sentences).unwrap_or(part.clone())
    }

    fn best_fit(&self, parts: Vec<Part>) -> Option<Part> {
        let suits = |part: &Part| self.value.as_ref().map_or(1.0, |value| suits_value(self.map.text(part), value));
        let mut hits = self.search.rank(&self.search.terms(self.request), parts.clone());
        hits.iter_mut().for_each(|hit| hit.score *= suits(&hit.part));
        sort(&mut hits);
        let most = parts.iter().map(suits).fold(0.0, f64::max);
        let mut suited = parts.iter().filter(|part| suits(part) == most);
        let only_suited = suited.next().filter(|_| suited.next().is_none());
        only_suited.cloned().or(hits.into_iter().next().map(|hit| hit.part))
    }

    fn sentence_around(&self, words: &Part) -> Part {
        let inner = self.map.extent(words);
        let holds = |sentence: &Part| self.map.extent(sentence).start <= inner.start && inner.end <= self.map.extent(sentence).end;
        self.map.sentences(words.first()).into_iter().find(holds).unwrap_or(Part::at(words.first()))
    }

    /// The two lines that most forms end with.
    pub fn target(&mut self) -> Result<(Option<Phrase>, Option<Phrase>)> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(TARGET).given("Request", self.request);
        let (target, place) = (form.quote("Target", &mut wording)?, form.quote("Place", &mut wording)?);
        drop(form);
        Ok((target, self.place(place, &wording)))
    }

    /// The passages that a request to reword means, in reading order.
    pub fn passages_to_reword(&mut self) -> Result<Vec<Part>> {
        let (target, place) = self.target()?;
        if let Some(quotation) = target.as_ref().and_then(Phrase::quotation) {
            let places = self.find_words(quotation, place.as_ref())?;
            if !places.is_empty() && self.whole_paragraph(&places).is_none_or(|at| self.map.level(at).is_none()) {
                let mut sentences: Vec<Part> = places.iter().map(|words| self.sentence_around(words)).collect();
                sentences.dedup();
                return Ok(sentences);
            }
        }
        let found = self.find_in(target.as_ref(), place.as_ref())?;
        let widen = |part: Part| match self.map.level(part.first()) {
            Some(_) if !matches!(found.kind, Kind::Heading | Kind::Title | Kind::Selection) && part.paragraphs.len() == 1 => Part::of(self.map.section(part.first())),
            _ => part,
        };
        Ok(self.passages(found.parts.iter().cloned().map(widen).collect()))
    }

    /// Cuts parts into what the model rewords at a time.
    pub fn passages(&self, parts: Vec<Part>) -> Vec<Part> {
        let map = self.map;
        let paragraphs = |part: Part| match part.paragraphs.len() {
            1 => vec![part],
            _ => part.paragraphs.filter(|&at| map.is_prose(at) && map.outline.entries[at].node.tag() != thalabus_document::Tag::Pre).map(Part::at).collect(),
        };
        let pieces = |part: Part| match (map.text(&part), map.extent(&part)) {
            (text, _) if text.len() <= LONGEST_REWRITE && !text.contains(char::is_control) => vec![part],
            (_, own) => {
                let clip = |it: Part| Part::words(it.first(), map.extent(&it).start.max(own.start)..map.extent(&it).end.min(own.end));
                map.sentences(part.first()).into_iter().map(clip).filter(|it| !map.extent(it).is_empty()).collect()
            }
        };
        parts.into_iter().flat_map(paragraphs).flat_map(pieces).filter(|it| map.text(it).contains(char::is_alphabetic)).collect()
    }

    pub fn reword(&mut self, part: &Part) -> Result<Option<Value>> {
        let standing = self.map.text(part);
        let text = standing.trim();
        let request = format!("{} {}", self.request, self.instructions);
        let reworded = self.asker.form(REWRITE).given("Text", text).given("Request", &request).write("Result", text)?;
        Ok((!reworded.is_empty() && reworded != text).then(|| self.set_text(part, &standing.replacen(text, &reworded, 1))))
    }

    pub fn format(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(FORMAT).given("Request", self.request);
        let tag = form.choose("Style", STYLES)?.ok_or_else(|| {
            failed("The agent can make words bold, italic, underlined, struck through, highlighted, code or a link.")
        })?;
        let address = (tag == "a").then(|| form.quote_needed("Address", &mut wording)).transpose()?;
        let (target, place) = (form.quote_needed("Target", &mut wording)?, form.quote("Place", &mut wording)?);
        drop(form);
        let place = self.place(place, &wording);
        let arguments = json!({ "new_tag": tag, "href": address.as_ref().map(Phrase::text) });
        let parts = self.words_or_parts(&target, place.as_ref())?;
        let paragraphs = |part: Part| part.paragraphs.clone().map(move |at| Part { paragraphs: at..at + 1, ..part.clone() });
        let written = parts.into_iter().flat_map(paragraphs).filter(|part| !self.map.text(part).is_empty());
        Ok(written.map(|part| self.on_words("SURROUND_WITH_TAG", &part, "text", arguments.clone())).collect())
    }

    /// The words that `target` spells, or else those that it describes.
    pub fn words_or_parts(&mut self, target: &Phrase, place: Option<&Phrase>) -> Result<Vec<Part>> {
        let is_pointer = self.search.terms(&target.written).is_empty() && !target.is_quoted();
        if !is_pointer && self.cited(&target.written)?.is_empty() || target.quotation().is_some() {
            let spelled = self.find_words(target.quotation().unwrap_or(target.text()), place)?;
            if !spelled.is_empty() {
                return Ok(spelled);
            } else if target.is_quoted() {
                return Err(not_found(&target.written));
            }
        }
        let found = self.find_in(Some(target), place)?;
        if found.kind != Kind::Detail {
            return Ok(found.parts);
        }
        let part = self.narrowest(&found)?;
        if self.map.row(part.first()).is_some() {
            return Ok(vec![part]);
        }
        Ok(vec![self.words_for(&self.best_sentence(&part), &target.written)?])
    }
}

/// Words that were found in another letter case than they were asked for pass their capital on.
fn cased_like(new: &str, found: &str, asked: &str) -> String {
    if found.starts_with(char::is_uppercase) && asked.starts_with(char::is_lowercase) { capitalised(new) } else { new.into() }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
