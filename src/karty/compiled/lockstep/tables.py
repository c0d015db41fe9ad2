"""What a game offers to code that plays many tables of it at once."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from karty.core.match import Encoding, Match

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Numbers = NDArray[Any]
else:
    Numbers = Any  # The catalogue imports this file, and must not wait for NumPy.

Observation = dict[str, Numbers]
"""`observation` and `action_mask`, as arrays of `int8`. In a batch, each has a row per table."""

NOBODY = -1


class Tables(Protocol):
    """Games of the same players. Each plays on until an outside player must decide.

    The methods take the numbers of some tables, and arrays with an entry for each of those.
    """

    asked: Numbers
    """The outside player for whom each table waits; `NOBODY` if it has no game under way."""
    seats: Numbers
    """That player's seat."""
    results: Numbers
    """Each table's row of `KernelBatch.rows`: its `SEATS` from the deal on, the rest at the end."""

    def deal(self, tables: Numbers, seed: int, games: Numbers, shuffled: bool) -> None:
        """Begin the games with these numbers, as a simulation would."""

    def act(self, tables: Numbers, actions: Numbers) -> None:
        """Take an action at each table. The caller has checked that they are legal."""

    def observe(self, tables: Numbers, seats: Numbers, is_full: bool) -> Observation:
        """New arrays of what these seats see. Each is on turn, unless its game is over."""


class LockstepEncoding(Encoding, Protocol):
    """An encoding that also has a full observation, and compiled `Tables`."""

    def observe_fully(self, view: Any) -> bytearray:
        """Like `observe`, but as many numbers at every size of table."""

    def take(self, match: Match, action: str) -> None:
        """Take an outside player's action, with anything that every bot says along with it."""

    def tables(self, rules: Any, players: Sequence[Any], count: int) -> Tables | None:
        """None in `players` is an outside player. It gives None if the kernel cannot play them."""
