//! Stores trees: each file as it was read once, and every later state as a patch.

use std::sync::Arc;

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use thalabus_document::{Dialect, Document, Ids, Node, Numbering, Patch};
use thalabus_formats::{Format, Source};

use crate::database::Queries;
use crate::packing::{compress, decompress, pack, unpack};
use crate::{DocumentId, DocumentInfo, LibraryError, Result, Snapshot};

/// Patches may add up to this many bytes more than the one that their chain starts with. So loading
/// stays quick, and starting again from the base at most doubles what edits take up.
const CHAIN_ALLOWANCE: i64 = 64 << 10;
/// What applying even the smallest patch counts as.
const PATCH_COST: i64 = 512;

pub(crate) type StateId = i64;

/// A file as it was read. Its tree is stored, so that no later reader has to give the same one.
pub(crate) struct Base {
    pub id: i64,
    pub document: Document,
    pub source: Arc<Source>,
}

#[derive(Serialize, Deserialize)]
struct StoredTree {
    dialect: Dialect,
    ids: Ids,
    numbering: Arc<Numbering>,
    root: Arc<Node>,
}

/// A base that is ready to store, so that the work is done before the write lock is taken.
pub(crate) struct PackedBase {
    base: Base,
    tree: Vec<u8>,
    bytes: Vec<u8>,
}

impl PackedBase {
    pub fn new(source: Source, document: Document) -> Self {
        let Document { dialect, root, ids, numbering, .. } = document.clone();
        let (tree, bytes) = (pack(&StoredTree { dialect, ids, numbering, root }), compress(source.bytes()));
        Self { base: Base { id: 0, document, source: source.into() }, tree, bytes }
    }

    /// Returns the state that equals the base.
    pub fn store(self, connection: &Connection, owner: DocumentId) -> Result<State> {
        let id = connection.value(
            "INSERT INTO bases (document, tree) VALUES (?, ?) RETURNING id",
            params![owner, self.tree],
        )?;
        connection.run("INSERT INTO sources VALUES (?, ?)", params![id, self.bytes])?;
        let base = Arc::new(Base { id, ..self.base });
        Tree { document: base.document.clone(), base }.store(connection, None)
    }
}

impl Base {
    fn load(connection: &Connection, id: i64, format: Format) -> Result<Self> {
        let packed: Vec<u8> = connection.value("SELECT tree FROM bases WHERE id = ?", [id])?;
        let StoredTree { dialect, ids, numbering, root } = unpack(&packed)?;
        let document = Document { dialect, original: root.clone(), root, ids, numbering };
        let bytes: Vec<u8> = connection.value("SELECT bytes FROM sources WHERE base = ?", [id])?;
        Ok(Self { id, document, source: Arc::new(Source::open(format, decompress(&bytes)?)?) })
    }
}

/// A document, with the base that its spans point into.
#[derive(Clone)]
pub(crate) struct Tree {
    pub base: Arc<Base>,
    pub document: Document,
}

#[derive(Clone)]
pub(crate) struct State {
    pub id: StateId,
    pub tree: Tree,
    allowance: i64,
}

impl Tree {
    pub fn with(&self, document: Document) -> Self {
        Self { base: self.base.clone(), document }
    }

    pub fn snapshot(&self, info: &DocumentInfo) -> Snapshot {
        Snapshot { info: info.clone(), document: self.document.clone(), source: self.base.source.clone() }
    }

    pub fn has_content_of(&self, other: &Self) -> bool {
        self.base.id == other.base.id && self.document.root == other.document.root
    }

    /// Stores what differs from `near`, or else from the base.
    pub fn store(self, connection: &Connection, near: Option<&State>) -> Result<State> {
        let following = near.filter(|near| near.tree.base.id == self.base.id && near.allowance > 0);
        let from = following.map_or(&self.base.document, |parent| &parent.tree.document);
        let patch = pack(&Patch::between(from, &self.document));
        let allowance = match following {
            Some(parent) => parent.allowance - patch.len() as i64 - PATCH_COST,
            None => CHAIN_ALLOWANCE + patch.len() as i64,
        };
        let id = connection.value(
            "INSERT INTO states (base, parent, allowance, patch) VALUES (?, ?, ?, ?) RETURNING id",
            params![self.base.id, following.map(|parent| parent.id), allowance, patch],
        )?;
        Ok(State { id, tree: self, allowance })
    }
}

impl State {
    /// Starts from one of `known` where it can, and then shares nodes with it.
    pub fn load(connection: &Connection, id: StateId, format: Format, known: &[&Self]) -> Result<Self> {
        let mut patches: Vec<(StateId, i64, Vec<u8>)> = Vec::new();
        let mut next = id;
        let mut state = loop {
            if let Some(&state) = known.iter().find(|state| state.id == next) {
                break state.clone();
            }
            let sql = "SELECT base, parent, allowance, patch FROM states WHERE id = ?";
            let row = connection.optional(sql, [next], |row| row.try_into())?;
            let (base, parent, allowance, patch): (i64, Option<StateId>, i64, Vec<u8>) =
                row.ok_or_else(|| LibraryError::damaged("a state is missing"))?;
            patches.push((next, allowance, patch));
            match parent {
                Some(parent) if parent < next => next = parent,
                Some(_) => return Err(LibraryError::damaged("a state follows itself")),
                None => {
                    let base = match known.iter().find(|state| state.tree.base.id == base) {
                        Some(state) => state.tree.base.clone(),
                        None => Arc::new(Base::load(connection, base, format)?),
                    };
                    break Self { id, tree: Tree { document: base.document.clone(), base }, allowance };
                }
            }
        };
        for (id, allowance, patch) in patches.into_iter().rev() {
            let document = unpack::<Patch>(&patch)?.apply(state.tree.document);
            let document = document.ok_or_else(|| LibraryError::damaged("a patch does not fit"))?;
            state = Self { id, tree: Tree { base: state.tree.base, document }, allowance };
        }
        Ok(state)
    }
}
