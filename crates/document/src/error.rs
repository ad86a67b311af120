//! Why an edit was refused. Each message says what to try.

use strum::IntoStaticStr;

use crate::ElementId;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum EditError {
    #[error("There is no element {id}. {hint}")]
    UnknownElement { id: ElementId, hint: String },
    #[error("There is no chapter {number}: the document has {count}. Load the document to see its chapters.")]
    UnknownChapter { number: usize, count: usize },
    #[error(
        "{id} is not in chapter {chapter}. Use the document's id, or the id of the chapter that holds it."
    )]
    OutsideChapter { id: ElementId, chapter: usize },
    #[error("{0} is awaiting deletion. Reject that change first, or edit the element that replaces it.")]
    AwaitingDeletion(ElementId),
    #[error("\"{quote}\" is not in {place}. {hint}")]
    QuoteNotFound { quote: String, place: String, hint: String },
    #[error(
        "\"{quote}\" occurs {count} times in {place}: {candidates}. \
         Quote more of the text, or set occurrence to a number or \"all\"."
    )]
    AmbiguousQuote { quote: String, place: String, count: usize, candidates: String },
    #[error("{0}")]
    ImpossibleEdit(String),
    /// The file's format has no way to say it.
    #[error("{0}")]
    UnsupportedByFormat(String),
}

impl EditError {
    pub fn code(&self) -> &'static str {
        self.into()
    }
}

pub(crate) fn impossible<T>(reason: impl Into<String>) -> Result<T, EditError> {
    Err(EditError::ImpossibleEdit(reason.into()))
}
