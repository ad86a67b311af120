//! Chat models: embedded through llama.cpp, or behind an endpoint. Every call blocks, so make it off the
//! main thread.

mod catalogue;
mod chat;
mod choice;
mod convert;
mod endpoint;
mod error;
mod http;
mod local;
mod steer;
mod wire;

pub use catalogue::{CATALOGUE, CatalogueModel, HubFile, Installing, Offer, Stage, offers, test_model};
pub use chat::{Chat, Message, Model, Reply, Stop, ToolCall, ToolOffer};
pub use choice::{ModelChoice, Place};
pub use endpoint::{Endpoint, EndpointModel, Provider};
pub use error::{ModelError, Result};
pub use local::LocalModel;
pub use steer::Prompt;
