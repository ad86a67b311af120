//! A three-way merge of blocks, by their ids.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::likeness::says_the_same;
use super::transplant::{Spans, Twins};
use crate::{Aligned, Body, ChangeId, Document, ElementId, Enclosure, Grid, Node, Tag, align};

pub(super) struct Merger<'a> {
    saved: &'a Node,
    theirs: &'a Node,
    theirs_by_id: HashMap<&'a ElementId, &'a Node>,
    in_file: HashSet<ChangeId>,
    /// Blocks whose copies, made by a move that is no longer pending, found no place. They must stay.
    blocked: &'a HashSet<ElementId>,
    /// New stories that must not come along.
    refused: &'a HashSet<ElementId>,
    /// Of the story that is being merged, since each has offsets of its own.
    spans: Spans,
    by_origin: HashMap<(Enclosure, bool), &'a Node>,
    pub failed_changes: HashSet<ChangeId>,
    pub failed_blocks: HashSet<ElementId>,
    /// What `blocked` should hold.
    pub unplaced: HashSet<ElementId>,
}

impl<'a> Merger<'a> {
    pub fn new(
        saved: &'a Document,
        theirs: &'a Document,
        blocked: &'a HashSet<ElementId>,
        refused: &'a HashSet<ElementId>,
    ) -> Self {
        Self {
            saved: &saved.root,
            theirs: &theirs.root,
            theirs_by_id: theirs.root.descendants().map(|node| (&node.id, node)).collect(),
            in_file: saved.root.descendants().flat_map(Node::revisions).map(|it| it.change).collect(),
            blocked,
            refused,
            spans: Spans::default(),
            by_origin: HashMap::new(),
            failed_changes: HashSet::new(),
            failed_blocks: HashSet::new(),
            unplaced: HashSet::new(),
        }
    }

    pub fn root(&mut self, ours: &Node) -> Node {
        self.theirs.with_body(Body::Children(self.children(self.saved, ours, self.theirs)))
    }

    fn enter_story(&mut self, story: &'a Node) {
        (self.spans, self.by_origin) = Default::default();
        for saved in story.descendants() {
            self.by_origin.extend(saved.origin.map(|origin| ((origin, saved.is_paragraph()), saved)));
            if let Some(theirs) = self.theirs_by_id.get(&saved.id) {
                self.spans.learn(Twins { saved, theirs });
            }
        }
    }

    fn children(&mut self, saved: &'a Node, ours: &Node, theirs: &'a Node) -> Vec<Arc<Node>> {
        let places: HashMap<&ElementId, usize> =
            theirs.children().iter().enumerate().map(|(index, child)| (&child.id, index + 1)).collect();
        let saved_by_id: HashMap<&ElementId, &Node> =
            saved.children().iter().map(|it| (&it.id, &**it)).collect();
        // What stands in the place of each of their children, after a place for what comes before them all.
        let mut slots = vec![Vec::new()];
        slots.extend(theirs.children().iter().map(|child| vec![child.clone()]));
        let mut last = 0;
        for aligned in align(saved.children(), ours.children()) {
            let (old, new) = match aligned {
                Aligned::Added(block) => {
                    match self.added(block).filter(|_| !self.refused.contains(&block.id)) {
                        Some(block) => slots[last].push(Arc::new(block)),
                        None => self.fail(block, ours),
                    }
                    continue;
                }
                Aligned::Same(block) => {
                    last = places.get(&block.id).copied().unwrap_or(last);
                    continue;
                }
                Aligned::Changed { old, new } => (saved_by_id[&old.id], Some(new)),
                Aligned::Removed(old) => (saved_by_id[&old.id], None),
            };
            let Some(&place) = places.get(&old.id) else {
                new.into_iter().for_each(|block| self.fail(block, ours));
                continue;
            };
            last = place;
            if std::ptr::eq(saved, self.saved) {
                self.enter_story(old);
            }
            let twins = Twins { saved: old, theirs: &theirs.children()[place - 1] };
            match new.map(|new| self.changed(twins, new).ok_or(new)) {
                Some(Ok(block)) => slots[place][0] = Arc::new(block),
                Some(Err(block)) => self.fail(block, ours),
                None if self.may_go(twins) => drop(slots[place].remove(0)),
                None => self.fail(old, ours),
            }
        }
        slots.into_iter().flatten().collect()
    }

    fn may_go(&self, Twins { saved, theirs }: Twins<'_>) -> bool {
        says_the_same(saved, theirs) && !saved.descendants().any(|node| self.blocked.contains(&node.id))
    }

    fn changed(&mut self, twins: Twins<'a>, ours: &Node) -> Option<Node> {
        let Twins { saved, theirs } = twins;
        let is_container = matches!(ours.body, Body::Children(_));
        let shell = |node: &Node| node.with_body(Body::Children(Vec::new()));
        if ours.tag() == Tag::Table && is_reshaped_twice(twins, ours) {
            return None;
        }
        if is_container && shell(saved) == shell(ours) {
            return Some(theirs.with_body(Body::Children(self.children(saved, ours, theirs))));
        }
        if !says_the_same(saved, theirs) {
            return None;
        }
        let mut block = self.spans.transplant(ours, Some(twins))?;
        if is_container {
            block.body = Body::Children(self.children(saved, ours, theirs));
        }
        Some(block)
    }

    /// A new block, or a copy, which takes its source from what its original has become.
    fn added(&mut self, ours: &Node) -> Option<Node> {
        let original = ours.origin.and_then(|origin| self.by_origin.get(&(origin, ours.is_paragraph())));
        let twins = match original.copied() {
            Some(saved) => match self.theirs_by_id.get(&saved.id) {
                Some(theirs) if says_the_same(saved, theirs) => Some(Twins { saved, theirs }),
                _ => return None,
            },
            None => None,
        };
        let mut block = self.spans.transplant(ours, twins)?;
        if let Body::Children(children) = &ours.body {
            let children = children.iter().map(|child| self.added(child).map(Arc::new));
            block.body = Body::Children(children.collect::<Option<_>>()?);
        }
        Some(block)
    }

    fn fail(&mut self, block: &Node, parent: &Node) {
        let changes = block.descendants().flat_map(Node::revisions).map(|revision| revision.change);
        self.failed_changes.extend(changes.filter(|change| !self.in_file.contains(change)));
        self.failed_blocks.extend(block.descendants().map(|node| node.id.clone()));
        if block.props.bare {
            self.failed_blocks.insert(parent.id.clone());
        }
        let origins = block.descendants().filter_map(|node| Some((node.origin?, node.is_paragraph())));
        self.unplaced
            .extend(origins.filter_map(|origin| self.by_origin.get(&origin)).map(|it| it.id.clone()));
    }
}

/// Whether one side has changed a table's columns and the other its rows or columns, so that cells would slip.
fn is_reshaped_twice(Twins { saved, theirs }: Twins<'_>, ours: &Node) -> bool {
    let before = row_shapes(saved);
    let [own, other] = [ours, theirs].map(row_shapes);
    let adds_rows = |rows: &RowShapes<'_>| rows.keys().any(|id| !before.contains_key(id));
    let moves_columns =
        |rows: &RowShapes<'_>| rows.iter().any(|(id, shape)| before.get(id).is_some_and(|old| old != shape));
    moves_columns(&own) && (adds_rows(&other) || moves_columns(&other))
        || moves_columns(&other) && adds_rows(&own)
}

/// For each row, the width of each cell and whether it awaits deletion.
type RowShapes<'a> = HashMap<&'a ElementId, Vec<(usize, bool)>>;

fn row_shapes(table: &Node) -> RowShapes<'_> {
    let grid = Grid::as_written(table);
    let shape =
        |row: usize| grid.row(row).iter().map(|it| (it.columns.len(), it.node.tracking.deleted.is_some()));
    grid.rows.iter().enumerate().map(|(index, (_, row))| (&row.id, shape(index).collect())).collect()
}
