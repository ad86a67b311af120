//! Ids as people and tools spell them.

use std::fmt;
use std::str::FromStr;

use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use thalabus_document::Scope;
use ts_rs::TS;

macro_rules! serde_as_text {
    ($name:ident) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

macro_rules! numbered_id {
    ($name:ident, $prefix:literal, $noun:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, TS)]
        #[ts(type = "string")]
        pub struct $name(u32);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{}{}", $prefix, self.0)
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(id: &str) -> Result<Self, String> {
                let number = id.trim().strip_prefix($prefix).and_then(|number| number.parse().ok());
                number.map(Self).ok_or_else(|| format!("\"{id}\" is not a {} id such as {}3", $noun, $prefix))
            }
        }

        impl ToSql for $name {
            fn to_sql(&self, assign: Assign<'_>) -> rusqlite::Result<()> {
                self.0.to_sql(assign)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                u32::column_result(value).map(Self)
            }
        }

        serde_as_text!($name);
    };
}

numbered_id!(DocumentId, "docid-", "document");
numbered_id!(DossierId, "dossier-", "dossier");
numbered_id!(ApprovalId, "approval-", "approval");
numbered_id!(ConversationId, "conversation-", "conversation");
numbered_id!(TurnId, "turn-", "turn");
numbered_id!(SelectionId, "selection-", "selection");

/// A document (`docid-N`) or one of its chapters (`docid-N-cM`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, TS)]
#[ts(type = "string")]
pub struct Target {
    pub document: DocumentId,
    /// From 1.
    pub chapter: Option<usize>,
}

impl Target {
    pub fn scope(self) -> Scope {
        self.chapter.map_or(Scope::Document, Scope::Chapter)
    }
}

impl From<DocumentId> for Target {
    fn from(document: DocumentId) -> Self {
        Self { document, chapter: None }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.chapter {
            Some(chapter) => write!(formatter, "{}-c{chapter}", self.document),
            None => self.document.fmt(formatter),
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        let parsed = || match id.trim().rsplit_once("-c") {
            Some((document, chapter)) => {
                let chapter = chapter.parse::<std::num::NonZeroU32>().ok()?.get() as usize;
                Some(Self { document: document.parse().ok()?, chapter: Some(chapter) })
            }
            None => id.parse::<DocumentId>().ok().map(Self::from),
        };
        parsed()
            .ok_or_else(|| format!("\"{id}\" is not a document or chapter id such as docid-3 or docid-3-c1"))
    }
}

serde_as_text!(Target);
