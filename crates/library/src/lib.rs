//! Documents, dossiers and versions in SQLite, and their files on disk.

mod atomic;
mod files;
mod person;

pub use atomic::write_atomically;
pub use files::open_source;
pub use person::{account_name, signature};
