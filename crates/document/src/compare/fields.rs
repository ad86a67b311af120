//! Fields that run over several blocks, such as a table of contents.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::pairing::Pairing;
use super::{Comparer, Gist, Side};
use crate::{FieldEdge, Inline, Node};

/// The units that a field covers, and the instructions in the first of them.
type LongField = (RangeInclusive<usize>, String);

fn live_inlines(blocks: &[Arc<Node>]) -> impl Iterator<Item = &Inline> {
    let inlines = blocks.iter().flat_map(|block| block.descendants()).flat_map(Node::inlines);
    inlines.filter(|inline| inline.tracking.deleted.is_none())
}

impl Comparer<'_> {
    pub(super) fn long_fields(
        &mut self,
        side: Side,
        blocks: &[Arc<Node>],
        units: &[Range<usize>],
    ) -> Vec<LongField> {
        let (mut fields, mut first, mut depth) = (Vec::new(), 0, 0_usize);
        for (index, unit) in units.iter().enumerate() {
            first = if depth == 0 { index } else { first };
            for edge in live_inlines(&blocks[unit.clone()]).filter_map(Inline::field_edge) {
                depth = (depth + usize::from(edge == FieldEdge::Begin))
                    .saturating_sub(usize::from(edge == FieldEdge::End));
            }
            if depth == 0 && first < index {
                let atoms = live_inlines(&blocks[units[first].clone()]).filter(|it| it.atom().is_some());
                let instructions = atoms.filter_map(|atom| match self.atom_gist(side, atom) {
                    Gist::Instruction(text) => Some(text),
                    _ => None,
                });
                fields.push((first..=index, instructions.collect()));
            }
        }
        fields
    }
}

impl Pairing {
    /// Word cannot track one end of a field alone, so a field whose ends do not both stay is replaced whole.
    pub fn part_fields(&mut self, old: &[LongField], new: &[LongField]) {
        let stays = |(old, said): &LongField, (new, says): &LongField| {
            let ends = [(*old.start(), *new.start()), (*old.end(), *new.end())];
            said == says && ends.iter().all(|pair| self.pairs.binary_search(pair).is_ok())
        };
        let gone: Vec<_> = old.iter().filter(|a| !new.iter().any(|b| stays(a, b))).collect();
        let come: Vec<_> = new.iter().filter(|b| !old.iter().any(|a| stays(a, b))).collect();
        let is_clear = |(a, b): &(usize, usize)| {
            !gone.iter().any(|it| it.0.contains(a)) && !come.iter().any(|it| it.0.contains(b))
        };
        self.pairs.retain(is_clear);
        self.moves.retain(is_clear);
    }
}
