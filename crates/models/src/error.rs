//! Why a model could not be had, or did not answer.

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
