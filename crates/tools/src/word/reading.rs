//! doc_read_structure, doc_read_section and doc_read_headers_footers.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::{ElementId, Inline, Tag};
use thalabus_library::{DocumentId, Library};

use super::shown::{Describer, Paragraph};
use super::{WORD, snapshot};
use crate::arguments::{Naming, Page, Paged};
use crate::error::Result;
use crate::outline::Outline;
use crate::registry::Handler;
use crate::{Caller, ToolError};

/// List the open document's headings and paragraphs, with their ids, indices, numbers and first words.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocReadStructure {
    /// Only headings and numbered clauses.
    #[serde(default)]
    headings_only: bool,
    #[serde(flatten)]
    page: Page,
}

#[derive(Serialize)]
pub(crate) struct Reading {
    document_id: DocumentId,
    paragraphs: Vec<Paragraph>,
    /// The notes and text boxes that belong to them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Paragraph>,
    #[serde(flatten)]
    paged: Paged,
}

impl Handler for DocReadStructure {
    type Output = Reading;
    const NAME: &'static str = "doc_read_structure";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Reading> {
        let snapshot = snapshot(library, caller)?;
        let outline = Outline::of(&snapshot.document);
        let describer = Describer::new(&snapshot.document, &outline);
        let is_listed = |&at: &usize| match &outline.entries[at] {
            entry if self.headings_only => entry.opens_section(),
            entry => entry.index.is_some() || !entry.node.text().is_empty(),
        };
        let (listed, paged) = self.page.of((0..outline.entries.len()).filter(is_listed));
        let paragraphs = listed.into_iter().map(|at| describer.preview(at)).collect();
        Ok(Reading { document_id: snapshot.info.id, paragraphs, notes: Vec::new(), paged })
    }
}

/// Read the full text of a heading or clause with all that lies under it, or of a paragraph, table or note.
/// With no argument, read the body from its start.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocReadSection {
    #[serde(flatten)]
    section: Naming,
    /// In place of a section: the index of the first paragraph to read.
    #[serde(alias = "start_index", alias = "start_paragraph")]
    start: Option<usize>,
    /// The index of the last paragraph to read.
    #[serde(alias = "end_index", alias = "end_paragraph")]
    end: Option<usize>,
    #[serde(flatten)]
    page: Page,
}

impl Handler for DocReadSection {
    type Output = Reading;
    const NAME: &'static str = "doc_read_section";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Reading> {
        let snapshot = snapshot(library, caller)?;
        let (document, outline) = (&snapshot.document, Outline::of(&snapshot.document));
        let body = outline.entries.partition_point(|entry| entry.path[0] == 0);
        let range = match self.section.address()? {
            Some(_) if self.start.or(self.end).is_some() => {
                return Err(ToolError::invalid("Give either a section, or start and end."));
            }
            Some(address) => outline.extent(&address)?,
            None if self.end.is_some_and(|end| Some(end) < self.start) => {
                return Err(ToolError::invalid("end lies before start. Both are paragraph indices."));
            }
            None => {
                let start = self.start.map_or(Ok(0), |start| outline.at_index(start))?;
                start..self.end.and_then(|end| outline.at_index(end).ok()).map_or(body, |last| last + 1)
            }
        };
        let (listed, paged) = self.page.of(range);
        let inlines = listed.iter().flat_map(|&at| outline.entries[at].node.inlines());
        let atoms = inlines.filter(|inline| inline.tracking.deleted.is_none()).filter_map(Inline::atom);
        let stories: HashSet<&ElementId> = atoms.flat_map(|atom| &atom.stories).collect();
        let is_note = |&at: &usize| stories.contains(&document.node(&outline.entries[at].path[..1]).id);
        let describer = Describer::new(document, &outline);
        Ok(Reading {
            document_id: snapshot.info.id,
            notes: (body..outline.entries.len()).filter(is_note).map(|at| describer.paragraph(at)).collect(),
            paragraphs: listed.into_iter().map(|at| describer.paragraph(at)).collect(),
            paged,
        })
    }
}

/// Read the open document's headers and footers. doc_replace_text and the paragraph tools edit them.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocReadHeadersFooters {}

#[derive(Serialize)]
pub(crate) struct Margins {
    document_id: DocumentId,
    headers: Vec<Margin>,
    footers: Vec<Margin>,
}

#[derive(Serialize)]
struct Margin {
    id: ElementId,
    /// Those that it is on: default, first or even.
    pages: Option<String>,
    /// Its own, and then those of its text boxes.
    paragraphs: Vec<Paragraph>,
}

impl Handler for DocReadHeadersFooters {
    type Output = Margins;
    const NAME: &'static str = "doc_read_headers_footers";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Margins> {
        let snapshot = snapshot(library, caller)?;
        let (document, outline) = (&snapshot.document, Outline::of(&snapshot.document));
        let describer = Describer::new(document, &outline);
        let story_of = |at: usize| document.node(&outline.entries[at].path[..1]);
        let margins = |tag: Tag| {
            let stories = document.stories().iter().filter(|story| story.tag() == tag);
            let margin = |story: &std::sync::Arc<thalabus_document::Node>| {
                let in_part = |&at: &usize| story_of(at).attribute("part") == story.attribute("part");
                let mut inside: Vec<usize> = (0..outline.entries.len()).filter(in_part).collect();
                inside.sort_by_key(|&at| story_of(at).id != story.id);
                let pages = story.attribute("pages").map(String::from);
                Margin {
                    id: story.id.clone(),
                    pages,
                    paragraphs: inside.into_iter().map(|at| describer.paragraph(at)).collect(),
                }
            };
            stories.map(margin).collect()
        };
        Ok(Margins {
            document_id: snapshot.info.id,
            headers: margins(Tag::Header),
            footers: margins(Tag::Footer),
        })
    }
}
