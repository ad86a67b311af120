//! Edits a file as a tool would: proposed, checked, accepted and written.

use thalabus_document::{
    Author, Document, ElementId, Mode, Operation, Position, Scope, Transaction, Verdict, enhanced_text,
};
use thalabus_formats::{Format, FormatError, Source, parse_fragment};

pub struct File {
    source: Source,
    pub document: Document,
}

impl File {
    pub fn open(format: Format, bytes: impl AsRef<[u8]>) -> Self {
        let source = Source::open(format, bytes.as_ref().to_vec()).unwrap();
        Self { document: source.read().unwrap(), source }
    }

    pub fn try_edit(mut self, edit: impl FnOnce(&mut Transaction)) -> Result<Self, FormatError> {
        let author = Author { name: "Agent".into(), time: "2027-01-01T00:00:00Z".into() };
        let mut transaction = self.document.edit(Mode::Suggest(author));
        edit(&mut transaction);
        let edited = transaction.finish().document;
        self.source.check(&self.document, &edited)?;
        self.document = edited.resolve_all(Verdict::Accept);
        Ok(self)
    }

    pub fn try_replace(self, old: &str, new: &str) -> Result<Self, FormatError> {
        self.try_edit(|transaction| _ = transaction.replace_all(old, new).unwrap())
    }

    pub fn try_apply(self, ids: &str, operation: Operation) -> Result<Self, FormatError> {
        let ids: Vec<ElementId> = ids.split_terminator(',').map(Into::into).collect();
        self.try_edit(|transaction| transaction.apply(Scope::Document, &ids, operation).unwrap())
    }

    pub fn replace(self, old: &str, new: &str) -> Self {
        self.try_replace(old, new).unwrap()
    }

    pub fn apply(self, ids: &str, operation: Operation) -> Self {
        self.try_apply(ids, operation).unwrap()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.source.write(&self.document).unwrap()
    }

    #[track_caller]
    pub fn is(self, expected: &str) -> Self {
        assert_eq!(String::from_utf8(self.bytes()).unwrap(), expected);
        self
    }

    /// `enhanced_text` without ids and line ends between blocks.
    pub fn shown(&self) -> String {
        let html = enhanced_text(self.document.root.children(), &self.document.labels()).replace(">\n", ">");
        let mut parts = html.split(" id=\"");
        let first = parts.next().unwrap();
        std::iter::once(first).chain(parts.map(|part| part.split_once('"').unwrap().1)).collect()
    }
}

pub fn after(html: &str) -> Operation {
    Operation::AppendElementAfter { blocks: parse_fragment(html).unwrap() }
}

pub fn move_before(target: &str) -> Operation {
    Operation::MoveElements { target: target.into(), position: Position::Before }
}

#[track_caller]
pub fn refusal<T>(result: Result<T, FormatError>) -> String {
    result.err().expect("it should be refused").to_string()
}
