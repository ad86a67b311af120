//! From nodes of the tree to the blocks that show them.

use std::sync::Arc;

use thalabus_document::{
    AtomKind, Body, Buried, Inline, Labels, MarkKind, Node, Revision, Tracking, fold_lists,
};

use crate::{Block, BlockContent, Effect, Formatting, Piece, Run, RunContent};

const SHOWN_ATTRIBUTES: [&str; 7] = ["colspan", "rowspan", "align", "checked", "language", "label", "role"];

/// The children that the window has for a container, in order.
pub(crate) fn shown_children(container: &Node) -> Vec<Arc<Node>> {
    let shown = |node: &&Arc<Node>| !node.is_hidden() || node.revisions().next().is_some();
    fold_lists(container.children()).iter().filter(shown).cloned().collect()
}

/// `outer` is the tracking of the containers around it.
pub(crate) fn block(node: &Node, outer: &Tracking, labels: &Labels) -> Block {
    let mut drawn = frame(node, outer, labels);
    if let BlockContent::Children(children) = &mut drawn.content {
        let tracking = node.tracking.within(outer);
        children.extend(shown_children(node).iter().map(|child| block(child, &tracking, labels)));
    }
    drawn
}

/// A block without the blocks inside it.
pub(crate) fn frame(node: &Node, outer: &Tracking, labels: &Labels) -> Block {
    let tracking = node.tracking.within(outer);
    let whole = Tracking { inserted: node.insertion().cloned(), deleted: node.deletion().cloned() };
    let restyle = node.restyled.as_ref().map(|restyle| &restyle.revision);
    let unseen = node.inlines().iter().filter(|inline| !inline.is_visible()).flat_map(Inline::revisions);
    let mut pieces = pieces(&whole.within(outer), restyle, &node.buried);
    // A change to markup that shows nothing still needs a place on the page.
    for revision in unseen {
        let marked = piece(revision, Effect::Restyled);
        if pieces.iter().all(|piece| piece.change != marked.change) {
            pieces.push(marked);
        }
    }
    let attributes = SHOWN_ATTRIBUTES.into_iter().filter_map(|name| Some((name, node.attribute(name)?)));
    let number = labels.get(&node.id).filter(|_| !node.props.bare).map(|label| ("number", label.as_str()));
    Block {
        id: node.id.to_string(),
        tag: node.tag().name().into(),
        bare: node.props.bare,
        attributes: attributes.chain(number).map(|(name, value)| (name.into(), value.into())).collect(),
        pieces,
        content: match &node.body {
            Body::Text(_) => BlockContent::Runs(runs(node, &tracking)),
            Body::Children(_) => BlockContent::Children(Vec::new()),
            Body::Opaque(opaque) => {
                BlockContent::Opaque { label: opaque.label.clone(), text: opaque.text.clone() }
            }
        },
    }
}

fn runs(paragraph: &Node, outer: &Tracking) -> Vec<Run> {
    let mut runs: Vec<Run> = paragraph.inlines().iter().filter_map(|inline| run(inline, outer)).collect();
    runs.dedup_by(|next, kept| match (&mut kept.content, &next.content) {
        (RunContent::Text(text), RunContent::Text(more))
            if kept.formatting == next.formatting && kept.pieces == next.pieces =>
        {
            text.push_str(more);
            true
        }
        _ => false,
    });
    let splits = paragraph.mark.inserted.is_some() && paragraph.insertion().is_none();
    let joins = paragraph.mark.deleted.is_some() && paragraph.deletion().is_none();
    let ending = paragraph.mark.within(outer);
    if splits || joins || runs.is_empty() && ending.is_pending() {
        runs.push(Run {
            content: RunContent::Break,
            formatting: Vec::new(),
            pieces: pieces(&ending, None, &[]),
        });
    }
    runs
}

fn run(inline: &Inline, outer: &Tracking) -> Option<Run> {
    let content = match inline.atom().map(|atom| &atom.kind) {
        None => RunContent::Text(inline.text().into()),
        Some(AtomKind::Image { source, alt }) if source.starts_with("data:image/") => {
            RunContent::Image { source: source.clone(), alt: alt.clone() }
        }
        Some(AtomKind::Image { alt, .. }) => {
            RunContent::Placeholder { label: "Image".into(), text: alt.clone() }
        }
        Some(AtomKind::NoteReference { label }) => RunContent::Note(label.clone()),
        Some(AtomKind::Object { label, text }) => {
            RunContent::Placeholder { label: label.clone(), text: text.clone() }
        }
        Some(AtomKind::Anchor { .. } | AtomKind::Field(_) | AtomKind::Hidden) => return None,
    };
    let formatting = inline.style.marks.iter().filter_map(|mark| match &mark.kind {
        MarkKind::Wrapper => None,
        MarkKind::Link(address) => Some(Formatting::Link(address.to_string())),
        other => Some(Formatting::Tag(other.tag().into())),
    });
    let restyle = inline.restyled.as_ref().map(|restyle| &restyle.revision);
    let buried = inline.atom().map_or(&[][..], |atom| &atom.buried);
    let pieces = pieces(&inline.tracking.within(outer), restyle, buried);
    Some(Run { content, formatting: formatting.collect(), pieces })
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
