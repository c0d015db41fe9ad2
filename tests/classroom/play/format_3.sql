-- A tournament as karty 0.3.0 stored it. This file may never change.
PRAGMA application_id = 1264677497;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE aliases (     -- Without rows, the aliases are derived from the seed.
    name TEXT PRIMARY KEY,
    alias TEXT NOT NULL
);
INSERT INTO "aliases" VALUES('broken','Azure Badger');
INSERT INTO "aliases" VALUES('crasher','Grey Lark');
INSERT INTO "aliases" VALUES('Łucja','Indigo Eagle');
CREATE TABLE begun (       -- Without a row, the tournament was begun in format 1 or 2.
    format INTEGER NOT NULL
);
INSERT INTO "begun" VALUES(3);
CREATE TABLE choices (
    entrant INTEGER NOT NULL,
    entrants TEXT NOT NULL,         -- a JSON list of all the entrants at the table
    chooser TEXT NOT NULL,          -- 'own', or the built-in class that chose for the entrant
    moves INTEGER NOT NULL
);
INSERT INTO "choices" VALUES(1,'[1, 2]','own',3);
INSERT INTO "choices" VALUES(2,'[1, 2]','own',23);
INSERT INTO "choices" VALUES(2,'[2, 3]','own',15);
INSERT INTO "choices" VALUES(2,'[2, 3]','own',18);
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
INSERT INTO "contest" VALUES('0.3.0','makao','{"hand_size": 5, "decks": "automatic", "jokers": 0, "multiple": "any", "stairs": false, "answer": "rank-or-suit", "plain_kings_cancel": false, "five_cancels": false, "spade_king": "back", "waiting_players": "hit", "queen": "wild", "jack_lasts": "round", "ace_lasts": "next", "play_drawn": true, "first_card_saves": true, "play_on": false, "makao_penalty": 5, "max_turns": 1000, "functions": "", "usual_functions": true, "pack": 52, "first_card": "ordinary", "jack_asks": "ordinary", "waits_add": true, "draw_limit": 1, "reshuffle": "when-needed", "call": "makao", "hand_size_for_two": 0, "one_deck_seats": 4}','18446744073709551615',2,4,'{"move_seconds": 1.0, "load_seconds": 10.0, "megabytes": 512, "printed_bytes": 100000, "faults": 2}',1,7.60598701999697368592e-01);
CREATE TABLE deals (       -- A row adds details to a row of the schedule.
    first_game INTEGER PRIMARY KEY,
    first_deal INTEGER NOT NULL,    -- Without a row, a game's deal has the game's number.
    counts_for INTEGER              -- the one entrant for whom further games count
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
INSERT INTO "entrants" VALUES(0,'broken','3:65edf3af72c7bbfed06cc57b8b0829fba5ad113f63cb136cbd7c1c4d974a998d',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(1,'crasher','3:bcd05a017581da6d6d870928ee13f05ab4c756ac34f49d3c1f4da1463f998073',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(2,'Łucja','3:84cb3f3a4e14e4a3befde397e41391ce18388b0de5817445dec421acd4ee2185',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(3,'random','built-in',0,0,0.0,0.0);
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
INSERT INTO "faults" VALUES(0,NULL,'load','Cannot load broken.py: SyntaxError: invalid syntax','Traceback (most recent call last):
  File "broken.py", line 1
    class
         ^
SyntaxError: invalid syntax','','',0);
INSERT INTO "faults" VALUES(1,0,'crash','raised AssertionError','Traceback (most recent call last):
  File "crasher.py", line 6, in best_move
    assert len(cards) == 5
           ^^^^^^^^^^^^^^^
AssertionError','','seat 1 holds 3S 5S 6C 8S 9C QD; top card 2H; pending: draw 2; hand sizes [4, 6]',9);
INSERT INTO "faults" VALUES(1,1,'crash','raised AssertionError','Traceback (most recent call last):
  File "crasher.py", line 6, in best_move
    assert len(cards) == 5
           ^^^^^^^^^^^^^^^
AssertionError','','seat 0 holds 3C 5D 6D 9H 10S KS; top card QH; pending: nothing; hand sizes [6, 4]',2);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    entrants TEXT NOT NULL,         -- a JSON list of the entrants' numbers, by seat
    scores TEXT NOT NULL,           -- a JSON list of the scores, by seat
    decisions INTEGER NOT NULL,
    moves TEXT NOT NULL             -- the seats and their actions, as in '0 7H 1 pass'
);
INSERT INTO "games" VALUES(0,'[2, 1]','[1, 0]',1017,'0 4S 1 pass 0 pass 1 pass 1 QS 0 7H 1 pass 0 pass 0 2H 1 pass 0 pass 0 KH 1 pass 0 pass 1 pass 1 end 0 pass 1 pass 1 end 0 pass 0 AH 0 ask:C 1 pass 0 pass 0 3H 1 pass 0 3C 1 pass 0 5C 1 pass 0 8C 0 end 1 pass 0 8D 1 pass 1 end 0 9D 0 makao:0 1 pass 1 end 0 pass 1 pass 0 pass 1 pass 1 end 0 pass 0 9H 1 pass 0 5H 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 1 end 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 1 end 0 pass 0 3H 1 pass 0 pass 0 KH 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass');
INSERT INTO "games" VALUES(1,'[1, 2]','[0, 1]',86,'0 pass 1 QH 0 pass 0 end 1 7D 0 pass 0 end 1 pass 0 pass 0 end 1 pass 0 pass 1 pass 0 pass 1 pass 1 AD 1 ask:H 0 pass 1 pass 1 JD 1 ask:6 0 pass 1 6H 0 pass 1 3H 0 pass 1 pass 1 10H 0 pass 1 pass 0 pass 0 end 1 pass 0 pass 0 end 1 pass 0 pass 1 pass 0 pass 0 end 1 pass 0 pass 0 end 1 pass 0 pass 1 pass 1 5H 0 pass 1 5C 0 pass 1 8C 0 pass 1 JC 1 end 1 ask:9 0 pass 1 JS 1 ask:9 0 pass 1 9S 0 pass 0 end 1 2S 1 end 0 pass 1 2C 0 pass 1 KC 1 end 0 pass 1 AC 1 ask:D 1 makao:1 0 pass 1 pass 0 pass 1 pass 1 QH 0 pass 0 end 1 KD 1 makao:1 0 pass 1 pass 1 JD 1 ask:6 1 makao:1 0 pass 1 6H');
INSERT INTO "games" VALUES(4,'[3, 2]','[1, 0]',14,'0 QS 1 4D 0 4S 1 pass 0 7S 0 pass 0 end 1 8S 0 QD 1 10C 0 AC 0 ask:D 0 makao:0 1 KD 1 makao:1 0 3D');
INSERT INTO "games" VALUES(5,'[2, 3]','[0, 1]',40,'0 5H 1 pass 0 KH 1 pass 0 pass 1 10H 1 10S 0 7S 1 7C 0 6C 1 KC 0 pass 1 JC 1 end 1 ask:7 0 pass 1 JS 1 ask:none 0 9S 1 8S 0 3S 1 pass 0 pass 1 2S 1 end 0 2D 1 2C 1 2H 0 pass 1 9H 0 4H 1 pass 0 QC 0 end 1 AC 1 ask:C 0 8C 1 10C 1 makao:1 0 10D 1 6D');
INSERT INTO "games" VALUES(6,'[3, 2]','[0, 1]',42,'0 8C 0 8D 1 pass 0 pass 1 pass 0 pass 0 end 1 pass 0 3D 1 3C 0 pass 1 10C 0 5C 0 5D 1 5S 0 AS 0 ask:D 1 AC 1 ask:C 0 JC 0 end 0 ask:5 1 pass 0 JH 0 ask:10 1 pass 0 pass 0 end 1 4H 1 end 0 4S 1 4C 0 pass 1 9C 1 QD 1 end 1 2S 1 makao:1 0 2H 1 pass 1 2C 1 makao:1 0 pass 1 QH');
INSERT INTO "games" VALUES(7,'[2, 3]','[1, 0]',35,'0 9S 1 10S 0 7S 1 JS 1 ask:6 0 pass 1 pass 0 5S 1 5H 0 pass 1 8H 1 8D 1 makao:1 0 8C 1 pass 0 pass 1 pass 0 pass 0 4C 1 4D 0 pass 1 10D 1 makao:1 1 pass 1 QC 1 makao:1 0 KS 1 pass 0 pass 0 6S 1 AS 1 end 1 ask:H 0 6H 1 3H 0 3D 0 makao:0 1 pass 0 7D');
CREATE TABLE grading (
    rivals INTEGER NOT NULL,        -- the number of fixed rivals, who are the last entrants
    scale TEXT                      -- the grading scale, in the form that --grades takes
);
INSERT INTO "grading" VALUES(0,NULL);
CREATE TABLE schedule (
    first_game INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    entrants TEXT NOT NULL          -- a JSON list of the entrants' numbers
);
INSERT INTO "schedule" VALUES(0,2,'[1, 2]');
INSERT INTO "schedule" VALUES(2,2,'[1, 3]');
INSERT INTO "schedule" VALUES(4,2,'[2, 3]');
INSERT INTO "schedule" VALUES(6,2,'[2, 3]');
CREATE TABLE timings (     -- These rows replace the totals in the entrants table.
    entrant INTEGER NOT NULL,
    entrants TEXT NOT NULL,         -- a JSON list of all the entrants at the table
    games INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    seconds REAL NOT NULL,
    slowest REAL NOT NULL
);
INSERT INTO "timings" VALUES(1,'[1, 2]',2,5,7.04074100212892517447e-03,2.78317899937974289059e-03);
INSERT INTO "timings" VALUES(2,'[1, 2]',2,544,0.0889324559866509,2.82209800025157164782e-03);
INSERT INTO "timings" VALUES(2,'[2, 3]',2,21,4.90748799711582250893e-03,1.03092800054582767188e-03);
INSERT INTO "timings" VALUES(3,'[2, 3]',2,24,1.23364599494379945099e-03,1.76064000697806477546e-04);
INSERT INTO "timings" VALUES(2,'[2, 3]',2,33,8.14077600261953193694e-03,7.68883999626268632709e-04);
INSERT INTO "timings" VALUES(3,'[2, 3]',2,31,1.31939200582564808428e-03,1.39118999868514947593e-04);
COMMIT;
