//! What a paragraph is made of: runs of text, and atoms that are kept but not edited.

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use crate::{Buried, ElementId, Enclosure, Origin, Restyle, Revision, Span, Tracking, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inline {
    pub content: Content,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Style,
    /// `None` for what was written in Thalabus.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracking: Tracking,
    #[serde(default, skip_serializing_if = "is_default")]
    pub restyled: Option<Box<Restyle<Style>>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    /// Never empty. `\n` is a hard line break and `\t` a tab.
    Text(CompactString),
    Atom(Arc<Atom>),
}

/// Atoms have no width: offsets and searches pass over them, and replacing text keeps them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atom {
    pub kind: AtomKind,
    /// The notes and text boxes that leave the document with this atom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stories: Vec<ElementId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub buried: Vec<Buried>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AtomKind {
    Image {
        source: String,
        alt: String,
    },
    NoteReference {
        label: String,
    },
    /// Shown as a labelled placeholder: an equation, a drawing, a page break.
    Object {
        label: String,
        text: String,
    },
    /// One end of a bookmark or comment range. Both ends have the same key.
    Anchor {
        key: String,
    },
    Field(FieldEdge),
    /// Markup that shows nothing.
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldEdge {
    Begin,
    Separator,
    End,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Style {
    /// Outermost first.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    /// The Word run properties that formatting other than `marks` comes from.
    #[serde(skip_serializing_if = "is_default")]
    pub template: Option<Span>,
}

impl Style {
    pub fn has(&self, kind: &MarkKind) -> bool {
        self.marks.iter().any(|mark| mark.kind == *kind)
    }
}

/// Neighbours that carry an equal mark share one pair of tags when written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub kind: MarkKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Enclosure>,
}

impl Mark {
    /// A link that the atoms of a Word field spell, so that it has no tags of its own.
    pub fn is_link_field(&self) -> bool {
        matches!(self.kind, MarkKind::Link(_)) && self.origin.is_some_and(|tags| tags.open.is_empty())
    }
}

impl From<MarkKind> for Mark {
    fn from(kind: MarkKind) -> Self {
        Self { kind, origin: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MarkKind {
    Link(Arc<str>),
    /// Markup around editable text that means nothing to us: a content control, a `span`.
    Wrapper,
    Bold,
    Italic,
    Underline,
    Strike,
    Highlight,
    Subscript,
    Superscript,
    Code,
}

impl MarkKind {
    /// The formatting that an HTML tag stands for. A link needs an address, so `a` is not here.
    pub fn from_tag(tag: &str) -> Option<Self> {
        Some(match tag {
            "strong" | "b" => Self::Bold,
            "em" | "i" => Self::Italic,
            "u" => Self::Underline,
            "s" | "strike" => Self::Strike,
            "mark" => Self::Highlight,
            "sub" => Self::Subscript,
            "sup" => Self::Superscript,
            "code" => Self::Code,
            _ => return None,
        })
    }

    pub fn tag(&self) -> &'static str {
        match self {
            Self::Link(_) => "a",
            Self::Wrapper => "span",
            Self::Bold => "strong",
            Self::Italic => "em",
            Self::Underline => "u",
            Self::Strike => "s",
            Self::Highlight => "mark",
            Self::Subscript => "sub",
            Self::Superscript => "sup",
            Self::Code => "code",
        }
    }
}

impl AtomKind {
    const SECTION_BREAK: &str = "Section break";

    /// The end of a Word section. It is always the last thing in its paragraph.
    pub fn section_break() -> Self {
        Self::Object { label: Self::SECTION_BREAK.into(), text: String::new() }
    }
}

impl From<AtomKind> for Content {
    fn from(kind: AtomKind) -> Self {
        Self::Atom(Arc::new(Atom { kind, stories: Vec::new(), buried: Vec::new() }))
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Inline {
    pub fn new(content: impl Into<Content>, style: Style) -> Self {
        Self { content: content.into(), style, origin: None, tracking: Tracking::default(), restyled: None }
    }

    /// An inline that was read from `span`.
    pub fn read(content: impl Into<Content>, style: Style, span: Span) -> Self {
        let mut inline = Self::new(content, style);
        inline.origin = Some(Origin::new(span, inline.text().len()));
        inline
    }

    /// Empty for an atom.
    pub fn text(&self) -> &str {
        match &self.content {
            Content::Text(text) => text,
            Content::Atom(_) => "",
        }
    }

    /// The text that stands once every change is accepted.
    pub fn live_text(&self) -> &str {
        if self.tracking.deleted.is_some() { "" } else { self.text() }
    }

    pub fn atom(&self) -> Option<&Atom> {
        match &self.content {
            Content::Text(_) => None,
            Content::Atom(atom) => Some(atom),
        }
    }

    pub fn is_visible(&self) -> bool {
        self.atom().is_none_or(|atom| {
            !matches!(atom.kind, AtomKind::Anchor { .. } | AtomKind::Field(_) | AtomKind::Hidden)
        })
    }

    pub fn is_section_break(&self) -> bool {
        let kind = self.atom().map(|atom| &atom.kind);
        matches!(kind, Some(AtomKind::Object { label, .. }) if label == AtomKind::SECTION_BREAK)
    }

    pub fn anchor_key(&self) -> Option<&str> {
        match &self.atom()?.kind {
            AtomKind::Anchor { key } => Some(key),
            _ => None,
        }
    }

    /// The key of the range that it is one end of. A comment's reference is not an end.
    pub fn range_key(&self) -> Option<&str> {
        self.anchor_key().filter(|_| self.atom().is_some_and(|atom| atom.stories.is_empty()))
    }

    pub fn field_edge(&self) -> Option<FieldEdge> {
        match self.atom()?.kind {
            AtomKind::Field(edge) => Some(edge),
            _ => None,
        }
    }

    /// The source that spells exactly this inline, unless it is new or has been cut.
    pub fn uncut_span(&self) -> Option<Span> {
        self.origin.filter(|origin| origin.length as usize == self.text().len()).map(|origin| origin.span)
    }

    pub fn revisions(&self) -> impl Iterator<Item = &Arc<Revision>> {
        let buried = self.atom().into_iter().flat_map(|atom| &atom.buried);
        self.tracking
            .revisions()
            .chain(self.restyled.iter().flat_map(|restyle| restyle.revisions()))
            .chain(buried.filter(|buried| buried.verdict.is_none()).map(|buried| &buried.revision))
    }

    /// The part of a text in a range of bytes. An atom is always whole.
    pub(crate) fn piece(&self, range: std::ops::Range<usize>) -> Self {
        let Content::Text(text) = &self.content else { return self.clone() };
        let origin =
            self.origin.map(|origin| Origin { offset: origin.offset + range.start as u32, ..origin });
        let (tracking, restyled) = (self.tracking.clone(), self.restyled.clone());
        Self { content: text[range].into(), style: self.style.clone(), origin, tracking, restyled }
    }

    /// Cuts a text at a byte offset inside it and returns the second half.
    pub(crate) fn split_off(&mut self, at: usize) -> Self {
        let tail = self.piece(at..self.text().len());
        self.content = self.text()[..at].into();
        tail
    }

    fn continues_into(&self, next: &Self) -> bool {
        let contiguous = match (self.origin, next.origin) {
            (None, None) => true,
            (Some(first), Some(second)) => {
                first.span == second.span && first.offset + self.text().len() as u32 == second.offset
            }
            _ => false,
        };
        contiguous
            && self.atom().is_none()
            && next.atom().is_none()
            && (&self.style, &self.tracking, &self.restyled) == (&next.style, &next.tracking, &next.restyled)
    }
}

/// Rejoins what edits have cut, so that a paragraph whose changes are rejected equals the original.
pub(crate) fn coalesce(inlines: &mut Vec<Inline>) {
    inlines.sort_by_key(Inline::is_section_break);
    inlines.dedup_by(|next, kept| {
        let joins = kept.continues_into(next);
        if let (true, Content::Text(text)) = (joins, &mut kept.content) {
            text.push_str(next.text());
        }
        joins
    });
}

/// Whether every field that has a piece among these inlines begins and ends among them.
pub(crate) fn has_whole_fields<'a>(inlines: impl Iterator<Item = &'a Inline>) -> bool {
    let mut edges = inlines.filter(|inline| inline.tracking.deleted.is_none()).filter_map(Inline::field_edge);
    let depth = edges.try_fold(0_usize, |depth, edge| match edge {
        FieldEdge::Begin => Some(depth + 1),
        FieldEdge::Separator => (depth > 0).then_some(depth),
        FieldEdge::End => depth.checked_sub(1),
    });
    depth == Some(0)
}
