//! Paragraphs, tables and the content controls around them.

use std::sync::Arc;

use thalabus_document::{
    ANCHOR, AtomKind, Body, ElementId, Enclosure, ListItem, Node, NumberFormat, Props, Restyle, SECTION,
    Span, Style, Tag, Tracking,
};

use super::Reader;
use super::inlines::Setting;
use super::objects::{anchor_key, text_of};
use super::revisions::is_tracking;
use crate::FormatError;
use crate::docx::xml::Element;

fn is_property(element: Element<'_>) -> bool {
    matches!(element.name(), "tblPr" | "tblGrid" | "tblPrEx" | "trPr" | "tcPr" | "customXmlPr" | "smartTagPr")
}

/// An element's tags, with its properties counted as part of the opening, and its content.
pub(super) fn opened<'x>(element: Element<'x>) -> (Enclosure, impl Iterator<Item = Element<'x>>) {
    let inside = element.child("sdtContent").filter(|_| element.name() == "sdt").unwrap_or(element);
    let is_content = |child: &Element<'_>| matches!(child.name(), "p" | "r" | "tr" | "tc" | "tbl" | "sdt");
    let properties = inside.children().take_while(|child| !is_content(child)).filter(|&it| is_property(it));
    let start = properties.last().map_or(inside.tags().open.end, |last| last.span().end);
    let tags = Enclosure {
        open: Span { start: element.span().start, end: start },
        close: Span { start: inside.tags().close.start, end: element.span().end },
    };
    (tags, inside.children().skip_while(move |child| child.span().start < start))
}

/// The attributes that [`thalabus_document::Grid`] reads, from a row's or a cell's properties.
pub(in crate::docx) fn place_in_grid(
    properties: Element<'_>,
) -> impl Iterator<Item = (&'static str, String)> {
    properties.children().filter_map(|property| {
        let value = property.attribute("val").unwrap_or_default();
        Some(match (property.name(), &*value) {
            ("gridSpan", "1") | ("gridBefore", "0") | ("hMerge", "restart") => return None,
            ("gridSpan", count) => ("colspan", count.into()),
            ("gridBefore", count) => ("skipped", count.into()),
            ("vMerge", "restart") => ("merged", "down".into()),
            ("vMerge", _) => ("merged", "up".into()),
            ("hMerge", _) => ("merged", "left".into()),
            _ => return None,
        })
    })
}

fn hidden(span: Span) -> Node {
    Node::opaque(Tag::Div, "", "").read_from(Enclosure::solid(span))
}

/// A tracked change of a row's or a cell's place in the grid, and the properties from before it.
pub(in crate::docx) fn reshaping(properties: Element<'_>) -> Option<(Element<'_>, Element<'_>)> {
    let change = properties.child("tcPrChange").or_else(|| properties.child("trPrChange"))?;
    let earlier = change.child(properties.name())?;
    place_in_grid(earlier).ne(place_in_grid(properties)).then_some((change, earlier))
}

impl Reader<'_> {
    pub(super) fn blocks<'x>(
        &mut self,
        elements: impl Iterator<Item = Element<'x>>,
    ) -> Result<Vec<Arc<Node>>, FormatError> {
        let (mut blocks, mut lists) = (Vec::new(), Vec::new());
        for element in elements {
            let first_block = || {
                element.descendants().map(Element::name).find(|it| matches!(*it, "p" | "tbl" | "tr" | "tc"))
            };
            let mut block = match element.name() {
                "p" => self.paragraph(element)?,
                "tbl" => self.container(Tag::Table, element)?,
                "tr" => self.container(Tag::Tr, element)?,
                "tc" => self.container(Tag::Td, element)?,
                "sdt" | "customXml" => match first_block() {
                    None => self.opaque(element)?,
                    Some("tr") => self.container(Tag::Tbody, element)?,
                    // A row holds only cells, so a control around some lies between them.
                    Some("tc") => {
                        let (tags, cells) = opened(element);
                        blocks.push(Arc::new(hidden(tags.open)));
                        blocks.extend(self.blocks(cells)?);
                        hidden(tags.close)
                    }
                    Some(_) => self.container(Tag::Div, element)?,
                },
                _ => self.opaque(element)?,
            };
            if !block.is_hidden() {
                self.place_in_list(&mut block, &mut lists);
            }
            blocks.push(Arc::new(block));
        }
        Ok(blocks)
    }

    /// Names the `ul` or `ol` that an item is shown in. `lists` are those still open, outermost first.
    fn place_in_list(&mut self, block: &mut Node, lists: &mut Vec<ListItem>) {
        let mut name = |item: &ListItem| self.ids.element(if item.ordered { "ol" } else { "ul" });
        match block.props.list.as_deref_mut().filter(|_| block.props.tag == Tag::Li) {
            Some(item) => {
                lists.retain(|open| {
                    open.level < item.level || (open.level, open.list) == (item.level, item.list)
                });
                match lists.last().filter(|open| open.level == item.level) {
                    Some(open) => item.element = open.element.clone(),
                    None => {
                        item.element = name(item);
                        lists.push(item.clone());
                    }
                }
            }
            None => lists.clear(),
        }
        if let Some(earlier) = block.restyled.as_mut().and_then(|it| it.previous.list.as_deref_mut()) {
            let same =
                block.props.list.as_ref().filter(|it| (it.list, it.level) == (earlier.list, earlier.level));
            earlier.element = same.map_or_else(|| name(earlier), |item| item.element.clone());
        }
    }

    fn opaque(&mut self, element: Element<'_>) -> Result<Node, FormatError> {
        let text = text_of(element)?;
        let label = match element.local_name() {
            "altChunk" => "Embedded document",
            "oMath" | "oMathPara" => "Equation",
            _ if text.is_empty() => "",
            _ => "Other content",
        };
        let mut node = Node::opaque(Tag::Div, label, &text).read_from(Enclosure::solid(element.span()));
        node.props.attributes.extend(anchor_key(element).map(|key| (ANCHOR.into(), key)));
        if element.name() == "sectPr" {
            self.note_margins(element);
            node.props.attributes.insert("role".into(), SECTION.into());
        }
        Ok(Node { buried: self.buried(element, &[]), ..node })
    }

    fn container(&mut self, tag: Tag, element: Element<'_>) -> Result<Node, FormatError> {
        let (tags, content) = opened(element);
        let mut node = Node::container(tag, []).read_from(tags);
        for properties in element.children().take_while(|child| child.span().end <= tags.open.end) {
            let mut modelled = Vec::new();
            if matches!(properties.name(), "trPr" | "tcPr") {
                node.props.template = Some(properties.span());
                modelled.extend(properties.children().filter(|&child| is_tracking(child)));
                node.tracking = self.tracking(modelled.iter().copied(), &Tracking::default());
                node.props.attributes.extend(place_in_grid(properties).map(|(name, it)| (name.into(), it)));
                if let Some((change, earlier)) = reshaping(properties) {
                    let attributes = place_in_grid(earlier).map(|(name, it)| (name.into(), it)).collect();
                    let previous = Props { template: Some(earlier.span()), attributes, ..tag.into() };
                    node.restyled = Some(Restyle::new(self.format_revision(change), previous));
                    modelled.push(change);
                }
            }
            if properties.name() == "tblPr" {
                node.props.template = Some(properties.span());
            }
            node.buried.extend(self.buried(properties, &modelled));
        }
        node.body = Body::Children(self.blocks(content)?);
        Ok(node)
    }

    fn paragraph(&mut self, element: Element<'_>) -> Result<Node, FormatError> {
        let properties = element.children().next().filter(|first| first.name() == "pPr");
        let mut tags = element.tags();
        tags.open.end = properties.map_or(tags.open.end, |properties| properties.span().end);
        let mut inlines = Vec::with_capacity(element.children().count());
        let content = element.children().skip(usize::from(properties.is_some()));
        self.inlines(content, &Setting::default(), &mut inlines)?;

        let mut node = Node::paragraph(self.paragraph_props(properties), Vec::new()).read_from(tags);
        if let Some(properties) = properties {
            let mark = properties.child("rPr").into_iter().flat_map(Element::children);
            let mut modelled: Vec<Element<'_>> = mark.filter(|&child| is_tracking(child)).collect();
            node.mark = self.tracking(modelled.iter().copied(), &Tracking::default());
            if let Some(change) = properties.child("pPrChange") {
                let previous = self.paragraph_props(change.child("pPr"));
                node.restyled = Some(Restyle::new(self.separate_revision(change), previous));
                modelled.push(change);
            }
            if let Some(section) = properties.child("sectPr") {
                self.note_margins(section);
                let mut atom =
                    self.atom(section, AtomKind::section_break(), Style::default(), Vec::new(), &[]);
                atom.tracking = node.mark.clone();
                inlines.push(atom);
                modelled.push(section);
            }
            node.buried = self.buried(properties, &modelled);
        }
        if !node.mark.is_pending() {
            self.grouping.interrupt();
        }
        node.body = Body::Text(inlines);
        Ok(node)
    }

    fn paragraph_props(&self, properties: Option<Element<'_>>) -> Props {
        let Some(properties) = properties else { return Props::default() };
        let numbering = self.parts.list(properties);
        // A level that shows nothing still counts, and restarts the levels below it.
        let is_item = numbering.is_some_and(|(_, definition)| !definition.pattern.is_empty());
        let list = numbering.map(|((list, level), definition)| {
            let ordered = definition.format != NumberFormat::Bullet;
            Box::new(ListItem { element: ElementId::default(), list, fresh: false, level, ordered })
        });
        let tag = match self.parts.styles.tag(properties) {
            tag if is_item && tag.heading_level().is_none() => Tag::Li,
            tag => tag,
        };
        let mut props = Props { tag, list, template: Some(properties.span()), ..Props::default() };
        let align = match properties.value("jc").as_deref() {
            Some("center") => "center",
            Some("right" | "end") => "right",
            Some("both") => "justify",
            _ => return props,
        };
        props.attributes.insert("align".into(), align.into());
        props
    }
}
