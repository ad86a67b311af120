//! From nodes of the tree to the blocks that show them.

mod runs;

use std::collections::BTreeMap;
use std::sync::Arc;

use thalabus_document::{Body, Buried, Document, Inline, Labels, Node, Revision, Tracking, fold_lists};
use thalabus_formats::look::Look;

use crate::look::{Lettering, Pictures, Setting};
use crate::{Block, BlockContent, Effect, Piece};

const SHOWN_ATTRIBUTES: [&str; 7] = ["colspan", "rowspan", "align", "checked", "language", "label", "role"];

/// The children that the window has for a container, in order.
pub(crate) fn shown_children(container: &Node) -> Vec<Arc<Node>> {
    let shown = |node: &&Arc<Node>| !node.is_hidden() || node.revisions().next().is_some();
    fold_lists(container.children()).iter().filter(shown).cloned().collect()
}

/// What the containers around a block pass on to it.
#[derive(Clone, Default)]
pub(crate) struct Context {
    tracking: Tracking,
    pub setting: Setting,
}

/// Draws one state of a document.
#[derive(Clone, Copy)]
pub(crate) struct Painter<'a> {
    pub document: &'a Document,
    pub labels: &'a Labels,
    pub look: Option<&'a Look>,
    pub pictures: &'a Pictures<'a>,
}

impl Painter<'_> {
    pub fn inside(&self, node: &Node, outer: &Context) -> Context {
        let look = self.look.filter(|_| matches!(node.body, Body::Children(_)));
        let setting =
            look.map_or_else(Setting::default, |look| outer.setting.inside(node, look, self.document));
        Context { tracking: node.tracking.within(&outer.tracking), setting }
    }

    pub fn block(&self, node: &Node, outer: &Context) -> Block {
        let inner = self.inside(node, outer);
        let mut drawn = self.frame(node, outer, &inner);
        if let BlockContent::Children(children) = &mut drawn.content {
            children.extend(shown_children(node).iter().map(|child| self.block(child, &inner)));
        }
        drawn
    }

    /// A block without the blocks inside it.
    pub fn frame(&self, node: &Node, outer: &Context, inner: &Context) -> Block {
        let whole = Tracking { inserted: node.insertion().cloned(), deleted: node.deletion().cloned() };
        let restyle = node.restyled.as_ref().map(|restyle| &restyle.revision);
        let unseen = node.inlines().iter().filter(|inline| !inline.is_visible()).flat_map(Inline::revisions);
        let mut pieces = pieces(&whole.within(&outer.tracking), restyle, &node.buried);
        // A change to markup that shows nothing still needs a place on the page.
        for revision in unseen {
            let marked = piece(revision, Effect::Restyled);
            if pieces.iter().all(|piece| piece.change != marked.change) {
                pieces.push(marked);
            }
        }
        let number = self.labels.get(&node.id).map(String::as_str);
        let (content, look) = match &node.body {
            Body::Text(_) => {
                let lettering =
                    self.look.zip(outer.setting.place()).map(|(look, at)| Lettering::of(node, at, look));
                let runs = self.runs(node, &inner.tracking, lettering.as_ref());
                (BlockContent::Runs(runs), lettering.map(|lettering| lettering.block(number)))
            }
            Body::Children(_) => (
                BlockContent::Children(Vec::new()),
                self.look.and_then(|look| inner.setting.frame(node, look, self.document)),
            ),
            Body::Opaque(opaque) => {
                (BlockContent::Opaque { label: opaque.label.clone(), text: opaque.text.clone() }, None)
            }
        };
        Block {
            id: node.id.to_string(),
            tag: node.tag().name().into(),
            bare: node.props.bare,
            attributes: attributes(node, number, &inner.setting),
            pieces,
            look,
            content,
        }
    }
}

fn attributes(node: &Node, number: Option<&str>, inside: &Setting) -> BTreeMap<String, String> {
    let own = SHOWN_ATTRIBUTES.into_iter().filter_map(|name| Some((name, node.attribute(name)?)));
    let number = number.filter(|_| !node.props.bare).map(|label| ("number", label));
    let mut attributes: BTreeMap<_, _> =
        own.chain(number).map(|(name, it)| (name.into(), it.into())).collect();
    if let (Setting::Cell(cell), true) = (inside, node.tag().is_cell()) {
        for (name, span) in [("colspan", cell.columns), ("rowspan", cell.rows)] {
            attributes.remove(name);
            attributes.extend((span > 1).then(|| (name.into(), span.to_string())));
        }
    }
    attributes
}

fn pieces(tracking: &Tracking, restyle: Option<&Arc<Revision>>, buried: &[Buried]) -> Vec<Piece> {
    let buried = buried.iter().filter(|buried| buried.verdict.is_none()).map(|buried| &buried.revision);
    let inserted = tracking.inserted.iter().map(|revision| piece(revision, Effect::Inserted));
    let deleted = tracking.deleted.iter().map(|revision| piece(revision, Effect::Deleted));
    let restyled = restyle.into_iter().chain(buried).map(|revision| piece(revision, Effect::Restyled));
    inserted.chain(deleted).chain(restyled).collect()
}

fn piece(revision: &Revision, effect: Effect) -> Piece {
    Piece { change: revision.change.to_string(), author: revision.author.clone(), effect }
}
