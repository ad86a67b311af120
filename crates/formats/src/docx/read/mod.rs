//! From parts to the tree.

mod blocks;
mod comments;
mod inlines;
mod objects;
mod revisions;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use thalabus_document::{
    AtomKind, Body, Content, Dialect, Document, ElementId, Enclosure, Ids, Node, Props, Style, Tag,
};

pub(super) use blocks::{place_in_grid, reshaping};
pub(super) use comments::{THREADS, last_paragraph};
pub(super) use objects::anchor_key;
pub(super) use revisions::{is_insertion, is_tracking};

use super::package::Package;
use super::parts::{Part, Parts, Role};
use super::relationships::Relationships;
use super::xml::Element;
use crate::FormatError;

/// The attribute of a story that names the part it lies in.
pub(super) const PART: &str = "part";
/// The attribute of a text box that says where its copy for older programs starts and ends.
pub(super) const MIRROR: &str = "mirror";
/// The role of a story that lies inside another.
pub(super) const TEXT_BOX: &str = "text-box";

struct Reader<'a> {
    parts: &'a Parts,
    part: &'a Part,
    relationships: Relationships,
    ids: Ids,
    stories: Vec<Node>,
    /// The story and label of each note that has been referred to.
    notes: FxHashMap<Role, FxHashMap<String, (ElementId, String)>>,
    note_labels: FxHashMap<(Role, String), String>,
    /// The story of each comment that has been referred to, by the key of its anchors.
    comments: FxHashMap<String, ElementId>,
    /// The pages that each header and footer is for, by its part.
    margins: FxHashMap<String, String>,
    grouping: revisions::Grouping,
    fields: Vec<inlines::Field>,
    /// Runs with the same `rPr` share one template, so that their styles compare equal.
    run_styles: FxHashMap<&'a str, Style>,
    /// Shared by the spelling flags, of which there can be very many.
    hidden: Content,
}

pub(super) fn read(package: &Package, parts: &Parts) -> Result<Document, FormatError> {
    let mut reader = Reader {
        parts,
        part: parts.main(),
        relationships: Relationships::default(),
        ids: Ids::default(),
        stories: Vec::new(),
        notes: FxHashMap::default(),
        note_labels: FxHashMap::default(),
        comments: FxHashMap::default(),
        margins: FxHashMap::default(),
        grouping: revisions::Grouping::default(),
        fields: Vec::new(),
        run_styles: FxHashMap::default(),
        hidden: AtomKind::Hidden.into(),
    };
    let mut body = Node::container(Tag::Body, []);
    for part in &parts.all {
        let holds_text = !matches!(part.role, Role::Styles | Role::Numbering);
        if !holds_text && !part.text.contains("author=") {
            continue;
        }
        reader.part = part;
        reader.relationships = Relationships::of(package, &part.name)?;
        reader.run_styles.clear();
        let xml = part.parse(part.whole())?;
        let root = xml.root();
        reader.note_labels = super::numbering::note_labels(root);
        match part.role {
            Role::Main => body = reader.story(Tag::Body, root.child("body").ok_or_else(not_a_document)?)?,
            Role::Header => reader.margin(Tag::Header, root)?,
            Role::Footer => reader.margin(Tag::Footer, root)?,
            Role::Footnotes | Role::Endnotes => root.children().try_for_each(|note| reader.note(note))?,
            Role::Comments => reader.read_comments(package, root)?,
            Role::Styles | Role::Numbering => reader.unmodelled(root),
        }
    }
    let mut document = Document::new(Dialect::Word, body, reader.stories, reader.ids);
    document.numbering = Arc::new(parts.numbering.clone());
    Ok(document)
}

fn not_a_document() -> FormatError {
    FormatError::Unsupported(
        "This is not a Word document, though it may be another Office file. Check its name.".into(),
    )
}

impl Reader<'_> {
    /// Fields and changes do not run on from one story into another.
    fn story(&mut self, tag: Tag, element: Element<'_>) -> Result<Node, FormatError> {
        let outer = (std::mem::take(&mut self.fields), std::mem::take(&mut self.grouping.open));
        let children = self.blocks(element.children())?;
        (self.fields, self.grouping.open) = outer;
        let mut props = Props::from(tag);
        props.attributes.insert(PART.into(), self.part.name.clone());
        Ok(Node::new(props, Body::Children(children)).read_from(element.tags()))
    }

    fn note_margins(&mut self, section: Element<'_>) {
        for reference in section.children().filter(|child| child.name().ends_with("Reference")) {
            let part = reference.attribute("id").and_then(|id| self.relationships.target(&id));
            let pages = reference.attribute("type").unwrap_or("default".into());
            self.margins.extend(part.map(|part| (part.into(), pages.into())));
        }
    }

    fn margin(&mut self, tag: Tag, root: Element<'_>) -> Result<(), FormatError> {
        let mut story = self.story(tag, root)?;
        story
            .props
            .attributes
            .extend(self.margins.remove(&self.part.name).map(|pages| ("pages".into(), pages)));
        self.stories.push(story);
        Ok(())
    }

    fn note(&mut self, note: Element<'_>) -> Result<(), FormatError> {
        let is_separator = note.attribute("type").is_some_and(|kind| kind != "normal");
        if is_separator || !matches!(note.name(), "footnote" | "endnote") {
            self.unmodelled(note);
            return Ok(());
        }
        let mut story = self.story(Tag::Aside, note)?;
        story.props.attributes.insert("role".into(), note.name().into());
        let referred = self.notes.entry(self.part.role).or_default();
        if let Some((id, label)) = note.attribute("id").and_then(|id| referred.remove(&*id)) {
            story.id = id;
            story.props.attributes.insert("label".into(), label);
        }
        self.stories.push(story);
        Ok(())
    }

    /// Markup that shows nothing here is a story only if it holds revisions, so that they can be resolved.
    fn unmodelled(&mut self, element: Element<'_>) {
        self.grouping.interrupt();
        let buried = self.buried(element, &[]);
        if !buried.is_empty() {
            let mut story = Node::opaque(Tag::Aside, "", "").read_from(Enclosure::solid(element.span()));
            story.props.attributes.insert(PART.into(), self.part.name.clone());
            self.stories.push(Node { buried, ..story });
        }
    }
}
