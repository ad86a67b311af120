//! Paragraphs, lists and tables.

use super::definitions::{INDENT, LEVELS};
use super::{TEXT_WIDTH, Writer};
use crate::flow::{Block, Cell, List, Paragraph, Piece, Table};

const EMPTY_PARAGRAPH: &str = "<w:p><w:pPr></w:pPr></w:p>";

/// What the paragraphs at some place are like.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    style: Option<&'static str>,
    /// How many lists are around them.
    depth: usize,
    /// The list whose number they show.
    list: Option<usize>,
    bold: bool,
}

impl Setting {
    pub fn styled(style: &'static str) -> Self {
        Self { style: Some(style), ..Self::default() }
    }
}

impl Writer {
    /// The body, a cell or a note. Each ends with a paragraph.
    pub(super) fn story(&mut self, blocks: &[Block], setting: Setting) -> String {
        let xml = self.blocks(blocks, setting);
        if xml.ends_with("</w:p>") { xml } else { xml + EMPTY_PARAGRAPH }
    }

    fn blocks(&mut self, blocks: &[Block], setting: Setting) -> String {
        blocks.iter().map(|block| self.block(block, setting)).collect()
    }

    fn block(&mut self, block: &Block, setting: Setting) -> String {
        match block {
            Block::Paragraph(paragraph) => self.paragraph(paragraph, setting),
            Block::Code(pieces) => {
                let code = Paragraph { pieces: pieces.clone(), ..Paragraph::default() };
                self.paragraph(&code, Setting { style: Some("HTMLPreformatted"), ..setting })
            }
            Block::Quote(inside) => self.blocks(inside, Setting { style: Some("Quote"), ..setting }),
            Block::List(list) => self.list(list, setting),
            // Word merges tables that touch.
            Block::Table(table) => self.table(table) + EMPTY_PARAGRAPH,
            Block::Rule => {
                r#"<w:p><w:pPr><w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="auto"/></w:pBdr></w:pPr></w:p>"#.into()
            }
        }
    }

    fn paragraph(&mut self, paragraph: &Paragraph, setting: Setting) -> String {
        let style =
            paragraph.heading.map(|level| format!("Heading{level}")).or(setting.style.map(String::from));
        let level = setting.depth.clamp(1, LEVELS) - 1;
        let is_indented = setting.depth > 0 && setting.list.is_none();
        let properties = [
            style.map(|style| format!(r#"<w:pStyle w:val="{style}"/>"#)),
            setting
                .list
                .map(|id| format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{id}"/></w:numPr>"#)),
            paragraph.is_right_to_left().then(|| "<w:bidi/>".into()),
            is_indented.then(|| format!(r#"<w:ind w:left="{}"/>"#, INDENT * (level + 1))),
            paragraph.align.map(|align| format!(r#"<w:jc w:val="{}"/>"#, align.replace("justify", "both"))),
        ];
        let runs: String = paragraph.pieces.iter().map(|piece| self.piece(piece, setting.bold)).collect();
        format!("<w:p><w:pPr>{}</w:pPr>{runs}</w:p>", properties.into_iter().flatten().collect::<String>())
    }

    fn list(&mut self, list: &List, outer: Setting) -> String {
        let inner = Setting {
            style: outer.style.or(Some("ListParagraph")),
            depth: outer.depth + 1,
            list: None,
            ..outer
        };
        let id = (list.has_bullets() || list.start().is_some()).then(|| {
            self.lists.push(list.start());
            self.lists.len()
        });
        let mut xml = String::new();
        for item in &list.items {
            let (mut first, rest) = match item.blocks.as_slice() {
                [Block::Paragraph(first), rest @ ..] => {
                    (Paragraph { pieces: first.pieces.clone(), ..*first }, rest)
                }
                all => (Paragraph::default(), all),
            };
            if id.is_none() {
                first.pieces.insert(0, Piece::plain(format!("{} ", item.marker())));
            }
            xml += &self.paragraph(&first, Setting { list: id, ..inner });
            xml += &self.blocks(rest, inner);
        }
        xml
    }

    fn table(&mut self, table: &Table) -> String {
        let border =
            |side: &str| format!(r#"<w:{side} w:val="single" w:sz="4" w:space="0" w:color="999999"/>"#);
        let borders = ["top", "left", "bottom", "right", "insideH", "insideV"].map(border).concat();
        let grid = format!(r#"<w:gridCol w:w="{}"/>"#, TEXT_WIDTH / table.columns).repeat(table.columns);
        let mut xml = format!(
            r#"<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders>{borders}</w:tblBorders><w:tblCellMar><w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"#
        );
        // The cells that reach into this row, each with the row that it starts in.
        let mut open: Vec<(usize, &Cell)> = Vec::new();
        for (index, row) in table.rows.iter().enumerate() {
            let is_header = index == 0 && table.has_header;
            open.retain(|(start, cell)| index < start + cell.rows);
            open.extend(row.iter().map(|cell| (index, cell)));
            open.sort_by_key(|(_, cell)| cell.column);
            xml += if is_header { "<w:tr><w:trPr><w:tblHeader/></w:trPr>" } else { "<w:tr>" };
            for &(start, cell) in &open {
                let span = if cell.columns > 1 {
                    format!(r#"<w:gridSpan w:val="{}"/>"#, cell.columns)
                } else {
                    String::new()
                };
                let (merge, blocks) = match cell.rows {
                    1 => ("", cell.blocks.as_slice()),
                    _ if start == index => (r#"<w:vMerge w:val="restart"/>"#, cell.blocks.as_slice()),
                    _ => ("<w:vMerge/>", &[][..]),
                };
                let text = self.story(blocks, Setting { bold: is_header, ..Setting::styled("TableText") });
                xml += &format!("<w:tc><w:tcPr>{span}{merge}</w:tcPr>{text}</w:tc>");
            }
            xml += "</w:tr>";
        }
        xml + "</w:tbl>"
    }
}
