//! Rebuilds one of our blocks so that it points into their source instead of the old one.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;

use similar::{Algorithm, DiffOp};

use crate::inline::coalesce;
use crate::operation::add_mark;
use crate::words::diff;
use crate::{
    Atom, Body, Comment, Enclosure, Inline, Mark, MarkKind, Node, Props, Restyle, Revision, Span, Style,
    Tracking,
};

/// One block, as it was in the file and as it is now.
#[derive(Clone, Copy)]
pub(super) struct Twins<'a> {
    pub saved: &'a Node,
    pub theirs: &'a Node,
}

/// Where the formatting that new content inherits is in their source.
#[derive(Default)]
pub(super) struct Spans {
    templates: HashMap<Span, Span>,
    marks: HashMap<Enclosure, Enclosure>,
    lists: HashMap<(u32, bool), u32>,
}

/// A character or an atom: its inline, and its byte in that inline's text.
#[derive(Clone, Copy)]
struct Piece<'a> {
    inline: &'a Inline,
    at: usize,
    char: Option<char>,
}

fn pieces(paragraph: &Node) -> impl Iterator<Item = Piece<'_>> {
    paragraph.inlines().iter().flat_map(|inline| {
        let chars =
            inline.text().char_indices().map(move |(at, char)| Piece { inline, at, char: Some(char) });
        chars.chain(inline.atom().map(|_| Piece { inline, at: 0, char: None }))
    })
}

impl Piece<'_> {
    fn alone(self) -> Inline {
        self.inline.piece(self.at..self.at + self.char.map_or(0, char::len_utf8))
    }

    fn is_proposed(&self) -> bool {
        let is_new_anchor = self.inline.anchor_key().is_some() && self.inline.origin.is_none();
        is_new_anchor
            || self.inline.tracking.inserted.as_ref().is_some_and(|revision| !revision.is_imported())
    }
}

impl Spans {
    pub fn learn(&mut self, Twins { saved, theirs }: Twins<'_>) {
        self.templates.extend(saved.props.template.zip(theirs.props.template));
        if let (Some(old), Some(new)) = (&saved.props.list, &theirs.props.list) {
            self.lists.insert((old.list, old.fresh), new.list);
        }
        for (old, new) in
            pieces(saved).zip(pieces(theirs)).filter(|(old, new)| old.at == 0 && old.char == new.char)
        {
            let (old, new) = (&old.inline.style, &new.inline.style);
            self.templates.extend(old.template.zip(new.template));
            let marks = old.marks.iter().zip(&new.marks).filter(|(old, new)| old.kind == new.kind);
            self.marks.extend(marks.filter_map(|(old, new)| old.origin.zip(new.origin)));
        }
    }

    /// Without its children. `None` if it holds something that only the old source can spell.
    pub fn transplant(&mut self, ours: &Node, twins: Option<Twins<'_>>) -> Option<Node> {
        twins.into_iter().for_each(|twins| self.learn(twins));
        let (saved, theirs) = (twins.map(|twins| twins.saved), twins.map(|twins| twins.theirs));
        let is_known = |span: Span| {
            self.templates.contains_key(&span)
                || saved.is_some_and(|saved| saved.spans().any(|it| it == span))
        };
        // Adopted markup names the styles, lists and pictures of the file as it was.
        if ours.spans().any(|span| span.is_in_annex() && !is_known(span)) {
            return None;
        }
        let props = |props: &Props| match twins {
            Some(Twins { saved, theirs }) if *props == saved.props => Some(theirs.props.clone()),
            Some(Twins { theirs, .. }) if Comment::is(theirs) => {
                Some(Comment::resolved_as(&theirs.props, props.attributes.contains_key("resolved")))
            }
            _ => self.props(props),
        };
        let restyled = match &ours.restyled {
            Some(restyle) if restyle.revision.is_imported() => Some(theirs?.restyled.clone()?),
            Some(restyle) => Some(with_previous(restyle, props(&restyle.previous)?)?),
            None => None,
        };
        let buried = match ours.buried.as_slice() {
            [] => Vec::new(),
            buried => theirs.filter(|_| saved.is_some_and(|saved| saved.buried == buried))?.buried.clone(),
        };
        Some(Node {
            id: ours.id.clone(),
            props: props(&ours.props)?,
            body: match &ours.body {
                Body::Text(_) => Body::Text(self.inlines(ours, theirs)?),
                Body::Children(_) => Body::Children(Vec::new()),
                Body::Opaque(_) if ours.origin.is_some() => theirs?.body.clone(),
                Body::Opaque(_) => ours.body.clone(),
            },
            origin: theirs.and_then(|theirs| theirs.origin),
            tracking: tracking(&ours.tracking, theirs.map(|theirs| &theirs.tracking))?,
            mark: tracking(&ours.mark, theirs.map(|theirs| &theirs.mark))?,
            restyled,
            buried,
        })
    }

    fn props(&self, props: &Props) -> Option<Props> {
        let mut props = Props { template: self.template(props.template), ..props.clone() };
        if let Some(item) = &mut props.list {
            match self.lists.get(&(item.list, item.fresh)) {
                Some(&list) => (item.list, item.fresh) = (list, false),
                None if item.fresh => {}
                None => return None,
            }
        }
        Some(props)
    }

    fn template(&self, template: Option<Span>) -> Option<Span> {
        self.templates.get(&template?).copied()
    }

    fn style(&self, style: &Style) -> Style {
        let mark = |mark: &Mark| {
            let origin = mark.origin.and_then(|origin| self.marks.get(&origin).copied());
            (origin.is_some() || mark.kind != MarkKind::Wrapper)
                .then(|| Mark { kind: mark.kind.clone(), origin })
        };
        Style {
            marks: style.marks.iter().filter_map(mark).collect(),
            template: self.template(style.template),
        }
    }

    /// What both have is taken from theirs, so that its source is copied when the file is written.
    fn inlines(&self, ours: &Node, theirs: Option<&Node>) -> Option<Vec<Inline>> {
        let (own, other): (Vec<Piece>, Vec<Piece>) =
            (pieces(ours).collect(), theirs.into_iter().flat_map(pieces).collect());
        let settled: Vec<usize> = (0..own.len()).filter(|&index| !own[index].is_proposed()).collect();
        let own_chars: Vec<Option<char>> = settled.iter().map(|&index| own[index].char).collect();
        let other_chars: Vec<Option<char>> = other.iter().map(|piece| piece.char).collect();
        let mut counterparts = vec![None; own.len()];
        for operation in diff(Algorithm::Myers, &own_chars, &other_chars) {
            if matches!(operation, DiffOp::Equal { .. }) {
                let indices = operation.old_range().zip(operation.new_range());
                indices.for_each(|(own, index)| counterparts[settled[own]] = Some(other[index]));
            }
        }
        let rebuilt = own.into_iter().zip(counterparts).map(|(piece, counterpart)| match counterpart {
            Some(counterpart) => shared_inline(piece.inline, counterpart.alone()),
            None => self.new_inline(piece.alone()),
        });
        let mut inlines: Vec<Inline> = rebuilt.collect::<Option<_>>()?;
        coalesce(&mut inlines);
        Some(inlines)
    }

    fn new_inline(&self, mut inline: Inline) -> Option<Inline> {
        if inline.origin.take().is_some() && inline.atom().is_some()
            || inline.revisions().any(|it| it.is_imported())
        {
            return None;
        }
        inline.style = self.style(&inline.style);
        if let Some(restyle) = &inline.restyled {
            inline.restyled = Some(with_previous(restyle, self.style(&restyle.previous))?);
        }
        Some(inline)
    }
}

/// Their inline, with our pending changes and formatting.
fn shared_inline(ours: &Inline, mut theirs: Inline) -> Option<Inline> {
    let sort =
        |atom: &Atom| (discriminant(&atom.kind), atom.buried.iter().any(|buried| buried.verdict.is_some()));
    if ours.atom().map(sort) != theirs.atom().map(sort) {
        return None;
    }
    theirs.tracking = tracking(&ours.tracking, Some(&theirs.tracking))?;
    match &ours.restyled {
        Some(restyle) if restyle.revision.is_imported() => theirs.restyled.as_ref().map(drop)?,
        Some(restyle) => {
            theirs.restyled = Some(with_previous(restyle, with_marks_of(&restyle.previous, &theirs.style))?);
        }
        None if theirs.restyled.is_some() => return None,
        None => {}
    }
    theirs.style = with_marks_of(&ours.style, &theirs.style);
    Some(theirs)
}

/// `None` if it lies on an earlier change of formatting.
fn with_previous<T: Clone + PartialEq>(restyle: &Restyle<T>, previous: T) -> Option<Box<Restyle<T>>> {
    restyle.beneath.is_empty().then(|| Restyle::new(restyle.revision.clone(), previous))
}

fn with_marks_of(ours: &Style, theirs: &Style) -> Style {
    let mut style = theirs.clone();
    style.marks.retain(|mark| mark.kind == MarkKind::Wrapper || ours.has(&mark.kind));
    let formats = ours.marks.iter().filter(|mark| mark.kind != MarkKind::Wrapper);
    formats.for_each(|mark| add_mark(&mut style, &mark.kind));
    style
}

/// Our slots, with each revision that came with the file as their file has it.
fn tracking(ours: &Tracking, theirs: Option<&Tracking>) -> Option<Tracking> {
    let slot = |slot: fn(&Tracking) -> &Option<Arc<Revision>>| match slot(ours) {
        Some(revision) if revision.is_imported() => slot(theirs?).clone().map(Some),
        own => Some(own.clone()),
    };
    Some(Tracking { inserted: slot(|it| &it.inserted)?, deleted: slot(|it| &it.deleted)? })
}
