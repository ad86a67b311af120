//! Shapes of argument that several tools share.

use std::fmt::Display;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::ToolError;
use crate::error::Result;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected ids, separated by commas or in an array")]
pub(crate) enum Spelling {
    Joined(String),
    Listed(Vec<String>),
}

/// Ids, given as one comma-separated string or as an array.
#[derive(Clone, JsonSchema)]
#[schemars(with = "Spelling", bound = "", rename = "IdList")]
pub(crate) struct IdList<T>(pub Vec<T>);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for IdList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let joined = match Spelling::deserialize(deserializer)? {
            Spelling::Joined(joined) => joined,
            Spelling::Listed(ids) => ids.join(","),
        };
        let ids = joined.split(',').map(str::trim).filter(|id| !id.is_empty());
        ids.map(|id| id.parse().map_err(serde::de::Error::custom))
            .collect::<std::result::Result<_, _>>()
            .map(Self)
    }
}

pub(crate) fn required<T>(value: Option<T>, operation: impl Display, what: &str) -> Result<T> {
    value.ok_or_else(|| ToolError::invalid(format!("{operation} needs {what}.")))
}
