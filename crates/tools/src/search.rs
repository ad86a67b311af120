//! Finds words in paragraphs, for the tools that search and replace.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use thalabus_document::{Document, Mode, Needle, Node, Path};

use crate::ToolError;
use crate::arguments::plain;
use crate::error::Result;
use crate::outline::{Address, Outline};

/// An entry of the outline, and the bytes of its text.
pub(crate) type Match = (usize, Range<usize>);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Filter {
    /// Look only here: an id such as "p-7", a label such as "12.3(b)", or a heading's text.
    #[serde(
        alias = "paragraph",
        alias = "paragraph_index",
        alias = "index",
        alias = "label",
        alias = "heading"
    )]
    #[serde(alias = "id", alias = "paragraph_id", alias = "element_id")]
    section: Option<Address>,
    /// True by default.
    #[serde(alias = "match_case")]
    case_sensitive: Option<bool>,
    /// Pass over matches inside longer words.
    #[serde(default, alias = "whole_words")]
    whole_word: bool,
}

impl Filter {
    pub fn in_any_case(section: Option<Address>) -> Self {
        Self { section, case_sensitive: Some(false), whole_word: false }
    }

    /// The entries that it looks in.
    pub fn range(&self, outline: &Outline<'_>) -> Result<Range<usize>> {
        self.section.as_ref().map_or(Ok(0..outline.entries.len()), |it| outline.extent(it))
    }

    pub fn find(&self, outline: &Outline<'_>, words: &str) -> Result<Vec<Match>> {
        self.find_with_case(outline, words, self.heeds_case())
    }

    fn find_with_case(&self, outline: &Outline<'_>, words: &str, with_case: bool) -> Result<Vec<Match>> {
        let find = self.finder(words, with_case)?;
        let matches = |at: usize| find(outline.entries[at].node).into_iter().map(move |range| (at, range));
        Ok(self.range(outline)?.flat_map(matches).collect())
    }

    /// The same matches as [`Self::find`], by path. Without a section, that takes no outline.
    pub fn locate(&self, document: &Document, words: &str) -> Result<Vec<(Path, Range<usize>)>> {
        if self.section.is_some() {
            let outline = Outline::of(document);
            let found = self.find(&outline, words)?.into_iter();
            return Ok(found.map(|(at, range)| (outline.entries[at].path.clone(), range)).collect());
        }
        let (find, mut found) = (self.finder(words, self.heeds_case())?, Vec::new());
        document.each_paragraph(&[], &mut |path, paragraph| {
            found.extend(find(paragraph).into_iter().map(|range| (path.to_vec(), range)));
        });
        Ok(found)
    }

    fn heeds_case(&self) -> bool {
        self.case_sensitive.unwrap_or(true)
    }

    fn finder(&self, words: &str, with_case: bool) -> Result<impl Fn(&Node) -> Vec<Range<usize>>> {
        if words.is_empty() {
            return Err(ToolError::invalid(
                "The text to look for is empty. Quote some words from the document.",
            ));
        }
        let cased = move |text: String| if with_case { text } else { in_lower_case(&text) };
        let needle = Needle::new(&cased(plain(words)));
        Ok(move |paragraph: &Node| {
            let text = cased(paragraph.text());
            let stands_alone = |range: &Range<usize>| {
                !text[..range.start].ends_with(char::is_alphanumeric)
                    && !text[range.end..].starts_with(char::is_alphanumeric)
            };
            needle.find(&text).into_iter().filter(|range| !self.whole_word || stands_alone(range)).collect()
        })
    }

    /// Why nothing matched, and what to try.
    pub fn hint(&self, document: &Document, outline: &Outline<'_>, words: &str) -> Result<String> {
        let in_other_case = self.heeds_case() && !self.find_with_case(outline, words, false)?.is_empty();
        Ok(match document.edit(Mode::Direct).replace_all(words, words) {
            _ if in_other_case => {
                format!("\"{words}\" occurs only in another letter case. Set case_sensitive to false.")
            }
            Ok(_) => format!("\"{words}\" occurs only elsewhere, or inside longer words. Widen the search."),
            Err(error) => error.to_string(),
        })
    }
}

/// Letters whose small form has another length stay, so that offsets hold.
fn in_lower_case(text: &str) -> String {
    let lower = |char: char| char.to_lowercase().next().filter(|small| small.len_utf8() == char.len_utf8());
    text.chars().map(|char| lower(char).unwrap_or(char)).collect()
}
