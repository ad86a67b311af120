//! A document as the paragraphs, lists, tables and sections that a person points at.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use thalabus_document::{Document, ElementId, Node, Tag, fold_lists};
use thalabus_tools::Outline;
use unicode_segmentation::UnicodeSegmentation;

/// In bytes.
const LONGEST_HEADING: usize = 120;

/// Some paragraphs, or some words of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub paragraphs: Range<usize>,
    pub words: Option<Range<usize>>,
}

impl Part {
    pub fn of(paragraphs: Range<usize>) -> Self {
        Self { paragraphs, words: None }
    }

    pub fn at(paragraph: usize) -> Self {
        Self::of(paragraph..paragraph + 1)
    }

    pub fn words(paragraph: usize, words: Range<usize>) -> Self {
        Self { words: Some(words), ..Self::at(paragraph) }
    }

    pub fn first(&self) -> usize {
        self.paragraphs.start
    }
}

/// An element that is not itself a paragraph.
pub(crate) struct Holder {
    pub id: String,
    pub tag: Tag,
    /// Empty for a rule or a picture.
    pub paragraphs: Range<usize>,
    outer: Option<usize>,
}

pub(crate) struct Map<'a> {
    pub outline: Outline<'a>,
    pub texts: Vec<String>,
    /// In reading order, the outer before the inner.
    pub holders: Vec<Holder>,
    /// The paragraphs before those of headers and notes.
    pub body: Range<usize>,
    innermost: Vec<Option<usize>>,
}

impl<'a> Map<'a> {
    pub fn of(document: &'a Document) -> Self {
        let outline = Outline::of(document);
        let entries = &outline.entries;
        let places: HashMap<&ElementId, usize> =
            entries.iter().map(|entry| &entry.node.id).zip(0..).collect();
        let mut map = Self {
            texts: entries.iter().map(|entry| entry.node.text()).collect(),
            holders: Vec::new(),
            body: 0..entries.partition_point(|entry| entry.path[0] == 0),
            innermost: vec![None; entries.len()],
            outline,
        };
        let mut next = 0;
        for story in document.root.children() {
            map.add(story.children(), None, &places, &mut next);
        }
        map
    }

    fn add(
        &mut self,
        blocks: &[Arc<Node>],
        outer: Option<usize>,
        places: &HashMap<&ElementId, usize>,
        next: &mut usize,
    ) {
        for block in
            fold_lists(blocks).iter().filter(|block| !block.is_hidden() && block.deletion().is_none())
        {
            if block.is_paragraph() {
                if let Some(&at) = places.get(&block.id) {
                    (self.innermost[at], *next) = (outer, at + 1);
                }
                continue;
            }
            let own = self.holders.len();
            self.holders.push(Holder {
                id: block.id.to_string(),
                tag: block.tag(),
                paragraphs: *next..*next,
                outer,
            });
            self.add(block.children(), Some(own), places, next);
            self.holders[own].paragraphs.end = *next;
        }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.texts.len()
    }

    pub fn id(&self, at: usize) -> &str {
        self.outline.entries[at].id.as_str()
    }

    pub fn label(&self, at: usize) -> Option<&str> {
        self.outline.entries[at].label.as_deref()
    }

    /// `None` also for a whole clause in a heading's style, as contracts have them.
    pub fn level(&self, at: usize) -> Option<usize> {
        let text = self.texts[at].trim_end();
        let is_clause = text.len() > LONGEST_HEADING
            || text.ends_with(['.', ';']) && self.label(at).is_some() && text.len() > LONGEST_HEADING / 3;
        self.outline.entries[at].level().filter(|_| !is_clause)
    }

    /// The text of a part's words, or else of its first paragraph.
    pub fn text(&self, part: &Part) -> &str {
        &self.texts[part.first()][self.extent(part)]
    }

    pub fn extent(&self, part: &Part) -> Range<usize> {
        part.words.clone().unwrap_or(0..self.texts[part.first()].len())
    }

    /// The innermost holder of a paragraph that is of a wanted kind.
    pub fn holder(&self, at: usize, wanted: impl Fn(Tag) -> bool) -> Option<&Holder> {
        let lineage = std::iter::successors(self.innermost[at], |&holder| self.holders[holder].outer);
        lineage.map(|holder| &self.holders[holder]).find(|holder| wanted(holder.tag))
    }

    pub fn list(&self, at: usize) -> Option<&Holder> {
        self.holder(at, Tag::is_list)
    }

    pub fn row(&self, at: usize) -> Option<&Holder> {
        self.holder(at, |tag| tag == Tag::Tr)
    }

    /// Running text or a list item: neither a heading, nor a cell, nor empty.
    pub fn is_prose(&self, at: usize) -> bool {
        self.level(at).is_none() && self.row(at).is_none() && !self.texts[at].trim().is_empty()
    }

    /// Whether it introduces what follows, as in "These are excluded:".
    pub fn leads_in(&self, at: usize) -> bool {
        self.texts[at].trim_end().ends_with(':')
    }

    /// A heading, clause or item with all that lies in it.
    pub fn section(&self, at: usize) -> Range<usize> {
        match self.holder(at, |tag| tag == Tag::Li).filter(|item| item.paragraphs.start == at) {
            Some(item) => item.paragraphs.clone(),
            None => self.outline.section(at),
        }
    }

    /// The heading that a paragraph lies under.
    pub fn heading(&self, at: usize) -> Option<usize> {
        self.outline.lineage(self.outline.entries[at].parent).find(|&outer| self.level(outer).is_some())
    }

    /// For the name in a row of a name and a value, the value.
    pub fn value_beside(&self, at: usize) -> Option<usize> {
        self.row(at).filter(|row| row.paragraphs == (at..at + 2)).map(|_| at + 1)
    }

    /// The paragraph at the top of a cell's column.
    pub fn column_head(&self, at: usize) -> Option<usize> {
        let (row, table) = (self.row(at)?, self.holder(at, |tag| tag == Tag::Table)?);
        let cells = |row: &Holder| -> Vec<usize> {
            let opens_cell =
                |&at: &usize| self.holder(at, Tag::is_cell).is_some_and(|it| it.paragraphs.start == at);
            row.paragraphs.clone().filter(opens_cell).collect()
        };
        let column = cells(row).iter().rposition(|&start| start <= at)?;
        cells(self.row(table.paragraphs.start)?).get(column).copied()
    }

    pub fn sentences(&self, at: usize) -> Vec<Part> {
        let sentences =
            self.texts[at].split_sentence_bound_indices().filter(|(_, text)| !text.trim().is_empty());
        sentences.map(|(start, text)| Part::words(at, start..start + text.trim_end().len())).collect()
    }

    /// The fewest elements that make up the paragraphs, with the rules and pictures among them.
    pub fn elements(&self, paragraphs: &Range<usize>) -> Vec<&str> {
        let is_section = self.level(paragraphs.start).is_some() && paragraphs.len() > 1;
        let is_inside = |holder: &&Holder| match holder.paragraphs.clone() {
            own if own.is_empty() => {
                paragraphs.start < own.start && own.start < paragraphs.end + usize::from(is_section)
            }
            own => paragraphs.start <= own.start && own.end <= paragraphs.end && !holder.tag.is_cell(),
        };
        let is_outermost = |holder: &&Holder| {
            !holder
                .outer
                .is_some_and(|outer| is_inside(&&self.holders[outer]) || self.holders[outer].tag.is_cell())
        };
        // A list of one clause is that clause.
        let is_lone_item =
            |holder: &Holder| holder.tag.is_list() && self.section(holder.paragraphs.start) == *paragraphs;
        let mut holders = self
            .holders
            .iter()
            .filter(is_inside)
            .filter(is_outermost)
            .filter(|it| !is_lone_item(it))
            .peekable();
        let (mut ids, mut at) = (Vec::new(), paragraphs.start);
        loop {
            if let Some(holder) = holders.next_if(|holder| holder.paragraphs.start <= at) {
                ids.push(holder.id.as_str());
                at = at.max(holder.paragraphs.end);
            } else if at < paragraphs.end {
                let item = self.holder(at, |tag| tag == Tag::Li).filter(|item| item.paragraphs.start == at);
                ids.push(item.map_or(self.id(at), |item| &item.id));
                at = item.map_or(at + 1, |item| item.paragraphs.end);
            } else {
                return ids;
            }
        }
    }
}
