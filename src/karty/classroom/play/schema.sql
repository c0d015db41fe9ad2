PRAGMA application_id = 1264677497;
PRAGMA user_version = 1;

CREATE TABLE contest (
    karty TEXT NOT NULL,            -- the release that began the tournament
    game TEXT NOT NULL,
    rules TEXT NOT NULL,            -- a JSON object of the house rules
    seed TEXT NOT NULL,             -- The seed may not fit in SQLite's integers.
    table_size INTEGER NOT NULL,
    games_each INTEGER NOT NULL,
    limits TEXT NOT NULL,           -- a JSON object of the limits on each entrant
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
    entrants TEXT NOT NULL          -- a JSON list of the entrants' numbers
);

CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    entrants TEXT NOT NULL,         -- a JSON list of the entrants' numbers, by seat
    scores TEXT NOT NULL,           -- a JSON list of the scores, by seat
    decisions INTEGER NOT NULL,
    moves TEXT NOT NULL             -- the seats and their actions, as in '0 7H 1 pass'
);

CREATE TABLE faults (
    entrant INTEGER NOT NULL,
    game INTEGER,                   -- the game's number, or NULL if the entrant did not load
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    traceback TEXT NOT NULL,
    output TEXT NOT NULL,
    position TEXT NOT NULL,
    step INTEGER NOT NULL
);
