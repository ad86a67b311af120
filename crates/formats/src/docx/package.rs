//! A file's parts, with those that have been replaced, added or removed since it was opened.

use std::collections::BTreeSet;
use std::sync::Arc;

use quick_xml::escape::escape;

use super::archive::{Archive, Changed};
use super::relationships::{Relationship, Relationships, split_name};
use super::xml::{Xml, damaged};
use crate::FormatError;

pub(super) const CONTENT_TYPES: &str = "[Content_Types].xml";
pub(super) const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n";
const NO_RELATIONSHIPS: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;

/// Cheap to clone. Part names ignore letter case.
#[derive(Clone)]
pub(super) struct Package {
    archive: Arc<Archive>,
    changed: Changed,
}

/// A part to make if the file has none of its kind.
pub(super) struct NewPart<'a> {
    pub relationship_type: &'a str,
    /// Relative to the part that refers to it.
    pub target: &'a str,
    pub content_type: &'a str,
    pub root: &'a str,
}

impl Package {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        Ok(Self { archive: Arc::new(Archive::open(bytes)?), changed: Changed::new() })
    }

    /// As it was opened.
    pub fn bytes(&self) -> &[u8] {
        self.archive.bytes()
    }

    pub fn pack(self) -> Result<Vec<u8>, FormatError> {
        self.archive.with_parts(self.changed)
    }

    fn change(&self, name: &str) -> Option<Option<&Arc<Vec<u8>>>> {
        self.changed.iter().find(|(changed, _)| changed.eq_ignore_ascii_case(name)).map(|it| it.1.as_ref())
    }

    pub fn has(&self, name: &str) -> bool {
        self.change(name).map_or_else(|| self.archive.has(name), |data| data.is_some())
    }

    pub fn is_changed(&self, name: &str) -> bool {
        self.change(name).is_some()
    }

    /// A part's CRC and size.
    pub fn checksum(&self, name: &str) -> Option<(u32, u64)> {
        let of = |data: &Arc<Vec<u8>>| (libdeflater::crc32(data), data.len() as u64);
        self.change(name).map_or_else(|| self.archive.checksum(name), |data| data.map(of))
    }

    pub fn names(&self) -> Vec<String> {
        let added = self.changed.keys().filter(|name| !self.archive.has(name)).cloned();
        self.archive.names().chain(added).filter(|name| self.has(name)).collect()
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FormatError> {
        self.change(name).map_or_else(|| self.archive.read(name), |data| Ok(data.map(|data| data.to_vec())))
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, FormatError> {
        let decoded = self.read(name)?.map(String::from_utf8).transpose();
        decoded.map_err(|_| damaged(format_args!("{name} is not UTF-8")))
    }

    pub fn set(&mut self, name: &str, data: impl Into<Vec<u8>>) {
        self.changed.retain(|changed, _| !changed.eq_ignore_ascii_case(name));
        self.changed.insert(name.into(), Some(Arc::new(data.into())));
    }

    /// Does nothing if there is no such part, or if `rewrite` gives the same text.
    pub fn rewrite(
        &mut self,
        name: &str,
        rewrite: impl FnOnce(&Xml<'_>) -> String,
    ) -> Result<(), FormatError> {
        let Some(text) = self.text(name)? else { return Ok(()) };
        let rewritten = rewrite(&Xml::foreign(&text)?);
        if rewritten != text {
            self.set(name, rewritten);
        }
        Ok(())
    }

    pub fn content_type(&self, name: &str) -> Result<Option<String>, FormatError> {
        let text = self.text(CONTENT_TYPES)?.ok_or_else(|| damaged("it has no list of content types"))?;
        let xml = Xml::foreign(&text)?;
        let entry = |key: &str, value: &str| {
            xml.root()
                .children()
                .find(|it| it.attribute(key).is_some_and(|it| it.eq_ignore_ascii_case(value)))
        };
        let by_extension = || entry("Extension", name.rsplit('.').next()?);
        let entry = entry("PartName", &format!("/{name}")).or_else(by_extension);
        Ok(entry.and_then(|entry| entry.attribute("ContentType")).map(String::from))
    }

    pub fn add(
        &mut self,
        name: &str,
        content_type: &str,
        data: impl Into<Vec<u8>>,
    ) -> Result<(), FormatError> {
        self.set(name, data);
        if self.content_type(name)?.as_deref() == Some(content_type) {
            return Ok(());
        }
        self.forget_type(name)?;
        let attributes = format!(r#"PartName="/{}" ContentType="{}""#, escape(name), escape(content_type));
        self.append(CONTENT_TYPES, "Override", &attributes)
    }

    fn forget_type(&mut self, name: &str) -> Result<(), FormatError> {
        let name = format!("/{name}");
        self.rewrite(CONTENT_TYPES, |xml| {
            xml.without(|entry| entry.attribute("PartName").is_some_and(|it| it.eq_ignore_ascii_case(&name)))
        })
    }

    fn append(&mut self, list: &str, element: &str, attributes: &str) -> Result<(), FormatError> {
        self.rewrite(list, |xml| {
            xml.with_child(&[], &format!("<{}{element} {attributes}/>", xml.root().prefix()))
        })
    }

    /// The package's own relationships are those of the empty name.
    pub fn relate(&mut self, from: &str, relationship: &Relationship) -> Result<(), FormatError> {
        let list = Relationships::part_name(from);
        if !self.has(&list) {
            self.set(&list, format!("{DECLARATION}{NO_RELATIONSHIPS}"));
        }
        let (target, mode) = match relationship.target.strip_prefix(split_name(from).0) {
            _ if relationship.external => (relationship.target.clone(), r#" TargetMode="External""#),
            Some(relative) => (relative.into(), ""),
            None => (format!("/{}", relationship.target), ""),
        };
        let [id, kind, target] = [&relationship.id, &relationship.full_kind, &target].map(escape);
        self.append(&list, "Relationship", &format!(r#"Id="{id}" Type="{kind}" Target="{target}"{mode}"#))
    }

    /// The name and text of the part of this kind that `from` refers to.
    pub fn provide(&mut self, from: &str, new: &NewPart<'_>) -> Result<(String, String), FormatError> {
        let relationships = Relationships::of(self, from)?;
        let mut added =
            Relationship::to_part(new.relationship_type, format!("{}{}", split_name(from).0, new.target));
        let name = match relationships.target_of_kind(&added.kind) {
            Some(name) => name.to_owned(),
            None => {
                while self.has(&added.target) || relationships.target(&added.id).is_some() {
                    added.target.insert(added.target.len() - ".xml".len(), '1');
                    added.id.push('1');
                }
                self.relate(from, &added)?;
                added.target
            }
        };
        if !self.has(&name) {
            self.add(&name, new.content_type, format!("{DECLARATION}{}", new.root))?;
        }
        let text = self.text(&name)?.unwrap_or_default();
        Ok((name, text))
    }

    /// Drops relationships, and the parts that could be reached only through them.
    pub fn unrelate(&mut self, unwanted: impl Fn(&str, &Relationship) -> bool) -> Result<(), FormatError> {
        let before = self.reachable()?;
        for from in &before {
            let mut dropped = Relationships::of(self, from)?;
            dropped.0.retain(|relationship| unwanted(from, relationship));
            self.rewrite(&Relationships::part_name(from), |xml| {
                xml.without(|it| it.attribute("Id").is_some_and(|id| dropped.target(&id).is_some()))
            })?;
        }
        for name in before.difference(&self.reachable()?) {
            self.forget_type(name)?;
            for name in [name.clone(), Relationships::part_name(name)] {
                self.changed.retain(|changed, _| !changed.eq_ignore_ascii_case(&name));
                self.changed.insert(name, None);
            }
        }
        Ok(())
    }

    /// The parts that relationships lead to, and the empty name.
    pub fn reachable(&self) -> Result<BTreeSet<String>, FormatError> {
        let (mut found, mut waiting) = (BTreeSet::from([String::new()]), vec![String::new()]);
        while let Some(from) = waiting.pop() {
            let targets = Relationships::of(self, &from)?.0.into_iter().filter(|it| !it.external);
            waiting.extend(targets.map(|it| it.target).filter(|target| found.insert(target.clone())));
        }
        Ok(found)
    }
}
