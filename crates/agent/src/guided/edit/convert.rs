//! Turns blocks into headings, lists, quotations or paragraphs.

use html_escape::encode_text;
use serde_json::{Value, json};
use thalabus_document::Tag;
use thalabus_models::Result;

use crate::guided::examples::CONVERT;
use crate::guided::find::{Finder, Kind, Part};
use crate::guided::wording::Wording;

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
    ("block quote", Form::Tag(Tag::Blockquote)),
    ("blockquote", Form::Tag(Tag::Blockquote)),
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
    pub fn convert(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut asked = self.asker.form(&CONVERT).about("Request", self.request);
        let target = asked.quote_needed("Target", &mut wording)?;
        let (form, new) = (asked.choose("Form", FORMS)?, asked.quote("New", &mut wording)?);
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
}
