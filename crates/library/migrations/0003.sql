-- What the agent is to heed in this dossier, and in those inside it.
ALTER TABLE dossiers ADD COLUMN instructions TEXT NOT NULL DEFAULT '';

-- In `loaded` and `opened`, one of these goes by the name "conversation-{id}".
CREATE TABLE conversations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL
) STRICT;

-- The request is JSON, and NULL once the turn has been erased.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    time TEXT NOT NULL,
    request TEXT
) STRICT;
CREATE INDEX turns_by_conversation ON turns (conversation);

-- What happened in a turn, each stored as it happens. The entry is JSON.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    entry TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_turn ON entries (turn);

-- The documents whose text a turn has seen, and so may quote.
CREATE TABLE mentions (
    turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (turn, document)
) STRICT, WITHOUT ROWID;

-- The turn that made a change, or was the last to amend it.
CREATE TABLE proposals (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    change TEXT NOT NULL,
    turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    PRIMARY KEY (document, change)
) STRICT, WITHOUT ROWID;
CREATE INDEX proposals_by_turn ON proposals (turn);
