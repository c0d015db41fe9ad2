import json
import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karty import KartyError
from karty.lab.records import parse_records, read_records
from tests.lab.records.games import recorded

GAME = recorded(max_turns=6)
TEXT = GAME.text()
LINES = TEXT.splitlines()


def with_line(at, **changes):
    lines = LINES.copy()
    lines[at] = json.dumps(json.loads(lines[at]) | changes)
    return "\n".join(lines)


def test_the_stored_record_of_format_1_opens():
    makao, oczko, unfinished = read_records(Path(__file__).with_name("format-1.jsonl"))
    assert makao.players == ("Żaneta", "bot 1", "bot 2")
    assert (makao.rules.jokers, makao.outcome) == (2, ((0, 1, 0), (2, 1, 3), 40, 69, True))
    assert (oczko.faults[0].kind, oczko.outcome) == ("timeout", ((1, 0), (1, 2), 4, 8, False))
    assert (unfinished.game.name, unfinished.outcome) == ("blackjack", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \r\n\r\n"])
def test_a_file_as_people_save_it(tmp_path, encoding, line_end):
    path = tmp_path / "zażółć gęślą.jsonl"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding) * 2)
    assert list(read_records(path)) == [GAME, GAME]


def test_options_may_be_spelt_in_another_way():
    assert list(parse_records(with_line(0, rules={"Max-Turns": "6", "QUEEN": "Wild"}))) == [GAME]


@pytest.mark.parametrize("spelling", [r" \1.0", r' "\1"'])
def test_numbers_may_be_written_as_other_tools_write_them(spelling):
    text = re.sub(r" ([0-9]+)(?=[,}\]])", spelling, TEXT)
    assert text != TEXT
    assert list(parse_records(text)) == [GAME]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_gives_all_that_was_whole(encoding):
    first = recorded("oczko", steps=1).text()
    data = (first + TEXT).encode(encoding)
    for size in range(len(first.encode(encoding)), len(data), 1 if encoding == "utf-8" else 7):
        warned = []
        read = "".join(each.text() for each in parse_records(data[:size], warn=warned.append))
        left = data[:size].decode(encoding, "replace")
        whole = left[: left.rfind("\n") + 1]
        assert read.startswith(whole)
        assert (first + TEXT).startswith(read)
        is_whole = left.removeprefix(whole).rstrip("\ufffd") in ("", *LINES)
        assert warned or is_whole
        assert not warned or left != whole


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "is empty"),
        (LINES[0][:50], "line 1: The file is cut off in its first line"),
        ("\n".join(LINES[1:]), "line 1: A game must begin with its header"),
        (TEXT + LINES[1], f"line {len(LINES) + 1}: A game must begin"),
        (TEXT.replace("}\n", "\n", 2), "line 1: Each line of a record is one whole JSON object"),
        (TEXT + "hello", "'hello' is not"),
        (TEXT.encode("cp1250"), "line 1: .* UTF-8 or UTF-16"),
        (with_line(0, format=3, more=1), "format 3, and this karty reads format 2. Upgrade"),
        (with_line(0, game="poker"), "line 1: Unknown game 'poker'"),
        (with_line(0, rules={"jokres": 1}), "line 1: Unknown option 'jokres'"),
        (with_line(0, sede=1), "line 1: .*unknown field `sede`"),
        (with_line(0, players=["a"]), "line 1: Makao is for 2 to 8"),
        (with_line(0, game="oczko", rules={}, rounds=1001), "line 1: .* from 1 to 1,000"),
        (with_line(0, rounds=2), "line 1: The number of rounds"),
        (with_line(0, faults=[{"seat": 2, "kind": "crash"}]), "line 1: The seat of a fault"),
        (with_line(0, shuffles=[]), "line 1: The cards are shuffled here"),
        (with_line(0, shuffles=["2H 2H"]), "line 1: The shuffle names '2H', too often"),
        (with_line(0, shuffles=["2H"]), "line 1: The shuffle lacks 2D"),
        (with_line(1, shuffles=["2H"]), "line 2: The line has a shuffle that"),
        (with_line(1, action="end"), "line 2: Illegal move 'end' by seat 0. There is nothing"),
        (with_line(1, action="fly"), "line 2: 'fly' is not an action"),
        (with_line(1, seat=1), "line 2: Illegal move .* not your turn"),
        (with_line(1, seat=-1), "line 2: There is no seat -1"),
        (with_line(-1, turns=1), f"line {len(LINES)}: Wrong result: .* turns 6, not 1"),
        (f"{LINES[0]}\n{LINES[-1]}", "line 2: Wrong result: the game is not over"),
        ('{"format": ' + "[" * 10**6, "line 1: The line is nested too deeply"),
        ("x" * (10 * 2**20 + 1), "line 1: The line is longer than the limit of 10 MB"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_record_is_reported_with_its_line(data, reason):
    with pytest.raises(KartyError, match=reason):
        list(parse_records(data))


def test_a_file_that_cannot_be_read(tmp_path):
    for path in (tmp_path / "none", tmp_path):
        with pytest.raises(KartyError, match="Cannot read the record"):
            list(read_records(path))


def test_only_picks_a_game_by_its_number():
    games = [recorded("oczko", number=number) for number in (4, 5, 6)]
    assert list(parse_records("".join(game.text() for game in games), only=5)) == [games[1]]


def test_memory_does_not_grow_with_the_number_of_games(tmp_path):
    def peak(games):
        path = tmp_path / "games.jsonl"
        path.write_text(recorded("oczko").text() * games, encoding="utf-8")
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_records(path)) == games
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) < peak(100) + 200_000


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@st.composite
def damaged(draw):
    if draw(st.booleans()):
        at = draw(st.sampled_from([0, 0, 1, 2, -1]))
        field = draw(st.sampled_from([*json.loads(LINES[at]), "faults", "shuffles"]))
        return with_line(at, **{field: draw(JSON)})
    start = draw(st.integers(0, len(TEXT)))
    data = TEXT.encode()
    return data[:start] + draw(st.binary(max_size=5)) + data[start + draw(st.integers(0, 40)) :]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(damaged() | st.binary())
def test_the_parser_round_trips_or_raises_a_karty_error(data):
    try:
        records = list(parse_records(data, warn=print))
    except KartyError:
        return
    assert list(parse_records("".join(record.text() for record in records))) == records
