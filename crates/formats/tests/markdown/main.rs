//! Markdown, on inline examples. Every edit is checked, rejected, accepted, written and read again.

mod blocks;
mod reading;
mod refusals;
mod text;

use thalabus_document::{
    Author, Document, ElementId, Labels, MarkKind, Mode, Operation, Position, Scope, Transaction, Verdict,
    plain_text,
};
use thalabus_formats::{Format, FormatError, Source, parse_fragment};

fn open(bytes: &[u8]) -> (Source, Document) {
    let source = Source::open(Format::Markdown, bytes.to_vec()).unwrap();
    let document = source.read().unwrap();
    (source, document)
}

fn suggest(document: &Document, edit: impl FnOnce(&mut Transaction)) -> Document {
    let mut transaction = document.edit(Mode::Suggest(Author { name: "Agent".into(), time: String::new() }));
    edit(&mut transaction);
    transaction.finish().document
}

fn words(document: &Document) -> Vec<String> {
    plain_text(document.root.children(), &Labels::default()).split_whitespace().map(String::from).collect()
}

fn try_edit(bytes: &[u8], edit: impl FnOnce(&mut Transaction)) -> Result<Vec<u8>, FormatError> {
    let (source, before) = open(bytes);
    let after = suggest(&before, edit);
    source.check(&before, &after)?;
    assert_eq!(source.write(&after).unwrap(), bytes, "pending changes stay out of the file");
    let accepted = after.resolve_all(Verdict::Accept);
    let written = source.write(&accepted).expect("what was not refused can be written");
    assert_eq!(words(&open(&written).1), words(&accepted));
    Ok(written)
}

fn edited(text: &str, edit: impl FnOnce(&mut Transaction)) -> String {
    String::from_utf8(try_edit(text.as_bytes(), edit).unwrap()).unwrap()
}

fn replace(old: &str, new: &str) -> impl FnOnce(&mut Transaction) {
    move |transaction| assert!(transaction.replace_all(old, new).unwrap() > 0)
}

/// `ids` are separated by commas.
fn apply(ids: &str, operation: Operation) -> impl FnOnce(&mut Transaction) {
    let ids: Vec<ElementId> = ids.split_terminator(',').map(ElementId::from).collect();
    move |transaction| transaction.apply(Scope::Document, &ids, operation).unwrap()
}

fn add_after(id: &str, html: &str) -> impl FnOnce(&mut Transaction) {
    apply(id, Operation::AppendElementAfter { blocks: parse_fragment(html).unwrap() })
}

fn delete(ids: &str) -> impl FnOnce(&mut Transaction) {
    apply(ids, Operation::DeleteElements)
}

fn move_to(ids: &str, position: Position, target: &str) -> impl FnOnce(&mut Transaction) {
    apply(ids, Operation::MoveElements { target: target.into(), position })
}

fn surround(id: &str, quote: &str, mark: MarkKind) -> impl FnOnce(&mut Transaction) {
    apply(id, Operation::SurroundWithTag { quote: quote.into(), mark })
}
