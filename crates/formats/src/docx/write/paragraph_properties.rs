//! A paragraph's start tag and `pPr`.

use thalabus_document::{Node, Props, Revision, Span, Tag};

use super::Writer;
use super::definitions::{BuiltIn, Definitions};
use super::properties::{PARAGRAPH, Properties, RUN};
use super::revisions::markers;
use crate::FormatError;
use crate::docx::parts::Parts;
use crate::docx::xml::Element;

const RULE: &str = r#"<w:pBdr><w:bottom w:val="single" w:sz="6" w:space="1" w:color="auto"/></w:pBdr>"#;

/// The `sectPr` of the section that a paragraph ends, and a change that is pending on it.
pub(super) fn section_break(paragraph: &Node) -> Option<(Span, Option<(&Revision, Span)>)> {
    let atom = paragraph.inlines().iter().rfind(|inline| inline.is_section_break())?;
    let read = atom.origin?.span;
    let pending = atom.restyled.as_ref().map(|it| (&*it.revision, it.previous.template.unwrap_or(read)));
    Some((atom.style.template.unwrap_or(read), pending))
}

fn numbering(list: u32, level: u8) -> String {
    format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#)
}

impl Writer<'_, '_> {
    /// Writes all that comes before the runs, and returns the end tag.
    pub(super) fn open_paragraph(
        &mut self,
        old: Option<&Node>,
        new: &Node,
        out: &mut String,
    ) -> Result<String, FormatError> {
        let old = old.filter(|old| old.origin == new.origin);
        let is_alike = |old: &Node| {
            (&old.props, &old.mark, &old.restyled) == (&new.props, &new.mark, &new.restyled)
                && (old.buried.len(), section_break(old)) == (new.buried.len(), section_break(new))
        };
        if let Some(origin) =
            new.origin.filter(|origin| !origin.close.is_empty() && old.is_some_and(is_alike))
        {
            self.spent.extend(new.mark.revisions().filter_map(|revision| Some(revision.origin?.start)));
            self.source.copy(origin.open, out);
            return Ok(self.source.copied(origin.close));
        }

        let shell = new.origin.map(|origin| self.shell(origin, old.is_none())).transpose()?;
        let xml = self.part.parse_copy(shell.as_deref().unwrap_or("<w:p/>"))?;
        let own = xml.root().child("pPr");
        // Revisions that the tree does not model stay with the one paragraph that lists them.
        let has_buried = new.buried.iter().any(|buried| buried.verdict.is_none());
        let mut properties = self.paragraph_properties(&new.props)?;
        if let Some(restyle) = &new.restyled {
            let previous = self.paragraph_properties(&restyle.previous)?;
            if restyle.revision.is_imported() || previous.markup() != properties.markup() {
                properties.set_change(&self.revision_attributes(&restyle.revision), &previous);
            }
        }
        let keeps_list = old.is_some_and(|old| old.props == new.props) && has_buried;
        if let Some(own) = own.and_then(|own| own.child("numPr")).filter(|_| keeps_list) {
            properties.set("numPr", own.source().into());
        }

        let mark_of =
            |properties: Option<Element<'_>>| Properties::of(&RUN, properties.and_then(|it| it.child("rPr")));
        let mut mark = if new.origin.is_some() {
            mark_of(own)
        } else {
            self.with_template(new.props.template, |template, _| mark_of(template))?
        };
        mark.remove(&["ins", "del", "moveFrom", "moveTo"]);
        if new.origin.is_none() && !new.props.template.is_some_and(Span::is_in_annex) {
            // With its model's hidden mark, a new paragraph would run into the next one.
            mark.remove(&["vanish", "specVanish"]);
        }
        if !has_buried {
            mark.remove(&["rPrChange"]);
        }
        markers(&new.mark).for_each(|(name, revision)| mark.set(name, self.marker(name, revision)));
        properties.set("rPr", mark.markup());
        if let Some((section, pending)) = section_break(new) {
            properties.set("sectPr", self.section(section, pending, old.is_none())?);
        }

        // A `paraId` must be unique, and only the paragraph that is still in its place is sure to be.
        let (start, end) = match old {
            Some(_) => (xml.root().start_tag(), xml.root().end_tag()),
            None => ("<w:p>".into(), "</w:p>".into()),
        };
        out.extend([start, properties.markup()]);
        Ok(end)
    }

    fn paragraph_properties(&mut self, props: &Props) -> Result<Properties, FormatError> {
        self.with_template(props.template, |template, shared| {
            paragraph_properties(props, template, shared.parts, &mut shared.definitions)
        })
    }
}

/// The template's properties, changed as far as the tag and numbering differ from what it gives.
pub(in crate::docx) fn paragraph_properties(
    props: &Props,
    template: Option<Element<'_>>,
    parts: &Parts,
    definitions: &mut Definitions,
) -> Properties {
    let mut properties = Properties::of(&PARAGRAPH, template);
    if let Some(list) = template.and_then(|template| template.child("numPr")) {
        let values = list.children().filter(|child| matches!(child.name(), "ilvl" | "numId"));
        let values: String = values.map(Element::source).collect();
        properties.set("numPr", format!("<w:numPr>{values}</w:numPr>"));
    }
    let style = template.and_then(|template| template.value("pStyle")).map(String::from);
    let list = template.and_then(|template| parts.list(template)).map(|(position, _)| position);
    let tag = template.map_or(Tag::P, |template| parts.styles.tag(template));
    properties.remove(&["rPr", "sectPr", "pPrChange"]);

    let wanted = props.list.as_deref().map(|item| (definitions.list_id(item, parts), item.level));
    let is_heading = |tag: Tag| tag.heading_level().is_some();
    let keeps_tag = props.tag == tag || props.tag == Tag::Li && !is_heading(tag);
    if keeps_tag && wanted == list {
        return properties;
    }
    let for_lists = style.as_deref().is_some_and(|style| parts.styles.is_for_lists(style));
    let style = match props.tag {
        _ if keeps_tag && style.is_some() && !for_lists => style,
        Tag::Li if keeps_tag && list.is_some() && list.map(|it| it.1) == wanted.map(|it| it.1) => style,
        tag => BuiltIn::for_tag(tag).map(|built_in| definitions.style_id(built_in, parts)),
    };
    properties.remove(&["pStyle", "numPr"]);
    if !keeps_tag {
        properties.remove(&["outlineLvl"]);
    }
    if wanted != list {
        properties.remove(&["ind"]);
    }
    if let Some(style) = &style {
        properties.set_value("pStyle", style);
    }
    match (wanted, parts.styles.list_of(style.as_deref())) {
        (wanted, inherited) if wanted == inherited => {}
        (Some((list, level)), _) => properties.set("numPr", numbering(list, level)),
        // A new heading is numbered if its style is.
        (None, _) if is_heading(props.tag) && !keeps_tag => {}
        (None, _) => properties.set("numPr", numbering(0, 0)),
    }
    if props.tag == Tag::Hr {
        properties.set("pBdr", RULE.into());
    }
    properties
}
