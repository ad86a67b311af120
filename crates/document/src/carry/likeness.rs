//! Compares blocks that were read from different bytes, so by what they say and not by where.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::Arc;

use similar::{Algorithm, DiffOp};

use crate::words::diff;
use crate::{Body, Inline, MarkKind, Node};

/// How far a reworded block is looked for.
const LOOK_AHEAD: usize = 30;
const SHOWN_ATTRIBUTES: [&str; 9] =
    ["start", "colspan", "rowspan", "align", "checked", "language", "role", "author", "text"];

pub(super) fn says_the_same(one: &Node, other: &Node) -> bool {
    fingerprint(one) == fingerprint(other)
}

fn fingerprint(block: &Node) -> u64 {
    let mut hasher = DefaultHasher::new();
    for node in block.descendants() {
        let level = node.props.list.as_ref().map(|item| (item.level, item.ordered));
        (node.tag(), level, SHOWN_ATTRIBUTES.map(|name| node.attribute(name))).hash(&mut hasher);
        (node.insertion().is_some(), node.deletion().is_some(), node.mark.is_pending()).hash(&mut hasher);
        match &node.body {
            Body::Children(children) => children.len().hash(&mut hasher),
            Body::Opaque(opaque) => (&opaque.label, &opaque.text).hash(&mut hasher),
            Body::Text(inlines) => hash_text(inlines, &mut hasher),
        }
    }
    hasher.finish()
}

/// The same however the text is cut into runs.
fn hash_text(inlines: &[Inline], hasher: &mut DefaultHasher) {
    for run in
        inlines.chunk_by(|one, other| one.atom().or(other.atom()).is_none() && look(one) == look(other))
    {
        (look(&run[0]), run[0].atom().map(|atom| discriminant(&atom.kind))).hash(hasher);
        run.iter().map(Inline::text).collect::<String>().hash(hasher);
    }
}

fn look(inline: &Inline) -> impl Hash + Eq {
    let mut marks: Vec<&str> = (inline.style.marks.iter())
        .map(|mark| if let MarkKind::Link(address) = &mark.kind { address } else { mark.kind.tag() })
        .collect();
    marks.sort_unstable();
    (marks, inline.tracking.inserted.is_some(), inline.tracking.deleted.is_some(), inline.restyled.is_some())
}

/// The blocks of `old` that are still in `new`, as they were or reworded, in order.
pub(super) fn pairs<'a>(old: &'a [Arc<Node>], new: &'a [Arc<Node>]) -> Vec<(&'a Node, &'a Node)> {
    let [old_prints, new_prints] =
        [old, new].map(|blocks| blocks.iter().map(|block| fingerprint(block)).collect::<Vec<_>>());
    let mut found = Vec::new();
    for operation in diff(Algorithm::Patience, &old_prints, &new_prints) {
        let (old, new) = (&old[operation.old_range()], &new[operation.new_range()]);
        match (operation, old, new) {
            (DiffOp::Equal { .. }, ..) => {
                found.extend(old.iter().zip(new).map(|(old, new)| (&**old, &**new)))
            }
            (_, [old], [new]) if is_same_sort(old, new) => found.push((old, new)),
            _ => pair_reworded(old, new, &mut found),
        }
    }
    found
}

fn pair_reworded<'a>(old: &'a [Arc<Node>], new: &'a [Arc<Node>], found: &mut Vec<(&'a Node, &'a Node)>) {
    let new_words: Vec<HashSet<String>> = new.iter().map(|block| words(block)).collect();
    let mut next = 0;
    for block in old {
        let own = words(block);
        let resembles = |&index: &usize| {
            let shared = own.intersection(&new_words[index]).count();
            is_same_sort(block, &new[index]) && 4 * shared >= own.len() + new_words[index].len()
        };
        if let Some(index) = (next..new.len()).take(LOOK_AHEAD).find(resembles) {
            found.push((block, &new[index]));
            next = index + 1;
        }
    }
}

fn is_same_sort(one: &Node, other: &Node) -> bool {
    discriminant(&one.body) == discriminant(&other.body)
        && one.is_hidden() == other.is_hidden()
        && one.attribute("author") == other.attribute("author")
        && (one.is_paragraph()
            || (one.tag(), one.attribute("role")) == (other.tag(), other.attribute("role")))
}

fn words(block: &Node) -> HashSet<String> {
    let mut words = HashSet::new();
    for text in block.descendants().map(Node::text) {
        words.extend(text.split_whitespace().map(str::to_owned));
    }
    words
}
