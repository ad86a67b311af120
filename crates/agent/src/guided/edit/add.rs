//! Adds words, sentences, rows and blocks.

use html_escape::encode_text;
use serde_json::{Value, json};
use thalabus_document::Tag;
use thalabus_models::{Chat, Message, Result};

use super::{SIDES, Side, capitalised};
use crate::guided::examples::ADD;
use crate::guided::find::{Finder, Found, Kind, Part, not_found};
use crate::guided::wording::{Phrase, Wording};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Words,
    Sentence,
    Paragraph,
    /// An item or a clause, like its neighbours.
    Item,
    Row,
    Heading(Option<usize>),
    Quote,
}

const FORMS: &[(&str, Form)] = &[
    ("words", Form::Words),
    ("sentence", Form::Sentence),
    ("paragraph", Form::Paragraph),
    ("list item", Form::Item),
    ("bullet", Form::Item),
    ("step", Form::Item),
    ("clause", Form::Item),
    ("row", Form::Row),
    ("heading", Form::Heading(None)),
    ("heading 1", Form::Heading(Some(1))),
    ("heading 2", Form::Heading(Some(2))),
    ("heading 3", Form::Heading(Some(3))),
    ("heading 4", Form::Heading(Some(4))),
    ("quote", Form::Quote),
    ("block quote", Form::Quote),
];

impl Finder<'_> {
    pub fn add(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut asked = self.asker.form(&ADD).about("Request", self.request);
        let new = asked.quote_new(&mut wording, 0, true)?.or_else(|| wording.offered());
        let (form, side) = (asked.choose("Form", FORMS)?, asked.choose("Side", &SIDES)?);
        let (anchor, place) = (asked.quote("Anchor", &mut wording)?, asked.quote("Place", &mut wording)?);
        let place = self.place(place, &wording);
        let new = new.map_or_else(|| self.compose(), Ok)?;
        if self.map.body.is_empty() {
            let html = format!("<p>{}</p>", encode_text(&new.sentence()));
            return Ok(vec![json!({ "operation": "APPEND_ELEMENT_AFTER", "text": html, "literal": true })]);
        }
        let is_absent = |phrase: &Phrase| {
            phrase.is_quoted() && self.search.find(phrase.text(), &self.everything()).is_empty()
        };
        let (new, anchor) = match anchor {
            // Of two quotations, the one that the document lacks is the new one.
            Some(anchor) if is_absent(&anchor) && new.is_quoted() && !is_absent(&new) => (anchor, Some(new)),
            anchor => (new, anchor),
        };
        self.clues = self.request.replacen(&new.written, " ", 1);

        let side = if new.text().starts_with([',', ';']) && side.leads() { Side::End } else { side };
        let is_inline = matches!(form, Form::Words | Form::Sentence);
        let is_beside_words = |anchor: &Phrase| match anchor.is_quoted() {
            true => is_inline || !new.text().starts_with(char::is_uppercase),
            false => is_inline && matches!(side, Side::Before | Side::After),
        };
        if let Some(anchor) = anchor.as_ref().filter(|it| is_beside_words(it)) {
            let spelled = self.find_words(anchor.quotation().unwrap_or(anchor.text()), place.as_ref())?;
            if self
                .whole_paragraph(&spelled)
                .is_some_and(|at| self.map.level(at).is_some() && form != Form::Words)
            {
            } else if !spelled.is_empty() {
                let beside = self.likeliest(spelled, &wording.rest())?;
                return Ok(vec![self.add_words(&beside, side, &new, form)]);
            } else if anchor.is_quoted() {
                return Err(not_found(&anchor.written));
            }
        }
        let (found, side) = match anchor.as_ref().and_then(|anchor| self.clause_before(&anchor.written)) {
            Some(found) => (found, Side::After),
            None => (self.find_in(anchor.as_ref(), place.as_ref())?, side),
        };
        let named = self.named_heading(&wording.rest()).filter(|_| found.kind == Kind::Document);
        let found = named
            .map_or(found, |at| Found { parts: vec![Part::of(self.map.section(at))], kind: Kind::Section });
        let (map, span) = (self.map, found.span());
        let is_list = found.kind == Kind::List
            || map.list(span.start).is_some_and(|list| list.paragraphs == span && span.len() > 1);
        let inner =
            matches!(side, Side::Start | Side::End) || found.kind == Kind::Sentence || form == Form::Words;
        let mut prose = span.clone().filter(|&at| map.level(at).is_none() || span.len() == 1);
        match if side.leads() { prose.next() } else { prose.next_back() } {
            Some(at)
                if is_inline
                    && inner
                    && !is_list
                    && found.kind != Kind::Document
                    && (map.level(at).is_none() || form == Form::Words) =>
            {
                let beside = if span.len() == 1 { found.parts[0].clone() } else { Part::at(at) };
                Ok(vec![self.add_words(&beside, side, &new, form)])
            }
            _ if form == Form::Row || found.kind == Kind::Row => self.add_row(&found, side, &new),
            _ => Ok(vec![self.add_block(
                &found,
                side,
                &new,
                if is_list && inner && is_inline { Form::Item } else { form },
            )]),
        }
    }

    /// For a number that no clause has yet, the clause that it would follow.
    fn clause_before(&self, anchor: &str) -> Option<Found> {
        let (outer, last) =
            anchor.rsplit(' ').next()?.rsplit_once('.').filter(|_| self.cited(anchor).is_err())?;
        let parts = self.cited(&format!("{outer}.{}", last.parse::<u32>().ok()?.checked_sub(1)?)).ok()?;
        (!parts.is_empty()).then_some(Found { parts, kind: Kind::Clause })
    }

    fn compose(&mut self) -> Result<Phrase> {
        let title = self.map.texts.first().map_or("", |text| &text[..text.floor_char_boundary(200)]);
        let task = "You write text for a document. Reply with the new text alone: a few plain sentences, with no heading.";
        let messages = [
            Message::System { text: format!("{task} {}", self.instructions) },
            Message::User { text: format!("The document begins: “{title}”\n\n{}", self.request) },
        ];
        let reply = self.asker.model.chat(
            Chat { messages: &messages, ..Chat::default() },
            self.asker.stop,
            &mut |_| {},
        )?;
        Ok(reply.text.as_str().into())
    }

    fn add_words(&self, beside: &Part, side: Side, new: &Phrase, form: Form) -> Value {
        let (standing, extent) = (self.map.text(beside), self.map.extent(beside));
        let is_sentence = form == Form::Sentence && new.text().trim().starts_with(char::is_uppercase)
            || standing.ends_with('.')
                && new.text().starts_with(char::is_uppercase)
                && new.sentence().ends_with('.');
        let mut text = if is_sentence { new.sentence() } else { new.text().trim().into() };
        if is_sentence && text.ends_with(char::is_alphanumeric) {
            text.push('.');
        }
        if side.leads() {
            let gap = if text.ends_with(['-', '(', '/']) { "" } else { " " };
            return self.on_words(
                "APPEND_TEXT_BEFORE",
                beside,
                "text_to_be_replaced",
                json!({ "text": text + gap }),
            );
        }
        // Words join the sentence, before its last mark.
        let kept = if is_sentence { standing } else { standing.trim_end_matches(['.', ';', ',', ':']) };
        let beside = Part::words(beside.first(), extent.start..extent.start + kept.len());
        let gap = if text.starts_with([',', ';', ':', '.']) { "" } else { " " };
        self.on_words(
            "APPEND_TEXT_AFTER",
            &beside,
            "text_to_be_replaced",
            json!({ "text": format!("{gap}{text}") }),
        )
    }

    fn add_row(&mut self, found: &Found, side: Side, new: &Phrase) -> Result<Vec<Value>> {
        let mut cells = found.span().filter(|&at| self.map.row(at).is_some());
        let cell = if side.leads() { cells.next() } else { cells.next_back() }
            .ok_or_else(|| not_found("a table"))?;
        let position = if side == Side::Before && found.kind != Kind::Table { "BEFORE" } else { "AFTER" };
        let cells = self.items(new.text())?;
        Ok(vec![
            json!({ "operation": "INSERT_ROW", "element_ids": self.map.id(cell), "position": position, "cells": cells, "literal": true }),
        ])
    }

    fn add_block(&self, found: &Found, side: Side, new: &Phrase, form: Form) -> Value {
        let (map, mut span, mut leads) = (self.map, found.span(), side.leads());
        let is_inside = matches!(side, Side::Start | Side::End);
        let opens_group = map.level(span.start).is_some() || map.leads_in(span.start);
        if form == Form::Item && opens_group && (is_inside || span.len() == 1 && side == Side::After) {
            span = self.group(span.start);
        } else if form == Form::Item && side == Side::End && span.len() == 1 && found.kind != Kind::Item {
            span = map.list(span.start).map_or(span, |list| list.paragraphs.clone());
        } else if map.level(span.start).is_some() && is_inside {
            (span, leads) = match side {
                Side::Start => (span.start..span.start + 1, false),
                _ if found.kind == Kind::Document => (span, false),
                _ => (span.start..span.end.max(map.section(span.start).end), false),
            };
        }
        let edge = if leads { span.start } else { span.end - 1 };
        let list = map.list(span.start).or(map.list(edge));
        let is_clause = map.label(span.start).is_some_and(|label| label.contains('.'));
        let is_one_item =
            list.is_some_and(|list| list.paragraphs != span && list.paragraphs.contains(&span.start));
        let tag = match form {
            Form::Heading(level) => Tag::heading(level.unwrap_or_else(|| self.level_near(edge))),
            Form::Quote => Tag::Blockquote,
            Form::Item if list.is_some() => Tag::Li,
            _ if list.is_some() && (is_one_item || is_clause) => Tag::Li,
            _ => Tag::P,
        };
        let ids = if tag == Tag::Li { self.item_ids(&span) } else { map.elements(&span) };
        let mut text = if tag.heading_level().is_some() { new.text().into() } else { new.sentence() };
        if tag == Tag::Li && !new.is_quoted() {
            let neighbour = map.texts[edge].trim();
            text = if neighbour.starts_with(char::is_uppercase) { capitalised(&text) } else { text };
            text = if neighbour.ends_with(char::is_alphanumeric) {
                text.trim_end_matches('.').into()
            } else {
                text
            };
        }
        let html: String = text
            .lines()
            .filter(|it| !it.trim().is_empty())
            .map(|line| format!("<{tag}>{}</{tag}>", encode_text(line)))
            .collect();
        let (operation, anchor) =
            if leads { ("APPEND_ELEMENT_BEFORE", ids.first()) } else { ("APPEND_ELEMENT_AFTER", ids.last()) };
        json!({ "operation": operation, "element_ids": anchor, "text": html, "literal": true })
    }
}
