//! How Word files are numbered and what they look like, on minimal inline XML.

mod formatting;
mod libreoffice;
mod numbering;
mod tables;
#[allow(dead_code, reason = "the other test programs use the rest")]
#[path = "../support/word.rs"]
mod word;

use thalabus_document::Document;
use thalabus_formats::look::{Color, Look};
use thalabus_formats::{Format, Source};

const RED: Color = Color([255, 0, 0]);

fn open(bytes: Vec<u8>) -> Source {
    Source::open(Format::Docx, bytes).unwrap()
}

fn dressed(body: &str, related: &[(&str, &str)]) -> (Document, Look) {
    let source = open(word::docx(body, related));
    let document = source.read().unwrap();
    let look = source.look(&document).unwrap().unwrap();
    (document, look)
}

fn style(kind: &str, id: &str, content: &str) -> String {
    format!(r#"<w:style w:type="{kind}" w:styleId="{id}"><w:name w:val="{id}"/>{content}</w:style>"#)
}
