//! Comments that were added, resolved or deleted, in all the parts that Word spreads them over.

use std::collections::BTreeMap;

use quick_xml::escape::escape;
use rustc_hash::{FxHashMap, FxHashSet};
use thalabus_document::{Aligned, Atom, AtomKind, Comment, Document, ElementId, Inline, Node, align};

use super::inlines::text_element;
use super::{FreshIds, Writer, Written};
use crate::FormatError;
use crate::docx::is_allowed_in_xml;
use crate::docx::package::{NewPart, Package};
use crate::docx::parts::{CONTENT_TYPE, Part, Parts, Role};
use crate::docx::patched::Patched;
use crate::docx::read::{THREADS, last_paragraph};
use crate::docx::relationships::Relationships;
use crate::docx::xml::{Element, Xml, with_namespaces};

const WORD_2010: (&str, &str) = ("w14", "http://schemas.microsoft.com/office/word/2010/wordml");
const WORD_2012: &str = "http://schemas.microsoft.com/office/word/2012/wordml";

/// By the key of each new comment: its number in the file, and how many ends of its range and how many
/// references have been written. A pending move shows them twice, and only the first are wanted.
pub(super) struct Anchors(FxHashMap<String, (u32, [u8; 2])>);

impl Anchors {
    pub fn of(document: &Document, ids: &mut FreshIds) -> Self {
        let new = document.stories().iter().filter(|story| story.origin.is_none());
        let mut anchors: FxHashMap<_, _> =
            new.filter_map(|story| Comment::of(story)).map(|it| (it.key, (ids.next(), [0; 2]))).collect();
        if !anchors.is_empty() {
            let ends = document.root.descendants().flat_map(Node::inlines).filter_map(Inline::range_key);
            let ends: Vec<&str> = ends.filter(|key| anchors.contains_key(*key)).collect();
            for (key, (_, written)) in &mut anchors {
                // A range that has lost one end is left out, and the comment stays at its reference.
                written[0] = if ends.iter().filter(|end| *end == key).count() < 2 { 2 } else { 0 };
            }
        }
        Self(anchors)
    }

    fn number(&self, comment: &Comment) -> String {
        let read = || comment.key.trim_start_matches("comment-").into();
        self.0.get(&comment.key).map_or_else(read, |(number, _)| number.to_string())
    }
}

impl Writer<'_, '_> {
    pub(super) fn comment_anchor(&mut self, atom: &Atom, out: &mut String) {
        let AtomKind::Anchor { key } = &atom.kind else { return };
        let Some((number, counts)) = self.shared.comments.0.get_mut(key) else { return };
        let is_reference = !atom.stories.is_empty();
        let count = &mut counts[usize::from(is_reference)];
        let name = match (is_reference, *count) {
            (true, 0) => "commentReference",
            (false, 0) => "commentRangeStart",
            (false, 1) => "commentRangeEnd",
            _ => return,
        };
        *count += 1;
        out.push_str(&format!(r#"<w:{name} w:id="{number}"/>"#));
    }
}

/// The stories' writer has already taken the deleted comments out of their own part.
pub(super) fn write(package: &mut Package, parts: &Parts, document: &Document, anchors: &Anchors) -> Written {
    let (mut added, mut threaded, mut gone) = (Vec::new(), Vec::new(), Vec::new());
    for story in align(document.original.children(), document.root.children()) {
        match story {
            Aligned::Added(new) => added.extend(Comment::of(new)),
            Aligned::Changed { old, new } if old.props != new.props => threaded.extend(Comment::of(new)),
            Aligned::Removed(old) => gone.extend(Comment::of(old).and(old.origin)),
            _ => {}
        }
    }
    if let Some(part) = parts.with_role(Role::Comments).filter(|_| !gone.is_empty()) {
        let paragraph_id = |origin: &thalabus_document::Enclosure| {
            let xml = part.parse(origin.whole()).ok()?;
            Some(last_paragraph(xml.root())?.attribute("paraId")?.into_owned())
        };
        forget(package, parts, gone.iter().filter_map(paragraph_id).collect())?;
    }
    if !added.is_empty() {
        let part = Part::provide(package, Role::Comments)?;
        let markup: String = added.iter().map(|it| markup(it, &anchors.number(it), parts)).collect();
        package.set(&part.name, part.parse(part.whole())?.with_child(&[], &markup));
    }
    threaded.extend(added.into_iter().filter(|comment| comment.parent.is_some() || comment.resolved));
    if threaded.is_empty() { Ok(()) } else { thread(package, parts, document, &threaded, anchors) }
}

fn markup(comment: &Comment, number: &str, parts: &Parts) -> String {
    let plain = |text: &str| -> String { text.chars().filter(|&char| is_allowed_in_xml(char)).collect() };
    let author = plain(&comment.author);
    let initials: String = author.split_whitespace().filter_map(|name| name.chars().next()).collect();
    let style = |kind: &str, name: &str| {
        let styled =
            |id: &str| format!(r#"<w:{kind}Pr><w:{kind}Style w:val="{}"/></w:{kind}Pr>"#, escape(id));
        parts.styles.id_named(name).map(styled).unwrap_or_default()
    };
    let mut out = format!(r#"<w:comment w:id="{number}" w:author="{}""#, escape(&author));
    out.extend((!comment.time.is_empty()).then(|| format!(r#" w:date="{}""#, escape(&comment.time))));
    out += &format!(r#" w:initials="{}">"#, escape(initials));
    for (index, line) in comment.text.lines().enumerate() {
        out.extend(["<w:p>", &style("p", "annotation text")]);
        if index == 0 {
            out.extend(["<w:r>", &style("r", "annotation reference"), "<w:annotationRef/></w:r>"]);
        }
        out.push_str("<w:r>");
        text_element("t", &plain(line), &mut out);
        out.push_str("</w:r></w:p>");
    }
    out + "</w:comment>"
}

/// Takes deleted comments out of the parts that list them by paragraph, or by a durable id.
fn forget(package: &mut Package, parts: &Parts, paragraphs: FxHashSet<String>) -> Written {
    let related = Relationships::of(package, &parts.main().name)?;
    let mut durable = FxHashSet::default();
    for name in
        [THREADS, "commentsIds", "commentsExtensible"].iter().filter_map(|it| related.target_of_kind(it))
    {
        package.rewrite(name, |xml| {
            let is_gone =
                |entry: Element<'_>| entry.attribute("paraId").is_some_and(|id| paragraphs.contains(&*id));
            let entries = xml.root().children().filter(|&entry| is_gone(entry));
            durable.extend(entries.filter_map(|entry| entry.attribute("durableId")).map(String::from));
            xml.without(|it| {
                is_gone(it) || it.attribute("durableId").is_some_and(|id| durable.contains(&*id))
            })
        })?;
    }
    Ok(())
}

/// Records which comment each one answers, and whether it is resolved.
fn thread(
    package: &mut Package,
    parts: &Parts,
    document: &Document,
    comments: &[Comment],
    anchors: &Anchors,
) -> Written {
    let all = document.stories().iter().filter_map(|story| Comment::of(story));
    let involved =
        all.filter(|it| comments.iter().any(|one| one.id == it.id || one.parent.as_ref() == Some(&it.id)));
    let paragraphs =
        paragraph_ids(package, parts, involved.map(|it| (anchors.number(&it), it.id)).collect())?;
    let new = NewPart {
        relationship_type: &format!("http://schemas.microsoft.com/office/2011/relationships/{THREADS}"),
        target: &format!("{THREADS}.xml"),
        content_type: &format!("{CONTENT_TYPE}.{THREADS}+xml"),
        root: &format!(r#"<w15:commentsEx xmlns:w15="{WORD_2012}"/>"#),
    };
    let (name, mut text) = package.provide(&parts.main().name, &new)?;
    for comment in comments {
        let Some(id) = paragraphs.get(&comment.id) else { continue };
        let xml = Xml::foreign(&text)?;
        let (prefix, done) = (xml.root().prefix(), u8::from(comment.resolved));
        let parent = comment.parent.as_ref().and_then(|parent| paragraphs.get(parent));
        let parent = parent.map(|id| format!(r#" {prefix}paraIdParent="{id}""#)).unwrap_or_default();
        let entry = format!(r#"<{prefix}commentEx {prefix}paraId="{id}"{parent} {prefix}done="{done}"/>"#);
        text = xml.with_child_set(|old| old.attribute("paraId").is_some_and(|it| it == *id), &entry);
    }
    package.set(&name, text);
    Ok(())
}

/// The `paraId` of each of these comments, given by number. One that has none gets one.
fn paragraph_ids(
    package: &mut Package,
    parts: &Parts,
    wanted: BTreeMap<String, ElementId>,
) -> Result<BTreeMap<ElementId, String>, FormatError> {
    let part = Part::provide(package, Role::Comments)?;
    let (xml, mut patched, mut found) = (part.parse(part.whole())?, Patched::of(&part), BTreeMap::new());
    // Word's own are random, and all must be below 0x80000000.
    let mut unused = (0x7A00_0000_u32..)
        .map(|number| format!("{number:08X}"))
        .filter(|id| parts.all.iter().chain([&part]).all(|part| !part.text.contains(id)));
    for comment in xml.root().children() {
        let story = comment.attribute("id").and_then(|number| wanted.get(&*number));
        let Some(story) = story else { continue };
        let paragraph = last_paragraph(comment);
        let id = paragraph.and_then(|it| it.attribute("paraId")).map(|id| escape(id).into_owned());
        let id = id.unwrap_or_else(|| {
            let id = unused.next().unwrap_or_default();
            let attribute = format!(r#" w14:paraId="{id}""#);
            match paragraph {
                Some(it) => patched.replace(it.name_span(), format!("{}{attribute}", it.qualified_name())),
                None => patched.replace(
                    comment.span(),
                    format!("{}<w:p{attribute}/>{}", comment.start_tag(), comment.end_tag()),
                ),
            }
            id
        });
        found.insert(story.clone(), id);
    }
    let text = patched.finish();
    if text != *part.text {
        package.set(&part.name, with_namespaces(text, &[WORD_2010])?);
    }
    Ok(found)
}
