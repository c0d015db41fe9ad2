import marshal

import pytest

from karty.catalogue import game_named
from karty.core.streams import GameStreams

TABLES = [
    ("makao", {}, 2),
    ("makao", {"jokers": 3, "stairs": True, "play_on": True, "plain_kings_cancel": True}, 4),
    ("makao", {"hand_size": 10, "decks": 1, "five_cancels": True, "queen": "plain"}, 4),
    ("makao", {"multiple": "no-pairs", "functions": "9: reverse; 10: skip"}, 3),
    ("crazy-eights", {}, 3),
    ("mau-mau", {}, 3),
    ("prsi", {}, 2),
    ("oczko", {}, 3),
    ("blackjack", {"soft_aces": True}, 3),
]


@pytest.mark.parametrize(("name", "options", "seats"), TABLES)
def test_every_view_arrives_as_it_was_sent(name, options, seats):
    game = game_named(name)
    rules = game.rules.changed(options | ({"max_turns": 100} if name == "makao" else {}))
    for number in range(6):
        streams = GameStreams(1, number)
        match, rng = game.start(rules, seats, streams.dealing()), streams.seat(0)
        lines = [(game.wire(rules), game.wire(rules)) for _ in range(seats)]
        while not match.is_over:
            view, (sender, receiver) = match.view(match.seat, rng), lines[match.seat]
            arrived = receiver.decode(marshal.loads(marshal.dumps(sender.encode(view))), rng)
            assert arrived == view
            assert arrived.legal_actions() == match.legal_actions()
            match.apply(rng.choice(match.legal_actions()))
        assert repr(arrived) == repr(view)  # Equal cards may yet be of different classes.
