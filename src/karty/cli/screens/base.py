"""This module defines the base class of every game's terminal screen."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from karty.bots.faults import kind_name
from karty.cli.screens.terminal import Terminal
from karty.core.cards import PlayingCard
from karty.core.match import Outcome
from karty.lab.event_feed import News
from karty.lab.records import Record
from karty.text.console import console_safe
from karty.text.plain import one_line

Hands = Sequence[Sequence[PlayingCard]]
"""The cards that each seat holds, in seat order."""

_LONGEST_NAME = 24
"""The most terminal columns that a player's name may fill."""


class GameScreen(ABC):
    """A `GameScreen` shows one game in the terminal, while it is played or replayed.

    It is also the `Screen` through which a person sees the position and types a move.
    """

    default_table: ClassVar[tuple[str, ...]]
    """The PLAYER arguments, in seat order, that are used when no opponent is named."""
    default_rounds: ClassVar[int] = 1
    stand_ins: ClassVar[Mapping[str, str]] = {}
    """The bots that need compiled code, each mapped to a bot that can move for it meanwhile."""

    def __init__(
        self, terminal: Terminal, rules: Any, names: Sequence[str], rounds: int, you: int | None
    ) -> None:
        """Set up the screen. `you` is the seat that is addressed as "you", if there is one."""
        self.terminal = terminal
        self.words = terminal.words.under(rules)
        self.rules = rules
        self.names = [short_name(name) for name in names]
        self.rounds = rounds
        self.you = you

    @property
    @abstractmethod
    def has_secrets(self) -> bool:
        """Return whether cards are hidden, so that people at one keyboard must look away."""

    @abstractmethod
    def welcome(self) -> str:
        """Return the one line of instructions that a newcomer needs to start playing."""

    @abstractmethod
    def help(self) -> str:
        """Return the help text, which gives the rules in force and what to type."""

    @abstractmethod
    def show(self, view: Any) -> None:
        """Show the position in which a person is about to be asked for a move."""

    @abstractmethod
    def narrate(self, news: News) -> None:
        """Print the new events of a game that is being played."""

    @abstractmethod
    def show_table(self, view: Any, hands: Hands, seen_by: Container[int]) -> None:
        """Show a spectator's `view` between two turns, with the hands of the seats in `seen_by`."""

    @abstractmethod
    def show_turn(self, number: int, news: News, hand: str | None) -> None:
        """Print one turn of a replay. `hand` is the player's hand after it, or None to omit it."""

    @abstractmethod
    def show_standings(self, hands: Hands, outcome: Outcome, seen_by: Container[int]) -> None:
        """Print the players in their finishing order, each with their result."""

    @abstractmethod
    def winners(self, outcome: Outcome) -> list[int]:
        """Return the seats that won the game."""

    def tell(self, text: str) -> None:
        """Print help, a hint or why an answer was refused. A single line is shown in yellow."""
        self.terminal.say(text, "" if "\n" in text else "yellow")

    def ask(self, prompt: str) -> str:
        """Show the prompt, and return the line that the person types."""
        return self.terminal.ask(prompt)

    def show_result(self, record: Record, hands: Hands, seen_by: Container[int]) -> None:
        """Print the standings if the game is finished, then any faults, and then who won."""
        self.terminal.print()
        if record.outcome is not None:
            self.show_standings(hands, record.outcome, seen_by)
            self.terminal.print()
        for fault in record.faults:
            details = {"name": self.names[fault.seat], "kind": kind_name(fault.kind, self.words)}
            self.terminal.say(self.words.say("play.result.fault", step=fault.step, **details))
        self.terminal.say(self.verdict(record.outcome), "bold green")

    def verdict(self, outcome: Outcome | None) -> str:
        """Return the sentence that says who won, or that the game is unfinished."""
        if outcome is None:
            return self.words.say("play.result.unfinished")
        match self.winners(outcome):
            case []:
                return self.words.say("play.result.nobody")
            case [seat]:
                code = "play.result.winner_you" if seat == self.you else "play.result.winner"
                return self.words.say(code, name=self.names[seat])
            case seats:
                return self.words.say("play.result.winners", names=self.name_list(seats))

    def name(self, seat: int) -> str:
        """Return the name of the player in this seat, or "you" for the user's own seat."""
        return self.words.say("play.you") if seat == self.you else self.names[seat]

    def name_list(self, seats: Iterable[int]) -> str:
        """Return the names of the players in these seats, separated by commas."""
        return ", ".join(map(self.name, seats))

    def label(self, seat: int, prefix: str = "") -> Text:
        """Return the seat's name after `prefix` as styled text, in bold for the user's own seat."""
        return Text(console_safe(prefix + self.name(seat)), "bold" if seat == self.you else "")


def short_name(name: str) -> str:
    """Return the name on one line, cut short with "..." if it is wider than `_LONGEST_NAME`."""
    line = one_line(name[: 4 * _LONGEST_NAME])
    is_short = cell_len(line) <= _LONGEST_NAME
    return line if is_short else f"{set_cell_size(line, _LONGEST_NAME - 3)}..."
