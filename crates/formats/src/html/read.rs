//! Elements to blocks. Only white space lies between the blocks of a container.

use thalabus_document::{Enclosure, Node, Props, Span, Tag};

use super::elements::{Role, block_props};
use super::nesting::Element;
use super::runs::inlines;
use super::tokens::{Attributes, is_space};
use crate::text::unmarked;

pub(super) fn block(source: &str, element: &Element) -> Node {
    let template = Some(element.tags.open);
    let holds_blocks = element.children.iter().any(|child| child.is_block);
    let node = match element.role {
        Role::Rule => Node::opaque(Tag::Hr, "rule", ""),
        Role::Block(tag) if !(tag.holds_text() && holds_blocks) => {
            let attributes = std::cell::LazyCell::new(|| Attributes::of(&source[element.tags.open.range()]));
            let props = Props { template, ..block_props(tag, |name| attributes.get(name)) };
            if tag.holds_text() {
                let span = text_span(source, element.tags, tag == Tag::Pre);
                Node::paragraph(props, inlines(source, span, &element.children, tag == Tag::Pre))
            } else {
                Node::container(props, children(source, element, tag))
            }
        }
        // A link, a `font` or a heading around blocks only groups them.
        _ => Node::container(Props { template, ..Tag::Div.into() }, children(source, element, Tag::Div)),
    };
    node.read_from(element.tags)
}

/// The inside of a paragraph without the white space at its edges, which a browser does not show.
pub(super) fn text_span(source: &str, tags: Enclosure, is_preformatted: bool) -> Span {
    let inner = tags.inner();
    if !is_preformatted {
        return trimmed(source, inner);
    }
    let first_line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| source[inner.range()].starts_with(end));
    Span { start: inner.start + first_line_end.map_or(0, str::len) as u32, ..inner }
}

fn trimmed(source: &str, span: Span) -> Span {
    let rest = source[span.range()].trim_start_matches(is_space);
    let start = span.end as usize - rest.len();
    Span::new(start, start + rest.trim_end_matches(is_space).len())
}

fn children(source: &str, parent: &Element, tag: Tag) -> Vec<Node> {
    let inner = parent.tags.inner();
    let (mut blocks, mut start, mut first) = (Vec::new(), inner.start, 0);
    for (index, child) in parent.children.iter().enumerate().filter(|(_, child)| child.is_block) {
        let span = Span { start, end: child.tags.open.start };
        loose_text(source, span, &parent.children[first..index], &mut blocks);
        blocks.push(block(source, child));
        (start, first) = (child.tags.close.end, index + 1);
    }
    loose_text(source, Span { start, ..inner }, &parent.children[first..], &mut blocks);
    let takes_text =
        tag.is_cell() || matches!(tag, Tag::Li | Tag::Dt | Tag::Dd | Tag::Caption | Tag::Figcaption);
    if takes_text && blocks.iter().all(Node::is_hidden) {
        blocks.insert(0, Node::bare(Vec::new()).read_from(unmarked(Span { end: inner.start, ..inner })));
    }
    blocks
}

/// What lies between two blocks is a bare paragraph. Comments and scripts at its edges stand apart,
/// so that they stay when it goes.
fn loose_text(source: &str, span: Span, mut elements: &[Element], blocks: &mut Vec<Node>) {
    let hidden = |span: Span| Node::opaque(Tag::Div, "", "").read_from(Enclosure::solid(span));
    let mut span = trimmed(source, span);
    while let [first, rest @ ..] = elements
        && first.role == Role::Sealed("")
        && first.tags.open.start == span.start
    {
        blocks.push(hidden(first.tags.whole()));
        (span, elements) = (trimmed(source, Span { start: first.tags.close.end, ..span }), rest);
    }
    let mut trailing = Vec::new();
    while let [rest @ .., last] = elements
        && last.role == Role::Sealed("")
        && last.tags.close.end == span.end
    {
        trailing.push(hidden(last.tags.whole()));
        (span, elements) = (trimmed(source, Span { end: last.tags.open.start, ..span }), rest);
    }
    let inlines = inlines(source, span, elements, false);
    if inlines.iter().any(|inline| inline.is_visible()) {
        blocks.push(Node::bare(inlines).read_from(unmarked(span)));
    } else if !span.is_empty() {
        blocks.push(hidden(span));
    }
    blocks.extend(trailing.into_iter().rev());
}
