//! Containers and the blocks in them.

use thalabus_document::{Aligned, Body, Node, Revision, Span, Tag, align};

use super::revisions::markers;
use super::{Writer, Written};

/// The side of a move made here that a paragraph is on.
fn own_move(paragraph: &Node) -> Option<(&'static str, &Revision)> {
    markers(&paragraph.mark).find(|(_, revision)| revision.moved.is_some() && !revision.is_imported())
}

fn ends_with_paragraph(container: &Node) -> bool {
    let last = container.children().iter().rfind(|block| !block.is_hidden());
    last.is_some_and(|last| last.is_paragraph() || last.tag() == Tag::Div && ends_with_paragraph(last))
}

impl Writer<'_, '_> {
    /// `old` is the block as it was read, unless it is new here or has come from another place.
    fn block(&mut self, old: Option<&Node>, new: &Node, opening: &str, out: &mut String) -> Written {
        self.in_copy = old.is_none();
        match (&new.body, new.origin) {
            (Body::Text(_), _) => self.paragraph(old, new, opening, out),
            (Body::Children(_), _) => self.container(old, new, out),
            (Body::Opaque(_), Some(origin)) if new.props.template.is_some() => {
                let read = origin.whole();
                let pending =
                    new.restyled.as_ref().map(|it| (&*it.revision, it.previous.template.unwrap_or(read)));
                out.push_str(&self.section(new.props.template.unwrap_or(read), pending, false)?);
                Ok(())
            }
            (Body::Opaque(_), Some(origin)) => {
                if old.is_some() || !self.is_second(origin.open, true) {
                    self.source.copy(origin.whole(), out);
                }
                Ok(())
            }
            (Body::Opaque(_), None) => Ok(()),
        }
    }

    fn paragraph(&mut self, old: Option<&Node>, new: &Node, opening: &str, out: &mut String) -> Written {
        let end_tag = self.open_paragraph(old, new, out)?;
        out.push_str(opening);
        self.inlines(new.inlines(), old.is_none(), out)?;
        out.extend([self.part.space_around(new.origin.map(|tags| tags.close))[0], &end_tag]);
        Ok(())
    }

    pub(super) fn container(&mut self, old: Option<&Node>, new: &Node, out: &mut String) -> Written {
        let closing = self.open_container(old, new, out)?;
        let inner = old.and_then(|old| old.origin).map(|origin| origin.inner()).unwrap_or_default();
        // Untouched source is copied in stretches, with whatever lies between its blocks.
        let mut untouched = Span { start: inner.start, end: inner.start };
        let mut moving: Option<((&str, &Revision), String)> = None;
        let needs_paragraph = !matches!(new.tag(), Tag::Table | Tag::Tbody | Tag::Tr | Tag::Div)
            && !ends_with_paragraph(new)
            && old.is_none_or(ends_with_paragraph);
        let mut trailing = new.children().iter().rev().take_while(|block| block.is_hidden()).count();
        let mut remaining = new.children().len();
        for aligned in align(old.map_or(&[], Node::children), new.children()) {
            let (before, after) = match aligned {
                Aligned::Same(block) => (Some(block), Some(block)),
                Aligned::Changed { old, new } => (Some(old), Some(new)),
                Aligned::Removed(old) => (Some(old), None),
                Aligned::Added(new) => (None, Some(new)),
            };
            let side = after.and_then(|block| own_move(block));
            let ends_move =
                moving.take_if(|(open, _)| Some(*open) != side && after.is_some_and(|it| !it.is_hidden()));
            let ends_blocks = needs_paragraph && after.is_some() && remaining == trailing;
            remaining -= usize::from(after.is_some());
            let span = before.and_then(|block| block.origin).map(|origin| origin.whole());
            if let (Aligned::Same(_), Some(span), None, false) = (aligned, span, &ends_move, ends_blocks) {
                untouched.end = span.end;
                continue;
            }
            untouched.end = span.map_or(untouched.end, |span| span.start);
            self.source.copy(untouched, out);
            untouched.end = span.map_or(untouched.end, |span| span.end);
            untouched.start = untouched.end;
            out.extend(ends_move.map(|(_, end)| end));
            if ends_blocks {
                out.push_str("<w:p/>");
                trailing = usize::MAX;
            }
            if let Some(before) = before.filter(|before| after.is_none() || before.is_paragraph()) {
                self.rescue_anchors(before, out);
            }
            let mut opening = String::new();
            if let (Some(side), None) = (side, &moving) {
                let (start, end) = self.move_range(side.0, side.1);
                (opening, moving) = (start, Some((side, end)));
            }
            match (aligned, after, span) {
                (Aligned::Same(_), _, Some(span)) => self.source.copy(span, out),
                (_, Some(after), _) => self.block(before.map(AsRef::as_ref), after, &opening, out)?,
                _ => {}
            }
        }
        self.source.copy(Span { end: inner.end, ..untouched }, out);
        out.extend(moving.map(|(_, end)| end));
        if needs_paragraph && trailing == 0 {
            out.push_str("<w:p/>");
        }
        out.push_str(&closing);
        Ok(())
    }
}
