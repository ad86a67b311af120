//! XML as a flat index of elements, each of which knows its place in the source.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::{Attribute, Attributes};
use quick_xml::{Reader, XmlVersion};
use thalabus_document::{Enclosure, Span};

use super::patched::Patched;
use crate::FormatError;
use crate::error::DEEPEST_NESTING;

/// A table inside a table is three elements down.
const DEEPEST_ELEMENT: usize = 3 * DEEPEST_NESTING;
const COMPATIBILITY: &str = "http://schemas.openxmlformats.org/markup-compatibility/2006";
/// About a million paragraphs.
const MOST_ELEMENTS: usize = 20_000_000;

pub(super) struct Xml<'a> {
    text: &'a str,
    entries: Vec<Entry>,
}

struct Entry {
    tags: Enclosure,
    name: Span,
    /// The index after its last descendant.
    end: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    xml: &'a Xml<'a>,
    index: usize,
}

pub(super) fn damaged(detail: impl std::fmt::Display) -> FormatError {
    FormatError::Damaged(format!(
        "This Word file is damaged: {detail}. Open it in Word, which may repair it, and save a new copy."
    ))
}

impl<'a> Xml<'a> {
    /// Indexes the elements in `span`. Names lose their prefix if it is one of `own_prefixes`.
    pub fn parse(text: &'a str, span: Span, own_prefixes: &[String]) -> Result<Self, FormatError> {
        // The reader would not count a byte order mark in its positions.
        let source = text[span.range()].trim_start_matches('\u{FEFF}');
        let base = span.end as usize - source.len();
        let mut reader = Reader::from_str(source);
        let (mut entries, mut open) = (Vec::<Entry>::with_capacity(source.len() / 32), Vec::new());
        loop {
            let start = base + reader.buffer_position() as usize;
            let event = reader.read_event().map_err(damaged)?;
            let tag = Span::new(start, base + reader.buffer_position() as usize);
            match &event {
                Event::Start(element) | Event::Empty(element) => {
                    let name = element.name().into_inner();
                    let prefix = own_prefixes.iter().find(|prefix| name.starts_with(prefix.as_str()));
                    let name = Span::new(start + 1 + prefix.map_or(0, String::len), start + 1 + name.len());
                    if matches!(event, Event::Start(_)) {
                        open.push(entries.len());
                    }
                    entries.push(Entry { tags: Enclosure::solid(tag), name, end: entries.len() as u32 + 1 });
                    if open.len() > DEEPEST_ELEMENT {
                        return Err(FormatError::too_deep());
                    }
                    if entries.len() > MOST_ELEMENTS {
                        return Err(FormatError::TooLarge(format!(
                            "The file has more than {MOST_ELEMENTS} XML elements. Split it into smaller files."
                        )));
                    }
                }
                Event::End(_) => {
                    let end = entries.len() as u32;
                    let entry = &mut entries[open.pop().ok_or_else(|| damaged("a stray end tag"))?];
                    (entry.tags.close, entry.end) = (tag, end);
                }
                Event::DocType(_) => return Err(damaged("it declares a document type")),
                Event::Eof if open.is_empty() && !entries.is_empty() => return Ok(Self { text, entries }),
                Event::Eof => return Err(damaged("its XML stops early")),
                _ => {}
            }
        }
    }

    /// For text that is not WordprocessingML.
    pub fn foreign(text: &'a str) -> Result<Self, FormatError> {
        Self::parse(text, Span::new(0, text.len()), &[])
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn root(&self) -> Element<'_> {
        Element { xml: self, index: 0 }
    }

    /// The text with `markup` among the root's children: before the first of `followers`, or else last.
    pub fn with_child(&self, followers: &[&str], markup: &str) -> String {
        let (text, root) = (self.text, self.root());
        let (before, after) = (&text[..root.span().start as usize], &text[root.span().end as usize..]);
        let follower = root.children().find(|child| followers.contains(&child.name()));
        match follower.map_or(root.tags().close, Element::span) {
            at if at.is_empty() => [before, &root.start_tag(), markup, &root.end_tag(), after].concat(),
            at => [&text[..at.start as usize], markup, &text[at.start as usize..]].concat(),
        }
    }

    /// The text with `markup` in place of the root's first child that it `supersedes`, or else last.
    pub fn with_child_set(&self, supersedes: impl Fn(Element<'_>) -> bool, markup: &str) -> String {
        match self.root().children().find(|&child| supersedes(child)).map(|old| old.span().range()) {
            Some(old) => [&self.text[..old.start], markup, &self.text[old.end..]].concat(),
            None => self.with_child(&[], markup),
        }
    }

    /// The text without the elements that are `unwanted`.
    pub fn without(&self, unwanted: impl Fn(Element<'_>) -> bool) -> String {
        let mut kept = Patched::new(self.text);
        self.elements().filter(|&it| unwanted(it)).for_each(|it| kept.replace(it.span(), ""));
        kept.finish()
    }

    /// In document order.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        (0..self.entries.len()).map(|index| Element { xml: self, index })
    }
}

impl<'a> Element<'a> {
    fn entry(self) -> &'a Entry {
        &self.xml.entries[self.index]
    }

    /// Bare for WordprocessingML, and prefixed for other vocabularies.
    pub fn name(self) -> &'a str {
        &self.xml.text[self.entry().name.range()]
    }

    pub fn local_name(self) -> &'a str {
        self.name().rsplit(':').next().unwrap_or_default()
    }

    /// With its colon, or empty.
    pub fn prefix(self) -> &'a str {
        let name = self.qualified_name();
        &name[..name.find(':').map_or(0, |colon| colon + 1)]
    }

    pub fn name_span(self) -> Span {
        self.span_of(self.qualified_name())
    }

    pub fn qualified_name(self) -> &'a str {
        &self.xml.text[self.tags().open.start as usize + 1..self.entry().name.end as usize]
    }

    pub fn tags(self) -> Enclosure {
        self.entry().tags
    }

    pub fn span(self) -> Span {
        self.tags().whole()
    }

    pub fn source(self) -> &'a str {
        &self.xml.text[self.span().range()]
    }

    /// The start tag after the name, without its closing bracket.
    pub fn attribute_source(self) -> &'a str {
        let rest = &self.xml.text[self.entry().name.end as usize..self.tags().open.end as usize - 1];
        rest.strip_suffix('/').unwrap_or(rest)
    }

    /// With [`Self::end_tag`], a pair that can take content even if the element was empty.
    pub fn start_tag(self) -> String {
        format!("<{}{}>", self.qualified_name(), self.attribute_source())
    }

    pub fn end_tag(self) -> String {
        format!("</{}>", self.qualified_name())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let end = self.entry().end as usize;
        let at = move |index: usize| (index < end).then_some(Self { xml: self.xml, index });
        std::iter::successors(at(self.index + 1), move |child| at(child.entry().end as usize))
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.entry().end as usize).map(move |index| Self { xml: self.xml, index })
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    pub fn holds(self, other: Self) -> bool {
        (self.index..self.entry().end as usize).contains(&other.index)
    }

    fn raw_attributes(self) -> impl Iterator<Item = Attribute<'a>> {
        let mut attributes = Attributes::new(self.attribute_source(), 0);
        attributes.with_checks(false);
        attributes.map_while(Result::ok)
    }

    fn raw_attribute(self, local_name: &str) -> Option<Attribute<'a>> {
        self.raw_attributes().find(|found| found.key.local_name().into_inner() == local_name)
    }

    /// Each attribute's qualified name, its value as it is spelt, and where that lies.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str, Span)> {
        self.raw_attributes().map(move |attribute| {
            let span = self.span_of(&attribute.value);
            (attribute.key.into_inner(), &self.xml.text[span.range()], span)
        })
    }

    fn span_of(self, piece: &str) -> Span {
        let start = piece.as_ptr().addr() - self.xml.text.as_ptr().addr();
        Span::new(start, start + piece.len())
    }

    pub fn attribute(self, local_name: &str) -> Option<Cow<'a, str>> {
        self.raw_attribute(local_name)?.normalized_value(XmlVersion::Explicit1_0).ok()
    }

    /// Where an attribute lies, from the space before its name to its closing quote, and where its value does.
    pub fn attribute_spans(self, local_name: &str) -> Option<(Span, Span)> {
        let attribute = self.raw_attribute(local_name)?;
        let (name, value) = (self.span_of(attribute.key.into_inner()), self.span_of(&attribute.value));
        Some((Span { start: name.start - 1, end: value.end + 1 }, value))
    }

    pub fn number<T: std::str::FromStr>(self, local_name: &str) -> Option<T> {
        self.attribute(local_name)?.trim().parse().ok()
    }

    /// The `val` of a child, which is how Word gives most properties.
    pub fn value(self, child: &str) -> Option<Cow<'a, str>> {
        self.child(child)?.attribute("val")
    }

    /// Whether a switch such as `<w:b/>` is on.
    pub fn is_on(self) -> bool {
        !matches!(self.attribute("val").as_deref(), Some("0" | "false" | "off" | "none"))
    }

    pub fn text(self) -> Result<Cow<'a, str>, FormatError> {
        let inner = &self.xml.text[self.tags().inner().range()];
        if memchr::memchr2(b'<', b'\r', inner.as_bytes()).is_none() {
            return unescape(inner).map_err(damaged);
        }
        let (mut reader, mut text) = (Reader::from_str(inner), String::new());
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Text(piece) => text += &piece.xml10_content(),
                Event::CData(piece) => text += &piece.xml10_content(),
                Event::GeneralRef(name) => text += &unescape(&format!("&{};", &*name)).map_err(damaged)?,
                Event::Eof => return Ok(text.into()),
                _ => {}
            }
        }
    }
}

/// The namespaces that the root element declares: each prefix with its colon, and what it stands for.
pub(super) fn root_namespaces(text: &str) -> Result<Vec<(String, String)>, FormatError> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(root) | Event::Empty(root) => {
                let declared = |attribute: Attribute<'_>| {
                    let prefix = attribute.key.into_inner().strip_prefix("xmlns:")?;
                    Some((format!("{prefix}:"), attribute.value.into_owned()))
                };
                return Ok(root.attributes().map_while(Result::ok).filter_map(declared).collect());
            }
            Event::Eof => return Err(damaged("one of its parts is empty")),
            _ => {}
        }
    }
}

/// The text with those of these namespaces declared on its root that are not yet. Older programs are
/// told that they may pass over the ones that are Office's later extensions.
pub(super) fn with_namespaces(text: String, wanted: &[(&str, &str)]) -> Result<String, FormatError> {
    let declared = root_namespaces(&text)?;
    let is_missing = |prefix: &str| declared.iter().all(|(it, _)| it.strip_suffix(':') != Some(prefix));
    let mut missing: Vec<(&str, &str)> = wanted.iter().copied().filter(|it| is_missing(it.0)).collect();
    if missing.is_empty() {
        return Ok(text);
    }
    let is_extension = |namespace: &str| {
        namespace.starts_with("http://schemas.microsoft.com/office/word/20")
            && (namespace.contains("/wordml") && !namespace.contains("/2006/")
                || namespace.ends_with("Drawing"))
    };
    let ignorable: Vec<&str> = missing.iter().filter(|it| is_extension(it.1)).map(|it| it.0).collect();
    let (xml, mut patched, mut added) = (Xml::foreign(&text)?, Patched::new(&text), String::new());
    match xml.root().attribute_spans("Ignorable") {
        _ if ignorable.is_empty() => {}
        Some((_, value)) => {
            patched.replace(value, format!("{} {}", &text[value.range()], ignorable.join(" ")).trim());
        }
        None => {
            missing.extend(is_missing("mc").then_some(("mc", COMPATIBILITY)));
            added = format!(r#" mc:Ignorable="{}""#, ignorable.join(" "));
        }
    }
    missing.sort_unstable();
    missing.dedup_by_key(|(prefix, _)| *prefix);
    let declarations: String =
        missing.iter().map(|(prefix, it)| format!(r#" xmlns:{prefix}="{it}""#)).collect();
    let name = xml.root().qualified_name();
    patched.replace(xml.root().name_span(), format!("{name}{declarations}{added}"));
    Ok(patched.finish())
}
