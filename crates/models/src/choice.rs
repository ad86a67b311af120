//! Which model the person has chosen, and where their text goes with it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ModelChoice {
    Catalogue { name: String },
    File { path: PathBuf },
    Endpoint(Endpoint),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Endpoint {
    pub provider: Provider,
    pub url: String,
    pub model: String,
    /// In tokens. `None` for the provider's usual size.
    pub context_size: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    Ollama,
    LmStudio,
    LlamaServer,
    Vllm,
    Openai,
    Anthropic,
}

/// Where a model runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Place {
    Embedded,
    /// A server on this machine.
    Loopback,
    /// Text leaves the machine.
    Remote { host: String },
}
