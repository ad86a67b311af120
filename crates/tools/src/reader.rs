//! DocumentReader: what the doc_* reading tools do, for any format, a page at a time.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;
use thalabus_document::{Chapter, ElementId};
use thalabus_library::{DocumentId, Library, Target};

use crate::Caller;
use crate::arguments::{Page, Paged, required};
use crate::error::Result;
use crate::loader::implied_target;
use crate::outline::{Address, Outline};
use crate::registry::{Handler, MANAGEMENT};
use crate::search::Filter;
use crate::word::shown::{Describer, Paragraph};

const DEFAULT_LIMIT: NonZeroUsize = NonZeroUsize::new(100).unwrap();

/// Look into a document of any format without loading it, which suits a long one. OUTLINE lists its headings,
/// clauses and chapters. SEARCH finds words. READ gives the full text. Each returns paragraphs with their ids.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentReader {
    operation: Operation,
    /// docid-N, or docid-N-cM for chapter M. May be left out while only one document is loaded or open.
    #[serde(alias = "document_id")]
    #[schemars(with = "Option<String>")]
    doc_or_chapter_id: Option<Target>,
    /// For SEARCH: words as they stand within one paragraph, in any letter case.
    query: Option<String>,
    /// Only this part: an id such as "p-7", a label such as "12.3(b)", or a heading's text.
    section: Option<Address>,
    /// How many results to pass over: the `next_offset` of the call before.
    #[serde(default)]
    offset: usize,
    /// At most this many results. 100 by default.
    limit: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
enum Operation {
    Outline,
    Search,
    Read,
}

#[derive(Serialize)]
pub(crate) struct Passages {
    document_id: DocumentId,
    paragraphs: Vec<Passage>,
    #[serde(flatten)]
    paged: Paged,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

#[derive(Serialize)]
struct Passage {
    #[serde(flatten)]
    paragraph: Paragraph,
    /// Notes, headers and footers lie in none.
    #[serde(skip_serializing_if = "Option::is_none")]
    chapter: Option<Target>,
}

impl Handler for DocumentReader {
    type Output = Passages;
    const NAME: &'static str = "DocumentReader";
    const LABELS: &'static [&'static str] = &["DocumentEditor", MANAGEMENT];

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Passages> {
        let target = self.doc_or_chapter_id.map_or_else(|| implied_target(library, caller), Ok)?;
        let document = &library.snapshot(target.document)?.document;
        target.chapter.map(|number| document.chapter(number)).transpose()?;
        let (outline, chapters) = (Outline::of(document), document.chapters());
        let (describer, numbers) = (Describer::new(document, &outline), chapter_numbers(&chapters));
        let chapter = |at: usize| numbers.get(&outline.entries[at].node.id).copied();
        let is_inside = |at: &usize| target.chapter.is_none() || chapter(*at) == target.chapter;
        let passage = |at: usize, paragraph: Paragraph| Passage {
            paragraph,
            chapter: chapter(at).map(|number| Target { chapter: Some(number), ..target }),
        };

        let page = Page::new(self.offset, self.limit.unwrap_or(DEFAULT_LIMIT));
        let filter = Filter::in_any_case(self.section);
        let entries = filter.range(&outline)?.filter(is_inside);
        let mut hint = None;
        let (paragraphs, paged) = match self.operation {
            Operation::Outline => {
                let opens_chapter = |at: usize| chapter(at) > at.checked_sub(1).and_then(chapter);
                let (listed, paged) =
                    page.of(entries.filter(|&at| outline.entries[at].opens_section() || opens_chapter(at)));
                (listed.into_iter().map(|at| passage(at, describer.preview(at))).collect(), paged)
            }
            Operation::Read => {
                let (listed, paged) = page.of(entries);
                (listed.into_iter().map(|at| passage(at, describer.paragraph(at))).collect(), paged)
            }
            Operation::Search => {
                let query = required(self.query, self.operation, "query, the words to look for")?;
                let mut found = filter.find(&outline, &query)?;
                found.retain(|(at, _)| is_inside(at));
                hint = found.is_empty().then(|| filter.hint(document, &outline, &query)).transpose()?;
                let (listed, paged) = page.of(found.into_iter());
                (
                    listed.into_iter().map(|(at, range)| passage(at, describer.around(at, range))).collect(),
                    paged,
                )
            }
        };
        Ok(Passages { document_id: target.document, paragraphs, paged, hint })
    }
}

fn chapter_numbers(chapters: &[Chapter]) -> HashMap<&ElementId, usize> {
    let blocks =
        chapters.iter().flat_map(|chapter| chapter.blocks.iter().map(|block| (block, chapter.number)));
    blocks.flat_map(|(block, number)| block.descendants().map(move |node| (&node.id, number))).collect()
}
