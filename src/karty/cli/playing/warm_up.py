"""Compiling the bots' search while the person looks at their cards."""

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
_SECONDS_IF_COMPILED = 2.5


class WarmUp:
    """A process of its own fills the cache: unlike a thread, it can be stopped at any moment."""

    def __init__(self, game: GameDefinition, terminal: Terminal, *, may_stand_in: bool) -> None:
        """With `may_stand_in`, a simpler bot moves for one that is not ready."""
        self._game, self._terminal, self._may_stand_in = game, terminal, may_stand_in
        self._stand_ins = screen_class(game).stand_ins
        self._process: subprocess.Popen[bytes] | None = None
        self._due = time.monotonic() + _SECONDS_IF_COMPILED
        self._is_announced = False

    def start(self, players: Iterable[PlayerSpec]) -> None:
        if any(map(self._stand_in, players)):
            quiet = subprocess.DEVNULL
            with suppress(OSError):  # The bot then compiles its search itself.
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _PROGRAM, self._game.name],
                    stdin=quiet,
                    stdout=quiet,
                    stderr=quiet,
                )

    def stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def mover(self, player: PlayerSpec, agent: Agent) -> Agent:
        """Who makes this player's move: its own `agent`, once that is ready, or a stand-in."""
        stand_in = self._stand_in(player)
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

    def _stand_in(self, player: PlayerSpec) -> str | None:
        if isinstance(player, BuiltInPlayer):
            return self._stand_ins.get(player.built_in.name)
        return None
