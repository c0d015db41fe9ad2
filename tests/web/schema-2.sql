-- A database of schema 2, as karty serve wrote it. Never change it: add one for each new schema.
BEGIN TRANSACTION;
CREATE TABLE lines (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    game INTEGER NOT NULL,
    position INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (table_id, game, position)
) WITHOUT ROWID;
INSERT INTO "lines" VALUES('pinned',1,0,'{"format": 1, "game": "prsi", "rules": {"hand_size": 4, "decks": 1, "jokers": 0, "multiple": "single", "stairs": false, "answer": "rank-or-suit", "plain_kings_cancel": false, "five_cancels": false, "spade_king": "back", "waiting_players": "hit", "queen": "wild", "jack_lasts": "round", "ace_lasts": "covered", "play_drawn": false, "first_card_saves": false, "play_on": false, "makao_penalty": 5, "max_turns": 20, "functions": "7: draw 2; A: wait 1; Q: wild, ask suit", "usual_functions": false, "pack": 32, "first_card": "any", "jack_asks": "ordinary", "waits_add": false, "draw_limit": 1, "reshuffle": "when-needed", "call": "none", "hand_size_for_two": 0, "one_deck_seats": 4}, "players": ["Ala", "Ola"], "seed": null, "number": 1, "rounds": 1, "shuffles": ["KC JD 9S 9C AH 7D 8D 8H 8S JH 9D JS AC 10D QC 7H QD AD 8C 10H QH QS 10C 10S 7S AS 7C KH KD KS JC 9H"]}
');
CREATE TABLE tables (id TEXT PRIMARY KEY, seating TEXT NOT NULL, changed REAL NOT NULL);
INSERT INTO "tables" VALUES('pinned','{"game":"prsi","rules":{"hand_size":4,"decks":1,"jokers":0,"multiple":"single","stairs":false,"answer":"rank-or-suit","plain_kings_cancel":false,"five_cancels":false,"spade_king":"back","waiting_players":"hit","queen":"wild","jack_lasts":"round","ace_lasts":"covered","play_drawn":false,"first_card_saves":false,"play_on":false,"makao_penalty":5,"max_turns":20,"functions":"7: draw 2; A: wait 1; Q: wild, ask suit","usual_functions":false,"pack":32,"first_card":"any","jack_asks":"ordinary","waits_add":false,"draw_limit":1,"reshuffle":"when-needed","call":"none","hand_size_for_two":0,"one_deck_seats":4},"rounds":1,"owner":"0f007385b6f9d4b7eeb2748605afe1a984a0a3bfa3f014d09e2a784ce9e5cd1a","players":[{"name":"Ala","identity":"0f007385b6f9d4b7eeb2748605afe1a984a0a3bfa3f014d09e2a784ce9e5cd1a","bot":null,"wins":0,"is_vacated":false},{"name":"Ola","identity":null,"bot":"medium","wins":0,"is_vacated":true}],"number":1,"is_dealt":true,"clock":120,"queue":[{"name":"Ela","identity":"59ae66da6ed3bbc4459e26cbdb0cfff96cfb74742b386dae8bdd429dfe7b1f9c","bot":null,"wins":0,"is_vacated":false}],"wins_of_absent":{},"other_games":{"makao":[{"hand_size":5,"decks":"automatic","jokers":0,"multiple":"any","stairs":true,"answer":"rank-or-suit","plain_kings_cancel":false,"five_cancels":false,"spade_king":"back","waiting_players":"hit","queen":"wild","jack_lasts":"round","ace_lasts":"next","play_drawn":true,"first_card_saves":true,"play_on":false,"makao_penalty":5,"max_turns":1000,"functions":"","usual_functions":true,"pack":52,"first_card":"ordinary","jack_asks":"ordinary","waits_add":true,"draw_limit":1,"reshuffle":"when-needed","call":"makao","hand_size_for_two":0,"one_deck_seats":4},1]},"is_lesson":false}',1.79827790440325307845e+09);
COMMIT;
PRAGMA application_id = 1800881474;
PRAGMA user_version = 2;
