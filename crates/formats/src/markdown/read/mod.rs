//! Source to blocks. A block's origin runs from its first mark to the end of its last line, so that
//! only line ends and prefixes lie between blocks.

mod code;
mod front_matter;
mod html;
mod inlines;
mod table;

use std::borrow::Cow;
use std::collections::HashMap;
use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag as Markup};
use thalabus_document::{Enclosure, Node, Span, Tag};

use super::SYNTAX;
use super::lines::{INDENTATION, LINE_ENDS, PREFIX, line_end, skip};
use crate::FormatError;
use crate::error::DEEPEST_NESTING;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_FOOTNOTES);

/// More spaces than this after a list marker begin a code block.
const WIDEST_MARKER_GAP: usize = 4;

/// The addresses that a file's reference links stand for.
pub(super) struct Definitions(HashMap<String, String>);

impl Definitions {
    pub fn of(text: &str) -> Self {
        let text = with_line_feeds(text);
        let parser = Parser::new_ext(&text[front_matter::length(&text)..], OPTIONS);
        let definitions = parser.reference_definitions().iter();
        Self(definitions.map(|(label, link)| (fold_case(label), link.dest.to_string())).collect())
    }

    pub fn address(&self, label: &str) -> Option<String> {
        self.0.get(&fold_case(label)).cloned()
    }
}

fn fold_case(label: &str) -> String {
    label.to_lowercase().to_uppercase()
}

/// The parser does not take a lone carriage return for a line end everywhere. Offsets stay as they are.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.match_indices('\r').all(|(at, _)| text[at..].starts_with("\r\n")) {
        return text.into();
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n").into()
}

/// `address` supplies the link reference definitions that lie outside `text`.
pub(super) fn blocks(text: &str, address: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Node>, FormatError> {
    let text = with_line_feeds(text);
    let start = front_matter::length(&text);
    let resolve = |link: BrokenLink<'_>| Some((address(&link.reference)?.into(), "".into()));
    let events = Parser::new_with_broken_link_callback(&text[start..], OPTIONS, Some(resolve))
        .into_offset_iter()
        .map(|(event, range)| (event, start + range.start..start + range.end));
    let events: Box<dyn Iterator<Item = _>> = Box::new(events);
    let events = events.peekable();
    let mut reader = Reader { text: &text, events, depth: 0, quotations: 0, in_table: false, task: None };
    let (mut blocks, _) = reader.blocks(start..text.len())?;
    blocks.splice(..0, front_matter::block(&text[..start]));
    Ok(blocks)
}

type Events<'a> = Peekable<Box<dyn Iterator<Item = (Event<'a>, Range<usize>)> + 'a>>;

struct Reader<'a> {
    text: &'a str,
    events: Events<'a>,
    depth: usize,
    /// How many of the containers are quotations.
    quotations: usize,
    in_table: bool,
    /// The box that the paragraph just read began with.
    task: Option<Task>,
}

#[derive(Clone, Copy)]
struct Task {
    is_checked: bool,
    end: usize,
}

impl Reader<'_> {
    /// The blocks up to the end of the present container, whose inside is `range`.
    fn blocks(&mut self, mut range: Range<usize>) -> Result<(Vec<Node>, Option<Task>), FormatError> {
        if self.depth > DEEPEST_NESTING {
            return Err(FormatError::too_deep());
        }
        self.depth += 1;
        let (mut blocks, mut task) = (Vec::new(), None);
        while self.events.peek().is_some_and(|(event, _)| !matches!(event, Event::End(_))) {
            let block = self.block()?;
            if let Some(found) = self.task.take() {
                (task, range.start) = (Some(found), found.end);
            }
            if let Some(span) = block.origin.map(Enclosure::whole) {
                blocks.extend(self.definitions(range.start..span.range().start));
                range.start = span.range().end;
                blocks.push(block);
            }
        }
        self.events.next();
        self.depth -= 1;
        blocks.extend(self.definitions(range));
        Ok((blocks, task))
    }

    /// The parser reports nothing for link reference definitions: they are what it passes over.
    fn definitions(&self, gap: Range<usize>) -> Option<Node> {
        let start = gap.start + self.text.get(gap.clone())?.find('[')?;
        let last = self.text[..gap.end].trim_end_matches([' ', '\t', '>', '\n', '\r']).len();
        let origin = Enclosure::solid(Span::new(start, line_end(self.text, last)));
        Some(with_attribute(Node::opaque(Tag::Div, "", "").read_from(origin), SYNTAX, "definitions"))
    }

    fn block(&mut self) -> Result<Node, FormatError> {
        let Some((event, range)) = self.events.next_if(|(event, _)| !inlines::is_inline(event)) else {
            let mut paragraph = self.paragraph()?;
            paragraph.props.bare = true;
            return Ok(paragraph);
        };
        let text = self.text;
        match event {
            Event::Start(Markup::Paragraph) => {
                let paragraph = self.paragraph();
                self.events.next();
                paragraph
            }
            Event::Start(Markup::Heading { level, .. }) => {
                let (inlines, inner) = self.inlines()?;
                self.events.next();
                let end = line_end(text, text[..range.end].trim_end_matches(LINE_ENDS).len());
                let origin = enclosing(range.start..end, inner.unwrap_or(end..end));
                Ok(Node::paragraph(Tag::heading(level as usize), inlines).read_from(origin))
            }
            Event::Start(Markup::CodeBlock(kind)) => Ok(self.code_block(&kind, range)),
            Event::Start(Markup::HtmlBlock) => Ok(self.html_block(range)),
            Event::Start(Markup::Table(alignments)) => self.table(&alignments, range.start),
            Event::Start(Markup::BlockQuote(_)) => self.quotation(range),
            Event::Start(Markup::List(start)) => self.list(start),
            Event::Start(Markup::FootnoteDefinition(label)) => {
                let colon = range.start + text[range.clone()].find("]:").map_or(0, |at| at + 2);
                let open = range.start..skip(text, colon, &INDENTATION);
                let (blocks, _) = self.blocks(open.end..range.end)?;
                let note = with_attribute(self.container(Tag::Aside, open, blocks), "role", "footnote");
                Ok(with_attribute(note, "label", &label))
            }
            _ => {
                let line = Span::new(range.start, line_end(text, range.start));
                Ok(Node::opaque(Tag::Hr, "rule", "").read_from(Enclosure::solid(line)))
            }
        }
    }

    /// It has no origin if a task's box is all there is.
    fn paragraph(&mut self) -> Result<Node, FormatError> {
        let (inlines, inner) = self.inlines()?;
        let origin = inner.map(|inner| enclosing(inner.start..line_end(self.text, inner.end), inner));
        Ok(Node { origin, ..Node::paragraph(Tag::P, inlines) })
    }

    fn quotation(&mut self, range: Range<usize>) -> Result<Node, FormatError> {
        let open = range.start..range.start + if self.text[range.start..].starts_with("> ") { 2 } else { 1 };
        self.quotations += 1;
        let (blocks, _) = self.blocks(open.end..range.end)?;
        self.quotations -= 1;
        let mut quotation = self.container(Tag::Blockquote, open, blocks);
        // Lines that hold only its marker belong to it.
        let end = line_end(self.text, self.text[..range.end].trim_end().len());
        if let Some(origin) = &mut quotation.origin {
            origin.close.end = origin.close.end.max(end as u32);
        }
        Ok(quotation)
    }

    fn list(&mut self, start: Option<u64>) -> Result<Node, FormatError> {
        let mut items = Vec::new();
        self.depth += 1;
        while let Some((Event::Start(Markup::Item), range)) = self.events.next() {
            items.push(self.item(range)?);
        }
        self.depth -= 1;
        let at = items.first().and_then(|item| item.origin).map_or(0, |origin| origin.open.range().start);
        let list = self.container(if start.is_some() { Tag::Ol } else { Tag::Ul }, at..at, items);
        Ok(match start {
            None | Some(1) => list,
            Some(start) => with_attribute(list, "start", &start.to_string()),
        })
    }

    fn item(&mut self, range: Range<usize>) -> Result<Node, FormatError> {
        let text = self.text;
        // The parser counts an item's indentation in columns, which after a tab reaches the line before.
        let start = skip(text, skip(text, text.ceil_char_boundary(range.start), &LINE_ENDS), &PREFIX);
        let marker_end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count() + 1;
        let mut content = skip(text, marker_end, &INDENTATION);
        if content - marker_end > WIDEST_MARKER_GAP || content == line_end(text, content) {
            content = content.min(marker_end + 1);
        }
        let (blocks, task) = self.blocks(content..range.end)?;
        let item = self.container(Tag::Li, start..task.map_or(content, |task| task.end), blocks);
        Ok(match task {
            Some(task) => with_attribute(item, "checked", &task.is_checked.to_string()),
            None => item,
        })
    }

    /// One that is empty gets a paragraph to type in.
    fn container(&self, tag: Tag, open: Range<usize>, mut blocks: Vec<Node>) -> Node {
        let last = blocks.last().and_then(|block| block.origin);
        let inner = open.end..last.map_or(open.end, |origin| origin.close.range().end);
        if blocks.is_empty() {
            blocks.push(Node::bare(Vec::new()));
        }
        Node::container(tag, blocks).read_from(enclosing(open.start..line_end(self.text, inner.end), inner))
    }
}

fn enclosing(whole: Range<usize>, inner: Range<usize>) -> Enclosure {
    Enclosure { open: Span::new(whole.start, inner.start), close: Span::new(inner.end, whole.end) }
}

fn with_attribute(mut node: Node, name: &str, value: &str) -> Node {
    node.props.attributes.insert(name.into(), value.into());
    node
}
