"""Crazy Eights in lockstep with OpenSpiel's.

For a long run: python -m tests.makao.open_spiel_referee GAMES
"""

import random
import sys
from dataclasses import replace
from functools import cache

import pyspiel

from karty.core.cards import RANKS
from karty.makao import CRAZY_EIGHTS, State

SPECIAL_CARDS = "8: wild, ask suit; Q: skip; A: reverse; 2: draw 2"
SUITS = "CDHS"
DRAW, PASS, FIRST_SUIT, FIRST_DEALER = 52, 53, 54, 52
NO_LIMIT = 10**6


def number_of(card):
    return RANKS.index(card.rank) * len(SUITS) + SUITS.index(card.suit)


def their_action(ours, theirs):
    """A pass draws if there is a card to draw; `end` follows the last draw of a turn."""
    if ours == "pass":
        return DRAW if DRAW in theirs.legal_actions() else PASS
    if ours == "end":
        return PASS
    if ours.startswith("ask:"):
        return FIRST_SUIT + SUITS.index(ours[-1])
    return RANKS.index(ours[:-1]) * len(SUITS) + SUITS.index(ours[-1])


@cache
def their_game(seats, special):
    options = {"players": seats, "reshuffle": True, "use_special_cards": special}
    return pyspiel.load_game("crazy_eights", options | {"max_turns": NO_LIMIT})


@cache
def our_rules(special):
    functions = SPECIAL_CARDS if special else CRAZY_EIGHTS.functions
    return replace(CRAZY_EIGHTS, functions=functions, max_turns=NO_LIMIT)


def same_deal(ours, special):
    seats = len(ours.hands)
    theirs = their_game(seats, special).new_initial_state()
    theirs.apply_action(FIRST_DEALER + seats - 1)
    for cards in [*zip(*ours.hands, strict=True), [ours.top]]:
        for card in cards:
            theirs.apply_action(number_of(card))
    return theirs


def play_in_lockstep(number):
    """Play one game at random on both engines, and return how many steps were compared."""
    seats, special, rng = 2 + number % 7, number % 2 == 1, random.Random(number)
    ours = State.deal(seats, our_rules(special), number)
    theirs, steps = same_deal(ours, special), 0
    # Players who draw as readily as they play empty the stock, but take thousands of steps.
    keenness = 1 if number % 1000 < 14 else 0.15
    while not ours.is_over:
        seat, legal = ours.seat, ours.legal_actions()
        assert seat == theirs.current_player(), (number, steps)
        mapped = sorted(their_action(action, theirs) for action in legal)
        assert mapped == theirs.legal_actions(), (number, steps)
        may_pass = len(legal) == 1 or rng.random() < keenness
        action, held = (
            rng.choice(legal if may_pass or "pass" not in legal else legal[:-1]),
            len(ours.hands[seat]),
        )
        theirs.apply_action(their_action(action, theirs))
        ours.apply(action)
        for card in ours.hands[seat][held:]:
            assert number_of(card) in theirs.legal_actions(), (number, steps)
            theirs.apply_action(number_of(card))
        has_drawn_in_vain = ours.seat != seat and theirs.current_player() == seat
        if has_drawn_in_vain and action == "pass" and theirs.legal_actions() == [PASS]:
            theirs.apply_action(PASS)  # karty asks for no `end` where nothing else is possible.
        steps += 1
    assert theirs.is_terminal(), number
    assert theirs.returns()[ours.out[0]] == 0, number
    return steps


if __name__ == "__main__":
    games = int(sys.argv[1])
    print(f"{games:,} games and {sum(map(play_in_lockstep, range(games))):,} steps agree.")
