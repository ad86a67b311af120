//! What the side panes list: chapters, headings, pending changes and comments.

use std::cell::LazyCell;
use std::collections::HashMap;

use serde::Serialize;
use thalabus_document::{Change, ChangeId, ChangeKind, Chapter, Document, ElementId, Labels, Node};
use ts_rs::TS;

use crate::comments::{Thread, threads};
use crate::new_links;

/// A card shows this much of a change; the page shows all of it.
const CARD_CHARS: usize = 400;
const PREVIEW_LINES: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct ChapterEntry {
    pub number: usize,
    pub title: String,
    /// Its first block that is drawn. Empty if there is none.
    pub block: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Heading {
    pub block: String,
    pub level: usize,
    pub text: String,
    pub chapter: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ChangeCardKind {
    Insert,
    Delete,
    Replace,
    Move,
    Format,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct ChangeCard {
    pub id: String,
    pub author: String,
    pub time: String,
    /// It came with the file.
    pub imported: bool,
    pub kind: ChangeCardKind,
    /// The first element that it touches.
    pub block: String,
    /// `None` in a header, footer, note or text box.
    pub chapter: Option<usize>,
    pub before: String,
    pub after: String,
    pub note: String,
    /// Where the links lead that it adds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub links: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Overview {
    pub chapters: Vec<ChapterEntry>,
    pub headings: Vec<Heading>,
    pub changes: Vec<ChangeCard>,
    pub threads: Vec<Thread>,
}

impl Overview {
    pub fn of(document: &Document, labels: &Labels) -> Self {
        let chapters = document.chapters();
        // In reverse, so that a change with pieces in several chapters belongs to the first.
        let chapter_of: HashMap<ChangeId, usize> = (chapters.iter().rev())
            .flat_map(|chapter| chapter.change_ids().into_iter().map(|id| (id, chapter.number)))
            .collect();
        // A comment lies in a story of its own, and names the text that it is about first.
        let chapter_around: LazyCell<HashMap<&ElementId, usize>, _> =
            LazyCell::new(|| chapters.iter().flat_map(elements).collect());
        let mut links = new_links(document);
        let card = |change: Change| {
            let commented = change.elements.first().filter(|_| change.untrackable);
            let chapter = chapter_of.get(&change.id).or_else(|| chapter_around.get(commented?)).copied();
            let links = links.remove(&change.id).into_iter().flatten().collect();
            card(change, chapter, links)
        };
        let mut changes: Vec<_> = document.changes().into_iter().map(card).collect();
        changes.sort_by_key(|card| card.chapter.unwrap_or(usize::MAX));
        Self {
            chapters: chapters.iter().map(entry).collect(),
            headings: chapters.iter().flat_map(|chapter| headings(chapter, labels)).collect(),
            changes,
            threads: threads(document),
        }
    }
}

/// The first paragraphs, for a preview.
pub fn opening_lines(document: &Document) -> Vec<String> {
    let texts = document.body().descendants().filter(|node| node.deletion().is_none()).map(Node::text);
    texts.filter(|text| !text.trim().is_empty()).take(PREVIEW_LINES).map(shorten).collect()
}

fn elements(chapter: &Chapter) -> impl Iterator<Item = (&ElementId, usize)> {
    chapter.blocks.iter().flat_map(|block| block.descendants()).map(|node| (&node.id, chapter.number))
}

fn entry(chapter: &Chapter) -> ChapterEntry {
    let first = chapter.blocks.iter().find(|block| !block.is_hidden());
    ChapterEntry {
        number: chapter.number,
        title: chapter.title.clone(),
        block: first.map(|block| block.id.to_string()).unwrap_or_default(),
    }
}

fn headings<'a>(chapter: &'a Chapter, labels: &'a Labels) -> impl Iterator<Item = Heading> + 'a {
    let heading = |node: &Node| {
        let level = node.tag().heading_level().filter(|_| node.deletion().is_none())?;
        let title = Some(node.text()).filter(|text| !text.trim().is_empty())?;
        let number = labels.get(&node.id).map(|label| format!("{label} ")).unwrap_or_default();
        let text = shorten(number + title.trim());
        Some(Heading { block: node.id.to_string(), level, text, chapter: chapter.number })
    };
    chapter.blocks.iter().flat_map(|block| block.descendants()).filter_map(heading)
}

fn card(change: Change, chapter: Option<usize>, links: Vec<String>) -> ChangeCard {
    ChangeCard {
        id: change.id.to_string(),
        author: change.author,
        time: change.time,
        imported: change.imported,
        kind: match change.kind {
            ChangeKind::Insert => ChangeCardKind::Insert,
            ChangeKind::Delete => ChangeCardKind::Delete,
            ChangeKind::Replace => ChangeCardKind::Replace,
            ChangeKind::Move => ChangeCardKind::Move,
            ChangeKind::Format => ChangeCardKind::Format,
        },
        block: change.elements.first().map(ToString::to_string).unwrap_or_default(),
        chapter,
        before: shorten(change.before),
        after: shorten(change.after),
        note: change.note,
        links,
    }
}

pub(crate) fn shorten(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(CARD_CHARS) {
        text.replace_range(end.., "…");
    }
    text
}
