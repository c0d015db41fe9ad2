-- What format 2 adds to format 1. A folder of format 1 is read with these tables empty.
CREATE TABLE {schema}.grading (
    rivals INTEGER NOT NULL,        -- so many of the last entrants are the fixed rivals
    scale TEXT                      -- as --grades takes it
);

CREATE TABLE {schema}.deals (       -- for rows of the schedule
    first_game INTEGER PRIMARY KEY,
    first_deal INTEGER NOT NULL,    -- without a row, a game's deal has the game's number
    counts_for INTEGER              -- the one entrant for whom further games count
);

CREATE TABLE {schema}.timings (     -- in place of the totals in entrants
    entrant INTEGER NOT NULL,
    entrants TEXT NOT NULL,         -- JSON: all at the table
    games INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    seconds REAL NOT NULL,
    slowest REAL NOT NULL
);
