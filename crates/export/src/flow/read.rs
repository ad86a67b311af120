//! From a document's blocks to those of a flow.

use std::collections::HashMap;
use std::sync::Arc;

use thalabus_document::{Body, Dialect, Document, ElementId, Grid, Labels, Node, Tag, Tracking, fold_lists};
use thalabus_formats::look::{Align, Look, Place};

use super::join::append;
use super::{Block, Cell, Flow, Item, List, Paragraph, Piece, Table};
use crate::picture::Pictures;

/// Contracts number their clauses with heading styles. One with more text than this is set as a clause.
const LONGEST_HEADING: usize = 100;

pub(super) struct Reader<'a, 'p> {
    pub document: &'a Document,
    pub labels: Labels,
    /// Of a Word document, with the place of the story that is being read.
    pub look: Option<(Look, Place)>,
    pub pictures: &'a mut Pictures<'p>,
    /// Notes and text boxes.
    pub stories: HashMap<&'a ElementId, &'a Node>,
    /// Markdown's notes, which lie in the body, by their labels in lower case.
    pub definitions: HashMap<String, &'a Node>,
    /// The notes that the body has referred to, with their indices.
    pub numbered: HashMap<&'a ElementId, usize>,
    pub notes: Vec<Vec<Block>>,
    pub in_note: bool,
}

fn is_definition(node: &Node) -> bool {
    node.tag() == Tag::Aside && node.attribute("role") == Some("footnote")
}

impl Flow {
    /// Headers come once before the body, and footers once after it.
    pub fn of(document: &Document, look: Option<Look>, pictures: &mut Pictures<'_>) -> Self {
        let definitions = || document.body().descendants().filter(|node| is_definition(node));
        let mut reader = Reader {
            document,
            labels: document.labels(),
            look: look.map(|look| (look.clone(), look.story(document.body()))),
            pictures,
            stories: document.stories().iter().map(|story| (&story.id, story.as_ref())).collect(),
            definitions: definitions()
                .filter_map(|it| Some((it.attribute("label")?.to_lowercase(), it)))
                .collect(),
            numbered: HashMap::new(),
            notes: Vec::new(),
            in_note: false,
        };
        let mut blocks = reader.margins(Tag::Header);
        blocks.extend((!blocks.is_empty()).then_some(Block::Rule));
        blocks.extend(reader.children(document.body(), &Tracking::default()));
        reader.in_note = true;
        let unreferenced: Vec<&Node> =
            definitions().filter(|it| !reader.numbered.contains_key(&it.id)).collect();
        for note in unreferenced {
            let label = Some(format!("[{}]", note.attribute("label").unwrap_or_default()));
            let item = Item { label, blocks: reader.children(note, &note.tracking) };
            blocks.push(Block::List(List { items: vec![item], level: None }));
        }
        let footers = reader.margins(Tag::Footer);
        blocks.extend((!footers.is_empty()).then_some(Block::Rule).into_iter().chain(footers));
        Self { blocks, notes: reader.notes }
    }
}

impl Reader<'_, '_> {
    /// Each different block once. A page number alone means nothing in another layout.
    fn margins(&mut self, tag: Tag) -> Vec<Block> {
        let mut distinct = Vec::new();
        for story in self.document.stories().iter().filter(|story| story.tag() == tag) {
            for block in self.story(story, &Tracking::default()) {
                let has_words =
                    block.lines().iter().flatten().any(|piece| piece.as_text().contains(char::is_alphabetic));
                if has_words && !distinct.contains(&block) {
                    distinct.push(block);
                }
            }
        }
        distinct
    }

    pub(super) fn story(&mut self, story: &Node, outer: &Tracking) -> Vec<Block> {
        let inner = self.look.as_ref().map(|(look, _)| (look.clone(), look.story(story)));
        let around = std::mem::replace(&mut self.look, inner);
        let blocks = self.children(story, outer);
        self.look = around;
        blocks
    }

    fn children(&mut self, container: &Node, outer: &Tracking) -> Vec<Block> {
        let mut blocks = Vec::new();
        for node in fold_lists(container.children()).iter() {
            if !node.is_hidden() && !is_definition(node) && node.attribute("role") != Some("front-matter") {
                let mut own = Vec::new();
                self.block(node, container, &node.tracking.within(outer), &mut own);
                own.into_iter().for_each(|block| append(&mut blocks, block));
            }
        }
        blocks
    }

    fn block(&mut self, node: &Node, container: &Node, tracking: &Tracking, blocks: &mut Vec<Block>) {
        match (&node.body, node.tag()) {
            (Body::Text(_), _) => self.paragraph(node, container, tracking, blocks),
            (Body::Opaque(_), Tag::Hr) => blocks.push(Block::Rule),
            (Body::Opaque(opaque), _) => {
                let text =
                    if opaque.text.is_empty() { format!("[{}]", opaque.label) } else { opaque.text.clone() };
                blocks.push(Block::Paragraph(Paragraph {
                    pieces: vec![Piece::plain(text)],
                    ..Paragraph::default()
                }));
            }
            (_, Tag::Ul | Tag::Ol) => blocks.extend(self.list(node, tracking)),
            (_, Tag::Table) => self.table(node, tracking, blocks),
            (_, Tag::Blockquote | Tag::Dd) => blocks.push(Block::Quote(self.children(node, tracking))),
            _ => blocks.extend(self.children(node, tracking)),
        }
    }

    fn paragraph(&mut self, node: &Node, container: &Node, tracking: &Tracking, blocks: &mut Vec<Block>) {
        // An item's label is the list's to show.
        let label = self.labels.get(&node.id).filter(|_| !node.props.bare).cloned();
        let look = self.look.as_ref().map(|(look, place)| (look.clone(), look.paragraph(place, &node.props)));
        let runs_on = look.as_ref().is_some_and(|(_, paragraph)| paragraph.look.mark.hidden);
        let is_clause = self.document.dialect == Dialect::Word
            && (runs_on
                || node.text().chars().count() > LONGEST_HEADING
                || label.as_ref().is_some_and(|it| it.ends_with(')')));
        let heading = node.tag().heading_level().filter(|_| !is_clause);
        let (mut pieces, boxes) = self.pieces(node, look.as_ref(), heading.is_some(), tracking);
        let align = match look.map(|(_, paragraph)| paragraph.look.align) {
            Some(Align::Center) => Some("center"),
            Some(Align::Justify) => Some("justify"),
            _ => node.attribute("align").or(container.attribute("align")),
        };
        let align = ["center", "right", "justify"].into_iter().find(|known| Some(*known) == align);
        let is_blank = pieces.iter().all(|piece| piece.is_blank());
        if let Some(label) = label.as_ref().filter(|_| heading.is_some()) {
            pieces.insert(0, Piece::plain(format!("{label} ")));
        }
        let code = (node.tag() == Tag::Pre).then(|| pieces.clone());
        let paragraph = Block::Paragraph(Paragraph { heading, align, pieces, runs_on });
        match (code, label) {
            (_, None) if is_blank => {}
            (Some(pieces), _) => blocks.push(Block::Code(pieces)),
            (_, label @ Some(_)) if heading.is_none() => {
                let level = node.props.list.as_ref().map(|item| item.level);
                blocks
                    .push(Block::List(List { items: vec![Item { label, blocks: vec![paragraph] }], level }));
            }
            _ if node.tag() == Tag::Blockquote => blocks.push(Block::Quote(vec![paragraph])),
            _ => blocks.push(paragraph),
        }
        blocks.extend(boxes.into_iter().filter(|inside| !inside.is_empty()).map(Block::Quote));
    }

    fn list(&mut self, list: &Node, outer: &Tracking) -> Option<Block> {
        let start: u64 = list.attribute("start").and_then(|start| start.parse().ok()).unwrap_or(1);
        let counts = list.tag() == Tag::Ol && self.document.dialect != Dialect::Word;
        let shown = list.children().iter().filter(|item| !item.is_hidden());
        let item = |(number, item): (u64, &Arc<Node>)| {
            let (tracking, mut blocks) = (item.tracking.within(outer), Vec::new());
            self.block(item, list, &tracking, &mut blocks);
            if let (Some(checked), Some(Block::Paragraph(first))) =
                (item.attribute("checked"), blocks.first_mut())
            {
                first.pieces.insert(0, Piece::plain(if checked == "true" { "☒ " } else { "☐ " }));
            }
            Item {
                label: if counts { Some(format!("{number}.")) } else { self.labels.get(&item.id).cloned() },
                blocks,
            }
        };
        let items: Vec<Item> = (start..).zip(shown).map(item).collect();
        (!items.is_empty()).then_some(Block::List(List { items, level: None }))
    }

    fn table(&mut self, table: &Node, outer: &Tracking, blocks: &mut Vec<Block>) {
        for caption in table.children().iter().filter(|child| child.tag() == Tag::Caption) {
            blocks.extend(self.children(caption, outer));
        }
        let grid = Grid::as_written(table);
        let mut taken = vec![vec![false; grid.columns]; grid.rows.len()];
        let mut rows: Vec<Vec<Cell>> = grid.rows.iter().map(|_| Vec::new()).collect();
        let is_header =
            |cell: &thalabus_document::Cell<'_>| cell.node.tag() == Tag::Th && cell.rows.len() == 1;
        let has_header = rows.len() > 1 && !grid.row(0).is_empty() && grid.row(0).iter().all(is_header);
        for cell in grid.cells.iter().filter(|cell| cell.covered_by.is_none()) {
            let (row, column) = (cell.rows.start, cell.columns.start);
            let inside = self
                .children(cell.node, &cell.node.tracking.within(&grid.rows[row].1.tracking.within(outer)));
            // In a malformed table, cells overlap.
            let columns = cell.columns.clone().take_while(|&column| !taken[row][column]).count();
            if columns == 0 {
                rows[row].last_mut().map_or(&mut *blocks, |last| &mut last.blocks).extend(inside);
                continue;
            }
            taken[cell.rows.clone()].iter_mut().for_each(|row| row[column..column + columns].fill(true));
            rows[row].push(Cell { column, columns, rows: cell.rows.len(), blocks: inside });
        }
        for (row, taken) in rows.iter_mut().zip(taken) {
            let gaps = (0..grid.columns).filter(|&column| !taken[column]);
            row.extend(gaps.map(|column| Cell { column, columns: 1, rows: 1, blocks: Vec::new() }));
            row.sort_by_key(|cell| cell.column);
        }
        blocks.extend((!grid.cells.is_empty()).then_some(Block::Table(Table {
            columns: grid.columns,
            rows,
            has_header,
        })));
    }
}
