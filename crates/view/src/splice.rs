//! What the window must replace to get from one state to the next.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;
use thalabus_document::{Aligned, Body, ElementId, Labels, Node, Tracking, align};
use ts_rs::TS;

use crate::Block;
use crate::draw::{block, frame, shown_children};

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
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
    old_labels: &'a Labels,
    labels: &'a Labels,
    /// An edit elsewhere has changed their numbers.
    renumbered: HashSet<&'a ElementId>,
}

impl<'a> Comparison<'a> {
    pub fn new(old_labels: &'a Labels, labels: &'a Labels) -> Self {
        let ids = old_labels.keys().chain(labels.keys());
        Self {
            old_labels,
            labels,
            renumbered: ids.filter(|id| old_labels.get(id) != labels.get(id)).collect(),
        }
    }

    /// `tracking` is that of both containers, with all that is around them.
    pub fn children(&self, old: &Node, new: &Node, tracking: &Tracking) -> BlockSplice {
        let (old, new) = (shown_children(old), shown_children(new));
        let draw = |node: &Node| Some(block(node, tracking, self.labels));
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
                Aligned::Same(node) if !self.holds_renumbered(node) => {
                    index += 1;
                    continue;
                }
                Aligned::Same(node) => (node, node),
                Aligned::Changed { old, new } => (old, new),
            };
            if self.keeps_frame(old, new, tracking) {
                found.inside.push((index, self.children(old, new, &new.tracking.within(tracking))));
            } else {
                found.replace(index, 1, draw(new));
            }
            index += 1;
        }
        found
    }

    fn holds_renumbered(&self, node: &Arc<Node>) -> bool {
        !self.renumbered.is_empty() && node.descendants().any(|node| self.renumbered.contains(&node.id))
    }

    fn keeps_frame(&self, old: &Node, new: &Node, outer: &Tracking) -> bool {
        matches!(new.body, Body::Children(_))
            && frame(old, outer, self.old_labels) == frame(new, outer, self.labels)
    }
}
