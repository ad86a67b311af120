//! From the tree to parts. Blocks that equal what was read are copied, and the others are written anew.

mod blocks;
mod buried;
mod comments;
mod copies;
mod definitions;
pub(super) mod grid;
mod inlines;
mod lower;
mod paragraph_properties;
mod properties;
mod revisions;
mod run_properties;
mod sections;
mod tables;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use thalabus_document::{Aligned, Comment, Document, MarkKind, Node, Revision, Span, Tag, Verdict, align};

use super::package::DECLARATION;
use super::parts::{Part, Parts, Role};
use super::patched::Patched;
use super::read::{MIRROR, PART, TEXT_BOX};
use super::staged::Staged;
use super::xml::with_namespaces;
use crate::FormatError;
pub(super) use definitions::{Definitions, add_lists, add_styles, highest_list_id, scheme};
pub(super) use paragraph_properties::paragraph_properties;
pub(super) use revisions::FreshIds;
pub(super) use run_properties::run_properties;
pub(super) use tables::table_opening;

type Written = Result<(), FormatError>;
/// A story as it was read, unless it is new, and as it is now, if it is still there.
type Edit<'a> = (Option<&'a Arc<Node>>, Option<&'a Arc<Node>>);

/// What the writers of all parts share.
struct Shared<'a> {
    parts: &'a Parts,
    original: &'a Node,
    ids: FreshIds,
    comments: comments::Anchors,
    definitions: Definitions,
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
    /// Whether the block that is being written is a copy, whose original may still have its revisions' ids.
    in_copy: bool,
    move_names: FxHashMap<String, String>,
    run_properties: BTreeMap<(Option<Span>, Vec<MarkKind>), String>,
}

pub(super) fn write(staged: &Staged, document: &Document) -> Result<Vec<u8>, FormatError> {
    // Word cannot mark the deletion of a comment.
    let doomed = document.stories().iter().filter(|it| Comment::is(it)).filter_map(|it| it.deletion());
    let doomed: FxHashSet<_> = doomed.map(|revision| revision.change).collect();
    let accepted = |revision: &Revision| doomed.contains(&revision.change).then_some(Verdict::Accept);
    let document = &if doomed.is_empty() { document.clone() } else { document.resolve(accepted).document };
    let (mut package, parts) = (staged.package.clone(), &*staged.parts);
    let mut ids = FreshIds::avoiding(parts);
    let mut shared = Shared {
        parts,
        original: &document.original,
        comments: comments::Anchors::of(document, &mut ids),
        ids,
        definitions: Definitions::default(),
        note_copies: Vec::new(),
    };
    let stories = align(document.original.children(), document.root.children());
    for part in &parts.all {
        let is_here = |story: &Arc<Node>| story.attribute(PART) == Some(&part.name);
        let edited = stories.iter().filter_map(|story| match *story {
            Aligned::Changed { old, new } if is_here(old) => Some((Some(old), Some(new))),
            Aligned::Removed(old) if is_here(old) => Some((Some(old), None)),
            Aligned::Added(new) if is_here(new) => Some((None, Some(new))),
            _ => None,
        });
        let edited: Vec<Edit<'_>> = edited.filter(|_| !staged.replaces(&part.name)).collect();
        if !edited.is_empty() || shared.note_copies.iter().any(|copy| copy.0 == part.role) {
            let present: Vec<&Arc<Node>> = document.root.children().iter().filter(|it| is_here(it)).collect();
            let mut text = Writer::new(&mut shared, part, &present).rewrite(edited)?;
            if !part.declares_usual_prefix {
                text = with_namespaces(text, &[("w", part.namespace())])?;
            }
            package.set(&part.name, text);
        }
    }
    shared.definitions.add_to(&mut package, parts)?;
    comments::write(&mut package, parts, document, &shared.comments)?;
    staged.finish(package)?.pack()
}

impl<'a, 'b> Writer<'a, 'b> {
    fn new(shared: &'b mut Shared<'a>, part: &'a Part, stories: &'b [&'b Arc<Node>]) -> Self {
        Self {
            shared,
            part,
            source: Patched::of(part),
            stories,
            census: OnceCell::new(),
            spent: FxHashSet::default(),
            in_copy: false,
            move_names: FxHashMap::default(),
            run_properties: BTreeMap::new(),
        }
    }

    fn rewrite(mut self, mut edited: Vec<Edit<'_>>) -> Result<String, FormatError> {
        self.resolve_buried(edited.iter().filter_map(|(_, new)| *new))?;
        // A text box is written before the story that it lies in.
        let is_box = |story: &Node| story.attribute("role") == Some(TEXT_BOX);
        edited.sort_by_key(|(old, new)| {
            old.or(*new).map(|it| (!is_box(it), it.origin.map(|origin| origin.whole().len())))
        });
        let mut added = String::new();
        for (old, new) in edited {
            let Some((story, origin)) = old.or(new).and_then(|it| Some((it, it.origin?))) else { continue };
            let mut out = String::with_capacity(origin.whole().len() * 9 / 8);
            match new {
                Some(new) if new.is_hidden() => continue,
                Some(new) => self.container(old.map(AsRef::as_ref), &lower::lower(new), &mut out)?,
                None if is_box(story) => continue,
                None => {}
            }
            if let Some(mirror) = story.attribute(MIRROR).and_then(parse_span) {
                let copy = self.renumbered(&out)?;
                self.source.replace(mirror, copy);
            }
            match story.tag() {
                Tag::Header | Tag::Footer if old.is_none() => return Ok(format!("{DECLARATION}{out}")),
                _ if old.is_none() && !is_box(story) => added += &out,
                _ => self.source.replace(origin.whole(), out),
            }
        }
        self.with_notes(added)
    }
}

pub(super) fn parse_span(text: &str) -> Option<Span> {
    let (start, end) = text.split_once(' ')?;
    Some(Span { start: start.parse().ok()?, end: end.parse().ok()? })
}
