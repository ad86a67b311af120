//! Word documents. The tree points into the XML of their parts, and pending changes are tracked changes.

mod annex;
mod archive;
mod check;
mod compare;
mod fields;
pub mod look;
mod numbering;
mod outdated;
mod package;
mod parts;
mod patched;
mod properties;
mod read;
mod references;
mod relationships;
mod scrub;
mod staged;
mod styles;
mod unused;
mod write;
mod xml;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use thalabus_document::Document;

use crate::{Codec, FormatError};
use package::Package;
use parts::Parts;
pub use properties::Property;
use staged::Staged;

pub(crate) struct Docx {
    package: Package,
    /// Unpacked on first use: checking an edit does not need them.
    parts: OnceLock<Result<Arc<Parts>, FormatError>>,
    last_staged: Mutex<Option<Arc<Staged>>>,
    protection: OnceLock<Result<(), FormatError>>,
}

impl Docx {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        let package = Package::open(bytes)?;
        Ok(Self {
            package,
            parts: OnceLock::new(),
            last_staged: Mutex::default(),
            protection: OnceLock::new(),
        })
    }

    /// A file with no text.
    pub fn blank() -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        docx_rs::Docx::new().build().pack(&mut bytes).expect("writing to memory does not fail");
        bytes.into_inner()
    }

    fn parts(&self) -> Result<&Arc<Parts>, FormatError> {
        self.parts
            .get_or_init(|| Parts::load(&self.package, &[]).map(Arc::new))
            .as_ref()
            .map_err(Clone::clone)
    }

    fn staged(&self, document: &Document) -> Result<Arc<Staged>, FormatError> {
        let mut last = self.last_staged.lock().unwrap_or_else(PoisonError::into_inner);
        match last.as_ref().filter(|staged| staged.serves(document)) {
            Some(staged) => Ok(staged.clone()),
            None => Ok(last.insert(Arc::new(Staged::new(&self.package, self.parts()?, document)?)).clone()),
        }
    }

    pub fn look(&self, document: &Document) -> Result<look::Look, FormatError> {
        Ok(look::Look::new(self.staged(document)?))
    }

    pub fn media(&self, document: &Document, name: &str) -> Result<Option<Vec<u8>>, FormatError> {
        self.staged(document)?.package.read(name)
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
        write::write(&*self.staged(document)?, document)
    }

    fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError> {
        self.check_protection()?;
        check::check_edit(before, after)
    }

    fn bytes(&self) -> &[u8] {
        self.package.bytes()
    }

    fn as_word(&self) -> Option<&Self> {
        Some(self)
    }
}

fn is_allowed_in_xml(char: char) -> bool {
    !matches!(char, '\0'..='\u{8}' | '\u{B}' | '\u{C}' | '\u{E}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}')
}
