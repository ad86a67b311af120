//! Formats words.

use serde_json::{Value, json};
use thalabus_models::Result;

use crate::guided::examples::FORMAT;
use crate::guided::find::{Finder, Kind, Part, not_found};
use crate::guided::wording::{Phrase, Wording};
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
    ("font change", None),
    ("no longer", None),
];

impl Finder<'_> {
    pub fn format(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(&FORMAT).about("Request", self.request);
        let tag = form.choose("Style", STYLES)?.ok_or_else(|| {
            failed("The agent can make words bold, italic, underlined, struck through, highlighted, code or a link.")
        })?;
        let (target, place) = (form.quote("Target", &mut wording)?, form.quote("Place", &mut wording)?);
        let address = (tag == "a").then(|| form.quote_needed("Address", &mut wording)).transpose()?;
        let place = self.place(place, &wording);
        let arguments = json!({ "new_tag": tag, "href": address.as_ref().map(Phrase::text) });
        let parts = match target.as_ref().or(place.as_ref()) {
            Some(named) => self.words_or_parts(named, place.as_ref().filter(|_| target.is_some()))?,
            None => self.focused()?.parts,
        };
        let paragraphs = |part: Part| {
            part.paragraphs.clone().map(move |at| Part { paragraphs: at..at + 1, ..part.clone() })
        };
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
        let mut part = self.narrowest(&found)?;
        let (map, at) = (self.map, part.first());
        if map.row(at).is_some() {
            return Ok(vec![part]);
        } else if map.level(at).is_some() {
            let inside: Vec<Part> = map.section(at).filter(|&at| map.is_prose(at)).map(Part::at).collect();
            part = self.best_fit(inside).unwrap_or(part);
        }
        Ok(vec![self.words_for(&self.best_sentence(&part), &target.written)?])
    }
}
