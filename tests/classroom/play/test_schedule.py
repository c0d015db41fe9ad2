from collections import Counter
from itertools import combinations

import pytest

from karty.classroom.play.schedule import draw_tables
from karty.classroom.play.seat_cache import MOST_SEATS
from tests.classroom.submissions import contest

TERMS = contest()


def tally(tables, entrants):
    seats, meetings = Counter(), Counter(dict.fromkeys(combinations(entrants, 2), 0))
    for table in tables:
        for number in table.numbers:
            order = table.seating(number, TERMS)
            seats.update(enumerate(order))
            meetings.update(combinations(sorted(order), 2))
    return seats, meetings


@pytest.mark.parametrize(
    ("count", "size", "wanted", "games"),
    [
        (2, 2, 1, 2),
        (30, 2, 100, 116),
        (4, 4, 10, 12),
        (6, 3, 60, 60),
        (7, 3, 9, 9),  # The Fano plane.
        (9, 3, 12, 12),
        (13, 4, 1, 16),
    ],
)
def test_all_meet_equally_often_and_in_every_seat(count, size, wanted, games):
    seats, meetings = tally(draw_tables(range(count), size, wanted, {}, 0), range(count))
    assert seats == {(seat, who): games // size for seat in range(size) for who in range(count)}
    assert set(meetings.values()) == {games * (size - 1) // (count - 1)}


@pytest.mark.parametrize(("count", "size", "wanted"), [(30, 4, 200), (11, 3, 40), (10, 5, 50)])
def test_without_a_perfect_design_pairs_differ_by_one_rotation(count, size, wanted):
    seats, meetings = tally(draw_tables(range(count), size, wanted, {}, 0), range(count))
    assert max(meetings.values()) - min(meetings.values()) == size
    for who in range(count):
        (times,) = {seats[seat, who] for seat in range(size)}
        assert wanted <= times * size < wanted + 2 * size


def test_every_game_has_a_number_of_its_own():
    numbers = [n for table in draw_tables(range(5), 3, 30, {}, 7) for n in table.numbers]
    assert numbers == list(range(7, 7 + len(numbers)))


def test_neighbours_change_between_rotations():
    (table,) = draw_tables(range(4), 4, 400, {}, 0)
    assert len({table.seating(number, TERMS) for number in table.numbers}) == 24


@pytest.mark.parametrize(("size", "spread"), [(2, 0), (3, 3), (4, 8)])
def test_the_games_lost_to_a_disqualification_are_made_up_evenly(size, spread):
    left = [0, 1, 2, 4, 5, 6, 8, 9, 10, 11, 12, 13]
    tables = [t for t in draw_tables(range(14), size, 96, {}, 0) if set(t.group) <= set(left)]
    played = Counter({table.group: table.games for table in tables})
    more = draw_tables(left, size, 96, played, 10**6)
    seats, meetings = tally(tables + more, left)
    assert min(seats.values()) * size >= 96
    assert max(meetings.values()) - min(meetings.values()) <= spread
    played.update({table.group: table.games for table in more})
    assert draw_tables(left, size, 96, played, 10**7) == []


def test_a_large_class_plays_many_tables_for_each_process_started():
    tables, ready, starts = draw_tables(range(300), 2, 598, {}, 0), {}, 0
    for table in tables:
        for who in table.group:
            starts += ready.pop(who, 1)
            ready[who] = 0
        while len(ready) > MOST_SEATS:
            del ready[next(iter(ready))]
    assert len(tables) / starts > 20
