PRAGMA application_id = 1264677497;
PRAGMA user_version = 2;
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
INSERT INTO "contest" VALUES('0.2.0','makao','{"hand_size": 5, "decks": "automatic", "jokers": 0, "multiple": "any", "stairs": false, "answer": "rank-or-suit", "plain_kings_cancel": false, "five_cancels": false, "spade_king": "back", "waiting_players": "hit", "queen": "wild", "jack_lasts": "round", "ace_lasts": "next", "play_drawn": true, "first_card_saves": true, "play_on": false, "makao_penalty": 5, "max_turns": 1000, "functions": "", "usual_functions": true, "pack": 52, "first_card": "ordinary", "jack_asks": "ordinary", "waits_add": true, "draw_limit": 1, "reshuffle": "when-needed", "call": "makao", "hand_size_for_two": 0, "one_deck_seats": 4}','3141592653',2,6,'{"move_seconds": 1.0, "load_seconds": 10.0, "megabytes": 512, "printed_bytes": 100000, "faults": 5}',1,1.67979535999620566144e-01);
CREATE TABLE deals (       -- for rows of the schedule
    first_game INTEGER PRIMARY KEY,
    first_deal INTEGER NOT NULL,    -- without a row, a game's deal has the game's number
    counts_for INTEGER              -- the one entrant for whom further games count
);
INSERT INTO "deals" VALUES(0,0,NULL);
INSERT INTO "deals" VALUES(6,0,NULL);
INSERT INTO "deals" VALUES(12,0,NULL);
CREATE TABLE entrants (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    games INTEGER NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    slowest REAL NOT NULL DEFAULT 0
);
INSERT INTO "entrants" VALUES(0,'ala','2:4d8cf99b877244f144bf916f16831237f7382d9157b2fc7ef3ac1ab5a2a82e55',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(1,'iza','2:f352b2aa826c7a5bdfdbfeff382aee866615f2b6868c8e3edc407e96fd15ab03',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(2,'ola','2:8ea87b89a2a3cd7692cfbb6c9c5af8bd975308d2f69b07d9231b14b594e96008',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(3,'ula','unusable',0,0,0.0,0.0);
INSERT INTO "entrants" VALUES(4,'random','built-in',0,0,0.0,0.0);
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
INSERT INTO "faults" VALUES(3,NULL,'load','Several could be the strategy: a.py:Bot, b.py:Bot. Keep one, or name one, as in --file a.py:Bot.','','','',0);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    entrants TEXT NOT NULL,         -- JSON, by seat
    scores TEXT NOT NULL,           -- JSON, by seat
    decisions INTEGER NOT NULL,
    moves TEXT NOT NULL             -- seat, action, seat, action...
);
INSERT INTO "games" VALUES(0,'[4, 0]','[1, 0]',41,'0 6D 1 8D 0 pass 0 end 1 5D 0 AD 0 AC 0 ask:H 1 KH 0 pass 1 pass 1 JH 1 ask:9 0 9C 1 9S 1 makao:1 0 3S 0 3C 0 end 1 pass 0 4C 1 pass 0 JC 0 ask:none 1 10C 1 end 0 QH 1 AH 1 ask:S 0 pass 1 pass 1 7H 0 7C 1 pass 0 2C 0 makao:0 1 pass 0 pass 0 end 1 pass 0 2D 0 makao:0 1 pass 0 3D');
INSERT INTO "games" VALUES(1,'[0, 4]','[0, 1]',39,'0 9C 0 end 1 5C 1 5S 0 4S 1 pass 0 pass 1 8S 0 8H 1 pass 1 QH 0 3D 1 pass 0 pass 0 AD 0 ask:H 1 4H 0 pass 1 QS 0 10C 0 makao:0 1 JC 1 ask:8 0 pass 1 pass 0 pass 1 2C 0 pass 1 pass 1 2D 0 pass 1 6D 1 makao:1 0 7D 0 end 1 pass 0 7H 1 JH 1 ask:none 1 makao:1 0 9H 1 AH');
INSERT INTO "games" VALUES(2,'[4, 0]','[1, 0]',89,'0 2D 0 end 1 pass 0 2H 1 pass 0 QH 1 JC 1 ask:7 0 pass 1 7D 1 end 0 pass 1 QD 1 end 0 5C 1 QC 0 AH 0 ask:C 1 AD 1 ask:H 0 pass 1 pass 0 pass 1 pass 1 4D 0 pass 1 4S 0 pass 1 KS 0 pass 1 pass 0 KC 1 7C 0 6C 1 pass 0 3C 1 pass 0 9C 0 9D 0 9S 1 9H 0 5H 1 10H 0 10D 0 makao:0 1 pass 0 pass 1 pass 1 JD 1 ask:8 0 pass 1 8H 1 end 0 QS 1 KH 0 pass 1 pass 1 6H 0 7H 0 7S 1 AS 1 end 1 ask:C 0 4C 1 pass 0 pass 1 AC 1 ask:C 0 pass 1 2C 1 makao:1 0 2S 1 pass 0 6S 0 6D 1 8D 1 end 0 pass 1 8S 0 5S 1 10S 0 JS 0 JH 0 ask:9 0 makao:0 1 pass 0 pass 1 3H 0 3D 0 end 0 makao:0 1 pass 0 3S');
INSERT INTO "games" VALUES(3,'[0, 4]','[1, 0]',161,'0 QH 1 QC 0 6S 1 10S 1 10H 1 10D 1 makao:1 0 10C 1 pass 0 pass 1 pass 0 pass 1 pass 1 end 0 pass 1 8C 0 8H 1 pass 0 6H 1 pass 1 3H 0 pass 1 3D 0 pass 1 5D 0 9D 1 pass 0 6D 1 pass 0 JD 0 end 0 ask:7 1 7C 0 7S 1 4S 0 pass 1 AS 1 ask:S 1 makao:1 0 KS 1 pass 0 2S 1 pass 0 pass 1 8S 0 pass 1 QD 0 JC 0 ask:none 1 KC 1 end 0 AC 0 end 0 ask:C 1 pass 0 AH 0 ask:C 1 pass 0 pass 1 JH 1 ask:none 0 pass 1 4H 1 end 0 pass 1 4D 0 pass 1 8D 0 7D 1 7H 0 pass 1 KH 1 makao:1 0 pass 0 2H 1 pass 0 2C 0 end 1 pass 0 3C 1 3S 0 pass 1 JS 1 ask:none 0 QS 1 9H 1 9C 0 6C 1 4C 0 4D 1 pass 0 2D 0 end 0 2H 1 2S 0 pass 1 5S 1 5C 1 end 0 7C 0 end 1 10C 0 pass 0 QD 1 KD 0 KH 1 pass 0 AH 0 ask:D 1 10D 0 7D 0 end 1 9D 0 6D 1 AD 1 ask:C 0 pass 1 5D 1 5H 0 JH 0 ask:7 1 pass 0 7S 0 makao:0 1 6S 0 pass 0 4S 0 makao:0 1 pass 0 pass 0 KS 0 makao:0 1 pass 0 pass 1 10S 1 10H 0 3H 0 makao:0 1 3C 0 pass 1 8C 1 8D 0 QC 1 JD 1 ask:5 1 makao:1 0 JC 0 ask:6 1 pass 0 6H 1 7H 1 makao:1 0 4H 1 pass 0 pass 1 pass 0 pass 0 QH 1 9S 1 makao:1 0 8S 1 pass 1 end 0 AS 0 end 0 ask:C 1 KC 1 makao:1 0 AC 0 ask:C 0 makao:0 1 pass 0 2C');
INSERT INTO "games" VALUES(4,'[4, 0]','[1, 0]',17,'0 8H 1 QH 1 end 0 AC 0 ask:S 1 AD 1 ask:C 0 4C 0 4D 0 makao:0 1 pass 0 pass 0 pass 0 QD 1 6C 0 6H 0 makao:0 1 QS 1 makao:1 0 2S');
INSERT INTO "games" VALUES(5,'[0, 4]','[0, 1]',52,'0 pass 1 6H 0 pass 1 pass 0 pass 0 6S 1 9S 0 7S 1 JS 1 end 1 ask:7 0 pass 1 JC 1 ask:5 0 5S 1 pass 0 4S 0 end 1 pass 0 4C 0 end 1 pass 0 2C 1 pass 0 AC 0 end 0 ask:D 1 8D 1 8S 0 pass 0 2S 1 pass 0 pass 1 3S 0 pass 1 QC 0 4D 0 end 1 pass 0 AD 0 end 0 ask:H 1 pass 0 6D 1 7D 0 pass 0 QH 1 9C 0 8C 1 KC 1 makao:1 0 pass 1 10C');
INSERT INTO "games" VALUES(6,'[4, 1]','[1, 0]',41,'0 6D 1 8D 0 pass 0 end 1 5D 0 AD 0 AC 0 ask:H 1 KH 0 pass 1 pass 1 JH 1 ask:9 0 9C 1 9S 1 makao:1 0 3S 0 3C 0 end 1 pass 0 4C 1 pass 0 JC 0 ask:none 1 10C 1 end 0 QH 1 AH 1 ask:S 0 pass 1 pass 1 7H 0 7C 1 pass 0 2C 0 makao:0 1 pass 0 pass 0 end 1 pass 0 2D 0 makao:0 1 pass 0 3D');
INSERT INTO "games" VALUES(7,'[1, 4]','[0, 1]',39,'0 9C 0 end 1 5C 1 5S 0 4S 1 pass 0 pass 1 8S 0 8H 1 pass 1 QH 0 3D 1 pass 0 pass 0 AD 0 ask:H 1 4H 0 pass 1 QS 0 10C 0 makao:0 1 JC 1 ask:8 0 pass 1 pass 0 pass 1 2C 0 pass 1 pass 1 2D 0 pass 1 6D 1 makao:1 0 7D 0 end 1 pass 0 7H 1 JH 1 ask:none 1 makao:1 0 9H 1 AH');
INSERT INTO "games" VALUES(8,'[4, 1]','[1, 0]',89,'0 2D 0 end 1 pass 0 2H 1 pass 0 QH 1 JC 1 ask:7 0 pass 1 7D 1 end 0 pass 1 QD 1 end 0 5C 1 QC 0 AH 0 ask:C 1 AD 1 ask:H 0 pass 1 pass 0 pass 1 pass 1 4D 0 pass 1 4S 0 pass 1 KS 0 pass 1 pass 0 KC 1 7C 0 6C 1 pass 0 3C 1 pass 0 9C 0 9D 0 9S 1 9H 0 5H 1 10H 0 10D 0 makao:0 1 pass 0 pass 1 pass 1 JD 1 ask:8 0 pass 1 8H 1 end 0 QS 1 KH 0 pass 1 pass 1 6H 0 7H 0 7S 1 AS 1 end 1 ask:C 0 4C 1 pass 0 pass 1 AC 1 ask:C 0 pass 1 2C 1 makao:1 0 2S 1 pass 0 6S 0 6D 1 8D 1 end 0 pass 1 8S 0 5S 1 10S 0 JS 0 JH 0 ask:9 0 makao:0 1 pass 0 pass 1 3H 0 3D 0 end 0 makao:0 1 pass 0 3S');
INSERT INTO "games" VALUES(9,'[1, 4]','[1, 0]',161,'0 QH 1 QC 0 6S 1 10S 1 10H 1 10D 1 makao:1 0 10C 1 pass 0 pass 1 pass 0 pass 1 pass 1 end 0 pass 1 8C 0 8H 1 pass 0 6H 1 pass 1 3H 0 pass 1 3D 0 pass 1 5D 0 9D 1 pass 0 6D 1 pass 0 JD 0 end 0 ask:7 1 7C 0 7S 1 4S 0 pass 1 AS 1 ask:S 1 makao:1 0 KS 1 pass 0 2S 1 pass 0 pass 1 8S 0 pass 1 QD 0 JC 0 ask:none 1 KC 1 end 0 AC 0 end 0 ask:C 1 pass 0 AH 0 ask:C 1 pass 0 pass 1 JH 1 ask:none 0 pass 1 4H 1 end 0 pass 1 4D 0 pass 1 8D 0 7D 1 7H 0 pass 1 KH 1 makao:1 0 pass 0 2H 1 pass 0 2C 0 end 1 pass 0 3C 1 3S 0 pass 1 JS 1 ask:none 0 QS 1 9H 1 9C 0 6C 1 4C 0 4D 1 pass 0 2D 0 end 0 2H 1 2S 0 pass 1 5S 1 5C 1 end 0 7C 0 end 1 10C 0 pass 0 QD 1 KD 0 KH 1 pass 0 AH 0 ask:D 1 10D 0 7D 0 end 1 9D 0 6D 1 AD 1 ask:C 0 pass 1 5D 1 5H 0 JH 0 ask:7 1 pass 0 7S 0 makao:0 1 6S 0 pass 0 4S 0 makao:0 1 pass 0 pass 0 KS 0 makao:0 1 pass 0 pass 1 10S 1 10H 0 3H 0 makao:0 1 3C 0 pass 1 8C 1 8D 0 QC 1 JD 1 ask:5 1 makao:1 0 JC 0 ask:6 1 pass 0 6H 1 7H 1 makao:1 0 4H 1 pass 0 pass 1 pass 0 pass 0 QH 1 9S 1 makao:1 0 8S 1 pass 1 end 0 AS 0 end 0 ask:C 1 KC 1 makao:1 0 AC 0 ask:C 0 makao:0 1 pass 0 2C');
INSERT INTO "games" VALUES(10,'[4, 1]','[1, 0]',17,'0 8H 1 QH 1 end 0 AC 0 ask:S 1 AD 1 ask:C 0 4C 0 4D 0 makao:0 1 pass 0 pass 0 pass 0 QD 1 6C 0 6H 0 makao:0 1 QS 1 makao:1 0 2S');
INSERT INTO "games" VALUES(11,'[1, 4]','[0, 1]',52,'0 pass 1 6H 0 pass 1 pass 0 pass 0 6S 1 9S 0 7S 1 JS 1 end 1 ask:7 0 pass 1 JC 1 ask:5 0 5S 1 pass 0 4S 0 end 1 pass 0 4C 0 end 1 pass 0 2C 1 pass 0 AC 0 end 0 ask:D 1 8D 1 8S 0 pass 0 2S 1 pass 0 pass 1 3S 0 pass 1 QC 0 4D 0 end 1 pass 0 AD 0 end 0 ask:H 1 pass 0 6D 1 7D 0 pass 0 QH 1 9C 0 8C 1 KC 1 makao:1 0 pass 1 10C');
INSERT INTO "games" VALUES(12,'[4, 2]','[1, 0]',99,'0 6D 1 5D 0 pass 0 end 1 8D 0 AD 0 AC 0 ask:H 1 KH 0 pass 1 pass 1 JH 1 ask:9 0 9C 1 9S 1 makao:1 0 3S 0 3C 0 end 1 pass 0 4C 1 pass 0 JC 0 ask:none 1 JD 1 ask:10 0 pass 1 10S 1 end 0 QH 1 6S 0 pass 1 KS 0 pass 1 pass 0 KD 1 9D 0 2D 0 end 1 pass 0 2C 1 pass 0 7C 0 7H 1 8H 1 end 0 4H 1 4S 0 pass 1 pass 1 pass 1 8S 0 pass 1 8C 0 pass 1 6C 0 pass 0 QS 1 10H 1 end 0 10D 1 10C 0 pass 1 pass 0 pass 1 pass 1 KC 0 pass 1 pass 0 pass 0 end 1 pass 0 QD 1 2S 0 2H 1 3H 0 3D 1 pass 0 4D 1 4S 0 pass 1 JS 1 ask:5 1 5C 1 end 0 5H 1 2H 0 pass 1 10H 0 9H 1 QC 0 8S 1 5S 0 7S 1 pass 0 QH 0 makao:0 1 AD 1 end 1 ask:H 0 AS');
INSERT INTO "games" VALUES(13,'[2, 4]','[0, 1]',51,'0 9H 0 end 1 pass 1 8H 0 pass 0 QH 1 5C 1 5S 0 4S 1 pass 0 pass 0 4H 1 pass 0 pass 1 pass 1 QS 0 6D 1 pass 1 AD 1 ask:D 0 3D 1 pass 0 pass 1 7D 0 7H 1 AH 1 ask:D 0 pass 0 5D 1 pass 1 2D 0 pass 1 2C 0 pass 1 JC 1 ask:none 0 JH 0 end 0 ask:6 1 pass 0 6H 1 KH 0 pass 1 pass 0 QC 1 2S 0 pass 1 7S 1 makao:1 0 10S 0 end 1 8S');
INSERT INTO "games" VALUES(14,'[4, 2]','[1, 0]',12,'0 2D 0 end 1 pass 0 2H 1 pass 0 QH 1 8H 0 AH 0 ask:C 0 makao:0 1 7C 1 end 0 9C');
INSERT INTO "games" VALUES(15,'[2, 4]','[1, 0]',19,'0 7S 1 QC 0 8H 1 10H 1 10D 1 10S 1 makao:1 0 10C 1 pass 0 QH 0 makao:0 1 AS 1 ask:C 1 makao:1 0 pass 1 pass 1 4S 1 makao:1 0 pass 1 pass 0 KS 0 makao:0 1 pass 0 6S');
INSERT INTO "games" VALUES(16,'[4, 2]','[0, 1]',18,'0 8H 1 QS 1 end 0 AC 0 ask:S 1 AD 1 ask:C 0 4C 0 4D 0 makao:0 1 pass 0 pass 0 pass 0 QD 1 5C 0 pass 1 6C 1 makao:1 0 6H 1 QH');
INSERT INTO "games" VALUES(17,'[2, 4]','[0, 1]',33,'0 pass 1 6H 0 pass 1 pass 0 pass 0 6S 1 9S 0 4S 0 end 1 pass 0 4D 0 end 1 pass 0 4C 1 pass 0 AC 0 ask:S 1 JS 1 end 1 ask:7 0 7S 1 JC 1 ask:5 0 5S 0 makao:0 1 pass 0 pass 0 QC 0 makao:0 1 AD 1 ask:H 0 pass 1 7D 1 makao:1 0 pass 1 8D');
CREATE TABLE grading (
    rivals INTEGER NOT NULL,        -- so many of the last entrants are the fixed rivals
    scale TEXT                      -- as --grades takes it
);
INSERT INTO "grading" VALUES(1,'2=0;');
CREATE TABLE schedule (
    first_game INTEGER PRIMARY KEY,
    games INTEGER NOT NULL,
    entrants TEXT NOT NULL          -- JSON
);
INSERT INTO "schedule" VALUES(0,6,'[0, 4]');
INSERT INTO "schedule" VALUES(6,6,'[1, 4]');
INSERT INTO "schedule" VALUES(12,6,'[2, 4]');
CREATE TABLE timings (     -- in place of the totals in entrants
    entrant INTEGER NOT NULL,
    entrants TEXT NOT NULL,         -- JSON: all at the table
    games INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    seconds REAL NOT NULL,
    slowest REAL NOT NULL
);
INSERT INTO "timings" VALUES(0,'[0, 4]',1,16,6.45418699923538952134e-03,3.52682699985962244682e-03);
INSERT INTO "timings" VALUES(4,'[0, 4]',1,17,1.61484099999142927117e-03,2.95234000077471137046e-04);
INSERT INTO "timings" VALUES(0,'[0, 4]',1,16,3.89753200079212547279e-03,5.28555000073538394644e-04);
INSERT INTO "timings" VALUES(4,'[0, 4]',1,17,1.18882200058578746393e-03,1.98985999759315745905e-04);
INSERT INTO "timings" VALUES(0,'[0, 4]',1,36,6.47624399925916804932e-03,3.89848999930109130218e-04);
INSERT INTO "timings" VALUES(4,'[0, 4]',1,34,1.72952000093573587946e-03,2.05076000383996870368e-04);
INSERT INTO "timings" VALUES(0,'[0, 4]',1,67,8.30910499871606589294e-03,2.39537999732419848442e-04);
INSERT INTO "timings" VALUES(4,'[0, 4]',1,63,2.36265400144475279375e-03,1.20844999855762580409e-04);
INSERT INTO "timings" VALUES(0,'[0, 4]',2,27,3.43702999907691264525e-03,2.61310000041703460738e-04);
INSERT INTO "timings" VALUES(4,'[0, 4]',2,27,0.000987049001196283,1.11919000119087286293e-04);
INSERT INTO "timings" VALUES(1,'[1, 4]',1,16,5.55320299963568686507e-03,3.32655600004727602936e-03);
INSERT INTO "timings" VALUES(4,'[1, 4]',1,17,5.9721899970099912025e-04,6.19470001765876077115e-05);
INSERT INTO "timings" VALUES(1,'[1, 4]',1,16,2.78482399926360812969e-03,5.02723999943555099889e-04);
INSERT INTO "timings" VALUES(4,'[1, 4]',1,17,0.000530867000179569,6.18200001554214395582e-05);
INSERT INTO "timings" VALUES(1,'[1, 4]',1,36,4.94799199941553524695e-03,4.92894999752024887129e-04);
INSERT INTO "timings" VALUES(4,'[1, 4]',1,34,1.22820900196529692038e-03,1.00645999737025704234e-04);
INSERT INTO "timings" VALUES(1,'[1, 4]',3,94,1.10966580009517201688e-02,0.000417792999996891);
INSERT INTO "timings" VALUES(4,'[1, 4]',3,90,3.00045899984979769214e-03,1.31749000047420850023e-04);
INSERT INTO "timings" VALUES(2,'[2, 4]',1,42,8.94817500147837563417e-03,3.44679299996641930192e-03);
INSERT INTO "timings" VALUES(4,'[2, 4]',1,41,1.42010699892125558108e-03,6.21709996266872622072e-05);
INSERT INTO "timings" VALUES(2,'[2, 4]',1,21,3.85783399906358681619e-03,6.40690999716753140091e-04);
INSERT INTO "timings" VALUES(4,'[2, 4]',1,22,7.67877999805932631716e-04,7.98329997451219242066e-05);
INSERT INTO "timings" VALUES(2,'[2, 4]',1,4,1.38401700041868025436e-03,0.000891490999947564);
INSERT INTO "timings" VALUES(4,'[2, 4]',1,5,2.6054199997815885581e-04,1.06717000107892090454e-04);
INSERT INTO "timings" VALUES(2,'[2, 4]',3,28,3.52509499953157501295e-03,2.51538000156870111823e-04);
INSERT INTO "timings" VALUES(4,'[2, 4]',3,28,9.65715998063387814909e-04,1.00904999726481037214e-04);
COMMIT;
