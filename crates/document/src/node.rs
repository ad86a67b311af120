//! Blocks: paragraphs, containers and opaque regions.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

use crate::{Buried, ElementId, Enclosure, Ids, Inline, Restyle, Revision, Span, Tracking, is_default};

/// The attribute that holds the key of an anchor between blocks.
pub const ANCHOR: &str = "anchor";
/// The role of the hidden block that ends a Word body with the properties of its last section.
pub const SECTION: &str = "section";

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Tag {
    #[default]
    P,
    H1,
    H2,
    H3,
    H4,
    H5,
    H6,
    Pre,
    Blockquote,
    Ul,
    Ol,
    Li,
    Dl,
    Dt,
    Dd,
    Table,
    Caption,
    Thead,
    Tbody,
    Tfoot,
    Tr,
    Th,
    Td,
    Hr,
    Div,
    Section,
    Article,
    Main,
    Nav,
    Figure,
    Figcaption,
    Header,
    Footer,
    Aside,
    Body,
}

impl Tag {
    const HEADINGS: [Self; 6] = [Self::H1, Self::H2, Self::H3, Self::H4, Self::H5, Self::H6];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Levels past the sixth are shown as the sixth.
    pub fn heading(level: usize) -> Self {
        Self::HEADINGS[level.clamp(1, 6) - 1]
    }

    pub fn heading_level(self) -> Option<usize> {
        Self::HEADINGS.iter().position(|&heading| heading == self).map(|index| index + 1)
    }

    /// Whether an element with this tag holds text itself, not blocks.
    pub fn holds_text(self) -> bool {
        matches!(self, Self::P | Self::Pre) || self.heading_level().is_some()
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Ul | Self::Ol)
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Self::Td | Self::Th)
    }

    pub fn holds_rows(self) -> bool {
        matches!(self, Self::Table | Self::Thead | Self::Tbody | Self::Tfoot)
    }

    /// Whether it only groups the blocks inside it.
    pub fn is_grouping(self) -> bool {
        use Tag::{Article, Aside, Div, Figure, Footer, Header, Main, Nav, Section};
        matches!(self, Div | Section | Article | Main | Nav | Figure | Header | Footer | Aside)
    }
}

/// The numbering of a Word paragraph. Word has no list containers; see [`crate::fold_lists`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListItem {
    /// The id of the `ul` or `ol` that it is shown in.
    pub element: ElementId,
    /// A key of [`crate::Numbering`], or with `fresh` the serial number of a list made here.
    pub list: u32,
    pub fresh: bool,
    /// From 0.
    pub level: u8,
    pub ordered: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Props {
    #[serde(skip_serializing_if = "is_default")]
    pub tag: Tag,
    /// A paragraph with no tag of its own: the text directly inside an `li`, a `td` or a `div`.
    #[serde(skip_serializing_if = "is_default")]
    pub bare: bool,
    /// The source that other properties come from: Word's `pPr`, an HTML start tag.
    #[serde(skip_serializing_if = "is_default")]
    pub template: Option<Span>,
    #[serde(skip_serializing_if = "is_default")]
    pub list: Option<Box<ListItem>>,
    /// Shown: `start`, `colspan`, `rowspan`, `align`, `checked`, `language`, `label`, `role`.
    /// Word's tables also have `merged` (`down`, `up` or `left`) on cells, and `skipped` columns on rows.
    /// A format may keep others for its writer.
    #[serde(skip_serializing_if = "is_default")]
    pub attributes: BTreeMap<String, String>,
}

impl From<Tag> for Props {
    fn from(tag: Tag) -> Self {
        Self { tag, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    Text(Vec<Inline>),
    Children(Vec<Arc<Node>>),
    Opaque(Box<Opaque>),
}

/// A block that is kept as it is: a rule, front matter, a script.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opaque {
    /// What it is, in words for a person. Empty for markup that shows nothing.
    pub label: String,
    /// What a reader would see of it.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub id: ElementId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub props: Props,
    pub body: Body,
    /// Where it was read. A copy made by a move or a split keeps this, under a new id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Enclosure>,
    /// Inserts or deletes the block with all that is in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracking: Tracking,
    /// Inserts or deletes only the end of a paragraph: a split or a join.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mark: Tracking,
    #[serde(default, skip_serializing_if = "is_default")]
    pub restyled: Option<Box<Restyle<Props>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub buried: Vec<Buried>,
}

impl Node {
    pub fn new(props: impl Into<Props>, body: Body) -> Self {
        Self {
            id: ElementId::default(),
            props: props.into(),
            body,
            origin: None,
            tracking: Tracking::default(),
            mark: Tracking::default(),
            restyled: None,
            buried: Vec::new(),
        }
    }

    pub fn paragraph(props: impl Into<Props>, inlines: Vec<Inline>) -> Self {
        Self::new(props, Body::Text(inlines))
    }

    pub fn bare(inlines: Vec<Inline>) -> Self {
        Self::paragraph(Props { bare: true, ..Props::default() }, inlines)
    }

    pub fn container(props: impl Into<Props>, children: impl IntoIterator<Item = Self>) -> Self {
        Self::new(props, Body::Children(children.into_iter().map(Arc::new).collect()))
    }

    pub fn opaque(tag: Tag, label: &str, text: &str) -> Self {
        Self::new(tag, Body::Opaque(Box::new(Opaque { label: label.into(), text: text.into() })))
    }

    pub fn read_from(mut self, origin: Enclosure) -> Self {
        self.origin = Some(origin);
        self
    }

    pub fn tag(&self) -> Tag {
        self.props.tag
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.props.attributes.get(name).map(String::as_str)
    }

    pub fn is_paragraph(&self) -> bool {
        matches!(self.body, Body::Text(_))
    }

    pub fn is_hidden(&self) -> bool {
        matches!(&self.body, Body::Opaque(opaque) if opaque.label.is_empty())
    }

    /// Empty unless it is a paragraph.
    pub fn inlines(&self) -> &[Inline] {
        match &self.body {
            Body::Text(inlines) => inlines,
            _ => &[],
        }
    }

    /// Empty unless it is a container.
    pub fn children(&self) -> &[Arc<Self>] {
        match &self.body {
            Body::Children(children) => children,
            _ => &[],
        }
    }

    /// A copy with another body.
    pub fn with_body(&self, body: Body) -> Self {
        Self {
            id: self.id.clone(),
            props: self.props.clone(),
            body,
            origin: self.origin,
            tracking: self.tracking.clone(),
            mark: self.mark.clone(),
            restyled: self.restyled.clone(),
            buried: self.buried.clone(),
        }
    }

    /// A paragraph's text with every change accepted. Offsets in edits are bytes of this.
    pub fn text(&self) -> String {
        self.inlines().iter().map(Inline::live_text).collect()
    }

    /// The revision that deletes it: as a whole or, as Word records it, its mark and all it shows.
    pub fn deletion(&self) -> Option<&Arc<Revision>> {
        self.covering(|tracking| tracking.deleted.as_ref())
    }

    /// The counterpart of [`Self::deletion`].
    pub fn insertion(&self) -> Option<&Arc<Revision>> {
        self.covering(|tracking| tracking.inserted.as_ref())
    }

    fn covering(&self, slot: fn(&Tracking) -> Option<&Arc<Revision>>) -> Option<&Arc<Revision>> {
        let covered = |inline: &Inline| !inline.is_visible() || slot(&inline.tracking).is_some();
        slot(&self.tracking).or_else(|| slot(&self.mark).filter(|_| self.inlines().iter().all(covered)))
    }

    /// The pending revisions on this block and its text, not on the blocks inside it.
    pub fn revisions(&self) -> impl Iterator<Item = &Arc<Revision>> {
        let buried = self.buried.iter().filter(|buried| buried.verdict.is_none());
        self.tracking
            .revisions()
            .chain(self.inlines().iter().flat_map(Inline::revisions))
            .chain(self.mark.revisions())
            .chain(self.restyled.iter().flat_map(|restyle| restyle.revisions()))
            .chain(buried.map(|buried| &buried.revision))
    }

    /// This block and every block inside it, in reading order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut next = Some(self);
        let mut open: Vec<std::slice::Iter<'_, Arc<Self>>> = Vec::new();
        std::iter::from_fn(move || {
            while next.is_none() {
                next = open.last_mut()?.next().map(Arc::as_ref);
                if next.is_none() {
                    open.pop();
                }
            }
            let node = next.take()?;
            if !node.children().is_empty() {
                open.push(node.children().iter());
            }
            Some(node)
        })
    }

    /// Calls `visit` on this block and then on every block inside it.
    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        if let Body::Children(children) = &mut self.body {
            children.iter_mut().for_each(|child| Arc::make_mut(child).visit_mut(visit));
        }
    }

    /// Gives an id to each block that has none. Blocks that show no id do not use up a tag's numbers.
    pub fn assign_ids(&mut self, ids: &mut Ids) {
        self.visit_mut(&mut |node| {
            if node.id.is_empty() {
                let unseen = node.props.bare || node.is_hidden();
                node.id = ids.element(if unseen { "text" } else { node.tag().name() });
            }
        });
    }

    /// Moves the whole-block slots of a paragraph onto its mark and text, which is how Word has them.
    pub fn spread_tracking(&mut self) {
        if let Body::Text(inlines) = &mut self.body {
            let whole = std::mem::take(&mut self.tracking);
            self.mark = self.mark.within(&whole);
            inlines.iter_mut().for_each(|inline| inline.tracking = inline.tracking.within(&whole));
        }
    }
}
