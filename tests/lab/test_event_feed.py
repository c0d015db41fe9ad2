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
