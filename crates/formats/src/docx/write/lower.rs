//! Restates pending changes in the forms that Word has: on runs, paragraph marks and rows.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use thalabus_document::{Body, Inline, Mark, MarkKind, Node, Restyle, Revision, Style, Tag, Tracking};

use super::paragraph_properties::section_break;

type Slot = fn(&mut Tracking) -> &mut Option<Arc<Revision>>;
const INSERTED: Slot = |tracking| &mut tracking.inserted;
const DELETED: Slot = |tracking| &mut tracking.deleted;

pub(super) fn lower(story: &Arc<Node>) -> Arc<Node> {
    Lowering::of(story).block(story, &Tracking::default())
}

/// For each move, its stretches of paragraphs; `None` once it involves anything else.
struct Lowering(FxHashMap<String, Option<usize>>);

impl Lowering {
    fn of(story: &Node) -> Self {
        let mut moves: FxHashMap<String, Option<usize>> = FxHashMap::default();
        for container in story.descendants().filter(|node| !node.children().is_empty()) {
            let shown = || container.children().iter().filter(|block| !block.is_hidden());
            let mut previous = None;
            // Marks at the end of a container are shifted, which a move's cannot be.
            let at_end = shown().rev().take_while(|block| block.tracking.is_pending()).count();
            let first_at_end = shown().count() - at_end;
            for (index, block) in shown().enumerate() {
                let plain =
                    block.is_paragraph() && index < first_at_end && block.tracking.revisions().count() == 1;
                for name in block.tracking.revisions().filter_map(|revision| revision.moved.as_ref()) {
                    let stretches = moves.entry(name.clone()).or_insert(Some(0));
                    let begins = previous != Some(&block.tracking);
                    *stretches = stretches.filter(|_| plain).map(|count| count + usize::from(begins));
                }
                previous = Some(&block.tracking);
            }
        }
        Self(moves)
    }

    /// The slots that were filled here. A move that Word cannot pair is a deletion and an insertion.
    fn own(&self, tracking: &Tracking) -> Tracking {
        let own = |slot: &Option<Arc<Revision>>| {
            let revision = slot.as_ref().filter(|revision| !revision.is_imported())?;
            Some(match &revision.moved {
                Some(name) if self.0.get(name) != Some(&Some(2)) => {
                    Arc::new(Revision { moved: None, ..Revision::clone(revision) })
                }
                _ => revision.clone(),
            })
        };
        Tracking { inserted: own(&tracking.inserted), deleted: own(&tracking.deleted) }
    }

    fn block(&self, node: &Arc<Node>, outer: &Tracking) -> Arc<Node> {
        let whole = self.own(&node.tracking).within(outer);
        let mut lowered = match &node.body {
            Body::Text(inlines) if whole.is_pending() || inlines.iter().any(has_own_link) => {
                node.with_body(Body::Text(with_whole_links(inlines)))
            }
            Body::Opaque(_) if node.tag() == Tag::Hr => node.with_body(Body::Text(Vec::new())),
            Body::Text(_) | Body::Opaque(_) => return node.clone(),
            Body::Children(children) => {
                let mut lowered: Vec<_> = children.iter().map(|child| self.block(child, &whole)).collect();
                if !whole.is_pending() && std::iter::zip(children, &lowered).all(|(a, b)| Arc::ptr_eq(a, b)) {
                    return node.clone();
                }
                if !whole.is_pending() && node.tag() != Tag::Div {
                    free_last_mark(&mut lowered);
                }
                node.with_body(Body::Children(lowered))
            }
        };
        if lowered.tag() != Tag::Td {
            lowered.tracking = whole.within(&node.tracking);
        }
        lowered.spread_tracking();
        Arc::new(lowered)
    }
}

/// Word cannot remove the last mark of a story or cell, so a revision on it goes to the mark before,
/// and the last paragraph takes the properties that the joined one must have.
fn free_last_mark(blocks: &mut [Arc<Node>]) {
    let shown = blocks.iter_mut().rev().filter(|block| !block.is_hidden());
    let mut paragraphs = shown.take_while(|block| block.is_paragraph() && section_break(block).is_none());
    let Some(last) = paragraphs.next() else { return };
    let mut earlier: Vec<&mut Arc<Node>> = paragraphs.collect();
    let oldest = |node: &Node| node.restyled.as_ref().map_or(&node.props, |it| &it.previous).clone();
    for (slot, deletes) in [(DELETED, true), (INSERTED, false)] {
        let last = Arc::make_mut(last);
        let Some(revision) = slot(&mut last.mark).take_if(|revision| !revision.is_imported()) else {
            continue;
        };
        let Some(survivor) = earlier.iter().position(|it| slot(&mut it.mark.clone()).is_none()) else {
            // It outlasts its text, and must not keep its number then.
            if last.props.list.is_some() {
                let previous = if deletes { oldest(last) } else { Tag::P.into() };
                if deletes {
                    last.props = Tag::P.into();
                }
                last.restyled = Some(Restyle::new(revision, previous));
            }
            continue;
        };
        let mut carried = Some(revision.clone());
        for paragraph in &mut earlier[..=survivor] {
            std::mem::swap(&mut carried, slot(&mut Arc::make_mut(paragraph).mark));
        }
        let previous = oldest(if deletes { last } else { earlier[survivor] });
        if deletes {
            last.props = earlier[survivor].props.clone();
        }
        last.restyled = Some(Restyle::new(revision, previous));
    }
}

fn link(style: &Style) -> Option<&Mark> {
    style.marks.iter().find(|mark| matches!(mark.kind, MarkKind::Link(_)))
}

/// The pending change that links or unlinks an inline.
fn relinking(inline: &Inline) -> Option<&Restyle<Style>> {
    inline.restyled.as_deref().filter(|restyle| link(&restyle.previous) != link(&inline.style))
}

fn has_own_link(inline: &Inline) -> bool {
    link(&inline.style).is_some_and(|mark| mark.origin.is_none()) || relinking(inline).is_some()
}

/// A link is not formatting to Word: changing one deletes the text and inserts it again.
fn with_whole_links(inlines: &[Inline]) -> Vec<Inline> {
    let (mut lowered, mut relinked) = (Vec::<Inline>::new(), Vec::new());
    for (index, inline) in inlines.iter().enumerate() {
        let Some(restyle) = relinking(inline) else {
            // A spelling flag or a bookmark in the middle does not end the link.
            let next = || inlines[index..].iter().find(|it| it.is_visible() || it.field_edge().is_some());
            let around =
                lowered.last().and_then(|before| link(&before.style)).filter(|it| it.origin.is_none());
            let around =
                around.filter(|&mark| next().is_some_and(|it| link(&it.style) == Some(mark))).cloned();
            if relinked.is_empty() || next().is_none_or(|next| relinking(next).is_none()) {
                lowered.append(&mut relinked);
            }
            let mut inline = inline.clone();
            inline.style.marks.extend(around.filter(|_| !inline.is_visible()));
            lowered.push(inline);
            continue;
        };
        let revision = Some(restyle.revision.clone());
        let mut old = Inline { style: restyle.previous.clone(), restyled: None, ..inline.clone() };
        old.tracking.deleted = old.tracking.deleted.or(revision.clone());
        lowered.push(old);
        let tracking = Tracking { inserted: revision, deleted: inline.tracking.deleted.clone() };
        relinked.push(Inline { tracking, restyled: None, ..inline.clone() });
    }
    lowered.append(&mut relinked);
    lowered
}
