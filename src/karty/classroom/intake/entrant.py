"""These types describe a tournament's entrants, and the work that is left out of it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from karty.bots.faults import Fault
from karty.bots.specs import PlayerSpec, ProgramPlayer


class Platform(Enum):
    """A `Platform` is a teaching platform whose exports karty recognises."""

    MOODLE = auto()
    CANVAS = auto()
    VPL = auto()
    GITHUB = auto()


class Account(NamedTuple):
    """An `Account` identifies the student or team that handed in work, as its platform does."""

    platform: Platform
    name: str
    id: str | None
    login: str = ""
    file_prefix: str = ""
    """The text with which a feedback file's name must begin for Canvas to accept it."""


@dataclass(frozen=True)
class Entrant:
    """An `Entrant` is one participant of a tournament: a student's work or a built-in player.

    Work that cannot be used is entered all the same, so that the results can say why.
    """

    name: str
    fingerprint: str
    """A hash of the work. It is stored, and must not change while a tournament is unfinished."""
    spec: PlayerSpec | None = None
    problem: Fault | None = None
    """The reason why the entrant cannot play. An entrant with no problem has a `spec`."""
    snapshot: str = ""
    """The folder with the copy of the entrant's files. The paths in `spec` are relative to it."""
    file: str | None = None
    """The entered file's path within the student's work, or the entered command."""
    class_name: str | None = None
    account: Account | None = None
    origin: str = ""
    """The file or folder from which the work was copied."""
    main_file: str | None = None
    """The file that `{file}` stands for, in work that `--build` and `--run` apply to."""
    build: str | None = None
    """The shell command that builds the program, if it needs building."""
    entered: tuple[object, ...] = ()
    """The details that the fingerprint covers besides the files, such as the chosen class."""
    doubt: str | None = None
    """The reason, if any, to doubt that the right work was entered. Such work gets no grade."""

    @property
    def id(self) -> str | None:
        """Return the student's or team's id on the teaching platform, or None if it is unknown."""
        return self.account.id if self.account else None

    @property
    def is_student(self) -> bool:
        """Return whether this is someone's work, and not a built-in player entered to compare."""
        return not self.fingerprint.startswith("built-in")

    @property
    def is_program(self) -> bool:
        """Return whether the entrant is a program started by a command, not a Python class."""
        return self.main_file is not None or isinstance(self.spec, ProgramPlayer)

    @property
    def entry(self) -> str:
        """Return the entered file and class, as in `src/bot.py:Bot`."""
        return ":".join(filter(None, (self.file, self.class_name)))


class LeftOut(NamedTuple):
    """A `LeftOut` names a student or a file that takes no part, and gives the reason."""

    name: str
    reason: str


class IntakeOptions(NamedTuple):
    """`IntakeOptions` hold the teacher's flags that say how to find, build and run the work."""

    file: str | None = None
    """The file to prefer, perhaps with its class, as in `bot.py:Bot`."""
    assignment: str | None = None
    build: str | None = None
    run: str | None = None
    is_for_old_folder: bool = False
    """Whether a tournament of folder format 1 or 2 is being resumed.

    Those formats read the exports of Canvas and VPL as plain files, so resuming must do the same.
    """
