"""This module turns `Rules` into the lookup tables and flags that the kernel reads.

The tables are computed by calling the cards' own methods, so that no rule is written twice.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from karty.compiled.jit import Array
from karty.compiled.makao.game.layout import DEMANDS, FACE_COUNT, FIRST_RANK, MOST_SEATS, RULES
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.legality import legal_cards
from karty.makao.rules import Rules


def mask_of(cards: Iterable[Card]) -> int:
    """Return these cards as a bit mask, with one bit for each card's code."""
    return sum({1 << card.code for card in cards})


@lru_cache(maxsize=64)
def compile_rules(rules: Rules, seats: int) -> Array:
    """Return the rules for this many seats, as an array of one `RULES` record.

    Kernels only read the array, so threads can share it.
    """
    fields = _tables_by_card(rules) | _sets_of_cards(rules) | _options(rules, seats)
    return np.array([tuple(fields[name] for name in RULES.names or ())], RULES)


@lru_cache(maxsize=16)
def _tables_by_card(rules: Rules) -> dict[str, object]:
    """Return the fields of `RULES` that are lookup tables indexed by card."""
    pack = pack_for(rules)
    faces, by_code = pack.faces, pack.by_code[:FACE_COUNT]
    situations = [*map(Effect.demanding, DEMANDS), Effect(draw=1), Effect(wait=1)]
    effects = pack.effects[:FACE_COUNT]
    return {
        "fits": [
            [mask_of(legal_cards(faces, effect, top)) for top in by_code] for effect in situations
        ],
        "joins": [
            [mask_of(legal_cards(faces, effect, last, [last])) for last in by_code]
            for effect in (situations[0], situations[FIRST_RANK])
        ],
        "follows": [
            mask_of(top for top in faces if card.can_follow(top, effects[top.code]))
            for card in by_code
        ],
        "demands": [sum(1 << DEMANDS.index(each) for each in card.demands) for card in by_code],
        **{
            name: [getattr(effect, name) for effect in effects]
            for name in ("draw", "wait", "whos_next", "skip")
        },
        "cancels": [bool(effect.cancels) for effect in effects],
        "reverses": [bool(effect.reverses) for effect in effects],
        "rank": [DEMANDS.index(effect.rank) for effect in effects],
        "suit": [DEMANDS.index(effect.suit) for effect in effects],
    }


def _sets_of_cards(rules: Rules) -> dict[str, object]:
    """Return the fields of `RULES` that are sets of cards, each as a bit mask."""

    def is_rare(card: Card) -> object:
        """Return a true value if the card's effect needs `flow._take_rare_effect`."""
        effect = pack.effects[card.code]
        replaces_wait = effect.wait and not rules.waits_add
        changes_order = effect.skip or effect.reverses or effect.whos_next != 1
        return changes_order or effect.rank or effect.suit or replaces_wait

    pack = pack_for(rules)
    tests: dict[str, Callable[[Card], object]] = {
        "faces": lambda card: True,
        "starters": lambda card: card in pack.starters,
        "rare_cards": is_rare,
        "ordinary_cards": lambda card: card.rank in rules.ordinary_ranks,
        "battle_cards": lambda card: card.is_battle,
        "attacking_cards": lambda card: card.is_battle or card.effect.skip,
        "rank_askers": lambda card: card.asks_rank,
        "suit_askers": lambda card: card.asks_suit,
        "wild_cards": lambda card: card.goes_on_anything,
        "wait_cards": lambda card: card.effect.wait,
        "cancel_cards": lambda card: card.effect.cancels,
        "open_cards": lambda card: card.takes_anything,
    }
    return {name: mask_of(filter(test, pack.faces)) for name, test in tests.items()}


def _options(rules: Rules, seats: int) -> dict[str, object]:
    """Return the fields of `RULES` that hold the house rules, the pack and the seating."""
    cards = pack_for(rules).cards_for(seats)
    return {
        "seat_at": [seat % seats for seat in range(-MOST_SEATS, 2 * MOST_SEATS)],
        "pack": np.resize([card.code for card in cards], RULES["pack"].shape),
        "pack_size": len(cards),
        "seats": seats,
        "hand_size": rules.hand_size_for(seats),
        "decks": rules.decks_for(seats),
        "jokers": rules.decks_for(seats) * rules.jokers,
        "any_number": rules.multiple == "any",
        "no_pairs": rules.multiple == "no-pairs",
        "resumes": rules.spade_king == "back-resume",
        "hits_waiting": rules.waiting_players == "hit",
        "jack_lasts_round": rules.jack_lasts == "round",
        "ace_lasts_next": rules.ace_lasts == "next",
        "first_card_acts": rules.first_card == "any",
        "restocks": rules.reshuffle == "at-once",
        "has_call": rules.has_call,
        **{name: value for name, value in rules.as_dict().items() if name in _COPIED_OPTIONS},
    }


_COPIED_OPTIONS = (
    "stairs",
    "max_turns",
    "draw_limit",
    "play_drawn",
    "first_card_saves",
    "play_on",
    "waits_add",
)
"""The options that are copied from `Rules` into the `RULES` record without any change."""
