//! Blocks one after another: the gaps between them, and the containers that prefix their lines.

use thalabus_document::{Body, Node, Span, Tag};

use super::{code, lists};
use crate::FormatError;
use crate::markdown::lines::{INDENTATION, hanging, lead, next_line};
use crate::markdown::meaning::is_blank;
use crate::markdown::original::{Ancestor, Original};
use crate::markdown::{is_html, may_be_html, refuse};

pub(super) struct Printer<'a> {
    pub original: Original<'a>,
    pub out: String,
    /// What each new line starts with.
    pub prefix: String,
    /// Whether to give up the source's layout, and keep only its inline spelling.
    pub afresh: bool,
}

/// A block that has been printed.
#[derive(Clone, Copy)]
struct Previous<'a> {
    block: &'a Node,
    /// Only if it has kept its tag and its layout.
    ancestor: Option<Ancestor<'a>>,
    is_aligned: bool,
    list_sign: Option<char>,
}

impl<'a> Printer<'a> {
    pub fn new(original: Original<'a>, head: &str) -> Self {
        Self { original, out: head.into(), prefix: String::new(), afresh: false }
    }

    pub fn body(&mut self, blocks: &[&Node], afresh: impl Fn(&Node) -> bool) -> Result<(), FormatError> {
        self.flow(blocks, None, false, &afresh)
    }

    /// The inside of a quotation, item or footnote whose marker has just been printed.
    pub fn contents(&mut self, container: &Node, is_tight: bool) -> Result<(), FormatError> {
        let inner = hanging(self.line());
        let outer = std::mem::replace(&mut self.prefix, inner);
        let blocks: Vec<&Node> =
            container.children().iter().map(AsRef::as_ref).filter(|block| !is_blank(block)).collect();
        // A box counts as one only with white space after it.
        let is_task = container.attribute("checked").is_some();
        if blocks.is_empty()
            && !is_task
            && self.original.ancestor(container).is_none_or(|old| !old.equals(container))
        {
            self.out.truncate(self.out.trim_end_matches(INDENTATION).len());
        }
        let afresh = self.afresh;
        self.flow(&blocks, Some(container), is_tight, &|_| afresh)?;
        if let Some(origin) = container.origin.filter(|_| !afresh) {
            self.copy(origin.close);
        }
        self.prefix = outer;
        Ok(())
    }

    pub fn line(&self) -> &str {
        lead(&self.out, self.out.len())
    }

    pub fn copy(&mut self, span: Span) {
        self.original.copy(span, &self.prefix, self.afresh, &mut self.out);
    }

    /// Ends the line, and leaves the prefix of the next to the caller.
    pub fn end_line(&mut self, leave_blank_line: bool) {
        let line_end = self.original.file.line_end();
        if leave_blank_line {
            self.out.extend([line_end, self.prefix.trim_end()]);
        }
        self.out.push_str(line_end);
    }

    /// Whether the block had the present prefix in the source.
    pub fn has_prefix_of(&self, old: &Ancestor<'_>) -> bool {
        !self.afresh && self.original.prefix_at(old.start()) == self.prefix
    }

    /// Whether the block's source, printed from here, would be indented as it was.
    pub fn is_aligned_with(&self, old: &Ancestor<'_>) -> bool {
        let (now, then) = (self.line(), lead(self.original.text, old.start()));
        self.has_prefix_of(old) && (now == then || hanging(now) == hanging(then))
    }

    fn flow(
        &mut self,
        blocks: &[&Node],
        container: Option<&Node>,
        is_tight: bool,
        afresh: &dyn Fn(&Node) -> bool,
    ) -> Result<(), FormatError> {
        let mut previous: Option<Previous<'_>> = None;
        for (index, &block) in blocks.iter().enumerate() {
            let (old, next) = (self.original.ancestor(block), blocks.get(index + 1).copied());
            self.afresh = afresh(block) || old.is_some_and(|old| next.is_some() && code::is_unclosed(&old));
            let alike = old.filter(|old| old.node.tag() == block.tag() && !self.afresh);
            match (previous, container) {
                (Some(previous), _) => self.separate(previous, block, old, alike, is_tight),
                (None, Some(container)) => self.begin(container, block, alike),
                (None, None) => self.indent(alike),
            }
            let list_sign = block
                .tag()
                .is_list()
                .then(|| self.list_sign(block, previous.and_then(|it| it.list_sign), next));
            let keeps_sign = list_sign.is_none() || list_sign == self.source_sign(block);
            let is_aligned = old.is_some_and(|old| self.is_aligned_with(&old));
            match old {
                Some(old) if keeps_sign && is_aligned && old.equals(block) => {
                    self.out.push_str(self.original.source(old.origin.whole()));
                }
                _ => self.block(block, old, list_sign)?,
            }
            self.afresh = afresh(block);
            previous = Some(Previous { block, ancestor: alike, is_aligned, list_sign });
        }
        Ok(())
    }

    /// What lies between a container's marker and its first block.
    fn begin(&mut self, container: &Node, first: &Node, old: Option<Ancestor<'_>>) {
        match (old.filter(|old| old.index == 0 && old.parent.origin == container.origin), container.origin) {
            (Some(old), Some(origin)) => self.copy(Span::new(origin.open.range().end, old.start())),
            // Whatever follows a task's box on its line is text.
            _ if container.attribute("checked").is_some() && (first.tag() != Tag::P || is_html(first)) => {
                self.end_line(false);
                self.indent(None);
            }
            _ if self.out.ends_with(INDENTATION) => {}
            _ => self.out.push(' '),
        }
    }

    fn separate(
        &mut self,
        previous: Previous<'_>,
        block: &Node,
        old: Option<Ancestor<'_>>,
        alike: Option<Ancestor<'_>>,
        is_tight: bool,
    ) {
        let were_neighbours = alike.zip(previous.ancestor).is_some_and(|(old, before)| old.follows(&before));
        let has_blank_line = |gap: &str| next_line(gap, 0) < gap.len();
        let gap = old.and_then(|old| self.original.gap_before(&old));
        match gap.filter(|gap| were_neighbours || !self.afresh && !is_tight && has_blank_line(gap)) {
            Some(gap) if old.is_some_and(|old| self.has_prefix_of(&old)) => self.out.push_str(gap),
            Some(gap) => self.end_line(has_blank_line(gap)),
            None => self.end_line(!(is_tight && can_follow_directly(previous.block, block, alike))),
        }
        let absorbs = |tag: Tag| tag.is_list() || tag == Tag::Aside || tag == Tag::Pre && block.tag() == tag;
        self.indent(
            alike.filter(|_| were_neighbours && previous.is_aligned || !absorbs(previous.block.tag())),
        );
    }

    /// Starts a block's line with the indentation that it had, or else with the prefix.
    pub fn indent(&mut self, old: Option<Ancestor<'_>>) {
        let own = old.filter(|old| self.has_prefix_of(old)).map(|old| lead(self.original.text, old.start()));
        let own = own.filter(|lead| lead.chars().all(|char| matches!(char, ' ' | '\t' | '>')));
        self.out.push_str(own.unwrap_or(&self.prefix));
    }

    fn block(
        &mut self,
        block: &Node,
        old: Option<Ancestor<'_>>,
        sign: Option<char>,
    ) -> Result<(), FormatError> {
        match (&block.body, block.tag(), block.origin, sign) {
            (Body::Text(_), Tag::Pre, ..) => self.code_block(block, old)?,
            (Body::Text(_), tag, ..) if tag.holds_text() => self.paragraph(block, old)?,
            (Body::Opaque(_), Tag::Hr, origin, _) => self.rule(origin.map(|origin| origin.whole())),
            (Body::Opaque(_), _, Some(origin), _) => self.copy(origin.whole()),
            (Body::Children(_), _, _, Some(sign)) => self.list(block, old, sign)?,
            (Body::Children(_), Tag::Table, ..) => self.table(block, old)?,
            (Body::Children(_), Tag::Blockquote | Tag::Aside, Some(origin), _) => {
                self.copy(origin.open);
                self.contents(block, false)?;
            }
            (Body::Children(_), Tag::Aside, None, _) if let Some(label) = block.attribute("label") => {
                self.out.extend(["[^", label, "]: "]);
                self.contents(block, false)?;
            }
            (Body::Children(_), Tag::Blockquote, None, _) => {
                self.out.push_str("> ");
                self.contents(block, false)?;
            }
            (_, tag, ..) => {
                return refuse(format!(
                    "Markdown has no {tag} element. Use paragraphs, headings, lists, quotations, code or tables."
                ));
            }
        }
        Ok(())
    }

    fn rule(&mut self, source: Option<Span>) {
        let rule = source.map_or(self.original.habits().rule.as_str(), |span| self.original.source(span));
        // A bullet of the same sign would become part of the rule.
        let follows_bullet = self.line().contains(['-', '*']);
        self.out.push_str(if follows_bullet { "___" } else { rule });
    }
}

/// Whether `block` can begin on the line after `previous`, which keeps a list tight.
fn can_follow_directly(previous: &Node, block: &Node, old: Option<Ancestor<'_>>) -> bool {
    match (previous.tag(), block.tag()) {
        _ if may_be_html(previous) => false,
        (Tag::P, Tag::Ul | Tag::Ol) => lists::can_interrupt(block),
        (Tag::P, Tag::Pre) => old.is_none_or(|old| !old.origin.open.is_empty()),
        (Tag::P, Tag::Blockquote) | (Tag::Pre, _) => true,
        (before, after) => before.is_list() && after.is_list(),
    }
}
