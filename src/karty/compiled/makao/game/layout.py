"""The records that compiled Makao works on: the rules, a game, and what a seat sees of it."""

import numpy as np

from karty.core.cards import FACES, RANKS, SUITS
from karty.makao.cards import codes
from karty.makao.engine import actions
from karty.makao.engine.view import COUNTERS
from karty.makao.rules import MOST_JOKERS, SEATS

JOKER = codes.JOKER
NO_CARD = -1
FACE_COUNT = len(FACES)
MOST_SEATS = SEATS[-1]
MOST_CARDS = 2 * (FACE_COUNT + MOST_JOKERS)

DEMANDS = actions.DEMANDS
"""A demand is its place here: 0 is none, then come the ranks and the suits."""
FIRST_RANK, FIRST_SUIT = DEMANDS.index(RANKS[0]), DEMANDS.index(SUITS[0])
PENALTY, WAIT = len(DEMANDS), len(DEMANDS) + 1
"""With the demands, these are the situations in which a turn can start."""

ACTION_NUMBERS = {action: number for number, action in enumerate(actions.TURN_ACTIONS)}
FIRST_NAMED_JOKER = FACE_COUNT
FIRST_ASK = ACTION_NUMBERS[actions.ASKS[None]]
END, PASS = ACTION_NUMBERS[actions.END], ACTION_NUMBERS[actions.PASS]
NO_ACTION = len(ACTION_NUMBERS)

START, FURTHER, DRAWN, DEMAND, OVER = range(5)
"""The phases of `karty.makao.engine.turn.Phase`, in its order, and the end of the game."""


def numbers(names: str) -> list[tuple[str, type]]:
    return [(name, np.int64) for name in names.split()]


RULES = np.dtype(
    [
        ("fits", np.int64, (WAIT + 1, FACE_COUNT)),  # by situation and top card
        ("joins", np.int64, (2, FACE_COUNT)),  # by whether a rank is demanded, and last card
        ("follows", np.int64, FACE_COUNT),  # by card: those that it fits when just played
        ("demands", np.int64, FACE_COUNT),  # a set of demands, by card
        # The fields of each card's `Effect`.
        *[(name, np.int32, FACE_COUNT) for name in ("draw", "wait", "whos_next", "skip")],
        *[(name, np.int8, FACE_COUNT) for name in ("cancels", "reverses", "rank", "suit")],
        ("seat_at", np.int8, 3 * MOST_SEATS),  # by a number of a seat that may be off the table
        ("pack", np.uint8, MOST_CARDS),
        *numbers("pack_size seats hand_size decks jokers max_turns draw_limit"),
        # Sets of cards. `rare_cards` do more than to add to draws and waits, cancel, or go back.
        *numbers("faces starters rare_cards ordinary_cards battle_cards attacking_cards"),
        *numbers("rank_askers suit_askers wild_cards open_cards wait_cards cancel_cards"),
        *numbers("stairs any_number no_pairs resumes hits_waiting jack_lasts_round ace_lasts_next"),
        *numbers("play_drawn first_card_saves play_on waits_add first_card_acts restocks has_call"),
    ],
    align=True,
)

SLOTS = 8
"""Of so many cards of each hand, the oldest, it is remembered what they are unlikely to be."""

KNOWLEDGE = np.dtype(
    [
        *numbers("pile pile_doubles pile_jokers pile_size"),
        ("just_passed", np.int64),  # the seat, while its drawn card may be the next one played
        ("slots", np.int64, MOST_SEATS),  # how many of `unlikely` are in use
        ("unlikely", np.int64, (MOST_SEATS, SLOTS)),  # all that it could have been played as
        ("surprises", np.int64, MOST_SEATS),  # cards played that show a pass to have been by choice
    ],
    align=True,
)
"""What anyone can learn from the history."""

OBSERVATION = np.dtype(
    [
        *numbers("hand doubles jokers"),  # the cards held at least once, and those held twice
        *numbers("playable joker_names"),  # the cards that may be played now, or named
        *numbers("seat phase played drawn top top_is_joker out"),
        *numbers("draw wait whos_next rank suit skip"),
        *numbers(" ".join(COUNTERS)),
        ("sizes", np.int64, MOST_SEATS),
        ("waits", np.int64, MOST_SEATS),
        ("finished", np.int64, MOST_SEATS),  # 1 for the first to go out; 0 while playing
        ("known", KNOWLEDGE),  # only if the game `keeps_knowledge`
    ],
    align=True,
)
"""All that the seat on turn may know. It is the only part of a game that a player is given."""

MEMORY = np.dtype([("rng", np.uint64), ("run_ends_on", np.int64)], align=True)
"""What a compiled player keeps for itself: its stream, and the heuristic's plan."""

GAME = np.dtype(
    [
        ("seen", OBSERVATION),
        ("memories", MEMORY, MOST_SEATS),
        ("hands", np.int64, MOST_SEATS),
        ("doubles", np.int64, MOST_SEATS),
        ("jokers", np.int64, MOST_SEATS),
        ("dealing", np.uint64),
        *numbers("decisions is_at_limit keeps_knowledge"),
        ("trace", np.int64),  # the address of its `TRACE`, or 0 if it keeps none
        # The stock is stock[next_card:stock_end]. Up to `unshuffled_end` it is shuffled lazily.
        *numbers("next_card unshuffled_end stock_end"),
        ("stock", np.uint8, 2 * MOST_CARDS),  # with room for buried cards
    ],
    align=True,
)
