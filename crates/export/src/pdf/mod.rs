//! PDF, typeset by Typst with the system's fonts.

mod script;

use std::rc::Rc;
use std::sync::LazyLock;

use thalabus_formats::FormatError;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::ecow::EcoVec;
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook, FontVariant};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt};
use typst_kit::fonts::{self, FontStore};
use typst_layout::PagedDocument;

use self::script::Script;
use crate::flow::Flow;
use crate::picture::Picture;

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));

/// All that the typesetter can reach: the program, its pictures and the fonts.
struct World {
    program: Source,
    pictures: Vec<Bytes>,
    fonts: FontStore,
}

pub(crate) fn write(flow: &Flow, warnings: &mut Vec<String>) -> Result<Vec<u8>, FormatError> {
    let mut script = Script::new(flow);
    let program = Source::detached(script.program());
    let mut fonts = FontStore::new();
    fonts.extend(fonts::system());
    check_coverage(fonts.book(), script.characters.iter().copied(), warnings)?;
    let pictures =
        script.pictures.iter().map(|picture: &Rc<Picture>| Bytes::new(picture.bytes.clone())).collect();
    let pages = typst::compile::<PagedDocument>(&World { program, pictures, fonts }).output;
    let pdf = pages.and_then(|pages| typst_pdf::pdf(&pages, &typst_pdf::PdfOptions::default()));
    // The typesetter would keep every page for a next time.
    typst::comemo::evict(0);
    pdf.map_err(failure)
}

/// A letter without a font would print as an empty box, and the reader would lose the word.
fn check_coverage(
    book: &FontBook,
    characters: impl Iterator<Item = char>,
    warnings: &mut Vec<String>,
) -> Result<(), FormatError> {
    let has_font =
        |char: char| book.select_fallback(None, FontVariant::default(), &char.to_string()).is_some();
    let lacking = characters
        .filter(|&char| !char.is_whitespace() && !typst::text::is_default_ignorable(char) && !has_font(char));
    let (letters, symbols): (Vec<char>, Vec<char>) = lacking.partition(|char| char.is_alphanumeric());
    let named = |chars: &[char]| {
        chars.iter().take(5).map(|&it| format!("{it} (U+{:04X})", it as u32)).collect::<Vec<_>>().join(", ")
    };
    if !letters.is_empty() {
        return Err(FormatError::Unsupported(format!(
            "No installed font has {}. Install one for that script, such as Noto, or export to another format.",
            named(&letters)
        )));
    }
    warnings.extend(
        (!symbols.is_empty())
            .then(|| format!("No installed font has {}, which print as boxes.", named(&symbols))),
    );
    Ok(())
}

fn failure(errors: EcoVec<SourceDiagnostic>) -> FormatError {
    let reason = errors.first().map_or("", |error| &error.message);
    FormatError::Unsupported(format!(
        "The document cannot be laid out as a PDF ({reason}). Export it as DOCX or HTML."
    ))
}

impl typst::World for World {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        self.fonts.book()
    }

    fn main(&self) -> FileId {
        self.program.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        (id == self.main()).then(|| self.program.clone()).ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let index: Option<usize> = id.vpath().get_without_slash().parse().ok();
        index.and_then(|index| self.pictures.get(index).cloned()).ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.font(index)
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
