//! Every tool once: name, arguments, schema and handler. The window, the command line and agents all
//! call these.

mod addresses;
mod arguments;
mod caller;
mod change_manager;
mod changes;
mod comments;
mod comparer;
mod creator;
mod destination;
mod editor;
mod emphasis;
mod error;
mod exporter;
mod fetcher;
mod flat_schema;
mod importer;
mod loader;
mod mover;
mod others;
mod outline;
mod proposal;
mod reach;
mod reader;
mod reading;
mod registry;
mod search;
mod selector;
mod version_manager;
mod word;
mod wording;

pub use caller::{Caller, Permission};
pub use change_manager::{ChangeList, Resolved};
pub use changes::PendingChange;
pub use comments::{CommentList, Commented, ListedComment};
pub use comparer::{Compared, write_comparison};
pub use creator::Created;
pub use destination::Destination;
pub use error::ToolError;
pub use exporter::{CopyKind, Exported, write_copy};
pub use fetcher::{Fetched, RankedDocument};
pub use loader::{ChapterSummary, Loaded, Unloaded};
pub use mover::Moved;
pub use outline::{Entry, Outline};
pub use proposal::Proposed;
pub use reach::{Reach, located};
pub use reading::Reading;
pub use registry::{Effect, TOOLS, Tool, available, call, find};
pub use selector::{Selected, SelectionStatus};
pub use version_manager::{
    ParagraphDifference, Restored, TextSegment, VersionDiff, VersionList, VersionsDeleted,
};
