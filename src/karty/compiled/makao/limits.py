"""Which players and custom cards the kernel can hold. It can be told without loading Numba."""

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
"""The method by which a class gives the kernel its compiled twin, as a `seating.PlugIn`."""
RANGES = {
    "draw": range(10**6),
    "wait": range(51),
    "skip": range(SEATS[-1] + 1),
    "whos_next": range(-SEATS[-1], SEATS[-1] + 1),
}
"""What one card's effect may hold."""
_AMOUNTS_TRIED = (*range(1, 41), 64, 100, 1000)


def is_built_in(strategy: Strategy) -> bool:
    """By its exact type, and with no method replaced, so that nothing plays as its parent."""
    is_as_written = not any(map(callable, vars(strategy).values()))
    kind = type(strategy)
    is_twinned = kind in (RandomStrategy, AnyActionStrategy, HeuristicStrategy)
    return is_as_written and (is_twinned or PLUG_IN_HOOK in vars(kind))


@lru_cache(maxsize=64)
def why_not_compiled(rules: Rules) -> str | None:
    faces = pack_for(rules).faces
    for card in faces:
        if card.rank in rules.cards and (reason := next(_obstacles(card, faces), None)):
            return f"the custom card class {type(card).__name__} {reason}"
    return None


def check_compilable(rules: Rules, user: str) -> None:
    if reason := why_not_compiled(rules):
        raise InputError(f"{user} runs on the compiled engine, and {reason}.")


def _obstacles(card: Card, faces: tuple[Card, ...]) -> Iterator[str]:
    for name, allowed in RANGES.items():
        if getattr(pack_for(card.rules).effects[card.code], name) not in allowed:
            yield f"has a {name} that is not from {allowed[0]} to {allowed[-1]:,}"
    if tuple(card.demands) not in ((), SUITS, card.rules.demandable_ranks):
        yield "has demands of its own"
    if type(card).can_join is not Card.can_join:
        yield "has a can_join of its own"
    if type(card).can_follow is not Card.can_follow and not _goes_by_situation(card, faces):
        yield "fits by more than the top card and the kind of thing that is pending"
    if card.rules.jokers and _tells_jokers_apart(card):
        yield "fits on a joker otherwise than on the card that it names"


def _tells_jokers_apart(card: Card) -> bool:
    pack = pack_for(card.rules)
    return any(
        bool(card.can_follow(face, effect)) != bool(card.can_follow(joker, effect))
        for effect, _ in _situations()
        for face, joker in zip(pack.faces, pack.named_jokers, strict=True)
    )


def _goes_by_situation(card: Card, faces: tuple[Card, ...]) -> bool:
    """The kernel has one table for any wait, one for any penalty, and one for each demand."""

    def fits(effect: Effect | None) -> list[bool]:
        return [bool(card.can_follow(top, effect)) for top in faces]

    return all(
        fits(effect) == expected
        for simplest, alike in _situations()
        for expected in [fits(simplest)]
        for effect in alike
    )


def _situations() -> Iterator[tuple[Effect, list[Effect | None]]]:
    """The effect from which each table is made, and others that must give the same answers."""
    demands = list(map(Effect.demanding, DEMANDS))
    beside = [(amount, demands[0]) for amount in _AMOUNTS_TRIED] + [(2, each) for each in demands]
    cases = [(amount, way, each.rank, each.suit) for amount, each in beside for way in (1, -1)]
    yield Effect(wait=1), [Effect(amount // 2, amount, *rest) for amount, *rest in cases]  # type: ignore[arg-type]
    yield Effect(draw=1), [Effect(amount, 0, *rest) for amount, *rest in cases]  # type: ignore[arg-type]
    for demand in demands:
        backwards = Effect(whos_next=-1, rank=demand.rank, suit=demand.suit)
        yield demand, [backwards] if demand else [backwards, None]
