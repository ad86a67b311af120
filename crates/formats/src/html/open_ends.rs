//! End tags that the source leaves out or misplaces, and what an edit beside them must do about it.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use thalabus_document::{Aligned, Body, Inline, Node, Span, Tag};

use super::elements::{Role, formatting, role};
use super::output::Output;

/// Whether the next element of its kind, or the end of its parent, closes it and all that is open in it.
pub(super) fn may_omit_end_tag(block: &Node) -> bool {
    let ends_cleanly = |last: &Arc<Node>| {
        last.props.bare || last.origin.is_none_or(|tags| !tags.close.is_empty()) || may_omit_end_tag(last)
    };
    let is_solid = |block: &Arc<Node>| matches!(block.body, Body::Opaque(_));
    matches!(block.tag(), Tag::P | Tag::Li | Tag::Dt | Tag::Dd | Tag::Tr | Tag::Td | Tag::Th)
        && block.children().last().is_none_or(|last| is_solid(last) || ends_cleanly(last))
}

impl Output<'_> {
    /// Spells the end tags that the source of an unedited block leaves out.
    pub(super) fn implied_end_tags(&mut self, block: &Node) {
        let Some(tags) = block.origin.filter(|tags| tags.close.is_empty()) else { return };
        if block.tag() == Tag::Hr {
            return;
        }
        block.children().last().into_iter().for_each(|last| self.implied_end_tags(last));
        let marks = block.inlines().last().into_iter().flat_map(|inline| &inline.style.marks);
        let open_marks = marks.filter_map(|mark| mark.origin).take_while(|tags| tags.close.is_empty());
        let own = block.props.template.map(|_| tags);
        let open: Vec<Span> = own.into_iter().chain(open_marks).map(|tags| tags.open).collect();
        open.into_iter().rev().for_each(|tag| self.end_tag(self.name(tag)));
    }

    /// The end tags in removed blocks that close formatting begun before them, each with the number of
    /// blocks that precede it. Without them a browser would carry that formatting on to the end of the page.
    pub(super) fn orphaned_end_tags(&self, aligned: &[Aligned<'_>]) -> Vec<(usize, Span)> {
        let (mut orphans, mut kept) = (Vec::new(), Vec::new());
        for step in aligned {
            match step {
                Aligned::Same(block) | Aligned::Added(block) | Aligned::Changed { new: block, .. } => {
                    kept.push(block.origin);
                }
                // A paragraph that was joined to the one before has taken its tags along.
                Aligned::Removed(block) if kept.last() == Some(&block.origin) => {}
                Aligned::Removed(block) => {
                    orphans.extend(self.stray_end_tags(block).into_iter().map(|tag| (kept.len(), tag)));
                }
            }
        }
        orphans
    }

    /// Whether this is a block's end tag that closed nothing where it was, and elsewhere could.
    pub(super) fn ends_no_block(&self, inline: &Inline) -> bool {
        let tag =
            inline.uncut_span().filter(|&span| !inline.is_visible() && self.source(span).starts_with("</"));
        tag.is_some_and(|tag| matches!(role(&self.name(tag).to_ascii_lowercase()), Role::Block(_)))
    }

    fn stray_end_tags(&self, block: &Node) -> Vec<Span> {
        let inlines = || block.descendants().flat_map(Node::inlines);
        let name = |tag: Span| self.name(tag).to_ascii_lowercase();
        let marks = inlines().flat_map(|inline| &inline.style.marks).filter_map(|mark| mark.origin);
        let enclosures =
            marks.chain(block.descendants().filter(|it| !it.is_hidden()).filter_map(|it| it.origin));
        let left_open: FxHashSet<String> =
            enclosures.filter(|tags| tags.close.is_empty()).map(|tags| name(tags.open)).collect();
        let atoms = inlines().filter(|inline| !inline.is_visible()).filter_map(|inline| inline.uncut_span());
        let blocks =
            block.descendants().filter(|it| it.is_hidden()).filter_map(|it| Some(it.origin?.whole()));
        let spreads =
            |name: &str| formatting(name).is_some() || matches!(name, "a" | "font" | "big" | "small" | "tt");
        let is_stray = |&tag: &Span| {
            self.source(tag).starts_with("</") && spreads(&name(tag)) && !left_open.contains(&name(tag))
        };
        atoms.chain(blocks).filter(is_stray).collect()
    }
}
