//! A flow as a Typst program. The document's text appears in it only inside string literals.

use std::collections::BTreeSet;
use std::rc::Rc;

use thalabus_document::MarkKind;

use crate::flow::{Block, Cell, Change, Content, Flow, Paragraph, Piece, Table};
use crate::picture::Picture;

/// Typst refuses a longer address.
const LONGEST_LINK: usize = 8000;
/// A table with more columns than this is set in smaller type.
const ROOMY_COLUMNS: usize = 6;

pub(super) struct Script<'a> {
    flow: &'a Flow,
    /// The file of each is named by its index.
    pub pictures: Vec<Rc<Picture>>,
    /// All that it prints.
    pub characters: BTreeSet<char>,
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// Expressions as one piece of content.
fn sequence(parts: impl Iterator<Item = String>) -> String {
    parts.fold(String::from("["), |content, part| content + "#" + &part + ";") + "]"
}

fn direction(blocks: &[Block]) -> &'static str {
    if matches!(blocks.first(), Some(Block::Paragraph(first)) if first.is_right_to_left()) {
        "rtl"
    } else {
        "ltr"
    }
}

impl<'a> Script<'a> {
    pub fn new(flow: &'a Flow) -> Self {
        Self { flow, pictures: Vec::new(), characters: BTreeSet::new() }
    }

    pub fn program(&mut self) -> String {
        let mut program =
            format!("#set document(title: {})\n{}", literal(&self.flow.title()), include_str!("page.typ"));
        let turn = "#pagebreak(weak: true)\n";
        for block in &self.flow.blocks {
            // Typst turns the page only between the outermost blocks.
            let Block::Paragraph(paragraph) = block else {
                program += &format!("#{};\n", self.block(block));
                continue;
            };
            for (index, pieces) in
                paragraph.pieces.split(|piece| piece.content == Content::PageBreak).enumerate()
            {
                program += if index > 0 { turn } else { "" };
                if !pieces.is_empty() {
                    program += &format!("#{};\n", self.paragraph(paragraph, pieces));
                }
            }
        }
        program
    }

    fn blocks(&mut self, blocks: &[Block]) -> String {
        sequence(blocks.iter().map(|block| self.block(block)))
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Paragraph(paragraph) => self.paragraph(paragraph, &paragraph.pieces),
            Block::Code(pieces) => format!("code({})", self.pieces(pieces)),
            Block::Quote(inside) => format!("quotation({})", self.blocks(inside)),
            Block::Table(table) => self.table(table),
            Block::Rule => "line(length: 100%, stroke: 0.5pt)".into(),
            Block::List(list) => sequence(list.items.iter().map(|item| {
                format!(
                    "item({}, {}, {})",
                    direction(&item.blocks),
                    self.text(item.marker()),
                    self.blocks(&item.blocks)
                )
            })),
        }
    }

    fn paragraph(&mut self, paragraph: &Paragraph, pieces: &[Piece]) -> String {
        let text = self.pieces(pieces);
        let block = match paragraph.heading {
            Some(level) => format!("heading(level: {level}, {text})"),
            None => format!("par(justify: {}, {text})", paragraph.align == Some("justify")),
        };
        let block = match paragraph.align.filter(|&align| align != "justify") {
            Some(align) => format!("align({align}, {block})"),
            None => block,
        };
        format!("text(dir: {}, {block})", if paragraph.is_right_to_left() { "rtl" } else { "ltr" })
    }

    fn table(&mut self, table: &Table) -> String {
        let mut arguments = format!("columns: ({})", column_shares(table));
        for (index, row) in table.rows.iter().enumerate() {
            let is_header = index == 0 && table.has_header;
            let cell = |cell: &Cell| {
                let Cell { column, columns, rows, blocks } = cell;
                let text = self.blocks(blocks);
                let text = if is_header { format!("strong({text})") } else { text };
                format!("table.cell(x: {column}, y: {index}, colspan: {columns}, rowspan: {rows}, {text}),")
            };
            let cells: String = row.iter().map(cell).collect();
            arguments += if index == 0 { "," } else { "" };
            arguments += &if is_header { format!("table.header({cells}),") } else { cells };
        }
        let scale = (ROOMY_COLUMNS as f64 / table.columns as f64).clamp(0.4, 1.0);
        format!("text(size: {scale:.2}em, table(inset: 0.45em, {arguments}))")
    }

    fn pieces(&mut self, pieces: &[Piece]) -> String {
        sequence(pieces.iter().map(|piece| self.piece(piece)))
    }

    fn piece(&mut self, piece: &Piece) -> String {
        let content = match &piece.content {
            Content::Image { alt, picture: Some(picture), .. } => {
                self.pictures.push(picture.clone());
                let (name, [width, _]) = (self.pictures.len() - 1, picture.size());
                format!(
                    "box(layout(room => image(\"/{name}\", width: calc.min(room.width, {width:.2}pt), alt: {})))",
                    literal(alt)
                )
            }
            Content::Note(index) => {
                let lines: Vec<Vec<Piece>> = self.flow.notes[*index].iter().flat_map(Block::lines).collect();
                format!("footnote({})", self.pieces(&lines.join(&Piece::plain("\n"))))
            }
            _ => self.text(&piece.as_text()),
        };
        let marked = piece.marks.iter().rev().fold(content, |inside, mark| match mark {
            MarkKind::Link(address) if address.len() <= LONGEST_LINK => {
                format!("link({}, {inside})", literal(address))
            }
            MarkKind::Link(_) | MarkKind::Wrapper => inside,
            MarkKind::Bold => format!("text(weight: \"bold\", {inside})"),
            MarkKind::Italic => format!("emph({inside})"),
            MarkKind::Underline => format!("underline({inside})"),
            MarkKind::Strike => format!("strike({inside})"),
            MarkKind::Highlight => format!("highlight({inside})"),
            MarkKind::Subscript => format!("sub({inside})"),
            MarkKind::Superscript => format!("super({inside})"),
            MarkKind::Code => format!("mono({inside})"),
        });
        match piece.change {
            Some(Change::Inserted) => format!("inserted({marked})"),
            Some(Change::Deleted) => format!("deleted({marked})"),
            None => marked,
        }
    }

    fn text(&mut self, text: &str) -> String {
        self.characters.extend(text.chars());
        format!("text({})", literal(&text.replace('\t', "    ")))
    }
}

/// Columns with more text get more room, though less than in proportion.
fn column_shares(table: &Table) -> String {
    let mut longest = vec![1; table.columns];
    for cell in table.rows.iter().flatten().filter(|cell| cell.columns == 1) {
        let length = cell
            .blocks
            .iter()
            .flat_map(Block::lines)
            .flatten()
            .map(|piece| piece.as_text().chars().count())
            .sum();
        longest[cell.column] = longest[cell.column].max(length);
    }
    longest
        .into_iter()
        .map(|length: usize| format!("{:.1}fr,", (length.clamp(4, 100) as f64).sqrt()))
        .collect()
}
