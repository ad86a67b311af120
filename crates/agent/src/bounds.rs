//! Which tools an agent may have, and how a subagent is kept to its part.

use serde_json::json;
use thalabus_library::Target;
use thalabus_tools::{Tool, ToolError};

use crate::AgentSettings;
use crate::call::{Call, TARGET};
use crate::work::Work;

/// Those that keep to the chapter that they are given.
const CHAPTER_TOOLS: [&str; 4] = ["DocumentEditor", "DocumentReader", "DocumentLoader", "DocumentUnloader"];

pub(crate) fn is_word_tool(tool: &Tool) -> bool {
    tool.name.starts_with("doc_")
}

impl Work<'_> {
    /// Why the agent that is at work may not have the tool, if so.
    pub fn bar(&self, tool: &Tool, settings: &AgentSettings) -> Option<String> {
        let suits = |given: Target| {
            CHAPTER_TOOLS.contains(&tool.name)
                || given.chapter.is_none() && (is_word_tool(tool) || tool.name == "DocumentComments")
        };
        match self.confined {
            _ if is_word_tool(tool) && !settings.gives_word_tools(self.confined.is_some()) => {
                Some("The settings do not give you the doc_* tools. Use DocumentEditor.".into())
            }
            Some(given) if !suits(given) => Some(format!("{} reaches beyond {given}, your part.", tool.name)),
            _ => None,
        }
    }

    /// Points a subagent's call at its own part, or refuses it.
    pub(crate) fn confine(
        &mut self,
        call: &mut Call,
        given: Target,
        named: Option<Target>,
    ) -> Result<Target, ToolError> {
        if call.tool.name == "doc_open" {
            call.arguments = json!({ "path": given });
            return Ok(given);
        }
        let beyond = |what: &str| {
            ToolError::new("out_of_bounds", format!("{what} is not yours. Work only on {given}."))
        };
        let target = named.filter(|&named| named != given.document.into()).unwrap_or(given);
        if target.document != given.document || given.chapter.is_some() && target != given {
            return Err(beyond(&target.to_string()));
        }
        // A chapter bounds what the editor moves, but not where to.
        let edits = call.arguments["edits"].as_array().into_iter().flatten().chain([&call.arguments]);
        let places = edits.filter_map(|edit| edit["target_element_id"].as_str());
        for place in places.filter(|place| given.chapter.is_some() && !place.is_empty()) {
            let reading = json!({ "operation": "READ", TARGET: given, "section": place, "limit": 1 });
            if thalabus_tools::call(self.library, &self.caller, "DocumentReader", reading)?["total"] == 0 {
                return Err(beyond(place));
            }
        }
        call.arguments.as_object_mut().and_then(|arguments| arguments.remove("document_id"));
        call.arguments[TARGET] = json!(target);
        Ok(target)
    }
}
