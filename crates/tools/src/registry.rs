//! The list of tools, and the way from a name and JSON to a typed handler.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use thalabus_library::Library;

use crate::error::Result;
use crate::flat_schema::flat;
use crate::word::{self, matches, paragraphs, properties, python, reading, session, tables};
use crate::{
    Caller, ToolError, change_manager, comments, comparer, creator, editor, exporter, fetcher, importer,
    loader, mover, reader, selector, version_manager,
};

pub(crate) const MANAGEMENT: &str = "DocumentManagement";

/// A tool is the type of its arguments. Their documentation is what a model reads.
pub(crate) trait Handler: DeserializeOwned + JsonSchema {
    type Output: Serialize;
    const NAME: &'static str;
    const LABELS: &'static [&'static str] = &[MANAGEMENT];
    /// The arguments that only a person may give.
    const PERSONAL: &'static [&'static str] = &[];
    const NEEDS_OPEN_DOCUMENT: bool = false;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Self::Output>;
}

/// The most that a tool does to the library or to files. What a conversation has loaded does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// Nothing is lost, and repeating the call does nothing more.
    Settles,
    /// Nothing is lost, but each call adds something, such as a pending change.
    Adds,
    /// Some of its calls decide, replace a file or run a script, and those need a person's approval.
    Destroys,
}

pub struct Tool {
    pub name: &'static str,
    /// For people.
    pub title: &'static str,
    /// The groups that an agent is offered it in.
    pub labels: &'static [&'static str],
    pub effect: Effect,
    /// Whether it exists only between doc_open and doc_close.
    pub needs_open_document: bool,
    personal: &'static [&'static str],
    schema: fn() -> Schema,
    run: fn(&mut Library, &Caller, Value) -> Result<Value>,
}

pub static TOOLS: &[Tool] = &[
    Tool::of::<fetcher::DocumentFetcher>("Find documents", Effect::Reads),
    Tool::of::<loader::DocumentLoader>("Load a document", Effect::Reads),
    Tool::of::<reader::DocumentReader>("Outline, search or read a document", Effect::Reads),
    Tool::of::<editor::DocumentEditor>("Propose edits", Effect::Adds),
    Tool::of::<change_manager::DocumentChangeManager>("List, accept or reject changes", Effect::Destroys),
    Tool::of::<version_manager::DocumentVersionManager>("List, restore or erase versions", Effect::Destroys),
    Tool::of::<loader::DocumentUnloader>("Unload a document", Effect::Reads),
    Tool::of::<creator::DocumentCreator>("Create a document", Effect::Adds),
    Tool::of::<importer::DocumentImporter>("Add a file to the library", Effect::Settles),
    Tool::of::<mover::DocumentMover>("Move a document to a dossier", Effect::Settles),
    Tool::of::<selector::DocumentSelector>("Ask which documents to use", Effect::Adds),
    Tool::of::<comments::DocumentComments>("List or propose comments", Effect::Adds),
    Tool::of::<comparer::DocumentComparer>("Compare into a redline", Effect::Destroys),
    Tool::of::<exporter::DocumentExporter>("Export a copy", Effect::Destroys),
    Tool::of::<session::DocOpen>("Open a Word document", Effect::Settles),
    Tool::of::<reading::DocReadStructure>("Read the structure", Effect::Reads),
    Tool::of::<reading::DocReadSection>("Read a section", Effect::Reads),
    Tool::of::<matches::DocSearch>("Search the Word document", Effect::Reads),
    Tool::of::<matches::DocReplaceText>("Propose replacing text", Effect::Adds),
    Tool::of::<paragraphs::DocInsertParagraph>("Propose a paragraph", Effect::Adds),
    Tool::of::<paragraphs::DocDeleteParagraph>("Propose deleting a paragraph", Effect::Adds),
    Tool::of::<tables::DocListTables>("List the tables", Effect::Reads),
    Tool::of::<tables::DocEditTableCell>("Propose a cell's text", Effect::Adds),
    Tool::of::<reading::DocReadHeadersFooters>("Read headers and footers", Effect::Reads),
    Tool::of::<properties::DocSetProperty>("Propose a property", Effect::Adds),
    Tool::of::<python::DocPython>("Run a script", Effect::Destroys),
    Tool::of::<session::DocSave>("Save the Word document", Effect::Destroys),
    Tool::of::<session::DocClose>("Close the Word document", Effect::Reads),
];

impl Tool {
    const fn of<H: Handler>(title: &'static str, effect: Effect) -> Self {
        Self {
            name: H::NAME,
            labels: H::LABELS,
            title,
            effect,
            personal: H::PERSONAL,
            needs_open_document: H::NEEDS_OPEN_DOCUMENT,
            schema: schema::<H>,
            run: run::<H>,
        }
    }

    /// The JSON Schema of its arguments, with no references.
    pub fn schema(&self) -> Value {
        (self.schema)().to_value()
    }

    /// The schema to offer a model: one plain type for each argument that an agent may give.
    pub fn flat_schema(&self) -> Value {
        let mut schema = flat(&self.schema());
        let keywords = schema.as_object_mut().expect("a flat schema is an object");
        keywords.remove("description");
        if let Value::Object(properties) = keywords.entry("properties").or_insert(json!({})) {
            properties.retain(|name, _| !self.personal.contains(&name.as_str()));
        }
        schema
    }

    pub fn description(&self) -> String {
        self.schema()["description"].as_str().unwrap_or_default().replace('\n', " ")
    }
}

pub fn find(name: &str) -> Result<&'static Tool> {
    TOOLS.iter().find(|tool| tool.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = TOOLS.iter().map(|tool| tool.name).collect();
        ToolError::new(
            "unknown_tool",
            format!("There is no tool {name}. The tools are {}.", names.join(", ")),
        )
    })
}

/// The tools to offer the caller now. Ask before each turn of a model.
pub fn available(library: &Library, caller: &Caller) -> Result<Vec<&'static Tool>> {
    let is_open = library.opened(&caller.conversation)?.is_some();
    Ok(TOOLS.iter().filter(|tool| is_open || !tool.needs_open_document).collect())
}

pub fn call(library: &mut Library, caller: &Caller, name: &str, arguments: Value) -> Result<Value> {
    caller.check_not_stopped()?;
    (find(name)?.run)(library, caller, arguments)
}

fn schema<H: Handler>() -> Schema {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<H>()
}

fn run<H: Handler>(library: &mut Library, caller: &Caller, arguments: Value) -> Result<Value> {
    if H::NEEDS_OPEN_DOCUMENT {
        word::opened(library, caller)?;
    }
    let Value::Object(mut arguments) = arguments else {
        return Err(misunderstood::<H>("The arguments are not a JSON object"));
    };
    // Some models write null for whatever they leave out.
    arguments.retain(|_, value| !value.is_null());
    // Serde would take {"NAME": null} too, which whoever describes the call for approval would not know.
    if arguments.get("operation").is_some_and(|operation| !operation.is_string()) {
        return Err(misunderstood::<H>("operation is not a string"));
    }
    let handler: H =
        serde_path_to_error::deserialize(Value::Object(arguments)).map_err(misunderstood::<H>)?;
    Ok(serde_json::to_value(handler.run(library, caller)?).expect("results hold only plain data"))
}

fn misunderstood<H: Handler>(problem: impl std::fmt::Display) -> ToolError {
    let schema = schema::<H>();
    let properties = schema.get("properties").and_then(Value::as_object);
    let names: Vec<&str> = properties.into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    let names = if names.is_empty() { "no arguments".into() } else { names.join(", ") };
    ToolError::invalid(format!("{problem}. {} takes {names}.", H::NAME))
}
