//! Edits of whole blocks: deleting, converting, merging and moving them.

use std::ops::Range;

use html_escape::encode_text;
use serde_json::{Value, json};
use thalabus_document::Tag;
use thalabus_models::Result;

use super::add::{SIDES, Side};
use super::examples::{CONVERT, JOIN, MOVE};
use super::finder::{Finder, Found, not_found};
use super::map::Part;
use super::reference::{Kind, Reference};
use super::wording::{Phrase, Wording};
use crate::work::failed;

#[derive(Clone, Copy)]
enum Form {
    Tag(Tag),
    /// So many levels below its own. A paragraph gets the level of the heading before it.
    Heading(isize),
}

const FORMS: &[(&str, Form)] = &[
    ("paragraph", Form::Tag(Tag::P)),
    ("bullet list", Form::Tag(Tag::Ul)),
    ("numbered list", Form::Tag(Tag::Ol)),
    ("quote", Form::Tag(Tag::Blockquote)),
    ("code block", Form::Tag(Tag::Pre)),
    ("heading 1", Form::Tag(Tag::H1)),
    ("heading 2", Form::Tag(Tag::H2)),
    ("heading 3", Form::Tag(Tag::H3)),
    ("heading 4", Form::Tag(Tag::H4)),
    ("heading 5", Form::Tag(Tag::H5)),
    ("heading 6", Form::Tag(Tag::H6)),
    ("heading", Form::Heading(0)),
    ("lower heading", Form::Heading(1)),
    ("higher heading", Form::Heading(-1)),
];

impl Finder<'_> {
    fn ids(&self, parts: &[Part]) -> Vec<&str> {
        parts.iter().flat_map(|part| self.map.elements(&part.paragraphs)).collect()
    }

    /// What a phrase names as blocks. A heading that is merely named stands for its section.
    fn find_blocks(&mut self, target: Option<&Phrase>, place: Option<&Phrase>) -> Result<Found> {
        let mut found = self.find_in(target, place)?;
        if let ([only], Kind::Detail) = (found.parts.as_mut_slice(), found.kind) {
            *only = Part::of(self.map.section(only.first()));
        }
        Ok(found)
    }

    pub fn delete(&mut self) -> Result<Vec<Value>> {
        let (target, place) = self.target()?;
        let target = target.or(place.clone()).ok_or_else(|| not_found(self.request))?;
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

    pub fn convert(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut asked = self.asker.form(CONVERT).about("Request", self.request);
        let target = asked.quote_needed("Target", &mut wording)?;
        let (form, new) = (asked.choose("Form", FORMS)?, asked.quote("New", &mut wording)?);
        drop(asked);
        let new = new.or_else(|| {
            wording.offered().filter(|it| self.search.find(it.text(), &self.everything()).is_empty())
        });
        let target = self.place(Some(target), &wording).unwrap_or("".into());
        let map = self.map;
        let suits = |&at: &usize| match form {
            Form::Tag(Tag::Ul | Tag::Ol | Tag::P) => {
                new.is_none()
                    && at > 0
                    && (map.level(at).is_some() || map.leads_in(at))
                    && self.group(at).len() > 1
            }
            Form::Tag(tag) if tag.heading_level().is_none() => map.is_prose(at) && !map.leads_in(at),
            _ => new.is_none() && map.row(at).is_none() && !map.texts[at].ends_with('.'),
        };
        self.favoured = map.body.clone().filter(suits).collect();
        let found = self.find_in(Some(&target), None)?;
        let at = found.span().start;
        let tag = match form {
            Form::Tag(tag) => tag,
            Form::Heading(step) => Tag::heading(
                map.level(at)
                    .map_or(self.level_near(at), |level| level.saturating_add_signed(step).clamp(1, 6)),
            ),
        };
        if let Some(new) = new {
            let html = match tag {
                Tag::Ul | Tag::Ol => self
                    .items(new.text())?
                    .iter()
                    .map(|item| format!("<li>{}</li>", encode_text(item)))
                    .collect(),
                _ if tag.heading_level().is_some() => encode_text(new.text()).into(),
                _ => encode_text(&new.sentence()).into_owned(),
            };
            let id = self.ids(&found.parts)[0];
            return Ok(vec![
                json!({ "operation": "REPLACE_ELEMENT", "element_ids": id, "new_tag": tag.name(), "text": html, "literal": true }),
            ]);
        }
        let is_cited = !self.cited(&target.written)?.is_empty();
        let opens_group = found.parts.len() == 1 && (map.level(at).is_some() || map.leads_in(at));
        let names_heading = map.level(at).is_some() && (is_cited || found.kind == Kind::Heading);
        let paragraphs: Vec<usize> = match tag {
            _ if tag.heading_level().is_some() && found.parts.len() == 1 => vec![at],
            _ if opens_group && !names_heading && found.kind != Kind::Selection => self.group(at).collect(),
            Tag::P | Tag::Ul | Tag::Ol if found.kind == Kind::List && found.parts.len() > 1 => {
                let is_other = |part: &&Part| map.list(part.first()).is_some_and(|list| list.tag != tag);
                self.likeliest(found.parts.iter().filter(is_other).cloned().collect(), self.request)?
                    .paragraphs
                    .collect()
            }
            _ => found.paragraphs(),
        };
        let list = map
            .list(paragraphs[0])
            .filter(|list| list.paragraphs.len() == paragraphs.len() || tag.is_list() && !is_cited);
        Ok(vec![match (tag, list) {
            (Tag::P, Some(list)) => json!({ "operation": "DISSOLVE_LIST", "element_ids": list.id }),
            (Tag::Ul | Tag::Ol, Some(list)) => {
                json!({ "operation": "REPLACE_TAG", "element_ids": list.id, "new_tag": tag.name() })
            }
            (Tag::Ul | Tag::Ol, None) if paragraphs.len() == 1 => self.split_into_list(paragraphs[0], tag)?,
            (_, _) => {
                let operation = if tag.is_list() { "CREATE_LIST" } else { "REPLACE_TAG" };
                let quote = |at: usize| {
                    map.holder(at, |own| own == Tag::Blockquote && tag == Tag::P).map(|it| it.id.as_str())
                };
                let mut ids: Vec<&str> =
                    paragraphs.iter().map(|&at| quote(at).unwrap_or(map.id(at))).collect();
                ids.dedup();
                json!({ "operation": operation, "element_ids": ids, "new_tag": tag.name() })
            }
        }])
    }

    /// One paragraph that names several things.
    fn split_into_list(&mut self, at: usize, tag: Tag) -> Result<Value> {
        let (map, id) = (self.map, self.map.id(at));
        let mut items =
            if map.texts[at].contains([',', ';']) { self.items(&map.texts[at])? } else { Vec::new() };
        if items.len() < 2
            || items.iter().any(|item| !map.texts[at].to_lowercase().contains(&item.to_lowercase()))
        {
            return Ok(json!({ "operation": "CREATE_LIST", "element_ids": id, "new_tag": tag.name() }));
        }
        let lead_in = if items[0].ends_with(':') {
            format!("<p>{}</p>", encode_text(&items.remove(0)))
        } else {
            String::new()
        };
        let items: String = items.iter().map(|item| format!("<li>{}</li>", encode_text(item))).collect();
        Ok(
            json!({ "operation": "REPLACE_ELEMENT", "element_ids": id, "text": format!("{lead_in}<{tag}>{items}</{tag}>"), "literal": true }),
        )
    }

    pub fn merge(&mut self) -> Result<Vec<Value>> {
        let (cited, map) = (self.cited(self.request)?, self.map);
        let mut paragraphs: Vec<usize> = cited.iter().map(Part::first).collect();
        if cited.len() < 2 {
            let (target, place) = self.target()?;
            let found = self
                .find_blocks(target.as_ref(), place.as_ref())
                .or_else(|_| self.find_blocks(target.as_ref(), None))?;
            if found.kind == Kind::Document {
                return Err(failed("Say which paragraphs are to be joined, or select them."));
            }
            paragraphs = found.paragraphs().into_iter().filter(|&at| map.is_prose(at)).collect();
        }
        if let [only] = paragraphs[..] {
            let beside = [only + 1, only.wrapping_sub(1)]
                .into_iter()
                .filter(|&at| at < map.body.end && map.is_prose(at));
            let mut beside: Vec<Part> = beside.map(Part::at).collect();
            let mut form = self.asker.form(JOIN).given("Request", self.request);
            if beside.len() > 1
                && form.choose("Other paragraph", &[("after it", false), ("before it", true)])?
            {
                beside.reverse();
            }
            drop(form);
            let terms = self.search.terms(self.request);
            let named = self
                .search
                .rank(&terms, beside.clone())
                .into_iter()
                .find(|hit| hit.missed.len() + 2 <= terms.len());
            paragraphs.extend(named.map(|hit| hit.part).as_ref().or(beside.first()).map(Part::first));
        }
        paragraphs.sort_unstable();
        let ids: Vec<&str> = paragraphs.iter().map(|&at| map.id(at)).collect();
        Ok(vec![json!({ "operation": "MERGE_TEXT", "element_ids": ids })])
    }

    pub fn shift(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(MOVE).about("Request", self.request);
        let target = form.quote_needed("Target", &mut wording)?;
        let sides: Vec<(&str, Option<Side>)> =
            SIDES.iter().map(|&(name, side)| (name, Some(side))).chain([("swap", None)]).collect();
        let (side, anchor) = (form.choose("Side", &sides)?, form.quote("Anchor", &mut wording)?);
        drop(form);
        let moved = self.find_blocks(Some(&target), None)?;
        let start = moved.span().start;
        let kin = |&at: &usize| match self.map.level(start) {
            Some(_) => self.map.level(at).is_some(),
            None => {
                self.map.level(at).is_none()
                    && self.map.heading(at) == self.map.heading(start)
                    && self.map.list(at).is_some() == self.map.list(start).is_some()
            }
        };
        self.favoured = self.map.body.clone().filter(kin).filter(|at| !moved.span().contains(at)).collect();
        let anchor = anchor.map(|anchor| self.find_blocks(Some(&anchor), None)).transpose()?;
        let (map, own) = (self.map, moved.span());
        let Some(side) = side else {
            let (one, other) = match (anchor, moved.parts.as_slice()) {
                (Some(anchor), _) => (own, anchor.span()),
                (None, [one, other]) => (one.paragraphs.clone(), other.paragraphs.clone()),
                (None, _) => return Err(failed("Name the two parts that are to change places.")),
            };
            return Ok(if one.start < other.start { self.swap(one, other) } else { self.swap(other, one) });
        };
        let is_inside = matches!(side, Side::Start | Side::End);
        let home = || match (map.list(own.start), map.level(own.start)) {
            (Some(list), _) => list.paragraphs.clone(),
            (None, None) if side == Side::Start => {
                map.heading(own.start).map_or(map.body.clone(), |at| map.section(at))
            }
            _ => map.body.clone(),
        };
        let mut span = anchor.as_ref().map_or_else(home, Found::span);
        if is_inside && map.list(own.start).is_some() && span != map.body {
            span = self.group(span.start);
        }
        let under_heading = side == Side::Start && map.level(span.start).is_some();
        let (span, leads) = match under_heading {
            // A section goes before the first of the others, and not between the title and its text.
            true if map.level(own.start).is_some() => {
                let first =
                    (span.start + 1..span.end).find(|&at| map.level(at).is_some()).unwrap_or(span.start);
                (first..first + 1, true)
            }
            true => (span.start..span.start + 1, false),
            false if !side.leads() && map.level(own.start).is_some() && map.level(span.start).is_some() => {
                (span.start..span.end.max(map.section(span.start).end), false)
            }
            false => (span, side.leads()),
        };
        Ok(vec![self.move_to(&moved.parts, &span, leads)])
    }

    fn swap(&self, first: Range<usize>, second: Range<usize>) -> Vec<Value> {
        let between = first.end..second.start;
        let back = (!between.is_empty()).then(|| self.move_to(&[Part::of(first.clone())], &between, false));
        let forward = self.move_to(&[Part::of(second)], if back.is_some() { &between } else { &first }, true);
        [forward].into_iter().chain(back).collect()
    }

    fn move_to(&self, parts: &[Part], beside: &Range<usize>, leads: bool) -> Value {
        let moved = self.ids(parts);
        let is_item = moved.first().is_some_and(|id| id.starts_with("li"));
        let ids = if is_item { self.item_ids(beside) } else { self.map.elements(beside) };
        let (position, anchor) = if leads { ("BEFORE", ids.first()) } else { ("AFTER", ids.last()) };
        json!({ "operation": "MOVE_ELEMENTS", "element_ids": moved, "position": position, "target_element_id": anchor })
    }
}
