"""What the screens of all games share."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from karty.cli.screens.feed import News
from karty.cli.screens.terminal import Terminal
from karty.core.cards import PlayingCard
from karty.core.match import Outcome
from karty.lab.records import Record
from karty.text.console import showable
from karty.text.plain import one_line

Hands = Sequence[Sequence[PlayingCard]]

_LONGEST_NAME = 24


class GameScreen(ABC):
    """One game on a terminal, played or replayed. It is also the screen that a person is given."""

    default_table: ClassVar[tuple[str, ...]]
    """Who plays when no opponent is named."""
    default_rounds: ClassVar[int] = 1
    stand_ins: ClassVar[Mapping[str, str]] = {}
    """The bots that must be compiled first, each with one that can move for it meanwhile."""

    def __init__(
        self, terminal: Terminal, rules: Any, names: Sequence[str], rounds: int, you: int | None
    ) -> None:
        """`you` is the seat that is spoken to in the second person, if any."""
        self.terminal = terminal
        self.words = terminal.words.under(rules)
        self.rules = rules
        self.names = [short_name(name) for name in names]
        self.rounds = rounds
        self.you = you

    @property
    @abstractmethod
    def has_secrets(self) -> bool:
        """Whether people at one keyboard must look away."""

    @abstractmethod
    def welcome(self) -> str:
        """The one line that a newcomer needs."""

    @abstractmethod
    def help(self) -> str:
        """The rules in force, and what to type."""

    @abstractmethod
    def show(self, view: Any) -> None:
        """The position in which a person is about to be asked."""

    @abstractmethod
    def narrate(self, news: News) -> None:
        """Tell what has happened in a game that is being played."""

    @abstractmethod
    def show_table(self, view: Any, hands: Hands, seen_by: Container[int]) -> None:
        """A spectator's `view` between two turns, with the cards of the seats in `seen_by`."""

    @abstractmethod
    def show_turn(self, number: int, news: News, hand: str | None) -> None:
        """One turn of a replay, which left the player with `hand`, if that may be seen."""

    @abstractmethod
    def show_standings(self, hands: Hands, outcome: Outcome, seen_by: Container[int]) -> None: ...

    @abstractmethod
    def winners(self, outcome: Outcome) -> list[int]: ...

    def tell(self, text: str) -> None:
        self.terminal.say(text, "" if "\n" in text else "yellow")

    def ask(self, prompt: str) -> str:
        return self.terminal.ask(prompt)

    def show_result(self, record: Record, hands: Hands, seen_by: Container[int]) -> None:
        self.terminal.print()
        if record.outcome is not None:
            self.show_standings(hands, record.outcome, seen_by)
            self.terminal.print()
        for fault in record.faults:
            details = {"name": self.names[fault.seat], "kind": one_line(fault.kind)}
            self.terminal.say(self.words.say("play.result.fault", step=fault.step, **details))
        self.terminal.say(self.verdict(record.outcome), "bold green")

    def verdict(self, outcome: Outcome | None) -> str:
        if outcome is None:
            return self.words.say("play.result.unfinished")
        match self.winners(outcome):
            case []:
                return self.words.say("play.result.nobody")
            case [seat]:
                code = "play.result.winner_you" if seat == self.you else "play.result.winner"
                return self.words.say(code, name=self.names[seat])
            case seats:
                return self.words.say("play.result.winners", names=self.listed(seats))

    def name(self, seat: int) -> str:
        return self.words.say("play.you") if seat == self.you else self.names[seat]

    def listed(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self.name, seats))

    def label(self, seat: int, prefix: str = "") -> Text:
        return Text(showable(prefix + self.name(seat)), "bold" if seat == self.you else "")


def short_name(name: str) -> str:
    line = one_line(name[: 4 * _LONGEST_NAME])
    is_short = cell_len(line) <= _LONGEST_NAME
    return line if is_short else f"{set_cell_size(line, _LONGEST_NAME - 3)}..."
