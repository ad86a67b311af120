//! Gives a comparison of two Word files what it needs to know of their markup.

mod adopt;
mod definitions;
mod other_parts;
mod prints;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use thalabus_document::{
    Author, Document, Edited, Enclosure, Gist, ListDefinition, Markup, Node, Side, Span, Style, Verdict,
};

use super::Docx;
use super::annex::Annex;
use super::package::Package;
use super::parts::{Part, Parts};
use super::read::PART;
use super::relationships::Relationships;
use super::write::{FreshIds, write};
use super::xml::{damaged, root_namespaces};
use crate::FormatError;
pub(super) use other_parts::is_same_part;

/// One of the two files, and the part of it that is being compared.
struct File<'a> {
    package: &'a Package,
    parts: &'a Parts,
    part: &'a Part,
    relationships: FxHashMap<&'a str, Relationships>,
}

impl<'a> File<'a> {
    fn new(package: &'a Package, parts: &'a Parts) -> Result<Self, FormatError> {
        let related =
            parts.all.iter().map(|part| Ok((part.name.as_str(), Relationships::of(package, &part.name)?)));
        Ok(Self {
            package,
            parts,
            part: parts.main(),
            relationships: related.collect::<Result<_, FormatError>>()?,
        })
    }
}

struct Files<'a> {
    old: File<'a>,
    new: File<'a>,
    /// The part that adopted markup will be written in. The old file may not have it yet.
    target: String,
    /// For each part of the new file, the one that holds its text in the old.
    counterparts: FxHashMap<String, String>,
    prints: prints::Known<'a>,
    annex: Annex,
    adopted: adopt::Known<'a>,
    definitions: definitions::Known,
    ids: FreshIds,
    /// The comparison cannot stop half way, so the first error waits here.
    failure: Option<FormatError>,
}

impl Docx {
    /// With `given`, which `newer` was made from, all else that differs between those two is taken too.
    pub fn compare(
        &self,
        document: &Document,
        newer: &Self,
        given: Option<&Self>,
        author: &Author,
    ) -> Result<Edited, FormatError> {
        self.check_protection()?;
        let (settled, mut newer, mut new) =
            (std::cell::OnceCell::new(), newer, super::read::read(&newer.package, newer.parts()?)?);
        if new.has_pending_changes() {
            let accepted = new.resolve_all(Verdict::Accept);
            let file = Self::open(write(&*newer.staged(&accepted)?, &accepted)?)?;
            newer = settled.get_or_init(|| file);
            new = super::read::read(&newer.package, newer.parts()?)?;
        }
        let staged = self.staged(document)?;
        let mut files = Files::new(
            File::new(&staged.package, &staged.parts)?,
            File::new(&newer.package, newer.parts()?)?,
            document,
        )?;
        let settings =
            given.map(|given| other_parts::differences(given, newer)).transpose()?.unwrap_or_default();
        Self::check_unshared(&staged.package, document, &settings)?;
        let mut edited = document.compare(&new, &mut files, author, settings);
        let annex = files.failure.map_or(Ok(files.annex), Err)?;
        let length = u32::try_from(annex.markup.len())
            .ok()
            .filter(|length| annex.start.checked_add(length + 2).is_some());
        let length = length.ok_or_else(|| {
            FormatError::TooLarge(
                "Too much has been taken over from other files. Save this one and import it anew.".into(),
            )
        })?;
        if length > 0 {
            edited.document.add_annex(length, serde_json::to_string(&annex).map_err(damaged)?);
        }
        super::check::check_edit(document, &edited.document)?;
        Ok(edited)
    }
}

impl<'a> Files<'a> {
    fn new(old: File<'a>, new: File<'a>, document: &Document) -> Result<Self, FormatError> {
        let mut annex = Annex { start: document.next_annex(), ..Annex::default() };
        for part in &new.parts.all {
            let declared = root_namespaces(&part.text)?.into_iter();
            annex.namespaces.extend(declared.map(|(prefix, it)| (prefix.trim_end_matches(':').into(), it)));
            annex.own_prefixes.extend(part.prefixes.iter().filter(|prefix| *prefix != "w:").cloned());
        }
        annex.namespaces.sort();
        annex.namespaces.dedup();
        Ok(Self {
            target: old.part.name.clone(),
            counterparts: FxHashMap::default(),
            prints: prints::Known::default(),
            adopted: adopt::Known::default(),
            definitions: definitions::Known::of(old.parts, new.parts)?,
            ids: FreshIds::avoiding(old.parts),
            failure: None,
            annex,
            old,
            new,
        })
    }

    fn file(&self, side: Side) -> &File<'a> {
        if side == Side::Old { &self.old } else { &self.new }
    }

    fn noted<T>(&mut self, result: Result<T, FormatError>) -> Option<T> {
        result.map_err(|error| _ = self.failure.get_or_insert(error)).ok()
    }
}

impl Markup for Files<'_> {
    fn enter(&mut self, old: Option<&Node>, new: Option<&Node>) {
        let [old, new] = [old, new].map(|story| story.and_then(|story| story.attribute(PART)));
        for (file, name) in [(&mut self.old, old), (&mut self.new, new)] {
            file.part = name.and_then(|name| file.parts.named(name)).unwrap_or(file.part);
        }
        if let (Some(old), Some(new)) = (old, new) {
            self.target = old.into();
            self.counterparts.entry(new.into()).or_insert_with(|| old.into());
        }
    }

    fn props_print(&mut self, side: Side, block: &Node) -> u64 {
        let print = self.print_of_props(side, block);
        self.noted(print).unwrap_or_default()
    }

    fn style_print(&mut self, side: Side, style: &Style) -> u64 {
        let print = self.print_of_style(side, style);
        self.noted(print).unwrap_or_default()
    }

    fn gist(&mut self, side: Side, tags: Enclosure) -> Gist {
        let gist = self.gist_of(side, tags);
        self.noted(gist).unwrap_or(Gist::Nothing)
    }

    fn bookmark_name(&mut self, side: Side, anchor: Span) -> Option<String> {
        let xml = self.file(side).part.parse(anchor).ok()?;
        Some(xml.root().attribute("name").filter(|_| xml.root().name() == "bookmarkStart")?.into())
    }

    fn margins(&mut self, side: Side, section: Span, stories: &[Arc<Node>]) -> Vec<(String, usize)> {
        let File { part, relationships, .. } = self.file(side);
        let Ok(xml) = part.parse(section) else { return Vec::new() };
        let named = xml.root().children().filter_map(|reference| {
            let kind = reference.name().strip_suffix("Reference")?;
            let name = relationships.get(part.name.as_str())?.target(&reference.attribute("id")?)?;
            let is_it = |story: &Arc<Node>| story.tag().name() == kind && story.attribute(PART) == Some(name);
            let pages = reference.attribute("type").unwrap_or("default".into());
            Some((format!("{pages} {kind}"), stories.iter().position(is_it)?))
        });
        named.collect()
    }

    fn adopt(&mut self, tags: Enclosure) -> Enclosure {
        let adopted = self.adopt_markup(tags);
        self.noted(adopted).unwrap_or_default()
    }

    fn adopt_story(&mut self, story: &Node) -> Node {
        let adopted = self.adopt_shell(story);
        self.noted(adopted).unwrap_or_else(|| Node::container(story.tag(), []))
    }

    fn adopt_picture(&mut self, source: &str) -> String {
        let carried = self.carry_part(source);
        self.noted(carried).flatten().unwrap_or_else(|| source.into())
    }

    fn equate_lists(&mut self, old: Option<u32>, new: u32) {
        self.definitions.lists.insert(new, old.unwrap_or(new));
        let sequence = |file: &File<'_>, list: u32| Some(file.parts.numbering.0.get(&list)?.sequence);
        let own = old.and_then(|old| sequence(&self.old, old));
        self.definitions.sequences.extend(sequence(&self.new, new).zip(own));
    }

    fn adopt_list(&mut self, list: u32) -> (u32, Option<ListDefinition>) {
        let added = self.add_list(list);
        self.noted(added).unwrap_or((list, None))
    }
}
