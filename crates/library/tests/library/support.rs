//! A library in a temporary folder, with one imported file.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use thalabus_document::{Document, ElementId, Mode, Operation, Scope, Verdict, enhanced_text, plain_text};
use thalabus_library::{
    DocumentId, Edit, Library, LibraryError, Outcome, Result, VersionKind, Writing, signature,
};

pub const NOTES: &str =
    "# One\n\nAlpha *first*\nnote.\n\nBeta note.\n\n# Two\n\nGamma note.\n\n* Delta\n* Epsilon\n";

pub struct Desk {
    pub library: Library,
    pub id: DocumentId,
    pub path: PathBuf,
    folder: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self::with("notes.md", NOTES)
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        let mut library = Library::open(&folder.path().join("library")).unwrap();
        let id = library.import(std::slice::from_ref(&path), None, "Editor").unwrap().documents[0].id;
        Self { library, id, path, folder }
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What another process would have.
    pub fn second_library(&self) -> Library {
        Library::open(self.library.home()).unwrap()
    }

    pub fn restart(&mut self) {
        self.library = self.second_library();
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.library.home().join("library.sqlite")).unwrap()
    }

    pub fn document(&mut self) -> Document {
        self.library.snapshot(self.id).unwrap().document
    }

    pub fn text(&mut self) -> String {
        let document = self.document();
        plain_text(document.root.children(), &document.labels())
    }

    pub fn html(&mut self) -> String {
        let document = self.document();
        enhanced_text(document.root.children(), &document.labels())
    }

    pub fn file(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    pub fn change_outside(&self, old: &str, new: &str) {
        assert!(self.file().contains(old));
        fs::write(&self.path, self.file().replace(old, new)).unwrap();
    }

    pub fn propose(&mut self, old: &str, new: &str) {
        propose(&mut self.library, self.id, old, new).unwrap();
    }

    pub fn apply(&mut self, element: &str, operation: Operation) {
        let applied = self.library.edit(self.id, "Agent", |document| {
            let mut transaction = document.edit(Mode::Suggest(signature("Agent")));
            let elements: Vec<ElementId> = element.split(',').map(Into::into).collect();
            transaction.apply(Scope::Document, &elements, operation.clone())?;
            step(transaction.finish().document, "Edit", Writing::Later)
        });
        applied.unwrap();
    }

    pub fn resolve(&mut self, verdict: Verdict, writing: Writing) -> Result<Outcome> {
        let resolve = |document: &Document| step(document.resolve_all(verdict), "Resolve", writing);
        Ok(self.library.edit(self.id, "Editor", resolve)?.0)
    }

    pub fn try_commit(&mut self) -> Result<Outcome> {
        self.resolve(Verdict::Accept, Writing::Commit)
    }

    pub fn commit(&mut self) {
        self.try_commit().unwrap();
    }

    pub fn replace(&mut self, old: &str, new: &str) {
        self.propose(old, new);
        self.commit();
    }

    pub fn versions(&mut self) -> Vec<VersionKind> {
        self.library.versions(self.id).unwrap().iter().map(|version| version.kind).collect()
    }

    pub fn conflicts(&mut self) -> Vec<(String, String)> {
        let conflicts = self.library.status(self.id).unwrap().conflicts;
        conflicts.into_iter().map(|conflict| (conflict.before, conflict.after)).collect()
    }
}

pub fn propose(library: &mut Library, id: DocumentId, old: &str, new: &str) -> Result<Outcome> {
    let proposed = library.edit(id, "Agent", |document| {
        let mut transaction = document.edit(Mode::Suggest(signature("Agent")));
        transaction.replace_all(old, new)?;
        step(transaction.finish().document, "Replace", Writing::Later)
    });
    Ok(proposed?.0)
}

fn step(document: Document, label: &str, writing: Writing) -> Result<(Edit, ()), LibraryError> {
    Ok((Edit { document, label: label.into(), writing }, ()))
}
