//! The pictures that a copy carries with it. None is ever fetched from the network.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;
use std::path::PathBuf;
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::ImageFormat;
use thalabus_document::{AtomKind, Node};
use thalabus_formats::{Format, is_safe_address};

use crate::Original;
use crate::flow::Content;

const LARGEST_FILE: u64 = 64 << 20;
const POINTS_PER_PIXEL: f64 = 0.75;
/// In points.
const TEXT_WIDTH: f64 = 450.0;
const TEXT_HEIGHT: f64 = 600.0;

/// A PNG or a JPEG that is known to decode.
#[derive(PartialEq)]
pub(crate) struct Picture {
    pub bytes: Vec<u8>,
    pub format: ImageFormat,
    /// Width and height in points.
    size: [f64; 2],
}

impl Picture {
    fn decode(bytes: Vec<u8>, size: Option<[f64; 2]>) -> Option<Self> {
        let image = image::load_from_memory(&bytes).ok()?;
        let natural = [image.width(), image.height()].map(|pixels| f64::from(pixels) * POINTS_PER_PIXEL);
        let picture = Self {
            format: image::guess_format(&bytes).ok()?,
            bytes,
            size: size.filter(|size| size.iter().all(|&side| side >= 1.0)).unwrap_or(natural),
        };
        if picture.format == ImageFormat::Jpeg {
            return Some(picture);
        }
        Some(Self { bytes: picture.png()?, format: ImageFormat::Png, ..picture })
    }

    pub fn png(&self) -> Option<Vec<u8>> {
        if self.format == ImageFormat::Png {
            return Some(self.bytes.clone());
        }
        let mut png = Cursor::new(Vec::new());
        image::load_from_memory(&self.bytes).ok()?.write_to(&mut png, ImageFormat::Png).ok()?;
        Some(png.into_inner())
    }

    /// In points, and small enough to fit a page.
    pub fn size(&self) -> [f64; 2] {
        let [width, height] = self.size;
        let scale = (TEXT_WIDTH / width).min(TEXT_HEIGHT / height).min(1.0);
        [width * scale, height * scale]
    }

    pub fn data_address(&self) -> String {
        format!("data:{};base64,{}", self.format.to_mime_type(), STANDARD.encode(&self.bytes))
    }
}

/// A picture's source, and the size that it is drawn at.
type Use = (String, Option<[u64; 2]>);

pub(crate) struct Pictures<'a> {
    original: &'a Original<'a>,
    loaded: HashMap<Use, Option<Rc<Picture>>>,
    /// Whether the output can show a picture by its address.
    links: bool,
    /// The sources of those that the copy lacks.
    pub missing: BTreeSet<String>,
}

impl<'a> Pictures<'a> {
    pub fn new(original: &'a Original<'a>, links: bool) -> Self {
        Self { original, loaded: HashMap::new(), links, missing: BTreeSet::new() }
    }

    /// `size` is the one that the document draws it at, in points.
    pub fn content(&mut self, source: &str, alt: String, size: Option<[f64; 2]>) -> Content {
        let load = || load(self.original, source).and_then(|bytes| Picture::decode(bytes, size)).map(Rc::new);
        let picture = self
            .loaded
            .entry((source.into(), size.map(|size| size.map(f64::to_bits))))
            .or_insert_with(load)
            .clone();
        let is_address = self.links && self.original.format != Format::Docx && is_safe_address(source);
        if picture.is_none() && !is_address {
            self.missing.insert(source.chars().take(80).collect());
        }
        Content::Image { alt, address: if is_address { source.into() } else { String::new() }, picture }
    }
}

/// The files that a copy may take pictures from, whether or not they exist.
pub fn picture_files(original: &Original<'_>) -> BTreeSet<PathBuf> {
    let inlines = original.document.root.descendants().flat_map(Node::inlines);
    let files = inlines.filter_map(|inline| match &inline.atom()?.kind {
        AtomKind::Image { source, .. } => file(original, source),
        _ => None,
    });
    files.collect()
}

fn file(original: &Original<'_>, source: &str) -> Option<PathBuf> {
    let is_address = source.starts_with("data:") || source.starts_with("//") || source.contains("://");
    if original.format == Format::Docx || is_address || source.is_empty() {
        return None;
    }
    let name = percent_encoding::percent_decode_str(source).decode_utf8().ok()?;
    Some(std::path::absolute(original.path).ok()?.parent()?.join(name.as_ref()))
}

fn load(original: &Original<'_>, source: &str) -> Option<Vec<u8>> {
    if let Some(data) = source.strip_prefix("data:") {
        return STANDARD.decode(data.split_once(";base64,")?.1.trim()).ok();
    }
    if original.format == Format::Docx {
        return original.source.media(original.document, source).ok()?;
    }
    // A document's text must not be able to pull a picture from anywhere on the disk into the copy.
    let folder = std::path::absolute(original.path).ok()?.parent()?.canonicalize().ok()?;
    let path = file(original, source)?.canonicalize().ok()?;
    let is_small = path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_FILE);
    (path.starts_with(folder) && is_small).then(|| std::fs::read(path).ok())?
}
