"""This module defines a game with scripted answers as a case, which the engine referees."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from karty.bots.faults import Fault
from karty.classroom.exercises.checks import Contrast
from karty.classroom.exercises.makao.reference import Reference
from karty.classroom.exercises.makao.script import Script, by_rank
from karty.classroom.exercises.makao.trials import CodeTrial
from karty.core.cards import SUITS
from karty.core.errors import KartyError
from karty.makao import Card, Effect, Rules, legal_cards
from karty.makao.engine.flow import Flow
from karty.makao.engine.legality import may_stop
from karty.text.words import Words, notation

_PLAY = "*karty.Script(globals(), {3}).play({0}, {1}, {2})"
_MOST_EARLIER_CALLS = 8
_MOST_STARTS_TRIED = 10


class GameSetUp(NamedTuple):
    """A `GameSetUp` is a position at the start of a game, with all the players' answers."""

    hands: list[list[str]]
    stock: list[str]
    top: str
    answers: list[Any]

    def texts(self) -> tuple[list[str], str, str]:
        """Return the hands, the stock and the top card as `Script.play` takes them."""
        return list(map(notation, self.hands)), notation(self.stock), self.top


@dataclass(eq=False)
class ScriptTrial(CodeTrial):
    """A `ScriptTrial` has a script's notes for its results, and shows where they first differ."""

    def printing(self) -> str:
        """Return the code, changed to print each note on a line of its own."""
        return f"print({self.line}, sep='\\n')"

    def situation(self, answer: Any, words: Words) -> str:
        """Return the number of players and the stock that is dealt to them."""
        seats, stock = self.values
        return f"len(players) = {seats}, stock = [{stock.replace(' ', ', ')}]"

    def expected(self, words: Words) -> str:
        """Return the notes that a right solution leaves."""
        return "\n".join(self.right[-_MOST_EARLIER_CALLS:])

    def contrast(self, answer: list[str], words: Words) -> Contrast:
        """Put the first note that differs beside the right one."""
        at = self._agreeing(answer)
        right, came = ("".join(notes[at : at + 1]) or "-" for notes in (self.right, answer))
        if right.partition(" -> ")[0] != came.partition(" -> ")[0]:
            right, came = right.partition(" -> ")[0], came.partition(" -> ")[0]
        return Contrast(right, came)

    def _agreeing(self, answer: list[str]) -> int:
        """Return how many of the first notes are right."""
        pairs = enumerate(zip_longest(self.right, answer))
        return next((at for at, (right, came) in pairs if right != came), len(answer))


@dataclass(eq=False, kw_only=True)
class GameTrial(ScriptTrial):
    """A `GameTrial` has the student's loop play a scripted game, and compares every question."""

    rules: Rules
    set_up: GameSetUp
    stock_left: int
    """The number of the stock's cards that are never drawn."""

    def situation(self, answer: Any, words: Words) -> str:
        """Return the position, and the last questions that were still right."""
        hands, stock, top, _ = self.set_up
        listed = [f"[{', '.join(cards)}]" for cards in (*map(by_rank, hands), stock)]
        lines = [f"hands = {', '.join(listed[:-1])}; stock = {listed[-1]}; top = {top}"]
        earlier = [] if isinstance(answer, Fault) else self.right[: self._agreeing(answer)]
        if (hidden := len(earlier) - _MOST_EARLIER_CALLS) > 0:
            lines.append(words.say("makao_exercise.earlier_calls", count=hidden))
        return "\n".join(lines + earlier[-_MOST_EARLIER_CALLS:])

    def printing(self) -> str:
        """Return the code that prints the notes, with a long run of passes written in short."""
        passes: list[list[str]] = [[]] * max(len(self.set_up.answers), _MOST_EARLIER_CALLS)
        return super().printing().replace(str(passes), f"[[]] * {len(passes)}")

    def size_of_failure(self, answer: Any) -> tuple[int, ...]:
        """Return the game's size, in which only the answers before the mistake are counted."""
        if isinstance(answer, Fault):
            return self.size
        earlier = self.right[: self._agreeing(answer)]
        return sum(note.startswith("seat") for note in earlier), *self.size[1:]

    def smaller(self, answer: Any) -> Iterator["GameTrial"]:
        """Yield the legal games that are shorter, begin later, or have fewer cards or seats."""
        asked, *_ = self.size_of_failure(answer)
        if asked < len(self.set_up.answers):
            set_ups = [self.set_up._replace(answers=self.set_up.answers[:asked])]
        else:
            set_ups = [*self._shorter(), *self._with_fewer_cards()]
        for set_up in set_ups:
            with suppress(KartyError):  # An answer has become illegal.
                trial = refereed(self.rules, set_up)
                if trial.size < self.size and (trial.stock_left or not self.stock_left):
                    yield trial

    def _shorter(self) -> Iterator[GameSetUp]:
        """Yield the game without some of its last answers, and without some of its first."""
        answers = self.set_up.answers
        for length in (len(answers) // 2, len(answers) - 1):
            yield self.set_up._replace(answers=answers[:length])
        for start in range(1, len(answers) + 1)[-_MOST_STARTS_TRIED:]:
            reference = Reference(self.rules)
            Script(reference.names, answers[:start]).play(*self.set_up.texts())
            if not (reference.flow.effect or reference.flow.out or any(reference.flow.waits)):
                yield _set_up_from(reference.flow, answers[start:])

    def _with_fewer_cards(self) -> Iterator[GameSetUp]:
        """Yield the game without the end of its stock, a played card, a seat or spare cards."""
        set_up, (hands, stock, _, answers) = self.set_up, self.set_up
        played = {name for each in answers if isinstance(each, list) for name in each}
        yield set_up._replace(stock=stock[: len(stock) - max(self.stock_left - 1, 1)])
        for name in sorted(played):
            shorter = [_without(name, each) for each in answers if each != [name]]
            if all(left := [_without(name, hand) for hand in hands]):
                yield set_up._replace(hands=left, answers=shorter)
        for seat, hand in enumerate(hands):
            before, after = hands[:seat], hands[seat + 1 :]
            if len(hands) > 2:
                yield set_up._replace(hands=before + after)
            spare = [name for name in hand if name not in played]
            for dropped in (spare[1:], *([name] for name in spare)):
                if kept := [name for name in hand if name not in dropped]:
                    yield set_up._replace(hands=[*before, kept, *after])


class Improviser(Script):
    """An `Improviser` is a script that makes its answers up as it goes, at random but legally."""

    def __init__(
        self, rules: Rules, rng: Random, playable: Collection[Card], length: int, passing: float
    ) -> None:
        """Prepare to give up to `length` answers, in which only `playable` cards are played.

        `passing` is the chance of a pass although a card fits. If it is 0, the script ends rather
        than pass at all.
        """
        self.reference = Reference(rules)
        super().__init__(self.reference.names)
        self.given: list[Any] = []
        self._rules, self._rng, self._playable = rules, rng, playable
        self._length, self._passing = length, passing

    def next_answer(self, hook: str, arguments: Sequence[Any]) -> Any:
        """Make up a legal answer to this question, and add it to those `given`."""
        answer: Any
        if hook == "best_move":
            answer = self._move(*arguments)
        elif hook == "play_drawn":
            answer = arguments[0] in self._playable and self._rng.random() < 0.7
        else:
            demand = self._rng.choice(SUITS if hook == "ask_suit" else self._rules.demandable_ranks)
            answer = demand and str(demand)
        if len(self.given) == self._length or (answer == [] and not self._passing):
            raise StopIteration
        self.given.append(answer)
        return answer

    def _move(self, cards: list[Card], effect: Effect, top: Card) -> list[str]:
        """Return the names of the cards in a random legal move."""
        hand, played = [card for card in cards if card in self._playable], list[Card]()
        while choices := legal_cards(hand, effect, top, played):
            if may_stop(played) and self._rng.random() < (0.4 if played else self._passing):
                break
            played.append(self._rng.choice(choices))
            hand.remove(played[-1])
        return list(map(str, played))


def refereed(rules: Rules, set_up: GameSetUp) -> GameTrial:
    """Return the trial of this game, or raise `IllegalMoveError` if an answer is not legal."""
    reference = Reference(rules)
    calls = Script(reference.names, set_up.answers).play(*set_up.texts())
    return game_trial(set_up, calls, reference.flow)


def game_trial(set_up: GameSetUp, calls: Sequence[str], flow: Flow) -> GameTrial:
    """Return the trial of a game in which the engine asked these questions, and got to `flow`."""
    cards = sum(map(len, set_up.hands)) + len(set_up.stock)
    is_reshuffled = any(event.kind == "reshuffle" for event in flow.board.events)
    return GameTrial(
        _PLAY,
        (*set_up.texts(), set_up.answers),
        list(calls),
        size=(len(set_up.answers), len(set_up.hands), cards),
        repeats=len(calls),
        rules=flow.rules,
        set_up=set_up,
        stock_left=0 if is_reshuffled else len(flow.board.stock),
    )


def _without(name: str, answer: Any) -> Any:
    """Return a list of cards without this one. Any other answer is returned as it is."""
    return [each for each in answer if each != name] if isinstance(answer, list) else answer


def _set_up_from(flow: Flow, answers: list[Any]) -> GameSetUp:
    """Return a new game that starts where `flow` stands, with the seat on turn as seat 0."""
    board = flow.board
    hands = [list(map(str, hand)) for hand in board.hands[flow.seat :] + board.hands[: flow.seat]]
    return GameSetUp(hands, list(map(str, board.stock)), str(board.top), answers)
