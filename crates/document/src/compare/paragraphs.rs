//! Compares two paragraphs word by word, and then the formatting of the words that stay.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use similar::{Algorithm, DiffOp};

use super::margins::section_of;
use super::tokens::{Token, is_wrapper};
use super::{Comparer, Group, Side, Waiting};
use crate::inline::{coalesce, has_whole_fields};
use crate::resolve::stories_of;
use crate::words::diff;
use crate::{Body, Enclosure, Inline, Mark, MarkKind, Node, Restyle, Revision, Style};

/// Stretches of tokens that differ. Those with only a space between them are one.
fn hunks(old: &[Token], new: &[Token]) -> Vec<(Range<usize>, Range<usize>)> {
    let [old_prints, new_prints] =
        [old, new].map(|all| all[..all.len() - 1].iter().map(|it| it.print).collect::<Vec<_>>());
    let mut hunks: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    let mut at = (0, 0);
    for operation in diff(Algorithm::Myers, &old_prints, &new_prints) {
        let hunk = (at.0..at.0 + operation.old_range().len(), at.1..at.1 + operation.new_range().len());
        at = (hunk.0.end, hunk.1.end);
        match hunks.last_mut() {
            _ if matches!(operation, DiffOp::Equal { .. }) => {}
            Some(last)
                if hunk.0.start - last.0.end <= 1
                    && old[last.0.end..hunk.0.start].iter().all(Token::is_space) =>
            {
                (last.0.end, last.1.end) = at;
            }
            _ => hunks.push(hunk),
        }
    }
    hunks
}

/// A paragraph that is being put together.
struct Draft<'a> {
    new: &'a Node,
    inlines: Vec<Inline>,
    /// The change of formatting that the last text had.
    reformatting: Option<Arc<Revision>>,
}

impl Comparer<'_> {
    fn has_same_props(&mut self, old: &Node, new: &Node) -> bool {
        self.lists.agree(&old.props, &new.props)
            && self.markup.props_print(Side::Old, old) == self.markup.props_print(Side::New, new)
    }

    fn has_same_style(&mut self, old: &Inline, new: &Inline) -> bool {
        self.markup.style_print(Side::Old, &old.style) == self.markup.style_print(Side::New, &new.style)
    }

    /// A quick test that most paragraphs pass. One that fails it may still be the same.
    pub(super) fn is_untouched(&mut self, old: &Node, new: &Node) -> bool {
        let is_same = |this: &mut Self, (old, new): (&Inline, &Inline)| {
            old.text() == new.text()
                && old.tracking.deleted.is_none()
                && old.style.marks.iter().map(|it| &it.kind).eq(new.style.marks.iter().map(|it| &it.kind))
                && this.has_same_style(old, new)
                && this.wrapper_gists(Side::Old, old) == this.wrapper_gists(Side::New, new)
                && (new.atom().is_none()
                    || stories_of(new).is_empty()
                        && !new.is_section_break()
                        && !this.anchors.is_new(new)
                        && this.atom_gist(Side::Old, old) == this.atom_gist(Side::New, new))
        };
        old.inlines().len() == new.inlines().len()
            && std::iter::zip(old.inlines(), new.inlines()).all(|pair| is_same(self, pair))
            && self.has_same_props(old, new)
    }

    /// Whether paragraphs that a pending change joins have the words and formatting of `new`.
    pub(super) fn reads_alike(&mut self, joined: &[Arc<Node>], new: &Node) -> bool {
        let live = joined.iter().filter(|paragraph| paragraph.deletion().is_none());
        let old = self.tokens(Side::Old, live.flat_map(|paragraph| paragraph.inlines()));
        let tokens = self.tokens(Side::New, new.inlines().iter());
        let mut styles = |side: Side, tokens: &[Token]| -> Vec<u64> {
            let texts = tokens.iter().flat_map(Token::counted).filter(|inline| inline.atom().is_none());
            texts
                .flat_map(|it| std::iter::repeat_n(self.markup.style_print(side, &it.style), it.text().len()))
                .collect()
        };
        let is_alike = hunks(&old, &tokens).is_empty()
            && styles(Side::Old, &old) == styles(Side::New, &tokens)
            && self.has_same_props(&joined[joined.len() - 1], new);
        if is_alike {
            std::iter::zip(&old, &tokens).for_each(|(old, new)| self.pair_stories(old, new));
        }
        is_alike
    }

    pub(super) fn paragraph(&mut self, old: &Arc<Node>, new: &Node) -> Arc<Node> {
        if self.is_untouched(old, new) {
            return old.clone();
        }
        let before = self.tokens(Side::Old, old.inlines().iter());
        let after = self.tokens(Side::New, new.inlines().iter());
        let (mut draft, mut at) = (Draft { new, inlines: Vec::new(), reformatting: None }, (0, 0));
        for (gone, come) in hunks(&before, &after) {
            std::iter::zip(&before[at.0..gone.start], &after[at.1..])
                .for_each(|(old, new)| self.keep(old, new, &mut draft));
            let nearby = before[gone.clone()].iter().chain(&before[gone.start.saturating_sub(1)..=gone.end]);
            let wrappers: Vec<&Mark> = nearby
                .flat_map(Token::counted)
                .flat_map(|it| &it.style.marks)
                .filter(|it| is_wrapper(it))
                .collect();
            at = (gone.end, come.end);
            self.replace(&before[gone], &after[come], &wrappers, &mut draft);
        }
        std::iter::zip(&before[at.0..], &after[at.1..])
            .for_each(|(old, new)| self.keep(old, new, &mut draft));
        coalesce(&mut draft.inlines);
        let mut compared = old.with_body(Body::Text(draft.inlines));
        if !self.has_same_props(old, new) {
            let (props, revision) = (self.adopt_props(&new.props), self.revision());
            Restyle::set(&mut compared.restyled, &mut compared.props, props, Some(&revision));
        }
        if compared == **old { old.clone() } else { Arc::new(compared) }
    }

    /// `wrappers` are the old links and controls that new text may belong in.
    fn replace(&mut self, gone: &[Token], come: &[Token], wrappers: &[&Mark], draft: &mut Draft<'_>) {
        let is_apart =
            [gone, come].iter().all(|tokens| has_whole_fields(tokens.iter().flat_map(Token::counted)));
        let revision = if is_apart { self.revision() } else { self.grouped(Group::Fields) };
        for (mut inline, counts) in gone.iter().flat_map(|token| token.inlines.iter().cloned()) {
            if counts {
                self.delete_stories(stories_of(&inline).iter(), &revision);
                inline.tracking.deleted = Some(revision.clone());
            }
            draft.inlines.push(inline);
        }
        for (inline, counts) in come.iter().flat_map(|token| &token.inlines) {
            if *counts {
                let mut inline = self.adopt_inline(inline, wrappers, &revision);
                inline.tracking.inserted = Some(revision.clone());
                draft.inlines.push(inline);
            } else {
                self.add_new_anchor(inline, draft.new, &mut draft.inlines);
            }
        }
        draft.reformatting = None;
    }

    fn pair_stories(&mut self, old: &Token, new: &Token) {
        let stories = old.counted().flat_map(stories_of).zip(new.counted().flat_map(stories_of));
        self.waiting.extend(stories.map(|(old, new)| Waiting::Paired(old.clone(), new.clone())));
    }

    fn keep(&mut self, old: &Token, new: &Token, draft: &mut Draft<'_>) {
        for (inline, _) in new.inlines.iter().filter(|(_, counts)| !counts) {
            self.add_new_anchor(inline, draft.new, &mut draft.inlines);
        }
        self.pair_stories(old, new);
        let mut models: VecDeque<Inline> = new.counted().filter(|it| it.is_visible()).cloned().collect();
        for (inline, counts) in &old.inlines {
            let mut rest = Some(inline.clone());
            while let Some(mut piece) = rest.take() {
                if let Some(mut model) = models.pop_front_if(|_| *counts && piece.is_visible()) {
                    let length = piece.text().len().min(model.text().len());
                    rest = (0 < length && length < piece.text().len()).then(|| piece.split_off(length));
                    if 0 < length && length < model.text().len() {
                        models.push_front(model.split_off(length));
                    }
                    self.reformat(&mut piece, &model, draft);
                }
                draft.inlines.push(piece);
            }
        }
    }

    fn reformat(&mut self, old: &mut Inline, new: &Inline, draft: &mut Draft<'_>) {
        if old.is_section_break() {
            let span = |inline: &Inline| section_of(inline).map(Enclosure::solid);
            if let Some(template) = self.other_section(span(old), span(new)) {
                let style = Style { marks: Vec::new(), template: Some(template) };
                Restyle::set(&mut old.restyled, &mut old.style, style, Some(&self.grouped(Group::SetUp)));
            }
        } else if self.has_same_style(old, new) {
            draft.reformatting = None;
        } else {
            let is_around = |mark: &&Mark| mark.origin.is_some() || matches!(mark.kind, MarkKind::Link(_));
            let marks = old
                .style
                .marks
                .iter()
                .filter(is_around)
                .chain(new.style.marks.iter().filter(|it| !is_around(it)));
            let style =
                Style { marks: marks.cloned().collect(), template: self.adopt_template(new.style.template) };
            let revision = draft.reformatting.get_or_insert_with(|| self.revision());
            Restyle::set(&mut old.restyled, &mut old.style, style, Some(revision));
        }
    }
}
