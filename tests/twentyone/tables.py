"""Tables that several tests of twenty-one play."""

from hypothesis import strategies as st

from karty.catalogue.twentyone import TwentyOne
from karty.core.streams import Stream
from karty.twentyone import BLACKJACK, OCZKO, Card, Rules, TabulatedPlayer, View
from karty.twentyone.cards import total_of

GAME = TwentyOne("oczko", OCZKO)
SOFT_BLACKJACK = BLACKJACK.changed({"soft_aces": True})

KNOWN_ANSWERS = [
    (OCZKO, "limit:17 limit:20", [0.521841492, 0.336520027]),
    (OCZKO, "counting limit:17", [0.490568976, 0.548624414]),
    (OCZKO, "random cautious", [0.099159614, 0.918096951]),
    (OCZKO, "optimal optimal", [0.475384113, 0.650522504]),
    (OCZKO, "limit:15 limit:17 limit:19", [0.307152856, 0.399019555, 0.414434594]),
    (BLACKJACK, "croupier sleeper", [0.673385137, 0.326614863]),
    (BLACKJACK, "coin random", [0.616403599, 0.637528799]),
    (BLACKJACK, "counting croupier", [0.511544149, 0.528258840]),
    (SOFT_BLACKJACK, "croupier limit:15", [0.542736983, 0.506092231]),
]
"""Each seat's chance of a point, computed by separate programs from the text of the rules."""


class Chaser(TabulatedPlayer):
    """Uses all three of its numbers."""

    def wants_card_at(self, total, best, seat):
        return total < best or total < 17 - seat % 4


def seat(names):
    """Players from their names on the command line; `chaser` too."""
    makers = {built_in.name: built_in.make for built_in in GAME.built_ins} | {"chaser": Chaser}
    split = [name.split(":") for name in names.split()]
    return [makers[name](*map(int, arguments)) for name, *arguments in split]


def cards(text, rules=OCZKO):
    return tuple(Card.parse(card, rules) for card in text.split())


def view_of(hand, earlier, seats):
    """What the seat after the `earlier` hands sees in Oczko."""
    *hands, own = map(cards, [*earlier, hand])
    *totals, total = (total_of(each, OCZKO) for each in (*hands, own))
    place = len(earlier)
    return View(place, seats, own, total, tuple(hands), tuple(totals), place, OCZKO, Stream(0))


def any_rules(lowest_pips=1):
    pips = st.integers(lowest_pips, 21)
    switch = st.booleans()
    return st.builds(
        Rules,
        jack=pips,
        queen=pips,
        king=pips,
        ace=st.just(11) | pips,
        open_cards=switch,
        soft_aces=switch,
        persian_eye=switch,
    )


SIMPLE_NAMES = st.integers(0, 23).map("limit:{}".format) | st.sampled_from(
    ["counting", "random", "coin", "croupier", "cautious", "sleeper", "chaser"]
)
