//! Ids of elements and changes. None is ever given out twice.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use compact_str::{CompactString, ToCompactString};
use serde::{Deserialize, Serialize};

/// Ids anchored on anchored ids would otherwise grow without end.
const LONGEST_ANCHOR: usize = 24;

/// `{tag}-{N}`, or `{anchor}-{initial}-{N}`. Empty on a node that is not in a document yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ElementId(CompactString);

impl ElementId {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<&str> for ElementId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for ElementId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Shown as `change-N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ChangeId(pub u32);

impl fmt::Display for ChangeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "change-{}", self.0)
    }
}

impl FromStr for ChangeId {
    type Err = std::num::ParseIntError;

    fn from_str(id: &str) -> Result<Self, Self::Err> {
        id.strip_prefix("change-").unwrap_or(id).parse().map(Self)
    }
}

/// The last number given out for each kind of id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ids(BTreeMap<CompactString, u32>);

impl Ids {
    pub fn number(&mut self, kind: &str) -> u32 {
        let last = self.0.entry(kind.into()).or_default();
        *last += 1;
        *last
    }

    pub(crate) fn last(&self, kind: &str) -> u32 {
        self.0.get(kind).copied().unwrap_or_default()
    }

    pub(crate) fn skip(&mut self, kind: &str, count: u32) {
        *self.0.entry(kind.into()).or_default() += count;
    }

    pub fn element(&mut self, tag: &str) -> ElementId {
        let mut id = CompactString::from(tag);
        id.push('-');
        id.push_str(&self.number(tag).to_compact_string());
        ElementId(id)
    }

    pub fn anchored(&mut self, anchor: &ElementId, tag: &str) -> ElementId {
        if anchor.0.len() > LONGEST_ANCHOR {
            return self.element(tag);
        }
        let suffix = format!("-{}", &tag[..1]);
        ElementId(format!("{anchor}{suffix}-{}", self.number(&suffix)).into())
    }

    pub fn change(&mut self) -> ChangeId {
        ChangeId(self.number("change"))
    }

    /// Makes sure that nothing `other` gave out is given out again.
    pub fn advance_past(&mut self, other: &Self) {
        for (kind, &number) in &other.0 {
            let last = self.0.entry(kind.clone()).or_default();
            *last = number.max(*last);
        }
    }
}
