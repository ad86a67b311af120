//! The elements that record a tracked change, and their ids.

use quick_xml::escape::escape;
use rustc_hash::FxHashSet;
use thalabus_document::{Revision, Tracking};

use super::Writer;
use crate::docx::is_allowed_in_xml;
use crate::docx::parts::{Part, Parts};

/// Numbers that nothing in the file has as its id.
pub(in crate::docx) struct FreshIds {
    used: FxHashSet<u32>,
    last: u32,
}

impl FreshIds {
    pub fn avoiding(parts: &Parts) -> Self {
        let mut used = FxHashSet::default();
        for text in parts.all.iter().flat_map(Part::texts) {
            for at in memchr::memmem::find_iter(text.as_bytes(), "id=") {
                let value = text[at + 3..].trim_start_matches(['"', '\'']);
                let digits = value.bytes().take_while(u8::is_ascii_digit).count();
                used.extend(value[..digits].parse::<u32>());
            }
        }
        Self { used, last: 0 }
    }

    pub fn next(&mut self) -> u32 {
        self.last += 1;
        while self.used.contains(&self.last) {
            self.last += 1;
        }
        self.last
    }
}

/// The element that each filled slot is written as, outermost first.
pub(super) fn markers(tracking: &Tracking) -> impl Iterator<Item = (&'static str, &Revision)> {
    let slots = [(&tracking.inserted, ["ins", "moveTo"]), (&tracking.deleted, ["del", "moveFrom"])];
    slots.into_iter().filter_map(|(slot, names)| {
        slot.as_deref().map(|revision| (names[usize::from(revision.moved.is_some())], revision))
    })
}

fn attributes(id: u32, revision: &Revision) -> String {
    let author: String = revision.author.chars().filter(|&char| is_allowed_in_xml(char)).collect();
    let mut attributes = format!(r#" w:id="{id}" w:author="{}""#, escape(author));
    if !revision.time.is_empty() {
        attributes += &format!(r#" w:date="{}""#, escape(&revision.time));
    }
    attributes
}

impl Writer<'_, '_> {
    /// An imported revision keeps its attributes. If an edit has cut it, its later pieces get new ids.
    pub(super) fn revision_attributes(&mut self, revision: &Revision) -> String {
        let Some(origin) = revision.origin.filter(|origin| !self.in_copy && self.spent.insert(origin.start))
        else {
            return attributes(self.shared.ids.next(), revision);
        };
        let tag = self.part.slice(origin).trim_end_matches(['>', '/']);
        tag[tag.find(char::is_whitespace).unwrap_or(tag.len())..].into()
    }

    /// An empty marker, as a paragraph mark, row or cell has it among its properties.
    pub(super) fn marker(&mut self, name: &str, revision: &Revision) -> String {
        format!("<w:{name}{}/>", self.revision_attributes(revision))
    }

    /// The start and end of one side of a move. The name that they carry pairs it with the other side.
    pub(super) fn move_range(&mut self, side: &str, revision: &Revision) -> (String, String) {
        let id = self.shared.ids.next();
        let name = self.move_names.entry(revision.moved.clone().unwrap_or_default());
        let name = name.or_insert_with(|| format!("move{id}"));
        let start = format!(r#"<w:{side}RangeStart{} w:name="{name}"/>"#, attributes(id, revision));
        (start, format!(r#"<w:{side}RangeEnd w:id="{id}"/>"#))
    }
}
