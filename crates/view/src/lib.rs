//! The document as the window draws it, and the way back from a place in the window to the document.

mod block;
mod comments;
mod draw;
mod labels;
mod links;
mod look;
mod overview;
mod selection;
mod splice;
mod view;

pub use block::{Block, BlockContent, Effect, Formatting, Picture, Piece, Run, RunContent};
pub use comments::{Place, Remark, Thread};
pub use links::new_links;
pub use look::{BlockLook, Dress, Label, TabStop, Tabs, Tie};
pub use overview::{ChangeCard, ChangeCardKind, ChapterEntry, Heading, opening_lines};
pub use selection::{Passage, SelectionError, TextRange};
pub use splice::{BlockSplice, Splice};
pub use view::{View, ViewUpdate};

/// Keeps messages small: most fields of most blocks hold their default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
