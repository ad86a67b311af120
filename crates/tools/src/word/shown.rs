//! A paragraph, as the doc_* tools report it.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use serde::Serialize;
use thalabus_document::{Document, ElementId, Node, Path, Tag};

use super::tables::tables;
use crate::outline::Outline;
use crate::wording::shortened;

const PREVIEW_CHARS: usize = 120;
/// Bytes of a paragraph that are shown on each side of a match.
const CONTEXT: usize = 80;

#[derive(Serialize)]
pub(crate) struct Paragraph {
    id: ElementId,
    /// From 0, among the body's paragraphs outside tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    style: String,
    /// Its own number, such as "12.3(b)".
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    /// Without a number of its own, that of the clause which it lies in.
    #[serde(skip_serializing_if = "Option::is_none")]
    in_clause: Option<String>,
    /// Outside the body's running text: a cell, a header, a note.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    /// As if every change were accepted.
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    change_ids: Vec<String>,
}

/// Describes the entries of an outline.
pub(crate) struct Describer<'a> {
    document: &'a Document,
    outline: &'a Outline<'a>,
    cells: HashMap<Path, [usize; 3]>,
}

impl<'a> Describer<'a> {
    pub fn new(document: &'a Document, outline: &'a Outline<'a>) -> Self {
        let mut cells = HashMap::new();
        for (index, table) in tables(document).into_iter().enumerate() {
            cells.extend(
                table.cells.into_iter().map(|cell| (cell.path, [index, cell.rows.start, cell.columns.start])),
            );
        }
        Self { document, outline, cells }
    }

    pub fn paragraph(&self, at: usize) -> Paragraph {
        let entry = &self.outline.entries[at];
        let changes: BTreeSet<_> = entry.node.revisions().map(|revision| revision.change).collect();
        Paragraph {
            id: entry.id.clone(),
            index: entry.index,
            style: style(entry.node),
            label: entry.label.clone(),
            in_clause: self.outline.clause(at).filter(|_| entry.label.is_none()).map(String::from),
            place: self.place(&entry.path),
            text: entry.node.text(),
            change_ids: changes.iter().map(ToString::to_string).collect(),
        }
    }

    /// With only its first words.
    pub fn preview(&self, at: usize) -> Paragraph {
        let paragraph = self.paragraph(at);
        Paragraph { text: shortened(&paragraph.text, PREVIEW_CHARS), ..paragraph }
    }

    /// With only the words around those bytes of its text.
    pub fn around(&self, at: usize, range: Range<usize>) -> Paragraph {
        let paragraph = self.paragraph(at);
        let text = &paragraph.text;
        let start = text.floor_char_boundary(range.start.saturating_sub(CONTEXT));
        let end = text.ceil_char_boundary(range.end + CONTEXT);
        let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
        let text = format!("{}{}{}", ellipsis(start > 0), &text[start..end], ellipsis(end < text.len()));
        Paragraph { text, ..paragraph }
    }

    /// The story and the innermost cell that hold `path`.
    pub fn place(&self, path: &[usize]) -> Option<String> {
        let story = (path[0] > 0).then(|| story_name(&self.document.root.children()[path[0]]));
        let cell = (1..path.len()).rev().find_map(|depth| self.cells.get(&path[..depth]));
        let cell = cell.map(|[table, row, column]| format!("table {table}, row {row}, column {column}"));
        [story, cell].into_iter().flatten().reduce(|story, cell| format!("{story}, {cell}"))
    }
}

fn story_name(story: &Node) -> String {
    let kind = story.attribute("role").filter(|_| story.tag() == Tag::Aside).unwrap_or(story.tag().name());
    [Some(kind.replace('-', " ").as_str()), story.attribute("label")]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

/// In the words that doc_insert_paragraph takes.
fn style(paragraph: &Node) -> String {
    match (paragraph.tag(), paragraph.tag().heading_level()) {
        (_, Some(level)) => return format!("Heading {level}"),
        (Tag::Li, _) if paragraph.props.list.as_ref().is_some_and(|item| item.ordered) => "List Number",
        (Tag::Li, _) => "List Bullet",
        (Tag::Blockquote, _) => "Quote",
        (Tag::Pre, _) => "Code",
        _ => "Normal",
    }
    .into()
}
