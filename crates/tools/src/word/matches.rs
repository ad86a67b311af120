//! doc_search and doc_replace_text. They share one query, so what the first finds the second can replace.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::{Document, Mode, Needle, Occurrence};
use thalabus_library::{DocumentId, Library};

use super::shown::{Describer, Paragraph};
use super::{WORD, opened, snapshot};
use crate::arguments::{Choice, Page, Paged, plain};
use crate::emphasis::{self, Spot};
use crate::error::Result;
use crate::outline::{Address, Outline};
use crate::proposal::propose;
use crate::registry::Handler;
use crate::{Caller, Proposed, ToolError};

/// An entry of the outline, and the bytes of its text.
type Match = (usize, Range<usize>);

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
        self.find_with_case(outline, words, self.case_sensitive.unwrap_or(true))
    }

    fn find_with_case(&self, outline: &Outline<'_>, words: &str, with_case: bool) -> Result<Vec<Match>> {
        if words.is_empty() {
            return Err(ToolError::invalid(
                "The text to look for is empty. Quote some words from the document.",
            ));
        }
        let cased = |text: String| if with_case { text } else { in_lower_case(&text) };
        let needle = Needle::new(&cased(plain(words)));
        let mut found = Vec::new();
        for at in self.range(outline)? {
            let text = cased(outline.entries[at].node.text());
            let stands_alone = |range: &Range<usize>| {
                !text[..range.start].ends_with(char::is_alphanumeric)
                    && !text[range.end..].starts_with(char::is_alphanumeric)
            };
            let ranges =
                needle.find(&text).into_iter().filter(|range| !self.whole_word || stands_alone(range));
            found.extend(ranges.map(|range| (at, range)));
        }
        Ok(found)
    }

    /// Why nothing matched, and what to try.
    pub fn hint(&self, document: &Document, outline: &Outline<'_>, words: &str) -> Result<String> {
        let in_other_case =
            self.case_sensitive != Some(false) && !self.find_with_case(outline, words, false)?.is_empty();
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

/// Find text anywhere in the open document: body, tables, headers, footers, notes and text boxes.
/// Name a section to look only there.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocSearch {
    /// Words within one paragraph. Plain quotes and spaces match typographic ones.
    #[serde(alias = "text", alias = "search", alias = "search_text", alias = "term", alias = "pattern")]
    query: String,
    #[serde(flatten)]
    filter: Filter,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize)]
pub(crate) struct Found {
    document_id: DocumentId,
    matches: Vec<Hit>,
    #[serde(flatten)]
    paged: Paged,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

#[derive(Serialize)]
struct Hit {
    /// What doc_replace_text takes to replace this one alone.
    occurrence: usize,
    #[serde(flatten)]
    paragraph: Paragraph,
}

impl Handler for DocSearch {
    type Output = Found;
    const NAME: &'static str = "doc_search";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Found> {
        let snapshot = snapshot(library, caller)?;
        let (document, outline) = (&snapshot.document, Outline::of(&snapshot.document));
        let found = self.filter.find(&outline, &self.query)?;
        let hint = found.is_empty().then(|| self.filter.hint(document, &outline, &self.query)).transpose()?;
        let (listed, paged) = self.page.of((1..).zip(found));
        let describer = Describer::new(document, &outline);
        let hit = |(occurrence, (at, range)): (usize, Match)| Hit {
            occurrence,
            paragraph: describer.around(at, range),
        };
        Ok(Found {
            document_id: snapshot.info.id,
            matches: listed.into_iter().map(hit).collect(),
            paged,
            hint,
        })
    }
}

/// Replace text in the open document, as pending changes that keep the formatting around them.
/// Every match is replaced, unless a section or an occurrence is named.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocReplaceText {
    /// Words within one paragraph, as doc_search finds them.
    #[serde(alias = "old_text", alias = "find", alias = "search", alias = "text_to_be_replaced")]
    old: String,
    /// What takes their place. **Bold** and *italic* become formatting.
    #[serde(alias = "new_text", alias = "replace", alias = "replacement", alias = "text")]
    new: String,
    #[serde(flatten)]
    filter: Filter,
    /// Only this match: a number from 1, as doc_search shows it.
    occurrence: Option<Choice>,
    /// Keep all asterisks in the new text.
    #[serde(default)]
    literal: bool,
}

#[derive(Serialize)]
pub(crate) struct Replaced {
    replacements: usize,
    #[serde(flatten)]
    proposed: Proposed,
}

impl Handler for DocReplaceText {
    type Output = Replaced;
    const NAME: &'static str = "doc_replace_text";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Replaced> {
        let (id, new, mut replacements) = (opened(library, caller)?, plain(&self.new), 0);
        let proposed = propose(library, caller, id, "Replace text", |transaction, document| {
            let outline = Outline::of(document);
            let chosen = self.choose(document, &outline)?;
            replacements = chosen.len();
            let matches = chosen.into_iter().map(|(at, range)| (outline.entries[at].path.clone(), range));
            emphasis::write_each(transaction, matches.collect(), Spot::Instead, &new, self.literal);
            Ok(())
        })?;
        Ok(Replaced { replacements, proposed })
    }
}

impl DocReplaceText {
    fn choose(&self, document: &Document, outline: &Outline<'_>) -> Result<Vec<Match>> {
        let found = self.filter.find(outline, &self.old)?;
        if found.is_empty() {
            return Err(ToolError::new("quote_not_found", self.filter.hint(document, outline, &self.old)?));
        }
        let Occurrence::Nth(number) = Choice::occurrence(self.occurrence.as_ref())? else { return Ok(found) };
        found.get(number - 1).map(|only| vec![only.clone()]).ok_or_else(|| {
            ToolError::invalid(format!(
                "There is no occurrence {number}. Use a number from 1 to {}.",
                found.len()
            ))
        })
    }
}
