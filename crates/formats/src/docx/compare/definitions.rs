//! The styles and lists that adopted markup refers to: the old file's own where it has them, or else copies.

use rustc_hash::FxHashMap;
use thalabus_document::{ListDefinition, Span};

use super::Files;
use crate::FormatError;
use crate::docx::parts::{Parts, Role};
use crate::docx::patched::Patched;
use crate::docx::write::highest_list_id;

pub(super) struct Known {
    /// For each style of the new file: where it is defined, and its id in the old file once that has it.
    styles: FxHashMap<String, (Span, Option<String>)>,
    pub lists: FxHashMap<u32, u32>,
    /// For each `abstractNumId` of the new file, the one in the old.
    pub sequences: FxHashMap<u32, u32>,
    last_list: u32,
}

impl Known {
    pub fn of(old: &Parts, new: &Parts) -> Result<Self, FormatError> {
        let xml = new.with_role(Role::Styles).map(|part| part.parse(part.whole())).transpose()?;
        let styles = xml.iter().flat_map(|xml| xml.root().children()).filter_map(|style| {
            let id = style.attribute("styleId")?.into_owned();
            // Word names ids in the language of whoever saved the file.
            let by_name = || old.styles.id_named(&style.value("name")?.to_lowercase()).map(String::from);
            let own = old.styles.has(&id).then(|| id.clone()).or_else(by_name);
            Some((id, (style.span(), own)))
        });
        let last_list = highest_list_id(old).max(highest_list_id(new));
        Ok(Self {
            styles: styles.collect(),
            lists: FxHashMap::default(),
            sequences: FxHashMap::default(),
            last_list,
        })
    }

    pub fn old_style(&self, id: &str) -> Option<&str> {
        self.styles.get(id)?.1.as_deref()
    }
}

impl Files<'_> {
    pub(super) fn adopt_style(&mut self, id: &str) -> Result<String, FormatError> {
        let id = quick_xml::escape::unescape(id).unwrap_or_default().into_owned();
        match (self.definitions.styles.get_mut(&id), self.new.parts.with_role(Role::Styles)) {
            (Some((_, Some(known))), _) => return Ok(known.clone()),
            (Some((span, known)), Some(part)) => {
                let definition = part.slice(*span);
                *known = Some(id.clone());
                let definition = self.translated(part, definition)?;
                self.annex.styles.push((id.clone(), definition));
            }
            _ => {}
        }
        Ok(id)
    }

    pub(super) fn list_number(&mut self, number: &str) -> Result<String, FormatError> {
        let Some(list) = number.trim().parse().ok().filter(|it| self.new.parts.numbering.0.contains_key(it))
        else {
            return Ok("0".into());
        };
        let known = self.definitions.lists.get(&list).copied();
        Ok(known.map_or_else(|| self.add_list(list).map(|added| added.0), Ok)?.to_string())
    }

    pub(super) fn add_list(&mut self, list: u32) -> Result<(u32, Option<ListDefinition>), FormatError> {
        let Some(part) = self.new.parts.with_role(Role::Numbering) else { return Ok((0, None)) };
        let xml = part.parse(part.whole())?;
        let find = |name: &str, id: &str| {
            xml.root().children().find(|it| {
                it.name() == name && it.attribute(&format!("{name}Id")).is_some_and(|it| it.trim() == id)
            })
        };
        let found = find("num", &list.to_string()).zip(self.new.parts.numbering.0.get(&list));
        let Some((instance, definition)) = found else { return Ok((0, None)) };
        self.definitions.last_list += 1;
        let added = self.definitions.last_list;
        self.definitions.lists.insert(list, added);
        let scheme = find("abstractNum", &definition.sequence.to_string());
        let sequence = *self.definitions.sequences.entry(definition.sequence).or_insert(added);
        // These tie a scheme to styles and pictures that stay behind.
        let mut copy = Patched::of(part);
        let ties = xml.elements().filter(|it| matches!(it.name(), "pStyle" | "lvlPicBulletId"));
        ties.for_each(|tie| copy.replace(tie.span(), ""));
        let levels = |holder: Option<crate::docx::xml::Element<'_>>| -> String {
            let levels =
                holder.into_iter().flat_map(|it| it.children()).filter(|it| it.name().starts_with("lvl"));
            levels.map(|level| copy.copied(level.span())).collect()
        };
        if sequence == added {
            let scheme = format!(
                r#"<w:abstractNum w:abstractNumId="{added}"><w:multiLevelType w:val="multilevel"/>{}</w:abstractNum>"#,
                levels(scheme)
            );
            let scheme = self.translated(part, &scheme)?;
            self.annex.schemes += &scheme;
        }
        let instance = format!(
            r#"<w:num w:numId="{added}"><w:abstractNumId w:val="{sequence}"/>{}</w:num>"#,
            levels(Some(instance))
        );
        let instance = self.translated(part, &instance)?;
        self.annex.lists += &instance;
        Ok((added, Some(ListDefinition { sequence, ..definition.clone() })))
    }
}
