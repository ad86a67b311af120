//! Markdown: CommonMark with GitHub's tables, task lists, strikethrough and footnotes, and front matter.

mod check;
mod habits;
mod lines;
mod meaning;
mod original;
mod read;
mod write;

use std::sync::OnceLock;

use thalabus_document::{Dialect, Document, Ids, Node, Tag};

use self::habits::Habits;
use self::original::Original;
use self::read::Definitions;
use crate::encoding::TextFile;
use crate::{Codec, FormatError};

/// The attribute that marks a block of raw HTML, or of link reference definitions.
const SYNTAX: &str = "syntax";

pub(crate) struct Markdown {
    file: TextFile,
    definitions: OnceLock<Definitions>,
    habits: OnceLock<Habits>,
}

impl Markdown {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        Ok(Self { file: TextFile::decode(bytes)?, definitions: OnceLock::new(), habits: OnceLock::new() })
    }
}

impl Codec for Markdown {
    fn read(&self) -> Result<Document, FormatError> {
        let body = Node::container(Tag::Body, read::blocks(self.file.text(), &|_| None)?);
        Ok(Document::new(Dialect::Markdown, body, Vec::new(), Ids::default()))
    }

    fn write(&self, document: &Document) -> Result<Vec<u8>, FormatError> {
        self.file.encode(&write::document(Original::new(self, document), document.body())?)
    }

    fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError> {
        check::edit(Original::new(self, after), before, after)
    }

    fn bytes(&self) -> &[u8] {
        self.file.bytes()
    }
}

fn is_html(block: &Node) -> bool {
    block.attribute(SYNTAX) == Some("html")
}

/// Whether it could be written as a block of HTML, which takes in every line up to a blank one.
fn may_be_html(block: &Node) -> bool {
    let opens_with_tag = block.inlines().first().is_some_and(|first| !first.is_visible());
    let is_breaks = block.tag() == Tag::P && block.inlines().iter().all(|it| it.text().trim().is_empty());
    is_html(block) || opens_with_tag || is_breaks
}

fn is_front_matter(block: &Node) -> bool {
    block.attribute("role") == Some("front-matter")
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, FormatError> {
    Err(FormatError::Unsupported(reason.into()))
}
