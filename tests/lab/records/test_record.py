from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from karty import KartyError
from karty.catalogue import game_named
from karty.core.match import Shuffle
from karty.core.streams import GameStreams
from karty.lab.records import Record, RecordedFault, parse_records
from karty.makao import Card, Rules, State
from tests.lab.records.games import play_randomly, recorded


@st.composite
def tables(draw):
    name = draw(st.sampled_from(["makao", "makao", "oczko", "blackjack"]))
    game, options = game_named(name), {}
    for option in game.rules.options():
        low, high = option.bounds or (0, 0)
        values = option.choices or range(low, min(high, low + 7) + 1)
        options[option.name] = draw(st.sampled_from(values))
    if name == "makao":
        options["max_turns"] = draw(st.sampled_from([7, 150]))
        options["stairs"] &= options["multiple"] == "any"
    seats = draw(st.integers(game.seats[0], 6))
    try:
        game.check_table(game.rules.changed(options), seats)
    except KartyError:
        assume(False)
    rounds = 1 if name == "makao" else draw(st.integers(1, 3))
    seed = draw(st.integers(0, 2**64 - 1))
    return {"name": name, "seats": seats, "rounds": rounds, "seed": seed, **options}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(tables())
def test_record_and_replay_agree_over_random_house_rules(table):
    record = recorded(**table)
    assert list(parse_records(record.text())) == [record]
    *earlier, match = record.steps()
    assert len(earlier) == len(record.actions())
    assert (tuple(match.log), match.outcome()) == (record.log, record.outcome)


@pytest.mark.parametrize("table", [{"seats": 4, "hand_size": 10}, {"name": "oczko", "rounds": 9}])
def test_a_resumed_game_goes_on_as_the_unbroken_one(table):
    whole = recorded(number=3, **table)
    shuffles = [at for at, entry in enumerate(whole.log) if isinstance(entry, Shuffle)]
    assert len(shuffles) > 2
    (part,) = parse_records(recorded(number=3, steps=shuffles[1] + 1, **table).text())
    assert part.outcome is None
    assert whole.text().startswith(part.text())
    match = part.resume()
    for twin in (match.copy(), match):
        assert tuple(play_randomly(twin, GameStreams(1, 3)).log) == whole.log


def test_later_shuffles_come_from_the_given_shuffler():
    class Reversing:
        def shuffle(self, cards):
            cards.reverse()

    match = recorded("oczko", seats=1, rounds=2, steps=0).resume(Reversing())
    match.apply("stand")
    match.apply("take")
    assert list(map(str, match.hands[0])) == ["AS"]


def test_a_seat_with_a_fault_scores_nothing_and_is_last():
    winner = recorded(seats=3).outcome.scores.index(1)
    record = recorded(seats=3, faults=[RecordedFault(winner, "timeout", 4, "over 1 s")])
    assert record.outcome.scores == (0, 0, 0)
    assert record.outcome.places[winner] == 3
    assert list(parse_records(record.text())) == [record]


def test_only_a_record_with_a_viewpoint_or_a_stand_in_is_of_format_2():
    plain = recorded(faults=[RecordedFault(0, "crash", 4)])
    stood_in = recorded(faults=[RecordedFault(0, "crash", 4, stand_in="heuristic")])
    for record, version in [(plain, 1), (stood_in, 2), (replace(plain, viewpoint=0), 2)]:
        assert record.text().startswith(f'{{"format": {version},')
        assert list(parse_records(record.text())) == [record]
    with pytest.raises(KartyError, match="The viewpoint"):
        list(parse_records(replace(plain, viewpoint=9).text()))


def test_a_custom_card_class_is_refused_with_the_reason():
    class Seven(Card):
        pass

    rules = Rules(cards={"7": Seven})
    with pytest.raises(KartyError, match="custom card class Seven cannot be recorded"):
        Record.of(game_named("makao"), rules, "ab", State.deal(2, rules))


def test_any_name_stays_on_its_line():
    names = ['a\n"b\u2028', "c\udcff"]
    record = Record.of(game_named("makao"), Rules(), names, State.deal(2))
    (read,) = parse_records(record.text().encode())
    assert read.players == (names[0], "c?")
