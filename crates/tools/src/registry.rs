//! The list of tools, and the way from a name and JSON to a typed handler.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use thalabus_library::Library;

use crate::error::Result;
use crate::word::{self, matches, paragraphs, properties, python, reading, session, tables};
use crate::{
    Caller, ToolError, change_manager, comments, comparer, creator, editor, exporter, fetcher, loader, mover,
    selector, version_manager,
};

pub(crate) const MANAGEMENT: &str = "DocumentManagement";

/// A tool is the type of its arguments. Their documentation is what a model reads.
pub(crate) trait Handler: DeserializeOwned + JsonSchema {
    type Output: Serialize;
    const NAME: &'static str;
    const LABELS: &'static [&'static str] = &[MANAGEMENT];
    const DESTRUCTIVE: bool = false;
    const NEEDS_OPEN_DOCUMENT: bool = false;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Self::Output>;
}

pub struct Tool {
    pub name: &'static str,
    /// The groups that an agent is offered it in.
    pub labels: &'static [&'static str],
    /// Whether some of its operations need a person's approval.
    pub destructive: bool,
    /// Whether it exists only between doc_open and doc_close.
    pub needs_open_document: bool,
    schema: fn() -> Schema,
    run: fn(&mut Library, &Caller, Value) -> Result<Value>,
}

pub static TOOLS: &[Tool] = &[
    Tool::of::<fetcher::DocumentFetcher>(),
    Tool::of::<loader::DocumentLoader>(),
    Tool::of::<editor::DocumentEditor>(),
    Tool::of::<change_manager::DocumentChangeManager>(),
    Tool::of::<version_manager::DocumentVersionManager>(),
    Tool::of::<loader::DocumentUnloader>(),
    Tool::of::<creator::DocumentCreator>(),
    Tool::of::<mover::DocumentMover>(),
    Tool::of::<selector::DocumentSelector>(),
    Tool::of::<comments::DocumentComments>(),
    Tool::of::<comparer::DocumentComparer>(),
    Tool::of::<exporter::DocumentExporter>(),
    Tool::of::<session::DocOpen>(),
    Tool::of::<reading::DocReadStructure>(),
    Tool::of::<reading::DocReadSection>(),
    Tool::of::<matches::DocSearch>(),
    Tool::of::<matches::DocReplaceText>(),
    Tool::of::<paragraphs::DocInsertParagraph>(),
    Tool::of::<paragraphs::DocDeleteParagraph>(),
    Tool::of::<tables::DocListTables>(),
    Tool::of::<tables::DocEditTableCell>(),
    Tool::of::<reading::DocReadHeadersFooters>(),
    Tool::of::<properties::DocSetProperty>(),
    Tool::of::<python::DocPython>(),
    Tool::of::<session::DocSave>(),
    Tool::of::<session::DocClose>(),
];

impl Tool {
    const fn of<H: Handler>() -> Self {
        Self {
            name: H::NAME,
            labels: H::LABELS,
            destructive: H::DESTRUCTIVE,
            needs_open_document: H::NEEDS_OPEN_DOCUMENT,
            schema: schema::<H>,
            run: run::<H>,
        }
    }

    /// The JSON Schema of its arguments, with no references.
    pub fn schema(&self) -> Value {
        (self.schema)().to_value()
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
    if !arguments.is_object() {
        return Err(misunderstood::<H>("The arguments are not a JSON object"));
    }
    let handler: H = serde_path_to_error::deserialize(arguments).map_err(misunderstood::<H>)?;
    Ok(serde_json::to_value(handler.run(library, caller)?).expect("results hold only plain data"))
}

fn misunderstood<H: Handler>(problem: impl std::fmt::Display) -> ToolError {
    let schema = schema::<H>();
    let properties = schema.get("properties").and_then(Value::as_object);
    let names: Vec<&str> = properties.into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    let names = if names.is_empty() { "no arguments".into() } else { names.join(", ") };
    ToolError::invalid(format!("{problem}. {} takes {names}.", H::NAME))
}
