//! How one part refers to other parts and to addresses outside the file.

use serde::{Deserialize, Serialize};

use super::package::Package;
use super::xml::{Element, Xml};
use crate::FormatError;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Relationship {
    pub id: String,
    /// Its type.
    pub full_kind: String,
    /// The last word of its type, which strict and transitional files share.
    pub kind: String,
    /// A part's name, or an outside address.
    pub target: String,
    pub external: bool,
}

impl Relationship {
    pub fn to_part(full_kind: &str, target: String) -> Self {
        let kind = split_name(full_kind).1;
        Self {
            id: format!("rId{kind}"),
            full_kind: full_kind.into(),
            kind: kind.into(),
            target,
            external: false,
        }
    }
}

#[derive(Default)]
pub(super) struct Relationships(pub Vec<Relationship>);

/// The folder of a part, with its slash, and its file name.
pub(super) fn split_name(part: &str) -> (&str, &str) {
    part.split_at(part.rfind('/').map_or(0, |slash| slash + 1))
}

impl Relationships {
    /// The part that lists those of `part`. The package's own are those of the empty name.
    pub fn part_name(part: &str) -> String {
        let (folder, file) = split_name(part);
        format!("{folder}_rels/{file}.rels")
    }

    pub fn of(package: &Package, part: &str) -> Result<Self, FormatError> {
        let Some(text) = package.text(&Self::part_name(part))? else { return Ok(Self::default()) };
        let relationship = |element: Element<'_>| {
            let target = element.attribute("Target")?;
            let external = element.attribute("TargetMode").is_some_and(|mode| mode == "External");
            let full_kind = element.attribute("Type")?.into_owned();
            Some(Relationship {
                id: element.attribute("Id")?.into(),
                kind: split_name(&full_kind).1.into(),
                full_kind,
                external,
                target: if external { target.into() } else { resolve(split_name(part).0, &target) },
            })
        };
        Ok(Self(Xml::foreign(&text)?.root().children().filter_map(relationship).collect()))
    }

    pub fn target(&self, id: &str) -> Option<&str> {
        self.0.iter().find(|relationship| relationship.id == id).map(|found| found.target.as_str())
    }

    pub fn target_of_kind(&self, kind: &str) -> Option<&str> {
        self.0.iter().find(|relationship| relationship.kind == kind).map(|found| found.target.as_str())
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let base = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in base.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}
