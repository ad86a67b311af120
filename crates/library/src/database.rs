//! Opens the database and brings its schema up to date.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Params, Row, Transaction, TransactionBehavior};

use crate::{LibraryError, Result};

/// A database's `user_version` counts how many of these it has had.
const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/0001.sql"),
    include_str!("../migrations/0002.sql"),
    include_str!("../migrations/0003.sql"),
];
pub(crate) const FILE: &str = "library.sqlite";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"THLB");
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub(crate) fn open(home: &Path) -> Result<Connection> {
    let unavailable = |error| LibraryError::LibraryUnavailable(format!("{}: {error}", home.display()));
    let mut folder = fs::DirBuilder::new();
    // It holds copies of private documents.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(home).map_err(unavailable)?;

    let connection = Connection::open(home.join(FILE))?;
    connection.busy_timeout(LONGEST_WAIT)?;
    connection.set_prepared_statement_cache_capacity(64);
    let applied = applied_migrations(&connection)?;
    connection
        .execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")?;
    if applied < MIGRATIONS.len() {
        // SQLite does not wait for other processes when it changes the journal mode.
        let lock = fs::File::create(home.join("library.lock")).map_err(unavailable)?;
        lock.lock().map_err(unavailable)?;
        migrate(&connection)?;
    }
    Ok(connection)
}

fn applied_migrations(connection: &Connection) -> Result<usize> {
    let (application, version, tables): (i32, u32, u32) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    if application != APPLICATION_ID && tables > 0 {
        return Err(LibraryError::damaged("it is another program's database"));
    }
    if version as usize > MIGRATIONS.len() {
        return Err(LibraryError::NewerLibrary);
    }
    Ok(version as usize)
}

fn migrate(connection: &Connection) -> Result<()> {
    connection.pragma_update(None, "journal_mode", "WAL")?;
    let transaction = writing(connection)?;
    for migration in &MIGRATIONS[applied_migrations(&transaction)?..] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    Ok(transaction.commit()?)
}

/// Takes the write lock at once: a reader that asks for it later is refused instead of kept waiting.
pub(crate) fn writing(connection: &Connection) -> Result<Transaction<'_>> {
    Ok(Transaction::new_unchecked(connection, TransactionBehavior::Immediate)?)
}

/// Statements through the connection's cache.
pub(crate) trait Queries {
    /// Returns the number of rows changed.
    fn run(&self, sql: &str, parameters: impl Params) -> Result<usize>;

    fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>>;

    fn optional<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(sql, parameters, read)?.pop())
    }

    /// The first column of a row that must exist.
    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, parameters: impl Params) -> Result<T> {
        self.optional(sql, parameters, |row| row.get(0))?
            .ok_or_else(|| LibraryError::damaged("a row is missing"))
    }
}

impl Queries for Connection {
    fn run(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(parameters)?)
    }

    fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(parameters, read)?.collect::<rusqlite::Result<_>>()?)
    }
}
