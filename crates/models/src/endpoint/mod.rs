//! Models behind a server: which server, at what address, and where that is.

mod client;
mod failure;
mod keys;
mod ollama;
mod protocols;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::http::Network;
use crate::{ModelError, Place, Result, Stop};
pub use client::EndpointModel;

/// A server without a GPU is silent for minutes while it reads a long prompt.
const STALL: Duration = Duration::from_secs(600);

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

impl Provider {
    pub const ALL: [Self; 6] =
        [Self::Ollama, Self::LmStudio, Self::LlamaServer, Self::Vllm, Self::Openai, Self::Anthropic];

    pub fn title(self) -> &'static str {
        match self {
            Self::Ollama => "Ollama",
            Self::LmStudio => "LM Studio",
            Self::LlamaServer => "llama-server",
            Self::Vllm => "vLLM",
            Self::Openai => "OpenAI",
            Self::Anthropic => "Anthropic",
        }
    }

    pub fn default_url(self) -> &'static str {
        match self {
            Self::Ollama => "http://localhost:11434",
            Self::LmStudio => "http://localhost:1234/v1",
            Self::LlamaServer => "http://localhost:8080/v1",
            Self::Vllm => "http://localhost:8000/v1",
            Self::Openai => "https://api.openai.com/v1",
            Self::Anthropic => "https://api.anthropic.com/v1",
        }
    }

    /// Whether it is a service, which wants a key, and not a program that people run themselves.
    pub fn is_service(self) -> bool {
        matches!(self, Self::Openai | Self::Anthropic)
    }

    fn usual_context_size(self) -> u32 {
        match self {
            // Its default, past which it may drop the middle of a conversation.
            Self::LmStudio => 4_096,
            Self::Ollama | Self::LlamaServer | Self::Vllm => 16_384,
            Self::Openai | Self::Anthropic => 128_000,
        }
    }
}

impl Endpoint {
    pub fn place(&self) -> Place {
        match self.base() {
            Ok(url) if Network::of(&url) != Network::ThisMachine => {
                Place::Remote { host: url.host_str().unwrap_or_default().into() }
            }
            Ok(_) if self.provider == Provider::Ollama && ollama::names_cloud_model(&self.model) => {
                Place::Remote { host: ollama::CLOUD.into() }
            }
            Ok(_) => Place::Loopback,
            Err(_) => Place::Remote { host: self.url.clone() },
        }
    }

    /// With the key that is saved for its address, if any.
    pub fn open(&self) -> Result<EndpointModel> {
        EndpointModel::new(self, self.key(), STALL)
    }

    pub fn list_models(&self) -> Result<Vec<String>> {
        self.list_models_with(self.key())
    }

    /// With a key that need not be saved yet.
    pub fn list_models_with(&self, key: Option<String>) -> Result<Vec<String>> {
        EndpointModel::new(self, key, Duration::from_secs(20))?.list_models(&Stop::new())
    }

    /// The address to which the API's paths are added. An endpoint that fails this must not be stored.
    pub fn base(&self) -> Result<Url> {
        let url = Url::parse(self.url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.ok_or_else(|| {
            ModelError::Failed(format!("That is not an address such as {}.", self.provider.default_url()))
        })?;
        if !url.username().is_empty() || url.password().is_some() || url.query().or(url.fragment()).is_some()
        {
            let rule = "An address may not hold a name, a password or a query. Give the key separately.";
            return Err(ModelError::Failed(rule.into()));
        }
        let path = match url.path().trim_end_matches('/') {
            path if self.provider == Provider::Ollama => path.trim_end_matches("/v1"),
            "" => "/v1",
            path => path,
        };
        url.set_path(&format!("{path}/"));
        Ok(url)
    }

    fn context_size(&self) -> u32 {
        self.context_size.unwrap_or(self.provider.usual_context_size())
    }
}
