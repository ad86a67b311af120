//! Asks the model one thing at a time, as the lines of a form that its primer has examples of.

use std::collections::HashSet;
use std::ops::Range;

use thalabus_models::{Model, Prompt, Result, Stop};

use super::examples::Examples;
use super::wording::{Phrase, Wording, unquoted};

const NONE: &str = "none";

pub(super) struct Asker<'a> {
    pub model: &'a mut dyn Model,
    pub stop: &'a Stop,
}

pub(super) struct Form<'a> {
    model: &'a mut dyn Model,
    stop: &'a Stop,
    examples: &'static Examples,
    case: String,
}

impl Asker<'_> {
    pub fn form(&mut self, examples: &'static Examples) -> Form<'_> {
        Form { model: self.model, stop: self.stop, examples, case: String::new() }
    }
}

impl Form<'_> {
    pub fn given(mut self, name: &str, value: &str) -> Self {
        self.case += &format!("{name}: {}\n", one_line(value));
        self
    }

    /// A line to choose the examples by. They go before all that has been given.
    pub fn about(mut self, name: &str, value: &str) -> Self {
        self.case.insert_str(0, &self.examples.likest(name, value));
        self.given(name, value)
    }

    pub fn choose<T: Clone>(&mut self, name: &str, options: &[(&str, T)]) -> Result<T> {
        let mut seen = HashSet::new();
        let lines = options.iter().map(|(text, value)| (one_line(text), value));
        let distinct: Vec<(String, &T)> = lines.filter(|(text, _)| seen.insert(text.clone())).collect();
        let texts: Vec<&str> = distinct.iter().map(|(text, _)| text.as_str()).collect();
        self.case += &format!("{name}:");
        let chosen = self.model.pick(
            Prompt { primer: self.examples.primer(), case: &self.case },
            &texts,
            self.stop,
        )?;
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
        // A model may well leave the quotation marks out.
        let spellings = |stretch: Range<usize>| {
            [&text[stretch.clone()], unquoted(&text[stretch.clone()])]
                .map(|words| (words, Some(stretch.clone())))
        };
        let stretches = stretches.into_iter().flat_map(spellings);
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

    /// The text that the request gives to be written. It starts at the byte `from`, or later.
    pub fn quote_new(
        &mut self,
        wording: &mut Wording<'_>,
        from: usize,
        optional: bool,
    ) -> Result<Option<Phrase>> {
        let stretches = wording.new_texts().into_iter().filter(|stretch| stretch.start >= from).collect();
        let stretch = self.choose_stretch("New", wording.text, stretches, optional)?;
        Ok(stretch.map(|stretch| wording.take(stretch)))
    }

    /// `draft` is what the answer will largely repeat.
    pub fn write(&mut self, name: &str, draft: &str) -> Result<String> {
        self.case += &format!("{name}:");
        let prompt = Prompt { primer: self.examples.primer(), case: &self.case };
        let written = self.model.write(prompt, &one_line(draft), self.stop)?;
        self.case += &format!(" {written}\n");
        Ok(written)
    }
}

/// So that no text can pose as another line of the form.
fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}
