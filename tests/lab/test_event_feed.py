import pytest

from karty.lab.event_feed import EventFeed
from tests.lab.records.games import recorded


@pytest.mark.parametrize(("name", "rounds"), [("makao", 1), ("oczko", 4), ("blackjack", 4)])
@pytest.mark.parametrize("seen_by", [(), (1,), (0, 1, 2)])
def test_the_news_add_up_to_what_the_seats_may_see(name, rounds, seen_by):
    steps = recorded(name, seats=3, rounds=rounds, steps=60).steps()
    feed, told = EventFeed(next(steps), seen_by), []
    for match in steps:
        told += feed.news().events
        assert told == match.events(seen_by)


def test_the_score_is_right_whichever_way_a_replay_is_stepped(karty):
    karty("play oczko croupier -n 8 --seed 2 --record game", typed="n\n" * 8)

    def scores(output):
        return [line for line in output.splitlines() if line.startswith("Score")]

    whole = scores(karty("replay game").out)
    jumped = scores(karty("replay game --step", typed="12\n4\n14\n").out)
    assert len(set(whole)) > 3
    assert jumped == [whole[5], whole[1], whole[6]]
