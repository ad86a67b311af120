//! Plain text: a blank line between blocks, tabs between cells, and the notes at the end.

use crate::flow::{Block, Cell, Flow, Item, Piece};

pub(crate) fn write(flow: &Flow) -> String {
    let notes = (1..).zip(&flow.notes).map(|(number, note)| hanging(&format!("[{number}]"), note));
    let blocks: Vec<String> =
        flow.blocks.iter().map(block).chain(notes).filter(|it| !it.is_empty()).collect();
    blocks.join("\n\n") + "\n"
}

fn line(pieces: &[Piece]) -> String {
    pieces.iter().map(Piece::as_text).collect()
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph(paragraph) => line(&paragraph.pieces),
        Block::Code(pieces) => line(pieces),
        Block::Quote(blocks) => hanging("   ", blocks),
        Block::Rule => "---".into(),
        Block::List(list) => {
            joined(list.items.iter().map(|item: &Item| hanging(item.marker(), &item.blocks)), "\n")
        }
        Block::Table(table) => joined(table.rows.iter().map(|cells| row(cells)), "\n"),
    }
}

fn row(cells: &[Cell]) -> String {
    let mut columns = vec![String::new(); cells.last().map_or(0, |last| last.column + 1)];
    for cell in cells {
        let lines = cell.blocks.iter().flat_map(Block::lines).map(|pieces| line(&pieces));
        columns[cell.column] = joined(lines, " ").replace(['\n', '\t'], " ");
    }
    columns.join("\t")
}

/// The blocks after `marker`, with their later lines set in under the first.
fn hanging(marker: &str, blocks: &[Block]) -> String {
    let indent = format!("\n{}", " ".repeat(marker.chars().count() + 1));
    format!("{marker} {}", joined(blocks.iter().map(block), "\n").trim_start().replace('\n', &indent))
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
