"""Playing a position out many times, over deals that agree with what one seat has seen."""

from collections.abc import Sequence

import numpy as np

from karty.core.kernel.jit import Array, Record, entry_point, inlined, inner
from karty.core.kernel.streams import Key, advanced, derive, scaled
from karty.core.streams import DEALING, FIRST_SEAT, MAX_SEED
from karty.makao.cards.card import NAMED_JOKERS
from karty.makao.engine.actions import TURN_ACTIONS, Action
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import View
from karty.makao.kernel import board, flow, heuristic, random
from karty.makao.kernel.compile_rules import compile_rules, mask_of
from karty.makao.kernel.layout import DEMANDS, GAME, OVER
from karty.makao.search.belief import REDRAWS, hidden_pools

_HIDDEN_CARD = np.dtype(
    [(name, np.int64) for name in ("card", "pool_end", "seat", "unlikely")], align=True
)
_IN_STOCK = -1
_EVERY_SEAT = -1
_LONGEST_PLAY_OUT = 300
"""In turns; the shortest hand then counts as the winner."""
_NUMBERS = {action: number for number, action in enumerate(TURN_ACTIONS)}


class Search:
    """The position of a view, ready to be played out. All its chance comes from `view.rng`."""

    def __init__(self, view: View) -> None:
        self._rules = compile_rules(view.rules, len(view.hand_sizes))
        self._games = np.zeros(3, GAME)
        _lay_out(self._games[0], view)
        self._hidden = _hidden_cards(view)
        self._key = np.uint64(view.rng.randrange(MAX_SEED))
        self._deals_used = 0

    def wins(self, actions: Sequence[Action], deals: int) -> list[int]:
        """In how many of so many fresh deals each action wins.

        All actions meet the same deals and the same luck, so that their differences show.
        """
        numbers = np.array([_NUMBERS[action] for action in actions], np.int64)
        wins = np.zeros_like(numbers)
        first, self._deals_used = self._deals_used, self._deals_used + deals
        _count_wins(
            self._games,
            self._rules,
            self._hidden,
            numbers,
            wins,
            self._key,
            first,
            first + deals,
        )
        return [int(count) for count in wins]


def _lay_out(game: Record, view: View) -> None:
    """Fill in all that the view shows; the other hands and the stock stay empty."""
    assert view.phase is not None
    seat, effect, hand = view.seat, view.effect, view.hand
    naturals = [card for card in hand if not card.is_joker]
    game["hands"][seat] = mask_of(naturals)
    game["doubles"][seat] = mask_of(card for card in naturals if naturals.count(card) > 1)
    game["jokers"][seat], game["sizes"][seat] = len(hand) - len(naturals), len(hand)
    game["waits"][: len(view.waits)] = view.waits
    game["finished"][list(view.out)] = range(1, len(view.out) + 1)
    game["top"], game["top_is_joker"] = view.top.code % NAMED_JOKERS, view.top.is_joker
    game["seat"], game["phase"] = seat, list(Phase).index(view.phase)
    game["played"], game["out"], game["turns"] = len(view.played), len(view.out), view.turns
    game["draw"], game["wait"], game["whos_next"] = effect.draw, effect.wait, effect.whos_next
    game["demand"] = DEMANDS.index(effect.rank or effect.suit)
    game["demand_turns"], game["last_player"] = view.demand_turns, view.last_player


def _hidden_cards(view: View) -> Array:
    rows: list[tuple[int, int, int, int]] = []
    for pool in hidden_pools(view):
        end = len(rows) + len(pool.cards)
        places = [(slot.seat, slot.unlikely) for slot in pool.slots]
        places += [(_IN_STOCK, 0)] * (len(pool.cards) - len(places))
        rows += [(card, end, *place) for card, place in zip(pool.cards, places, strict=True)]
    return np.array(rows, _HIDDEN_CARD)


@entry_point
def _count_wins(
    games: Array,
    rule_books: Array,
    hidden: Array,
    actions: Array,
    wins: Array,
    key: Key,
    first: int,
    stop: int,
) -> None:
    seen, rules = games[0], rule_books[0]
    for deal in range(first, stop):
        games[1] = seen
        _deal_hidden(games[1], rules, hidden, derive(key, deal))
        # Nothing is known of the rivals, so they play well in odd deals, and at random in even.
        skilled = _EVERY_SEAT if deal % 2 else 1 << seen.seat
        for place in range(len(actions)):
            games[2] = games[1]
            _play_out(games[2], rules, actions[place], skilled)
            wins[place] += _is_ahead(games[2], rules, seen)


@inner
def _deal_hidden(game: Record, rules: Record, hidden: Array, key: Key) -> None:
    """The compiled twin of `karty.makao.search.belief.deal_hidden`."""
    for seat in range(rules.seats):
        game.rngs[seat] = derive(key, FIRST_SEAT + seat)
    state = derive(key, DEALING)
    for place in range(len(hidden)):
        slot = other = hidden[place]
        for _ in range(1 + REDRAWS):
            state = advanced(state)
            other = hidden[place + scaled(state, slot.pool_end - place)]
            if not slot.unlikely >> other.card & 1:
                break
        slot.card, other.card = other.card, slot.card
        if slot.seat == _IN_STOCK:
            board.put_under_stock(game, slot.card)
        else:
            board.give(game, slot.seat, slot.card)
    game.dealing = state


@inlined
def _play_out(game: Record, rules: Record, action: int, skilled: int) -> None:
    """Take `action`, and play on until the next player goes out."""
    out, last_turn = game.out, game.turns + _LONGEST_PLAY_OUT
    heuristic.forget_run(game)
    while True:
        flow.apply(game, rules, action)
        if game.phase == OVER or game.out > out or game.turns > last_turn:
            return
        is_skilled = skilled >> game.seat & 1
        action = heuristic.choose(game, rules) if is_skilled else random.choose(game, rules)


@inlined
def _is_ahead(game: Record, rules: Record, seen: Record) -> bool:
    """Whether the searching seat has the shortest hand of those that were still playing."""
    for seat in range(rules.seats):
        is_rival = seat != seen.seat and not seen.finished[seat]
        if is_rival and game.sizes[seat] <= game.sizes[seen.seat]:
            return False
    return True
