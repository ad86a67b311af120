//! Shapes of argument that several tools share.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use thalabus_document::Occurrence;

use crate::ToolError;
use crate::error::Result;
use crate::outline::Address;

const DEFAULT_PAGE: usize = 1000;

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

/// The tree has one kind of line break, whatever the caller's system uses.
pub(crate) fn plain(text: impl AsRef<str>) -> String {
    text.as_ref().replace("\r\n", "\n")
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected occurrence to be a number from 1, or \"all\"")]
pub(crate) enum Choice {
    Number(NonZeroUsize),
    Word(String),
}

impl Choice {
    pub fn occurrence(choice: Option<&Self>) -> Result<Occurrence> {
        match choice {
            None => Ok(Occurrence::Only),
            Some(Self::Number(number)) => Ok(Occurrence::Nth(number.get())),
            Some(Self::Word(word)) if word.eq_ignore_ascii_case("all") => Ok(Occurrence::All),
            Some(Self::Word(word)) => word
                .parse()
                .map(|number: NonZeroUsize| Occurrence::Nth(number.get()))
                .map_err(|_| ToolError::invalid("Set occurrence to a number from 1, or to \"all\".")),
        }
    }
}

// The arguments that name a paragraph or a section.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Naming {
    /// An id such as "p-7", a label such as "12.3(b)", or a heading's text.
    #[serde(
        alias = "section",
        alias = "heading",
        alias = "id",
        alias = "paragraph_id",
        alias = "section_id"
    )]
    #[serde(alias = "element_id", alias = "anchor", alias = "title", alias = "section_name")]
    paragraph: Option<Address>,
    /// A paragraph's index, from 0, as doc_read_structure shows it.
    #[serde(alias = "paragraph_index", alias = "heading_index")]
    index: Option<usize>,
    /// A clause's number, such as "12.3(b)".
    #[serde(alias = "clause")]
    label: Option<String>,
}

impl Naming {
    pub fn address(&self) -> Result<Option<Address>> {
        let given =
            [self.paragraph.clone(), self.index.map(Address::Index), self.label.clone().map(Address::Name)];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (address, None) => Ok(address),
            _ => Err(ToolError::invalid("Give only one of paragraph, index and label.")),
        }
    }
}

// The arguments that cut a long list into pages.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Page {
    /// How many results to pass over: the `next_offset` of the call before.
    #[serde(default)]
    offset: usize,
    /// At most this many results. 1,000 by default.
    #[serde(alias = "max_results")]
    limit: Option<NonZeroUsize>,
}

#[derive(Serialize)]
pub(crate) struct Paged {
    total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_offset: Option<usize>,
}

impl Page {
    pub fn new(offset: usize, limit: NonZeroUsize) -> Self {
        Self { offset, limit: Some(limit) }
    }

    pub fn of<T>(&self, items: impl Iterator<Item = T>) -> (Vec<T>, Paged) {
        let end = self.offset.saturating_add(self.limit.map_or(DEFAULT_PAGE, NonZeroUsize::get));
        let mut total = 0;
        let counted = items.inspect(|_| total += 1).enumerate();
        let listed =
            counted.filter(|(at, _)| (self.offset..end).contains(at)).map(|(_, item)| item).collect();
        (listed, Paged { total, next_offset: (end < total).then_some(end) })
    }
}
