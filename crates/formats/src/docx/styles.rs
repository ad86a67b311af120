//! What a file's styles and direct formatting mean for the tree: tags, numbering and marks.

use rustc_hash::FxHashMap;
use thalabus_document::{MarkKind, Tag};

use super::parts::Part;
use super::xml::Element;
use crate::FormatError;

/// Styles can be based on each other in a circle.
pub(super) const LONGEST_CHAIN: usize = 32;
/// The outline level that means body text.
const BODY_LEVEL: usize = 9;

#[derive(Default)]
pub(super) struct Styles(FxHashMap<String, Definition>);

struct Definition {
    /// In lower case. Built-in styles have English names in every language, but not English ids.
    name: String,
    based_on: Option<String>,
    outline_level: Option<usize>,
    list: Option<u32>,
    list_level: Option<u8>,
    bold: Option<bool>,
    italic: Option<bool>,
}

/// Word's `numId` and `ilvl`.
pub(super) type ListPosition = (u32, u8);

fn list_value<T: std::str::FromStr>(paragraph_properties: Option<Element<'_>>, name: &str) -> Option<T> {
    paragraph_properties?.child("numPr")?.child(name)?.number("val")
}

fn outline_level(paragraph_properties: Option<Element<'_>>) -> Option<usize> {
    paragraph_properties?.child("outlineLvl")?.number("val")
}

impl Styles {
    pub fn read(part: &Part) -> Result<Self, FormatError> {
        let definition = |style: Element<'_>| {
            let (paragraph, run) = (style.child("pPr"), style.child("rPr"));
            let switch = |name: &str| run?.child(name).map(Element::is_on);
            let definition = Definition {
                name: style.value("name").unwrap_or_default().to_lowercase(),
                based_on: style.value("basedOn").map(String::from),
                outline_level: outline_level(paragraph),
                list: list_value(paragraph, "numId"),
                list_level: list_value(paragraph, "ilvl"),
                bold: switch("b"),
                italic: switch("i"),
            };
            Some((style.attribute("styleId")?.into(), definition))
        };
        Ok(Self(part.parse(part.whole())?.root().children().filter_map(definition).collect()))
    }

    fn chain<'a>(&'a self, id: Option<&str>) -> impl Iterator<Item = &'a Definition> + use<'a> {
        let first = id.and_then(|id| self.0.get(id));
        std::iter::successors(first, |style| self.0.get(style.based_on.as_ref()?)).take(LONGEST_CHAIN)
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.contains_key(id)
    }

    pub fn id_named(&self, name: &str) -> Option<&str> {
        let named = self.0.iter().filter(|(_, style)| style.name.eq_ignore_ascii_case(name));
        named.map(|(id, _)| id.as_str()).min()
    }

    /// Whether a paragraph would still look like a list item in this style.
    pub fn is_for_lists(&self, id: &str) -> bool {
        self.chain(Some(id)).any(|style| style.name.starts_with("list")) || self.list_of(Some(id)).is_some()
    }

    pub fn list_of(&self, id: Option<&str>) -> Option<ListPosition> {
        let list = self.chain(id).find_map(|style| style.list).filter(|&list| list != 0)?;
        Some((list, self.chain(id).find_map(|style| style.list_level).unwrap_or(0)))
    }

    /// A style that names a list and no level of it has the level that names the style.
    pub fn tie_to_level(&mut self, id: &str, (list, depth): ListPosition) {
        let is_in_list = self.list_of(Some(id)).is_some_and(|(own, _)| own == list);
        if let Some(style) = self.0.get_mut(id).filter(|_| is_in_list) {
            style.list_level.get_or_insert(depth);
        }
    }

    /// The numbering that a `pPr` asks for, itself or through its style.
    pub fn list(&self, properties: Element<'_>) -> Option<ListPosition> {
        let inherited = self.list_of(properties.value("pStyle").as_deref());
        let list = list_value(Some(properties), "numId").or(inherited.map(|(list, _)| list));
        let level = list_value(Some(properties), "ilvl").or(inherited.map(|(_, level)| level));
        Some((list.filter(|&list| list != 0)?, level.unwrap_or(0).min(8)))
    }

    /// What a `pPr` makes a paragraph, apart from its numbering.
    pub fn tag(&self, properties: Element<'_>) -> Tag {
        let heading = |level: usize| if level < BODY_LEVEL { Tag::heading(level + 1) } else { Tag::P };
        let id = properties.value("pStyle");
        let of_style = |style: &Definition| tag_named(&style.name).or(style.outline_level.map(heading));
        // A file may use a built-in style without defining it.
        let undefined = || tag_named(&id.as_ref().filter(|id| !self.has(id))?.to_lowercase());
        let inherited = || self.chain(id.as_deref()).find_map(of_style).or_else(undefined);
        outline_level(Some(properties)).map(heading).or_else(inherited).unwrap_or(Tag::P)
    }

    /// The marks that a character style gives.
    pub fn marks_of(&self, id: Option<&str>) -> Vec<MarkKind> {
        let is_code = |style: &Definition| matches!(&*style.name, "html code" | "verbatim char" | "code");
        let marks = [
            (MarkKind::Bold, self.chain(id).find_map(|style| style.bold) == Some(true)),
            (MarkKind::Italic, self.chain(id).find_map(|style| style.italic) == Some(true)),
            (MarkKind::Code, self.chain(id).any(is_code)),
        ];
        marks.into_iter().filter_map(|(kind, on)| on.then_some(kind)).collect()
    }

    /// The marks that an `rPr` gives, in the tree's order.
    pub fn marks(&self, properties: Element<'_>) -> Vec<MarkKind> {
        let mut marks = self.marks_of(properties.value("rStyle").as_deref());
        for property in properties.children() {
            let kind = match property.name() {
                "b" => MarkKind::Bold,
                "i" => MarkKind::Italic,
                "u" => MarkKind::Underline,
                "strike" => MarkKind::Strike,
                "highlight" => MarkKind::Highlight,
                "vertAlign" => match property.attribute("val").as_deref() {
                    Some("subscript") => MarkKind::Subscript,
                    Some("superscript") => MarkKind::Superscript,
                    _ => continue,
                },
                _ => continue,
            };
            marks.retain(|mark| *mark != kind);
            marks.extend(property.is_on().then_some(kind));
        }
        marks.sort();
        marks
    }
}

fn tag_named(name: &str) -> Option<Tag> {
    match name {
        "title" => Some(Tag::H1),
        "quote" | "intense quote" | "block text" | "quotations" => Some(Tag::Blockquote),
        "html preformatted" | "preformatted text" | "source code" => Some(Tag::Pre),
        _ => name.strip_prefix("heading")?.trim().parse().ok().map(Tag::heading),
    }
}
