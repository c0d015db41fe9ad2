from collections import Counter

import pytest

from karty.core.streams import GameStreams


def test_each_purpose_and_game_has_its_own_stream():
    firsts = {
        stream.random()
        for streams in (GameStreams(seed, number) for seed in range(9) for number in range(9))
        for stream in (streams.dealing(), streams.seat(0), streams.seat(1), streams.decision(0, 0))
    }
    assert len(firsts) == 9 * 9 * 4


def test_every_seating_is_equally_likely():
    counts = Counter(tuple(GameStreams(1, number).seating(3)) for number in range(6000))
    assert len(counts) == 6
    assert all(count == pytest.approx(1000, abs=110) for count in counts.values())


@pytest.mark.parametrize("bounds", [(7,), (3, 9), (10, 0, -3), (10**30,)])
def test_randrange_stays_in_range(bounds):
    stream = GameStreams(1).seat(0)
    drawn = {stream.randrange(*bounds) for _ in range(200)}
    assert all(number in range(*bounds) for number in drawn)
    assert len(drawn) == len(range(*bounds)[:200])
