//! Keeps ids unique where a pending change shows the same markup twice, and keeps anchors in pairs.

use rustc_hash::{FxHashMap, FxHashSet};
use thalabus_document::{ANCHOR, AtomKind, Enclosure, Inline, Node, Span};

use super::Writer;
use crate::FormatError;
use crate::docx::parts::Role;
use crate::docx::patched::Patched;
use crate::docx::read::anchor_key;

/// What a part holds now.
#[derive(Default)]
pub(super) struct Census {
    /// By where each block and atom was read: how often it occurs, and whether once is in that place.
    counts: FxHashMap<u32, (u32, bool)>,
    anchor_keys: FxHashSet<String>,
}

pub(super) fn is_proposed(inline: &Inline) -> bool {
    inline.tracking.inserted.as_ref().is_some_and(|revision| !revision.is_imported())
}

/// Each anchor in a block: its key, where it was read, and whether it lay in a run.
fn anchors(block: &Node) -> impl Iterator<Item = (&str, Span, bool)> {
    block.descendants().flat_map(|node| {
        let between_blocks = node.attribute(ANCHOR).zip(node.origin).map(|(key, at)| (key, at.open, false));
        let inside =
            node.inlines().iter().filter_map(|inline| match (&inline.atom()?.kind, inline.origin?) {
                (AtomKind::Anchor { key }, origin) => {
                    Some((key.as_str(), origin.span, !origin.run.is_empty()))
                }
                _ => None,
            });
        inside.chain(between_blocks)
    })
}

impl Writer<'_, '_> {
    fn census(&self) -> &Census {
        self.census.get_or_init(|| {
            let mut census = Census::default();
            let read: FxHashSet<_> = self.shared.original.descendants().map(|node| &node.id).collect();
            for story in self.stories {
                census.anchor_keys.extend(anchors(story).map(|(key, ..)| key.to_owned()));
                for node in story.descendants() {
                    let atoms = node.inlines().iter().filter(|inline| inline.atom().is_some());
                    let atoms = atoms.filter_map(|atom| Some((atom.uncut_span()?, is_proposed(atom))));
                    for (span, proposed) in atoms.chain(node.origin.map(|it| (it.open, false))) {
                        let (count, at_home) = census.counts.entry(span.start).or_default();
                        *count += 1;
                        *at_home |= !proposed && read.contains(&node.id);
                    }
                }
            }
            census
        })
    }

    /// Whether another occurrence of this markup keeps its ids: the one still in its place, or else the first.
    pub(super) fn is_second(&mut self, span: Span, displaced: bool) -> bool {
        let (count, at_home) = self.census().counts.get(&span.start).copied().unwrap_or_default();
        !span.is_empty() && count > 1 && (displaced && at_home || !self.spent.insert(span.start))
    }

    /// An element's markup. Of two copies, the one that is `displaced` gives up its ids.
    pub(super) fn placed(&mut self, span: Span, displaced: bool) -> Result<String, FormatError> {
        self.shell(Enclosure::solid(span), displaced)
    }

    /// Like [`Self::placed`], for an element without its content.
    pub(super) fn shell(&mut self, tags: Enclosure, displaced: bool) -> Result<String, FormatError> {
        let mut markup = self.source.copied(tags.open);
        self.source.copy(tags.close, &mut markup);
        // Markup without attributes has no ids, and is not worth a census.
        if markup.contains('=') && self.is_second(tags.open, displaced) {
            self.renumbered(&markup)
        } else {
            Ok(markup)
        }
    }

    /// Markup with new ids where it needs some, and without those that it can do without.
    pub(super) fn renumbered(&mut self, markup: &str) -> Result<String, FormatError> {
        let (xml, mut copy) = (self.part.parse_copy(markup)?, Patched::new(markup));
        for element in xml.elements() {
            let name = element.name();
            if anchor_key(element).is_some() || name == "id" || name.contains("Range") {
                copy.replace(element.span(), "");
            }
            for (whole, _) in ["paraId", "anchorId"].into_iter().filter_map(|it| element.attribute_spans(it))
            {
                copy.replace(whole, "");
            }
            let note = Role::of_reference(name);
            let is_numbered =
                note.is_some() || element.local_name() == "docPr" || element.attribute("author").is_some();
            if let Some((_, value)) = element.attribute_spans("id").filter(|_| is_numbered) {
                let id = self.shared.ids.next();
                self.shared.note_copies.extend(note.map(|role| (role, markup[value.range()].into(), id)));
                copy.replace(value, id.to_string());
            }
        }
        Ok(copy.finish())
    }

    /// The finished part, with the `added` notes and the copies that copied references need.
    pub(super) fn with_notes(&mut self, added: String) -> Result<String, FormatError> {
        let (part, mut text) = (self.part, self.source.finish());
        if !added.is_empty() {
            text = part.parse_copy(&text)?.with_child(&[], &added);
        }
        let wanted: Vec<_> = self.shared.note_copies.extract_if(.., |copy| copy.0 == part.role).collect();
        if wanted.is_empty() {
            return Ok(text);
        }
        let (xml, mut copies) = (part.parse_copy(&text)?, String::new());
        for (_, old, id) in wanted {
            let Some(note) = xml.root().children().find(|it| it.attribute("id").is_some_and(|it| it == old))
            else {
                continue;
            };
            let markup = self.renumbered(note.source())?;
            let mut copy = Patched::new(&markup);
            if let Some((_, value)) = part.parse_copy(&markup)?.root().attribute_spans("id") {
                copy.replace(value, id.to_string());
            }
            copies += &copy.finish();
        }
        Ok(xml.with_child(&[], &copies))
    }

    /// Writes the anchors that have gone with `old` although their other ends are still there.
    pub(super) fn rescue_anchors(&self, old: &Node, out: &mut String) {
        for (key, span, in_run) in anchors(old) {
            let census = self.census();
            if !in_run && census.anchor_keys.contains(key) && !census.counts.contains_key(&span.start) {
                self.source.copy(span, out);
            }
        }
    }
}
