//! Operations on the text inside elements.

use std::ops::Range;

use super::target::Target;
use super::{Occurrence, Quote, Scope};
use crate::error::impossible;
use crate::search::{excerpt, nearest};
use crate::{
    Bias, Body, Document, EditError, ElementId, Inline, Mark, MarkKind, Needle, Node, Path, Style, Tag,
    Transaction,
};

const CANDIDATES_SHOWN: usize = 5;

type Match = (Path, Range<usize>);

impl Transaction {
    /// Replaces every match in the body and the stories, each as a change of its own. Returns their number.
    pub fn replace_all(&mut self, old: &str, new: &str) -> Result<usize, EditError> {
        let (needle, mut matches, mut text) = (Needle::new(old), Vec::new(), String::new());
        self.document.each_paragraph(&[], &mut |path, paragraph| {
            text.clear();
            text.extend(paragraph.inlines().iter().map(Inline::live_text));
            matches.extend(needle.find(&text).into_iter().map(|range| (path.to_vec(), range)));
        });
        if matches.is_empty() {
            for block in self.document.root.descendants() {
                if let Body::Opaque(opaque) = &block.body
                    && !needle.find(&opaque.text).is_empty()
                {
                    return impossible(format!(
                        "\"{old}\" is only in {} ({}), which is kept as it is. Change it in another editor.",
                        block.id, opaque.label
                    ));
                }
            }
            let mut everywhere = Vec::new();
            self.document.each_paragraph(&[], &mut |path, _| everywhere.push(path.to_vec()));
            return Err(self.document.not_found(old, "the document".into(), &everywhere));
        }
        let count = matches.len();
        self.edit_matches(matches, |this, path, range| this.reword(path, range, new));
        Ok(count)
    }

    pub(super) fn for_each_match(
        &mut self,
        targets: &[Target],
        quote: &Quote,
        edit: impl Fn(&mut Self, &[usize], Range<usize>),
    ) -> Result<(), EditError> {
        let matches = self.document.matches(targets, quote)?;
        self.edit_matches(matches, edit);
        Ok(())
    }

    /// Within a paragraph the last match goes first, so that the offsets of the others hold.
    fn edit_matches(&mut self, mut matches: Vec<Match>, edit: impl Fn(&mut Self, &[usize], Range<usize>)) {
        matches.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.start.cmp(&a.1.start)));
        matches.dedup();
        for (path, range) in matches {
            self.next_change();
            edit(self, &path, range);
        }
    }

    pub fn add_text(&mut self, path: &[usize], at: usize, text: &str, bias: Bias) {
        let text = self.typeset(text, self.document.node(path).text()[..at].chars().next_back());
        self.replace(path, at..at, &text, bias);
    }

    pub(super) fn replace_whole_text(&mut self, target: &Target, text: &str) -> Result<(), EditError> {
        let path = self.document.own_paragraph(target)?;
        self.reword(&path, 0..self.document.node(&path).text().len(), text);
        Ok(())
    }

    /// Gives a paragraph the text and formatting of `wanted`, marking only what differs.
    pub(super) fn rewrite(&mut self, path: &[usize], wanted: &Node) {
        let text = wanted.text();
        self.reword(path, 0..self.document.node(path).text().len(), &text);
        // Typesetting may have changed the bytes of a character, so count in characters.
        let result = self.document.node(path).text();
        let offsets: Vec<usize> = result.char_indices().map(|(at, _)| at).chain([result.len()]).collect();
        if offsets.len() != text.chars().count() + 1 {
            return;
        }
        let mut start = 0;
        for inline in wanted.inlines() {
            let end = start + inline.text().chars().count();
            self.restyle(path, offsets[start]..offsets[end], |style| {
                style.marks.retain(|mark| mark.kind == MarkKind::Wrapper || inline.style.has(&mark.kind));
                inline.style.marks.iter().for_each(|mark| add_mark(style, &mark.kind));
            });
            start = end;
        }
    }

    pub(super) fn merge(&mut self, targets: &[Target], separator: &str) -> Result<(), EditError> {
        let [first, rest @ ..] = targets else { return Ok(()) };
        if rest.is_empty() {
            return impossible("Merging needs at least two elements, such as p-3,p-4.");
        }
        if super::target::outermost(targets).len() < targets.len() {
            return impossible("One of the elements lies inside another. Name elements that stand apart.");
        }
        let mut end = first.id.clone();
        for next in rest {
            let next = self.document.target(&next.id)?;
            let into = self.document.own_paragraph(&self.document.target(&end)?)?;
            let from = self.document.own_paragraph(&next)?;
            self.document.check_seam(&into[..into.len() - 1], into[into.len() - 1] + 1)?;
            if self.document.paragraphs(&next).len() > 1 {
                return impossible(format!(
                    "{} has other elements inside it. Move those out first.",
                    next.id
                ));
            }
            if self.document.node(&into).inlines().iter().any(Inline::is_section_break) {
                return impossible(format!("{end} ends a section, so nothing can be merged into it."));
            }
            let length = self.document.node(&into).text().len();
            self.replace(&into, length..length, separator, Bias::Left);
            if self.can_join(&into, &from) {
                self.set_props(&from, self.document.node(&into).props.clone());
                self.join(&into);
                if self.document.anchor(&next.id).is_ok() {
                    end = next.id;
                }
            } else {
                self.absorb(&into, &from, &next)?;
            }
        }
        Ok(())
    }

    fn can_join(&self, first: &[usize], second: &[usize]) -> bool {
        let ((first_index, first_parent), (second_index, second_parent)) =
            (first.split_last().expect("below the root"), second.split_last().expect("below the root"));
        let [one, other] = [first, second].map(|path| self.document.node(path));
        first_parent == second_parent
            && first_index + 1 == *second_index
            && !(one.tracking.is_pending() || other.tracking.is_pending() || other.restyled.is_some())
            && !(one.props.bare || other.props.bare)
    }

    /// Copies the text of one paragraph to the end of another, and deletes the element that it came from.
    fn absorb(&mut self, into: &[usize], from: &[usize], element: &Target) -> Result<(), EditError> {
        let source = self.document.node(from);
        if let Some(pending) = source.inlines().iter().flat_map(Inline::revisions).next() {
            return impossible(format!(
                "{} has a pending change. Accept or reject {} first.",
                element.id, pending.change
            ));
        }
        if into[0] != from[0] {
            return impossible("Text cannot be merged between the body and a note, header or footer.");
        }
        let inlines = source.inlines().to_vec();
        self.append_inlines(into, inlines);
        self.delete_one(element)
    }
}

/// A link lies outside the formatting of its text, and takes the place of any earlier link.
pub fn add_mark(style: &mut Style, kind: &MarkKind) {
    if style.has(kind) {
        return;
    }
    let excludes = |other: &MarkKind| {
        use MarkKind::{Link, Subscript, Superscript};
        matches!((kind, other), (Link(_), Link(_)) | (Subscript, Superscript) | (Superscript, Subscript))
    };
    style.marks.retain(|mark| !excludes(&mark.kind));
    let inside = |mark: &Mark| mark.kind == MarkKind::Code || mark.origin.is_none() && mark.kind > *kind;
    let at = style.marks.iter().position(inside).unwrap_or(style.marks.len());
    style.marks.insert(at, kind.clone().into());
}

impl Document {
    /// Where the quote lies in the elements. Without a quote, the whole of each one's own text.
    pub fn quoted(
        &self,
        scope: Scope,
        elements: &[ElementId],
        quote: Option<&Quote>,
    ) -> Result<Vec<Match>, EditError> {
        let targets = self.targets(elements, self.chapter_in(scope)?.as_ref())?;
        let whole = |target: &Target| {
            self.own_paragraph(target).map(|it| (it.clone(), 0..self.node(&it).text().len()))
        };
        quote.map_or_else(|| targets.iter().map(whole).collect(), |quote| self.matches(&targets, quote))
    }

    fn matches(&self, targets: &[Target], quote: &Quote) -> Result<Vec<Match>, EditError> {
        if quote.text.is_empty() {
            return impossible("The text to look for is empty. Quote some words from the element.");
        }
        let needle = Needle::new(&quote.text);
        let find = |paths: &[Path]| -> Vec<Match> {
            let within = |path: &Path| {
                let ranges = needle.find(&self.node(path).text());
                ranges.into_iter().map(|range| (path.clone(), range)).collect::<Vec<_>>()
            };
            paths.iter().flat_map(within).collect()
        };
        if quote.occurrence == Occurrence::Only {
            let only = |target: &Target| {
                let paths = self.paragraphs(target);
                // An item's own text comes before that of its sub-items.
                let own = find(&paths[..usize::from(target.tag == Tag::Li).min(paths.len())]);
                let mut found = if own.is_empty() { find(&paths) } else { own };
                match found.len() {
                    0 => Err(self.not_found(&quote.text, target.id.to_string(), &paths)),
                    1 => Ok(found.remove(0)),
                    _ => Err(self.ambiguous(&quote.text, target.id.to_string(), &found)),
                }
            };
            return targets.iter().map(only).collect();
        }
        let paths: Vec<Path> = targets.iter().flat_map(|target| self.paragraphs(target)).collect();
        let place = targets.iter().map(|target| target.id.as_str()).collect::<Vec<_>>().join(", ");
        let mut found = find(&paths);
        match quote.occurrence {
            _ if found.is_empty() => Err(self.not_found(&quote.text, place, &paths)),
            Occurrence::Nth(number) if (1..=found.len()).contains(&number) => {
                Ok(vec![found.remove(number - 1)])
            }
            Occurrence::Nth(number) => impossible(format!(
                "There is no occurrence {number} of \"{}\" in {place}. Use a number from 1 to {}.",
                quote.text,
                found.len()
            )),
            _ => Ok(found),
        }
    }

    fn ambiguous(&self, quote: &str, place: String, found: &[Match]) -> EditError {
        let candidate = |(index, (path, range)): (usize, &Match)| {
            format!("({}) \"{}\"", index + 1, excerpt(&self.node(path).text(), range))
        };
        let candidates: Vec<String> =
            found.iter().enumerate().take(CANDIDATES_SHOWN).map(candidate).collect();
        EditError::AmbiguousQuote {
            quote: quote.into(),
            place,
            count: found.len(),
            candidates: candidates.join(", "),
        }
    }

    fn not_found(&self, quote: &str, place: String, searched: &[Path]) -> EditError {
        let (needle, mut elsewhere) = (Needle::new(quote), None);
        self.each_paragraph(&[], &mut |path, paragraph| {
            if elsewhere.is_none() && !needle.find(&paragraph.text()).is_empty() {
                elsewhere = Some(self.shown_id(path));
            }
        });
        let closest = searched.iter().rev().map(|path| (nearest(&self.node(path).text(), quote), path));
        let hint = match (elsewhere, closest.max_by_key(|((shared, _), _)| *shared)) {
            (Some(id), _) => format!("It occurs in {id}."),
            (None, Some(((_, range), path))) => format!(
                "The nearest text is \"{}\" in {}. Quote it exactly.",
                excerpt(&self.node(path).text(), &range),
                self.shown_id(path)
            ),
            (None, None) => "It holds no editable text.".into(),
        };
        EditError::QuoteNotFound { quote: quote.into(), place, hint }
    }
}
