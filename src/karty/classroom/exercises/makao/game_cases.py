"""This module makes the trials of `deal` and `play_game`, in stages that add one rule each."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from random import Random

from karty.classroom.exercises.makao.reference import Reference
from karty.classroom.exercises.makao.rule_book import functions_of
from karty.classroom.exercises.makao.scripted_games import (
    GameSetUp,
    GameTrial,
    Improviser,
    ScriptTrial,
    game_trial,
    refereed,
)
from karty.classroom.exercises.makao.trials import trait
from karty.core.cards import SUITS
from karty.core.errors import IllegalMoveError, InputError
from karty.makao import Card, Rules
from karty.makao.cards.pack import pack_for
from karty.makao.engine.board import Board
from karty.text.words import notation

LONGEST_GAME_CHECKED = 1500
"""The highest `max_turns` for which a game is played to its limit."""
_FEWEST_PLAIN_CARDS = 12
_SHORT_GAMES, _ANSWERS_IN_A_SHORT_GAME = 60, 12
_WHOLE_GAMES, _ANSWERS_IN_A_WHOLE_GAME = 20, 150
_MOST_SEATS = 5
_PASSING = 0.2
"""The chance that a scripted player passes although a card fits."""


class GameCases:
    """`GameCases` makes up games under some rules, and has the engine play them."""

    def __init__(self, rules: Rules, seats: range, seed: int) -> None:
        """Prepare games for tables of these sizes, or raise `InputError` if there can be none."""
        self._rules, self._seed, self._pack = rules, seed, pack_for(rules)
        self._seats = [count for count in seats[: _MOST_SEATS - 1] if self._can_deal(count)]
        self._plain = [card for card in self._pack.faces if not functions_of(card)]
        rules.check_table(seats[0])
        if len(self._plain) < _FEWEST_PLAIN_CARDS:
            raise InputError(
                f"The exercise needs at least {_FEWEST_PLAIN_CARDS} cards with no function, so "
                "that each rule can be checked apart from the others."
            )

    def deals(self) -> Iterator[ScriptTrial]:
        """Yield trials of `deal` in which each card is turned up first, and then random ones."""
        rng, evaluator = self._rng("deal"), Reference(self._rules).evaluator()
        code = "*karty.Script(globals()).deal({0}, {1})"
        tables = [(self._seats[0], [card]) for card in self._pack.faces]
        tables += [(seats, rng.sample(self._pack.faces, 3)) for seats in self._seats * 5]
        for seats, turned in tables:
            cards = self._pack.cards_for(seats)
            rng.shuffle(cards)
            turned.append(rng.choice(sorted(self._pack.starters - set(turned))))
            for card in turned:
                cards.remove(card)
            dealt = seats * self._rules.hand_size_for(seats)
            values = seats, notation([*cards[:dealt], *turned, cards[dealt]])
            yield ScriptTrial(
                code,
                values,
                evaluator.results(code, values),
                size=(seats, len(turned), turned[0] not in self._pack.starters),
                known_traits=[trait("turned", "rank_name", str(turned[0].rank))],
            )

    def stage(self, name: str, functions: Collection[str]) -> Iterator[GameTrial]:
        """Yield short games in which only plain cards, and those with these functions, are played.

        In the stage "turns" nobody passes, and only in "reshuffle" does the stock run out.
        """
        rng = self._rng(name)
        special = [
            card for card in self._pack.faces if set() < functions_of(card) <= set(functions)
        ]
        acting = sorted(self._pack.starters.intersection(special))
        for _ in range(_SHORT_GAMES * (2 if len(functions) > 1 else 1)):
            top = rng.choice(acting if name == "first_card" and acting else self._plain)
            stock = rng.randrange(4) if name == "reshuffle" else len(self._pack.faces)
            trial = self._short_game(rng, special, top, stock, 0 if name == "turns" else _PASSING)
            if name == "reshuffle" or trial.stock_left:
                yield trial
        if name == "waits":
            yield from self._neighbours_waiting(special)

    def to_the_limit(self) -> Iterator[GameTrial]:
        """Yield games in which the players pass until the limit of turns: a win, and a tie."""
        top, *cards = map(str, self._plain)
        passes: list[list[str]] = [[] for _ in range(self._rules.max_turns + 1)]
        for hands in ([cards[:2], cards[2:3]], [cards[:1], cards[1:3], cards[3:4]]):
            yield refereed(self._rules, GameSetUp(hands, [], top, passes))
        if self._rules.play_on:  # Two players go out, so the fewest cards do not decide.
            suit = max(SUITS, key=[card.suit for card in self._plain].count)
            top, *alike = (str(card) for card in self._plain if card.suit is suit)
            others = [str(card) for card in self._plain if card.suit is not suit]
            hands = [[name] for name in (*alike, *others)][:4]
            yield refereed(self._rules, GameSetUp(hands, [], top, [*hands[:2], *passes]))

    def whole_games(self) -> Iterator[GameTrial]:
        """Yield games with every card: short ones whose stock runs out, and real deals."""
        rng = self._rng("whole")
        special = [card for card in self._pack.faces if functions_of(card)]
        for _ in range(2 * _SHORT_GAMES):
            yield self._short_game(
                rng, special, rng.choice(self._plain), rng.randrange(12), _PASSING
            )
        for number in range(_WHOLE_GAMES):
            board = Board.deal(self._pack, self._seats[number % len(self._seats)], rng)
            script = Improviser(
                self._rules, rng, set(self._pack.faces), _ANSWERS_IN_A_WHOLE_GAME, 0.05
            )
            yield _improvised(script, board.hands, list(board.stock), board.top)

    def _neighbours_waiting(self, waiting: list[Card]) -> Iterator[GameTrial]:
        """Yield the game in which two seats in a row are passed over, if the rules allow it.

        It takes more cards that make a player wait than one deck has, so it seldom comes by chance.
        """
        alike = [card for card in waiting if card.rank is waiting[0].rank]
        names = [str(card) for card in islice(cycle(alike), 6)]
        tops = [card for card in self._plain if alike and alike[0].can_follow(card)]
        for top in tops[:1]:
            spare = [str(card) for card in self._plain if card != top]
            hands = [names[:3] + spare[:1], spare[1:2], names[3:5] + spare[2:3]]
            # The last of the names is drawn, and fits, so that its player is sure to be asked.
            stock, answers = names[5:] + spare[3:6], [names[:3], [], names[3:5], [], [], False]
            with suppress(IllegalMoveError):
                yield refereed(self._rules, GameSetUp(hands, stock, str(top), answers))

    def _short_game(
        self, rng: Random, special: list[Card], top: Card, stock_size: int, passing: float
    ) -> GameTrial:
        """Return a game with small hands, which hold many of the `special` cards and few suits."""
        playable = {*self._plain, *special}

        def lateness(card: Card) -> float:
            """Return a key by which cards that fit each other tend to be dealt first."""
            is_likely = card.suit is top.suit or card.rank is top.rank or card in special
            return rng.random() / (6 if is_likely else 1) + (card not in playable)

        cards = sorted((card for card in self._pack.faces if card != top), key=lateness)
        seats = rng.choice([count for count in self._seats if count < _MOST_SEATS])
        size = min(rng.randint(2, 4), (len(playable) - 1) // seats)
        hands = [cards[seat : seats * size : seats] for seat in range(seats)]
        script = Improviser(self._rules, rng, playable, _ANSWERS_IN_A_SHORT_GAME, passing)
        return _improvised(script, hands, cards[seats * size :][:stock_size], top)

    def _can_deal(self, seats: int) -> bool:
        """Return whether the pack has enough cards for this many seats."""
        try:
            self._rules.check_table(seats)
        except InputError:
            return False
        return True

    def _rng(self, purpose: str) -> Random:
        """Return the random numbers of one check, which do not depend on those of any other."""
        return Random(f"{self._seed} {purpose}")


def _improvised(
    script: Improviser, hands: Sequence[Sequence[Card]], stock: Sequence[Card], top: Card
) -> GameTrial:
    """Return the trial of the game that the script makes up from this position."""
    names = [list(map(str, cards)) for cards in (*hands, stock)]
    set_up = GameSetUp(names[:-1], names[-1], str(top), script.given)
    return game_trial(set_up, script.play(*set_up.texts()), script.reference.flow)
