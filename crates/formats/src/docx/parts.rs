//! The parts of a package that hold text or define its look, unpacked.

use thalabus_document::{NumberFormat, Numbering, Span};

use super::package::Package;
use super::relationships::Relationships;
use super::styles::{ListPosition, Styles};
use super::xml::{Element, Xml, damaged, root_namespaces};
use crate::FormatError;

const TRANSITIONAL: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const STRICT: &str = "http://purl.oclc.org/ooxml/wordprocessingml/main";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    Main,
    Footnotes,
    Endnotes,
    Header,
    Footer,
    Comments,
    Styles,
    Numbering,
}

impl Role {
    fn of(relationship_kind: &str) -> Option<Self> {
        Some(match relationship_kind {
            "footnotes" => Self::Footnotes,
            "endnotes" => Self::Endnotes,
            "header" => Self::Header,
            "footer" => Self::Footer,
            "comments" => Self::Comments,
            "styles" => Self::Styles,
            "numbering" => Self::Numbering,
            _ => return None,
        })
    }

    /// The part that holds the note which an element of this name refers to.
    pub fn of_reference(name: &str) -> Option<Self> {
        match name {
            "footnoteReference" => Some(Self::Footnotes),
            "endnoteReference" => Some(Self::Endnotes),
            _ => None,
        }
    }
}

pub(super) struct Part {
    pub name: String,
    pub role: Role,
    pub text: String,
    /// Whether the root declares `w:`, the prefix of all markup that is written here.
    pub declares_usual_prefix: bool,
    pub strict: bool,
    prefixes: Vec<String>,
}

impl Part {
    pub fn new(name: &str, role: Role, text: String) -> Result<Self, FormatError> {
        let mut prefixes = root_namespaces(&text)?;
        prefixes.retain(|(_, namespace)| [TRANSITIONAL, STRICT].contains(&namespace.as_str()));
        let strict = text[..text.floor_char_boundary(8192)].contains(STRICT);
        let mut prefixes: Vec<String> = prefixes.into_iter().map(|(prefix, _)| prefix).collect();
        let declares_usual_prefix = prefixes.iter().any(|prefix| prefix == "w:");
        prefixes.extend((!declares_usual_prefix).then(|| "w:".into()));
        Ok(Self { name: name.into(), role, text, declares_usual_prefix, strict, prefixes })
    }

    pub fn namespace(&self) -> &'static str {
        if self.strict { STRICT } else { TRANSITIONAL }
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn parse(&self, span: Span) -> Result<Xml<'_>, FormatError> {
        Xml::parse(&self.text, span, &self.prefixes)
    }

    /// Markup that was taken from this part, or made for it.
    pub fn parse_copy<'a>(&self, markup: &'a str) -> Result<Xml<'a>, FormatError> {
        Xml::parse(markup, Span::new(0, markup.len()), &self.prefixes)
    }
}

pub(super) struct Parts {
    /// In the order of their roles, so the main part is first.
    pub all: Vec<Part>,
    pub styles: Styles,
    pub numbering: Numbering,
}

pub(super) fn main_part_name(package: &Package) -> Result<String, FormatError> {
    let relationships = Relationships::of(package, "")?;
    let name = relationships.target_of_kind("officeDocument").filter(|name| package.has(name));
    name.map(String::from).ok_or_else(|| damaged("it has no main document"))
}

impl Parts {
    pub fn load(package: &Package) -> Result<Self, FormatError> {
        let main = main_part_name(package)?;
        let related = Relationships::of(package, &main)?.0.into_iter();
        let mut names: Vec<(Role, String)> =
            related.filter_map(|it| Some((Role::of(&it.kind)?, it.target))).collect();
        names.push((Role::Main, main));
        names.sort();
        let mut all: Vec<Part> = Vec::new();
        for (role, name) in names {
            if let Some(text) = package.text(&name)?.filter(|_| all.iter().all(|part| part.name != name)) {
                all.push(Part::new(&name, role, text)?);
            }
        }
        let find = |role: Role| all.iter().find(|part| part.role == role);
        let styles = find(Role::Styles).map(Styles::read).transpose()?.unwrap_or_default();
        let numbering =
            find(Role::Numbering).map(|part| super::numbering::read(part, &styles)).transpose()?;
        Ok(Self { all, styles, numbering: numbering.unwrap_or_default() })
    }

    /// The numbering that a `pPr` asks for, if the file defines it and it shows a number or a bullet.
    pub fn list(&self, properties: Element<'_>) -> Option<(ListPosition, NumberFormat)> {
        let (list, depth) = self.styles.list(properties)?;
        let level = self.numbering.0.get(&list)?.levels.get(usize::from(depth))?;
        (!level.pattern.is_empty()).then_some(((list, depth), level.format))
    }

    pub fn main(&self) -> &Part {
        &self.all[0]
    }

    pub fn with_role(&self, role: Role) -> Option<&Part> {
        self.all.iter().find(|part| part.role == role)
    }
}
