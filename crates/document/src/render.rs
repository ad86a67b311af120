//! The two renderings that tools read: `enhanced_text` and plain text.

use std::sync::Arc;

use html_escape::{encode_double_quoted_attribute_to_string, encode_text_to_string};

use crate::{AtomKind, Body, Inline, Labels, MarkKind, Node, Tag, Tracking, fold_lists};

const EDIT: &str = "thalabus-edit";
const DELETE: &str = "thalabus-edit thalabus-delete";
const ATTRIBUTES: [(&str, &str); 7] = [
    ("start", "start"),
    ("colspan", "colspan"),
    ("rowspan", "rowspan"),
    ("checked", "data-checked"),
    ("language", "data-language"),
    ("role", "data-role"),
    ("label", "data-label"),
];

/// HTML with ids and change markers. For a whole document pass the root's children.
pub fn enhanced_text(blocks: &[Arc<Node>], labels: &Labels) -> String {
    let mut html = Html { out: String::new(), labels };
    html.blocks(blocks, &Tracking::default());
    html.out
}

/// One line a paragraph, as if every change were accepted. Cells of a row are separated by tabs.
pub fn plain_text(blocks: &[Arc<Node>], labels: &Labels) -> String {
    let mut out = String::new();
    write_plain(blocks, labels, '\n', &mut out);
    out
}

fn write_plain(blocks: &[Arc<Node>], labels: &Labels, end: char, out: &mut String) {
    for node in blocks.iter().filter(|node| node.deletion().is_none()) {
        match &node.body {
            Body::Children(children) if node.tag() == Tag::Tr || node.tag().is_cell() => {
                let (inner, outer) = if node.tag() == Tag::Tr { ('\t', end) } else { (' ', '\t') };
                let start = out.len();
                write_plain(children, labels, inner, out);
                if out.len() > start {
                    out.pop();
                }
                out.push(outer);
            }
            Body::Children(children) => write_plain(children, labels, end, out),
            Body::Opaque(opaque) if opaque.text.is_empty() => {}
            Body::Opaque(opaque) => out.extend(opaque.text.trim_end().chars().chain([end])),
            Body::Text(inlines) => {
                out.extend(labels.get(&node.id).into_iter().flat_map(|label| [label, " "]));
                for inline in inlines.iter().filter(|inline| inline.tracking.deleted.is_none()) {
                    match inline.atom().map(|atom| &atom.kind) {
                        Some(AtomKind::Object { text, .. }) => out.push_str(text),
                        _ => out.push_str(inline.text()),
                    }
                }
                if node.mark.deleted.is_none() {
                    out.push(end);
                }
            }
        }
    }
}

struct Html<'a> {
    out: String,
    labels: &'a Labels,
}

impl Html<'_> {
    fn blocks(&mut self, blocks: &[Arc<Node>], outer: &Tracking) {
        for node in fold_lists(blocks).iter().filter(|node| !node.is_hidden()) {
            let tracking = node.tracking.within(outer);
            let wrapped = !node.props.bare && node.tag() != Tag::Body;
            if wrapped {
                self.start_tag(node, &tracking);
            }
            match &node.body {
                Body::Text(inlines) => self.inlines(inlines, &tracking, node.tag() == Tag::Pre),
                Body::Children(children) => self.blocks(children, &tracking),
                Body::Opaque(opaque) => self.text(&opaque.text),
            }
            if wrapped && node.tag() != Tag::Hr {
                self.end_tag(node.tag().name());
            }
            if wrapped && !node.tag().is_cell() {
                self.out.push('\n');
            }
        }
    }

    fn start_tag(&mut self, node: &Node, tracking: &Tracking) {
        self.out.extend(["<", node.tag().name()]);
        self.attribute("id", node.id.as_str());
        let mut shown_here = std::iter::once(node).chain(
            node.children().iter().map(Arc::as_ref).filter(|child| child.props.bare || child.is_hidden()),
        );
        if tracking.deleted.is_some() || node.deletion().is_some() {
            self.attribute("class", DELETE);
        } else if tracking.is_pending() || shown_here.any(|node| node.revisions().next().is_some()) {
            self.attribute("class", EDIT);
        }
        if let Some(label) = self.labels.get(&node.id) {
            self.attribute("data-label", label);
        }
        if let (Body::Opaque(opaque), false) = (&node.body, node.tag() == Tag::Hr) {
            self.attribute("data-readonly", &opaque.label);
        }
        for (key, name) in ATTRIBUTES {
            if let Some(value) = node.attribute(key) {
                self.attribute(name, value);
            }
        }
        self.out.push('>');
    }

    fn inlines(&mut self, inlines: &[Inline], outer: &Tracking, preformatted: bool) {
        let mut open: Vec<Wrapper> = Vec::new();
        for inline in inlines.iter().filter(|inline| inline.is_visible()) {
            let wanted = wrappers(inline, outer);
            let shared = open.iter().zip(&wanted).take_while(|(open, wanted)| open == wanted).count();
            open.drain(shared..).rev().for_each(|(tag, _)| self.end_tag(tag));
            for &(tag, attribute) in &wanted[shared..] {
                self.out.extend(["<", tag]);
                attribute.into_iter().for_each(|(name, value)| self.attribute(name, value));
                self.out.push('>');
            }
            open = wanted;
            match inline.atom().map(|atom| &atom.kind) {
                Some(kind) => self.atom(kind),
                None if preformatted => self.text(inline.text()),
                None => inline.text().split('\n').enumerate().for_each(|(index, line)| {
                    self.out.push_str(if index > 0 { "<br>" } else { "" });
                    self.text(line);
                }),
            }
        }
        open.into_iter().rev().for_each(|(tag, _)| self.end_tag(tag));
    }

    /// Atoms have no text content, so that what a reader quotes from an element can be found in it.
    fn atom(&mut self, kind: &AtomKind) {
        match kind {
            AtomKind::Image { source, alt } => {
                self.out.push_str("<img");
                if !source.starts_with("data:") {
                    self.attribute("src", source);
                }
                self.attribute("alt", alt);
                self.out.push('>');
            }
            AtomKind::NoteReference { label } => {
                self.out.push_str("<sup");
                self.attribute("data-note", label);
                self.out.push_str("></sup>");
            }
            AtomKind::Object { label, text } => {
                self.out.push_str("<span");
                self.attribute("data-readonly", label);
                if !text.is_empty() {
                    self.attribute("title", text);
                }
                self.out.push_str("></span>");
            }
            AtomKind::Anchor { .. } | AtomKind::Field(_) | AtomKind::Hidden => {}
        }
    }

    fn text(&mut self, text: &str) {
        encode_text_to_string(text, &mut self.out);
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.out.extend([" ", name, "=\""]);
        encode_double_quoted_attribute_to_string(value, &mut self.out);
        self.out.push('"');
    }

    fn end_tag(&mut self, tag: &str) {
        self.out.extend(["</", tag, ">"]);
    }
}

/// A tag with at most one attribute.
type Wrapper<'a> = (&'static str, Option<(&'static str, &'a str)>);

fn wrappers<'a>(inline: &'a Inline, outer: &Tracking) -> Vec<Wrapper<'a>> {
    let tracking = inline.tracking.within(outer);
    let markers = [
        ("ins", EDIT, tracking.inserted.is_some()),
        ("del", DELETE, tracking.deleted.is_some()),
        ("span", EDIT, inline.restyled.is_some()),
    ];
    let markers =
        markers.into_iter().filter(|marker| marker.2).map(|(tag, class, _)| (tag, Some(("class", class))));
    let marks = inline.style.marks.iter().filter_map(|mark| match &mark.kind {
        MarkKind::Wrapper => None,
        MarkKind::Link(address) => Some(("a", Some(("href", address.as_ref())))),
        other => Some((other.tag(), None)),
    });
    markers.chain(marks).collect()
}
