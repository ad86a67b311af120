//! Copies markup of the new file into the annex, with ids and relationships that hold in the old one.

use quick_xml::escape::escape;
use rustc_hash::FxHashMap;
use thalabus_document::{Body, Enclosure, Node, Span, Tag};

use super::Files;
use super::prints::is_relationship;
use crate::FormatError;
use crate::docx::package::DECLARATION;
use crate::docx::parts::{Part, Role};
use crate::docx::patched::Patched;
use crate::docx::read::{MIRROR, PART, TEXT_BOX, anchor_key};
use crate::docx::relationships::{Relationship, Relationships, split_name};
use crate::docx::write::parse_span;
use crate::docx::xml::{Element, Xml};

const RUN: &str = "<w:r>";

#[derive(Default)]
pub(super) struct Known<'a> {
    /// By target, part and place. Text boxes are here as soon as the drawing around them is.
    places: FxHashMap<(String, &'a str, Span), Enclosure>,
    /// Properties that refer to nothing, by their markup.
    templates: FxHashMap<&'a str, Enclosure>,
    /// By the kind of thing and the id that it had.
    numbers: FxHashMap<(String, String), u32>,
}

impl<'a> Files<'a> {
    pub(super) fn adopt_markup(&mut self, tags: Enclosure) -> Result<Enclosure, FormatError> {
        let part = self.new.part;
        let (open, close) = (part.slice(tags.open), part.slice(tags.close));
        let name =
            open.trim_start_matches('<').split(['>', '/', ' ', '\t', '\r', '\n']).next().unwrap_or_default();
        let name = name.rsplit(':').next().unwrap_or_default();
        let open = if name == "r" && !open.ends_with("/>") { RUN } else { open };
        let is_shared =
            open == RUN || matches!(name, "pPr" | "rPr" | "trPr" | "tcPr") && !open.contains("sectPr");
        let known = self.adopted.templates.get(open).filter(|_| is_shared);
        let place = (self.target.clone(), part.name.as_str(), tags.whole());
        if let Some(&known) = known.or(self.adopted.places.get(&place)) {
            return Ok(known);
        }
        let markup = match open {
            // An empty span still needs a position of its own.
            "" | RUN => format!("{open} "),
            _ => self.translated(part, &[open, close].concat())? + " ",
        };
        let start = self.annex.start as usize + self.annex.markup.len();
        let end = start + markup.len() - 1;
        let adopted =
            Enclosure { open: Span::new(start, end - close.len()), close: Span::new(end - close.len(), end) };
        if open.contains("txbxContent") {
            let (theirs, ours) = (part.parse(tags.whole())?, part.parse_copy(&markup)?);
            let shift = |span: Span| Span::new(start + span.start as usize, start + span.end as usize);
            for (from, to) in theirs.elements().filter(is_box).zip(ours.elements().filter(is_box)) {
                let tags = Enclosure { open: shift(to.tags().open), close: shift(to.tags().close) };
                self.adopted.places.insert((self.target.clone(), &part.name, from.span()), tags);
            }
        }
        self.annex.markup += &markup;
        self.adopted.templates.extend(is_shared.then_some((open, adopted)));
        self.adopted.places.insert(place, adopted);
        Ok(adopted)
    }

    /// Markup of `part`, as it must be spelt in the old file.
    pub(super) fn translated(&mut self, part: &'a Part, markup: &str) -> Result<String, FormatError> {
        let (xml, mut copy) = (part.parse_copy(markup)?, Patched::new(markup));
        for element in xml.elements() {
            let name = element.name();
            // A control's id and an anchor in a drawing's own text could be taken already.
            if name == "id" || name == "nsid" || anchor_key(element).is_some() && !element.holds(xml.root()) {
                copy.replace(element.span(), "");
            }
            for (attribute, value, span) in element.attributes() {
                let replacement = match (name, attribute.rsplit(':').next().unwrap_or_default()) {
                    _ if is_relationship(attribute) => self.relationship(part, value)?,
                    (_, local @ ("paraId" | "anchorId")) => {
                        element
                            .attribute_spans(local)
                            .into_iter()
                            .for_each(|(whole, _)| copy.replace(whole, ""));
                        None
                    }
                    ("pStyle" | "rStyle" | "tblStyle" | "basedOn" | "link" | "next", "val") => {
                        Some(escape(self.adopt_style(value)?).into())
                    }
                    ("numId", "val") => Some(self.list_number(value)?),
                    (_, "id") => numbered_kind(element).map(|kind| self.number(kind, value)),
                    _ => None,
                };
                replacement.into_iter().for_each(|value| copy.replace(span, value));
            }
        }
        Ok(copy.finish())
    }

    fn number(&mut self, kind: &str, id: &str) -> String {
        self.adopted.numbers.entry((kind.into(), id.into())).or_insert_with(|| self.ids.next()).to_string()
    }

    /// The id under which the target part has one of `part`'s relationships.
    fn relationship(&mut self, part: &Part, id: &str) -> Result<Option<String>, FormatError> {
        let theirs = self
            .new
            .relationships
            .get(part.name.as_str())
            .and_then(|all| all.0.iter().find(|it| it.id == id));
        let Some(mut wanted) = theirs.cloned() else { return Ok(None) };
        if !wanted.external {
            let counterpart = self.counterparts.get(&wanted.target).cloned();
            let Some(target) =
                counterpart.map_or_else(|| self.carry_part(&wanted.target), |it| Ok(Some(it)))?
            else {
                return Ok(None);
            };
            wanted.target = target;
        }
        let old = self.old.relationships.get(self.target.as_str()).into_iter().flat_map(|all| &all.0);
        let added =
            self.annex.cargo.relationships.iter().filter(|(from, _)| *from == self.target).map(|it| &it.1);
        // An earlier comparison's relationships go when its changes do.
        let mut lasting = old.filter(|it| !it.id.starts_with("rIdAnnex")).chain(added);
        if let Some(same) = lasting.find(|it| (&it.kind, &it.target) == (&wanted.kind, &wanted.target)) {
            return Ok(Some(escape(&same.id).into()));
        }
        let id = self.unused(|number| format!("rIdAnnex{number}"));
        self.annex.cargo.relationships.push((self.target.clone(), Relationship { id: id.clone(), ..wanted }));
        Ok(Some(id))
    }

    /// A name that no part or relationship has, in the old file or in the annex.
    fn unused(&mut self, name: impl Fn(u32) -> String) -> String {
        loop {
            let name = name(self.ids.next());
            if !self.old.package.has(&name)
                && self.old.relationships.values().all(|all| all.target(&name).is_none())
            {
                return name;
            }
        }
    }

    /// Brings a part along with all that it refers to, and returns its name in the old file.
    pub(super) fn carry_part(&mut self, name: &str) -> Result<Option<String>, FormatError> {
        if let Some(known) = self.counterparts.get(name) {
            return Ok(Some(known.clone()));
        }
        let Some(data) = self.new.package.read(name)? else { return Ok(None) };
        let carried = self.name_for(name);
        self.annex.cargo.load(
            &carried,
            self.new.package.content_type(name)?.unwrap_or("application/octet-stream".into()),
            &data,
        );
        for mut relationship in Relationships::of(self.new.package, name)?.0 {
            if !relationship.external {
                relationship.target = self.carry_part(&relationship.target)?.unwrap_or(relationship.target);
            }
            self.annex.cargo.relationships.push((carried.clone(), relationship));
        }
        Ok(Some(carried))
    }

    fn name_for(&mut self, part: &str) -> String {
        let (folder, file) = split_name(part);
        let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
        let name = self.unused(|number| format!("{folder}{stem}-{number}{extension}"));
        self.counterparts.insert(part.into(), name.clone());
        name
    }

    pub(super) fn adopt_shell(&mut self, story: &Node) -> Result<Node, FormatError> {
        let part = story.attribute(PART).and_then(|name| self.new.parts.named(name)).unwrap_or(self.new.part);
        let outer = std::mem::replace(&mut self.new.part, part);
        let mut shell = Node::new(story.props.clone(), Body::Children(Vec::new()));
        shell.origin = story.origin.map(|tags| self.adopt_markup(tags)).transpose()?;
        let target = if story.attribute("role") == Some(TEXT_BOX) {
            let mirror = story
                .attribute(MIRROR)
                .and_then(parse_span)
                .and_then(|it| self.adopted.places.get(&(self.target.clone(), part.name.as_str(), it)));
            shell.props.attributes.remove(MIRROR);
            shell
                .props
                .attributes
                .extend(mirror.map(|it| (MIRROR.into(), format!("{} {}", it.open.start, it.close.end))));
            self.target.clone()
        } else if story.tag() == Tag::Aside {
            self.part_for_notes(part.role)?
        } else {
            self.empty_margin(part)?
        };
        shell.props.attributes.insert(PART.into(), target);
        self.new.part = outer;
        Ok(shell)
    }

    fn part_for_notes(&mut self, role: Role) -> Result<String, FormatError> {
        if !self.annex.notes.contains(&role) {
            self.annex.notes.push(role);
        }
        let known = self.old.parts.with_role(role).map(|part| Ok(part.name.clone()));
        known.unwrap_or_else(|| Ok(Part::provide(&mut self.old.package.clone(), role)?.name))
    }

    /// A header or footer with no text, for the new story to be written in.
    fn empty_margin(&mut self, part: &Part) -> Result<String, FormatError> {
        let (xml, name) = (Xml::foreign(&part.text)?, self.name_for(&part.name));
        let text = format!(
            "{DECLARATION}{}<{}p/>{}",
            xml.root().start_tag(),
            xml.root().prefix(),
            xml.root().end_tag()
        );
        self.annex.cargo.load(
            &name,
            self.new.package.content_type(&part.name)?.unwrap_or_default(),
            text.as_bytes(),
        );
        let main = &self.new.parts.main().name;
        let theirs =
            self.new.relationships[main.as_str()].0.iter().find(|it| it.target == part.name).cloned();
        let id = self.unused(|number| format!("rIdAnnex{number}"));
        let relationship = theirs.map(|theirs| Relationship { id, target: name.clone(), ..theirs });
        self.annex
            .cargo
            .relationships
            .extend(relationship.map(|it| (self.old.parts.main().name.clone(), it)));
        Ok(name)
    }
}

fn is_box(element: &Element<'_>) -> bool {
    element.name() == "txbxContent"
}

/// The things whose ids must be unique in a file.
fn numbered_kind(element: Element<'_>) -> Option<&'static str> {
    let kinds = ["footnote", "endnote", "bookmark", "docPr"];
    kinds.into_iter().find(|kind| element.local_name().starts_with(kind))
}
