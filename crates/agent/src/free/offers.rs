//! The tools that an agent is offered for its next step. Labels keep them few.

use serde_json::{Value, json};
use thalabus_models::ToolOffer;
use thalabus_tools::{Tool, ToolError, available};

use super::Agent;
use crate::AgentSettings;
use crate::bounds::is_word_tool;

pub(super) const USE_TOOLS: &str = "use_tools";
pub(super) const TURN_PAGE: &str = "turn_page";
pub(super) const SUBAGENT: &str = "subagent";

const EDITING: &str = "DocumentEditor";
const WORD: &str = "WordEditor";
/// These govern the context, so they are there under any label.
const ALWAYS: [&str; 4] = ["DocumentFetcher", "DocumentLoader", "DocumentUnloader", "DocumentReader"];

fn offer(name: &str, description: &str, properties: Value) -> ToolOffer {
    let required: Vec<&String> = properties.as_object().into_iter().flat_map(|it| it.keys()).collect();
    let schema = json!({ "type": "object", "properties": properties, "required": required });
    ToolOffer { name: name.into(), description: description.into(), schema }
}

impl Agent<'_, '_> {
    fn permitted(&self) -> Result<Vec<&'static Tool>, ToolError> {
        let settings = AgentSettings::read(self.work.library)?;
        let mut tools = available(self.work.library, &self.work.caller)?;
        tools.retain(|tool| self.work.bar(tool, &settings).is_none());
        Ok(tools)
    }

    /// Those that never change come first, so that a model need not read them again.
    pub(super) fn offers(&self) -> Result<Vec<ToolOffer>, ToolError> {
        let is_fixed = |tool: &&Tool| {
            !tool.needs_open_document
                && (self.is_subagent()
                    || ALWAYS.contains(&tool.name)
                    || is_word_tool(tool)
                    || tool.labels.contains(&EDITING))
        };
        let (fixed, mut others): (Vec<&Tool>, Vec<&Tool>) = self.permitted()?.into_iter().partition(is_fixed);
        let mut offers: Vec<ToolOffer> = fixed.into_iter().map(described).chain([turn_page()]).collect();
        if !self.is_subagent() {
            let on_request = Vec::from_iter(others.iter().copied().filter(|tool| !tool.needs_open_document));
            offers.extend([use_tools(&on_request), subagent()]);
        }
        let labels = [others.iter().any(|tool| tool.needs_open_document).then_some(WORD), self.label];
        others.retain(|tool| is_word_tool(tool) || tool.labels.iter().any(|&it| labels.contains(&Some(it))));
        others.sort_by_key(|tool| !tool.labels.contains(&WORD));
        offers.extend(others.into_iter().map(described));
        // Otherwise opening a Word document could leave a small window no room for the call that closes it.
        if self.size_of_offers(&offers) > self.window / 2 {
            offers.iter_mut().for_each(|offer| drop_descriptions(&mut offer.schema));
        }
        Ok(offers)
    }

    pub(super) fn size_of_offers(&self, offers: &[ToolOffer]) -> usize {
        offers.iter().map(|it| self.tokens(&format!("{} {} {}", it.name, it.description, it.schema))).sum()
    }

    pub(super) fn choose_label(&mut self, wanted: &str) -> Result<Value, ToolError> {
        let permitted = self.permitted()?;
        let labels = || permitted.iter().flat_map(|tool| tool.labels).copied();
        let label = labels().find(|label| label.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
            let known = Vec::from_iter(labels().collect::<std::collections::BTreeSet<_>>()).join(", ");
            ToolError::invalid(format!("There is no label {wanted}. The labels are {known}."))
        })?;
        self.label = Some(label);
        let tools = permitted.iter().filter(|tool| tool.labels.contains(&label));
        Ok(json!({ "tools": tools.map(|tool| tool.name).collect::<Vec<_>>() }))
    }
}

fn described(tool: &Tool) -> ToolOffer {
    let mut schema = tool.flat_schema();
    // A batch repeats every argument of the editor, and a model can make several calls at once instead.
    schema["properties"].as_object_mut().and_then(|properties| properties.remove("edits"));
    ToolOffer { name: tool.name.into(), description: tool.description(), schema }
}

fn drop_descriptions(schema: &mut Value) {
    if let Value::Object(keywords) = schema {
        keywords.retain(|name, value| name != "description" || !value.is_string());
        keywords.values_mut().for_each(drop_descriptions);
    }
}

fn use_tools(others: &[&Tool]) -> ToolOffer {
    let mut labels: Vec<&str> = others.iter().map(|tool| tool.labels[0]).collect();
    labels.sort_unstable();
    labels.dedup();
    let mut description =
        String::from("Get the tools of one more label, in place of the one asked for before.");
    for label in &labels {
        let titles = others.iter().filter(|tool| tool.labels[0] == *label).map(|tool| tool.title);
        description += &format!(" {label}: {}.", titles.collect::<Vec<_>>().join("; "));
    }
    offer(USE_TOOLS, &description, json!({ "label": { "type": "string", "enum": labels } }))
}

fn subagent() -> ToolOffer {
    offer(
        SUBAGENT,
        "Have a subagent read or edit one chapter or document, which then takes none of your room. It sees \
         only that and the task. Returns its report, and the changes that it made.",
        json!({
            "doc_or_chapter_id": { "type": "string", "description": "docid-N, or docid-N-cM for chapter M." },
            "task": { "type": "string", "description": "All that it needs to know, and what to report." },
        }),
    )
}

fn turn_page() -> ToolOffer {
    offer(
        TURN_PAGE,
        "See another page of a loaded document or chapter, or of a long result.",
        json!({
            "of": { "type": "string", "description": "docid-N, docid-N-cM or result-N." },
            "page": { "type": "integer", "description": "From 1." },
        }),
    )
}
