//! Chat models: embedded through llama.cpp, or behind an endpoint. Every call blocks, so make it off the
//! main thread.

mod chat;
mod choice;
mod error;

pub use chat::{Chat, Message, Model, Reply, Stop, ToolCall, ToolOffer};
pub use choice::{Endpoint, ModelChoice, Place, Provider};
pub use error::{ModelError, Result};
