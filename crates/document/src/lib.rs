//! One typed tree for every format, with its pending changes. No I/O and no file syntax.

mod align;
mod annex;
mod carry;
mod changes;
mod chapters;
mod comments;
mod compare;
mod conform;
mod difference;
mod document;
mod error;
mod grid;
mod id;
mod inline;
mod lists;
mod node;
mod numbering;
mod operation;
mod patch;
mod render;
mod resolve;
mod revision;
mod search;
mod setting;
mod source;
mod transaction;
mod words;

pub use align::{Aligned, align};
pub use carry::{Carried, LeftBehind, carry};
pub use changes::{Change, ChangeKind};
pub use chapters::Chapter;
pub use comments::{Comment, PlacedComment};
pub use compare::{Gist, Markup, Side};
pub use difference::{Difference, Segment, SegmentKind, differences};
pub use document::{Dialect, Document, Path};
pub use error::EditError;
pub use grid::{Cell, Grid};
pub use id::{ChangeId, ElementId, Ids};
pub use inline::{Atom, AtomKind, Content, FieldEdge, Inline, Mark, MarkKind, Style};
pub use lists::fold_lists;
pub use node::{ANCHOR, Body, ListItem, Node, Opaque, Props, SECTION, Tag};
pub use numbering::{Labels, Level, ListDefinition, NumberFormat, Numbering};
pub use operation::{Occurrence, Operation, Position, Quote, Scope, add_mark};
pub use patch::Patch;
pub use render::{enhanced_text, plain_text};
pub use resolve::Resolution;
pub use revision::{Author, Buried, Restyle, Revision, Tracking, Verdict};
pub use search::Needle;
pub use setting::Setting;
pub use source::{Enclosure, Origin, Span};
pub use transaction::{Bias, Edited, Mode, Transaction};

/// Keeps stored trees small: most fields of most nodes hold their default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
