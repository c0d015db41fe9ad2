-- Format 4 adds this table to format 3. An earlier folder is read as if it were empty.
CREATE TABLE {schema}.reasons (     -- Without a row, a fault's reason is shown as it is stored.
    entrant INTEGER NOT NULL,
    reason TEXT NOT NULL,           -- the reason in English, as the faults table has it
    message TEXT NOT NULL,          -- a JSON list of the English, the code and the parameters
    PRIMARY KEY (entrant, reason)
);
