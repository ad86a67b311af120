//! Which model the person has chosen, and where their text goes with it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CatalogueModel, Endpoint, LocalModel, Model, ModelError, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum ModelChoice {
    Catalogue { name: String },
    File { path: PathBuf },
    Endpoint(Endpoint),
}

/// Where a model runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(rename = "ModelPlace")]
pub enum Place {
    Embedded,
    /// A server on this machine.
    Loopback,
    /// Text leaves the machine.
    Remote {
        host: String,
    },
}

impl ModelChoice {
    pub fn label(&self) -> String {
        match self {
            Self::Catalogue { name } => {
                CatalogueModel::named(name).map_or(&**name, |model| model.title).into()
            }
            Self::File { path } => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Self::Endpoint(endpoint) => format!("{} ({})", endpoint.model, endpoint.provider.title()),
        }
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Endpoint(endpoint) => endpoint.place(),
            _ => Place::Embedded,
        }
    }

    /// Whether its file is there. An endpoint is not asked.
    pub fn is_ready(&self, home: &Path) -> bool {
        match self {
            Self::Catalogue { name } => {
                CatalogueModel::named(name).is_ok_and(|model| model.path(home).is_file())
            }
            Self::File { path } => path.is_file(),
            Self::Endpoint(_) => true,
        }
    }

    /// Never downloads, and sends nothing to an endpoint yet.
    pub fn open(&self, home: &Path) -> Result<Box<dyn Model>> {
        let path = match self {
            Self::Endpoint(endpoint) => return Ok(Box::new(endpoint.open()?)),
            Self::Catalogue { name } => &CatalogueModel::named(name)?.path(home),
            Self::File { path } => path,
        };
        match self {
            _ if path.is_file() => Ok(Box::new(LocalModel::load(path)?)),
            Self::Catalogue { .. } => Err(ModelError::Failed(format!(
                "{} is not downloaded yet. Download it, or choose another model.",
                self.label()
            ))),
            _ => Err(ModelError::Failed(format!("{} is gone. Choose a model again.", path.display()))),
        }
    }
}

/// A catalogue name, or the path of a GGUF file.
impl FromStr for ModelChoice {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self> {
        match std::path::absolute(text) {
            _ if CatalogueModel::named(text).is_ok() => Ok(Self::Catalogue { name: text.into() }),
            Ok(path) if path.is_file() => Ok(Self::File { path }),
            _ => Err(ModelError::Failed(format!(
                "\"{text}\" is neither a GGUF file nor in the catalogue, which has {}.",
                CatalogueModel::names()
            ))),
        }
    }
}
