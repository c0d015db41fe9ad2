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

CREATE TABLE {schema}.reasons (     -- Without a row, a fault's reason is shown as it is stored.
    entrant INTEGER NOT NULL,
    reason TEXT NOT NULL,           -- the reason in English, as the faults table has it
    message TEXT NOT NULL,          -- a JSON list of the English, the code and the parameters
    PRIMARY KEY (entrant, reason)
);
