//! Word's lists. The tree has numbered paragraphs; `ul`, `ol` and `li` containers are a view of them.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use crate::{Body, ElementId, ListItem, Node, Props, Tag, Tracking};

fn item(node: &Node) -> Option<&ListItem> {
    node.props.list.as_deref().filter(|_| node.tag() == Tag::Li)
}

/// The end of the item at `start`, with the deeper items that follow it.
pub(crate) fn item_end(blocks: &[Arc<Node>], start: usize) -> usize {
    let Some(level) = item(&blocks[start]).map(|item| item.level) else { return start + 1 };
    let mut end = start + 1;
    for (index, block) in blocks.iter().enumerate().skip(end).filter(|(_, block)| !block.is_hidden()) {
        if item(block).is_none_or(|item| item.level <= level) {
            break;
        }
        end = index + 1;
    }
    end
}

/// Finds the lists among some blocks, in reading order, and names them.
#[derive(Default)]
struct Lists(HashSet<ElementId>);

impl Lists {
    /// The list that starts at `start`: its id and the range of each item.
    fn at(&mut self, blocks: &[Arc<Node>], start: usize) -> Option<(ElementId, Vec<Range<usize>>)> {
        let first = item(&blocks[start])?;
        let mut items = Vec::new();
        let mut next = Some(start);
        while let Some(at) =
            next.filter(|&at| item(&blocks[at]).is_some_and(|it| it.element == first.element))
        {
            let end = item_end(blocks, at);
            items.push(at..end);
            next = (end..blocks.len()).find(|&index| !blocks[index].is_hidden());
        }
        // A paragraph put between two items leaves two lists, and the second needs an id of its own.
        let id = if self.0.insert(first.element.clone()) {
            first.element.clone()
        } else {
            format!("{}-{}", first.element, blocks[start].id).as_str().into()
        };
        Some((id, items))
    }

    fn fold(&mut self, blocks: &[Arc<Node>]) -> Vec<Arc<Node>> {
        let mut folded = Vec::new();
        let mut index = 0;
        while index < blocks.len() {
            let Some((id, items)) = self.at(blocks, index) else {
                folded.push(blocks[index].clone());
                index += 1;
                continue;
            };
            let ordered = item(&blocks[index]).is_some_and(|item| item.ordered);
            index = items.last().map_or(index + 1, |last| last.end);
            let items = items.into_iter().map(|range| self.fold_item(&blocks[range])).collect();
            folded.push(view(id, if ordered { Tag::Ol } else { Tag::Ul }, items));
        }
        folded
    }

    fn fold_item(&mut self, blocks: &[Arc<Node>]) -> Arc<Node> {
        let mut paragraph = Node::clone(&blocks[0]);
        paragraph.props.bare = true;
        paragraph.props.tag = Tag::P;
        let children = std::iter::once(Arc::new(paragraph)).chain(self.fold(&blocks[1..])).collect();
        view(blocks[0].id.clone(), Tag::Li, children)
    }
}

/// A container that counts as inserted or deleted when all that is in it does.
fn view(id: ElementId, tag: Tag, children: Vec<Arc<Node>>) -> Arc<Node> {
    let common = |slot: fn(&Node) -> Option<&Arc<crate::Revision>>| {
        let mut slots = children.iter().filter(|child| !child.is_hidden()).map(|child| slot(child));
        slots.next().flatten().filter(|_| slots.all(|slot| slot.is_some())).cloned()
    };
    let tracking = Tracking { inserted: common(Node::insertion), deleted: common(Node::deletion) };
    Arc::new(Node { id, tracking, ..Node::new(Props::from(tag), Body::Children(children)) })
}

/// Sibling blocks as they are shown. Each Word list item becomes an `li` around a bare paragraph
/// with the same id. Blocks of other formats come back as they are.
pub fn fold_lists(blocks: &[Arc<Node>]) -> Cow<'_, [Arc<Node>]> {
    if blocks.iter().any(|block| item(block).is_some()) {
        Cow::Owned(Lists::default().fold(blocks))
    } else {
        Cow::Borrowed(blocks)
    }
}

/// The paragraphs among `blocks` that are shown as the list `id`.
pub(crate) fn list_range(blocks: &[Arc<Node>], id: &ElementId) -> Option<Range<usize>> {
    let mut lists = Lists::default();
    let mut claimed = HashSet::new();
    (0..blocks.len()).find_map(|index| {
        let may_be = item(&blocks[index]).is_some_and(|item| id.as_str().starts_with(item.element.as_str()));
        if !may_be || claimed.contains(&index) {
            return None;
        }
        let (found, items) = lists.at(blocks, index)?;
        claimed.extend(items.iter().map(|range| range.start));
        (found == *id).then(|| index..items.last().map_or(index + 1, |last| last.end))
    })
}
