//! The agent: turns a person's request into pending changes, through the same tools as every other caller.

mod asking;
mod bounds;
mod call;
mod conversations;
mod free;
mod guided;
mod person;
mod report;
mod settings;
mod shown;
mod turn;
mod work;

pub use conversations::{Conversation, Decided, conversations, decide_turn, turns};
pub use guided::warm_up;
pub use person::{Asking, Person, Progress};
pub use settings::{AgentSettings, TargetAgents, chosen_model};
pub use thalabus_document::Verdict;
pub use thalabus_library::{ConversationId, TurnId};
pub use turn::{Card, Entry, QuickAction, Request, Selected, Turn};
pub use work::run_turn;

/// The name on the agent's changes.
pub const AUTHOR: &str = "Thalabus agent";

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
