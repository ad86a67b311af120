//! Blocks back to markup. What was not edited is copied, and new blocks are indented like their neighbours.

use std::sync::Arc;

use thalabus_document::{Aligned, Body, Document, Enclosure, Node, Span, Tag, align};

use super::elements::{Role, role};
use super::open_ends::may_omit_end_tag;
use super::output::Output;
use super::read::text_span;
use super::tokens::{is_blank, is_space};
use crate::encoding::TextFile;
use crate::text::{Layout, Slot};

pub(super) fn page(file: &TextFile, document: &Document) -> String {
    let original = document.original_body();
    let tags = original.origin.unwrap_or_default();
    let mut writer = Writer { out: Output::new(file), original, indent_step: indent_step(file.text()) };
    writer.out.copy(tags.open);
    writer.children(original, document.body(), file.line_end(), tags.close);
    writer.out.copy(tags.close);
    writer.out.text
}

/// The indentation of the first line that has any.
fn indent_step(source: &str) -> &str {
    let mut indents = source.lines().filter_map(|line| {
        let (indent, _) = line.split_once('<')?;
        (!indent.is_empty() && is_blank(indent)).then_some(indent)
    });
    indents.next().unwrap_or_default()
}

struct Writer<'a> {
    out: Output<'a>,
    original: &'a Node,
    indent_step: &'a str,
}

impl<'a> Writer<'a> {
    /// `line` is the line end and indentation of a child, if the others give no model. `end_tag` comes next.
    fn children(&mut self, old: &Node, new: &Node, line: &str, end_tag: Span) {
        let (before, after) = (old.children(), new.children());
        let is_moved_whole = old.id != new.id
            && before.len() == after.len()
            && before.iter().zip(after).all(|(old, new)| old.origin == new.origin);
        let aligned = if is_moved_whole {
            before.iter().zip(after).map(|(old, new)| Aligned::Changed { old, new }).collect()
        } else {
            align(before, after)
        };
        let inner = old.origin.unwrap_or_default().inner();
        let layout = Layout::new(self.out.file.text(), inner, &aligned, line);
        self.siblings(&layout.slots, &self.out.orphaned_end_tags(&aligned), new, end_tag);
        self.out.push(layout.last_gap);
    }

    fn siblings(&mut self, slots: &[Slot<'_>], orphans: &[(usize, Span)], parent: &Node, end_tag: Span) {
        let mut orphans = orphans.iter().peekable();
        let mut follows_bare = self.has_lost_its_blocks(parent);
        for (index, slot) in slots.iter().enumerate() {
            let (block, next) = (slot.block, slots.get(index + 1));
            // Two bare paragraphs in a row would run together.
            let is_bare = block.props.bare && !follows_bare;
            let is_empty_wrapper =
                self.has_lost_its_blocks(block) && block.children().iter().all(|it| it.is_hidden());
            if !block.is_hidden() && !is_empty_wrapper {
                follows_bare = is_bare && !block.inlines().is_empty();
            }
            let follower = next.map_or(Some(end_tag), |next| self.start_in_place(next));
            let is_followed_as_before =
                slot.old.and(block.origin).zip(follower).is_some_and(|(tags, next)| {
                    let between = self.out.file.text().get(tags.close.end as usize..next.start as usize);
                    between.is_some_and(is_blank)
                });
            let is_closed_by_next = match next {
                Some(next) => next.block.tag() == block.tag() && !next.block.props.bare,
                None => parent.tag() != Tag::Div,
            };
            let stays_open = is_followed_as_before || is_closed_by_next && may_omit_end_tag(block);
            while let Some(&(_, tag)) = orphans.next_if(|(preceding, _)| *preceding == index) {
                self.out.copy(tag);
            }
            self.out.push(slot.gap);
            match block.origin {
                Some(tags) if slot.is_same && is_bare == block.props.bare => {
                    self.out.note_written(tags.open);
                    self.out.copy(tags.whole());
                    if !stays_open {
                        self.out.implied_end_tags(block);
                    }
                }
                _ if is_bare => {
                    let end = block.origin.filter(|_| is_followed_as_before).map(|tags| tags.close.start);
                    self.out.inlines(block.inlines(), false, end);
                }
                _ => self.element(slot, stays_open),
            }
        }
        orphans.for_each(|&(_, tag)| self.out.copy(tag));
    }

    /// Of a link or other inline element that is a container only because it held blocks.
    fn has_lost_its_blocks(&self, block: &Node) -> bool {
        let is_inline = |tag: Span| role(&self.out.name(tag).to_ascii_lowercase()) == Role::Inline;
        block.tag() == Tag::Div
            && block.props.template.is_some_and(is_inline)
            && block.children().iter().all(|child| child.props.bare || child.is_hidden())
    }

    /// The start tag of a block that stands where it stood, under the same name.
    fn start_in_place(&self, slot: &Slot<'_>) -> Option<Span> {
        let old = slot.old.filter(|old| old.props == slot.block.props)?;
        Some(old.origin?.open)
    }

    fn element(&mut self, slot: &Slot<'_>, stays_open: bool) {
        let block = slot.block;
        if let Body::Opaque(_) = block.body {
            return self.out.push(block.origin.map_or("<hr>", |tags| self.out.source(tags.whole())));
        }
        let starts_file = self.out.text.is_empty();
        let name = self.start_tag(block);
        let own = block.origin.filter(|tags| self.out.name(tags.open) == name);
        let stays_open = stays_open && !(block.tag() == Tag::Pre && block.text().ends_with(is_space));
        let end_tag = own.map(|tags| tags.close).filter(|close| !close.is_empty() || stays_open);
        let indent = slot.gap.rsplit_once(['\r', '\n']).map(|(_, indent)| indent);
        let line = indent.or(starts_file.then_some("")).map(|it| [self.out.file.line_end(), it].concat());
        let inner_line = line.as_ref().map_or(String::new(), |line| [line, self.indent_step].concat());
        match block.origin.and_then(|tags| slot.old.or_else(|| self.as_read(tags))) {
            _ if block.is_paragraph() => self.paragraph(block, slot.old.is_some()),
            Some(old) => self.children(old, block, &inner_line, end_tag.unwrap_or_default()),
            None => self.new_children(block, line.as_deref().unwrap_or_default(), &inner_line),
        }
        match end_tag {
            Some(end_tag) => self.out.copy(end_tag),
            None => self.out.end_tag(name),
        }
    }

    /// Returns the element's name.
    fn start_tag(&mut self, block: &Node) -> &'a str {
        let tag = block.tag();
        let Some(template) = block.props.template else {
            let numbers = ["start", "colspan", "rowspan"].map(|name| Some((name, block.attribute(name)?)));
            let class = block.attribute("language").map(|language| format!("language-{language}"));
            let attributes = numbers.into_iter().chain([class.as_deref().map(|class| ("class", class))]);
            self.out.start_tag(tag.name(), attributes.flatten());
            if let Some(checked) = block.attribute("checked") {
                let state = if checked == "true" { " checked" } else { "" };
                self.out.text.extend(["<input type=\"checkbox\" disabled", state, "> "]);
            }
            return tag.name();
        };
        let spelled = self.out.name(template);
        let is_kept = match role(&spelled.to_ascii_lowercase()) {
            Role::Block(read) if block.is_paragraph() || !read.holds_text() => read == tag,
            _ => tag == Tag::Div,
        };
        let name = if is_kept { spelled } else { tag.name() };
        let unwanted: &[&str] = if !is_kept && tag.is_list() { &["start", "type", "reversed"] } else { &[] };
        self.out.copy_start_tag(template, name, unwanted);
        name
    }

    /// The block that a moved one is a copy of.
    fn as_read(&self, tags: Enclosure) -> Option<&'a Node> {
        let mut node = self.original;
        while node.origin != Some(tags) {
            let starts_by =
                |child: &Arc<Node>| child.origin.is_some_and(|it| it.open.start <= tags.open.start);
            node = node.children()[..node.children().partition_point(starts_by)].last()?;
        }
        Some(node)
    }

    /// Blocks go on lines of their own, and bare text straight after the start tag.
    fn new_children(&mut self, container: &Node, line: &str, inner_line: &str) {
        let slots: Vec<Slot<'_>> = (container.children().iter())
            .map(|block| {
                let gap = if block.props.bare { "" } else { inner_line };
                Slot { gap, block, old: None, is_same: false }
            })
            .collect();
        self.siblings(&slots, &[], container, Span::default());
        if slots.last().is_some_and(|last| !last.block.props.bare) {
            self.out.push(line);
        }
    }

    /// With the white space that its tags had inside them. After a join they come from two paragraphs.
    fn paragraph(&mut self, block: &Node, is_in_place: bool) {
        let (source, is_preformatted) = (self.out.file.text(), block.tag() == Tag::Pre);
        let is_alike = |tag: Span| self.out.name(tag).eq_ignore_ascii_case("pre") == is_preformatted;
        let lead = block.props.template.filter(|&tag| is_alike(tag)).map(|open| {
            let close = block.origin.filter(|it| it.open == open).map(|it| it.close);
            let close = close.unwrap_or(Span::new(source.len(), source.len()));
            Span { start: open.end, end: text_span(source, Enclosure { open, close }, is_preformatted).start }
        });
        let own = block.origin.filter(|tags| block.props.template.is_some() && is_alike(tags.open));
        let trail = own
            .map(|tags| Span { start: text_span(source, tags, is_preformatted).end, end: tags.close.start });
        let lead = lead.unwrap_or_default();
        self.out.copy(lead);
        let start = self.out.text.len();
        let end =
            block.origin.filter(|_| is_in_place).map(|tags| trail.map_or(tags.close.start, |it| it.start));
        self.out.inlines(block.inlines(), is_preformatted, end);
        // A browser drops the first line end of a `pre`.
        if is_preformatted && lead.is_empty() && self.out.text[start..].starts_with(['\r', '\n']) {
            self.out.text.insert_str(start, self.out.file.line_end());
        }
        self.out.copy(trail.unwrap_or_default());
    }
}
