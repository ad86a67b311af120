//! Blocks and runs as they cross to the window.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::{BlockLook, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Block {
    pub id: String,
    pub tag: String,
    /// Text directly inside its container, whose id a person sees instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bare: bool,
    /// `number` is the label of a list item or a numbered heading, such as 12.3(b).
    #[serde(default, skip_serializing_if = "is_default")]
    pub attributes: BTreeMap<String, String>,
    /// The changes to the block as a whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pieces: Vec<Piece>,
    /// Only in a Word file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<BlockLook>,
    pub content: BlockContent,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum BlockContent {
    Runs(Vec<Run>),
    Children(Vec<Block>),
    Opaque { label: String, text: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Run {
    pub content: RunContent,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formatting: Vec<Formatting>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pieces: Vec<Piece>,
    /// Only in a Word file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub css: String,
    /// What the form fields just before it show, such as a check box. It takes up no offsets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub before: String,
    /// The note or the text boxes that it stands for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stories: Vec<String>,
}

impl From<RunContent> for Run {
    fn from(content: RunContent) -> Self {
        Self {
            content,
            formatting: Vec::new(),
            pieces: Vec::new(),
            css: String::new(),
            before: String::new(),
            stories: Vec::new(),
        }
    }
}

/// In offsets, text counts in UTF-16 units and anything else as one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum RunContent {
    Text(String),
    /// Always a `data:` URI.
    Image {
        source: String,
        alt: String,
    },
    /// A box of the size that a Word file gives it, with its picture or else its label.
    Drawing {
        css: String,
        label: String,
        picture: Option<Picture>,
    },
    Symbol(String),
    Note(String),
    Placeholder {
        label: String,
        text: String,
    },
    /// The end of a paragraph, where a change splits or joins.
    Break,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Picture {
    /// Always a `data:` URI.
    pub source: String,
    pub css: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Formatting {
    /// An HTML tag, such as `strong`.
    Tag(String),
    Link(String),
}

/// One piece of a pending change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Piece {
    pub change: String,
    pub author: String,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Inserted,
    Deleted,
    Restyled,
}
