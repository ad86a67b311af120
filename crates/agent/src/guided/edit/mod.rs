//! Turns each action into edits for `DocumentEditor`.

mod add;
mod convert;
mod delete;
mod format;
mod merge;
mod replace;
mod reword;
mod shift;
mod value;

use std::ops::Range;

use serde_json::{Value, json};
use thalabus_document::Needle;
use thalabus_models::Result;

use super::examples::ITEMS;
use super::find::{Finder, Part};
use super::wording::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
    Start,
    End,
}

pub(super) const SIDES: [(&str, Side); 4] =
    [("before", Side::Before), ("after", Side::After), ("start", Side::Start), ("end", Side::End)];

impl Side {
    pub fn leads(self) -> bool {
        matches!(self, Self::Before | Self::Start)
    }
}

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
            "" => {
                json!({ "operation": "REPLACE_TEXT", "element_ids": self.map.id(part.first()), "text": text, "literal": true })
            }
            _ => self.on_words("REPLACE_TEXT", part, "text_to_be_replaced", json!({ "text": text })),
        }
    }

    fn ids(&self, parts: &[Part]) -> Vec<&str> {
        parts.iter().flat_map(|part| self.map.elements(&part.paragraphs)).collect()
    }

    /// Like `Map::elements`, but with items in place of their list.
    pub fn item_ids(&self, span: &Range<usize>) -> Vec<&str> {
        let (mut ids, mut at) = (Vec::new(), span.start);
        while at < span.end {
            let own = if self.map.list(at).is_some() { self.map.section(at) } else { at..at + 1 };
            ids.extend(self.map.elements(&own).first());
            at = own.end;
        }
        ids
    }

    pub fn items(&mut self, text: &str) -> Result<Vec<String>> {
        let line = if text.contains('\n') {
            text.into()
        } else {
            self.asker.form(&ITEMS).given("Text", text).write("Items", text)?
        };
        Ok(line
            .split(['|', '\n'])
            .map(|item| Phrase::from(item.trim()).text().to_owned())
            .filter(|item| !item.is_empty())
            .collect())
    }

    /// The level of the heading before a paragraph, where that is not the title.
    pub fn level_near(&self, at: usize) -> usize {
        let headings = (1..at).rev().chain(at..self.map.body.end);
        headings.filter_map(|at| self.map.level(at)).next().unwrap_or(2)
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
