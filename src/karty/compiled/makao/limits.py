"""This module decides which players and custom cards can be compiled, without loading Numba."""

from collections.abc import Iterator
from functools import lru_cache

from karty.core.cards import SUITS
from karty.core.errors import InputError
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import DEMANDS
from karty.makao.players.heuristic import HeuristicStrategy
from karty.makao.players.random import AnyActionStrategy, RandomStrategy
from karty.makao.players.strategy import Strategy
from karty.makao.rules import SEATS, Rules

PLUG_IN_HOOK = "_plug_in"
"""The name of the method by which a strategy gives its compiled code, as a `seating.PlugIn`."""
EFFECT_RANGES = {
    "draw": range(10**6),
    "wait": range(51),
    "skip": range(SEATS[-1] + 1),
    "whos_next": range(-SEATS[-1], SEATS[-1] + 1),
}
"""The values that the kernel supports in each field of one card's effect."""
_AMOUNTS_TRIED = (*range(1, 41), 64, 100, 1000)
"""The sizes of penalty and wait with which a custom card's `can_follow` is tested."""


def is_built_in(strategy: Strategy) -> bool:
    """Return whether the kernel can decide for this strategy without calling Python.

    The strategy's exact class must have a compiled counterpart, and the object must have no method
    replaced. Otherwise a changed strategy would play as the class that it derives from.
    """
    is_unmodified = not any(map(callable, vars(strategy).values()))
    kind = type(strategy)
    has_counterpart = kind in (RandomStrategy, AnyActionStrategy, HeuristicStrategy)
    return is_unmodified and (has_counterpart or PLUG_IN_HOOK in vars(kind))


@lru_cache(maxsize=64)
def why_not_compiled(rules: Rules) -> str | None:
    """Return why a custom card of these rules cannot be compiled, or None if all of them can."""
    faces = pack_for(rules).faces
    for card in faces:
        if card.rank in rules.cards and (reason := next(_obstacles(card, faces), None)):
            return f"the custom card class {type(card).__name__} {reason}"
    return None


def check_compilable(rules: Rules, user: str) -> None:
    """Raise `InputError` if these rules cannot be compiled. `user` names what needs the kernel."""
    if reason := why_not_compiled(rules):
        raise InputError(f"{user} needs the compiled engine, which cannot be used: {reason}.")


def _obstacles(card: Card, faces: tuple[Card, ...]) -> Iterator[str]:
    """Yield each reason why this custom card cannot be compiled, as the end of a sentence."""
    for name, allowed in EFFECT_RANGES.items():
        if getattr(pack_for(card.rules).effects[card.code], name) not in allowed:
            yield f"has an effect whose {name} is outside the range {allowed[0]} to {allowed[-1]:,}"
    if tuple(card.demands) not in ((), SUITS, card.rules.demandable_ranks):
        yield "has its own list of demands, rather than the usual ranks or suits"
    if type(card).can_join is not Card.can_join:
        yield "overrides can_join"
    if type(card).can_follow is not Card.can_follow and not _depends_only_on_situation(card, faces):
        yield (
            "has a can_follow that depends on more than the top card and the kind of pending "
            "effect, such as on the size of a penalty"
        )
    if card.rules.jokers and _distinguishes_jokers(card):
        yield "has a can_follow that treats a joker differently from the card that the joker names"


def _distinguishes_jokers(card: Card) -> bool:
    """Return whether this card's `can_follow` treats a named joker unlike the card it names."""
    pack = pack_for(card.rules)
    return any(
        bool(card.can_follow(face, effect)) != bool(card.can_follow(joker, effect))
        for effect, _ in _situations()
        for face, joker in zip(pack.faces, pack.named_jokers, strict=True)
    )


def _depends_only_on_situation(card: Card, faces: tuple[Card, ...]) -> bool:
    """Return whether the card's `can_follow` depends only on the top card and the situation.

    The kernel has one lookup table for each situation: one for any wait, one for any penalty, and
    one for each demand.
    """

    def fits(effect: Effect | None) -> list[bool]:
        return [bool(card.can_follow(top, effect)) for top in faces]

    return all(
        fits(effect) == expected
        for simplest, alike in _situations()
        for expected in [fits(simplest)]
        for effect in alike
    )


def _situations() -> Iterator[tuple[Effect, list[Effect | None]]]:
    """Yield, for each situation, the effect from which its lookup table is made.

    Each comes with a list of other effects for which `can_follow` must give the same answers.
    """
    demands = list(map(Effect.demanding, DEMANDS))
    beside = [(amount, demands[0]) for amount in _AMOUNTS_TRIED] + [(2, each) for each in demands]
    cases = [(amount, way, each.rank, each.suit) for amount, each in beside for way in (1, -1)]
    yield Effect(wait=1), [Effect(amount // 2, amount, *rest) for amount, *rest in cases]  # type: ignore[arg-type]
    yield Effect(draw=1), [Effect(amount, 0, *rest) for amount, *rest in cases]  # type: ignore[arg-type]
    for demand in demands:
        backwards = Effect(whos_next=-1, rank=demand.rank, suit=demand.suit)
        yield demand, [backwards] if demand else [backwards, None]
