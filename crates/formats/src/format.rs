//! The kinds of file that can be edited.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::FormatError;

/// Serialised under the document type's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Docx,
    #[serde(rename = "MD")]
    Markdown,
    Html,
    Text,
    Csv,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Docx, Self::Markdown, Self::Html, Self::Text, Self::Csv];
    pub const LARGEST_FILE: usize = 512 << 20;

    /// The usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Docx => &["docx", "docm", "dotx", "dotm"],
            Self::Markdown => &["md", "markdown", "mdown", "mkd"],
            Self::Html => &["html", "htm"],
            Self::Text => &["txt", "text"],
            Self::Csv => &["csv", "tsv"],
        }
    }

    pub fn of(path: &Path) -> Result<Self, FormatError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let found = Self::ALL.into_iter().find(|format| format.extensions().contains(&extension.as_str()));
        found.ok_or_else(|| {
            FormatError::Unsupported(match extension.as_str() {
                "doc" => "This is an old Word file (.doc). Save it as .docx and open that.".into(),
                _ => "Thalabus does not open this kind of file. Use .docx, .md, .html, .txt or .csv.".into(),
            })
        })
    }
}
