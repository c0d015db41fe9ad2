-- A database of schema 1, as karty serve wrote it. Never change it: add one for each new schema.
BEGIN TRANSACTION;
CREATE TABLE lines (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    game INTEGER NOT NULL,
    position INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (table_id, game, position)
) WITHOUT ROWID;
INSERT INTO "lines" VALUES('pinned',1,0,'{"format": 1, "game": "makao", "rules": {"hand_size": 2, "decks": "automatic", "jokers": 0, "multiple": "any", "stairs": true, "answer": "rank-or-suit", "plain_kings_cancel": false, "five_cancels": false, "spade_king": "back", "waiting_players": "hit", "queen": "wild", "jack_lasts": "round", "ace_lasts": "next", "play_drawn": true, "first_card_saves": true, "play_on": false, "makao_penalty": 5, "max_turns": 1000}, "players": ["Ala", "Żaneta", "Gucio"], "seed": null, "number": 1, "rounds": 1, "shuffles": ["7H 7S 2C 3C 4C 5C 7D 8D AD 4D JD 7C JC 6S 4S 10S 3D 9D AS QS 5S KC KS QH JS 5H AC 10H 8C 10C 10D 2S 6C 6D KH 2H 8S QC 2D KD 5D 8H QD 9C 9H 9S 3S 6H 3H AH JH 4H"]}
');
INSERT INTO "lines" VALUES('pinned',1,1,'{"seat": 0, "action": "7H"}
');
INSERT INTO "lines" VALUES('pinned',1,2,'{"seat": 0, "action": "7S"}
');
INSERT INTO "lines" VALUES('pinned',1,3,'{"scores": [1, 0, 0], "places": [1, 2, 2], "turns": 1, "decisions": 2}
');
INSERT INTO "lines" VALUES('pinned',2,0,'{"format": 1, "game": "makao", "rules": {"hand_size": 2, "decks": "automatic", "jokers": 0, "multiple": "any", "stairs": true, "answer": "rank-or-suit", "plain_kings_cancel": false, "five_cancels": false, "spade_king": "back", "waiting_players": "hit", "queen": "wild", "jack_lasts": "round", "ace_lasts": "next", "play_drawn": true, "first_card_saves": true, "play_on": false, "makao_penalty": 5, "max_turns": 1000}, "players": ["Żaneta", "Gucio", "Ala"], "seed": null, "number": 2, "rounds": 1, "shuffles": ["7H 7S 2C 3C 4C 5C 7D 8D JS 4D 4H 2D 3H JH 10D 2H JC KS 8C QD AC 9H 2S 6H 10C QS 9D 8H 7C 6D AS 3D AD 5D 10S 5S 9C QC 9S JD AH 6S 5H KH 8S 10H KD 3S 6C KC QH 4S"]}
');
INSERT INTO "lines" VALUES('pinned',2,1,'{"seat": 0, "action": "pass"}
');
CREATE TABLE tables (id TEXT PRIMARY KEY, seating TEXT NOT NULL, changed REAL NOT NULL);
INSERT INTO "tables" VALUES('pinned','{"game":"makao","rules":{"hand_size":2,"decks":"automatic","jokers":0,"multiple":"any","stairs":true,"answer":"rank-or-suit","plain_kings_cancel":false,"five_cancels":false,"spade_king":"back","waiting_players":"hit","queen":"wild","jack_lasts":"round","ace_lasts":"next","play_drawn":true,"first_card_saves":true,"play_on":false,"makao_penalty":5,"max_turns":1000},"rounds":1,"owner":"0f007385b6f9d4b7eeb2748605afe1a984a0a3bfa3f014d09e2a784ce9e5cd1a","players":[{"name":"Żaneta","identity":"b02d22508d85a109b86958458b32f45f216da4c156ac3c850966a851f1b7c197","bot":null,"wins":0},{"name":"Gucio","identity":null,"bot":"easy","wins":0},{"name":"Ala","identity":"0f007385b6f9d4b7eeb2748605afe1a984a0a3bfa3f014d09e2a784ce9e5cd1a","bot":null,"wins":1}],"number":2,"is_dealt":true}',1.79817964334195184712e+09);
COMMIT;
PRAGMA application_id = 1800881474;
PRAGMA user_version = 1;
