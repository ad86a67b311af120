//! A library in a temporary folder, and a person who calls tools on it.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use thalabus_library::Library;
use thalabus_tools::{Caller, ToolError, call};

pub const NOTES: &str = "# One\n\nAlpha note, a note.\n\nBeta note.\n\n# Two\n\nGamma note.\n";

pub struct Desk {
    pub library: Library,
    pub caller: Caller,
    folder: TempDir,
}

impl Desk {
    pub fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        let library = Library::open(&folder.path().join("library")).unwrap();
        Self { library, caller: Caller::person("Editor", "test"), folder }
    }

    /// With the file as docid-1, loaded.
    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let mut desk = Self::empty();
        desk.import(name, content);
        desk.html();
        desk
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    pub fn import(&mut self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::write(&path, content).unwrap();
        assert_eq!(self.library.import(&[path], None, "Editor").unwrap().documents.len(), 1);
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        call(&mut self.library, &self.caller, tool, arguments).unwrap()
    }

    /// Also checks that no document has changed.
    pub fn refusal(&mut self, tool: &str, arguments: Value) -> ToolError {
        let before = self.library.documents().unwrap();
        let error = call(&mut self.library, &self.caller, tool, arguments).unwrap_err();
        assert_eq!(self.library.documents().unwrap(), before);
        error
    }

    pub fn edit(&mut self, arguments: Value) -> Value {
        self.call("DocumentEditor", arguments)
    }

    pub fn replace(&mut self, element: &str, old: &str, new: &str) -> Value {
        self.edit(json!({"operation": "REPLACE_TEXT", "element_ids": element, "text_to_be_replaced": old, "text": new}))
    }

    pub fn changes(&mut self, operation: &str, extra: Value) -> Value {
        self.call("DocumentChangeManager", on_first(operation, extra))
    }

    pub fn versions(&mut self, operation: &str, extra: Value) -> Value {
        self.call("DocumentVersionManager", on_first(operation, extra))
    }

    pub fn html(&mut self) -> String {
        let loaded = self.call("DocumentLoader", json!({"doc_or_chapter_id": "docid-1"}));
        loaded["enhanced_text"].as_str().unwrap().into()
    }

    pub fn bytes(&self) -> Vec<u8> {
        fs::read(&self.library.documents().unwrap()[0].path).unwrap()
    }

    pub fn file(&self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    pub fn committed(&mut self) -> String {
        self.changes("COMMIT", json!({}));
        self.file()
    }
}

/// Arguments for docid-1, unless `extra` names another target.
pub fn on_first(operation: &str, extra: Value) -> Value {
    let mut arguments = json!({"operation": operation, "doc_or_chapter_id": "docid-1"});
    arguments.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    arguments
}

pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}
