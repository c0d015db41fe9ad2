-- Format 3 adds these tables to format 2. An earlier folder is read as if they were empty.
CREATE TABLE {schema}.begun (       -- Without a row, the tournament was begun in format 1 or 2.
    format INTEGER NOT NULL
);

CREATE TABLE {schema}.aliases (     -- Without rows, the aliases are derived from the seed.
    name TEXT PRIMARY KEY,
    alias TEXT NOT NULL
);

CREATE TABLE {schema}.choices (
    entrant INTEGER NOT NULL,
    entrants TEXT NOT NULL,         -- a JSON list of all the entrants at the table
    chooser TEXT NOT NULL,          -- 'own', or the built-in class that chose for the entrant
    moves INTEGER NOT NULL
);
