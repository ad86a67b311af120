//! Why a file could not be read or written. Each message says what to try.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("{0}")]
    Damaged(String),
    /// Encrypted, or protected against editing.
    #[error("{0}")]
    Locked(String),
    #[error("{0}")]
    TooLarge(String),
    /// The format has no way to hold an edit, or the file is of a kind that is not read.
    #[error("{0}")]
    Unsupported(String),
}

/// Deeper blocks would exhaust the stack of code that walks the tree.
pub(crate) const DEEPEST_NESTING: usize = 100;

impl FormatError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Damaged(_) => "damaged_file",
            Self::Locked(_) => "locked_file",
            Self::TooLarge(_) => "too_large",
            Self::Unsupported(_) => "unsupported_by_format",
        }
    }

    pub fn too_large(what: &str, limit: usize) -> Self {
        Self::TooLarge(format!("{what} is larger than {} MiB. Split it into smaller files.", limit >> 20))
    }

    pub(crate) fn too_deep() -> Self {
        Self::TooLarge(format!(
            "The file nests more than {DEEPEST_NESTING} levels deep. Flatten it and try again."
        ))
    }
}
