//! Pairs the children of two states of one container by their ids.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{ElementId, Node};

#[derive(Clone, Copy, Debug)]
pub enum Aligned<'a> {
    Same(&'a Arc<Node>),
    Changed { old: &'a Arc<Node>, new: &'a Arc<Node> },
    Removed(&'a Arc<Node>),
    Added(&'a Arc<Node>),
}

/// Every old and new child once, in order, with removals before the additions at the same place.
pub fn align<'a>(old: &'a [Arc<Node>], new: &'a [Arc<Node>]) -> Vec<Aligned<'a>> {
    let pair = |old: &'a Arc<Node>, new: &'a Arc<Node>| {
        if old == new { Aligned::Same(new) } else { Aligned::Changed { old, new } }
    };
    let matches = |(old, new): &(&Arc<Node>, &Arc<Node>)| Arc::ptr_eq(old, new) || old.id == new.id;
    let head = old.iter().zip(new).take_while(matches).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(matches).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);

    let mut aligned = Vec::with_capacity(new.len());
    aligned.extend(old[..head].iter().zip(new).map(|(old, new)| pair(old, new)));
    let mut awaited: HashSet<&ElementId> = new[head..new_end].iter().map(|node| &node.id).collect();
    let mut remaining = new[head..new_end].iter();
    for old in &old[head..old_end] {
        if !awaited.contains(&old.id) {
            aligned.push(Aligned::Removed(old));
            continue;
        }
        for new in remaining.by_ref() {
            awaited.remove(&new.id);
            if new.id == old.id {
                aligned.push(pair(old, new));
                break;
            }
            aligned.push(Aligned::Added(new));
        }
    }
    aligned.extend(remaining.map(Aligned::Added));
    aligned.extend(old[old_end..].iter().zip(&new[new_end..]).map(|(old, new)| pair(old, new)));
    aligned
}
