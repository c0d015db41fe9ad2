"""This module makes the trials of the deck, the effects, the cards and the player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from karty.classroom.exercises.checks import Trait
from karty.classroom.exercises.makao.reference import Reference
from karty.classroom.exercises.makao.rule_book import RuleBook
from karty.classroom.exercises.makao.trials import (
    EMPTY,
    FIELDS,
    PackTrial,
    Trial,
    cards_in,
    effect_text,
    fields_of,
    making_effect,
)
from karty.core.cards import SUITS
from karty.makao import Card, Rules
from karty.makao.cards.pack import pack_for
from karty.text.words import Words

Fields = tuple[int, int, int, str | None, str | None]

_DECK = f"deck = Deck({cards_in(0)})"
_PLAYER = "player = Player('Ala', karty.Script(globals()).strategy())"
_HAND = "sorted(player.hand, key=pack.index)"
_FOLLOW = f"{making_effect('effect', 2)}; bool(card[{{0}}].can_follow(card[{{1}}], effect))"


def _trait(name: str, parameter: str = "", value: str | int = "") -> Trait:
    """Return the trait whose message has the key `makao_exercise.trait.<name>`."""
    return Trait(f"makao_exercise.trait.{name}", parameter, value)


def _kind_of(effect: Sequence[object]) -> str:
    """Return the name of the field that decides what fits under this effect, or "nothing"."""
    fields = dict(zip(FIELDS, effect, strict=True))
    return next((name for name in ("wait", "draw", "rank", "suit") if fields[name]), "nothing")


@dataclass(eq=False)
class FollowTrial(Trial):
    """A `FollowTrial` asks whether one card may follow another, with some effect pending."""

    def situation(self, answer: Any, words: Words) -> str:
        """Return the call, with its cards and its effect in short."""
        card, top, effect = self.values
        return f"{card}.can_follow({top}, {effect_text(effect)})"

    def traits(self) -> Iterator[Trait]:
        """Yield what is true of the two cards, and of what is pending."""
        card, top, effect = self.values
        for place, name in (("played", card), ("top", top)):
            yield _trait(f"{place}_card", "card", name)
            yield _trait(f"{place}_rank", "rank_name", name[:-1])
            yield _trait(f"{place}_suit", "suit", name[-1])
            yield _trait("two_cards", "rank_name", name[:-1])
        yield _trait("same_rank" if card[:-1] == top[:-1] else "other_rank")
        yield _trait("same_suit" if card[-1] == top[-1] else "other_suit")
        yield _trait(f"pending.{_kind_of(effect)}")
        if _kind_of(effect) != "nothing":
            yield _trait("pending.something")


class ClassCases:
    """`ClassCases` makes the trials for each class that has exactly one right answer."""

    def __init__(self, rules: Rules, book: RuleBook) -> None:
        """Prepare trials under these rules, which `book` puts into words."""
        self._rules, self._book, self._faces = rules, book, pack_for(rules).faces
        self._evaluator = Reference(rules).evaluator()
        self._some = [str(card) for card in self._faces[5::5]]
        """A few cards that differ in rank, and from their neighbours in suit."""

    def trial(self, code: str, *values: object, **details: Any) -> Trial:
        """Return a trial of this code and these values, with the right results worked out."""
        return Trial(code, values, self._evaluator.results(code, values), **details)

    def generating(self) -> list[Trial]:
        """Return the trial of `Deck.generate`."""
        return [PackTrial("*pack", (), self._evaluator.results("*pack", ()))]

    def giving(self) -> Iterator[Trial]:
        """Yield the trials of `Deck(cards)` and `give`, which all other uses of a deck rely on."""
        for cards in self._decks():
            for count in range(len(cards) + 1):
                size = (len(cards), not count, count)
                yield self.trial(f"{_DECK}; deck.give({{1}})", cards, count, size=size)
                rest = f"{_DECK}; deck.give({{1}}); deck.give({{2}})"
                yield self.trial(rest, cards, count, len(cards) - count, size=(*size, 1))
        apart = f"{_DECK}; other = Deck({cards_in(1)}); deck.give(1)"
        fresh = "Deck.generate().give(3); len(Deck.generate().give({0}))"
        rule, total = self._book.part("separate"), pack_for(self._rules).size_for(2)
        yield self.trial(apart, self._some[:1], self._some[1:2], size=(9,), rule=rule)
        yield self.trial(fresh, total, size=(10,), rule=rule)

    def showing_top(self) -> Iterator[Trial]:
        """Yield the trials of `show_top`, which must leave the deck as it is."""
        for cards in filter(None, self._decks()):
            yield self.trial(f"{_DECK}; deck.show_top()", cards)
            yield self.trial(f"{_DECK}; deck.show_top(); deck.give({{1}})", cards, len(cards))
            if cards[1:]:
                yield self.trial(f"{_DECK}; deck.give(1); deck.show_top()", cards)

    def appending(self) -> Iterator[Trial]:
        """Yield the trials of `append`."""
        for cards in self._decks():
            code = f"{_DECK}; deck.append(card[{{1}}]); deck.give({{2}})"
            yield self.trial(code, cards, self._some[-1], len(cards) + 1)

    def extending(self) -> Iterator[Trial]:
        """Yield the trials of `extend`, which may well call `append`."""
        for cards, count in product(self._decks(), (1, 2, 0, 3)):
            code = f"{_DECK}; deck.extend({cards_in(1)}); deck.give({{2}})"
            added = self._some[::-1][:count]
            yield self.trial(code, cards, added, len(cards) + count, relies_on=["deck.append"])
        code = f"deck = Deck([]); cards = {cards_in(0)}; deck.extend(cards); cards"
        yield self.trial(code, self._some[:2], size=(1,), rule=self._book.part("list_unchanged"))

    def counting(self) -> Iterator[Trial]:
        """Yield the trials of `cards_left`, on a new deck and after each of its methods."""
        for cards in self._decks():
            yield self.trial(f"{_DECK}; deck.cards_left", cards)
        yield self.trial("Deck.generate().cards_left")
        calls = {"give": "2", "show_top": "", "append": "card[{1}]", "extend": "[card[{1}]] * 2"}
        for method, arguments in calls.items():
            code = f"{_DECK}; deck.{method}({arguments}); deck.cards_left"
            yield self.trial(code, self._some[:3], self._some[-1], relies_on=[f"deck.{method}"])

    def setting_fields(self) -> list[Trial]:
        """Return the trial that makes an effect, sets its fields, and reads them back."""
        code = f"{making_effect('effect', 0)}; {fields_of('effect')}"
        return [self.trial(code, (2, 1, -1, "7", "H"), labels=fields_of("effect").split(", "))]

    def empty_effects(self) -> Iterator[Trial]:
        """Yield the trials of a new effect, which must not share its fields with another."""
        labels, code = fields_of("effect").split(", "), f"effect = Effect(); {fields_of('effect')}"
        yield self.trial(code, labels=labels)
        yield self.trial(
            f"{making_effect('other', 0)}; {code}", (2, 1, -1, "7", "H"), labels=labels
        )

    def card_effects(self) -> Iterator[Trial]:
        """Yield a trial of each card's `effect`."""
        code, labels = f"effect = card[{{0}}].effect; {fields_of('effect')}", fields_of("effect")
        for card in self._faces:
            yield self.trial(
                code,
                str(card),
                labels=labels.split(", "),
                rule=self._book.effect_of(card),
                subject=str(card),
                relies_on=["effect.empty"],
                known_traits=[
                    _trait("rank", "rank_name", str(card.rank)),
                    _trait("suit", "suit", str(card.suit)),
                ],
            )

    def combining(self) -> Iterator[Trial]:
        """Yield a trial of `combine` for every pair of effects with small fields."""
        demands = [(None, None), ("7", None), ("9", None), (None, "H"), (None, "S")]
        effects = [
            (draw, wait, way, *demand)
            for draw, wait, way, demand in product((0, 2, 5), (0, 1, 2), (1, -1), demands)
        ]
        results = f"{fields_of('effect')}, {fields_of('other')}"
        making = f"{making_effect('effect', 0)}; {making_effect('other', 1)}"
        code, labels = f"{making}; effect.combine(other); {results}", results.split(", ")
        traits = {
            (side, effect): [
                _trait(side, "field", name)
                for name, value, usual in zip(FIELDS, effect, EMPTY, strict=True)
                if value != usual
            ]
            for side, effect in product(("first_has", "second_has"), effects)
        }
        for effect, other in product(effects, repeat=2):
            both = traits["first_has", effect] + traits["second_has", other]
            yield self.trial(
                code, effect, other, labels=labels, size=(len(both),), known_traits=both
            )

    def following(self) -> Iterator[Trial]:
        """Yield a trial of `can_follow` for every pair of cards, under each pending effect."""
        rules, names = self._book.fitting(), [str(card) for card in self._faces]
        for number, effect in enumerate(self._pending_effects()):
            kind = _kind_of(effect)
            for top, top_name in zip(self._faces, names, strict=True):
                is_unusual = not _could_leave_pending(top, kind)
                for name in names:
                    values = name, top_name, effect
                    yield FollowTrial(
                        _FOLLOW,
                        values,
                        self._evaluator.results(_FOLLOW, values),
                        size=(is_unusual, name == top_name, number),
                        rule=rules[kind],
                        # A card often looks at its own effect, but only to answer another.
                        relies_on=() if kind == "nothing" else values[:2],
                    )
        code = f"{making_effect('effect', 2)}; card[{{0}}].can_follow(card[{{1}}], effect); "
        for effect, name in product(self._pending_effects(), names[::3]):
            yield self.trial(
                code + fields_of("effect"),
                *(name, names[0], effect),
                labels=fields_of("effect").split(", "),
                size=(2,),
                rule=self._book.part("effect_unchanged"),
                relies_on=[name],
            )

    def new_players(self) -> Iterator[Trial]:
        """Yield the trial of a new player's attributes."""
        results = "player.name, player.strategy is strategy, player.hand"
        code = "strategy = karty.Script(globals()).strategy(); player = Player('Ala', strategy)"
        yield self.trial(f"{code}; {results}", labels=results.split(", "))

    def taking(self) -> Iterator[Trial]:
        """Yield the trials of `take`."""
        take, some = f"{_PLAYER}; player.take({cards_in(0)})", self._some
        second = _PLAYER.replace("player", "other").replace("Ala", "Ola")
        rule = self._book.part("separate")
        yield self.trial(f"{second}; {take}; other.hand", some[:1], rule=rule)
        for count in (1, 2, 0):
            yield self.trial(f"{take}; {_HAND}", some[:count])
            yield self.trial(
                f"{take}; player.take({cards_in(1)}); {_HAND}", some[:count], some[-2:]
            )

    def playing(self) -> Iterator[Trial]:
        """Yield the trials of `play`, in which a script gives the strategy's answer."""
        first, second, third, _, top, *_ = map(str, self._faces[-8:][::-1])
        hand = [first, second, third, str(self._faces[0])]
        seated = (
            "script = karty.Script(globals(), [{1}]); player = Player('Ala', script.strategy())"
        )
        code = f"{seated}; player.take({cards_in(0)}); {making_effect('effect', 3)}"
        played = f"{code}; played = player.play(card[{{2}}], effect)"
        labels = ["played", "player.hand", "script.calls"]
        for move in ([first], [], [second, first], [first, third, second]):
            effect = EMPTY if move else (2, *EMPTY[1:])
            values = hand, move, first[:-1] + "H", effect
            yield self.trial(f"{played}; played, {_HAND}, script.calls", *values, labels=labels)
        emptying = "player.strategy.best_move = lambda cards, effect, top: cards.clear() or []"
        code = (
            f"{_PLAYER}; player.take({cards_in(0)}); {emptying}; player.play(card[{{1}}], Effect())"
        )
        yield self.trial(f"{code}; player.hand", hand[:1], top, rule=self._book.part("copy"))

    def _decks(self) -> list[list[str]]:
        """Return the names of the cards in a few small decks, one of which is empty."""
        return [self._some[:count] for count in (1, 2, 0, 3, 4)]

    def _pending_effects(self) -> list[Fields]:
        """Return the effects that can be pending under these rules, of every kind."""
        kinds = self._book.fitting()
        ranks = [str(rank) for rank in self._rules.demandable_ranks if rank and "rank" in kinds]
        effects: list[Fields] = [EMPTY]
        if "draw" in kinds:
            effects += [(draw, 0, way, None, None) for draw, way in ((2, 1), (5, -1), (1, 1))]
        if "wait" in kinds:
            effects += [(0, wait, 1, None, None) for wait in (1, 2)]
        effects += [(0, 0, 1, rank, None) for rank in ranks]
        effects += [(0, 0, 1, None, str(suit)) for suit in SUITS if "suit" in kinds]
        # If a card with an effect may be demanded, the demand and that effect are pending together.
        for card in self._faces:
            if card.rank in ranks and (card.effect.draw or card.effect.wait):
                effects.append((card.effect.draw, card.effect.wait, 1, str(card.rank), None))
        return list(dict.fromkeys(effects))


def _could_leave_pending(top: Card, kind: str) -> bool:
    """Return whether an effect of this kind is usual with this card on top."""
    causes = {"wait": top.effect.wait, "draw": top.is_battle, "rank": top.asks_rank}
    return bool((causes | {"suit": top.asks_suit}).get(kind, True))
