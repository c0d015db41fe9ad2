"""This module prints recorded games for a person to read, all at once or turn by turn."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from karty.bots.faults import kind_name
from karty.catalogue.explanation import rule_changes
from karty.cli.replaying.review import GameReview, ReviewedTurn
from karty.cli.screens import screen_class
from karty.cli.screens.base import GameScreen
from karty.cli.screens.terminal import Terminal
from karty.core.errors import QuitError
from karty.lab.mistakes import Mistake
from karty.lab.records import Record
from karty.lab.records.stand_ins import ends_the_story
from karty.text.dialogue import Dialogue
from karty.text.plain import one_line
from karty.text.words import refusal

_BACK_ANSWERS = ("b", "back", "w", "wstecz")
"""The answers, in English and Polish, that step back by one turn."""


def list_games(records: Iterable[Record], terminal: Terminal) -> None:
    """Print one line for each game, with its players and result, and then the number of games."""
    count = 0
    for record in records:
        count += 1
        screen = _screen(record, terminal, None)
        names, result = ", ".join(screen.names), screen.verdict(record.outcome)
        terminal.print(
            terminal.words.say("play.replay.row", number=record.number, names=names, result=result)
        )
    terminal.say(terminal.words.say("play.replay.checked", count=count))


def show_games(reviews: Iterable[GameReview], terminal: Terminal, *, step: bool) -> None:
    """Print each game turn by turn. With `step`, wait for the user after each turn."""
    with suppress(QuitError):
        for review in reviews:
            _ReplayPrinter(review, terminal).show(step=step)


def _screen(record: Record, terminal: Terminal, you: int | None) -> GameScreen:
    """Create the screen for a recorded game, on which the seat `you` is addressed as "you"."""
    return screen_class(record.game)(terminal, record.rules, record.players, record.rounds, you)


class _ReplayPrinter:
    """A `_ReplayPrinter` prints one recorded game in the terminal."""

    def __init__(self, review: GameReview, terminal: Terminal) -> None:
        """Prepare to print the recorded game in `review`, from the point of view that it sets."""
        self._review, self._record = review, review.record
        self._screen = _screen(review.record, terminal, review.seat)
        self._terminal, self._words = terminal, self._screen.words

    def show(self, *, step: bool) -> None:
        """Print the title, turns, result and any mistakes. With `step`, wait after each turn."""
        self._show_title()
        if step:
            self._step_through()
        else:
            self._run_through()
        self._show_end()
        if self._review.mistakes is not None:
            self._list_mistakes(self._review.mistakes)

    def _show_title(self) -> None:
        """Print the game's heading, and the house rules that differ from the defaults.

        The seed would reveal every card, so it is left out if only one seat's view is shown.
        """
        record, say = self._record, self._words.say
        title = {"game": record.game.title, "number": str(record.number)}
        if record.seed is None or self._review.seat is not None:
            self._terminal.rule(say("play.replay.title", **title))
        else:
            self._terminal.rule(say("play.replay.title_seeded", seed=record.seed, **title))
        if changed := rule_changes(record.game, record.rules, self._words):
            self._terminal.say(say("play.replay.house_rules", rules="; ".join(changed)), "dim")

    def _show_end(self) -> None:
        """Print the result. If the rest of the game is left out, so are the final hands."""
        if any(ends_the_story(self._record, fault) for fault in self._record.faults):
            self._terminal.say(self._words.say("play.replay.rest_left_out"), "dim")
            self._terminal.say(self._screen.verdict(self._record.outcome), "bold green")
        else:
            *_, end = self._record.steps()
            self._screen.show_result(self._record, end.hands, self._review.seen_by)

    def _turns(self) -> Iterator[ReviewedTurn]:
        """Yield the turns to show. A record made for one player ends at that player's fault."""
        for turn in self._review.turns():
            yield turn
            if any(ends_the_story(self._record, fault) for fault in turn.faults):
                return

    def _run_through(self) -> None:
        """Print all the turns without stopping."""
        for turn in self._turns():
            self._show_turn(turn, with_table=turn.seat is None)

    def _step_through(self) -> None:
        """Print one turn at a time, in the order that the user asks for."""
        turns, number = list(self._turns()), 0
        while True:
            self._show_turn(turns[number], with_table=True)
            number = self._ask_next_turn(number, len(turns) - 1)
            if number == len(turns):
                return
            self._terminal.print()

    def _ask_next_turn(self, number: int, last: int) -> int:
        """Ask which turn to show after turn `number`, and return the chosen turn's number.

        Enter means the next turn, "back" the previous one, and a number that turn. Enter on the
        `last` turn gives `last + 1`, which ends the replay.
        """

        def read(answer: str) -> int:
            if not answer:
                return number + 1
            if answer in _BACK_ANSWERS:
                return max(number - 1, 0)
            if answer.isascii() and answer.isdigit():
                return min(int(answer), last)
            raise refusal("play.refusal.enter")

        say = self._words.say
        dialogue = Dialogue(self._screen, help=self._screen.help)
        return dialogue.ask(say("play.replay.prompt", turn=number, turns=last), read)

    def _show_turn(self, turn: ReviewedTurn, *, with_table: bool) -> None:
        """Print one turn and its mistakes, with either the table or the player's visible hand."""
        seen_by, hand = self._review.seen_by, None
        if not with_table and turn.seat is not None and turn.seat in seen_by:
            hand = self._words.cards(sorted(turn.hands[turn.seat]))
        screen = self._screen_for(turn)
        screen.show_turn(turn.number, turn.news, hand)
        for mistake in turn.mistakes:
            mark = self._words.say("play.replay.mark", **self._mistake_details(mistake))
            self._terminal.say(f"  ??\t{mark}", "bold yellow")
        if with_table:
            screen.show_table(turn.view, turn.hands, seen_by)
        self._show_faults(turn)

    def _screen_for(self, turn: ReviewedTurn) -> GameScreen:
        """Return a screen on which no move that was made for a failed seat is its player's."""
        record, you = self._record, self._review.seat
        names = self._review.names_in(turn, self._words)
        if names == list(record.players):
            return self._screen
        is_replaced = you is not None and names[you] != record.players[you]
        return _screen(
            replace(record, players=tuple(names)), self._terminal, None if is_replaced else you
        )

    def _show_faults(self, turn: ReviewedTurn) -> None:
        """Mark each fault that came right after this turn, with its kind and its reason."""
        for fault in turn.faults:
            mark = self._words.say(
                "play.replay.fault",
                name=self._screen.names[fault.seat],
                kind=kind_name(fault.kind, self._words),
                detail=f": {one_line(fault.detail)}" if fault.detail else ".",
            )
            self._terminal.say(f"  !!\t{mark}", "bold red")

    def _list_mistakes(self, mistakes: list[Mistake]) -> None:
        """Print the game's costliest mistakes with their turn numbers, or that there were none."""
        say = self._words.say
        turn_of = {
            each.step: turn.number for turn in self._review.turns() for each in turn.mistakes
        }
        self._terminal.print()
        self._terminal.say(say(f"play.replay.{'mistakes' if mistakes else 'no_mistakes'}"), "bold")
        for mistake in mistakes:
            who = {"turn": str(turn_of[mistake.step]), "name": self._screen.name(mistake.seat)}
            self._terminal.say(
                f"\t{say('play.replay.mistake', **who, **self._mistake_details(mistake))}"
            )

    def _mistake_details(self, mistake: Mistake) -> dict[str, str]:
        """Return the move played, the better move and their chances, as fields for a message."""
        return {
            "played": self._words.move(mistake.played.move),
            "chance": f"{mistake.played.chance:.0%}",
            "better": self._words.move(mistake.better.move),
            "better_chance": f"{mistake.better.chance:.0%}",
        }
