"""Released rules give the released games, move for move. The digests are those of karty 0.1.0."""

import hashlib

import pytest

import karty

SHORT = {"max_turns": 190}
TABLES = [
    ("random random random", {}, "2491b3e33433"),
    ("heuristic random", {}, "30ef7e60248b"),
    ("heuristic heuristic heuristic heuristic", SHORT, "220629b4aa75"),
    (
        "heuristic random random",
        SHORT | {"jokers": 2, "stairs": True, "queen": "plain", "five_cancels": True},
        "3f2be2d3b848",
    ),
    (
        "random heuristic random heuristic random",
        SHORT
        | {"multiple": "no-pairs", "play_on": True, "spade_king": "back-resume", "answer": "any"},
        "cd10f5822e4f",
    ),
    (
        "random heuristic random",
        SHORT
        | {"multiple": "single", "waiting_players": "passed-over", "jack_lasts": "next", "decks": 2}
        | {"ace_lasts": "covered", "plain_kings_cancel": True, "answer": "same-rank"}
        | {"play_drawn": False, "first_card_saves": False},
        "bbb5ef602abe",
    ),
    ("expert:40 heuristic", {"max_turns": 100}, "798a913a2e17"),
]


@pytest.mark.parametrize(("table", "rules", "digest"), TABLES, ids=[each[2] for each in TABLES])
def test_a_seed_gives_the_released_games(table, rules, digest, tmp_path):
    games, record = 6 if "expert" in table else 40, tmp_path / "games.jsonl"
    karty.simulate("makao", table.split(), games, 1, rules=rules, jobs=1, record=record)
    moves = [line for line in record.read_text().splitlines(True) if '"format"' not in line]
    assert hashlib.sha256("".join(moves).encode()).hexdigest().startswith(digest)
