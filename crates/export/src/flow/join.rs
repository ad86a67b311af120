//! Word keeps side by side what a reader sees as one paragraph, or as a clause and its sub-clauses.

use super::{Block, List, Paragraph};

/// Adds `block` to the paragraph that runs on into it, or to the clause that it lies in, or else at the end.
pub(super) fn append(blocks: &mut Vec<Block>, mut block: Block) {
    if let Block::Paragraph(next) = &mut block
        && let Some(open) = last_paragraph(blocks).filter(|last| last.runs_on)
    {
        open.pieces.append(&mut next.pieces);
        open.runs_on = next.runs_on;
        return;
    }
    match (blocks.last_mut(), &block) {
        (Some(Block::List(outer)), Block::List(inner))
            if outer.level.zip(inner.level).is_some_and(|(outer, inner)| outer < inner) =>
        {
            append(last_item(outer), block)
        }
        _ => blocks.push(block),
    }
}

fn last_item(list: &mut List) -> &mut Vec<Block> {
    &mut list.items.last_mut().expect("a list has an item").blocks
}

fn last_paragraph(blocks: &mut [Block]) -> Option<&mut Paragraph> {
    match blocks.last_mut()? {
        Block::Paragraph(paragraph) => Some(paragraph),
        Block::List(list) => last_paragraph(last_item(list)),
        _ => None,
    }
}
