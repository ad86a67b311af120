//! What a script changed outside the text: styles, settings, properties and any other part.

use std::collections::BTreeSet;

use thalabus_document::Setting;

use super::prints::canonical;
use crate::FormatError;
use crate::docx::Docx;
use crate::docx::annex::Cargo;
use crate::docx::package::Package;
use crate::docx::parts::Role;
use crate::docx::properties::read_properties;
use crate::docx::relationships::{Relationship, Relationships};
use crate::docx::staged::PART_SETTING;
use crate::docx::xml::{Element, Xml, damaged};

pub(super) fn differences(given: &Docx, result: &Docx) -> Result<Vec<Setting>, FormatError> {
    let (before, after, parts) = (&given.package, &result.package, result.parts()?);
    let story_part =
        |name: &str| parts.named(name).filter(|part| !matches!(part.role, Role::Styles | Role::Numbering));
    let (mut settings, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![String::new()]);
    while let Some(from) = waiting.pop() {
        let known = Relationships::of(before, &from)?;
        for relationship in Relationships::of(after, &from)?.0.into_iter().filter(|it| !it.external) {
            let name = &relationship.target;
            // What the text refers to is compared with the text.
            let is_in_text =
                story_part(&from).is_some_and(|part| part.text.contains(&format!("\"{}\"", relationship.id)));
            if is_in_text || relationship.kind.starts_with("comments") || !seen.insert(name.clone()) {
                continue;
            }
            waiting.push(name.clone());
            let list = Relationships::part_name(name);
            if story_part(name).is_some()
                || is_same_part(before, after, name)? && is_same_part(before, after, &list)?
            {
                continue;
            }
            let mut cargo = Cargo::default();
            for name in [name, &list] {
                if let Some(data) = after.read(name)? {
                    cargo.load(name, after.content_type(name)?.unwrap_or_default(), &data);
                }
            }
            // The given file may have had it only for pending changes that are yet to be rejected.
            if from.is_empty() || story_part(&from).is_some() {
                let own = known.0.iter().find(|it| it.target == *name).map(|it| it.id.clone());
                let id = own.unwrap_or_else(|| format!("rIdPart{:x}", libdeflater::crc32(name.as_bytes())));
                cargo.relationships.push((from.clone(), Relationship { id, ..relationship.clone() }));
            }
            settings.push(setting(before, after, &relationship, &cargo)?);
        }
    }
    Ok(settings)
}

pub(in crate::docx) fn is_same_part(
    before: &Package,
    after: &Package,
    name: &str,
) -> Result<bool, FormatError> {
    if before.checksum(name) == after.checksum(name) {
        return Ok(true);
    }
    let print = |package: &Package| {
        let text = package.text(name).ok()??;
        let xml = Xml::foreign(&text).ok()?;
        let print = |element| canonical(element, &[], &|_, _, _| None);
        let is_list = name.ends_with(".rels");
        Some(if is_list {
            xml.root().children().map(print).fold(0, u64::wrapping_add)
        } else {
            print(xml.root())
        })
    };
    // python-docx leaves out a list of relationships that is empty.
    let [old, new] =
        [before, after].map(|it| print(it).or((name.ends_with(".rels") && !it.has(name)).then_some(0)));
    Ok(old.is_some() && old == new)
}

/// The name and the print of each definition.
fn styles(package: &Package, part: &str) -> Result<BTreeSet<(String, u64)>, FormatError> {
    let Some(text) = package.text(part)? else { return Ok(BTreeSet::new()) };
    let named = |style: Element<'_>| {
        let name = style.children().find(|it| it.local_name() == "name").and_then(|it| it.attribute("val"));
        (name.unwrap_or("defaults".into()).into_owned(), canonical(style, &[], &|_, _, _| None))
    };
    Ok(Xml::foreign(&text)?.root().children().map(named).collect())
}

fn setting(
    before: &Package,
    after: &Package,
    relationship: &Relationship,
    cargo: &Cargo,
) -> Result<Setting, FormatError> {
    let what = match relationship.kind.as_str() {
        "core-properties" => "document properties".into(),
        "numbering" => "list definitions".into(),
        "styles" | "settings" | "theme" => relationship.kind.clone(),
        _ => format!("the part {}", relationship.target),
    };
    let [mut old, mut new] = [String::new(), format!("[New {what}]")];
    if relationship.kind == "core-properties" {
        let [was, is] = [read_properties(before)?, read_properties(after)?];
        let differing = |one: &std::collections::BTreeMap<_, String>,
                         other: &std::collections::BTreeMap<_, String>| {
            let lines = one.iter().filter(|(name, value)| other.get(*name) != Some(*value));
            lines.map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join("\n")
        };
        (old, new) = (differing(&was, &is), differing(&is, &was));
    }
    if relationship.kind == "styles" {
        let [was, is] = [styles(before, &relationship.target)?, styles(after, &relationship.target)?];
        let names: BTreeSet<&str> = was.symmetric_difference(&is).map(|(name, _)| name.as_str()).collect();
        new = format!("[Styles: {}]", Vec::from_iter(names).join(", "));
    }
    let data = serde_json::to_string(cargo).map_err(damaged)?;
    Ok(Setting {
        role: PART_SETTING,
        name: relationship.target.clone(),
        description: what,
        before: old,
        after: new,
        data,
    })
}
