"""The two records that compiled Makao works on: the rules, and one game."""

import numpy as np

from karty.core.cards import FACES, RANKS, SUITS
from karty.makao.cards import card
from karty.makao.engine import actions
from karty.makao.rules import MOST_JOKERS, SEATS

JOKER = card.JOKER
FACE_COUNT = len(FACES)
MOST_SEATS = SEATS[-1]
MOST_CARDS = 2 * (FACE_COUNT + MOST_JOKERS)

DEMANDS = actions.DEMANDS
"""A demand is its place here: 0 is none, then come the ranks and the suits."""
FIRST_RANK, FIRST_SUIT = DEMANDS.index(RANKS[0]), DEMANDS.index(SUITS[0])
PENALTY, WAIT = len(DEMANDS), len(DEMANDS) + 1
"""With the demands, these are the situations in which a turn can start."""

FIRST_NAMED_JOKER = FACE_COUNT
FIRST_ASK = actions.TURN_ACTIONS.index(actions.ASKS[None])
END = actions.TURN_ACTIONS.index(actions.END)
PASS = actions.TURN_ACTIONS.index(actions.PASS)

START, FURTHER, DRAWN, DEMAND, OVER = range(5)
"""The phases of `karty.makao.engine.turn.Phase`, in its order, and the end of the game."""


def _numbers(names: str) -> list[tuple[str, type]]:
    return [(name, np.int64) for name in names.split()]


RULES = np.dtype(
    [
        ("fits", np.int64, (WAIT + 1, FACE_COUNT)),  # by situation and top card
        ("joins", np.int64, (2, FACE_COUNT)),  # by whether a rank is demanded, and last card
        ("demands", np.int64, FACE_COUNT),  # a set of demands, by card
        ("draw", np.int8, FACE_COUNT),
        ("wait", np.int8, FACE_COUNT),
        ("whos_next", np.int8, FACE_COUNT),
        ("cancels", np.int8, FACE_COUNT),
        ("pack", np.uint8, MOST_CARDS),
        *_numbers("pack_size seats hand_size decks jokers max_turns"),
        *_numbers("starters battle_cards wild_cards"),  # sets of cards
        *_numbers("any_number no_pairs resumes hits_waiting jack_lasts_round ace_lasts_next"),
        *_numbers("play_drawn first_card_saves play_on"),
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("hands", np.int64, MOST_SEATS),  # the cards held at least once
        ("doubles", np.int64, MOST_SEATS),  # those held twice
        ("jokers", np.int64, MOST_SEATS),
        ("sizes", np.int64, MOST_SEATS),
        ("waits", np.int64, MOST_SEATS),
        ("finished", np.int64, MOST_SEATS),  # 1 for the first to go out; 0 while playing
        ("rngs", np.uint64, MOST_SEATS),
        ("dealing", np.uint64),
        *_numbers("top top_is_joker seat phase played out turns decisions"),
        *_numbers("draw wait whos_next demand demand_turns last_player"),
        *_numbers("playable joker_names"),  # the cards that the seat may play now, or name
        ("run_ends_on", np.int64),  # the heuristic's plan
        # The stock is stock[next_card:stock_end]. Up to `unshuffled_end` it is shuffled lazily.
        *_numbers("next_card unshuffled_end stock_end"),
        ("stock", np.uint8, 2 * MOST_CARDS),  # with room for buried cards
    ],
    align=True,
)
