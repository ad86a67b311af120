//! Commands that work on one file, with no library.

use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use thalabus_document::{Document, Mode, Verdict, enhanced_text, plain_text};
use thalabus_formats::{Format, Source};
use thalabus_library::{signature, write_atomically};

use crate::counted;

pub fn read(file: &Path, html: bool) -> Result<()> {
    let (_, document) = &*open(file)?;
    let render = if html { enhanced_text } else { plain_text };
    Ok(std::io::stdout().write_all(render(document.root.children(), &document.labels()).as_bytes())?)
}

pub fn replace(file: &Path, old: &str, new: &str, author: &str, output: &Path) -> Result<()> {
    ensure!(!old.is_empty(), "The text to look for is empty. Quote some words from the document.");
    check_output(file, output)?;
    let (source, document) = &*open(file)?;
    let mode = if source.tracks_changes() { Mode::Suggest(signature(author)) } else { Mode::Direct };
    let mut transaction = document.edit(mode);
    let count = transaction.replace_all(old, new)?;
    let edited = ManuallyDrop::new(transaction.finish());
    source.check(document, &edited.document)?;
    save(source, &edited.document, output)?;
    source.warnings(document, &edited.document)?.iter().for_each(|warning| eprintln!("thalabus: {warning}"));
    eprintln!("Replaced {} in {}", counted(count, "occurrence"), output.display());
    Ok(())
}

pub fn resolve(file: &Path, verdict: Verdict, output: &Path) -> Result<()> {
    check_output(file, output)?;
    let (source, document) = &*open(file)?;
    ensure!(
        source.tracks_changes(),
        "Only a Word file holds tracked changes. For changes pending in the library, \
         use `thalabus call DocumentChangeManager`."
    );
    save(source, &ManuallyDrop::new(document.resolve_all(verdict)), output)?;
    let done = if verdict == Verdict::Accept { "Accepted" } else { "Rejected" };
    eprintln!("{done} {} in {}", counted(document.changes().len(), "change"), output.display());
    Ok(())
}

/// The process is about to end, which frees a large tree much faster than dropping it.
fn open(file: &Path) -> Result<ManuallyDrop<(Source, Document)>> {
    let opened = || -> Result<_> {
        let source = thalabus_library::open_source(file)?;
        let document = source.read()?;
        Ok(ManuallyDrop::new((source, document)))
    };
    opened().with_context(|| file.display().to_string())
}

fn check_output(file: &Path, output: &Path) -> Result<()> {
    if let (Ok(format), Some(_)) = (Format::of(file), output.extension()) {
        let extension = format.extensions()[0];
        ensure!(
            Format::of(output) == Ok(format),
            "The output has the format of the input. Give it a name ending in .{extension}."
        );
    }
    Ok(())
}

fn save(source: &Source, document: &Document, output: &Path) -> Result<()> {
    write_atomically(output, &source.write(document)?)
        .with_context(|| format!("Cannot write {}", output.display()))
}
