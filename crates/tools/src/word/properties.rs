//! doc_set_property.

use schemars::JsonSchema;
use serde::Deserialize;
use thalabus_formats::Property;
use thalabus_library::Library;

use super::{WORD, snapshot};
use crate::error::Result;
use crate::proposal::propose;
use crate::registry::Handler;
use crate::{Caller, Proposed, ToolError};

/// Set a property of the open document, such as its title or author, as a pending change.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocSetProperty {
    /// title, subject, author, keywords, comments, category, content_status, identifier, language,
    /// version or last_modified_by.
    #[serde(alias = "property", alias = "property_name", alias = "key")]
    name: String,
    /// An empty value clears it.
    #[serde(alias = "text", alias = "property_value")]
    value: String,
}

impl Handler for DocSetProperty {
    type Output = Proposed;
    const NAME: &'static str = "doc_set_property";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Proposed> {
        let (property, snapshot) = (self.property()?, snapshot(library, caller)?);
        propose(library, caller, snapshot.info.id, "Set property", |transaction, _| {
            Ok(snapshot.source.set_property(transaction, property, &self.value)?)
        })
    }
}

impl DocSetProperty {
    fn property(&self) -> Result<Property> {
        let letters = |name: &str| name.to_lowercase().replace(['_', ' ', '-'], "");
        let found = match letters(&self.name).as_str() {
            "creator" => Some(Property::Author),
            "description" => Some(Property::Comments),
            name => Property::all().find(|property| letters(&property.to_string()) == name),
        };
        found.ok_or_else(|| {
            let names: Vec<String> = Property::all().map(|property| property.to_string()).collect();
            ToolError::invalid(format!("There is no property \"{}\". Use {}.", self.name, names.join(", ")))
        })
    }
}
