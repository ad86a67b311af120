//! Conversations with the agent, and their turns. What a request and an entry hold is the agent's business.

use rusqlite::{Connection, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::database::{Queries, writing};
use crate::packing::Json;
use crate::person::now;
use crate::{ConversationId, DocumentId, Library, LibraryError, Result, TurnId};

pub struct StoredConversation<R> {
    pub id: ConversationId,
    /// Of its last turn, or else of its creation.
    pub time: String,
    pub first_request: Option<R>,
}

pub struct StoredTurn<R, E> {
    pub id: TurnId,
    pub time: String,
    /// `None` once the turn has been erased with a document's history.
    pub request: Option<R>,
    pub entries: Vec<E>,
}

impl Library {
    pub fn create_conversation(&self) -> Result<ConversationId> {
        self.connection.value("INSERT INTO conversations (time) VALUES (?) RETURNING id", [now()])
    }

    /// The most recently used first.
    pub fn stored_conversations<R: DeserializeOwned>(&self) -> Result<Vec<StoredConversation<R>>> {
        let sql = "SELECT id, time, (
                       SELECT request FROM turns WHERE conversation = conversations.id AND request NOT NULL
                       ORDER BY id LIMIT 1
                   ) FROM conversations ORDER BY time DESC, id DESC";
        self.connection.all(sql, [], |row| {
            let (id, time, request): (_, _, Option<Json<R>>) = row.try_into()?;
            Ok(StoredConversation { id, time, first_request: request.map(|Json(request)| request) })
        })
    }

    pub fn has_conversation(&self, id: ConversationId) -> Result<bool> {
        self.connection.value("SELECT EXISTS (SELECT 1 FROM conversations WHERE id = ?)", [id])
    }

    /// The changes that it proposed stay pending.
    pub fn delete_conversation(&self, id: ConversationId) -> Result<()> {
        let transaction = writing(&self.connection)?;
        transaction.run("DELETE FROM conversations WHERE id = ?", [id])?;
        self.forget(&id.to_string())?;
        Ok(transaction.commit()?)
    }

    /// Returns its id and time.
    pub fn begin_turn(&self, id: ConversationId, request: &impl Serialize) -> Result<(TurnId, String)> {
        let (transaction, time) = (writing(&self.connection)?, now());
        if transaction.run("UPDATE conversations SET time = ? WHERE id = ?", params![time, id])? == 0 {
            return Err(LibraryError::UnknownConversation(id));
        }
        let sql = "INSERT INTO turns (conversation, time, request) VALUES (?, ?, ?) RETURNING id";
        let turn = transaction.value(sql, params![id, time, Json(request)])?;
        transaction.commit()?;
        Ok((turn, time))
    }

    /// A turn that was erased or deleted while it ran takes no more, since they could quote what was erased.
    pub fn add_entry(&self, turn: TurnId, entry: &impl Serialize) -> Result<()> {
        let sql =
            "INSERT INTO entries (turn, entry) SELECT id, ? FROM turns WHERE id = ? AND request NOT NULL";
        self.connection.run(sql, params![Json(entry), turn]).map(drop)
    }

    /// Notes that the turn has seen text of these documents, so that erasing their history reaches it.
    pub fn mention(&self, turn: TurnId, documents: &[DocumentId]) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO mentions
                   SELECT turns.id, documents.id FROM turns, documents WHERE turns.id = ? AND documents.id = ?";
        let transaction = writing(&self.connection)?;
        for document in documents {
            transaction.run(sql, params![turn, document])?;
        }
        Ok(transaction.commit()?)
    }

    /// Gives changes to the turn, taking them from any earlier one.
    pub fn claim_changes(&self, turn: TurnId, document: DocumentId, changes: &[&str]) -> Result<()> {
        let sql = "REPLACE INTO proposals SELECT ?, ?, id FROM turns WHERE id = ?";
        let transaction = writing(&self.connection)?;
        for change in changes {
            transaction.run(sql, params![document, change, turn])?;
        }
        Ok(transaction.commit()?)
    }

    /// Pending or not, by document.
    pub fn claimed_changes(&self, turn: TurnId) -> Result<Vec<(DocumentId, String)>> {
        let sql = "SELECT document, change FROM proposals WHERE turn = ? ORDER BY document";
        self.connection.all(sql, [turn], |row| row.try_into())
    }

    /// The oldest first.
    pub fn stored_turns<R: DeserializeOwned, E: DeserializeOwned>(
        &self,
        id: ConversationId,
    ) -> Result<Vec<StoredTurn<R, E>>> {
        let sql = "SELECT id, time, request FROM turns WHERE conversation = ? ORDER BY id";
        let turns: Vec<(TurnId, String, Option<Json<R>>)> =
            self.connection.all(sql, [id], |row| row.try_into())?;
        let filled = |(id, time, request): (TurnId, String, Option<Json<R>>)| {
            let sql = "SELECT entry FROM entries WHERE turn = ? ORDER BY id";
            let entries = self.connection.all(sql, [id], |row| Ok(row.get::<_, Json<E>>(0)?.0))?;
            Ok(StoredTurn { id, time, request: request.map(|Json(request)| request), entries })
        };
        turns.into_iter().map(filled).collect()
    }
}

/// Blanks the turns that saw the document, and the later ones of their conversations, which saw those.
pub(crate) fn erase_quotes(connection: &Connection, document: DocumentId) -> Result<()> {
    connection.run(
        "UPDATE turns SET request = NULL WHERE id IN (
             SELECT later.id FROM mentions JOIN turns AS seen ON seen.id = turn
             JOIN turns AS later ON later.conversation = seen.conversation AND later.id >= seen.id
             WHERE document = ? AND seen.request NOT NULL
         )",
        [document],
    )?;
    connection.run("DELETE FROM entries WHERE turn IN (SELECT id FROM turns WHERE request IS NULL)", [])?;
    // A model writes their titles.
    connection.run("DELETE FROM selections WHERE instr(request, ?)", [Json(document)]).map(drop)
}
