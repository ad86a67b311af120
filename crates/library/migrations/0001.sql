-- Released: never edit this file. A change to the schema is a new file with the next number.
-- AUTOINCREMENT keeps an id from being given out twice, which users and caches rely on.
-- Packed values are MessagePack with named fields in an LZ4 frame. Times are RFC 3339, UTC.

CREATE TABLE dossiers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    parent INTEGER REFERENCES dossiers
) STRICT;
CREATE INDEX dossiers_by_parent ON dossiers (parent);

CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    path TEXT NOT NULL UNIQUE,
    dossier INTEGER REFERENCES dossiers,
    summary TEXT NOT NULL,
    modified TEXT NOT NULL
) STRICT;
CREATE INDEX documents_by_dossier ON documents (dossier);

-- A file as it was read: its bytes, and the packed tree that points into them.
CREATE TABLE bases (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    tree BLOB NOT NULL
) STRICT;
CREATE INDEX bases_by_document ON bases (document);

CREATE TABLE sources (
    base INTEGER PRIMARY KEY REFERENCES bases ON DELETE CASCADE,
    bytes BLOB NOT NULL
) STRICT;

-- An immutable tree: a packed patch on its parent or, with no parent, on the base.
-- `allowance` is how many more bytes of patches may follow before a state starts from the base again.
CREATE TABLE states (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    base INTEGER NOT NULL REFERENCES bases ON DELETE CASCADE,
    parent INTEGER,
    allowance INTEGER NOT NULL,
    patch BLOB NOT NULL
) STRICT;
CREATE INDEX states_by_base ON states (base);

-- The present state, and the state that the file holds. Moves by compare-and-swap on `revision`.
CREATE TABLE heads (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    state INTEGER NOT NULL,
    file_state INTEGER NOT NULL,
    file_hash TEXT NOT NULL
) STRICT;

CREATE TABLE versions (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    state INTEGER NOT NULL,
    kind TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (document, number)
) STRICT, WITHOUT ROWID;

-- The undo history. The file columns are set where the step wrote the file.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    label TEXT NOT NULL,
    state_before INTEGER NOT NULL,
    state_after INTEGER NOT NULL,
    file_before INTEGER,
    file_after INTEGER,
    undone INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX steps_by_document ON steps (document, undone);

-- Recorded before a file is replaced. If the file has this hash, the JSON plan is to be carried out.
CREATE TABLE intents (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    file_hash TEXT NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (document, file_hash)
) STRICT;

-- Edits that could not be carried over an outside change. `version` still holds them.
CREATE TABLE conflicts (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    version INTEGER NOT NULL,
    author TEXT NOT NULL,
    text_before TEXT NOT NULL,
    text_after TEXT NOT NULL,
    note TEXT NOT NULL
) STRICT;
CREATE INDEX conflicts_by_document ON conflicts (document);

-- What each conversation has in its memory. Chapter 0 is the whole document.
CREATE TABLE loaded (
    conversation TEXT NOT NULL,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    chapter INTEGER NOT NULL,
    PRIMARY KEY (conversation, document, chapter)
) STRICT, WITHOUT ROWID;

-- Requests for a person to choose documents. Both columns are JSON.
CREATE TABLE selections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    request TEXT NOT NULL,
    answer TEXT
) STRICT;

-- Values are JSON.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
