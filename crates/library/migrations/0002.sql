-- The Word document that each conversation has open for the doc_* tools.
CREATE TABLE opened (
    conversation TEXT PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- What one process tells the others. The event is JSON, and only the latest are kept.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    event TEXT NOT NULL
) STRICT;

-- Scripts that wait for a person. `approved` is NULL until they answer.
CREATE TABLE approvals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time TEXT NOT NULL,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    conversation TEXT NOT NULL,
    author TEXT NOT NULL,
    script TEXT NOT NULL,
    approved INTEGER
) STRICT;
