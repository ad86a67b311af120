//! The parts of a package that hold text or define its look, unpacked.

use std::sync::Arc;

use thalabus_document::{Level, Numbering, Span};

use super::package::{NewPart, Package};
use super::relationships::Relationships;
use super::styles::{ListPosition, Styles};
use super::xml::{Element, Xml, damaged, root_namespaces, with_namespaces};
use crate::FormatError;

const TRANSITIONAL: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const STRICT: &str = "http://purl.oclc.org/ooxml/wordprocessingml/main";
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const STRICT_RELATIONSHIPS: &str = "http://purl.oclc.org/ooxml/officeDocument/relationships";
pub(super) const CONTENT_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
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

    /// The last word of its relationship's type and of its content type.
    pub fn kind(self) -> String {
        format!("{self:?}").to_lowercase()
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

/// Markup taken over from another file, and the position at which spans find its first byte.
pub(super) type Annexed = (u32, Arc<str>);

/// The annex that a span lies in, or else `text`, and the span within it.
fn locate<'a>(text: &'a str, annexes: &'a [Annexed], span: Span) -> (&'a str, Span) {
    match annexes.iter().filter(|(start, _)| *start <= span.start).max_by_key(|(start, _)| start) {
        Some((start, markup)) => (markup, Span { start: span.start - start, end: span.end - start }),
        None => (text, span),
    }
}

pub(super) fn slice<'a>(text: &'a str, annexes: &'a [Annexed], span: Span) -> &'a str {
    let (text, span) = locate(text, annexes, span);
    &text[span.range()]
}

#[derive(Clone)]
pub(super) struct Part {
    pub name: String,
    pub role: Role,
    pub text: Arc<String>,
    pub annexes: Vec<Annexed>,
    /// Whether the root declares `w:`, the prefix of all markup that is written here.
    pub declares_usual_prefix: bool,
    pub strict: bool,
    pub prefixes: Vec<String>,
}

impl Part {
    pub fn new(name: &str, role: Role, text: String) -> Result<Self, FormatError> {
        let mut prefixes = root_namespaces(&text)?;
        prefixes.retain(|(_, namespace)| [TRANSITIONAL, STRICT].contains(&namespace.as_str()));
        let strict = text[..text.floor_char_boundary(8192)].contains(STRICT);
        let mut prefixes: Vec<String> = prefixes.into_iter().map(|(prefix, _)| prefix).collect();
        let declares_usual_prefix = prefixes.iter().any(|prefix| prefix == "w:");
        prefixes.extend((!declares_usual_prefix).then(|| "w:".into()));
        let (text, annexes) = (Arc::new(text), Vec::new());
        Ok(Self { name: name.into(), role, text, annexes, declares_usual_prefix, strict, prefixes })
    }

    /// The package's part in this role, which is made if there is none, with `w:` declared.
    pub fn provide(package: &mut Package, role: Role) -> Result<Self, FormatError> {
        let (main, kind) = (main_part_name(package)?, role.kind());
        let strict =
            Relationships::of(package, "")?.0.iter().any(|it| it.full_kind.starts_with(STRICT_RELATIONSHIPS));
        let (namespace, base) =
            if strict { (STRICT, STRICT_RELATIONSHIPS) } else { (TRANSITIONAL, RELATIONSHIPS) };
        let new = NewPart {
            relationship_type: &format!("{base}/{kind}"),
            target: &format!("{kind}.xml"),
            content_type: &format!("{CONTENT_TYPE}.{kind}+xml"),
            root: &format!(r#"<w:{kind} xmlns:w="{namespace}"></w:{kind}>"#),
        };
        let (name, text) = package.provide(&main, &new)?;
        Self::new(&name, role, with_namespaces(text, &[("w", namespace)])?)
    }

    /// The indentation before and after a tag or an element, in a part that was written with some.
    pub fn space_around(&self, span: Option<Span>) -> [&str; 2] {
        span.filter(|span| !span.is_empty() && !span.is_in_annex()).map_or([""; 2], |span| {
            let (before, after) = (&self.text[..span.range().start], &self.text[span.range().end..]);
            [&before[before.trim_ascii_end().len()..], &after[..after.len() - after.trim_ascii_start().len()]]
        })
    }

    pub fn slice(&self, span: Span) -> &str {
        slice(&self.text, &self.annexes, span)
    }

    /// All that spans can point into.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.text.as_str()).chain(self.annexes.iter().map(|(_, markup)| markup.as_ref()))
    }

    pub fn namespace(&self) -> &'static str {
        if self.strict { STRICT } else { TRANSITIONAL }
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    /// In an annex, the elements' own spans count from the start of that annex.
    pub fn parse(&self, span: Span) -> Result<Xml<'_>, FormatError> {
        let (text, span) = locate(&self.text, &self.annexes, span);
        Xml::parse(text, span, &self.prefixes)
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
    pub look: super::look::Cache,
}

pub(super) fn main_part_name(package: &Package) -> Result<String, FormatError> {
    let relationships = Relationships::of(package, "")?;
    let name = relationships.target_of_kind("officeDocument").filter(|name| package.has(name));
    name.map(String::from).ok_or_else(|| damaged("it has no main document"))
}

impl Parts {
    /// Parts that `known` has, and that the package has not changed, are not unpacked again.
    pub fn load(package: &Package, known: &[Part]) -> Result<Self, FormatError> {
        let main = main_part_name(package)?;
        let related = Relationships::of(package, &main)?.0.into_iter();
        let mut names: Vec<(Role, String)> =
            related.filter_map(|it| Some((Role::of(&it.kind)?, it.target))).collect();
        names.push((Role::Main, main));
        names.sort();
        let mut all: Vec<Part> = Vec::new();
        for (role, name) in names {
            if all.iter().any(|part| part.name == name) {
                continue;
            }
            match known.iter().find(|part| part.name == name && !package.is_changed(&name)) {
                Some(part) => all.push(part.clone()),
                None => {
                    all.extend(package.text(&name)?.map(|text| Part::new(&name, role, text)).transpose()?)
                }
            }
        }
        let find = |role: Role| all.iter().find(|part| part.role == role);
        let mut styles = find(Role::Styles).map(Styles::read).transpose()?.unwrap_or_default();
        let numbering =
            find(Role::Numbering).map(|part| super::numbering::read(part, &mut styles)).transpose()?;
        Ok(Self { all, styles, numbering: numbering.unwrap_or_default(), look: Default::default() })
    }

    /// The numbering that a `pPr` asks for, if the file defines it.
    pub fn list(&self, properties: Element<'_>) -> Option<(ListPosition, &Level)> {
        let (list, depth) = self.styles.list(properties)?;
        let level = self.numbering.0.get(&list)?.levels.get(usize::from(depth))?;
        Some(((list, depth), level))
    }

    pub fn main(&self) -> &Part {
        &self.all[0]
    }

    pub fn named(&self, name: &str) -> Option<&Part> {
        self.all.iter().find(|part| part.name == name)
    }

    pub fn with_role(&self, role: Role) -> Option<&Part> {
        self.all.iter().find(|part| part.role == role)
    }
}
