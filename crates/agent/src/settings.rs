//! The agent's settings, which every process shares.

use serde::{Deserialize, Serialize};
use thalabus_library::{Library, Result};
use thalabus_models::ModelChoice;
use thalabus_tools::ToolError;
use ts_rs::TS;

const NAME: &str = "agent";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct AgentSettings {
    /// Whether any agent gets the doc_* tools, doc_open among them.
    pub enabled: bool,
    /// Which agents get them.
    pub target_agents: TargetAgents,
    pub model: Option<ModelChoice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum TargetAgents {
    Main,
    Subagent,
    All,
}

impl AgentSettings {
    pub fn read(library: &Library) -> Result<Self> {
        let default = Self { enabled: true, target_agents: TargetAgents::Main, model: None };
        Ok(library.setting(NAME)?.unwrap_or(default))
    }

    pub fn write(&self, library: &Library) -> Result<()> {
        library.set_setting(NAME, self)
    }

    pub(crate) fn gives_word_tools(&self, is_subagent: bool) -> bool {
        let others = if is_subagent { TargetAgents::Main } else { TargetAgents::Subagent };
        self.enabled && self.target_agents != others
    }
}

/// What `THALABUS_MODEL` names, or else the model of the settings.
pub fn chosen_model(library: &Library) -> Result<Option<ModelChoice>, ToolError> {
    let Some(name) = std::env::var("THALABUS_MODEL").ok().filter(|name| !name.is_empty()) else {
        return Ok(AgentSettings::read(library)?.model);
    };
    name.parse()
        .map(Some)
        .map_err(|error| ToolError::new("unknown_model", format!("THALABUS_MODEL: {error}")))
}
