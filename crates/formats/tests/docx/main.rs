//! Word files, on minimal inline XML.

mod comments;
mod compare;
mod corpus;
mod metadata;
mod others;
mod readers;
mod refusals;
mod revisions;
#[path = "../support/mod.rs"]
mod support;
mod tables;

use std::io::{Cursor, read_to_string};

use thalabus_document::{Document, EditError, Node, Operation, Scope, Transaction, Verdict, plain_text};
use thalabus_formats::{Format, Source, parse_fragment};

use support::edits::suggesting;

const MAIN: &str = "word/document.xml";

fn open(bytes: Vec<u8>) -> Source {
    Source::open(Format::Docx, bytes).unwrap()
}

fn html(fragment: &str) -> Vec<Node> {
    parse_fragment(fragment).unwrap()
}

/// Empty if the file has no such part.
fn part(file: &[u8], name: &str) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    archive.by_name(name).map(|entry| read_to_string(entry).unwrap()).unwrap_or_default()
}

/// The file for a document, opened anew.
fn saved(source: &Source, document: &Document) -> Source {
    open(source.write(document).unwrap())
}

/// The lines of text in a file once all its revisions have this verdict, joined by `|`.
fn text(source: &Source, verdict: Verdict) -> String {
    let resolved = saved(source, &source.read().unwrap().resolve_all(verdict)).read().unwrap();
    assert!(!resolved.has_pending_changes());
    Vec::from_iter(
        plain_text(resolved.root.children(), &Default::default()).lines().filter(|line| !line.is_empty()),
    )
    .join("|")
}

fn reject_own(document: &Document) -> Document {
    document.resolve(|it| (!it.is_imported()).then_some(Verdict::Reject)).document
}

/// Makes an edit as "Counsel", and checks that rejecting it gives the file's bytes back.
fn edited<T>(source: &Source, edit: impl FnOnce(&mut Transaction) -> Result<T, EditError>) -> Document {
    let original = source.read().unwrap();
    let mut transaction = original.edit(suggesting("Counsel"));
    edit(&mut transaction).unwrap();
    let document = transaction.finish().document;
    source.check(&original, &document).unwrap();
    assert!(source.write(&reject_own(&document)).unwrap() == source.bytes());
    document
}

fn operated(source: &Source, id: &str, operation: Operation) -> Document {
    edited(source, |edit| edit.apply(Scope::Document, &[id.into()], operation))
}

fn replacing(old: &str, new: &str) -> Operation {
    Operation::ReplaceText { quote: Some(old.into()), text: new.into() }
}
