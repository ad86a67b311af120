//! A document's title, author and the like. A new value is a story, so that it can be pending.

use std::collections::BTreeMap;

use quick_xml::escape::partial_escape;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};
use thalabus_document::{Document, Node, Setting, Transaction};

use super::package::{NewPart, Package};
use super::relationships::Relationships;
use super::xml::{Xml, with_namespaces};
use super::{Docx, is_allowed_in_xml};
use crate::FormatError;

const ROLE: &str = "property";
const CORE: (&str, &str) = ("cp", "http://schemas.openxmlformats.org/package/2006/metadata/core-properties");
const DUBLIN_CORE: (&str, &str) = ("dc", "http://purl.org/dc/elements/1.1/");

/// Spelt in snake case, as python-docx names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Property {
    Title,
    Subject,
    Author,
    Keywords,
    Comments,
    Category,
    ContentStatus,
    Identifier,
    Language,
    Version,
    LastModifiedBy,
}

impl Property {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    fn element(self) -> ((&'static str, &'static str), &'static str) {
        match self {
            Self::Title => (DUBLIN_CORE, "title"),
            Self::Subject => (DUBLIN_CORE, "subject"),
            Self::Author => (DUBLIN_CORE, "creator"),
            Self::Keywords => (CORE, "keywords"),
            Self::Comments => (DUBLIN_CORE, "description"),
            Self::Category => (CORE, "category"),
            Self::ContentStatus => (CORE, "contentStatus"),
            Self::Identifier => (DUBLIN_CORE, "identifier"),
            Self::Language => (DUBLIN_CORE, "language"),
            Self::Version => (CORE, "version"),
            Self::LastModifiedBy => (CORE, "lastModifiedBy"),
        }
    }
}

impl Docx {
    pub fn properties(&self, document: &Document) -> Result<BTreeMap<Property, String>, FormatError> {
        read_properties(&super::staged::with_settings(&self.package, document)?)
    }

    pub fn set_property(
        &self,
        edit: &mut Transaction,
        property: Property,
        value: &str,
    ) -> Result<(), FormatError> {
        super::check::check_characters(value)?;
        let previous = self.properties(edit.document())?.remove(&property).unwrap_or_default();
        if previous != value {
            let name = property.to_string();
            let description = format!("document property: {}", name.replace('_', " "));
            edit.next_change();
            edit.set(Setting {
                role: ROLE,
                name,
                description,
                before: previous,
                after: value.into(),
                data: String::new(),
            });
        }
        Ok(())
    }
}

pub(super) fn read_properties(package: &Package) -> Result<BTreeMap<Property, String>, FormatError> {
    let related = Relationships::of(package, "")?;
    let text = related.target_of_kind("core-properties").map(|name| package.text(name)).transpose()?;
    let xml = text.as_ref().and_then(Option::as_deref).map(Xml::foreign).transpose()?;
    let mut found = BTreeMap::new();
    for element in xml.iter().flat_map(|xml| xml.root().children()) {
        let property = Property::iter().find(|property| property.element().1 == element.local_name());
        let value = element.text()?.into_owned();
        found.extend(property.filter(|_| !value.is_empty()).map(|property| (property, value)));
    }
    Ok(found)
}

pub(super) fn set_by(story: &Node) -> Option<Property> {
    Setting::name_of(story, ROLE)?.parse().ok()
}

/// Does nothing unless the story is a property.
pub(super) fn apply(package: &mut Package, story: &Node) -> Result<(), FormatError> {
    let Some((setting, property)) = Setting::of(story, ROLE).zip(set_by(story)) else { return Ok(()) };
    let new = NewPart {
        relationship_type: "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties",
        target: "docProps/core.xml",
        content_type: "application/vnd.openxmlformats-package.core-properties+xml",
        root: &format!(r#"<cp:coreProperties xmlns:cp="{}"/>"#, CORE.1),
    };
    let (name, text) = package.provide("", &new)?;
    let (namespace, local) = property.element();
    let text = with_namespaces(text, &[namespace])?;
    let xml = Xml::foreign(&text)?;
    let value: String = setting.after.chars().filter(|&char| is_allowed_in_xml(char)).collect();
    let element = format!("<{0}:{local}>{1}</{0}:{local}>", namespace.0, partial_escape(value));
    package.set(&name, xml.with_child_set(|old| old.local_name() == local, &element));
    Ok(())
}
