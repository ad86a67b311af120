//! The file as it was read: where a block stood in it, and its source fitted to another place.

use thalabus_document::{Document, Enclosure, Node, Span, Tag};

use super::Markdown;
use super::habits::Habits;
use super::lines::{hanging, lead, line_end, line_start, next_line, without_prefix};
use super::read::{self, Definitions};
use crate::FormatError;
use crate::encoding::TextFile;

#[derive(Clone, Copy)]
pub(super) struct Original<'a> {
    markdown: &'a Markdown,
    pub file: &'a TextFile,
    pub text: &'a str,
    pub body: &'a Node,
}

/// The block that another descends from, by an edit, a move or a split.
#[derive(Clone, Copy)]
pub(super) struct Ancestor<'a> {
    pub node: &'a Node,
    pub origin: Enclosure,
    pub parent: &'a Node,
    pub index: usize,
}

impl Ancestor<'_> {
    pub fn start(&self) -> usize {
        self.origin.open.range().start
    }

    pub fn follows(&self, other: &Self) -> bool {
        std::ptr::eq(self.parent, other.parent) && self.index == other.index + 1
    }

    pub fn equals(&self, block: &Node) -> bool {
        self.node.props == block.props && self.node.body == block.body
    }
}

impl<'a> Original<'a> {
    pub fn new(markdown: &'a Markdown, document: &'a Document) -> Self {
        Self { markdown, file: &markdown.file, text: markdown.file.text(), body: document.original_body() }
    }

    pub fn source(self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn habits(self) -> &'a Habits {
        self.markdown.habits.get_or_init(|| Habits::of(self.body, self.text))
    }

    /// Reads an excerpt as if the file's link reference definitions came with it.
    pub fn read_excerpt(self, text: &str) -> Result<Vec<Node>, FormatError> {
        let definitions = || self.markdown.definitions.get_or_init(|| Definitions::of(self.text));
        read::blocks(text, &|label| definitions().address(label))
    }

    /// The blocks that hold an offset, outermost first.
    fn around(self, offset: u32) -> impl Iterator<Item = Ancestor<'a>> {
        let within = move |parent: &'a Node| {
            let children = parent.children();
            let after = children.partition_point(|it| it.origin.is_some_and(|it| it.open.start <= offset));
            let index = after.checked_sub(1)?;
            let origin = children[index].origin.filter(|origin| offset <= origin.close.end)?;
            Some(Ancestor { node: &children[index], origin, parent, index })
        };
        std::iter::successors(within(self.body), move |outer| within(outer.node))
    }

    pub fn ancestor(self, block: &Node) -> Option<Ancestor<'a>> {
        let origin = block.origin?;
        self.around(origin.open.start).find(|ancestor| ancestor.origin == origin)
    }

    /// The prefix of the containers that hold an offset.
    pub fn prefix_at(self, offset: usize) -> String {
        let holders = self.around(offset as u32).filter(|block| {
            matches!(block.node.tag(), Tag::Li | Tag::Blockquote | Tag::Aside)
                && block.origin.open.range().end <= offset
        });
        holders.last().map_or(String::new(), |it| hanging(lead(self.text, it.origin.open.range().end)))
    }

    /// The line ends and blank lines between a block and the one before it.
    pub fn gap_before(self, block: &Ancestor<'_>) -> Option<&'a str> {
        let previous = block.parent.children()[block.index.checked_sub(1)?].origin?;
        self.text.get(previous.close.range().end..line_start(self.text, block.start()))
    }

    /// Appends source with `prefix` on its later lines. Where that is their own they stay as they are,
    /// lazy or oddly spaced, unless they are to be made `regular`.
    pub fn copy(self, span: Span, prefix: &str, regular: bool, out: &mut String) {
        let source = self.source(span);
        let mut end = line_end(source, 0);
        let own = (end < source.len()).then(|| self.prefix_at(span.range().start + end));
        let Some(own) = own.filter(|own| regular || own != prefix) else { return out.push_str(source) };
        out.push_str(&source[..end]);
        while end < source.len() {
            let start = next_line(source, end);
            out.push_str(&source[end..start]);
            end = line_end(source, start);
            let line = without_prefix(&source[start..end], &own);
            out.extend([
                if line.is_empty() && end < source.len() { prefix.trim_end() } else { prefix },
                line,
            ]);
        }
    }
}
