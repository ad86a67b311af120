//! A paragraph's content: wrappers outermost, then revisions, then runs.

use quick_xml::escape::partial_escape;
use thalabus_document::{AtomKind, Content, Enclosure, Inline, Mark, MarkKind, Span, Tracking};

use super::copies::is_proposed;
use super::revisions::markers;
use super::{Writer, Written};
use crate::docx::fields::link_instruction;

/// Characters that have an element of their own.
const SPECIAL: [(char, &str); 4] = [
    ('\t', "<w:tab/>"),
    ('\n', "<w:br/>"),
    ('\u{2011}', "<w:noBreakHyphen/>"),
    ('\u{AD}', "<w:softHyphen/>"),
];

/// The mark, at this depth, that is written around runs and not among their properties.
fn wrapper(inline: &Inline, depth: usize) -> Option<&Mark> {
    let wraps = |mark: &&Mark| match mark.origin {
        Some(tags) => !tags.open.is_empty(),
        None => matches!(mark.kind, MarkKind::Link(_)),
    };
    inline.style.marks.iter().filter(wraps).nth(depth)
}

/// The start tag of the run that it was read in; `None` if it is new, and empty if it lay between runs.
fn run_of(inline: &Inline) -> Option<Span> {
    inline.origin.map(|origin| origin.run).or_else(|| inline.range_key().map(|_| Span::default()))
}

/// A bookmark or a spelling flag, which is never tracked.
fn is_marker(inline: &Inline) -> bool {
    run_of(inline).is_some_and(Span::is_empty) && !inline.is_visible()
}

fn is_struck(tracking: &Tracking) -> bool {
    tracking.deleted.as_ref().is_some_and(|revision| revision.moved.is_none())
}

pub(super) fn text_element(name: &str, text: &str, out: &mut String) {
    let space = if text.trim().len() == text.len() { "" } else { r#" xml:space="preserve""# };
    out.extend(["<w:", name, space, ">", &partial_escape(text), "</w:", name, ">"]);
}

impl Writer<'_, '_> {
    /// `displaced` says that the paragraph is not where it was read.
    pub(super) fn inlines(&mut self, inlines: &[Inline], displaced: bool, out: &mut String) -> Written {
        inlines
            .split(Inline::is_section_break)
            .try_for_each(|inlines| self.wrapped(inlines, 0, displaced, out))
    }

    fn wrapped(&mut self, inlines: &[Inline], depth: usize, displaced: bool, out: &mut String) -> Written {
        for group in inlines.chunk_by(|a, b| wrapper(a, depth) == wrapper(b, depth)) {
            let closing = match wrapper(&group[0], depth) {
                Some(Mark { origin: Some(tags), .. }) => self.open_wrapper(*tags, out)?,
                Some(Mark { kind: MarkKind::Link(address), .. }) => self.open_link(address, group, out)?,
                _ => {
                    self.revised(group, displaced, out)?;
                    continue;
                }
            };
            self.wrapped(group, depth + 1, displaced, out)?;
            out.push_str(&closing);
        }
        Ok(())
    }

    fn open_wrapper(&mut self, tags: Enclosure, out: &mut String) -> Result<String, crate::FormatError> {
        let closing = self.source.copied(tags.close);
        let mut shell = self.source.copied(tags.open) + &closing;
        if !self.spent.insert(tags.open.start) {
            shell = self.renumbered(&shell)?;
        }
        let [[before, _], [inside, _]] = [tags.open, tags.close].map(|tag| self.part.space_around(Some(tag)));
        out.extend([before, &shell[..shell.len() - closing.len()]]);
        Ok(inside.to_owned() + &closing)
    }

    /// A new link is a field, since `w:ins` cannot hold `w:hyperlink`. It comes and goes with its text.
    fn open_link(
        &mut self,
        address: &str,
        text: &[Inline],
        out: &mut String,
    ) -> Result<String, crate::FormatError> {
        let slots = || text.iter().filter(|inline| inline.is_visible()).map(|inline| &inline.tracking);
        let tracking = Tracking {
            inserted: slots().map(|it| it.inserted.clone()).reduce(|all, one| one.and(all)).flatten(),
            deleted: slots().map(|it| it.deleted.clone()).reduce(|all, one| one.and(all)).flatten(),
        };
        let edge = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
        self.tracked(&tracking, out, |_, out| {
            out.extend([&edge("begin"), "<w:r>"]);
            let name = if is_struck(&tracking) { "delInstrText" } else { "instrText" };
            text_element(name, &link_instruction(address), out);
            out.extend(["</w:r>", &edge("separate")]);
            Ok(())
        })?;
        let mut closing = String::new();
        self.tracked(&tracking, &mut closing, |_, out| {
            out.push_str(&edge("end"));
            Ok(())
        })?;
        Ok(closing)
    }

    fn tracked(
        &mut self,
        tracking: &Tracking,
        out: &mut String,
        content: impl FnOnce(&mut Self, &mut String) -> Written,
    ) -> Written {
        let mut closing = String::new();
        for (name, revision) in markers(tracking) {
            out.extend(["<w:", name, &self.revision_attributes(revision), ">"]);
            closing.insert_str(0, &format!("</w:{name}>"));
        }
        content(self, out)?;
        out.push_str(&closing);
        Ok(())
    }

    fn revised(&mut self, mut inlines: &[Inline], displaced: bool, out: &mut String) -> Written {
        while let Some(first) = inlines.first() {
            let tracking = if is_marker(first) { &Tracking::default() } else { &first.tracking };
            // Markers between two pieces of one revision stay inside it.
            let alike = inlines.iter().take_while(|it| is_marker(it) || it.tracking == *tracking);
            let last = alike.enumerate().filter(|(_, it)| !is_marker(it) || !tracking.is_pending()).last();
            let group;
            (group, inlines) = inlines.split_at(last.map_or(1, |(index, _)| index + 1));
            let same_run = |a: &Inline, b: &Inline| {
                (run_of(a), &a.style, &a.restyled) == (run_of(b), &b.style, &b.restyled)
            };
            self.tracked(tracking, out, |this, out| {
                group.chunk_by(same_run).try_for_each(|run| this.run(run, displaced, out))
            })?;
        }
        Ok(())
    }

    fn run(&mut self, inlines: &[Inline], displaced: bool, out: &mut String) -> Written {
        let start = run_of(&inlines[0]).map_or("<w:r>", |span| self.part.slice(span));
        let has_content = !start.is_empty() && !start.ends_with("/>");
        let [before, inside] = self.part.space_around(run_of(&inlines[0]));
        out.extend([before, start]);
        if has_content {
            out.push_str(inside);
            self.write_run_properties(&inlines[0], out)?;
        }
        let mut after = "";
        for inline in inlines {
            let [before, next] = self.part.space_around(inline.origin.map(|origin| origin.span));
            out.extend((!has_content || !out.ends_with(char::is_whitespace)).then_some(before));
            self.run_content(inline, displaced, out)?;
            after = next;
        }
        if has_content {
            out.push_str(after);
            let name = start[1..].split(|char: char| char == '>' || char.is_whitespace()).next();
            out.extend(["</", name.unwrap_or_default(), ">"]);
        }
        Ok(())
    }

    fn run_content(&mut self, inline: &Inline, displaced: bool, out: &mut String) -> Written {
        let (struck, displaced) = (is_struck(&inline.tracking), displaced || is_proposed(inline));
        match (&inline.content, inline.uncut_span()) {
            (Content::Text(_), Some(span)) => out.push_str(&respelt(self.part.slice(span), struck)),
            (Content::Atom(atom), Some(span)) if atom.kind == AtomKind::Hidden && !displaced => {
                out.push_str(&respelt(&self.source.copied(span), struck));
            }
            (Content::Atom(_), Some(span)) => out.push_str(&respelt(&self.placed(span, displaced)?, struck)),
            (Content::Atom(atom), None) => self.comment_anchor(atom, out),
            (Content::Text(text), None) => {
                let name = if struck { "delText" } else { "t" };
                // In text that was read from a `w:t` these characters stood for themselves.
                let special = |char: char| SPECIAL.iter().find(|it| it.0 == char && inline.origin.is_none());
                for piece in text.split_inclusive(|char| special(char).is_some()) {
                    let end = piece.chars().next_back().and_then(special);
                    let plain = &piece[..piece.len() - end.map_or(0, |(char, _)| char.len_utf8())];
                    if !plain.is_empty() {
                        text_element(name, plain, out);
                    }
                    out.extend(end.map(|(_, markup)| *markup));
                }
            }
        }
        Ok(())
    }
}

/// An element under the name that it has in a deletion, or outside one.
pub(super) fn respelt(element: &str, struck: bool) -> std::borrow::Cow<'_, str> {
    let end = element.find(|char: char| matches!(char, '>' | '/') || char.is_whitespace()).unwrap_or(0);
    let (prefix, name) = element.get(1..end).and_then(|name| name.split_once(':')).unwrap_or_default();
    let name = match (name, struck) {
        ("t", true) => "delText",
        ("instrText", true) => "delInstrText",
        ("delText", false) => "t",
        ("delInstrText", false) => "instrText",
        _ => return element.into(),
    };
    match element.rfind("</") {
        Some(close) => format!("<{prefix}:{name}{}</{prefix}:{name}>", &element[end..close]).into(),
        None => format!("<{prefix}:{name}{}", &element[end..]).into(),
    }
}
