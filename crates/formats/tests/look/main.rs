//! How Word files are numbered and what they look like, on minimal inline XML.

mod libreoffice;
mod numbering;
#[allow(dead_code, reason = "the other test programs use the rest")]
#[path = "../support/word.rs"]
mod word;

use thalabus_formats::{Format, Source};

fn open(bytes: Vec<u8>) -> Source {
    Source::open(Format::Docx, bytes).unwrap()
}
