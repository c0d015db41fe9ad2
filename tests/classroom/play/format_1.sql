PRAGMA application_id = 1264677497;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "contest" VALUES('0.1.0','makao','{"hand_size": 5, "decks": "automatic", "jokers": 1, "multiple": "any", "stairs": false, "answer": "rank-or-suit", "plain_kings_cancel": false, "five_cancels": false, "spade_king": "back", "waiting_players": "hit", "queen": "wild", "jack_lasts": "round", "ace_lasts": "next", "play_drawn": true, "first_card_saves": true, "play_on": false, "makao_penalty": 5, "max_turns": 1000}','18446744073709551615',2,4,'{"move_seconds": 1.0, "load_seconds": 10.0, "megabytes": 512, "printed_bytes": 100000, "faults": 2}',1,3.60989564900000914349e+00);
CREATE TABLE entrants (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    games INTEGER NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    slowest REAL NOT NULL DEFAULT 0
);
INSERT INTO "entrants" VALUES(0,'broken','2d018cb15970097e504e48e2d712bba435d9b93359eda7bc56780970fb34e528',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(1,'crasher','d4711de6258e69111f9ed7fe5f00dc896c36f5beaeb98081c19d40f5d486a53f',4,8,5.0298387000111688394e-02,1.41059689999565307516e-02);
INSERT INTO "entrants" VALUES(2,'Łucja','aa5e54142cfc4ceb3d141acfdb1f7ebb19f933a8c9bebef570bf8a89f3df3d05',6,661,5.86655075000180659117e-01,1.35718849996919743716e-02);
INSERT INTO "entrants" VALUES(3,'random','built-in',6,1122,3.21103569976912694983e-02,8.22639799980606767348e-03);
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
INSERT INTO "faults" VALUES(0,NULL,'load','Cannot load broken.py: SyntaxError: invalid syntax','Traceback (most recent call last):
  File "broken.py", line 1
    class
         ^
SyntaxError: invalid syntax','','',0);
INSERT INTO "faults" VALUES(1,0,'crash','raised AssertionError','Traceback (most recent call last):
  File "crasher.py", line 6, in best_move
    assert len(cards) == 5
           ^^^^^^^^^^^^^^^
AssertionError','','seat 0 holds 3H 6C 7H 8H JC QC; top card 10C; pending: nothing; hand sizes [6, 4]',2);
INSERT INTO "faults" VALUES(1,1,'crash','raised AssertionError','Traceback (most recent call last):
  File "crasher.py", line 6, in best_move
    assert len(cards) == 5
           ^^^^^^^^^^^^^^^
AssertionError','','seat 1 holds 3D 4H 4D 6D 6C 7D 7C 8H 8D 8C QD AD AS; top card 6H; pending: nothing; hand sizes [1, 13]',11);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    entrants TEXT NOT NULL,         -- JSON, by seat
    scores TEXT NOT NULL,           -- JSON, by seat
    decisions INTEGER NOT NULL,
    moves TEXT NOT NULL             -- seat, action, seat, action...
);
INSERT INTO "games" VALUES(0,'[1, 2]','[0, 1]',103,'0 pass 1 10C 0 pass 1 7C 0 pass 1 pass 0 pass 0 end 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 1 QH 0 pass 0 end 1 KH 1 end 0 pass 0 end 1 KD 0 pass 0 end 1 AD 1 ask:H 0 pass 1 pass 0 pass 0 end 1 pass 0 pass 1 pass 1 AH 1 ask:S 0 pass 0 end 1 9H 1 end 0 pass 1 10H 0 pass 0 end 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 0 end 1 pass 0 pass 0 end 1 pass 0 pass 1 pass 1 AH 1 ask:S 0 pass 1 pass 1 QH 0 pass 0 end 1 5S 0 pass 1 9S 1 end 0 pass 1 9C 1 end 0 pass 0 end 1 9D 0 pass 0 end 1 8D 0 pass 1 6D 0 pass 0 end 1 pass 1 QH 0 pass 0 end 1 3S 0 pass 1 4S 0 pass 1 2S 0 pass 1 7S 1 makao:1 0 pass 0 end 1 pass 1 QH 1 makao:1 0 pass 0 end 1 KC');
INSERT INTO "games" VALUES(1,'[2, 1]','[1, 0]',1020,'0 QS 0 end 1 pass 1 9C 0 QC 1 pass 1 KH 0 3H 1 pass 0 6H 0 makao:0 1 pass 0 pass 0 7H 0 makao:0 1 pass 1 end 0 pass 0 5H 0 makao:0 1 pass 0 pass 1 pass 1 end 0 pass 0 5S 1 pass 1 end 0 4S 0 makao:0 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 0 KS 1 pass 0 pass 1 pass 1 end 0 pass 0 *KH 1 pass 1 end 0 9H 1 pass 0 pass 1 pass 0 pass 0 KH 1 pass 0 pass 0 QC 1 pass 1 end 0 JC 0 ask:10 1 pass 0 10C 0 end 1 pass 0 10D 1 pass 0 pass 1 pass 0 pass 0 10C 1 pass 0 AC 0 ask:H 1 pass 0 3C 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass 0 pass 1 pass');
INSERT INTO "games" VALUES(4,'[3, 2]','[0, 1]',116,'0 QC 0 end 1 QD 1 end 0 QS 1 *KH 0 pass 1 2H 0 2S 0 2D 1 pass 0 6D 1 5D 1 end 0 JD 0 ask:9 1 pass 0 pass 1 10D 0 10H 1 4H 0 pass 1 3H 1 end 0 pass 1 3S 0 pass 1 7S 0 7H 1 pass 0 5H 0 5C 1 KC 0 AC 0 AH 0 ask:D 1 pass 1 7D 0 8D 0 end 1 pass 0 KD 1 pass 0 pass 1 pass 0 pass 0 KH 1 pass 0 8H 0 end 1 JH 1 end 1 ask:5 0 pass 1 5S 0 10S 1 JS 1 ask:6 0 pass 1 6C 0 7C 1 2C 0 pass 1 4C 1 end 0 pass 1 4D 0 pass 1 AD 1 ask:C 0 9C 0 end 1 8C 0 8S 1 KS 1 makao:1 0 pass 1 pass 0 9S 0 9H 0 9D 1 pass 0 QH 1 10C 0 JC 0 ask:7 1 pass 0 pass 1 3C 0 3D 1 pass 0 2D 1 2H 0 pass 0 end 1 QD 1 end 0 QC 1 4S 1 end 0 pass 1 6S 0 6H 1 5H 0 7H 1 10H 0 pass 1 QS 1 makao:1 0 8C 0 8D 1 pass 1 KD 1 makao:1 0 pass 1 pass 1 9D 1 makao:1 0 9C 1 4C');
INSERT INTO "games" VALUES(5,'[2, 3]','[0, 1]',18,'0 6C 0 end 1 *10C 1 10D 0 6D 1 JD 1 ask:9 0 pass 1 pass 0 pass 1 QS 1 end 0 AS 0 ask:C 1 AD 1 ask:H 1 makao:1 0 pass 1 QH');
INSERT INTO "games" VALUES(6,'[2, 3]','[0, 1]',123,'0 10C 0 end 1 7C 0 pass 1 5C 1 5D 0 9D 1 pass 0 pass 1 pass 0 pass 0 9S 1 KS 0 2S 1 2C 0 pass 1 pass 0 QH 0 end 1 6S 0 10S 0 end 1 3S 1 makao:1 0 *KS 1 pass 0 8S 0 end 1 QC 1 QS 0 JS 0 ask:8 1 8C 0 8D 0 end 1 KD 0 2D 0 end 1 3D 1 3H 0 2H 1 pass 0 6H 1 5H 0 5S 1 AS 1 AH 1 ask:S 0 pass 1 7H 1 7S 0 7D 1 JD 1 JC 1 end 1 ask:8 0 8H 1 JH 1 ask:6 0 pass 1 6D 0 QD 1 4H 1 4C 0 pass 1 pass 1 pass 1 4S 0 pass 1 pass 0 pass 1 pass 0 pass 0 4D 1 pass 0 pass 1 10D 1 end 0 pass 0 10S 1 10H 0 KH 1 pass 0 pass 0 AH 0 ask:C 1 *AS 1 AD 1 ask:D 0 AC 0 ask:C 1 KC 1 end 0 9C 0 makao:0 1 JC 1 ask:10 0 pass 1 pass 0 3C 0 makao:0 1 3D 0 pass 1 pass 1 end 0 QD 0 end 1 7D 0 QH 1 5C 0 5S 1 9S 1 end 0 pass 1 9H 1 makao:1 0 4H 0 end 1 pass 0 4C 1 pass 0 7C 1 pass 0 2C 0 makao:0 1 2S 1 makao:1 0 pass 1 KS');
INSERT INTO "games" VALUES(7,'[3, 2]','[0, 1]',23,'0 8C 0 end 1 *3C 0 pass 1 5C 1 end 0 KC 0 KS 1 pass 1 2S 0 pass 1 5S 1 end 0 JS 0 end 0 ask:7 1 pass 0 7H 1 5H 0 10H 1 10D 1 makao:1 0 6D 1 3D');
CREATE TABLE schedule (
    first_game INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    entrants TEXT NOT NULL          -- JSON
);
INSERT INTO "schedule" VALUES(0,2,'[1, 2]');
INSERT INTO "schedule" VALUES(2,2,'[1, 3]');
INSERT INTO "schedule" VALUES(4,2,'[2, 3]');
INSERT INTO "schedule" VALUES(6,2,'[2, 3]');
COMMIT;
