//! A document's paragraphs in reading order, with the clauses and headings that they lie in.

mod address;
mod label;
mod nearby;

use std::collections::HashMap;
use std::ops::Range;

use thalabus_document::{Document, ElementId, Labels, Node, Path};

pub(crate) use self::address::{Address, elements};
use self::label::Series;

pub struct Entry<'a> {
    pub node: &'a Node,
    /// The id that it is shown under: its own or, for bare text, its container's.
    pub id: &'a ElementId,
    pub path: Path,
    /// From 0, among the body's paragraphs outside tables.
    pub index: Option<usize>,
    /// As it is cited, such as "12.3(b)".
    pub label: Option<String>,
    /// As it is printed, such as "(b)".
    pub printed: Option<String>,
    series: Option<Series>,
    /// The heading or clause that it lies in.
    pub parent: Option<usize>,
}

/// Paragraphs that await deletion are left out.
pub struct Outline<'a> {
    document: &'a Document,
    pub entries: Vec<Entry<'a>>,
}

impl Entry<'_> {
    pub fn level(&self) -> Option<usize> {
        self.node.tag().heading_level()
    }

    pub fn opens_section(&self) -> bool {
        self.printed.is_some() || self.level().is_some() && !self.node.text().trim().is_empty()
    }

    pub fn is_sub_clause(&self) -> bool {
        self.series.is_some()
    }

    fn list(&self) -> Option<((u32, bool), u8)> {
        self.node.props.list.as_ref().map(|item| ((item.list, item.fresh), item.level))
    }

    fn parts(&self) -> Vec<&str> {
        self.printed.as_deref().map(label::parts).unwrap_or_default()
    }
}

/// A paragraph's own number. Counting `labels` reads the whole document, so only a list item asks for them.
fn printed<'a>(node: &Node, labels: impl FnOnce() -> &'a Labels) -> Option<String> {
    let counted = node.props.list.as_ref().and_then(|_| labels().get(&node.id).cloned());
    counted.or_else(|| label::typed(node)).filter(|printed| !label::parts(printed).is_empty())
}

/// What nesting needs to remember while it reads on.
#[derive(Default)]
struct Trail {
    opener: Option<usize>,
    /// The latest sub-clause at each level of each list.
    siblings: HashMap<((u32, bool), u8), usize>,
}

impl<'a> Outline<'a> {
    pub fn of(document: &'a Document) -> Self {
        let labels = document.labels();
        let mut outline = Self { document, entries: Vec::new() };
        let mut indices = 0..;
        for story in 0..document.root.children().len() {
            let mut trail = Trail::default();
            document.each_paragraph(&[story], &mut |path, node| {
                let in_cell = (1..path.len()).any(|depth| document.node(&path[..depth]).tag().is_cell());
                let index = if story == 0 && !in_cell { indices.next() } else { None };
                outline.add(path, node, index, printed(node, || &labels), &mut trail);
            });
        }
        outline
    }

    fn add(
        &mut self,
        path: &[usize],
        node: &'a Node,
        index: Option<usize>,
        printed: Option<String>,
        trail: &mut Trail,
    ) {
        let id = if node.props.bare { &self.document.node(&path[..path.len() - 1]).id } else { &node.id };
        let earlier = self.lineage(trail.opener).filter_map(|at| self.entries[at].printed.as_deref());
        let series = printed.as_deref().and_then(|printed| Series::of(printed, earlier));
        let mut entry =
            Entry { node, id, path: path.into(), index, label: None, printed, series, parent: None };
        if !entry.opens_section() {
            entry.parent = self.lineage(trail.opener).find(|&at| self.entries[at].series.is_none());
            return self.entries.push(entry);
        }
        // Another list may have come between (a) and (b).
        let continues = entry.series.is_some() && !entry.printed.as_deref().is_some_and(label::is_first);
        entry.parent = match entry.list().and_then(|list| trail.siblings.get(&list)).filter(|_| continues) {
            Some(&sibling) => self.entries[sibling].parent,
            None => self.lineage(trail.opener).find(|&at| self.can_hold(at, &entry)),
        };
        entry.label = entry.printed.as_deref().map(|printed| {
            let outer = self.lineage(entry.parent).map(|at| &self.entries[at]).find(|it| it.label.is_some());
            let same_list =
                |outer: &Entry<'_>| outer.list().zip(entry.list()).is_some_and(|(a, b)| a.0 == b.0);
            let outer = outer.filter(|outer| entry.series.is_some() || same_list(outer));
            label::cited(printed, outer.and_then(|outer| outer.label.as_deref()), entry.series.is_some())
        });
        match (entry.series, entry.list()) {
            (Some(_), Some(list)) => drop(trail.siblings.insert(list, self.entries.len())),
            (None, _) if entry.level().is_some() || entry.parts().len() > 1 => trail.siblings.clear(),
            _ => {}
        }
        trail.opener = Some(self.entries.len());
        self.entries.push(entry);
    }

    /// An entry, and then each that it lies in.
    pub fn lineage(&self, from: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(from, |&at| self.entries[at].parent)
    }

    fn can_hold(&self, at: usize, inner: &Entry<'_>) -> bool {
        let outer = &self.entries[at];
        if let Some(((list, level), (inner_list, inner_level))) = outer.list().zip(inner.list())
            && list == inner_list
        {
            return level < inner_level;
        }
        if inner.series.is_some() {
            return self.lineage(Some(at)).all(|at| self.entries[at].series != inner.series);
        }
        let (outer_parts, inner_parts) = (outer.parts(), inner.parts());
        match (outer.level(), inner.level()) {
            _ if outer.series.is_some() => false,
            (Some(level), Some(inner_level)) if level != inner_level => level < inner_level,
            (Some(_), None) if outer_parts.len() < inner_parts.len() || inner_parts.len() == 1 => true,
            _ => {
                !outer_parts.is_empty()
                    && outer_parts.len() < inner_parts.len()
                    && inner_parts.starts_with(&outer_parts)
            }
        }
    }

    /// The entries of the heading or clause at `at`, with all that lies in it.
    pub fn section(&self, at: usize) -> Range<usize> {
        let first = &self.entries[at];
        if !first.opens_section() {
            return at..at + 1;
        }
        let lies_in = |other: usize| self.lineage(Some(other)).any(|outer| outer == at);
        let ends = |&other: &usize| {
            let entry = &self.entries[other];
            entry.path[0] != first.path[0] || entry.opens_section() && !lies_in(other)
        };
        let limit = (at + 1..self.entries.len()).find(ends).unwrap_or(self.entries.len());
        let last = (at..limit).rfind(|&other| lies_in(other)).unwrap_or(at);
        // A table belongs to the sub-clause that introduces it.
        let in_table = |&other: &usize| self.entries[other].path.len() > first.path.len();
        at..last + 1 + (last + 1..limit).take_while(in_table).count()
    }

    /// The label of the entry, or else of the clause that it lies in.
    pub fn clause(&self, at: usize) -> Option<&str> {
        self.lineage(Some(at)).find_map(|at| self.entries[at].label.as_deref())
    }

    /// [`Self::clause`] of each paragraph that has one.
    pub fn clauses(&self) -> HashMap<&'a ElementId, &str> {
        (0..self.entries.len()).filter_map(|at| Some((self.entries[at].id, self.clause(at)?))).collect()
    }
}
