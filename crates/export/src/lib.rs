//! Copies of a document: redline, clean or scrubbed, and in other formats.

mod docx;
mod flow;
mod html;
mod markdown;
mod pdf;
mod picture;
mod text;

use std::collections::BTreeSet;
use std::path::Path;

use thalabus_document::{Author, Document, Verdict};
use thalabus_formats::{Format, FormatError, Source};

use self::flow::Flow;
use self::picture::Pictures;
pub use self::picture::picture_files;

/// What a copy is made from.
pub struct Original<'a> {
    pub format: Format,
    /// Pictures are looked for beside it.
    pub path: &'a Path,
    pub source: &'a Source,
    pub document: &'a Document,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Editable(Format),
    Pdf,
}

/// What becomes of the pending changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Changes {
    Shown,
    Resolved(Verdict),
}

pub struct Exported {
    pub bytes: Vec<u8>,
    /// What the copy lacks.
    pub warnings: Vec<String>,
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, FormatError> {
    Err(FormatError::Unsupported(reason.into()))
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Output {
    /// What a copy of the file at `original` has to be, to bear the name `path`.
    pub fn named(path: &Path, original: &Path) -> Result<Self, FormatError> {
        let (wanted, own) = (ending(path), ending(original));
        match Format::of(path) {
            _ if wanted == "pdf" => Ok(Self::Pdf),
            Err(_) => refuse("The name's ending chooses the format. Use .docx, .pdf, .md, .html or .txt."),
            Ok(Format::Docx) if Format::of(original) == Ok(Format::Docx) => {
                check_word_ending(original, path).map(|()| Self::Editable(Format::Docx))
            }
            Ok(Format::Docx) if wanted != "docx" => refuse("Give the Word file a name that ends in .docx."),
            Ok(Format::Csv) if wanted != own => {
                refuse(format!("Only a .{wanted} file can be copied as one."))
            }
            Ok(format) => Ok(Self::Editable(format)),
        }
    }
}

/// Word refuses a template or a file with macros under another kind's ending.
pub fn check_word_ending(original: &Path, copy: &Path) -> Result<(), FormatError> {
    if ending(copy) != ending(original) {
        return refuse(format!("Give the Word file a name that ends in .{}.", ending(original)));
    }
    Ok(())
}

/// A copy in the original's own format keeps everything else as it is, unless it is to be `scrubbed` of
/// comments and metadata. A copy in another format never has those.
pub fn export(
    original: &Original<'_>,
    output: Output,
    changes: Changes,
    scrubbed: bool,
) -> Result<Exported, FormatError> {
    let document = match changes {
        Changes::Shown => original.document.clone(),
        Changes::Resolved(verdict) => original.document.resolve_all(verdict),
    };
    let is_same = output == Output::Editable(original.format);
    let is_redline = document.has_pending_changes();
    let kept = |bytes: Vec<u8>| Ok(Exported { bytes, warnings: Vec::new() });
    match output {
        Output::Editable(Format::Docx) if is_same && scrubbed => {
            kept(Source::open(Format::Docx, original.source.write(&document)?)?.scrubbed()?)
        }
        Output::Editable(Format::Docx) if is_same => kept(original.source.write(&document)?),
        Output::Editable(Format::Docx) if is_redline => {
            let (bytes, _) =
                redline([(original, Verdict::Reject), (original, Verdict::Accept)], &authors(&document))?;
            let bytes = if scrubbed { Source::open(Format::Docx, bytes)?.scrubbed()? } else { bytes };
            Ok(Exported { bytes, ..convert(original, &document, output)? })
        }
        Output::Editable(Format::Markdown | Format::Text | Format::Csv) if is_redline => refuse(
            "That format cannot show changes. Export a redline as DOCX, PDF or HTML, or make a clean copy.",
        ),
        Output::Editable(Format::Text | Format::Csv) if is_same => kept(original.source.write(&document)?),
        _ if is_same && !is_redline && !scrubbed => kept(original.source.write(&document)?),
        _ => convert(original, &document, output),
    }
}

/// A Word file with `old`'s text and tracked changes that lead to `new`'s, and the number of those changes.
pub fn compare(
    old: &Original<'_>,
    new: &Original<'_>,
    author: &Author,
) -> Result<(Vec<u8>, usize), FormatError> {
    redline([old, new].map(|it| (it, Verdict::Accept)), author)
}

fn redline(sides: [(&Original<'_>, Verdict); 2], author: &Author) -> Result<(Vec<u8>, usize), FormatError> {
    let [old, new] = sides.map(|(original, verdict)| {
        let word = export(original, Output::Editable(Format::Docx), Changes::Resolved(verdict), false)?;
        Source::open(Format::Docx, word.bytes)
    });
    let old = old?;
    let edited = old.compare(&old.read()?, &new?, author)?;
    Ok((old.write(&edited.document)?, edited.changes.iter().filter(|change| !change.untrackable).count()))
}

/// Who made the pending changes, and when the latest was made.
fn authors(document: &Document) -> Author {
    let changes = document.changes();
    let names: BTreeSet<&str> = changes.iter().map(|change| change.author.as_str()).collect();
    let time = changes.iter().map(|change| change.time.clone()).max().unwrap_or_default();
    Author { name: Vec::from_iter(names).join(", "), time }
}

fn convert(original: &Original<'_>, document: &Document, output: Output) -> Result<Exported, FormatError> {
    let mut pictures =
        Pictures::new(original, matches!(output, Output::Editable(Format::Html | Format::Markdown)));
    let flow = Flow::of(document, original.source.look(document)?, &mut pictures);
    let mut warnings = Vec::new();
    if !pictures.missing.is_empty() && output != Output::Editable(Format::Text) {
        warnings.push(format!(
            "These pictures appear as their descriptions: {}. A copy takes PNG, JPEG, GIF, WebP and BMP, \
             from the document itself or from its folder.",
            Vec::from_iter(pictures.missing).join(", ")
        ));
    }
    let bytes = match output {
        Output::Editable(Format::Docx) => docx::write(&flow),
        Output::Editable(Format::Markdown) => markdown::write(&flow)?,
        Output::Editable(Format::Html) => html::write(&flow).into_bytes(),
        Output::Editable(Format::Text) => text::write(&flow).into_bytes(),
        Output::Editable(Format::Csv) => return refuse("Only a CSV file can be copied as one."),
        Output::Pdf => pdf::write(&flow, &mut warnings)?,
    };
    Ok(Exported { bytes, warnings })
}
