//! What a comparison took over from another file: markup, and the styles, lists and parts that it needs.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::package::Package;
use super::parts::{Part, Role};
use super::relationships::{Relationship, Relationships};
use super::write::{add_lists, add_styles};
use super::xml::{damaged, with_namespaces};
use crate::FormatError;

/// Stored in the library as JSON.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Annex {
    /// The position at which spans find the first byte of `markup`.
    pub start: u32,
    pub markup: String,
    /// Each prefix that the other file declares, and what it stands for.
    pub namespaces: Vec<(String, String)>,
    /// Those that stand for WordprocessingML, with their colons.
    pub own_prefixes: Vec<String>,
    /// Each style's id and definition.
    pub styles: Vec<(String, String)>,
    /// `abstractNum` and `num` elements.
    pub schemes: String,
    pub lists: String,
    /// The parts for notes that must exist.
    pub notes: Vec<Role>,
    pub cargo: Cargo,
}

/// Whole parts, and the relationships that lead to them and to outside addresses.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Cargo {
    /// Each one's name, content type and bytes in Base64.
    parts: Vec<(String, String, String)>,
    /// Each with the part that has it.
    pub relationships: Vec<(String, Relationship)>,
}

impl Cargo {
    pub fn load(&mut self, name: &str, content_type: String, data: &[u8]) {
        self.parts.push((name.into(), content_type, BASE64_STANDARD.encode(data)));
    }

    pub fn unload(&self, package: &mut Package) -> Result<(), FormatError> {
        for (name, content_type, data) in &self.parts {
            package.add(name, content_type, BASE64_STANDARD.decode(data).map_err(damaged)?)?;
        }
        for (from, relationship) in &self.relationships {
            if Relationships::of(package, from)?.target(&relationship.id).is_none() {
                package.relate(from, relationship)?;
            }
        }
        Ok(())
    }
}

impl Annex {
    pub fn stage(&self, package: &mut Package) -> Result<(), FormatError> {
        self.cargo.unload(package)?;
        self.notes.iter().try_for_each(|&role| Part::provide(package, role).map(drop))?;
        if !self.styles.is_empty() {
            let part = Part::provide(package, Role::Styles)?;
            let xml = part.parse(part.whole())?;
            let is_missing =
                |id: &str| xml.root().children().all(|it| it.attribute("styleId").is_none_or(|it| it != id));
            let missing = self.styles.iter().filter(|(id, _)| is_missing(id));
            add_styles(package, &missing.map(|(_, style)| style.as_str()).collect::<String>())?;
            self.declare_namespaces(package, &part.name)?;
        }
        if !self.lists.is_empty() {
            add_lists(package, &self.schemes, &self.lists)?;
            let name = Part::provide(package, Role::Numbering)?.name;
            self.declare_namespaces(package, &name)?;
        }
        Ok(())
    }

    /// Declares the prefixes that a written part has come to use.
    pub fn declare_namespaces(&self, package: &mut Package, name: &str) -> Result<(), FormatError> {
        let Some(text) = package.text(name)? else { return Ok(()) };
        let is_used = |prefix: &str| {
            text.contains(&format!("{prefix}:")) || text.contains(&format!("Requires=\"{prefix}"))
        };
        let used: Vec<(&str, &str)> = self
            .namespaces
            .iter()
            .map(|(a, b)| (a.as_str(), b.as_str()))
            .filter(|it| is_used(it.0))
            .collect();
        package.set(name, with_namespaces(text.clone(), &used)?);
        Ok(())
    }
}
