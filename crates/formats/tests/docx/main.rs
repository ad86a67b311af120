//! Word files, on minimal inline XML.

mod others;
#[path = "../support/mod.rs"]
mod support;

use thalabus_document::Node;
use thalabus_formats::{Format, Source, parse_fragment};

fn open(bytes: Vec<u8>) -> Source {
    Source::open(Format::Docx, bytes).unwrap()
}

fn html(fragment: &str) -> Vec<Node> {
    parse_fragment(fragment).unwrap()
}
