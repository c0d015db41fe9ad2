-- What format 3 adds to format 2. An earlier folder is read with these tables empty.
CREATE TABLE {schema}.begun (       -- without a row, it was begun in format 1 or 2
    format INTEGER NOT NULL
);

CREATE TABLE {schema}.aliases (     -- without rows, they follow from the seed
    name TEXT PRIMARY KEY,
    alias TEXT NOT NULL
);

CREATE TABLE {schema}.choices (
    entrant INTEGER NOT NULL,
    entrants TEXT NOT NULL,         -- JSON: all at the table
    chooser TEXT NOT NULL,          -- 'own', or the built-in class that chose for the entrant
    moves INTEGER NOT NULL
);
