//! Word's formatting as it crosses to the window: CSS that is made of typed values only.

mod boxes;
mod css;
mod pictures;
mod setting;
mod text;

use std::path::PathBuf;

use serde::Serialize;
use thalabus_formats::look::Look;
use ts_rs::TS;

pub(crate) use boxes::{crop_css, drawing_css};
pub(crate) use pictures::Pictures;
pub(crate) use setting::Setting;
pub(crate) use text::Lettering;

use crate::is_default;

/// What drawing a document needs beside its tree.
#[derive(Default)]
pub struct Dress {
    /// Of a Word file.
    pub look: Option<Look>,
    /// Where the pictures of other files lie.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct BlockLook {
    /// The body's is for the page around it.
    pub css: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rtl: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<Label>,
    /// Only for a paragraph that has a tab in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tabs: Option<Tabs>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ties: Vec<Tie>,
    /// A table's columns, each as a share of its width.
    #[serde(default, skip_serializing_if = "is_default")]
    pub columns: Vec<f32>,
    /// The columns before a row's first cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skipped: usize,
    /// The header that is drawn above the body.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leading: bool,
}

/// The number or bullet before a paragraph.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Label {
    pub text: String,
    pub css: String,
}

/// More CSS for a paragraph, where the one above or below it has a tie with the same key.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Tie {
    pub key: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub above: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub below: String,
}

/// In points from the start of the column. After the last stop, there is one at every `interval`.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Tabs {
    pub stops: Vec<TabStop>,
    pub interval: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TabStop {
    pub at: f32,
    /// The share of the following text that lies before the stop.
    pub lead: f32,
    /// The CSS style of the line that leads up to it.
    pub leader: Option<String>,
}
