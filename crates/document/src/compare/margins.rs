//! Which header or footer of the old document becomes which of the new.
//!
//! Word does not track a section's references to them, so each one stays in its place, and only its text changes.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::blocks::{items, units};
use super::pairing::pair;
use super::{Comparer, Group, Side, Waiting};
use crate::{Document, Inline, Node, SECTION, Span, Tag};

/// Places among the root's children, by the kind of header or footer.
type Margins = BTreeMap<String, usize>;

/// Where the properties of each section that ends in these blocks are.
fn sections(blocks: &[Arc<Node>]) -> Vec<Span> {
    let mut found = Vec::new();
    for block in blocks.iter().filter(|block| block.deletion().is_none()) {
        let breaks =
            block.inlines().iter().filter(|it| it.is_section_break() && it.tracking.deleted.is_none());
        found.extend(breaks.filter_map(section_of));
        if block.attribute("role") == Some(SECTION) {
            found.extend(block.props.template.or(block.origin.map(|tags| tags.whole())));
        }
        found.append(&mut sections(block.children()));
    }
    found
}

pub(super) fn section_of(section_break: &Inline) -> Option<Span> {
    section_break.style.template.or(section_break.origin.map(|origin| origin.span))
}

/// Both bodies cut after each section that they share: the blocks of each stretch.
fn stretches<'a>(old: &'a [Arc<Node>], new: &'a [Arc<Node>]) -> Vec<[&'a [Arc<Node>]; 2]> {
    let (mut found, mut start) = (Vec::new(), (0, 0));
    if sections(old).len() > 1 && sections(new).len() > 1 {
        let [old_units, new_units] = [old, new].map(units);
        for (a, b) in pair(&items(old, &old_units), &items(new, &new_units)).pairs {
            let (a, b) = (old_units[a].clone(), new_units[b].clone());
            if !sections(&old[a.clone()]).is_empty() && !sections(&new[b.clone()]).is_empty() {
                found.push([&old[start.0..a.end], &new[start.1..b.end]]);
                start = (a.end, b.end);
            }
        }
    }
    found.push([&old[start.0..], &new[start.1..]]);
    found
}

fn is_shown_margin(story: &Node) -> bool {
    matches!(story.tag(), Tag::Header | Tag::Footer) && story.attribute("pages").is_some()
}

impl Comparer<'_> {
    /// Pairs of places among the roots' children. Those without a counterpart are added and deleted here.
    pub(super) fn pair_margins(&mut self, old: &Document, new: &Document) -> Vec<(usize, usize)> {
        let (old_stories, new_stories) = (old.root.children(), new.root.children());
        let (mut pairs, mut heirs, mut in_force) = (Vec::new(), Vec::new(), Margins::new());
        let (mut old_taken, mut new_taken) = (HashSet::new(), HashSet::new());
        self.markup.enter(Some(old.body()), Some(new.body()));
        for [before, after] in stretches(old.body().children(), new.body().children()) {
            let given = self.margins(Side::New, after, new_stories);
            in_force.extend(given.clone());
            for (kind, own) in self.margins(Side::Old, before, old_stories) {
                let Some(&wanted) = in_force.get(&kind).filter(|_| old_taken.insert(own)) else { continue };
                // A section that now inherits its header keeps its own, with the inherited text.
                let is_same = given.contains_key(&kind) && new_taken.insert(wanted);
                (if is_same { &mut pairs } else { &mut heirs }).push((own, wanted));
            }
        }
        // A section's references can be compared only once it is known which header is which.
        pairs.iter().for_each(|&(a, b)| self.markup.enter(Some(&old_stories[a]), Some(&new_stories[b])));
        for (_, story) in
            new_stories.iter().enumerate().filter(|(b, it)| is_shown_margin(it) && !new_taken.contains(b))
        {
            let revision = self.grouped(Group::SetUp);
            let index = self.add_story(story, &revision);
            self.added_stories[index].tracking.inserted = Some(revision);
        }
        for (_, story) in
            old_stories.iter().enumerate().filter(|(a, it)| is_shown_margin(it) && !old_taken.contains(a))
        {
            let revision = self.grouped(Group::SetUp);
            self.waiting.push(Waiting::Deleted(story.id.clone(), revision));
        }
        [pairs, heirs].concat()
    }

    /// Of each kind, the last that a section in these blocks names.
    fn margins(&mut self, side: Side, blocks: &[Arc<Node>], stories: &[Arc<Node>]) -> Margins {
        sections(blocks).into_iter().flat_map(|section| self.markup.margins(side, section, stories)).collect()
    }
}
