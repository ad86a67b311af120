//! Asks the model one thing at a time, as the lines of a form that its primer has examples of.

use std::collections::HashSet;
use std::ops::Range;

use thalabus_models::{Model, Prompt, Result, Stop};

use super::wording::{Phrase, Wording};

const NONE: &str = "none";

macro_rules! primers {
    ($($name:ident: $file:literal),* $(,)?) => {
        $(pub(super) const $name: &str = include_str!(concat!("primers/", $file, ".txt"));)*
        /// The most needed first.
        pub(super) const PRIMERS: &[&str] = &[$($name),*];
    };
}

primers! {
    STEPS: "steps", ACTION: "action", REFERENCE: "reference", REPLACE: "replace", UPDATE: "update",
    TARGET: "target", REWRITE: "rewrite", ADD: "add", FORMAT: "format", CONVERT: "convert", MOVE: "move",
    CHOOSE: "choose", TOPIC: "topic", WORDS: "words", ITEMS: "items", NOTE: "note",
}

pub(super) struct Asker<'a> {
    pub model: &'a mut dyn Model,
    pub stop: &'a Stop,
}

pub(super) struct Form<'a> {
    model: &'a mut dyn Model,
    stop: &'a Stop,
    primer: &'static str,
    case: String,
}

impl Asker<'_> {
    pub fn form(&mut self, primer: &'static str) -> Form<'_> {
        Form { model: self.model, stop: self.stop, primer, case: String::new() }
    }
}

impl Form<'_> {
    pub fn given(mut self, name: &str, value: &str) -> Self {
        self.case += &format!("{name}: {}\n", one_line(value));
        self
    }

    pub fn choose<T: Clone>(&mut self, name: &str, options: &[(&str, T)]) -> Result<T> {
        let mut seen = HashSet::new();
        let lines = options.iter().map(|(text, value)| (one_line(text), value));
        let distinct: Vec<(String, &T)> = lines.filter(|(text, _)| seen.insert(text.clone())).collect();
        let texts: Vec<&str> = distinct.iter().map(|(text, _)| text.as_str()).collect();
        self.case += &format!("{name}:");
        let chosen = self.model.pick(Prompt { primer: self.primer, case: &self.case }, &texts, self.stop)?;
        self.case += &format!(" {}\n", texts[chosen]);
        Ok(distinct[chosen].1.clone())
    }

    /// One of the `stretches` of `text`. `None` only if it is `optional`, or there is no stretch.
    pub fn choose_stretch(
        &mut self,
        name: &str,
        text: &str,
        stretches: Vec<Range<usize>>,
        optional: bool,
    ) -> Result<Option<Range<usize>>> {
        let none = (optional || stretches.is_empty()).then_some((NONE, None));
        let stretches = stretches.into_iter().map(|stretch| (&text[stretch.clone()], Some(stretch)));
        self.choose(name, &none.into_iter().chain(stretches).collect::<Vec<_>>())
    }

    /// Words of the request that no earlier line has quoted, or none.
    pub fn quote(&mut self, name: &str, wording: &mut Wording<'_>) -> Result<Option<Phrase>> {
        let stretch = self.choose_stretch(name, wording.text, wording.stretches(), true)?;
        Ok(stretch.map(|stretch| wording.take(stretch)))
    }

    pub fn quote_needed(&mut self, name: &str, wording: &mut Wording<'_>) -> Result<Phrase> {
        let stretch = self.choose_stretch(name, wording.text, wording.stretches(), false)?;
        Ok(stretch.map_or(Phrase::from(""), |stretch| wording.take(stretch)))
    }

    /// `draft` is what the answer will largely repeat.
    pub fn write(&mut self, name: &str, draft: &str) -> Result<String> {
        self.case += &format!("{name}:");
        let written = self.model.write(Prompt { primer: self.primer, case: &self.case }, &one_line(draft), self.stop)?;
        self.case += &format!(" {written}\n");
        Ok(written)
    }
}

/// So that no text can pose as another line of the form.
fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

impl Drop for Form<'_> {
    fn drop(&mut self) {
        if std::env::var_os("TRACE").is_some() {
            eprintln!("      | {}", self.case.trim().replace('\n', " | "));
        }
    }
}
