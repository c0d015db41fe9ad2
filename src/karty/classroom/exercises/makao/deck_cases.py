"""This module makes the trials of `Deck`."""

from collections.abc import Iterator
from itertools import product

from karty.classroom.exercises.makao.trial_maker import TrialMaker
from karty.classroom.exercises.makao.trials import CodeTrial, PackTrial, cards_in
from karty.makao.cards.pack import pack_for

_DECK = f"deck = Deck({cards_in(0)})"


class DeckCases(TrialMaker):
    """`DeckCases` makes the trials of each of a deck's methods."""

    def generating(self) -> list[CodeTrial]:
        """Return the trial of `Deck.generate`."""
        return [PackTrial("*pack", (), self._evaluator.results("*pack", ()))]

    def giving(self) -> Iterator[CodeTrial]:
        """Yield the trials of `Deck(cards)` and `give`, which all other uses of a deck rely on."""
        for cards in self._decks():
            for count in range(len(cards) + 1):
                size = (len(cards), not count, count)
                yield self._trial(f"{_DECK}; deck.give({{1}})", cards, count, size=size)
                rest = f"{_DECK}; deck.give({{1}}); deck.give({{2}})"
                yield self._trial(rest, cards, count, len(cards) - count, size=(*size, 1))
        apart = f"{_DECK}; other = Deck({cards_in(1)}); deck.give(1)"
        fresh = "Deck.generate().give(3); len(Deck.generate().give({0}))"
        rule, total = self._book.part("separate"), pack_for(self._rules).size_for(2)
        yield self._trial(apart, self._some[:1], self._some[1:2], size=(9,), rule=rule)
        yield self._trial(fresh, total, size=(10,), rule=rule)

    def showing_top(self) -> Iterator[CodeTrial]:
        """Yield the trials of `show_top`, which must leave the deck as it is."""
        for cards in filter(None, self._decks()):
            yield self._trial(f"{_DECK}; deck.show_top()", cards)
            yield self._trial(f"{_DECK}; deck.show_top(); deck.give({{1}})", cards, len(cards))
            if cards[1:]:
                yield self._trial(f"{_DECK}; deck.give(1); deck.show_top()", cards)

    def appending(self) -> Iterator[CodeTrial]:
        """Yield the trials of `append`."""
        for cards in self._decks():
            code = f"{_DECK}; deck.append(card[{{1}}]); deck.give({{2}})"
            yield self._trial(code, cards, self._some[-1], len(cards) + 1)

    def extending(self) -> Iterator[CodeTrial]:
        """Yield the trials of `extend`, which may well call `append`."""
        for cards, count in product(self._decks(), (1, 2, 0, 3)):
            code = f"{_DECK}; deck.extend({cards_in(1)}); deck.give({{2}})"
            added = self._some[::-1][:count]
            yield self._trial(code, cards, added, len(cards) + count, relies_on=["deck.append"])
        code = f"deck = Deck([]); cards = {cards_in(0)}; deck.extend(cards); cards"
        yield self._trial(code, self._some[:2], size=(1,), rule=self._book.part("list_unchanged"))

    def counting(self) -> Iterator[CodeTrial]:
        """Yield the trials of `cards_left`, on a new deck and after each of its methods."""
        for cards in self._decks():
            yield self._trial(f"{_DECK}; deck.cards_left", cards)
        yield self._trial("Deck.generate().cards_left")
        calls = {"give": "2", "show_top": "", "append": "card[{1}]", "extend": "[card[{1}]] * 2"}
        for method, arguments in calls.items():
            code = f"{_DECK}; deck.{method}({arguments}); deck.cards_left"
            yield self._trial(code, self._some[:3], self._some[-1], relies_on=[f"deck.{method}"])

    def _decks(self) -> list[list[str]]:
        """Return the names of the cards in a few small decks, one of which is empty."""
        return [self._some[:count] for count in (1, 2, 0, 3, 4)]
