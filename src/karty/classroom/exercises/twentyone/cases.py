"""This module stacks the decks that reach each rule of twenty-one, and shuffles random ones.

Rounds that are not about the pips use only number cards, so that wrong pips do not spoil them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from random import Random

from karty.classroom.exercises.twentyone.rounds import (
    RANDOM_PLAYERS,
    Judged,
    RoundCase,
    StackedTable,
)
from karty.core.cards import Rank
from karty.twentyone import Card
from karty.twentyone.rules import TWENTY_ONE

_TOTALS_TO_SCORE = (0, 2, 15, 20, 21, 22, 25)
_SHUFFLED_ROUNDS = 250
_ROUNDS_COUNTED, _ROUNDS_COUNTED_ROUGHLY = 4000, 400
_MOST_SEATS = 8


class RoundCases:
    """`RoundCases` makes the rounds of each check."""

    def __init__(self, table: StackedTable, players: Sequence[str], seed: int) -> None:
        """Prepare rounds for the kinds of `players` that the task asks for."""
        self._table, self._players, self._seed = table, players, seed
        self._numbers = [card for card in table.cards if card.rank.isdigit()]

    def any_answer(self) -> list[RoundCase]:
        """Return a round that is played once, and then twice, where only the form counts."""
        return [self._reaching([15, 20], judged=Judged.FORM, repeats=count) for count in (1, 2)]

    def first_cards(self) -> Iterator[RoundCase]:
        """Yield rounds in which a player takes just the first card, a plain number."""
        for card in self._numbers_worth([7, 3, 9, 5, 8, 6]):
            yield self._table.round(["limit:1"], [card], relies_on=())

    def odd_input(self) -> list[RoundCase]:
        """Return a round among lines that must be ignored, and one after which the input ends."""
        return [self._reaching([15], has_unknown_lines=True), self._reaching([15], must_end=True)]

    def pips(self) -> Iterator[RoundCase]:
        """Yield a round for each card, in which a player takes only that card."""
        for card in self._table.cards:
            yield self._table.round(["limit:1"], [card], subject=str(card), relies_on=())

    def limits(self) -> Iterator[RoundCase]:
        """Yield rounds in which a limit is missed by one, met exactly, or passed."""
        for limit in range(TWENTY_ONE + 1):
            for total in range(max(limit - 2, 2), min(limit + 3, TWENTY_ONE + 1)):
                case = self._table.round(
                    [f"limit:{limit}"], self._numbers_first(self._adding_up_to(total))
                )
                if case.ending.totals[0] <= TWENTY_ONE:
                    yield case

    def busts(self) -> Iterator[RoundCase]:
        """Yield rounds in which a player who wants more cards passes 21, but never has 21."""
        for total, limit in product(range(TWENTY_ONE + 1, TWENTY_ONE + 9), (21, 40, 100)):
            yield self._table.round(
                [f"limit:{limit}"], self._numbers_first(self._adding_up_to(total))
            )

    def at_twenty_one(self) -> Iterator[RoundCase]:
        """Yield rounds in which a player who wants more cards reaches exactly 21."""
        for limit in (22, 30):
            yield self._table.round([f"limit:{limit}"], self._numbers_first(self._adding_up_to(21)))

    def seats(self) -> Iterator[RoundCase]:
        """Yield rounds in which several players take from the same deck, one after another."""
        for count in (2, 3):
            for totals in product((2, 0, 15, 21, 22), repeat=count):
                yield self._reaching(totals, checks=["round.bust"] * (max(totals) > TWENTY_ONE))
        yield self._reaching(range(2, 11))

    def aces(self) -> Iterator[RoundCase]:
        """Yield rounds with one to four aces, before and after other cards."""
        aces = [card for card in self._table.cards if card.rank is Rank.ACE]
        for length in range(2, 5):
            for hand in product((0, 5, 9, 10), repeat=length):
                unused = iter(aces)
                numbers = iter(self._numbers_worth([pips for pips in hand if pips]))
                cards = [next(numbers if pips else unused) for pips in hand]
                for limit in (17, 21, 22) if 0 in hand else ():
                    case = self._table.round([f"limit:{limit}"], self._numbers_first(cards))
                    yield replace(case, relies_on=[*case.relies_on, "round.twenty_one"])

    def scoring(self, topic: str) -> Iterator[RoundCase]:
        """Yield the rounds whose scoring is about this topic, and about no later one."""
        return (case for last, case in self._scored if last == topic)

    def empty_deck(self) -> Iterator[RoundCase]:
        """Yield rounds in which the deck runs out: in a turn, at its end, or as a player busts."""
        rng = self._rng("empty deck")
        for _ in range(40):
            players = [f"limit:{rng.randint(17, 22)}" for _ in range(40)]
            deck = rng.sample(self._table.cards, len(self._table.cards))
            seats = sum(map(bool, self._table.round(players, deck).hands))
            kind = rng.choice([each for each in self._players if each != "limit"])
            for last, later in ((0, []), (0, players[:2]), (0, [kind]), (1, [kind, kind])):
                yield self._table.round(
                    players[: seats - last] + later,
                    deck,
                    judged=Judged.ALL,
                    relies_on=[f"player.{kind}"] * last,
                )

    def player(self, name: str) -> Iterator[RoundCase]:
        """Yield rounds that test a player with no chance in it: alone, and after other seats."""
        for total in range(2, TWENTY_ONE + 1):
            yield self._table.round([name], self._numbers_first(self._adding_up_to(total)))
        rng = self._rng(name)
        for number in range(_SHUFFLED_ROUNDS if name in ("counting", "cautious") else 20):
            kinds = [name, name, name, f"limit:{rng.randint(12, 21)}"]
            players = [*rng.choices(kinds, k=number % _MOST_SEATS), name]
            case = self._table.round(players, self._skewed(rng), can_shrink=True)
            if len(case.dealt) < len(case.deck):
                yield case

    def random_player(self, name: str) -> Iterator[RoundCase]:
        """Yield rounds that are played many times, to count how often a random player takes."""
        for players, pips, repeats in (
            ([name], [5, 6, 10], _ROUNDS_COUNTED),
            ([name], [10, 10, 2], _ROUNDS_COUNTED_ROUGHLY),
            ([name, name], [10, 9, 8, 7, 10, 9], _ROUNDS_COUNTED_ROUGHLY),
        ):
            yield self._table.round(
                players, self._numbers_first(self._numbers_worth(pips)), repeats=repeats
            )

    def shuffled(self) -> Iterator[RoundCase]:
        """Yield rounds between all kinds of player, from well shuffled decks."""
        rng = self._rng("shuffled")
        for number in range(_SHUFFLED_ROUNDS):
            kinds = [kind for kind in self._players if number % 2 or kind not in RANDOM_PLAYERS]
            players = [
                f"limit:{rng.randint(10, 23)}" if kind == "limit" else kind
                for kind in rng.choices(kinds, k=rng.randint(1, 3 if number % 2 else _MOST_SEATS))
            ]
            deck = rng.sample(self._table.cards, len(self._table.cards))
            yield self._table.round(players, deck, judged=Judged.ALL, can_shrink=True)

    @cached_property
    def _scored(self) -> list[tuple[str, RoundCase]]:
        """Return every way to score one to three telling totals, each with its last topic."""
        scored = []
        for totals in (
            each for count in (1, 2, 3) for each in product(_TOTALS_TO_SCORE, repeat=count)
        ):
            best = max((total for total in totals if total <= TWENTY_ONE), default=None)
            topics = {
                "winner": True,
                "tie": best is not None and totals.count(best) > 1,
                "twenty_one": best == TWENTY_ONE,
                "bust": max(totals) > TWENTY_ONE,
                "zero": best == 0,
                "all_bust": best is None,
            }
            *earlier, last = [topic for topic, applies in topics.items() if applies]
            checks = [f"score.{topic}" for topic in earlier] + ["round.bust"] * topics["bust"]
            scored.append((last, self._reaching(totals, checks, judged=Judged.ALL)))
        return scored

    def _reaching(
        self, totals: Sequence[int], checks: Sequence[str] = (), **details: object
    ) -> RoundCase:
        """Return a round in which the seats end on these totals. It relies on these `checks`."""
        cards: list[Card] = []
        for total in totals:
            cards += self._adding_up_to(total, cards)
        players = [f"limit:{min(total, TWENTY_ONE)}" for total in totals]
        relies_on = [*map(str, cards), *checks]
        return self._table.round(
            players, self._numbers_first(cards), relies_on=relies_on, **details
        )

    def _adding_up_to(self, total: int, used: Sequence[Card] = ()) -> list[Card]:
        """Return few number cards, none of them `used`, that reach `total` only with the last."""
        cards: list[Card] = []
        while left := total - sum(card.pips for card in cards):
            fitting = [
                card for card in self._numbers if left - card.pips not in (1, *range(-10, 0))
            ]
            cards.append(
                max(
                    (card for card in fitting if card not in (*used, *cards)),
                    key=lambda card: card.pips,
                )
            )
        return cards

    def _numbers_worth(self, pips: Sequence[int]) -> list[Card]:
        """Return different number cards that are worth these pips."""
        return [
            [card for card in self._numbers if card.pips == each][pips[:at].count(each)]
            for at, each in enumerate(pips)
        ]

    def _numbers_first(self, cards: Sequence[Card]) -> list[Card]:
        """Return these cards, followed by the other number cards from the lowest up."""
        return [*cards, *(card for card in self._numbers if card not in cards)]

    def _skewed(self, rng: Random) -> list[Card]:
        """Return a deck in which high or low cards may come early, which makes counting matter."""
        lean = rng.choice((-1, -0.3, -0.1, 0, 0.1, 0.3))
        return sorted(self._table.cards, key=lambda card: rng.random() + lean * card.pips / 2)

    def _rng(self, purpose: str) -> Random:
        """Return the random numbers of one check, which do not depend on those of any other."""
        return Random(f"{self._seed} {purpose}")
