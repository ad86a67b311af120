//! Every tool once: name, arguments, schema and handler. The window, the command line and agents all
//! call these.

mod arguments;
mod caller;
mod change_manager;
mod changes;
mod creator;
mod editor;
mod error;
mod fetcher;
mod loader;
mod mover;
mod registry;
mod selector;
mod version_manager;

pub use caller::{Caller, Permission};
pub use change_manager::{ChangeList, Resolved};
pub use changes::PendingChange;
pub use creator::Created;
pub use editor::Proposed;
pub use error::ToolError;
pub use fetcher::{Fetched, RankedDocument};
pub use loader::{ChapterSummary, Loaded, Unloaded};
pub use mover::Moved;
pub use registry::{TOOLS, Tool, call, find};
pub use selector::{Selected, SelectionStatus};
pub use version_manager::{
    ParagraphDifference, Restored, TextSegment, VersionDiff, VersionList, VersionsDeleted,
};
