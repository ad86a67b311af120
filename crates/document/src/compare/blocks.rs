//! Compares two containers: their blocks are paired, moved, deleted or inserted.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::pairing::{Item, Pairing, pair};
use super::{Comparer, Group, Side, Waiting};
use crate::inline::has_whole_fields;
use crate::resolve::stories_of;
use crate::{Body, ElementId, Enclosure, Node, Props, Restyle, Revision, SECTION, Tag, Tracking};

/// Each block that shows once all is accepted. Paragraphs that a pending change joins are one.
pub(super) fn units(blocks: &[Arc<Node>]) -> Vec<Range<usize>> {
    let mut units: Vec<Range<usize>> = Vec::new();
    for (index, block) in
        blocks.iter().enumerate().filter(|(_, it)| !it.is_hidden() && it.deletion().is_none())
    {
        match units
            .last_mut()
            .filter(|last| blocks[last.end - 1].mark.deleted.is_some() && block.is_paragraph())
        {
            Some(joined) => joined.end = index + 1,
            None => units.push(index..index + 1),
        }
    }
    units
}

pub(super) fn items(blocks: &[Arc<Node>], units: &[Range<usize>]) -> Vec<Item> {
    units.iter().map(|unit| Item::of(&blocks[unit.clone()])).collect()
}

/// What happens to the units that have no counterpart in their place.
#[derive(Default)]
struct Moves {
    sources: HashMap<usize, Arc<Revision>>,
    destinations: HashMap<usize, (usize, Arc<Revision>)>,
}

impl Comparer<'_> {
    pub(super) fn container(&mut self, old: &Arc<Node>, new: &Node) -> Arc<Node> {
        let (before, after) = (old.children(), new.children());
        let [old_units, new_units] = [before, after].map(units);
        let mut pairing = match old.tag() {
            Tag::Tr if old_units.len() == new_units.len() => {
                Pairing { pairs: (0..old_units.len()).zip(0..).collect(), moves: Vec::new() }
            }
            _ => pair(&items(before, &old_units), &items(after, &new_units)),
        };
        if old.tag() != Tag::Tr {
            let old_fields = self.long_fields(Side::Old, before, &old_units);
            pairing.part_fields(&old_fields, &self.long_fields(Side::New, after, &new_units));
        }
        let (pairs, moves) = (pairing.pairs, self.name_moves(&pairing.moves));
        for &(a, b) in &pairs {
            self.lists.pair(&before[old_units[a].end - 1], &after[new_units[b].start]);
        }
        let (mut out, mut next) = (Vec::with_capacity(before.len()), (0_usize, 0));
        for (a, b) in pairs.into_iter().chain([(old_units.len(), new_units.len())]) {
            let start = next.0.checked_sub(1).map_or(0, |last| old_units[last].end);
            let kept_until = if a > next.0 { old_units[a - 1].end } else { start };
            let gone = (next.0..a)
                .filter(|it| !moves.sources.contains_key(it))
                .flat_map(|it| &before[old_units[it].clone()]);
            let come = (next.1..b)
                .filter(|it| !moves.destinations.contains_key(it))
                .map(|it| &after[new_units[it].start]);
            let are_whole = [gone.collect::<Vec<_>>(), come.collect()].map(|blocks| {
                has_whole_fields(blocks.into_iter().flat_map(|it| it.descendants()).flat_map(Node::inlines))
            });
            let revision = (a > next.0 || b > next.1).then(|| match old.tag() {
                Tag::Tr => self.of_table(),
                _ if are_whole == [true; 2] => self.revision(),
                _ => self.grouped(Group::Fields),
            });
            if let Some(revision) = &revision {
                let mut unit = next.0;
                for (index, block) in before.iter().enumerate().take(kept_until).skip(start) {
                    unit += usize::from(index >= old_units[unit].end);
                    let stays = block.is_hidden() || block.deletion().is_some();
                    out.push(if stays {
                        block.clone()
                    } else {
                        self.deleted(block, moves.sources.get(&unit).unwrap_or(revision))
                    });
                }
                for unit in next.1..b {
                    let block = &after[new_units[unit].start];
                    out.push(match moves.destinations.get(&unit) {
                        Some((from, revision)) => {
                            self.moved(&before[old_units[*from].clone()], block, revision)
                        }
                        None => self.inserted(block, revision),
                    });
                }
            }
            let own = old_units.get(a).cloned().unwrap_or(before.len()..before.len());
            out.extend_from_slice(&before[kept_until..own.start]);
            if let Some(unit) = new_units.get(b) {
                self.unit(&before[own], &after[unit.start], &mut out);
            }
            next = (a + 1, b + 1);
        }
        self.last_section(&mut out, after);
        if out.len() == before.len() && std::iter::zip(&out, before).all(|(a, b)| Arc::ptr_eq(a, b)) {
            return old.clone();
        }
        Arc::new(old.with_body(Body::Children(out)))
    }

    /// Paragraphs that were neighbours and still are move as one.
    fn name_moves(&mut self, pairs: &[(usize, usize)]) -> Moves {
        let mut moves = Moves::default();
        for run in pairs.chunk_by(|a, b| (a.0 + 1, a.1 + 1) == *b) {
            let moved = Some(format!("move{}", self.ids.number("move")));
            let revision = Arc::new(Revision { moved, ..Revision::clone(&self.revision()) });
            moves.sources.extend(run.iter().map(|&(from, _)| (from, revision.clone())));
            moves.destinations.extend(run.iter().map(|&(from, to)| (to, (from, revision.clone()))));
        }
        moves
    }

    /// A column is a cell in every row, so all changes to a table's shape are one.
    fn of_table(&mut self) -> Arc<Revision> {
        self.grouped(Group::Table(self.table.clone()))
    }

    fn unit(&mut self, old: &[Arc<Node>], new: &Arc<Node>, out: &mut Vec<Arc<Node>>) {
        let compared = match (old, &new.body) {
            ([old], Body::Text(_)) => Some(self.paragraph(old, new)),
            ([old], Body::Children(_)) => Some(self.inner_container(old, new)),
            ([old], Body::Opaque(_)) => self.is_same_markup(old.origin, new.origin).then(|| old.clone()),
            (joined, _) if self.reads_alike(joined, new) => return out.extend_from_slice(joined),
            _ => None,
        };
        if let Some(compared) = compared {
            return out.push(compared);
        }
        let revision = self.revision();
        out.extend(
            old.iter().map(|it| if it.is_hidden() { it.clone() } else { self.deleted(it, &revision) }),
        );
        out.push(self.inserted(new, &revision));
    }

    pub(super) fn is_same_markup(&mut self, old: Option<Enclosure>, new: Option<Enclosure>) -> bool {
        old.map(|tags| self.markup.gist(Side::Old, tags)) == new.map(|tags| self.markup.gist(Side::New, tags))
    }

    fn inner_container(&mut self, old: &Arc<Node>, new: &Node) -> Arc<Node> {
        let table = if old.tag() == Tag::Table { old.id.clone() } else { self.table.clone() };
        let outer = std::mem::replace(&mut self.table, table);
        let mut compared = self.container(old, new);
        // A table made here has no properties to compare until it has been written.
        let has_properties =
            matches!(old.tag(), Tag::Tr | Tag::Td) || old.tag() == Tag::Table && old.origin.is_some();
        if has_properties
            && (old.props.attributes != new.props.attributes
                || self.markup.props_print(Side::Old, old) != self.markup.props_print(Side::New, new))
        {
            let (props, revision, node) =
                (self.adopt_props(&new.props), self.of_table(), Arc::make_mut(&mut compared));
            Restyle::set(&mut node.restyled, &mut node.props, props, Some(&revision));
        }
        self.table = outer;
        compared
    }

    fn last_section(&mut self, blocks: &mut Vec<Arc<Node>>, new: &[Arc<Node>]) {
        let is_section = |block: &Node| block.attribute("role") == Some(SECTION);
        let Some(new) = new.last().filter(|it| is_section(it)) else { return };
        let Some(old) = blocks.iter_mut().rfind(|it| is_section(it)) else {
            let revision = self.grouped(Group::SetUp);
            return blocks.push(self.inserted(new, &revision));
        };
        if let Some(template) =
            self.other_section(old.props.template.map(Enclosure::solid).or(old.origin), new.origin)
        {
            let (revision, node) = (self.grouped(Group::SetUp), Arc::make_mut(old));
            let props = Props { template: Some(template), ..node.props.clone() };
            Restyle::set(&mut node.restyled, &mut node.props, props, Some(&revision));
        }
    }

    /// The new section's properties, if they differ.
    pub(super) fn other_section(
        &mut self,
        old: Option<Enclosure>,
        new: Option<Enclosure>,
    ) -> Option<crate::Span> {
        Some(new.filter(|_| !self.is_same_markup(old, new)).map(|new| self.markup.adopt(new))?.whole())
    }

    fn deleted(&mut self, block: &Node, revision: &Arc<Revision>) -> Arc<Node> {
        self.delete_stories(block.descendants().flat_map(Node::inlines).flat_map(stories_of), revision);
        let mut block = block.clone();
        block.tracking.deleted.get_or_insert_with(|| revision.clone());
        Arc::new(block)
    }

    pub(super) fn delete_stories<'n>(
        &mut self,
        stories: impl Iterator<Item = &'n ElementId>,
        revision: &Revision,
    ) {
        let revision = Arc::new(Revision { moved: None, ..revision.clone() });
        self.waiting.extend(stories.map(|story| Waiting::Deleted(story.clone(), revision.clone())));
    }

    pub(super) fn emptied(&mut self, story: &Node, revision: &Arc<Revision>) -> Node {
        let blocks = story
            .children()
            .iter()
            .map(|it| if it.is_hidden() { it.clone() } else { self.deleted(it, revision) });
        story.with_body(Body::Children(blocks.collect()))
    }

    pub(super) fn inserted(&mut self, block: &Node, revision: &Arc<Revision>) -> Arc<Node> {
        let mut block = self.adopt_block(block, revision);
        block.tracking.inserted = Some(revision.clone());
        block.assign_ids(&mut self.ids);
        Arc::new(block)
    }

    /// The old paragraph itself where that is all there is to it, so that its markup stays as it was.
    fn moved(&mut self, old: &[Arc<Node>], new: &Node, revision: &Arc<Revision>) -> Arc<Node> {
        match old {
            [old] if old.revisions().next().is_none() && self.is_untouched(old, new) => {
                let mut props = old.props.clone();
                props.list = new.props.list.as_deref().map(|item| self.adopt_item(item));
                let tracking = Tracking { inserted: Some(revision.clone()), deleted: None };
                Arc::new(Node { id: self.ids.element(old.tag().name()), props, tracking, ..Node::clone(old) })
            }
            _ => self.inserted(new, revision),
        }
    }
}
