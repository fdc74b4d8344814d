-- A delivery is one reminder on one channel. Times are Unix seconds.
CREATE TABLE deliveries (
    id       TEXT NOT NULL,
    channel  TEXT NOT NULL,
    kind     TEXT NOT NULL,
    title    TEXT NOT NULL,
    due      INTEGER NOT NULL,
    state    TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    next_try INTEGER NOT NULL,
    error    TEXT NOT NULL,
    PRIMARY KEY (id, channel)
) STRICT;
