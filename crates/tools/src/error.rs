//! A refusal, as callers get it. A call that fails has changed nothing.

use serde::Serialize;
use thalabus_document::EditError;
use thalabus_formats::FormatError;
use thalabus_library::LibraryError;
use ts_rs::TS;

pub(crate) type Result<T> = std::result::Result<T, ToolError>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[error("{message}")]
pub struct ToolError {
    /// For programs, such as `unknown_element`.
    pub code: &'static str,
    /// For people and models. It says what to try.
    pub message: String,
}

impl ToolError {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new("invalid_arguments", message)
    }
}

impl From<LibraryError> for ToolError {
    fn from(error: LibraryError) -> Self {
        Self::new(error.code(), error.to_string())
    }
}

impl From<EditError> for ToolError {
    fn from(error: EditError) -> Self {
        LibraryError::from(error).into()
    }
}

impl From<FormatError> for ToolError {
    fn from(error: FormatError) -> Self {
        LibraryError::from(error).into()
    }
}
