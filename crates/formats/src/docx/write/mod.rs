//! From the tree to parts. Blocks that equal what was read are copied, and the others are written anew.

mod blocks;
mod buried;
mod copies;
mod definitions;
mod inlines;
mod lower;
mod paragraph_properties;
mod patched;
mod properties;
mod revisions;
mod run_properties;
mod tables;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use thalabus_document::{Aligned, Document, MarkKind, Node, Span, align};

use super::package::Package;
use super::parts::{Part, Parts, Role};
use super::read::{MIRROR, PART, TEXT_BOX};
use crate::FormatError;
use patched::Patched;

type Written = Result<(), FormatError>;

/// What the writers of all parts share.
struct Shared<'a> {
    parts: &'a Parts,
    original: &'a Node,
    ids: revisions::FreshIds,
    definitions: definitions::Definitions,
    /// A note has one reference, so a copied reference needs a copy of its note: the old id and the new.
    note_copies: Vec<(Role, String, u32)>,
}

/// Writes one part.
struct Writer<'a, 'b> {
    shared: &'b mut Shared<'a>,
    part: &'a Part,
    source: Patched<'a>,
    /// The part's stories as they are now.
    stories: &'b [&'b Arc<Node>],
    census: OnceCell<copies::Census>,
    /// The revisions and wrappers whose own ids have been written, by where they were read.
    spent: FxHashSet<u32>,
    move_names: FxHashMap<String, String>,
    run_properties: BTreeMap<(Option<Span>, Vec<MarkKind>), String>,
}

pub(super) fn write(package: &Package, parts: &Parts, document: &Document) -> Result<Vec<u8>, FormatError> {
    let mut shared = Shared {
        parts,
        original: &document.original,
        ids: revisions::FreshIds::avoiding(parts),
        definitions: definitions::Definitions::default(),
        note_copies: Vec::new(),
    };
    let stories = align(document.original.children(), document.root.children());
    let mut texts = BTreeMap::new();
    for part in &parts.all {
        let is_here = |story: &Arc<Node>| story.attribute(PART) == Some(&part.name);
        let mut edited: Vec<(&Node, Option<&Arc<Node>>)> = Vec::new();
        for story in &stories {
            match *story {
                Aligned::Changed { old, new } if is_here(old) => edited.push((old, Some(new))),
                Aligned::Removed(old) if is_here(old) => edited.push((old, None)),
                _ => {}
            }
        }
        if !edited.is_empty() || shared.note_copies.iter().any(|copy| copy.0 == part.role) {
            let present: Vec<&Arc<Node>> = document.root.children().iter().filter(|it| is_here(it)).collect();
            texts.insert(part.name.clone(), Writer::new(&mut shared, part, &present).rewrite(edited)?);
        }
    }
    shared.definitions.add_to(&mut texts, package, parts)?;
    for part in parts.all.iter().filter(|part| !part.declares_usual_prefix) {
        if let Some(text) = texts.get_mut(&part.name) {
            let xml = part.parse_copy(text)?;
            let at = xml.root().span().start as usize + 1 + xml.root().qualified_name().len();
            text.insert_str(at, &format!(r#" xmlns:w="{}""#, part.namespace()));
        }
    }
    package.with_parts(texts)
}

impl<'a, 'b> Writer<'a, 'b> {
    fn new(shared: &'b mut Shared<'a>, part: &'a Part, stories: &'b [&'b Arc<Node>]) -> Self {
        Self {
            shared,
            part,
            source: Patched::new(&part.text),
            stories,
            census: OnceCell::new(),
            spent: FxHashSet::default(),
            move_names: FxHashMap::default(),
            run_properties: BTreeMap::new(),
        }
    }

    /// `edited` pairs each story as it was read with what it is now, if it is still there.
    fn rewrite(mut self, mut edited: Vec<(&Node, Option<&Arc<Node>>)>) -> Result<String, FormatError> {
        self.resolve_buried(edited.iter().filter_map(|(_, new)| *new))?;
        // A text box is written before the story that it lies in.
        edited.sort_by_key(|(old, _)| old.origin.map(|origin| origin.whole().len()));
        for (old, new) in edited {
            let Some(origin) = old.origin else { continue };
            let mut out = String::with_capacity(origin.whole().len() * 9 / 8);
            match new {
                Some(new) if new.is_hidden() => continue,
                Some(new) => self.container(Some(old), &lower::lower(new), &mut out)?,
                None if old.attribute("role") == Some(TEXT_BOX) => continue,
                None => {}
            }
            if let Some(mirror) = old.attribute(MIRROR).and_then(parse_span) {
                let copy = self.renumbered(&out)?;
                self.source.replace(mirror, copy);
            }
            self.source.replace(origin.whole(), out);
        }
        self.add_note_copies()?;
        Ok(self.source.finish())
    }
}

fn parse_span(text: &str) -> Option<Span> {
    let (start, end) = text.split_once(' ')?;
    Some(Span { start: start.parse().ok()?, end: end.parse().ok()? })
}
