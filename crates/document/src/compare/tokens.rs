//! A paragraph as the words, spaces, objects and whole fields that are compared.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::{Comparer, Gist, Side};
use crate::words::boundaries;
use crate::{Enclosure, FieldEdge, Inline, Mark, MarkKind};

#[derive(Default)]
pub(super) struct Token {
    pub print: u64,
    /// Each with whether it counts. Those that do not, such as anchors and deleted text, precede or lie in it.
    pub inlines: Vec<(Inline, bool)>,
}

impl Token {
    pub fn counted(&self) -> impl Iterator<Item = &Inline> {
        self.inlines.iter().filter(|(_, counts)| *counts).map(|(inline, _)| inline)
    }

    pub fn is_space(&self) -> bool {
        self.counted().all(|inline| inline.text() == " ")
    }
}

/// A mark that is spelt by tags around its runs.
pub(super) fn is_wrapper(mark: &Mark) -> bool {
    mark.origin.is_some_and(|tags| !tags.open.is_empty())
}

/// The address of a link that is written as a field.
fn field_link(inline: &Inline) -> Option<&str> {
    inline.style.marks.iter().find_map(|mark| match &mark.kind {
        MarkKind::Link(address) if !is_wrapper(mark) => Some(address.as_ref()),
        _ => None,
    })
}

impl Comparer<'_> {
    pub(super) fn atom_gist(&mut self, side: Side, inline: &Inline) -> Gist {
        match inline.origin.filter(|_| inline.range_key().is_none()) {
            _ if inline.is_section_break() => Gist::Print(0),
            Some(origin) => self.markup.gist(side, Enclosure::solid(origin.span)),
            None => Gist::Nothing,
        }
    }

    pub(super) fn wrapper_gists(&mut self, side: Side, inline: &Inline) -> Vec<Gist> {
        let wrappers = inline.style.marks.iter().filter(|mark| is_wrapper(mark));
        wrappers.filter_map(|mark| Some(self.markup.gist(side, mark.origin?))).collect()
    }

    /// The last token is the end of the paragraph, and holds whatever does not count before that.
    pub(super) fn tokens<'n>(&mut self, side: Side, inlines: impl Iterator<Item = &'n Inline>) -> Vec<Token> {
        let (mut flat, mut pieces) = (String::new(), Vec::new());
        let (mut wholes, mut open, mut last_link): (Vec<Range<usize>>, Vec<usize>, _) =
            (Vec::new(), Vec::new(), None);
        for inline in inlines {
            let start = flat.len();
            let is_live = inline.tracking.deleted.is_none();
            let gist =
                if is_live && inline.atom().is_some() { self.atom_gist(side, inline) } else { Gist::Nothing };
            flat.push_str(if gist == Gist::Nothing { inline.live_text() } else { "\u{FFFC}" });
            pieces.push((inline, start..flat.len(), gist));
            if start == flat.len() {
                continue;
            }
            let link = field_link(inline).filter(|_| open.is_empty());
            match (inline.field_edge(), wholes.last_mut()) {
                (Some(FieldEdge::Begin), _) => open.push(start),
                (Some(FieldEdge::End), _) => wholes.extend(open.pop().map(|begin| begin..flat.len())),
                (_, Some(whole)) if link.is_some() && link == last_link => whole.end = flat.len(),
                _ => wholes.extend(link.map(|_| start..flat.len())),
            }
            last_link = link.filter(|_| inline.field_edge().is_none());
        }
        let mut is_cut = vec![false; flat.len() + 1];
        boundaries(&flat)
            .into_iter()
            .chain(wholes.iter().flat_map(|it| [it.start, it.end]))
            .for_each(|at| is_cut[at] = true);
        wholes.iter().for_each(|whole| is_cut[whole.start + 1..whole.end].fill(false));

        let (mut tokens, mut token, mut gists) = (Vec::new(), Token::default(), Vec::new());
        for (inline, range, gist) in pieces {
            if range.is_empty() {
                token.inlines.push((inline.clone(), false));
                continue;
            }
            let mut start = range.start;
            for end in (range.start + 1..=range.end).filter(|&at| is_cut[at] || at == range.end) {
                token.inlines.push((inline.piece(start - range.start..end - range.start), true));
                gists.push(gist.clone());
                if is_cut[end] {
                    token.print = self.token_print(side, &token, std::mem::take(&mut gists));
                    tokens.push(std::mem::take(&mut token));
                }
                start = end;
            }
        }
        tokens.push(token);
        tokens
    }

    /// The same however the token is cut into runs, and whether or not a link's field has been written yet.
    fn token_print(&mut self, side: Side, token: &Token, gists: Vec<Gist>) -> u64 {
        let (mut hasher, mut around) = (DefaultHasher::new(), Vec::new());
        let link = token.counted().find_map(field_link);
        link.hash(&mut hasher);
        for (inline, gist) in token.counted().zip(gists).filter(|(it, _)| link.is_none() || it.is_visible()) {
            let wrappers = self.wrapper_gists(side, inline);
            if wrappers != around {
                wrappers.hash(&mut hasher);
                around = wrappers;
            }
            match gist {
                Gist::Nothing => hasher.write(inline.text().as_bytes()),
                Gist::Instruction(text) => hasher.write(text.as_bytes()),
                Gist::Print(print) => hasher.write_u64(print),
            }
        }
        hasher.finish()
    }
}
