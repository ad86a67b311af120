//! Bytes to document and back, one module a format. A writer copies whatever was not edited.

mod csv;
mod docx;
mod encoding;
mod error;
mod format;
mod html;
mod markdown;
mod text;

pub use docx::{Property, look};
pub use error::FormatError;
pub use format::Format;
pub use html::{is_safe_address, parse_fragment};

use std::collections::BTreeMap;

use thalabus_document::{Author, Document, Edited, ElementId, Node, Transaction};

/// The immutable bytes of a file, ready to be read as a document and to write its later states.
pub struct Source(Box<dyn Codec>);

/// What each format's module provides.
trait Codec: Send + Sync {
    fn read(&self) -> Result<Document, FormatError>;

    /// `document` descends from what `read` gave, and differs from it.
    fn write(&self, document: &Document) -> Result<Vec<u8>, FormatError>;

    /// Refuses an edit that `write` could not carry out once it is accepted.
    fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError>;

    fn bytes(&self) -> &[u8];

    fn as_word(&self) -> Option<&docx::Docx> {
        None
    }
}

impl Source {
    pub fn open(format: Format, bytes: Vec<u8>) -> Result<Self, FormatError> {
        if bytes.len() > Format::LARGEST_FILE {
            return Err(FormatError::too_large("The file", Format::LARGEST_FILE));
        }
        Ok(Self(match format {
            Format::Docx => Box::new(docx::Docx::open(bytes)?),
            Format::Markdown => Box::new(markdown::Markdown::open(bytes)?),
            Format::Html => Box::new(html::Html::open(bytes)?),
            Format::Text => Box::new(text::Text::open(bytes)?),
            Format::Csv => Box::new(csv::Csv::open(bytes)?),
        }))
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    pub fn read(&self) -> Result<Document, FormatError> {
        self.0.read()
    }

    /// Whether the file itself can hold pending changes.
    pub fn tracks_changes(&self) -> bool {
        self.0.as_word().is_some()
    }

    /// The file for any later state of what [`Self::read`] gave. A DOCX holds pending changes as
    /// tracked changes; other formats leave them out.
    pub fn write(&self, document: &Document) -> Result<Vec<u8>, FormatError> {
        let settled;
        let document = if self.tracks_changes() {
            document
        } else {
            settled = document.resolve_all(thalabus_document::Verdict::Reject);
            &settled
        };
        if document.is_unedited() { Ok(self.bytes().to_vec()) } else { self.0.write(document) }
    }

    /// Refuses an edit that the format cannot hold, with the reason.
    pub fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError> {
        self.0.check(before, after)
    }

    /// What an edit has done that the person should know: it deleted the target of a cross-reference.
    pub fn warnings(&self, before: &Document, after: &Document) -> Result<Vec<String>, FormatError> {
        self.0.as_word().map_or(Ok(Vec::new()), |word| word.broken_references(before, after))
    }

    /// `document` with the pending changes that make it read as `newer` does. Pending changes on
    /// either side count as accepted.
    pub fn compare(&self, document: &Document, newer: &Self, author: &Author) -> Result<Edited, FormatError> {
        let ability = "can be compared";
        self.word(ability)?.compare(document, newer.word(ability)?, None, author)
    }

    /// Like [`Self::compare`], for the `result` that a script made of the file it was `given`.
    /// What it changed outside the text, such as styles, joins the change of page set-up.
    pub fn absorb(
        &self,
        document: &Document,
        given: &Self,
        result: &Self,
        author: &Author,
    ) -> Result<Edited, FormatError> {
        let ability = "can be edited by a script";
        self.word(ability)?.compare(document, result.word(ability)?, Some(given.word(ability)?), author)
    }

    /// What `ours` sets outside its text, and `theirs` has changed too since this file held `saved`.
    pub fn outdated_settings(
        &self,
        saved: &Document,
        ours: &Document,
        theirs: &Self,
    ) -> Result<Vec<ElementId>, FormatError> {
        let files = self.0.as_word().zip(theirs.0.as_word());
        files.map_or(Ok(Vec::new()), |(own, theirs)| own.outdated_settings(saved, ours, theirs))
    }

    /// How a Word document is drawn.
    pub fn look(&self, document: &Document) -> Result<Option<look::Look>, FormatError> {
        self.0.as_word().map(|word| word.look(document)).transpose()
    }

    /// The bytes of a picture that lies inside the file.
    pub fn media(&self, document: &Document, source: &str) -> Result<Option<Vec<u8>>, FormatError> {
        self.0.as_word().map_or(Ok(None), |word| word.media(document, source))
    }

    /// The title, author and the like that are set, as if every change were accepted.
    pub fn properties(&self, document: &Document) -> Result<BTreeMap<Property, String>, FormatError> {
        self.word("has properties")?.properties(document)
    }

    /// An empty value clears it.
    pub fn set_property(
        &self,
        edit: &mut Transaction,
        property: Property,
        value: &str,
    ) -> Result<(), FormatError> {
        self.word("has properties")?.set_property(edit, property, value)
    }

    /// The file without its comments and without what tells who worked on it and when.
    pub fn scrubbed(&self) -> Result<Vec<u8>, FormatError> {
        self.word("can be scrubbed")?.scrubbed()
    }

    fn word(&self, ability: &str) -> Result<&docx::Docx, FormatError> {
        let refusal =
            || FormatError::Unsupported(format!("Only a Word file {ability}. Export it as DOCX first."));
        self.0.as_word().ok_or_else(refusal)
    }
}

/// A new file with nothing in it.
pub fn blank(format: Format) -> Vec<u8> {
    match format {
        Format::Docx => docx::Docx::blank(),
        Format::Html => {
            b"<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n</head>\n<body>\n</body>\n</html>\n"
                .into()
        }
        Format::Markdown | Format::Text | Format::Csv => Vec::new(),
    }
}

/// The blocks of `after` that are new or differ from `before`, outermost first, each with its container.
/// Those awaiting deletion are left out.
fn edited_blocks<'a>(before: &'a Document, after: &'a Document) -> Vec<(&'a Node, &'a Node)> {
    use thalabus_document::{Aligned, align};
    fn collect<'a>(old: Option<&'a Node>, new: &'a Node, found: &mut Vec<(&'a Node, &'a Node)>) {
        for aligned in align(old.map_or(&[], Node::children), new.children()) {
            let (old, block) = match aligned {
                Aligned::Changed { old, new } => (Some(old.as_ref()), new),
                Aligned::Added(new) => (None, new),
                Aligned::Same(_) | Aligned::Removed(_) => continue,
            };
            if block.deletion().is_none() {
                found.push((block, new));
                collect(old, block, found);
            }
        }
    }
    let mut found = Vec::new();
    collect(Some(&before.root), &after.root, &mut found);
    found
}
