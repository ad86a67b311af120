mod elements;
mod fragment;

pub use fragment::parse_fragment;

use crate::{Codec, FormatError};
use thalabus_document::Document;
pub(crate) struct Html(Vec<u8>);
impl Html {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        Ok(Self(bytes))
    }
}
impl Codec for Html {
    fn read(&self) -> Result<Document, FormatError> {
        todo!()
    }
    fn write(&self, _: &Document) -> Result<Vec<u8>, FormatError> {
        todo!()
    }
    fn check(&self, _: &Document, _: &Document) -> Result<(), FormatError> {
        todo!()
    }
    fn bytes(&self) -> &[u8] {
        &self.0
    }
}
