//! HTML pages. The tree points into the source, and markup that it does not model is carried along unread.

mod elements;
mod fragment;
mod nesting;
mod open_ends;
mod output;
mod read;
mod runs;
mod tokens;
mod write;
mod write_text;

pub use fragment::parse_fragment;

use encoding_rs::Encoding;
use rustc_hash::FxHashMap;
use thalabus_document::{AtomKind, Dialect, Document, ElementId, Ids, Inline, MarkKind, Node, Tag};

use crate::encoding::TextFile;
use crate::error::DEEPEST_NESTING;
use crate::{Codec, FormatError, edited_blocks};
pub use elements::is_safe_address;
use tokens::{Attributes, tag_name};

/// Browsers look this far for a `meta` that names the encoding.
const DECLARATION_BYTES: usize = 1024;

pub(crate) struct Html(TextFile);

impl Html {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        let declared =
            declared_encoding(&String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]));
        TextFile::decode_as(bytes, declared).map(Self)
    }

    fn is_link(&self, block: &Node) -> bool {
        let tag = &self.0.text()[block.props.template.unwrap_or_default().range()];
        tag_name(tag).eq_ignore_ascii_case("a") && Attributes::of(tag).get("href").is_some()
    }

    fn check_inline(&self, inline: &Inline, is_in_link: bool, was_inside: bool) -> Result<(), FormatError> {
        let refuse = |reason: &str| Err(FormatError::Unsupported(reason.into()));
        for mark in &inline.style.marks {
            match &mark.kind {
                MarkKind::Link(_) if is_in_link && !(was_inside && mark.origin.is_some()) => {
                    return refuse(
                        "This text lies inside a link, and links cannot nest. Put the new one beside it.",
                    );
                }
                MarkKind::Link(address) if !is_safe_address(address) => {
                    return refuse(
                        "That link could run a script. Use an http, https, mailto or relative address.",
                    );
                }
                _ => {}
            }
        }
        let is_writable = |kind: &AtomKind| inline.origin.is_some() || matches!(kind, AtomKind::Image { .. });
        if inline.atom().is_some_and(|atom| !is_writable(&atom.kind)) {
            return refuse("An HTML file cannot hold this object. Write it as text or an image.");
        }
        // A character reference spells whatever the encoding lacks, except control characters.
        self.0.check(&inline.text().matches(char::is_control).collect::<String>())
    }
}

impl Codec for Html {
    fn read(&self) -> Result<Document, FormatError> {
        let source = self.0.text();
        let body = read::block(source, &nesting::body(source)?);
        Ok(Document::new(Dialect::Html, body, Vec::new(), Ids::default()))
    }

    fn write(&self, document: &Document) -> Result<Vec<u8>, FormatError> {
        self.0.encode(&write::page(&self.0, document))
    }

    fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError> {
        self.0.check("")?;
        // The depth of each container, and whether a link holds it.
        let mut places: FxHashMap<&ElementId, (usize, bool)> = FxHashMap::default();
        for (block, container) in edited_blocks(before, after) {
            let (outer_depth, is_in_link) = places.get(&container.id).copied().unwrap_or((1, false));
            let depth = outer_depth + 1;
            let marks = block.inlines().iter().map(|inline| inline.style.marks.len()).max().unwrap_or(0);
            if depth + marks + usize::from(!block.props.bare) > DEEPEST_NESTING {
                return Err(FormatError::too_deep());
            }
            let is_term = |node: &Node| matches!(node.tag(), Tag::Dt | Tag::Dd);
            let ends_container = is_term(block) && (is_term(container) || container.tag() == Tag::Li);
            let was_inside = block
                .origin
                .zip(container.origin)
                .is_some_and(|(tags, outer)| outer.inner().range().contains(&tags.open.range().start));
            if !was_inside && (ends_container || is_in_link && self.is_link(block)) {
                return Err(FormatError::Unsupported(format!(
                    "HTML does not allow this element inside {}. Put it before or after.",
                    container.id
                )));
            }
            places.insert(&block.id, (depth, is_in_link || self.is_link(block)));
            let mut live = block.inlines().iter().filter(|inline| inline.tracking.deleted.is_none());
            live.try_for_each(|inline| self.check_inline(inline, is_in_link, was_inside))?;
        }
        Ok(())
    }

    fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }
}

fn declared_encoding(head: &str) -> Option<&'static Encoding> {
    let (tokens, _) = tokens::tokens(head).ok()?;
    tokens.iter().filter(|token| token.name == "meta").find_map(|meta| {
        let attributes = Attributes::of(&head[meta.span.range()].to_ascii_lowercase());
        let in_content = || Some(attributes.get("content")?.split_once("charset=")?.1);
        // A page that could be read this far as ASCII is not in UTF-16, whatever it says.
        Some(
            Encoding::for_label(attributes.get("charset").or_else(in_content)?.as_bytes())?.output_encoding(),
        )
    })
}
