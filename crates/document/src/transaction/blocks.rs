//! Primitives on whole blocks.

use std::sync::Arc;

use super::Transaction;
use super::text::{Bias, insertion_point};
use crate::resolve::{is_hollow, joined};
use crate::{Body, ElementId, Node, Props, Restyle, Revision, Tracking};

impl Transaction {
    pub fn set_props(&mut self, path: &[usize], props: Props) {
        if self.document.node(path).props != props {
            let revision = self.revision(path);
            let node = self.document.node_mut(path);
            Restyle::set(&mut node.restyled, &mut node.props, props, revision.as_ref());
        }
    }

    /// Ends the paragraph at `offset`. The first half keeps the id, and the second the original mark.
    pub fn split(&mut self, path: &[usize], offset: usize) {
        let revision = self.revision(path);
        let mut inlines = self.take_inlines(path);
        let (at, _) = insertion_point(&mut inlines, offset, Bias::Left);
        let tail = inlines.split_off(at);
        self.put_inlines(path, inlines);
        let first = self.document.node_mut(path);
        let mut second = first.with_body(Body::Text(tail));
        first.mark = Tracking { inserted: revision, deleted: None };
        first.buried.clear();
        second.id = self.document.ids.anchored(&second.id, second.tag().name());
        let (index, parent) = last_step(path);
        self.children(parent).insert(index + 1, Arc::new(second));
    }

    /// Deletes the mark of the paragraph at `path`. The next block must be a paragraph.
    pub fn join(&mut self, path: &[usize]) {
        let revision = self.revision(path);
        let own = self.document.node(path).mark.inserted.as_ref().is_some_and(|it| self.is_own(it));
        if !own && revision.is_some() {
            self.document.node_mut(path).mark.deleted = revision;
            return;
        }
        let (index, parent) = last_step(path);
        let siblings = self.children(parent);
        let first = Arc::unwrap_or_clone(siblings.remove(index));
        siblings[index] = Arc::new(joined(first, Node::clone(&siblings[index])));
    }

    /// Inserts blocks among the children of `parent`. Those without an id get one, anchored if possible.
    /// A `moved` name pairs them with the removal that has the same name.
    pub fn insert(
        &mut self,
        parent: &[usize],
        index: usize,
        blocks: Vec<Node>,
        anchor: Option<&ElementId>,
        moved: Option<&str>,
    ) {
        let revision = self.revision_of_move(parent, moved);
        let ids = &mut self.document.ids;
        let adopt = |mut block: Node| {
            if let Some(anchor) = anchor.filter(|_| block.id.is_empty() && !block.props.bare) {
                block.id = ids.anchored(anchor, block.tag().name());
            }
            block.assign_ids(ids);
            block.tracking.inserted = block.tracking.inserted.or_else(|| revision.clone());
            Arc::new(block)
        };
        let blocks: Vec<Arc<Node>> = blocks.into_iter().map(adopt).collect();
        self.touched.extend(blocks.iter().flat_map(|block| block.tracking.revisions()).map(|it| it.change));
        self.added.extend(blocks.iter().map(|block| block.id.clone()));
        self.children(parent).splice(index..index, blocks);
    }

    /// Marks a block as deleted, or removes it if it is the author's own proposal.
    /// A list or table goes with the last thing in it.
    pub fn remove(&mut self, path: &[usize], moved: Option<&str>) {
        let (index, parent) = last_step(path);
        let node = self.document.node(path);
        if node.tracking.deleted.is_some() {
            return;
        }
        let own = node.tracking.inserted.as_ref().is_some_and(|it| self.is_own(it));
        if let Some(revision) = if own { None } else { self.revision_of_move(parent, moved) } {
            self.document.node_mut(path).tracking.deleted = Some(revision);
            return;
        }
        let removed = self.children(parent).remove(index);
        self.lose(removed.descendants().flat_map(Node::inlines));
        let mut container = parent;
        while is_hollow(self.document.node(container).tag(), self.document.node(container).children()) {
            let (index, outer) = last_step(container);
            self.children(outer).remove(index);
            container = outer;
        }
    }

    fn revision_of_move(&mut self, path: &[usize], moved: Option<&str>) -> Option<Arc<Revision>> {
        let revision = self.revision(path)?;
        Some(match moved {
            Some(name) => Arc::new(Revision { moved: Some(name.into()), ..Revision::clone(&revision) }),
            None => revision,
        })
    }

    fn children(&mut self, parent: &[usize]) -> &mut Vec<Arc<Node>> {
        match &mut self.document.node_mut(parent).body {
            Body::Children(children) => children,
            _ => unreachable!("blocks lie in containers"),
        }
    }
}

fn last_step(path: &[usize]) -> (usize, &[usize]) {
    let (&index, parent) = path.split_last().expect("the root is never edited as a block");
    (index, parent)
}
