//! Which blocks of two containers are the same one, reworded or moved, going by their text.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use similar::{Algorithm, DiffOp};

use crate::words::diff;
use crate::{Body, Inline, Node, Tag};

/// The share of their words that two paragraphs must have in common to be one that was reworded.
const LEAST_LIKENESS: f32 = 0.4;
/// Shorter paragraphs recur by chance.
const FEWEST_MOVED_WORDS: usize = 3;
/// Longer stretches of differing blocks are paired half by half.
const MOST_CANDIDATES: usize = 250_000;

pub(super) fn print(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Only blocks of one sort can be the same one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Paragraph { ends_section: bool },
    Container(Tag),
    Opaque,
}

pub(super) struct Item {
    sort: Sort,
    text: String,
    print: u64,
    words: OnceCell<Vec<u64>>,
}

impl Item {
    /// One block, or the paragraphs that a pending change joins.
    pub fn of(blocks: &[Arc<Node>]) -> Self {
        let last = &blocks[blocks.len() - 1];
        let sort = match last.body {
            Body::Text(_) => {
                Sort::Paragraph { ends_section: last.inlines().iter().any(Inline::is_section_break) }
            }
            Body::Children(_) => Sort::Container(last.tag()),
            Body::Opaque(_) => Sort::Opaque,
        };
        let mut text = String::new();
        blocks.iter().for_each(|block| write_text(block, &mut text));
        Self { print: print((sort, &text)), sort, text, words: OnceCell::new() }
    }

    fn words(&self) -> &[u64] {
        self.words.get_or_init(|| {
            let mut words: Vec<u64> = crate::words::words(&self.text).map(print).collect();
            words.sort_unstable();
            words
        })
    }

    fn likeness(&self, other: &Self) -> f32 {
        let (mut own, mut others, mut shared) = (self.words(), other.words(), 0);
        let total = own.len() + others.len();
        while let (Some(&a), Some(&b)) = (own.first(), others.first()) {
            shared += usize::from(a == b);
            (own, others) = (&own[usize::from(a <= b)..], &others[usize::from(b <= a)..]);
        }
        2.0 * shared as f32 / total.max(1) as f32
    }

    /// How much is gained by taking them for the same block; nothing if they should not be.
    fn score(&self, other: &Self) -> f32 {
        match self.sort {
            sort if sort != other.sort => 0.0,
            Sort::Container(_) => 0.01 + self.likeness(other),
            _ => Some(self.likeness(other)).filter(|&likeness| likeness >= LEAST_LIKENESS).unwrap_or(0.0),
        }
    }
}

fn write_text(block: &Node, text: &mut String) {
    if block.deletion().is_some() || block.is_hidden() {
        return;
    }
    match &block.body {
        Body::Text(inlines) => {
            for inline in inlines.iter().filter(|it| it.tracking.deleted.is_none() && it.is_visible()) {
                text.push_str(if inline.atom().is_some() { "\u{FFFC}" } else { inline.text() });
            }
            text.extend(block.mark.deleted.is_none().then_some('\n'));
        }
        Body::Children(children) => children.iter().for_each(|child| write_text(child, text)),
        Body::Opaque(opaque) => text.extend([opaque.label.as_str(), &opaque.text, "\n"]),
    }
}

/// Indices of an old item and a new one.
type Pair = (usize, usize);

pub(super) struct Pairing {
    /// In order on both sides.
    pub pairs: Vec<Pair>,
    pub moves: Vec<Pair>,
}

pub(super) fn pair(old: &[Item], new: &[Item]) -> Pairing {
    let [old_prints, new_prints] =
        [old, new].map(|items| items.iter().map(|it| it.print).collect::<Vec<_>>());
    let mut pairs: Vec<Pair> = Vec::new();
    let mut gaps: Vec<(Vec<usize>, Vec<usize>)> = vec![Default::default()];
    for operation in diff(Algorithm::Patience, &old_prints, &new_prints) {
        if let DiffOp::Equal { .. } = operation {
            pairs.extend(operation.old_range().zip(operation.new_range()));
            gaps.push(Default::default());
        } else if let Some((gone, come)) = gaps.last_mut() {
            gone.extend(operation.old_range());
            come.extend(operation.new_range());
        }
    }
    let moves = take_moves(old, new, &mut gaps);
    gaps.iter().for_each(|(gone, come)| pair_alike(old, new, gone, come, &mut pairs));
    pairs.sort_unstable();
    Pairing { pairs, moves }
}

fn take_moves(old: &[Item], new: &[Item], gaps: &mut [(Vec<usize>, Vec<usize>)]) -> Vec<Pair> {
    let can_move = |item: &Item| {
        item.sort == Sort::Paragraph { ends_section: false } && item.words().len() >= FEWEST_MOVED_WORDS
    };
    let mut gone: HashMap<u64, Vec<usize>> = HashMap::new();
    for &index in gaps.iter().flat_map(|gap| &gap.0).rev().filter(|&&index| can_move(&old[index])) {
        gone.entry(old[index].print).or_default().push(index);
    }
    let mut moves = Vec::new();
    for (_, come) in gaps.iter_mut() {
        come.retain(|&index| {
            let from = gone.get_mut(&new[index].print).and_then(Vec::pop);
            moves.extend(from.map(|from| (from, index)));
            from.is_none()
        });
    }
    moves.sort_unstable();
    for (gone, _) in gaps {
        gone.retain(|index| moves.binary_search_by_key(index, |&(from, _)| from).is_err());
    }
    moves
}

/// The pairs with the highest total score. A lone block on each side between two of them is a pair too.
fn pair_alike(old: &[Item], new: &[Item], gone: &[usize], come: &[usize], pairs: &mut Vec<Pair>) {
    if gone.len() * come.len() > MOST_CANDIDATES {
        let (gone, come) = (gone.split_at(gone.len() / 2), come.split_at(come.len() / 2));
        pair_alike(old, new, gone.0, come.0, pairs);
        return pair_alike(old, new, gone.1, come.1, pairs);
    }
    let width = come.len() + 1;
    let mut best = vec![0.0_f32; (gone.len() + 1) * width];
    for a in (0..gone.len()).rev() {
        for b in (0..come.len()).rev() {
            let paired = old[gone[a]].score(&new[come[b]]) + best[(a + 1) * width + b + 1];
            best[a * width + b] = paired.max(best[(a + 1) * width + b]).max(best[a * width + b + 1]);
        }
    }
    let (mut a, mut b, mut last) = (0, 0, (0, 0));
    let lone = |from: Pair, to: Pair, pairs: &mut Vec<Pair>| {
        if (from.0 + 1, from.1 + 1) == to && old[gone[from.0]].sort == new[come[from.1]].sort {
            pairs.push((gone[from.0], come[from.1]));
        }
    };
    while a < gone.len() && b < come.len() {
        let (here, score) = (best[a * width + b], old[gone[a]].score(&new[come[b]]));
        if score > 0.0 && here == score + best[(a + 1) * width + b + 1] {
            lone(last, (a, b), pairs);
            pairs.push((gone[a], come[b]));
            (a, b) = (a + 1, b + 1);
            last = (a, b);
        } else if here == best[(a + 1) * width + b] {
            a += 1;
        } else {
            b += 1;
        }
    }
    lone(last, (gone.len(), come.len()), pairs);
}
