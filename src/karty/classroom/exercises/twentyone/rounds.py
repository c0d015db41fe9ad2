"""This module defines a round as a case, and has the engine work out how it can end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from karty.bots.specs import read_player
from karty.catalogue.definition import GameDefinition
from karty.classroom.exercises.checks import Case, Contrast, Trait, one_of
from karty.classroom.exercises.frequencies import frequency_contrast, unlikely_outcomes
from karty.text.words import Words, notation
from karty.twentyone import Card, Rules
from karty.twentyone.cards import full_deck, total_of
from karty.twentyone.rules import TWENTY_ONE
from karty.twentyone.state import State
from karty.twentyone.view import STAND, TAKE

RANDOM_PLAYERS = ("random", "coin")
FEWEST_ROUNDS_COUNTED = 200
"""The number of repeats from which a case also tests how often each ending comes up."""
_UNKNOWN_LINES = ("about this round", "note go players deck", "version 1")
_SIDES_OF_A_COIN: list[Any] = [SimpleNamespace(randrange=lambda _, n=n: n) for n in (0, 1)]


class Ending(NamedTuple):
    """An `Ending` is each seat's total and point at the end of a round."""

    totals: tuple[int, ...]
    points: tuple[int, ...]

    def lines(self) -> list[str]:
        """Return the lines that a program prints, without that of the points if there are none."""
        return [f"{name} {notation(values)}" for name, values in self._asdict().items() if values]


class Judged(Enum):
    """`Judged` says how much of a program's answer a case looks at."""

    FORM = auto()
    """Only that it has the right form, which the runner sees to."""
    TOTALS = auto()
    ALL = auto()


@dataclass(eq=False, kw_only=True)
class RoundCase(Case):
    """A `RoundCase` is a round to play `repeats` times. Its answer lists the endings."""

    table: "StackedTable"
    players: Sequence[str]
    deck: Sequence[Card]
    chances: dict[Ending, float]
    """The ways in which the round can end, each with its probability."""
    hands: Sequence[Sequence[Card]]
    """The seats' cards, in the ending that uses the most."""
    judged: Judged = Judged.TOTALS
    has_unknown_lines: bool = False
    must_end: bool = False
    """Whether the program must then end by itself, without an error or any further output."""
    can_shrink: bool = False

    @property
    def dealt(self) -> list[Card]:
        """Return the cards that may be dealt in this round, in order."""
        return [card for hand in self.hands for card in hand]

    @property
    def ending(self) -> Ending:
        """Return the round's ending, or one of them if a player is random."""
        return next(iter(self.chances))

    def lines(self) -> list[str]:
        """Return the lines of input for playing this round once."""
        players, deck = f"players {notation(self.players)}", f"deck {notation(self.deck)}"
        if self.has_unknown_lines:
            return ["karty 1", players, deck, *_UNKNOWN_LINES, "go", "bye"]
        return [players, deck, "go"]

    def accepts(self, answer: list[Ending]) -> bool:
        """Return whether each ending is possible and, among many, not too common or rare."""
        chances, seen = self._judged_parts(answer)
        is_counted = self.repeats >= FEWEST_ROUNDS_COUNTED
        return set(seen) <= chances.keys() and not (is_counted and unlikely_outcomes(chances, seen))

    def situation(self, answer: Any, words: Words) -> str:
        """Return the round's input, with the deck cut short after the cards that matter."""
        whole, shown = f"deck {notation(self.deck)}", self.deck[: len(self.dealt) + 1]
        short = f"deck {notation(shown)} ..." if len(shown) < len(self.deck) else whole
        lines = [short if line == whole else line for line in self.lines()]
        if self.repeats > 1:
            lines.append(words.say("twentyone_exercise.repeated", count=self.repeats))
        return "\n".join(lines)

    def expected(self, words: Words) -> str:
        """Return the right answer, or the possible ones."""
        chances = self.chances if self.judged is Judged.FORM else self._judged_parts([])[0]
        return one_of([_text(ending) for ending in sorted(chances)], words)

    def contrast(self, answer: list[Ending], words: Words) -> Contrast:
        """Show an ending that is impossible or, if there is none, one with a wrong frequency."""
        chances, seen = self._judged_parts(answer)
        if impossible := [ending for ending in seen if ending not in chances]:
            return Contrast(self.expected(words), _text(impossible[0]))
        return frequency_contrast(chances, seen, _text, words)

    def hint(self, answer: list[Ending], words: Words) -> str:
        """Show the working of a counting player, at the first total at which it went wrong."""
        totals = zip(self.ending.totals, answer[0].totals, strict=True)
        seat = next((seat for seat, (right, came) in enumerate(totals) if right != came), None)
        if self.is_random or seat is None or self.players[seat] != "counting":
            return super().hint(answer, words)
        rules, hand = self.table.rules, self.hands[seat]
        sums = [total_of(hand[:count], rules) for count in range(len(hand))]
        taken = sums.index(answer[0].totals[seat]) if answer[0].totals[seat] in sums else len(hand)
        earlier = [card for each in self.hands[:seat] for card in each] if rules.open_cards else []
        pips = [card.pips for card in _without(self.deck, [*earlier, *hand[:taken]])]
        total, mean = total_of(hand[:taken], rules), f"{sum(pips)}/{len(pips)}"
        code = "takes" if taken < len(hand) else "stands"
        is_asked = pips and total <= TWENTY_ONE
        return words.say(f"twentyone_exercise.{code}", total=total, mean=mean) if is_asked else ""

    def traits(self) -> Iterator[Trait]:
        """Yield the ranks that are dealt, the kinds of player, and what marks the ending."""
        for card in self.dealt:
            yield Trait("twentyone_exercise.trait.rank", "rank_name", str(card.rank))
        for player in self.players:
            yield Trait("twentyone_exercise.trait.player", "player", player.partition(":")[0])
        totals, points = self.ending
        limits = [f"limit:{total}" for total in totals]
        marks = {
            "several_seats": len(totals) > 1,
            "several_cards": max(map(len, self.hands)) > 1,
            "bust": max(totals) > TWENTY_ONE,
            "twenty_one": TWENTY_ONE in totals,
            "tie": sum(points) > 1,
            "limit_met": any(map(str.__eq__, self.players, limits)),
        }
        yield from (Trait(f"twentyone_exercise.trait.{name}") for name in marks if marks[name])

    def smaller(self, answer: Any) -> Iterator["RoundCase"]:
        """Yield the round with one seat fewer, or with one of the dealt cards put away."""
        if not self.can_shrink:
            return
        players, dealt = list(self.players), self.dealt
        fewer = [(players[:count], dealt) for count in range(1, len(players))]
        for seat, hand in enumerate(self.hands if players[1:] else ()):
            fewer.append((players[:seat] + players[seat + 1 :], _without(dealt, hand)))
        fewer += [(players, _without(dealt, [card])) for card in dealt]
        for seats, cards in fewer:
            case = self.table.round(seats, [*cards, *self.deck[len(dealt) :]])
            if case.size < self.size:
                yield replace(case, judged=self.judged, can_shrink=True)

    def _judged_parts(self, answer: list[Ending]) -> tuple[dict[Ending, float], list[Ending]]:
        """Return the chances and the answer, each without the parts that are not judged."""

        def part(ending: Ending) -> Ending:
            totals = () if self.judged is Judged.FORM else ending.totals
            return Ending(totals, ending.points if self.judged is Judged.ALL else ())

        chances: dict[Ending, float] = defaultdict(float)
        for ending, chance in self.chances.items():
            chances[part(ending)] += chance
        return dict(chances), list(map(part, answer))


class StackedTable:
    """A `StackedTable` plays rounds between built-in players on the engine, from stacked decks."""

    def __init__(self, game: GameDefinition, rules: Rules) -> None:
        """Prepare to play this game under these rules."""
        self.rules, self.cards = rules, full_deck(rules)
        self._player = cache(lambda name: read_player(game, name).make(game))

    def round(self, players: Sequence[str], first: Sequence[Card], **details: Any) -> RoundCase:
        """Return the case for these players, and a deck that begins with the cards `first`."""
        deck = [*first, *_without(self.cards, first)]

        def stack(cards: list[Card]) -> None:
            cards[:] = deck

        ends = list(
            self._ends(State(self.rules, len(players), SimpleNamespace(shuffle=stack)), players, 1)
        )
        chances: dict[Ending, float] = defaultdict(float)
        for state, chance in ends:
            ending = Ending(
                tuple(total_of(hand, self.rules) for hand in state.hands), state.outcome().scores
            )
            chances[ending] += chance
        hands = max((state.hands for state, _ in ends), key=lambda hands: sum(map(len, hands)))
        dealt = [card for hand in hands for card in hand]
        return RoundCase(
            table=self,
            players=players,
            deck=deck,
            chances=dict(chances),
            hands=hands,
            size=(len(chances) > 1, len(players), len(dealt)),
            is_random=any(name in RANDOM_PLAYERS for name in players),
            **{"relies_on": list(map(str, dealt)), **details},
        )

    def _ends(
        self, state: State, players: Sequence[str], chance: float
    ) -> Iterator[tuple[State, float]]:
        """Yield each way in which the round can go on to its end, with its probability."""
        while not state.is_over:
            name = players[state.seat]
            coins = _SIDES_OF_A_COIN if name in RANDOM_PLAYERS else [None]
            player: Any = self._player(name)
            wishes = {player.wants_card(state.view(state.seat, coin)) for coin in coins}
            if len(wishes) > 1:
                standing, chance = state.copy(), chance / 2
                standing.apply(STAND)
                yield from self._ends(standing, players, chance)
            state.apply(TAKE if True in wishes else STAND)
        yield state, chance


def _text(ending: Ending) -> str:
    """Return an ending on one line, as in `totals 18 20 / points 0 1`."""
    return " / ".join(ending.lines())


def _without(cards: Sequence[Card], dropped: Sequence[Card]) -> list[Card]:
    """Return the cards that are not among those `dropped`."""
    unwanted = set(dropped)
    return [card for card in cards if card not in unwanted]
