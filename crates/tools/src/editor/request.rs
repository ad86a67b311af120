//! The arguments of one edit, and the operation that they stand for.

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{Display, VariantNames};
use thalabus_document::{ElementId, Occurrence, Operation, Position, Quote, Tag};

use super::markup::{block_tag, blocks, mark};
use crate::ToolError;
use crate::arguments::{IdList, required};
use crate::error::Result;

#[derive(Clone, Copy, Deserialize, JsonSchema, Display, VariantNames)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
enum Name {
    ReplaceTag,
    ReplaceText,
    ReplaceElement,
    AppendTextAfter,
    AppendTextBefore,
    AppendElementAfter,
    AppendElementBefore,
    SurroundWithTag,
    MergeText,
    DeleteElements,
    CreateList,
    DissolveList,
    MoveElements,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum Placement {
    Before,
    After,
    InsideFirst,
    InsideLast,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected occurrence to be a number from 1, or \"all\"")]
enum Choice {
    Number(NonZeroUsize),
    Word(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EditRequest {
    operation: Option<Name>,
    /// The elements to edit, such as "h1-3,p-2". Also accepted as `elementIds`.
    #[serde(alias = "elementIds")]
    element_ids: Option<IdList<String>>,
    /// HTML for REPLACE_ELEMENT and APPEND_ELEMENT_*; the words to wrap for SURROUND_WITH_TAG;
    /// otherwise the new plain text.
    text: Option<String>,
    /// Words of the element: those to replace, or those to add text before or after.
    /// Without it, REPLACE_TEXT replaces the element's whole text.
    text_to_be_replaced: Option<String>,
    /// Which match is meant where the words occur more than once: a number from 1, or "all".
    occurrence: Option<Choice>,
    /// A bare tag name, such as h2, ul or strong.
    new_tag: Option<String>,
    /// The address, for SURROUND_WITH_TAG with the tag a.
    href: Option<String>,
    /// What MERGE_TEXT puts between the texts. A space by default.
    merged_text_separator: Option<String>,
    /// The element that MOVE_ELEMENTS moves them to.
    target_element_id: Option<String>,
    position: Option<Placement>,
}

pub(super) struct Step {
    /// The operation in plain words.
    pub label: String,
    pub elements: Vec<ElementId>,
    pub operation: Operation,
}

impl EditRequest {
    pub fn is_blank(&self) -> bool {
        self.operation.is_none() && self.element_ids.is_none() && self.text.is_none()
    }

    pub fn compile(mut self) -> Result<Step> {
        let names = || format!("Give an operation: {}.", Name::VARIANTS.join(", "));
        let name = self.operation.ok_or_else(|| ToolError::invalid(names()))?;
        let operation = self.operation(name)?;
        // Passing over these would edit more, or elsewhere, than was meant.
        let unused = [
            ("text_to_be_replaced", self.text_to_be_replaced),
            ("target_element_id", self.target_element_id),
        ];
        if let Some((argument, _)) =
            unused.iter().find(|(_, value)| value.as_ref().is_some_and(|it| !it.is_empty()))
        {
            return Err(ToolError::invalid(format!(
                "{name} does not take {argument}. Leave it out, or choose another operation."
            )));
        }
        let ids = self.element_ids.map(|IdList(ids)| ids).unwrap_or_default();
        let words = name.to_string().replace('_', " ");
        Ok(Step {
            label: words[..1].to_owned() + &words[1..].to_lowercase(),
            elements: ids.iter().map(|id| id.as_str().into()).collect(),
            operation,
        })
    }

    fn operation(&mut self, name: Name) -> Result<Operation> {
        let text = required(self.text.take(), name, "text");
        let new_tag = self.new_tag.take().filter(|tag| !tag.trim().is_empty());
        let tag = || new_tag.as_deref().map(block_tag).transpose();
        Ok(match name {
            Name::ReplaceTag => Operation::ReplaceTag(required(tag()?, name, "new_tag, such as h2")?),
            Name::ReplaceText => {
                let quote = self.text_to_be_replaced.take().map(|words| self.quote(words)).transpose()?;
                Operation::ReplaceText { quote, text: plain(text?) }
            }
            Name::ReplaceElement => Operation::ReplaceElement { blocks: blocks(&text?, tag()?)? },
            Name::AppendTextAfter => {
                Operation::AppendTextAfter { quote: self.anchor(name)?, text: plain(text?) }
            }
            Name::AppendTextBefore => {
                Operation::AppendTextBefore { quote: self.anchor(name)?, text: plain(text?) }
            }
            Name::AppendElementAfter => Operation::AppendElementAfter { blocks: blocks(&text?, tag()?)? },
            Name::AppendElementBefore => Operation::AppendElementBefore { blocks: blocks(&text?, tag()?)? },
            Name::SurroundWithTag => {
                let tag = required(new_tag.as_deref(), name, "new_tag, such as strong")?;
                Operation::SurroundWithTag {
                    quote: self.quote(text?)?,
                    mark: mark(tag, self.href.as_deref())?,
                }
            }
            Name::MergeText => Operation::MergeText {
                separator: self.merged_text_separator.take().map_or(" ".into(), plain),
            },
            Name::DeleteElements => Operation::DeleteElements,
            Name::CreateList => match tag()?.unwrap_or(Tag::Ul) {
                list if list.is_list() => Operation::CreateList { ordered: list == Tag::Ol },
                _ => return Err(ToolError::invalid("CREATE_LIST takes the new_tag ul or ol.")),
            },
            Name::DissolveList => Operation::DissolveList(tag()?.unwrap_or(Tag::P)),
            Name::MoveElements => Operation::MoveElements {
                target: required(self.target_element_id.take(), name, "target_element_id")?.trim().into(),
                position: match required(
                    self.position,
                    name,
                    "position: BEFORE, AFTER, INSIDE_FIRST or INSIDE_LAST",
                )? {
                    Placement::Before => Position::Before,
                    Placement::After => Position::After,
                    Placement::InsideFirst => Position::InsideFirst,
                    Placement::InsideLast => Position::InsideLast,
                },
            },
        })
    }

    fn anchor(&mut self, name: Name) -> Result<Quote> {
        let words =
            required(self.text_to_be_replaced.take(), name, "text_to_be_replaced: the words to add beside")?;
        self.quote(words)
    }

    fn quote(&self, text: String) -> Result<Quote> {
        let occurrence = match &self.occurrence {
            None => Occurrence::Only,
            Some(Choice::Number(number)) => Occurrence::Nth(number.get()),
            Some(Choice::Word(word)) if word.eq_ignore_ascii_case("all") => Occurrence::All,
            Some(Choice::Word(word)) => Occurrence::Nth(
                word.parse()
                    .map_err(|_| ToolError::invalid("Set occurrence to a number from 1, or to \"all\"."))?,
            ),
        };
        Ok(Quote { text: plain(text), occurrence })
    }
}

/// The tree has one kind of line break, whatever the caller's system uses.
fn plain(text: String) -> String {
    text.replace("\r\n", "\n")
}
