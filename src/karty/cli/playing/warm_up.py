"""This module compiles the bots' search in the background while the person reads their cards."""

import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from karty.bots.specs import BuiltInPlayer, PlayerSpec, read_player
from karty.catalogue.definition import GameDefinition
from karty.cli.screens import screen_class
from karty.cli.screens.terminal import Terminal
from karty.core.match import Agent

_PROGRAM = "import sys, karty.catalogue as games; games.game_named(sys.argv[1]).judge.warm_up()"
"""The Python code that the background process runs to compile a game's search."""
_SECONDS_IF_COMPILED = 2.5
"""The time allowed for the background process to finish if the search is already in the cache."""


class WarmUp:
    """A `WarmUp` compiles the bots' search into the cache, in a background process.

    A process is used because, unlike a thread, it can be stopped at any moment.
    """

    def __init__(self, game: GameDefinition, terminal: Terminal, *, may_stand_in: bool) -> None:
        """Prepare to compile. With `may_stand_in`, a simpler bot moves for one not yet ready."""
        self._game, self._terminal, self._may_stand_in = game, terminal, may_stand_in
        self._stand_ins = screen_class(game).stand_ins
        self._process: subprocess.Popen[bytes] | None = None
        self._due = time.monotonic() + _SECONDS_IF_COMPILED
        self._is_announced = False

    def start(self, players: Iterable[PlayerSpec]) -> None:
        """Start the background process, if any of these players needs compiled code."""
        if any(map(self._stand_in_name, players)):
            quiet = subprocess.DEVNULL
            with suppress(OSError):  # The bot then compiles its search itself.
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _PROGRAM, self._game.name],
                    stdin=quiet,
                    stdout=quiet,
                    stderr=quiet,
                )

    def stop(self) -> None:
        """Kill the background process, if one was started."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def agent_for_move(self, player: PlayerSpec, agent: Agent) -> Agent:
        """Return the agent that makes this player's next move: its own `agent`, or a stand-in.

        While the player's search is still compiling, a stand-in moves if that is allowed. Otherwise
        this method waits until the compiling is done.
        """
        stand_in = self._stand_in_name(player)
        if stand_in is None or self._process is None:
            return agent
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(self._due - time.monotonic(), 0))
            return agent
        if not self._is_announced:
            self._is_announced = True
            code = "play.stand_in" if self._may_stand_in else "play.warming_up"
            self._terminal.say(self._terminal.words.say(code), "dim")
        if self._may_stand_in:
            return self._game.agent(read_player(self._game, stand_in).make(self._game))
        self._process.wait()
        return agent

    def _stand_in_name(self, player: PlayerSpec) -> str | None:
        """Return the name of the bot that can stand in for `player`, or None if it needs none."""
        if isinstance(player, BuiltInPlayer):
            return self._stand_ins.get(player.built_in.name)
        return None
