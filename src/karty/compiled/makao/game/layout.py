"""This module lays out the NumPy records of compiled Makao: rules, game and observation."""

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
"""All the demands. The kernel uses their indices: 0 is none, then come the ranks and the suits."""
FIRST_RANK, FIRST_SUIT = DEMANDS.index(RANKS[0]), DEMANDS.index(SUITS[0])
PENALTY, WAIT = len(DEMANDS), len(DEMANDS) + 1
"""The numbers of two situations in which a turn can start. The demands are the other ones."""

ACTION_NUMBERS = {action: number for number, action in enumerate(actions.TURN_ACTIONS)}
FIRST_NAMED_JOKER = FACE_COUNT
FIRST_ASK = ACTION_NUMBERS[actions.ASKS[None]]
END, PASS = ACTION_NUMBERS[actions.END], ACTION_NUMBERS[actions.PASS]
NO_ACTION = len(ACTION_NUMBERS)
"""The value that stands for no action. It is also the number of actions."""

START, FURTHER, DRAWN, DEMAND, OVER = range(5)
"""The phases of `karty.makao.engine.turn.Phase`, in its order, and the end of the game."""


def int64_fields(names: str) -> list[tuple[str, type]]:
    """Return a dtype's `int64` fields with these names, which are separated by spaces."""
    return [(name, np.int64) for name in names.split()]


RULES = np.dtype(
    [
        # The set of cards that may open a turn, by situation and top card.
        ("fits", np.int64, (WAIT + 1, FACE_COUNT)),
        # The set of cards that may be added to a move, by whether a rank is demanded and last card.
        ("joins", np.int64, (2, FACE_COUNT)),
        ("follows", np.int64, FACE_COUNT),  # for each card, the newly played cards that it fits on
        ("demands", np.int64, FACE_COUNT),  # for each card, the set of demands that it may make
        # These are the fields of each card's `Effect`.
        *[(name, np.int32, FACE_COUNT) for name in ("draw", "wait", "whos_next", "skip")],
        *[(name, np.int8, FACE_COUNT) for name in ("cancels", "reverses", "rank", "suit")],
        # `seat_at[MOST_SEATS + n]` is `n % seats`, also for a negative `n`.
        ("seat_at", np.uint8, 3 * MOST_SEATS),
        ("pack", np.uint8, MOST_CARDS),  # the code of every card, before the shuffle
        *int64_fields("pack_size seats hand_size decks jokers max_turns draw_limit"),
        # These are sets of cards. `faces` are all but the jokers, and `starters` may start the
        # pile. `rare_cards` do more than add to draws and waits, or cancel them.
        # `wild_cards` go on anything, and anything goes on `open_cards`.
        *int64_fields("faces starters rare_cards ordinary_cards battle_cards attacking_cards"),
        *int64_fields("rank_askers suit_askers wild_cards open_cards wait_cards cancel_cards"),
        # These are flags for house rules. `compile_rules._options` shows the option behind each.
        *int64_fields(
            "stairs any_number no_pairs resumes hits_waiting jack_lasts_round ace_lasts_next"
        ),
        *int64_fields(
            "play_drawn first_card_saves play_on waits_add first_card_acts restocks has_call"
        ),
    ],
    align=True,
)
"""The rules for one number of seats, as `compile_rules` computes them."""

SLOTS = 8
"""The number of each hand's oldest cards for which `KNOWLEDGE` keeps an `unlikely` set."""

KNOWLEDGE = np.dtype(
    [
        *int64_fields("pile pile_doubles pile_jokers pile_size"),
        ("just_passed", np.int64),  # the seat whose drawn card may be the next one played, or -1
        ("slots", np.int64, MOST_SEATS),  # the number of each seat's `unlikely` sets in use
        # Each held card is unlikely to be any card that would have fitted when its seat passed.
        ("unlikely", np.int64, (MOST_SEATS, SLOTS)),
        ("surprises", np.int64, MOST_SEATS),  # the plays that showed a pass to be voluntary
    ],
    align=True,
)
"""The facts that any player can learn from the game's history."""

OBSERVATION = np.dtype(
    [
        *int64_fields("hand doubles jokers"),  # the cards held at least once, and those held twice
        *int64_fields("playable joker_names"),  # the legal cards, and the legal names for a joker
        # `seat` and `top` are unsigned, which spares Numba's test for a negative index. A single
        # byte would be slower to read back. Alignment still gives each of them eight bytes.
        ("seat", np.uint32),
        *int64_fields("phase played drawn"),  # `played` counts this turn's cards
        ("top", np.uint32),
        *int64_fields("top_is_joker out"),  # `out` counts the finished seats
        *int64_fields("draw wait whos_next rank suit skip"),  # the pending effect
        *int64_fields(" ".join(COUNTERS)),
        ("sizes", np.int64, MOST_SEATS),  # the number of cards in each hand
        ("waits", np.int64, MOST_SEATS),  # the turns that each seat must still miss
        ("finished", np.int64, MOST_SEATS),  # each seat's place in going out, or 0 if it plays on
        ("known", KNOWLEDGE),  # This is valid only if the game's `keeps_knowledge` is set.
    ],
    align=True,
)
"""All that the seat on turn may know. It is the only part of a game that a player is given."""

MEMORY = np.dtype([("rng", np.uint64), ("run_ends_on", np.int64)], align=True)
"""A compiled player's own state: its random stream, and the last card of the heuristic's run."""

GAME = np.dtype(
    [
        ("seen", OBSERVATION),
        ("memories", MEMORY, MOST_SEATS),
        ("hands", np.int64, MOST_SEATS),  # the set of cards that each seat holds at least once
        ("doubles", np.int64, MOST_SEATS),  # the set of cards that each seat holds twice
        ("jokers", np.int64, MOST_SEATS),
        ("dealing", np.uint64),  # the state of the random stream that shuffles the stock
        *int64_fields("decisions is_at_limit keeps_knowledge"),
        ("trace", np.int64),  # the address of the game's `TRACE`, or 0 if it keeps none
        # The stock is stock[next_card:stock_end]. Up to `unshuffled_end` it is shuffled lazily.
        *int64_fields("next_card unshuffled_end stock_end"),
        ("stock", np.uint8, 2 * MOST_CARDS),  # The second half is room for buried cards.
    ],
    align=True,
)
"""The whole state of one game, hidden cards included."""
