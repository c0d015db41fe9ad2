"""A table's games fall into fixed blocks, and its players forget all else as each block begins.

A strategy that remembers earlier games therefore plays the same games however a run is shared out.
"""

from collections.abc import Callable, Iterator, Sequence

from karty.bots.forgetting import LoadedPlayer, Memory

GAMES_PER_SEAT = 50
"""A block has this many games for each seat. Results depend on this number."""


class Blocks:
    """`Blocks` keeps one table's players in the state in which each game must find them."""

    def __init__(self, players: Sequence[LoadedPlayer]) -> None:
        """Start with players who have just been made."""
        self._players = players
        self.strategies = [player.strategy for player in players]
        """The players' strategies. One that is made again takes its place in this same list."""
        can_forget = any(player.can_forget for player in players)
        self.size = GAMES_PER_SEAT * len(players) if can_forget else 1
        """The number of games in a block, or 1 if the players never have to forget."""
        self.memory = max(player.memory() for player in players)
        """The most that any player has been seen to keep from a game."""
        self._has_played = False
        self._next_game: int | None = 0
        self._needs_lead_in = True

    def end_batch(self) -> None:
        """Look at what the players have kept from the games that they have just played."""
        if self.memory is not Memory.SHARED:
            self.memory = max(self.memory, *(player.memory() for player in self._players))

    def jump(self, memory: Memory) -> None:
        """Note that the next games do not follow on from the last ones that were played here.

        `memory` is the most that the players have kept from the run's earlier games.
        """
        self._next_game, self._needs_lead_in = None, memory is not Memory.NONE

    def parts(self, games: range, play_lead_in: Callable[[range], None]) -> Iterator[range]:
        """Yield the games in parts that each lie in one block, with the players ready for each.

        The *lead-in* of a game is the earlier games of its block. If the players have not just
        played those, `play_lead_in` is called with them first.
        """
        if self.size == 1 or not games:
            yield games
            return
        while games:
            played = games.start % self.size
            if not played or games.start != self._next_game:
                self._forget()
                if played and self._needs_lead_in:
                    play_lead_in(range(games.start - played, games.start))
            part, games = games[: self.size - played], games[self.size - played :]
            self._has_played = True
            yield part
            self._next_game = part.stop

    def _forget(self) -> None:
        """Have every player forget the games so far."""
        if self._has_played and (kept := max(player.forget() for player in self._players)):
            self.memory = max(self.memory, kept)
            self.strategies[:] = [player.strategy for player in self._players]


def whole_blocks(games: int, size: int) -> int:
    """Round a number of games up to a whole number of blocks of this size.

    >>> whole_blocks(101, 100)
    200
    """
    return games + -games % size
