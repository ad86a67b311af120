//! doc_search and doc_replace_text. They share one query, so what the first finds the second can replace.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::{Document, Occurrence, Path};
use thalabus_library::{DocumentId, Library};

use super::shown::{Describer, Paragraph};
use super::{WORD, opened, snapshot};
use crate::arguments::{Choice, Page, Paged, plain};
use crate::emphasis::{self, Spot};
use crate::error::Result;
use crate::outline::Outline;
use crate::proposal::propose;
use crate::registry::Handler;
use crate::search::{Filter, Match};
use crate::{Caller, Proposed, ToolError};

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
            let chosen = self.choose(document)?;
            replacements = chosen.len();
            emphasis::write_each(transaction, chosen, Spot::Instead, &new, self.literal);
            Ok(())
        })?;
        Ok(Replaced { replacements, proposed })
    }
}

impl DocReplaceText {
    fn choose(&self, document: &Document) -> Result<Vec<(Path, Range<usize>)>> {
        let found = self.filter.locate(document, &self.old)?;
        if found.is_empty() {
            return Err(ToolError::new(
                "quote_not_found",
                self.filter.hint(document, &Outline::of(document), &self.old)?,
            ));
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
