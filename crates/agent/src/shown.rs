//! How a document differs from what a model was shown, so that no edit undoes what the person did meanwhile.

use std::collections::HashSet;

use thalabus_document::{Document, ElementId, Node, Tag, enhanced_text};
use thalabus_library::Snapshot;

use crate::work::Work;

pub(crate) struct Shown {
    /// As of the last look, with the agent's own edits.
    pub document: Document,
    /// What others had changed by then.
    pub outdated: HashSet<ElementId>,
}

impl Work<'_> {
    /// Call with what a model is about to decide on. Editing what someone else changes after that fails.
    pub fn show(&mut self, Snapshot { info, document, .. }: &Snapshot) {
        self.shown.insert(info.id, Shown { document: document.clone(), outdated: HashSet::new() });
    }

    /// The elements that others have changed since [`Self::show`].
    pub(crate) fn outdated(&mut self, now: &Snapshot) -> HashSet<ElementId> {
        let Some(shown) = self.shown.get_mut(&now.info.id) else { return HashSet::new() };
        if shown.document.root != now.document.root {
            let old = std::mem::replace(&mut shown.document, now.document.clone());
            let [was, is] = [&old, &now.document].map(|it| enhanced_text(it.root.children(), &it.labels()));
            let changed = lacking(&was, &is).chain(lacking(&is, &was)).flat_map(ids).collect();
            for document in [&old, &now.document] {
                mark(&document.root, &changed, &mut shown.outdated);
            }
        }
        shown.outdated.clone()
    }
}

/// The blocks of `html` that `other` lacks. The document's own `>` is escaped, so it ends none.
pub(crate) fn lacking<'a>(html: &'a str, other: &'a str) -> impl Iterator<Item = &'a str> {
    let known: HashSet<&str> = other.split_inclusive(">\n").collect();
    html.split_inclusive(">\n").filter(move |block| !known.contains(block))
}

pub(crate) fn ids(html: &str) -> impl Iterator<Item = &str> {
    html.split('<').filter_map(|piece| piece.split_once('>')?.0.split_once(" id=\"")?.1.split('"').next())
}

/// Adds the changed elements and those that hold them. Returns whether `node` is either.
fn mark(node: &Node, changed: &HashSet<&str>, outdated: &mut HashSet<ElementId>) -> bool {
    let inner = node.children().iter().filter(|child| mark(child, changed, outdated)).count();
    let is_changed = inner > 0 || changed.contains(node.id.as_str());
    if is_changed && node.tag() != Tag::Body {
        outdated.insert(node.id.clone());
    }
    is_changed
}
