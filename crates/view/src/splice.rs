//! What the window must replace to get from one state to the next.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;
use thalabus_document::{Aligned, Body, ElementId, Labels, Node, align};
use ts_rs::TS;

use crate::Block;
use crate::draw::{Context, Painter, shown_children};

/// Replaces `removed` items of a list, from `start`, with `added`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Splice<T> {
    pub start: usize,
    pub removed: usize,
    pub added: Vec<T>,
}

impl<T> Default for Splice<T> {
    fn default() -> Self {
        Self { start: 0, removed: 0, added: Vec::new() }
    }
}

impl<T: Clone + PartialEq> Splice<T> {
    pub(crate) fn between(old: &[T], new: &[T]) -> Self {
        let same = |(old, new): &(&T, &T)| old == new;
        let start = old.iter().zip(new).take_while(same).count();
        let kept = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
        Self { start, removed: old.len() - start - kept, added: new[start..new.len() - kept].to_vec() }
    }
}

/// The changes among the children of one container. Splices are in order, and their `start` counts
/// the old children. So does the index with each container that changed only inside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct BlockSplice {
    pub splices: Vec<Splice<Block>>,
    pub inside: Vec<(usize, BlockSplice)>,
}

impl BlockSplice {
    fn replace(&mut self, start: usize, removed: usize, added: Option<Block>) {
        match self.splices.last_mut() {
            Some(last) if last.start + last.removed == start => {
                last.removed += removed;
                last.added.extend(added);
            }
            _ => self.splices.push(Splice { start, removed, added: added.into_iter().collect() }),
        }
    }
}

pub(crate) struct Comparison<'a> {
    old: Painter<'a>,
    new: Painter<'a>,
    /// An edit elsewhere has changed their numbers.
    renumbered: HashSet<&'a ElementId>,
}

impl<'a> Comparison<'a> {
    pub fn new(old_labels: &'a Labels, new: Painter<'a>) -> Self {
        let ids = old_labels.keys().chain(new.labels.keys());
        let renumbered = ids.filter(|id| old_labels.get(id) != new.labels.get(id)).collect();
        Self { old: Painter { labels: old_labels, ..new }, new, renumbered }
    }

    /// With other styles, every block may look different.
    pub fn afresh(&self, old: &Node, new: &Node) -> BlockSplice {
        let added =
            shown_children(new).iter().map(|story| self.new.block(story, &Context::default())).collect();
        let all = Splice { start: 0, removed: shown_children(old).len(), added };
        BlockSplice { splices: vec![all], inside: Vec::new() }
    }

    /// Each container comes with the context inside it.
    pub fn children(&self, (old, was): (&Node, &Context), (new, is): (&Node, &Context)) -> BlockSplice {
        let (old, new) = (shown_children(old), shown_children(new));
        let draw = |node: &Node| Some(self.new.block(node, is));
        let mut found = BlockSplice::default();
        let mut index = 0;
        for aligned in align(&old, &new) {
            let (old, new) = match aligned {
                Aligned::Added(new) => {
                    found.replace(index, 0, draw(new));
                    continue;
                }
                Aligned::Removed(_) => {
                    found.replace(index, 1, None);
                    index += 1;
                    continue;
                }
                Aligned::Same(node)
                    if !self.holds_renumbered(node) && !is.setting.restyles(node, &was.setting) =>
                {
                    index += 1;
                    continue;
                }
                Aligned::Same(node) => (node, node),
                Aligned::Changed { old, new } => (old, new),
            };
            match self.within((old, was), (new, is)) {
                Some(inside) => found.inside.push((index, inside)),
                None => found.replace(index, 1, draw(new)),
            }
            index += 1;
        }
        found
    }

    fn holds_renumbered(&self, node: &Arc<Node>) -> bool {
        !self.renumbered.is_empty() && node.descendants().any(|node| self.renumbered.contains(&node.id))
    }

    /// What differs inside a container that is itself drawn as before. Each comes with the context around it.
    fn within(&self, (old, was): (&Node, &Context), (new, is): (&Node, &Context)) -> Option<BlockSplice> {
        if !matches!(new.body, Body::Children(_)) {
            return None;
        }
        let (in_old, in_new) = (self.old.inside(old, was), self.new.inside(new, is));
        let keeps_frame = self.old.frame(old, was, &in_old) == self.new.frame(new, is, &in_new);
        keeps_frame.then(|| self.children((old, &in_old), (new, &in_new)))
    }
}
