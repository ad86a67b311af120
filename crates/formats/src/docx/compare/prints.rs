//! Hashes of markup that are equal wherever it means the same, however a program has spelt or numbered it.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;
use thalabus_document::{Enclosure, Gist, MarkKind, Node, Side, Span, Style, Tag};

use super::Files;
use crate::FormatError;
use crate::docx::read::{anchor_key, is_insertion, is_tracking};
use crate::docx::write::{Definitions, paragraph_properties, run_properties};
use crate::docx::xml::Element;

/// Text boxes and lists are compared apart, and the rest differs from save to save.
const IGNORED_ELEMENTS: [&str; 12] = [
    "txbxContent",
    "Fallback",
    "numPr",
    "id",
    "proofErr",
    "lastRenderedPageBreak",
    "noProof",
    "cnfStyle",
    "gridSpan",
    "gridBefore",
    "vMerge",
    "hMerge",
];
const IGNORED_ATTRIBUTES: [&str; 11] =
    ["id", "paraId", "textId", "anchorId", "editId", "space", "history", "hint", "dirty", "spid", "gfxdata"];

/// By side, by the part's address, and by the markup.
type Key<'a> = (Side, usize, &'a str);
/// The list's number, whether it was made in Thalabus, and the level.
type ListLevel = (u32, bool, u8);

#[derive(Default)]
pub(super) struct Known<'a> {
    props: FxHashMap<(Key<'a>, Tag, Option<ListLevel>), u64>,
    styles: FxHashMap<(Key<'a>, Vec<MarkKind>), u64>,
    gists: FxHashMap<Key<'a>, Gist>,
}

pub(super) fn is_relationship(attribute: &str) -> bool {
    attribute.starts_with("r:") || attribute == "o:relid"
}

/// `value` gives what an attribute's value stands for, if that is not the value itself.
pub(super) fn canonical(
    element: Element<'_>,
    ignored: &[&str],
    value: &impl Fn(Element<'_>, &str, &str) -> Option<String>,
) -> u64 {
    let mut hasher = DefaultHasher::new();
    element.name().hash(&mut hasher);
    let mut attributes: Vec<(&str, String)> = Vec::new();
    for (name, text, _) in element.attributes().filter(|it| !it.0.starts_with("xmlns")) {
        let local = name.rsplit(':').next().unwrap_or_default();
        let text = value(element, name, text)
            .unwrap_or_else(|| quick_xml::escape::unescape(text).unwrap_or_default().into());
        let is_plain_switch =
            local == "val" && ["true", "on", "1"].contains(&text.as_str()) && !element.name().ends_with("Id");
        let is_noise = local.starts_with("rsid")
            || !ignored.is_empty() && (is_plain_switch || IGNORED_ATTRIBUTES.contains(&local));
        attributes.extend((is_relationship(name) || !is_noise).then_some((local, text)));
    }
    attributes.sort();
    attributes.hash(&mut hasher);
    let mut children = Vec::new();
    child_prints(element, ignored, value, &mut children);
    if element.name().ends_with("Pr") {
        children.sort_unstable();
    }
    children.hash(&mut hasher);
    if element.children().next().is_none() {
        let text = element.text().unwrap_or_default();
        (if text.trim().is_empty() && element.local_name() != "t" { "" } else { &text }).hash(&mut hasher);
    }
    hasher.finish()
}

/// As if every revision were accepted.
fn child_prints(
    element: Element<'_>,
    ignored: &[&str],
    value: &impl Fn(Element<'_>, &str, &str) -> Option<String>,
    out: &mut Vec<u64>,
) {
    for child in
        element.children().filter(|it| !ignored.contains(&it.local_name()) && !it.name().ends_with("Change"))
    {
        match child {
            _ if is_insertion(child) => child_prints(child, ignored, value, out),
            _ if is_tracking(child) || anchor_key(child).is_some() => {}
            _ if child.name().ends_with("Pr")
                && child.children().all(is_tracking)
                && child.attribute_source().is_empty() => {}
            _ => out.push(canonical(child, ignored, value)),
        }
    }
}

impl<'a> Files<'a> {
    fn key(&self, side: Side, span: Option<Span>) -> Key<'a> {
        let part = self.file(side).part;
        (side, std::ptr::from_ref(part).addr(), span.map_or("", |span| part.slice(span)))
    }

    fn print(&self, side: Side, element: Element<'_>) -> u64 {
        let file = self.file(side);
        canonical(element, &IGNORED_ELEMENTS, &|element, name, value| {
            if element.name().ends_with("Style") && side == Side::New {
                return self.definitions.old_style(value).map(String::from);
            }
            let related =
                file.relationships.get(file.part.name.as_str()).filter(|_| is_relationship(name))?;
            let relationship = related.0.iter().find(|it| it.id == value)?;
            Some(match &relationship.target {
                address if relationship.external => address.clone(),
                name if file.parts.named(name).is_none() => format!("{:?}", file.package.checksum(name)),
                name if side == Side::Old => name.clone(),
                name => self.counterparts.get(name).cloned().unwrap_or_default(),
            })
        })
    }

    /// Nothing and empty properties are the same.
    fn print_of(&self, side: Side, properties: &str) -> Result<u64, FormatError> {
        let xml =
            (!properties.is_empty()).then(|| self.file(side).part.parse_copy(properties)).transpose()?;
        let children = xml.iter().flat_map(|xml| xml.root().children());
        let kept = children.filter(|it| {
            !IGNORED_ELEMENTS.contains(&it.name()) && !is_tracking(*it) && !it.name().ends_with("Change")
        });
        Ok(kept.map(|child| self.print(side, child)).fold(0, u64::wrapping_add))
    }

    /// Of the properties as they would be written.
    pub(super) fn print_of_props(&mut self, side: Side, block: &Node) -> Result<u64, FormatError> {
        let props = &block.props;
        let key = (
            self.key(side, props.template),
            props.tag,
            props.list.as_ref().map(|it| (it.list, it.fresh, it.level)),
        );
        if let Some(&print) = self.prints.props.get(&key) {
            return Ok(print);
        }
        let file = self.file(side);
        let template = props.template.map(|span| file.part.parse(span)).transpose()?;
        let written = || {
            paragraph_properties(
                props,
                template.as_ref().map(|it| it.root()),
                file.parts,
                &mut Definitions::default(),
            )
        };
        let print = self
            .print_of(side, &if block.children().is_empty() { written().markup() } else { key.0.2.into() })?;
        Ok(*self.prints.props.entry(key).or_insert(print))
    }

    pub(super) fn print_of_style(&mut self, side: Side, style: &Style) -> Result<u64, FormatError> {
        let marks = style.marks.iter().filter(|mark| mark.origin.is_none()).map(|mark| mark.kind.clone());
        let key = (self.key(side, style.template), marks.collect());
        if let Some(&print) = self.prints.styles.get(&key) {
            return Ok(print);
        }
        let file = self.file(side);
        let template = style.template.map(|span| file.part.parse(span)).transpose()?;
        let written = run_properties(
            style,
            template.as_ref().map(|it| it.root()),
            file.parts,
            &mut Definitions::default(),
        );
        let print = self.print_of(side, &written.markup())?;
        Ok(*self.prints.styles.entry(key).or_insert(print))
    }

    pub(super) fn gist_of(&mut self, side: Side, tags: Enclosure) -> Result<Gist, FormatError> {
        let (key, part) = (self.key(side, Some(tags.open)), self.file(side).part);
        if let Some(gist) = self.prints.gists.get(&key) {
            return Ok(gist.clone());
        }
        let markup = [key.2, part.slice(tags.close)].concat();
        let xml = (!markup.is_empty()).then(|| part.parse_copy(&markup)).transpose()?;
        let gist = match xml.as_ref().map(|xml| xml.root()) {
            Some(root) if root.name().ends_with("nstrText") => Gist::Instruction(root.text()?.into()),
            Some(root) if matches!(root.name(), "t" | "delText" | "proofErr" | "lastRenderedPageBreak") => {
                Gist::Nothing
            }
            Some(root)
                if anchor_key(root).is_none() && !is_tracking(root) && !root.name().contains("Range") =>
            {
                Gist::Print(self.print(side, root))
            }
            _ => Gist::Nothing,
        };
        Ok(self.prints.gists.entry(key).or_insert(gist).clone())
    }
}
