//! Why a model could not be had, or did not answer.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, ModelError>;

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("Stopped.")]
    Stopped,
    #[error("The text is longer than the model can read at once. Work on a smaller part of it.")]
    TooLong,
    /// The message says what to try.
    #[error("{0}")]
    Failed(String),
}

/// Turns another library's error into one that says what was being done.
pub(crate) trait Doing<T> {
    fn doing(self, failure: impl Display) -> Result<T>;
}

impl<T, E: Display> Doing<T> for std::result::Result<T, E> {
    fn doing(self, failure: impl Display) -> Result<T> {
        self.map_err(|error| ModelError::Failed(format!("{failure}: {error}")))
    }
}
