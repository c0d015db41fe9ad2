"""These protocols describe what a game offers to code that plays many tables of it at once."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from karty.core.match import Encoding, Match, SeatView

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Numbers = NDArray[Any]
else:
    Numbers = Any  # The catalogue imports this file, and must not wait for NumPy.

Observation = dict[str, Numbers]
"""A dict of two `int8` arrays, `observation` and `action_mask`, with a row per table in a batch."""

NOBODY = -1


class Tables(Protocol):
    """A `Tables` object holds many games between the same players, one at each table.

    Each game plays on until an outside player must decide. An outside player is one whose actions
    the caller supplies through `act`. Each method takes the numbers of some tables, and arrays with
    one entry for each of those tables.
    """

    asked: Numbers
    """The outside player for whom each table waits, or `NOBODY` if it has no game under way."""
    seats: Numbers
    """The seat of the player for whom each table waits."""
    results: Numbers
    """Each table's result, in the layout of `karty.compiled.result_rows`.

    The `SEATS` columns are filled at the deal, and the other columns when the game ends.
    """

    def deal(self, tables: Numbers, seed: int, games: Numbers, shuffled: bool) -> None:
        """Start the games with these numbers at these tables, dealt as a simulation deals them.

        If `shuffled` is true, each game's players are seated in a random order.
        """

    def resume(
        self, tables: Numbers, seed: int, games: Numbers, match: Any, order: Sequence[int]
    ) -> None:
        """Start these games from a copy of `match`, with player `order[seat]` in each seat.

        An outside player must be on turn in it.
        """

    def act(self, tables: Numbers, actions: Numbers) -> None:
        """Take one action at each of these tables. The caller has checked that each is legal."""

    def observe(self, tables: Numbers, seats: Numbers, is_full: bool) -> Observation:
        """Return new arrays of what these seats see at these tables.

        The action mask of a seat that is not on turn is all zeros.
        """

    def view(self, table: int) -> SeatView:
        """Return the position of the seat on turn at this table, to describe or check an action.

        The view may lack the game's history.
        """


class LockstepEncoding(Encoding, Protocol):
    """A `LockstepEncoding` is an `Encoding` that adds a full observation and compiled `Tables`."""

    def observe_fully(self, view: Any) -> bytearray:
        """Return the view's full observation, whose length is the same for any number of seats."""

    @property
    def state_class(self) -> type[Match]:
        """Return the class of the positions from which a table can `resume`."""

    def check(self, view: Any, action: str) -> None:
        """Raise an error that gives the reason, if the view's seat may not take this action."""

    def take(self, match: Match, action: str) -> None:
        """Apply an outside player's action, and make any call that bots make automatically."""

    def tables(self, rules: Any, players: Sequence[Any], count: int) -> Tables | None:
        """Return `count` compiled tables, or None if the kernel cannot play these players or rules.

        A None in `players` stands for an outside player.
        """


def plays_in_lockstep(
    strategies: Sequence[Any], calls_python: Callable[[Sequence[Any]], bool]
) -> bool:
    """Return whether some of these players are batched policies, and the others are compiled."""
    others = [each for each in strategies if not is_batched_policy(each)]
    return len(others) < len(strategies) and not calls_python(others)


def is_batched_policy(strategy: object) -> bool:
    """Return whether the strategy is a policy that decides for many games in one call.

    Unlike `policies.policy_of`, this loads no NumPy, so a short run can ask it.
    """
    return bool(getattr(getattr(strategy, "chooser", None), "is_batched", False))
