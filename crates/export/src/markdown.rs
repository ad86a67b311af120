//! Markdown, through the editor's own writer, which checks that what it wrote means what was given.

use thalabus_document::{AtomKind, Inline, Mark, MarkKind, Mode, Node, Props, Style, Tag};
use thalabus_formats::{Format, FormatError, Source, blank};

use crate::flow::{Block, Content, Flow, List, Piece, Table};

pub(crate) fn write(flow: &Flow) -> Result<Vec<u8>, FormatError> {
    let note = |(number, note): (usize, &Vec<Block>)| {
        let attributes = [("role", "footnote".into()), ("label", number.to_string())];
        Node::container(props(Tag::Aside, attributes), blocks(note))
    };
    let nodes = blocks(&flow.blocks).into_iter().chain((1..).zip(&flow.notes).map(note)).collect();
    let source = Source::open(Format::Markdown, blank(Format::Markdown))?;
    let mut transaction = source.read()?.edit(Mode::Direct);
    transaction.insert(&[0], 0, nodes, None, None);
    source.write(&transaction.finish().document)
}

fn props<const N: usize>(tag: Tag, attributes: [(&str, String); N]) -> Props {
    Props { attributes: attributes.map(|(name, value)| (name.to_owned(), value)).into(), ..tag.into() }
}

fn blocks(blocks: &[Block]) -> Vec<Node> {
    blocks.iter().flat_map(block).collect()
}

fn block(block: &Block) -> Vec<Node> {
    match block {
        Block::Paragraph(paragraph) => {
            let inlines = inlines(&paragraph.pieces);
            let tag = paragraph.heading.map_or(Tag::P, Tag::heading);
            Vec::from_iter((!inlines.is_empty()).then(|| Node::paragraph(tag, inlines)))
        }
        Block::Code(pieces) => {
            let code: String = pieces.iter().map(Piece::as_text).collect();
            let inlines = (!code.is_empty()).then(|| Inline::new(code.as_str(), Style::default()));
            vec![Node::paragraph(Tag::Pre, Vec::from_iter(inlines))]
        }
        Block::Quote(inside) => vec![Node::container(Tag::Blockquote, blocks(inside))],
        Block::List(it) => list(it),
        Block::Table(it) => vec![table(it)],
        Block::Rule => vec![Node::opaque(Tag::Hr, "rule", "")],
    }
}

/// Markdown cannot count "(a)" or "12.3", so those items become paragraphs that start with their labels.
fn list(list: &List) -> Vec<Node> {
    let props = match list.start() {
        _ if list.has_bullets() => Tag::Ul.into(),
        Some(1) => Tag::Ol.into(),
        Some(start) if start < 1_000_000 => props(Tag::Ol, [("start", start.to_string())]),
        _ => return list.items.iter().flat_map(|item| labelled(item.marker(), &item.blocks)).collect(),
    };
    let item = |item: &crate::flow::Item| {
        let mut inside = blocks(&item.blocks);
        let is_tight = inside.iter().skip(1).all(|block| block.tag().is_list());
        inside
            .iter_mut()
            .filter(|first| is_tight && first.tag() == Tag::P)
            .for_each(|first| first.props.bare = true);
        Node::container(Tag::Li, inside)
    };
    vec![Node::container(props, list.items.iter().map(item))]
}

fn labelled(label: &str, inside: &[Block]) -> Vec<Node> {
    let (first, rest) = match inside {
        [Block::Paragraph(first), rest @ ..] => (first.pieces.as_slice(), rest),
        all => (&[][..], all),
    };
    let line = inlines(&[&[Piece::plain(format!("{label} "))], first].concat());
    std::iter::once(Node::paragraph(Tag::P, line)).chain(blocks(rest)).collect()
}

/// A merged cell's text stands once, in its first column, and the first row is always the header.
fn table(table: &Table) -> Node {
    let row = |(index, cells): (usize, &Vec<crate::flow::Cell>)| {
        let cell = |column: usize| {
            let inside = cells.iter().filter(|cell| cell.column == column).flat_map(|cell| &cell.blocks);
            let lines: Vec<Vec<Piece>> = inside.flat_map(Block::lines).collect();
            let text = Node::bare(inlines(&lines.join(&Piece::plain("\n"))));
            Node::container(if index == 0 { Tag::Th } else { Tag::Td }, [text])
        };
        Node::container(Tag::Tr, (0..table.columns).map(cell))
    };
    Node::container(Tag::Table, table.rows.iter().enumerate().map(row))
}

/// Markdown drops white space at a paragraph's ends.
fn inlines(pieces: &[Piece]) -> Vec<Inline> {
    let shows = |piece: &Piece| !piece.as_text().trim().is_empty();
    let (Some(first), Some(last)) = (pieces.iter().position(shows), pieces.iter().rposition(shows)) else {
        return Vec::new();
    };
    let inline = |at: usize| {
        let piece = &pieces[at];
        let style = Style { marks: piece.marks.iter().cloned().map(Mark::from).collect(), template: None };
        let image = |source: String, alt: &str| AtomKind::Image { source, alt: alt.replace('\n', " ") };
        let atom = match &piece.content {
            Content::Image { alt, picture: Some(picture), .. } => image(picture.data_address(), alt),
            Content::Image { alt, address, .. } if !address.is_empty() => image(address.clone(), alt),
            Content::Note(index) => AtomKind::NoteReference { label: (index + 1).to_string() },
            _ => {
                let text = piece.as_text();
                let text = if at == first { text.trim_start() } else { &text };
                let text = if at == last { text.trim_end() } else { text };
                return (!text.is_empty()).then(|| Inline::new(text, style));
            }
        };
        let marks = style.marks.into_iter().filter(|mark| mark.kind != MarkKind::Code).collect();
        Some(Inline::new(atom, Style { marks, template: None }))
    };
    (first..=last).filter_map(inline).collect()
}
