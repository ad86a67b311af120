//! Word documents. The tree points into the XML of their parts, and pending changes are tracked changes.

mod check;
mod fields;
mod numbering;
mod package;
mod parts;
mod read;
mod relationships;
mod styles;
mod write;
mod xml;

use std::sync::OnceLock;

use thalabus_document::Document;

use crate::{Codec, FormatError};
use package::Package;
use parts::Parts;

pub(crate) struct Docx {
    package: Package,
    /// Unpacked on first use: checking an edit does not need them.
    parts: OnceLock<Result<Parts, FormatError>>,
    protection: OnceLock<Result<(), FormatError>>,
}

impl Docx {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        Ok(Self { package: Package::open(bytes)?, parts: OnceLock::new(), protection: OnceLock::new() })
    }

    /// A file with no text.
    pub fn blank() -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        docx_rs::Docx::new().build().pack(&mut bytes).expect("writing to memory does not fail");
        bytes.into_inner()
    }

    fn parts(&self) -> Result<&Parts, FormatError> {
        self.parts.get_or_init(|| Parts::load(&self.package)).as_ref().map_err(Clone::clone)
    }

    fn check_protection(&self) -> Result<(), FormatError> {
        self.protection.get_or_init(|| check::check_protection(&self.package)).clone()
    }
}

impl Codec for Docx {
    fn read(&self) -> Result<Document, FormatError> {
        read::read(&self.package, self.parts()?)
    }

    fn write(&self, document: &Document) -> Result<Vec<u8>, FormatError> {
        self.check_protection()?;
        write::write(&self.package, self.parts()?, document)
    }

    fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError> {
        self.check_protection()?;
        check::check_edit(before, after)
    }

    fn bytes(&self) -> &[u8] {
        self.package.bytes()
    }

    fn tracks_changes(&self) -> bool {
        true
    }
}

fn is_allowed_in_xml(char: char) -> bool {
    !matches!(char, '\0'..='\u{8}' | '\u{B}' | '\u{C}' | '\u{E}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}')
}
