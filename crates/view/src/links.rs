//! The addresses that a card has to show, since a link's words hide them.

use std::collections::{BTreeSet, HashMap};

use thalabus_document::{ChangeId, Document, MarkKind, Node};

/// Where the links lead that each pending change adds.
pub fn new_links(document: &Document) -> HashMap<ChangeId, BTreeSet<String>> {
    let mut links = HashMap::new();
    gather_links(&document.root, None, &mut links);
    links
}

fn gather_links(node: &Node, outer: Option<ChangeId>, links: &mut HashMap<ChangeId, BTreeSet<String>>) {
    let outer = node.tracking.inserted.as_ref().map(|it| it.change).or(outer);
    node.children().iter().for_each(|child| gather_links(child, outer, links));
    for inline in node.inlines() {
        for mark in &inline.style.marks {
            let MarkKind::Link(address) = &mark.kind else { continue };
            let inserted = inline.tracking.inserted.as_ref().map(|it| it.change).or(outer);
            let linked = inline.restyled.iter().filter(|it| !it.previous.has(&mark.kind));
            for change in linked.flat_map(|it| it.revisions()).map(|it| it.change).chain(inserted) {
                links.entry(change).or_default().insert(address.to_string());
            }
        }
    }
}
