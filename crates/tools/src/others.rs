//! Keeps an agent from removing another author's pending change along with one of its own.

use std::collections::{BTreeMap, BTreeSet};

use thalabus_document::{ChangeId, Document, Node, Revision};

use crate::error::Result;
use crate::{Caller, Permission};

/// How much text each change inserts, under its author and id.
type Extents<'a> = BTreeMap<(&'a str, ChangeId), usize>;

/// Needs approval if `after` lacks another author's change, or some of the text that it inserts.
pub(crate) fn check_others_kept(caller: &Caller, before: &Document, after: &Document) -> Result<()> {
    if caller.permission != Permission::Propose {
        return Ok(());
    }
    let [had, has] = [before, after].map(|document| {
        let mut extents = Extents::new();
        measure(&document.root, &caller.author, false, &mut extents);
        extents
    });
    let lost = had.iter().filter(|&(key, extent)| has.get(key).is_none_or(|left| left < extent));
    let authors = Vec::from_iter(lost.map(|(key, _)| key.0).collect::<BTreeSet<_>>());
    if authors.is_empty() {
        return Ok(());
    }
    caller.may_decide(format!("Removing pending changes by {}", authors.join(" and ")))
}

fn measure<'a>(node: &'a Node, author: &str, is_moving_away: bool, extents: &mut Extents<'a>) {
    // The block's copy has the same text.
    let is_moving_away =
        is_moving_away || node.tracking.deleted.as_ref().is_some_and(|it| it.moved.is_some());
    let mut add = |revision: &'a Revision, length: usize| {
        if revision.is_imported() || revision.author != author {
            *extents.entry((&revision.author, revision.change)).or_default() += length;
        }
    };
    node.revisions().for_each(|revision| add(revision, 0));
    for inline in node.inlines().iter().filter(|_| !is_moving_away) {
        inline.tracking.inserted.iter().for_each(|revision| add(revision, inline.text().len()));
    }
    node.children().iter().for_each(|child| measure(child, author, is_moving_away, extents));
}
