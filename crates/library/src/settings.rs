//! Settings that every process shares.

use rusqlite::params;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::database::{Queries, writing};
use crate::error::refuse;
use crate::packing::Json;
use crate::{Library, Result, account_name};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Settings {
    /// The name on the person's own changes.
    pub author: String,
    /// Whether the file is written after every edit, with pending changes showing.
    pub write_through: bool,
}

impl Library {
    pub fn settings(&self) -> Result<Settings> {
        let author = self.setting("author")?.unwrap_or_else(account_name);
        Ok(Settings { author, write_through: self.writes_through()? })
    }

    pub fn set_settings(&self, settings: &Settings) -> Result<()> {
        if settings.author.trim().is_empty() {
            return refuse("Give the author a name.");
        }
        let transaction = writing(&self.connection)?;
        self.set_setting("author", &settings.author.trim())?;
        self.set_setting("write_through", &settings.write_through)?;
        Ok(transaction.commit()?)
    }

    /// A value that some part of the program keeps under its own name, such as the window's open tabs.
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let sql = "SELECT value FROM settings WHERE name = ?";
        self.connection.optional(sql, [name], |row| Ok(row.get::<_, Json<T>>(0)?.0))
    }

    pub fn set_setting(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.connection
            .run("INSERT OR REPLACE INTO settings VALUES (?, ?)", params![name, Json(value)])
            .map(drop)
    }

    pub(crate) fn writes_through(&self) -> Result<bool> {
        Ok(self.setting("write_through")?.unwrap_or(false))
    }
}
