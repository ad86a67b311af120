//! The inlines of a paragraph back to markup.

use thalabus_document::{AtomKind, Content, Inline, Mark, MarkKind};

use super::elements::ends_its_like;
use super::output::Output;
use super::tokens::{is_blank, is_space};
use crate::text::with_line_ends;

impl Output<'_> {
    /// `end` is where the paragraph ended in the source, if it is still in that place. Formatting that
    /// the source left open there stays open.
    pub(super) fn inlines(&mut self, inlines: &[Inline], is_preformatted: bool, end: Option<u32>) {
        let mut open: &[Mark] = &[];
        for (inline, is_within_word) in inlines.iter().zip(within_words(inlines)) {
            // White space that collapsed in the source is left out where it would now show.
            let would_show = (is_preformatted || is_within_word) && self.is_collapsed_space(inline);
            if would_show || end.is_none() && self.ends_no_block(inline) {
                continue;
            }
            let marks = inline.style.marks.as_slice();
            let shared = open.iter().zip(marks).take_while(|(open, mark)| open == mark).count();
            let next = marks
                .get(shared)
                .and_then(|mark| mark.origin)
                .filter(|it| ends_its_like(&self.name(it.open).to_ascii_lowercase()));
            self.close_marks(&open[shared..], next.map(|it| it.open.start));
            marks[shared..].iter().for_each(|mark| self.open_mark(mark));
            open = marks;
            self.inline(inline, is_preformatted);
        }
        self.close_marks(open, end);
    }

    fn is_collapsed_space(&self, inline: &Inline) -> bool {
        !inline.is_visible()
            && inline.uncut_span().is_some_and(|span| self.source(span).starts_with(is_space))
    }

    fn open_mark(&mut self, mark: &Mark) {
        match (mark.origin, &mark.kind) {
            (Some(tags), _) => self.copy_start_tag(tags.open, self.name(tags.open), &[]),
            (None, MarkKind::Link(address)) => self.start_tag("a", [("href", address.as_ref())]),
            (None, kind) => self.start_tag(kind.tag(), []),
        }
    }

    /// An end tag that the source implied stays implied if what implied it still comes next.
    fn close_marks(&mut self, marks: &[Mark], next: Option<u32>) {
        for (index, mark) in marks.iter().enumerate().rev() {
            let Some(tags) = mark.origin else {
                self.end_tag(mark.kind.tag());
                continue;
            };
            let outer = index.checked_sub(1).map(|outer| marks[outer].origin.map(|it| it.close.start));
            if !tags.close.is_empty() {
                self.copy(tags.close);
            } else if outer.unwrap_or(next) != Some(tags.close.start) {
                self.end_tag(self.name(tags.open));
            }
        }
    }

    fn inline(&mut self, inline: &Inline, is_preformatted: bool) {
        let spelling = inline.origin.map(|origin| self.source(origin.span));
        let text = match (&inline.content, spelling) {
            (Content::Text(text), _) => text.as_str(),
            (Content::Atom(_), Some(spelling)) => return self.push(spelling),
            (Content::Atom(atom), None) => {
                if let AtomKind::Image { source, alt } = &atom.kind {
                    self.start_tag("img", [("src", source.as_str()), ("alt", alt.as_str())]);
                }
                return;
            }
        };
        // A line end means one thing in a `pre` and another outside, and text can move between them.
        let means_the_same = |spelling: &&str| match text {
            " " if is_preformatted => !is_blank(spelling),
            _ => is_preformatted || !text.contains('\n') || text == "\n" && spelling.starts_with('<'),
        };
        let offset = inline.origin.map_or(0, |origin| origin.offset as usize);
        let whole = spelling.filter(|_| inline.uncut_span().is_some());
        let part =
            spelling.filter(|it| !it.starts_with('&') && it.get(offset..offset + text.len()) == Some(text));
        if let Some(spelling) = whole.or(part.map(|_| text)).filter(means_the_same) {
            return self.words(spelling, false);
        }
        for (index, line) in with_line_ends(text, "\n").split('\n').enumerate() {
            if index > 0 {
                self.push(if is_preformatted { self.file.line_end() } else { "<br>" });
            }
            self.words(line, true);
        }
    }
}

/// For each inline, whether it is unseen and what shows on both its sides is not white space.
fn within_words(inlines: &[Inline]) -> impl Iterator<Item = bool> {
    let mut end = 0;
    inlines.chunk_by(|one, next| !one.is_visible() && !next.is_visible()).flat_map(move |run| {
        let before = inlines[..end].last();
        end += run.len();
        let is_within = before.is_some_and(|inline| !inline.text().ends_with(is_space))
            && inlines.get(end).is_some_and(|inline| !inline.text().starts_with(is_space));
        std::iter::repeat_n(is_within && !run[0].is_visible(), run.len())
    })
}
