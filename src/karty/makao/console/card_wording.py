"""This module says in words what each card does under the rules in force."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.rules import Rules
from karty.text.sections import Paragraph
from karty.text.words import Words, capitalised, notation


class CardWording:
    """A `CardWording` asks the cards what they do, and names only what can happen in their game."""

    def __init__(self, rules: Rules, words: Words) -> None:
        """Prepare to describe the cards of these rules in the language of `words`."""
        self._rules, self._words, self._faces = rules, words, pack_for(rules).faces

    def where(self, test: Callable[[Card], object]) -> list[Card]:
        """Return the cards of the pack that pass this test."""
        return [card for card in self._faces if test(card)]

    @property
    def attack(self) -> str:
        """Return "penalty or wait", or as much of it as some card can cause."""
        return self._pending(with_demand=False)

    def paragraphs(self, cards: Iterable[Card]) -> list[Paragraph]:
        """Return a paragraph for each group of these cards that do the same special thing."""
        alike: dict[str, list[Card]] = defaultdict(list)
        for card in cards:
            alike["; ".join(self._deeds(card))].append(card)
        return [
            Paragraph(
                capitalised(self._say("card", any_of=notation(group), deeds=deeds)),
                tuple(map(str, group)),
            )
            for deeds, group in alike.items()
            if deeds
        ]

    def _deeds(self, card: Card) -> Iterator[str]:
        """Yield a phrase for each thing that this card does. An ordinary card yields none."""
        effect, say = card.effect, self._say
        victim = "previous" if effect.whos_next < 0 else "next"
        if card.rank in self._rules.cards:
            yield say("does.own_rule", name=type(card).__name__)
        if card.goes_on_anything or card.takes_anything:
            yield self._wildness(card)
        if effect.cancels and self.attack:
            yield from self._cancelling(card)
        if effect.reverses:
            yield say("does.reverse")
        if effect.draw:
            yield say(f"does.draw_{victim}", count=effect.draw)
        if effect.wait:
            yield say(f"does.wait_{victim}", count=effect.wait)
        if effect.skip:
            yield say("does.skip")
        if victim == "previous":
            yield from self._after_going_back(card)
        if card.demands:
            yield say("does.ask_suit" if card.asks_suit else "does.ask_rank")

    def _wildness(self, card: Card) -> str:
        """Return the phrase for a card that goes on anything, or that anything goes on."""
        kind = "wild_open" if card.is_wild else "wild" if card.goes_on_anything else "open"
        # A card meets any demand of the kind that it makes itself.
        binding = self.where(
            lambda other: other.demands and (card.takes_anything or other.demands != card.demands)
        )
        deed, pending = self._say(f"does.{kind}"), self._pending(with_demand=bool(binding))
        return self._say("does.unless", deed=deed, pending=pending) if pending else deed

    def _cancelling(self, card: Card) -> Iterator[str]:
        """Yield the phrase for a card that wipes out an attack, unless it is a user's own card."""
        if card.function.cancel:
            if self.where(lambda other: other.is_battle):
                yield self._say("does.cancel")
        elif card.rank not in self._rules.cards:
            # This comes from `five_cancels` or `plain_kings_cancel`, not from a `Function`.
            code = "cancel_in_suit" if card.answers_wait(card) else "cancel_in_rank"
            yield self._say(f"does.{code}", attack=self.attack)

    def _after_going_back(self, card: Card) -> Iterator[str]:
        """Yield the phrase that says how play goes on after this card has sent the turn back."""
        if card.is_battle:
            resumes = self._rules.spade_king == "back-resume"
            yield self._say("does.resumes" if resumes else "does.comes_back")
        elif not card.effect.wait:
            yield self._say("does.back")

    def _pending(self, *, with_demand: bool) -> str:
        """List the things that can be pending in this game as alternatives."""
        can_happen = {
            "penalty": self.where(lambda card: card.is_battle),
            "wait": self.where(lambda card: card.effect.wait),
            "demand": with_demand,
        }
        names = [self._say(f"pending.{name}") for name in can_happen if can_happen[name]]
        return self._words.either(names)

    def _say(self, code: str, **params: str | int) -> str:
        """Return the text with the key `makao_rules.<code>`, filled in with `params`."""
        return self._words.say(f"makao_rules.{code}", **params)
