//! The clauses of a few paragraphs, without the cost of outlining the whole document.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use thalabus_document::{Document, ElementId, Node};

use super::label::{self, Series};
use super::{Outline, Trail, printed};

impl<'a> Outline<'a> {
    /// The clause of each `wanted` paragraph that has one. It outlines only from the top heading before them.
    pub(crate) fn clauses_of(
        document: &'a Document,
        wanted: &HashSet<&ElementId>,
    ) -> HashMap<ElementId, String> {
        let labels = LazyCell::new(|| document.labels());
        let printed = |node: &Node| printed(node, || &labels);
        let is_wanted = |block: &Arc<Node>| block.descendants().any(|node| wanted.contains(&node.id));
        let mut outline = Self { document, entries: Vec::new() };
        for (story, node) in document.root.children().iter().enumerate() {
            let blocks = node.children();
            let own = (wanted.contains(&node.id) && !blocks.is_empty()).then(|| (0, blocks.len() - 1));
            let inner = || {
                let first = blocks.iter().position(is_wanted)?;
                Some((first, if wanted.len() == 1 { first } else { blocks.iter().rposition(is_wanted)? }))
            };
            let Some((first, last)) = own.or_else(inner).filter(|_| node.deletion().is_none()) else {
                continue;
            };
            let start = blocks[..=first].iter().rposition(|block| lies_in_nothing(block, printed));
            let mut trail = Trail::default();
            for block in start.unwrap_or(0)..=last {
                document.each_paragraph(&[story, block], &mut |path, node| {
                    outline.add(path, node, None, printed(node), &mut trail);
                });
            }
        }
        let clauses = outline.clauses().into_iter().filter(|(id, _)| wanted.contains(id));
        clauses.map(|(id, label)| (id.clone(), label.into())).collect()
    }
}

/// Whether it is a top heading, after which nesting depends on nothing earlier.
fn lies_in_nothing(block: &Node, printed: impl Fn(&Node) -> Option<String>) -> bool {
    let stands_alone = |number: String| {
        label::parts(&number).len() == 1 && Series::of(&number, std::iter::empty()).is_none()
    };
    block.tag().heading_level() == Some(1)
        && block.deletion().is_none()
        && block.props.list.as_ref().is_none_or(|item| item.level == 0)
        && !block.text().trim().is_empty()
        && printed(block).is_none_or(stands_alone)
}
