"""This module makes the trials of effects, and of what each card does and may follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from karty.classroom.exercises.checks import Trait
from karty.classroom.exercises.makao.effect_fields import EffectFields, fields_of
from karty.classroom.exercises.makao.trial_maker import TrialMaker
from karty.classroom.exercises.makao.trials import CodeTrial, trait
from karty.core.cards import SUITS
from karty.makao import Card
from karty.text.words import Words

_ALL_SET = EffectFields(2, 1, -1, "7", "H")
_CAN_FOLLOW = "card[{0}].can_follow(card[{1}], effect)"


@dataclass(eq=False, kw_only=True)
class FollowTrial(CodeTrial):
    """A `FollowTrial` asks whether one card may follow another, with some effect pending."""

    effect: EffectFields

    def situation(self, answer: Any, words: Words) -> str:
        """Return the call, with its cards and its effect in short."""
        card, top = self.values
        return f"{card}.can_follow({top}, {self.effect})"

    def traits(self) -> Iterator[Trait]:
        """Yield what is true of the two cards, and of what is pending."""
        card, top = self.values
        for place, name in (("played", card), ("top", top)):
            yield trait(f"{place}_card", "card", name)
            yield trait(f"{place}_rank", "rank_name", name[:-1])
            yield trait(f"{place}_suit", "suit", name[-1])
            yield trait("two_cards", "rank_name", name[:-1])
        yield trait("same_rank" if card[:-1] == top[:-1] else "other_rank")
        yield trait("same_suit" if card[-1] == top[-1] else "other_suit")
        yield trait(f"pending.{self.effect.kind}")
        if self.effect.given:
            yield trait("pending.something")


class CardCases(TrialMaker):
    """`CardCases` makes the trials of `Effect` and of the cards."""

    def setting_fields(self) -> list[CodeTrial]:
        """Return the trial that makes an effect, sets its fields, and reads them back."""
        return [self._trial(_ALL_SET.code("effect"), labels=fields_of("effect"))]

    def empty_effects(self) -> Iterator[CodeTrial]:
        """Yield the trials of a new effect, which must not share its fields with another."""
        for code in ("effect = Effect()", f"{_ALL_SET.code('other')}; effect = Effect()"):
            yield self._trial(code, labels=fields_of("effect"))

    def card_effects(self) -> Iterator[CodeTrial]:
        """Yield a trial of each card's `effect`."""
        for card in self._faces:
            yield self._trial(
                "effect = card[{0}].effect",
                str(card),
                labels=fields_of("effect"),
                rule=self._book.effect_of(card),
                subject=str(card),
                relies_on=["effect.empty"],
                known_traits=[
                    trait("rank", "rank_name", str(card.rank)),
                    trait("suit", "suit", str(card.suit)),
                ],
            )

    def combining(self) -> Iterator[CodeTrial]:
        """Yield trials of `combine`, with each field set in neither effect, in one, or in both."""
        pending = _effects(draws=(0, 2), waits=(0, 1), rank="7", suit="H")
        for effect, other in product(pending, _effects((0, 5), (0, 3), "9", "S") + pending[1:]):
            traits = [trait("first_has", "field", name) for name in effect.given]
            traits += [trait("second_has", "field", name) for name in other.given]
            code = f"{effect.code('effect')}; {other.code('other')}; effect.combine(other)"
            for variable in ("effect", "other") if len(traits) < 4 else ("effect",):
                yield self._trial(
                    code,
                    labels=fields_of(variable),
                    size=(len(traits),),
                    relies_on=["effect.empty"],
                    known_traits=traits,
                )

    def following(self) -> Iterator[CodeTrial]:
        """Yield a trial of `can_follow` for every pair of cards, under each pending effect."""
        rules, names = self._book.fitting(), [str(card) for card in self._faces]
        for number, effect in enumerate(self._pending_effects()):
            code, kind = f"{effect.code('effect')}; bool({_CAN_FOLLOW})", effect.kind
            for top, top_name in zip(self._faces, names, strict=True):
                is_unusual = not _could_leave_pending(top, effect)
                for pair in product(names, [top_name]):
                    yield FollowTrial(
                        code,
                        pair,
                        self._evaluator.results(code, pair),
                        effect=effect,
                        size=(is_unusual, pair[0] == top_name, number),
                        rule=rules[kind],
                        # A card may look at its own effect, but only to answer another.
                        relies_on=("effect.empty", *(pair if number else ())),
                    )
            for name in names[::3]:
                yield self._trial(
                    f"{effect.code('effect')}; {_CAN_FOLLOW}",
                    *(name, names[0]),
                    labels=fields_of("effect"),
                    size=(2,),
                    rule=self._book.part("effect_unchanged"),
                    relies_on=["effect.empty", name],
                )

    def _pending_effects(self) -> list[EffectFields]:
        """Return the effects that can be pending under these rules, the empty one first."""
        kinds = self._book.fitting()
        ranks = [str(rank) for rank in self._rules.demandable_ranks if rank and "rank" in kinds]
        effects = [EffectFields()]
        if "draw" in kinds:
            effects += [EffectFields(2), EffectFields(5, whos_next=-1), EffectFields(1)]
        if "wait" in kinds:
            effects += [EffectFields(wait=1), EffectFields(wait=2)]
        effects += [EffectFields(rank=rank) for rank in ranks]
        effects += [EffectFields(suit=str(suit)) for suit in SUITS if "suit" in kinds]
        # If a card with an effect may be demanded, the demand and that effect are pending together.
        for card in self._faces:
            if card.rank in ranks:
                effects.append(EffectFields(card.effect.draw, card.effect.wait, 1, str(card.rank)))
        return list(dict.fromkeys(effects))


def _effects(
    draws: tuple[int, ...], waits: tuple[int, ...], rank: str, suit: str
) -> list[EffectFields]:
    """Return each effect with these draws and waits, either direction, and one demand or none."""
    demands = [(None, None), (rank, None), (None, suit)]
    return [
        EffectFields(draw, wait, way, *demand)
        for draw, wait, way, demand in product(draws, waits, (1, -1), demands)
    ]


def _could_leave_pending(top: Card, effect: EffectFields) -> bool:
    """Return whether this effect is a usual one to face with this card on top."""
    causes = {"wait": top.effect.wait, "rank": top.asks_rank, "suit": top.asks_suit}
    causes["draw"] = top.is_battle and effect.draw >= top.effect.draw
    return bool(causes.get(effect.kind, True))
