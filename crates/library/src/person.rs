//! Names and times that changes and versions are signed with.

use std::time::SystemTime;

use thalabus_document::Author;

/// The name of whoever is logged in.
pub fn account_name() -> String {
    let names = [whoami::realname(), whoami::username()];
    names.into_iter().flatten().find(|name| !name.trim().is_empty()).unwrap_or_else(|| "Author".into())
}

/// The signature for an edit that `name` makes now.
pub fn signature(name: &str) -> Author {
    Author { name: name.into(), time: now() }
}

pub(crate) fn now() -> String {
    timestamp(SystemTime::now())
}

pub(crate) fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time).to_string()
}
