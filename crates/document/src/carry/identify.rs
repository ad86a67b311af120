//! Gives a freshly read document the ids that its blocks had before, and new ones to the rest.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::likeness::pairs;
use crate::{Body, Buried, ChangeId, Content, Document, ElementId, Ids, Node, Props, Revision, Tracking};

/// `used` holds every id that has been given out so far.
pub(super) fn identify(saved: &Document, used: &Ids, mut theirs: Document) -> Document {
    let mut renamer = Renamer { ids: used.clone(), ..Renamer::default() };
    renamer.elements.insert(theirs.root.id.clone(), saved.root.id.clone());
    renamer.recognise(saved.body(), theirs.body());
    pairs(saved.stories(), theirs.stories()).into_iter().for_each(|(old, new)| renamer.recognise(old, new));
    Arc::make_mut(&mut theirs.root).visit_mut(&mut |node| renamer.node(node));
    theirs.ids.advance_past(&renamer.ids);
    Document { original: theirs.root.clone(), ..theirs }
}

#[derive(Default)]
struct Renamer {
    ids: Ids,
    elements: HashMap<ElementId, ElementId>,
    changes: HashMap<ChangeId, ChangeId>,
    claimed_lists: HashSet<ElementId>,
}

impl Renamer {
    fn recognise(&mut self, old: &Node, new: &Node) {
        // An id that is never shown must not turn up on a block that is.
        if old.props.bare == new.props.bare || !old.props.bare {
            self.elements.insert(new.id.clone(), old.id.clone());
        }
        if let (Some(old), Some(new)) = (&old.props.list, &new.props.list)
            && !self.elements.contains_key(&new.element)
            && self.claimed_lists.insert(old.element.clone())
        {
            self.elements.insert(new.element.clone(), old.element.clone());
        }
        pairs(old.children(), new.children()).into_iter().for_each(|(old, new)| self.recognise(old, new));
    }

    fn element(&mut self, id: &mut ElementId) {
        let fresh = || self.ids.element(id.as_str().split('-').next().unwrap_or_default());
        *id = self.elements.entry(id.clone()).or_insert_with(fresh).clone();
    }

    fn node(&mut self, node: &mut Node) {
        self.element(&mut node.id);
        self.props(&mut node.props);
        self.tracking(&mut node.tracking);
        self.tracking(&mut node.mark);
        self.buried(&mut node.buried);
        if let Some(restyle) = &mut node.restyled {
            self.props(&mut restyle.previous);
            self.revision(&mut restyle.revision);
        }
        let Body::Text(inlines) = &mut node.body else { return };
        for inline in inlines {
            self.tracking(&mut inline.tracking);
            inline.restyled.iter_mut().for_each(|restyle| self.revision(&mut restyle.revision));
            if let Content::Atom(atom) = &mut inline.content {
                let atom = Arc::make_mut(atom);
                atom.stories.iter_mut().for_each(|story| self.element(story));
                self.buried(&mut atom.buried);
            }
        }
    }

    fn props(&mut self, props: &mut Props) {
        props.list.iter_mut().for_each(|item| self.element(&mut item.element));
        if let Some(parent) = props.attributes.get_mut("parent") {
            let mut comment = ElementId::from(parent.as_str());
            self.element(&mut comment);
            *parent = comment.to_string();
        }
    }

    fn tracking(&mut self, tracking: &mut Tracking) {
        tracking
            .inserted
            .iter_mut()
            .chain(&mut tracking.deleted)
            .for_each(|revision| self.revision(revision));
    }

    fn buried(&mut self, buried: &mut [Buried]) {
        buried.iter_mut().for_each(|buried| self.revision(&mut buried.revision));
    }

    fn revision(&mut self, revision: &mut Arc<Revision>) {
        let change = *self.changes.entry(revision.change).or_insert_with(|| self.ids.change());
        Arc::make_mut(revision).change = change;
    }
}
