-- Format 2 adds these tables to format 1. A folder of format 1 is read as if they were empty.
CREATE TABLE {schema}.grading (
    rivals INTEGER NOT NULL,        -- the number of fixed rivals, who are the last entrants
    scale TEXT                      -- the grading scale, in the form that --grades takes
);

CREATE TABLE {schema}.deals (       -- A row adds details to a row of the schedule.
    first_game INTEGER PRIMARY KEY,
    first_deal INTEGER NOT NULL,    -- Without a row, a game's deal has the game's number.
    counts_for INTEGER              -- the one entrant for whom further games count
);

CREATE TABLE {schema}.timings (     -- These rows replace the totals in the entrants table.
    entrant INTEGER NOT NULL,
    entrants TEXT NOT NULL,         -- a JSON list of all the entrants at the table
    games INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    seconds REAL NOT NULL,
    slowest REAL NOT NULL
);
