//! Pictures as `data:` URIs, from inside a Word file or from beside a text file. Nothing else is ever loaded.

use std::cell::Cell;
use std::path::{Component, Path};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use thalabus_formats::look::Look;

const LARGEST_PICTURE: usize = 16 << 20;
/// For one update of the window. A small file can show one large picture thousands of times.
const MOST_BYTES: usize = 96 << 20;
const DRAWN_TYPES: [&str; 5] = ["image/png", "image/jpeg", "image/gif", "image/bmp", "image/webp"];

pub(crate) struct Pictures<'a> {
    folder: Option<&'a Path>,
    bytes_left: Cell<usize>,
}

impl<'a> Pictures<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, bytes_left: MOST_BYTES.into() }
    }

    pub fn address(&self, source: &str, look: Option<&Look>) -> Option<String> {
        if source.starts_with("data:image/") {
            return Some(source.into());
        }
        if self.bytes_left.get() == 0 {
            return None;
        }
        let bytes = look.map_or_else(|| self.beside(source), |look| look.picture(source))?;
        self.bytes_left.set(self.bytes_left.get().saturating_sub(bytes.len()));
        // In an `img`, an SVG file runs no script and loads nothing.
        let by_name = source.to_lowercase().ends_with(".svg").then_some("image/svg+xml");
        let by_content =
            infer::get(&bytes).map(|kind| kind.mime_type()).filter(|it| DRAWN_TYPES.contains(it));
        let kind = by_content.or(by_name).filter(|_| bytes.len() <= LARGEST_PICTURE)?;
        Some(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
    }

    /// Only by a relative path, since Windows reaches other machines by absolute ones.
    fn beside(&self, source: &str) -> Option<Vec<u8>> {
        let name = percent_decode_str(source).decode_utf8().ok()?;
        let path = Path::new(&*name);
        let is_relative =
            path.components().all(|it| !matches!(it, Component::Prefix(_) | Component::RootDir));
        let path = self.folder.filter(|_| is_relative)?.join(path);
        let about = path.metadata().ok()?;
        (about.is_file() && about.len() <= LARGEST_PICTURE as u64).then(|| std::fs::read(path).ok())?
    }
}
