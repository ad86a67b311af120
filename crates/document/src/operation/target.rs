//! From the id that a caller names to the blocks that it stands for.

use std::ops::Range;
use std::sync::Arc;

use crate::error::impossible;
use crate::inline::has_whole_fields;
use crate::lists::{item_end, list_range};
use crate::{Chapter, Document, EditError, ElementId, Node, Path, Tag};

/// One block or, for a Word list or an item with sub-items, several siblings.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub id: ElementId,
    /// As it is shown.
    pub tag: Tag,
    pub parent: Path,
    pub range: Range<usize>,
}

impl Target {
    pub fn path(&self) -> Path {
        self.path_of(self.range.start)
    }

    pub fn path_of(&self, index: usize) -> Path {
        [&self.parent[..], &[index]].concat()
    }

    pub fn holds(&self, other: &Self) -> bool {
        let path = other.path();
        path.starts_with(&self.parent)
            && path.get(self.parent.len()).is_some_and(|index| self.range.contains(index))
            && (path.len() > self.parent.len() + 1 || other.range.end <= self.range.end)
    }
}

impl Document {
    pub(crate) fn blocks(&self, target: &Target) -> &[Arc<Node>] {
        &self.node(&target.parent).children()[target.range.clone()]
    }

    /// Each id once, in the order given.
    pub(crate) fn targets(
        &self,
        ids: &[ElementId],
        chapter: Option<&Chapter>,
    ) -> Result<Vec<Target>, EditError> {
        let distinct = ids.iter().enumerate().filter(|(index, id)| !ids[..*index].contains(id));
        let checked = |(_, id): (usize, &ElementId)| match (self.target(id)?, chapter) {
            (target, Some(chapter)) if !chapter.holds(&target.path()) => {
                Err(EditError::OutsideChapter { id: target.id, chapter: chapter.number })
            }
            (target, _) => Ok(target),
        };
        distinct.map(checked).collect()
    }

    pub(crate) fn target(&self, id: &ElementId) -> Result<Target, EditError> {
        let target = self.anchor(id)?;
        let live = |block: &Arc<Node>| !block.is_hidden() && block.deletion().is_none();
        let in_deletion = self.lineage(&target.parent).any(|node| node.tracking.deleted.is_some());
        if in_deletion || !self.blocks(&target).iter().any(live) {
            return Err(EditError::AwaitingDeletion(target.id));
        }
        Ok(target)
    }

    /// Like [`Self::target`], but it may be awaiting deletion.
    pub(crate) fn anchor(&self, id: &ElementId) -> Result<Target, EditError> {
        self.block_named(id).or_else(|| self.word_list_named(id)).ok_or_else(|| self.unknown(id))
    }

    fn block_named(&self, id: &ElementId) -> Option<Target> {
        let mut parent = self.find(|node| node.id == *id && !node.is_hidden())?;
        let index = parent.pop()?;
        let siblings = self.node(&parent).children();
        Some(Target {
            id: id.clone(),
            tag: siblings[index].tag(),
            range: index..item_end(siblings, index),
            parent,
        })
    }

    fn word_list_named(&self, id: &ElementId) -> Option<Target> {
        let parent = self.find(|node| list_range(node.children(), id).is_some())?;
        let siblings = self.node(&parent).children();
        let range = list_range(siblings, id)?;
        let ordered = siblings[range.start].props.list.as_ref()?.ordered;
        Some(Target { id: id.clone(), tag: if ordered { Tag::Ol } else { Tag::Ul }, parent, range })
    }

    fn unknown(&self, id: &ElementId) -> EditError {
        let kind = id.as_str().split('-').next().unwrap_or_default();
        let mut alike = self.root.descendants().filter(|node| node.tag().name() == kind && !node.props.bare);
        let range =
            match (alike.find(|node| !node.is_hidden()), alike.filter(|node| !node.is_hidden()).last()) {
                (Some(first), Some(last)) => {
                    format!("The {kind} elements run from {} to {}. ", first.id, last.id)
                }
                (Some(only), None) => format!("The only {kind} element is {}. ", only.id),
                _ => String::new(),
            };
        EditError::UnknownElement {
            id: id.clone(),
            hint: format!("{range}Load the document to see its ids."),
        }
    }

    /// The paths of the target's paragraphs that are not awaiting deletion.
    pub(crate) fn paragraphs(&self, target: &Target) -> Vec<Path> {
        let mut paths = Vec::new();
        for index in target.range.clone() {
            self.each_paragraph(&target.path_of(index), &mut |path, _| paths.push(path.to_vec()));
        }
        paths
    }

    /// The paragraph that holds the target's own text.
    pub(crate) fn own_paragraph(&self, target: &Target) -> Result<Path, EditError> {
        let paths = self.paragraphs(target);
        match paths.as_slice() {
            [] => {
                impossible(format!("{} holds no editable text. Replace or delete it as a whole.", target.id))
            }
            [only] => Ok(only.clone()),
            [first, ..] if target.tag == Tag::Li => Ok(first.clone()),
            [first, .., last] => impossible(format!(
                "{} holds {} paragraphs. Name one of them ({} to {}), quote the text, or use REPLACE_ELEMENT.",
                target.id,
                paths.len(),
                self.shown_id(first),
                self.shown_id(last),
            )),
        }
    }

    pub(crate) fn shown_id(&self, path: &[usize]) -> &ElementId {
        let node = self.node(path);
        if node.props.bare { &self.node(&path[..path.len() - 1]).id } else { &node.id }
    }

    /// Refuses a place between two paragraphs that a pending change joins.
    pub(crate) fn check_seam(&self, parent: &[usize], index: usize) -> Result<(), EditError> {
        let before = self.node(parent).children()[..index].iter().rfind(|block| !block.is_hidden());
        match before.filter(|block| block.deletion().is_none()).map(|block| (block, &block.mark.deleted)) {
            Some((block, Some(join))) => impossible(format!(
                "{} is being joined with the paragraph after it. Accept or reject {} first.",
                block.id, join.change
            )),
            _ => Ok(()),
        }
    }

    /// Refuses to take out blocks that the document cannot do without.
    pub(crate) fn check_removable(&self, target: &Target) -> Result<(), EditError> {
        if target.parent.is_empty() || target.tag.is_cell() {
            return impossible(format!(
                "{} cannot be taken from its place. Edit what is inside it.",
                target.id
            ));
        }
        self.check_seam(&target.parent, target.range.start)?;
        self.check_seam(&target.parent, target.range.end)?;
        let inlines =
            self.blocks(target).iter().flat_map(|block| block.descendants()).flat_map(Node::inlines);
        if !has_whole_fields(inlines) {
            return impossible(format!(
                "{} holds one end of a field, such as a table of contents, that continues in other paragraphs. \
                 Change its text instead, or delete all the field's paragraphs in one call.",
                target.id
            ));
        }
        Ok(())
    }
}

/// The targets that no other one holds, in reading order.
pub(crate) fn outermost(targets: &[Target]) -> Vec<Target> {
    let mut sorted = targets.to_vec();
    sorted.sort_by_key(|target| (target.path(), std::cmp::Reverse(target.range.end)));
    sorted.dedup_by(|later, kept| kept.holds(later));
    sorted
}
