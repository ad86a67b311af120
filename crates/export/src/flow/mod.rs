//! A document reduced to what every output can show. It points into no source file.

mod join;
mod read;
mod text;

use std::rc::Rc;

use thalabus_document::MarkKind;

use crate::picture::Picture;

pub(crate) struct Flow {
    pub blocks: Vec<Block>,
    /// In the order of their references. Each has exactly one.
    pub notes: Vec<Vec<Block>>,
}

#[derive(PartialEq)]
pub(crate) enum Block {
    Paragraph(Paragraph),
    Code(Vec<Piece>),
    Quote(Vec<Block>),
    List(List),
    Table(Table),
    Rule,
}

#[derive(Default, PartialEq)]
pub(crate) struct Paragraph {
    pub heading: Option<usize>,
    /// "center", "right" or "justify".
    pub align: Option<&'static str>,
    pub pieces: Vec<Piece>,
    /// Its mark is hidden, so the next paragraph continues its line. Contracts set clause headings so.
    pub runs_on: bool,
}

#[derive(PartialEq)]
pub(crate) struct List {
    pub items: Vec<Item>,
    /// For a clause that is numbered by a heading style, its level in that numbering.
    pub level: Option<u8>,
}

#[derive(PartialEq)]
pub(crate) struct Item {
    /// `None` for a bullet.
    pub label: Option<String>,
    pub blocks: Vec<Block>,
}

#[derive(PartialEq)]
pub(crate) struct Table {
    pub columns: usize,
    /// Each has the cells that start in it. Together they fill the grid.
    pub rows: Vec<Vec<Cell>>,
    pub has_header: bool,
}

#[derive(PartialEq)]
pub(crate) struct Cell {
    pub column: usize,
    pub columns: usize,
    pub rows: usize,
    pub blocks: Vec<Block>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Piece {
    pub content: Content,
    /// Sorted, so a link comes first. Its address is safe to follow.
    pub marks: Vec<MarkKind>,
    pub change: Option<Change>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Inserted,
    Deleted,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Content {
    Text(String),
    /// `address` is safe to show, or empty.
    Image {
        alt: String,
        address: String,
        picture: Option<Rc<Picture>>,
    },
    /// An index of [`Flow::notes`].
    Note(usize),
    PageBreak,
}

impl Flow {
    /// The first heading. The file's own name may say more than its reader is meant to know.
    pub fn title(&self) -> String {
        let heading =
            self.blocks.iter().find(|it| matches!(it, Block::Paragraph(Paragraph { heading: Some(_), .. })));
        let standing = heading
            .iter()
            .flat_map(|it| it.lines())
            .flatten()
            .filter(|it| it.change != Some(Change::Deleted));
        let title: String = standing.map(|piece| piece.as_text()).collect();
        if title.trim().is_empty() { "Document".into() } else { title }
    }
}

impl Piece {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { content: Content::Text(text.into()), marks: Vec::new(), change: None }
    }

    /// What stands for it where only text can.
    pub fn as_text(&self) -> String {
        match &self.content {
            Content::Text(text) => text.clone(),
            Content::Image { alt, .. } if alt.trim().is_empty() => "[Image]".into(),
            Content::Image { alt, .. } => format!("[Image: {alt}]"),
            Content::Note(index) => format!("[{}]", index + 1),
            Content::PageBreak => String::new(),
        }
    }
}

impl Paragraph {
    pub fn is_right_to_left(&self) -> bool {
        let texts = self.pieces.iter().filter(|piece| matches!(piece.content, Content::Text(_)));
        let text: String = texts.map(Piece::as_text).collect();
        unicode_bidi::get_base_direction_full(text.as_str()) == unicode_bidi::Direction::Rtl
    }
}

impl Block {
    /// Its paragraphs, with those of its lists and tables, for a place that holds nothing else.
    pub fn lines(&self) -> Vec<Vec<Piece>> {
        let all = |blocks: &[Self]| blocks.iter().flat_map(Self::lines).collect::<Vec<_>>();
        match self {
            Self::Paragraph(Paragraph { pieces, .. }) | Self::Code(pieces) => vec![pieces.clone()],
            Self::Quote(blocks) => all(blocks),
            Self::Table(table) => table.rows.iter().flatten().flat_map(|cell| all(&cell.blocks)).collect(),
            Self::Rule => Vec::new(),
            Self::List(list) => {
                let labelled = |item: &Item| {
                    let mut lines = all(&item.blocks);
                    lines
                        .iter_mut()
                        .take(1)
                        .for_each(|line| line.insert(0, Piece::plain(format!("{} ", item.marker()))));
                    lines
                };
                list.items.iter().flat_map(labelled).collect()
            }
        }
    }
}

impl Item {
    pub fn marker(&self) -> &str {
        self.label.as_deref().unwrap_or("•")
    }
}

impl List {
    pub fn has_bullets(&self) -> bool {
        self.items.iter().all(|item| item.label.is_none())
    }

    /// Its first number, if its labels simply count: "3.", "4.", "5.".
    pub fn start(&self) -> Option<u32> {
        let start: u32 = self.items.first()?.label.as_ref()?.strip_suffix('.')?.parse().ok()?;
        let counts = |(number, item): (u64, &Item)| item.label == Some(format!("{number}."));
        (u64::from(start)..).zip(&self.items).all(counts).then_some(start)
    }
}
