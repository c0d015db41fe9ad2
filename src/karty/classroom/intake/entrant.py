"""Who takes part, and who does not."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from karty.bots.faults import Fault
from karty.bots.specs import PlayerSpec, ProgramPlayer


class Platform(Enum):
    MOODLE = auto()
    CANVAS = auto()
    VPL = auto()
    GITHUB = auto()


class Account(NamedTuple):
    """Who handed in some work, as its platform says. It may be a team."""

    platform: Platform
    name: str
    id: str | None
    login: str = ""
    file_prefix: str = ""
    """How Canvas needs the name of a feedback file to begin."""


@dataclass(frozen=True)
class Entrant:
    """Work that cannot be used is entered all the same, so that the results say why."""

    name: str
    fingerprint: str
    """What must not change while a tournament is unfinished. Folders store it."""
    spec: PlayerSpec | None = None
    problem: Fault | None = None
    """Why it cannot play. Otherwise it has a `spec`."""
    snapshot: str = ""
    """The folder with the copy of its files. The paths in its `spec` start there."""
    file: str | None = None
    """What was entered: the path within the student's work, or the command."""
    class_name: str | None = None
    account: Account | None = None
    origin: str = ""
    """The file or folder that it came from."""
    main_file: str | None = None
    """For work that `--build` applies to: what `{file}` stands for."""
    entered: tuple[object, ...] = ()
    """What its fingerprint covers besides the files."""
    doubt: str | None = None
    """Why it is unsure that this is the work that was meant. Such work gets no grade."""

    @property
    def id(self) -> str | None:
        return self.account.id if self.account else None

    @property
    def is_student(self) -> bool:
        """Not so for a built-in player, which is a yardstick."""
        return not self.fingerprint.startswith("built-in")

    @property
    def is_program(self) -> bool:
        return self.main_file is not None or isinstance(self.spec, ProgramPlayer)

    @property
    def entry(self) -> str:
        """As in `src/bot.py:Bot`."""
        return ":".join(filter(None, (self.file, self.class_name)))


class LeftOut(NamedTuple):
    name: str
    reason: str


class IntakeOptions(NamedTuple):
    """What the teacher has said about how to read the work."""

    file: str | None = None
    """The file to prefer, perhaps with its class, as in `bot.py:Bot`."""
    assignment: str | None = None
    build: str | None = None
    run: str | None = None
    is_for_old_folder: bool = False
    """A folder of format 1 or 2 goes on with the plain files that it took Canvas and VPL for."""
