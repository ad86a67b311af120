//! Accepting and rejecting.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use crate::inline::coalesce;
use crate::{
    Body, Buried, ChangeId, Content, Document, ElementId, Inline, Node, Restyle, Revision, Tag, Tracking,
    Verdict,
};

#[derive(Clone, Debug)]
pub struct Resolution {
    pub document: Document,
    /// Changes that had no verdict, and went with the blocks or text that held them.
    pub taken: Vec<ChangeId>,
}

impl Document {
    /// Resolves each change that `verdict` has an answer for. It must answer alike for all its pieces.
    pub fn resolve(&self, verdict: impl Fn(&Revision) -> Option<Verdict>) -> Resolution {
        let mut resolver = Resolver { verdict, taken: BTreeSet::new(), lost_stories: HashSet::new() };
        let mut document = self.clone();
        if let Outcome::Changed(root) = resolver.block(&self.root) {
            document.root = Arc::new(*root);
        }
        let dropped = document.drop_stories(std::mem::take(&mut resolver.lost_stories));
        for story in dropped.into_iter().chain(document.sweep_comments(&self.root)) {
            resolver.lose_block(&story);
        }
        document.sweep_annexes();
        if !resolver.taken.is_empty() {
            for revision in document.root.descendants().flat_map(Node::revisions) {
                resolver.taken.remove(&revision.change);
            }
        }
        Resolution { document, taken: resolver.taken.into_iter().collect() }
    }

    pub fn resolve_all(&self, verdict: Verdict) -> Self {
        self.resolve(|_| Some(verdict)).document
    }

    /// Removes those of `candidates` that no atom refers to any more, and returns them.
    pub(crate) fn drop_stories(&mut self, mut candidates: HashSet<ElementId>) -> Vec<Arc<Node>> {
        if candidates.is_empty() {
            return Vec::new();
        }
        for story in self.root.descendants().flat_map(Node::inlines).flat_map(stories_of) {
            candidates.remove(story);
        }
        let Body::Children(stories) = &mut Arc::make_mut(&mut self.root).body else { return Vec::new() };
        stories.extract_if(.., |story| candidates.contains(&story.id)).collect()
    }
}

pub(crate) fn stories_of(inline: &Inline) -> &[ElementId] {
    inline.atom().map_or(&[], |atom| &atom.stories)
}

/// Whether a container with these children has lost its reason to exist.
pub(crate) fn is_hollow(tag: Tag, children: &[Arc<Node>]) -> bool {
    (tag.is_list() || tag.holds_rows() || tag == Tag::Tr) && children.iter().all(|child| child.is_hidden())
}

/// What two paragraphs become when the mark between them goes. The later mark keeps its properties.
pub(crate) fn joined(mut first: Node, mut second: Node) -> Node {
    if first.tracking != second.tracking {
        first.spread_tracking();
        second.spread_tracking();
    }
    if first.origin == second.origin || first.inlines().iter().any(Inline::is_visible) {
        second.id = first.id;
    }
    if let (Body::Text(mut inlines), Body::Text(tail)) = (first.body, &mut second.body) {
        inlines.append(tail);
        coalesce(&mut inlines);
        *tail = inlines;
    }
    second
}

/// A change to one of two paragraphs as a whole that cannot pass to its text, which has one of its own.
fn delays_join(first: &Node, second: &Node) -> Option<Arc<Revision>> {
    let blocked = |paragraph: &Node| {
        let mut inner = paragraph.inlines().iter().map(|inline| &inline.tracking).chain([&paragraph.mark]);
        inner.find_map(|inner| {
            let inserted = inner.inserted.as_ref().and(paragraph.tracking.inserted.clone());
            inserted.or(inner.deleted.as_ref().and(paragraph.tracking.deleted.clone()))
        })
    };
    blocked(first).or_else(|| blocked(second)).filter(|_| first.tracking != second.tracking)
}

enum Outcome {
    Same,
    Changed(Box<Node>),
    /// A paragraph whose mark has gone.
    Unended(Box<Node>),
    Removed,
}

struct Resolver<F> {
    verdict: F,
    taken: BTreeSet<ChangeId>,
    lost_stories: HashSet<ElementId>,
}

impl<F: Fn(&Revision) -> Option<Verdict>> Resolver<F> {
    fn block(&mut self, node: &Node) -> Outcome {
        if !self.survives(&mut node.tracking.clone()) {
            self.lose_block(node);
            return Outcome::Removed;
        }
        let mut resolved = match self.children(node.children()) {
            Some(children) if is_hollow(node.tag(), &children) => {
                self.lose(node.revisions());
                return Outcome::Removed;
            }
            Some(children) => node.with_body(Body::Children(children)),
            None if node.revisions().any(|revision| (self.verdict)(revision).is_some()) => node.clone(),
            None => return Outcome::Same,
        };
        self.survives(&mut resolved.tracking);
        self.restyle(&mut resolved.restyled, &mut resolved.props);
        self.buried(&mut resolved.buried);
        if let Body::Text(inlines) = &mut resolved.body {
            inlines.retain_mut(|inline| self.inline(inline));
            coalesce(inlines);
        }
        if self.survives(&mut resolved.mark) {
            return Outcome::Changed(Box::new(resolved));
        }
        self.lose(
            resolved.mark.revisions().chain(resolved.restyled.iter().flat_map(|restyle| restyle.revisions())),
        );
        resolved.mark = Tracking::default();
        Outcome::Unended(Box::new(resolved))
    }

    /// `None` if nothing in them was resolved.
    fn children(&mut self, children: &[Arc<Node>]) -> Option<Vec<Arc<Node>>> {
        let (first, outcome) =
            children.iter().enumerate().find_map(|(index, child)| match self.block(child) {
                Outcome::Same => None,
                outcome => Some((index, outcome)),
            })?;
        let mut resolved = children[..first].to_vec();
        let mut unended: Option<usize> = None;
        let later = children[first + 1..].iter().map(|child| self.block(child));
        for (child, outcome) in children[first..].iter().zip(std::iter::once(outcome).chain(later)) {
            let (mut node, ends) = match outcome {
                Outcome::Same => (child.clone(), true),
                Outcome::Changed(node) => (Arc::from(node), true),
                Outcome::Unended(node) => (Arc::from(node), false),
                Outcome::Removed => continue,
            };
            match unended.take_if(|_| !node.is_hidden()) {
                Some(at) if node.is_paragraph() => match delays_join(&resolved[at], &node) {
                    // Either verdict on that change removes a mark that it both inserts and deletes.
                    Some(revision) => {
                        Arc::make_mut(&mut resolved[at]).mark =
                            Tracking { inserted: Some(revision.clone()), deleted: Some(revision) };
                    }
                    None => {
                        let first = Arc::unwrap_or_clone(resolved.remove(at));
                        node = Arc::new(joined(first, Arc::unwrap_or_clone(node)));
                    }
                },
                at => drop_if_empty(&mut resolved, at),
            }
            if !ends {
                unended = Some(resolved.len());
            }
            resolved.push(node);
        }
        drop_if_empty(&mut resolved, unended);
        Some(resolved)
    }

    /// Whether the inline stays.
    fn inline(&mut self, inline: &mut Inline) -> bool {
        if !self.survives(&mut inline.tracking) {
            self.lose(inline.revisions());
            self.lost_stories.extend(stories_of(inline).iter().cloned());
            return false;
        }
        self.restyle(&mut inline.restyled, &mut inline.style);
        if let Content::Atom(atom) = &mut inline.content
            && !atom.buried.is_empty()
        {
            self.buried(&mut Arc::make_mut(atom).buried);
        }
        true
    }

    /// Empties the slots that have a verdict, and tells whether what they are on stays.
    fn survives(&self, tracking: &mut Tracking) -> bool {
        self.take(&mut tracking.inserted) != Some(Verdict::Reject)
            && self.take(&mut tracking.deleted) != Some(Verdict::Accept)
    }

    fn take(&self, slot: &mut Option<Arc<Revision>>) -> Option<Verdict> {
        let verdict = (self.verdict)(slot.as_ref()?)?;
        *slot = None;
        Some(verdict)
    }

    fn restyle<T: Clone + PartialEq>(&mut self, slot: &mut Option<Box<Restyle<T>>>, value: &mut T) {
        let overruled = Restyle::resolve(slot, value, &self.verdict);
        self.lose(overruled.iter());
    }

    fn buried(&self, buried: &mut [Buried]) {
        for buried in buried {
            buried.verdict = buried.verdict.or_else(|| (self.verdict)(&buried.revision));
        }
    }

    fn lose_block(&mut self, block: &Node) {
        for node in block.descendants() {
            self.lose(node.revisions());
            self.lost_stories.extend(node.inlines().iter().flat_map(stories_of).cloned());
        }
    }

    fn lose<'a>(&mut self, revisions: impl Iterator<Item = &'a Arc<Revision>>) {
        let undecided = revisions.filter(|revision| (self.verdict)(revision).is_none());
        self.taken.extend(undecided.map(|revision| revision.change));
    }
}

/// With no paragraph to join, one that has lost its mark stays if it still holds anything.
fn drop_if_empty(blocks: &mut Vec<Arc<Node>>, unended: Option<usize>) {
    let matters = |inline: &Inline| inline.is_visible() || inline.field_edge().is_some();
    if let Some(at) = unended.filter(|&at| !blocks[at].inlines().iter().any(matters)) {
        blocks.remove(at);
    }
}
