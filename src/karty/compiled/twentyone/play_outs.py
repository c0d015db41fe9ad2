"""This module plays a round of twenty-one out many times, from what one seat has seen of it."""

from functools import lru_cache

import numpy as np

from karty.compiled.jit import Array, Record, entry_point, inner
from karty.compiled.streams import Key
from karty.compiled.twentyone.kernel import kernel_setup
from karty.compiled.twentyone.layout import BATCH, CARDS, ROUNDS
from karty.compiled.twentyone.rounds import begin_rounds, note_totals, play_turns
from karty.compiled.twentyone.shuffles import collect_cards
from karty.compiled.twentyone.turns import keep_hand, take_card, take_one_by_one
from karty.twentyone.planning.hands import EMPTY
from karty.twentyone.planning.plan import Plan
from karty.twentyone.player import Player
from karty.twentyone.rules import Rules
from karty.twentyone.view import TAKE, View

_ALL_CODES = bytes(range(CARDS))


def share_won(view: View, action: str, games: int, players: tuple[Player, ...]) -> float:
    """Return the share of `games` rounds in which the view's seat scores after this action.

    `players` holds a compiled player for each seat.
    """
    setup, plan = _kept_setup(view.rules, players)
    hands = [*view.earlier_hands, view.hand]
    seen = bytes([card.code for hand in hands for card in hand])
    deck = setup["deck"].take(np.frombuffer(seen + _ALL_CODES.translate(None, seen), np.uint8))
    position = deck, np.array([len(hand) for hand in hands], np.uint8), view.seat or 0
    seed, batches = np.uint64(view.rng.branch(view.key).state), np.empty(1, BATCH)
    return _wins(setup.base, plan, batches, *position, action == TAKE, seed, games) / games


@lru_cache(maxsize=32)
def _kept_setup(rules: Rules, players: tuple[Player, ...]) -> tuple[Record, Plan]:
    """Return the kernel's tables for these rules and players, which are slow to make."""
    return kernel_setup(rules, players)


@entry_point
def _wins(
    setups: Array,
    plan: Plan,
    batches: Array,
    deck: Array,
    sizes: Array,
    seat: int,
    takes: bool,
    seed: Key,
    games: int,
) -> int:
    """Return in how many of `games` rounds `seat` scores, if it first `takes` a card or stands.

    `deck` begins with the kinds of the cards that the seat has seen. `sizes` says how many of them
    are in each hand that it can see, its own last.
    """
    setup, batch, wins = setups[0], batches[0], 0
    first_seen = seat + 1 - len(sizes)
    for done in range(0, games, ROUNDS):
        begin_rounds(setup, batch, seed, done, 1, False)
        collect_cards(batch, deck)
        for each in range(first_seen, seat + 1):
            size, goes_on = sizes[each - first_seen], takes and each == seat
            _play_seen_turns(setup, plan, batch, np.uint64(each), size, goes_on)
            note_totals(batch, batch.totals[each])
        # With closed cards the earlier seats' turns are hidden, so those are played out too.
        for each in range(setup.seats):
            if not first_seen <= each <= seat:
                play_turns(setup, plan, batch, np.uint64(each))
                note_totals(batch, batch.totals[each])
        for lane in range(min(ROUNDS, games - done)):
            wins += batch.totals[seat, lane] == batch.best[lane]
    return wins


@inner
def _play_seen_turns(
    setup: Record, plan: Plan, batch: Record, seat: np.uint64, size: int, goes_on: bool
) -> None:
    """Give this seat the deck's next `size` cards in every lane, without shuffling them.

    If it `goes_on`, it then takes a card and plays the rest of its turn.
    """
    seen, first = np.uint16(EMPTY), batch.dealt[0]
    for place in range(first, first + size):
        seen = setup.after[seen, batch.deck[place, 0]]
    batch.settled = first + size
    for lane in range(ROUNDS):
        hand, batch.dealt[lane] = seen, first + size
        if goes_on:
            hand = take_card(setup, batch, lane, hand)
            hand = take_one_by_one(setup, plan, batch, lane, seat, hand, first)
        keep_hand(setup, batch, lane, seat, hand)
