-- A record is the JSON of one value of a collection. Its position keeps the order of first writing.
CREATE TABLE records (
    position   INTEGER PRIMARY KEY AUTOINCREMENT,
    collection TEXT NOT NULL,
    id         TEXT NOT NULL,
    body       TEXT NOT NULL,
    UNIQUE (collection, id)
) STRICT;

CREATE TABLE revisions (
    revision   INTEGER PRIMARY KEY,
    at         TEXT NOT NULL,
    action     TEXT NOT NULL,
    request_id TEXT NOT NULL
) STRICT;

CREATE TABLE changes (
    revision   INTEGER NOT NULL REFERENCES revisions,
    collection TEXT NOT NULL,
    id         TEXT NOT NULL,
    before     TEXT,
    after      TEXT,
    UNIQUE (revision, collection, id)
) STRICT;

CREATE TABLE requests (
    id          TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    result      TEXT NOT NULL
) STRICT;
