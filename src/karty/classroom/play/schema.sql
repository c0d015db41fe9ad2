PRAGMA application_id = 1264677497;
PRAGMA user_version = 1;

CREATE TABLE contest (
    karty TEXT NOT NULL,            -- the release that began it
    game TEXT NOT NULL,
    rules TEXT NOT NULL,            -- JSON
    seed TEXT NOT NULL,             -- it may not fit in SQLite's integers
    table_size INTEGER NOT NULL,
    games_each INTEGER NOT NULL,
    limits TEXT NOT NULL,           -- JSON
    all_loaded INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0
);

CREATE TABLE entrants (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    games INTEGER NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    slowest REAL NOT NULL DEFAULT 0
);

CREATE TABLE schedule (
    first_game INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    entrants TEXT NOT NULL          -- JSON
);

CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    entrants TEXT NOT NULL,         -- JSON, by seat
    scores TEXT NOT NULL,           -- JSON, by seat
    decisions INTEGER NOT NULL,
    moves TEXT NOT NULL             -- seat, action, seat, action...
);

CREATE TABLE faults (
    entrant INTEGER NOT NULL,
    game INTEGER,                   -- NULL if it did not load
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    traceback TEXT NOT NULL,
    output TEXT NOT NULL,
    position TEXT NOT NULL,
    step INTEGER NOT NULL
);
