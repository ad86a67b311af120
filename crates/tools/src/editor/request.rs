//! The arguments of one edit, and the operation that they stand for.

use schemars::JsonSchema;
use serde::Deserialize;
use strum::{Display, VariantNames};
use thalabus_document::{Operation, Position, Quote, Tag};

use super::markup::{block_tag, blocks, mark};
use super::step::Step;
use crate::ToolError;
use crate::arguments::{Choice, IdList, plain, required};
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
    InsertRow,
    InsertColumn,
    DeleteRow,
    DeleteColumn,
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
#[serde(deny_unknown_fields)]
pub(super) struct EditRequest {
    /// What each takes besides element_ids. REPLACE_TEXT, APPEND_TEXT_*: text, text_to_be_replaced.
    /// REPLACE_ELEMENT, APPEND_ELEMENT_*: text. SURROUND_WITH_TAG: text, new_tag. REPLACE_TAG, CREATE_LIST,
    /// DISSOLVE_LIST: new_tag. MOVE_ELEMENTS: target_element_id, position. INSERT_*: cells.
    operation: Option<Name>,
    /// The elements to edit, as ids such as "h1-3,p-2" or clause numbers such as "12.3(b)". For a row or
    /// a column, a cell in it.
    #[serde(alias = "elementIds")]
    element_ids: Option<IdList<String>>,
    /// HTML for REPLACE_ELEMENT and APPEND_ELEMENT_*; the words to wrap for SURROUND_WITH_TAG;
    /// otherwise the new text, in which **bold** and *italic* become formatting.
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
    /// Where they go. For INSERT_ROW and INSERT_COLUMN, BEFORE or by default AFTER.
    position: Option<Placement>,
    /// The texts of the cells of a new row or column, in order.
    cells: Option<Vec<String>>,
    /// Keep all asterisks in the new text.
    literal: Option<bool>,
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
            elements: ids,
            operation,
            literal: self.literal.unwrap_or(false),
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
            Name::InsertRow => Operation::InsertRow {
                after: self.follows(name)?,
                texts: self.cell_texts(name, text.is_ok())?,
            },
            Name::InsertColumn => Operation::InsertColumn {
                after: self.follows(name)?,
                texts: self.cell_texts(name, text.is_ok())?,
            },
            Name::DeleteRow => Operation::DeleteRow,
            Name::DeleteColumn => Operation::DeleteColumn,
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
        Ok(Quote { text: plain(text), occurrence: Choice::occurrence(self.occurrence.as_ref())? })
    }

    /// Whether a new row or column goes after the one that is named.
    fn follows(&self, name: Name) -> Result<bool> {
        match self.position {
            None | Some(Placement::After) => Ok(true),
            Some(Placement::Before) => Ok(false),
            Some(_) => Err(ToolError::invalid(format!("{name} takes the position BEFORE or AFTER."))),
        }
    }

    fn cell_texts(&mut self, name: Name, has_text: bool) -> Result<Vec<String>> {
        if has_text {
            return Err(ToolError::invalid(format!(
                "{name} takes its texts as cells, such as [\"Fee\", \"100\"]."
            )));
        }
        Ok(self.cells.take().unwrap_or_default().into_iter().map(plain).collect())
    }
}
