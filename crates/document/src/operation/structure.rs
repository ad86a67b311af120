//! Operations that add, remove, move and retag blocks.

use std::sync::Arc;

use super::Position;
use super::target::{Target, outermost};
use crate::conform::Place;
use crate::error::impossible;
use crate::{
    AtomKind, Chapter, Dialect, EditError, ElementId, Inline, Node, Props, Tag, Tracking, Transaction,
};

impl Transaction {
    pub(super) fn replace_tag(&mut self, target: &Target, tag: Tag) -> Result<(), EditError> {
        let word = self.document.dialect == Dialect::Word;
        let path = target.path();
        let node = self.document.node(&path);
        let is_text_tag = tag.holds_text() || word && tag == Tag::Blockquote;
        match target.tag {
            same if same == tag => Ok(()),
            Tag::Ul | Tag::Ol if tag.is_list() => self.retype_list(target, tag),
            Tag::Ul | Tag::Ol if is_text_tag => self.dissolve_list(target, tag),
            _ if tag.is_list() || tag == Tag::Li => {
                self.create_list(std::slice::from_ref(target), tag == Tag::Ol)
            }
            _ if node.is_paragraph() && is_text_tag => {
                let props = self.retagged(&path, tag)?;
                self.set_props(&path, props);
                Ok(())
            }
            Tag::Td | Tag::Th if tag.is_cell() && self.document.dialect == Dialect::Html => {
                self.set_props(&path, Props { tag, ..node.props.clone() });
                Ok(())
            }
            from if from.is_grouping() && tag.is_grouping() && self.document.dialect == Dialect::Html => {
                self.set_props(&path, Props { tag, ..node.props.clone() });
                Ok(())
            }
            from if (from.is_grouping() || matches!(from, Tag::Li | Tag::Blockquote)) && is_text_tag => {
                let blocks = self.unwrapped(node, tag);
                self.substitute(target, blocks)
            }
            _ if (tag == Tag::Blockquote || tag.is_grouping() && self.document.dialect == Dialect::Html)
                && !word =>
            {
                let inside =
                    if target.tag == Tag::Li { self.unwrapped(node, Tag::P) } else { vec![self.copy(node)] };
                self.substitute(target, vec![Node::container(tag, inside)])
            }
            from => impossible(format!(
                "{} is a {from} and cannot become a {tag} here. Use REPLACE_ELEMENT with the HTML that you want.",
                target.id
            )),
        }
    }

    /// Copies of a container's blocks, with its plain paragraphs given `tag`.
    pub(super) fn unwrapped(&self, container: &Node, tag: Tag) -> Vec<Node> {
        let live = container.children().iter().filter(|child| child.deletion().is_none());
        let unwrap = |child: &Arc<Node>| match child.tag() {
            Tag::P if child.is_paragraph() => self.copy_text(child, tag),
            _ => self.copy(child),
        };
        live.map(unwrap).collect()
    }

    /// Puts blocks where the target is, as one change. They do not become items of a list that held it.
    fn substitute(&mut self, target: &Target, blocks: Vec<Node>) -> Result<(), EditError> {
        self.document.check_removable(target)?;
        self.insert_outside_list(target, blocks)?;
        self.take_out(&target.id, None)
    }

    pub(super) fn replace_element(&mut self, target: &Target, blocks: &[Node]) -> Result<(), EditError> {
        let own = self.document.paragraphs(target);
        if let ([new], [path]) = (blocks, own.as_slice())
            && let Some(wanted) = sole_paragraph(new)
            && !self.document.node(path).inlines().iter().any(|inline| outlasts_rewording(inline, wanted))
        {
            let retags = new.is_paragraph() && *path == target.path() && !self.document.node(path).props.bare;
            if retags && new.tag() != target.tag {
                let props = self.retagged(path, new.tag())?;
                self.set_props(path, props);
            }
            if retags || new.tag() == target.tag || target.tag.is_cell() {
                self.rewrite(path, wanted);
                return Ok(());
            }
        }
        self.document.check_removable(target)?;
        if target.tag == Tag::Li && blocks.iter().any(|block| block.tag() != Tag::Li) {
            return self.substitute(target, blocks.to_vec());
        }
        self.place(Place::beside(target, Position::After), blocks.to_vec(), None)?;
        self.take_out(&target.id, None)
    }

    pub(super) fn append(
        &mut self,
        anchors: &[Target],
        chapter: Option<Chapter>,
        blocks: Vec<Node>,
        position: Position,
    ) -> Result<(), EditError> {
        if anchors.is_empty() {
            let place = self.document.edge(chapter.as_ref(), position);
            return self.place(place, blocks, None);
        }
        self.for_each(anchors, |this, anchor| {
            this.place(Place::beside(anchor, position), blocks.clone(), None)
        })
    }

    pub(super) fn delete(&mut self, targets: Vec<Target>) -> Result<(), EditError> {
        // Neighbours go together where only that keeps a field whole.
        let mut groups: Vec<Target> = Vec::new();
        for target in outermost(&targets) {
            let between = |last: &Target| {
                &self.document.node(&last.parent).children()[last.range.end..target.range.start]
            };
            match groups.last_mut() {
                Some(last)
                    if last.parent == target.parent
                        && !target.tag.is_cell()
                        && between(last).iter().all(|block| block.is_hidden())
                        && self.document.check_removable(last).is_err() =>
                {
                    last.range.end = target.range.end;
                }
                _ => groups.push(target),
            }
        }
        groups.iter().rev().try_for_each(|group| {
            self.next_change();
            self.delete_one(group)
        })
    }

    /// Deletes one block. The sub-items of a Word list item stay.
    pub fn delete_paragraph(&mut self, id: &ElementId) -> Result<(), EditError> {
        let target = self.document.target(id)?;
        self.next_change();
        self.delete_one(&Target { range: target.range.start..target.range.start + 1, ..target })
    }

    /// A cell stays, and so does the last paragraph of a Word cell, note or header: they are emptied.
    pub(super) fn delete_one(&mut self, target: &Target) -> Result<(), EditError> {
        let container = self.document.node(&target.parent);
        let stays = |(index, block): (usize, &Arc<Node>)| {
            !target.range.contains(&index) && !block.is_hidden() && block.deletion().is_none()
        };
        let needs_text =
            container.tag().is_cell() || self.document.dialect == Dialect::Word && target.parent.len() == 1;
        let is_last = needs_text
            && self.document.blocks(target).iter().all(|block| block.is_paragraph())
            && !container.children().iter().enumerate().any(stays);
        if target.tag.is_cell() || is_last {
            self.document.paragraphs(target).iter().for_each(|path| self.clear(path));
            return Ok(());
        }
        self.document.check_removable(target)?;
        if target.tag == Tag::Tr {
            self.pass_merges_down(target)?;
        }
        self.remove_range(target, None);
        Ok(())
    }

    pub(super) fn move_elements(
        &mut self,
        targets: &[Target],
        anchor: &ElementId,
        position: Position,
    ) -> Result<(), EditError> {
        let anchor = self.document.target(anchor)?;
        let kept = outermost(targets);
        let targets: Vec<&Target> =
            targets.iter().filter(|one| kept.iter().any(|it| it.id == one.id)).collect();
        let mut copies = Vec::new();
        for target in &targets {
            self.document.check_removable(target)?;
            if target.holds(&anchor) {
                return impossible(format!(
                    "{} cannot be moved to {}, which is itself or lies inside it. Choose another target.",
                    target.id, anchor.id
                ));
            }
            if target.path()[0] != anchor.path()[0] {
                return impossible(format!(
                    "{} cannot be moved between the body and a note, header, footer or text box. \
                     Add its text there, then delete it.",
                    target.id
                ));
            }
            let live =
                self.document.blocks(target).iter().filter(|it| !it.is_hidden() && it.deletion().is_none());
            copies.extend(live.map(|block| self.copy(block)));
        }
        let name = format!("move{}", self.document.ids.number("move"));
        let place = self.document.place_at(&anchor, position)?;
        self.place(place, copies, Some(&name))?;
        targets.iter().try_for_each(|target| self.take_out(&target.id, Some(&name)))
    }

    /// Deletes the blocks that stood under `id` before this change, not any that it has put among them.
    pub(super) fn take_out(&mut self, id: &ElementId, moved: Option<&str>) -> Result<(), EditError> {
        let target = self.document.anchor(id)?;
        self.remove_range(&target, moved);
        Ok(())
    }

    fn remove_range(&mut self, target: &Target, moved: Option<&str>) {
        for index in target.range.clone().rev() {
            let path = target.path_of(index);
            let block = self.document.node(&path);
            if !block.is_hidden() && block.deletion().is_none() && !self.was_just_added(block) {
                self.remove(&path, moved);
            }
        }
    }

    /// A block for another place. Its pending changes come along, and are resolved in both places at once.
    /// The author's own proposal stays the change that it was.
    pub(super) fn copy(&self, block: &Node) -> Node {
        let mut copy = block.clone();
        copy.visit_mut(&mut |node| node.id = ElementId::default());
        let inserted = copy.tracking.inserted.filter(|revision| self.is_own(revision));
        copy.tracking = Tracking { inserted, deleted: None };
        if block.insertion().is_none() {
            copy.mark = Tracking::default();
        }
        copy
    }

    /// A copy of a paragraph's text under another tag.
    pub(super) fn copy_text(&self, paragraph: &Node, tag: Tag) -> Node {
        let template = paragraph.props.template.filter(|_| self.document.dialect == Dialect::Word);
        let copy = self.copy(paragraph);
        let tracking = Tracking::default();
        Node { props: Props { template, ..tag.into() }, restyled: None, tracking, ..copy }
    }
}

/// A picture, or a link field that `wanted` lacks: rewording would leave it in place.
fn outlasts_rewording(inline: &Inline, wanted: &Node) -> bool {
    let is_picture = inline.atom().is_some_and(|atom| matches!(atom.kind, AtomKind::Image { .. }));
    let mut fields = inline.style.marks.iter().filter(|mark| mark.is_link_field());
    inline.tracking.deleted.is_none()
        && (is_picture || fields.any(|field| !wanted.inlines().iter().any(|it| it.style.has(&field.kind))))
}

/// The one paragraph of plain or formatted text that a new block amounts to.
fn sole_paragraph(block: &Node) -> Option<&Node> {
    match block.children() {
        [only] if matches!(block.tag(), Tag::Li | Tag::Td | Tag::Th) => sole_paragraph(only),
        _ => Some(block)
            .filter(|it| it.is_paragraph() && it.inlines().iter().all(|inline| inline.atom().is_none())),
    }
}
