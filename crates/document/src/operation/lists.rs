//! Operations that make, retype and dissolve lists.

use super::Position;
use super::target::{Target, outermost};
use crate::conform::Place;
use crate::error::impossible;
use crate::{Body, Dialect, EditError, ListItem, Node, Props, Tag, Transaction};

impl Transaction {
    pub(super) fn create_list(&mut self, targets: &[Target], ordered: bool) -> Result<(), EditError> {
        let kept = outermost(targets);
        let mut items = Vec::new();
        for target in targets.iter().filter(|target| kept.iter().any(|it| it.id == target.id)) {
            self.document.check_removable(target)?;
            let mut nodes = self.document.blocks(target).iter().flat_map(|block| block.descendants());
            if nodes.any(|node| node.tag().holds_rows() || node.tag() == Tag::Tr || is_shown_opaque(node)) {
                return impossible(format!(
                    "{} holds more than text. Name paragraphs or headings.",
                    target.id
                ));
            }
            if target.path()[0] != kept[0].path()[0] {
                return impossible("A list cannot be made from both the body and a note, header or footer.");
            }
            for path in self.document.paragraphs(target) {
                let mut text = self.copy_text(self.document.node(&path), Tag::P);
                text.props.bare = true;
                items.push(Node::container(Tag::Li, [text]));
            }
        }
        if items.is_empty() {
            return impossible("There is no text in those elements. Name paragraphs or headings.");
        }
        // The list follows all the neighbours that it replaces, so that a reader sees old, then new.
        let mut last = &kept[0];
        for next in &kept[1..] {
            if next.parent == last.parent && next.range.start == last.range.end {
                last = next;
            }
        }
        self.insert_outside_list(last, vec![Node::container(list_tag(ordered), items)])?;
        kept.iter().try_for_each(|target| self.take_out(&target.id, None))
    }

    pub(super) fn dissolve_list(&mut self, list: &Target, tag: Tag) -> Result<(), EditError> {
        if !list.tag.is_list() {
            return impossible(format!("{} is not a list. Name the ul or ol element itself.", list.id));
        }
        if !tag.holds_text() {
            return impossible(format!("List items cannot become {tag} elements. Use p, pre, or h1 to h6."));
        }
        self.document.check_removable(list)?;
        let blocks = self.document.blocks(list);
        let live = |block: &&std::sync::Arc<Node>| !block.is_hidden() && block.deletion().is_none();
        let dissolved = match blocks[0].props.list.as_ref().map(|item| item.level) {
            Some(level) => {
                let is_own_item =
                    |block: &Node| block.props.list.as_ref().is_some_and(|item| item.level <= level);
                let dissolve = |block: &Node| {
                    if is_own_item(block) { self.copy_text(block, tag) } else { self.copy(block) }
                };
                blocks.iter().filter(live).map(|block| dissolve(block)).collect()
            }
            None => {
                blocks[0].children().iter().filter(live).flat_map(|item| self.unwrapped(item, tag)).collect()
            }
        };
        self.place(Place::beside(list, Position::After), dissolved, None)?;
        self.take_out(&list.id, None)
    }

    /// From bullets to numbers, or back.
    pub(super) fn retype_list(&mut self, list: &Target, tag: Tag) -> Result<(), EditError> {
        let first = self.document.node(&list.path());
        let Some(model) = first.props.list.as_deref().cloned() else {
            let mut props = Props { tag, ..first.props.clone() };
            props.attributes.remove("start");
            self.set_props(&list.path(), props);
            return Ok(());
        };
        let retyped = ListItem {
            list: self.document.ids.number("list"),
            fresh: true,
            ordered: tag == Tag::Ol,
            ..model.clone()
        };
        for index in list.range.clone() {
            let path = list.path_of(index);
            let props = &self.document.node(&path).props;
            if props.list.as_ref().is_some_and(|item| item.element == model.element) {
                self.set_props(&path, Props { list: Some(Box::new(retyped.clone())), ..props.clone() });
            }
        }
        Ok(())
    }

    /// Inserts blocks after the target. If that is an item in the middle of a list, the list is cut there.
    pub(super) fn insert_outside_list(
        &mut self,
        target: &Target,
        mut blocks: Vec<Node>,
    ) -> Result<(), EditError> {
        let list = self.document.node(&target.parent);
        if !list.tag().is_list() || self.document.dialect == Dialect::Word {
            return self.place(Place { item: None, ..Place::beside(target, Position::After) }, blocks, None);
        }
        let outer = self.document.anchor(&list.id)?;
        let live = |item: &&std::sync::Arc<Node>| !item.is_hidden() && item.deletion().is_none();
        if !list.children()[..target.range.start].iter().any(|item| live(&item)) {
            return self.place(Place::beside(&outer, Position::Before), blocks, None);
        }
        let later: Vec<_> = list.children()[target.range.end..].iter().filter(live).cloned().collect();
        if !later.is_empty() {
            blocks.push(Node::container(list.tag(), later.iter().map(|item| self.copy(item))));
        }
        self.place(Place::beside(&outer, Position::After), blocks, None)?;
        later.iter().try_for_each(|item| self.take_out(&item.id, None))
    }
}

fn is_shown_opaque(node: &Node) -> bool {
    matches!(node.body, Body::Opaque(_)) && !node.is_hidden()
}

fn list_tag(ordered: bool) -> Tag {
    if ordered { Tag::Ol } else { Tag::Ul }
}
