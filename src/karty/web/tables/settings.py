"""This module defines the settings of one server."""

from dataclasses import dataclass, field

from karty.core.streams import Shuffler
from karty.web.limits import ServerLimits
from karty.web.own_bots import OwnBots
from karty.web.tables.game import SystemShuffler


@dataclass(frozen=True)
class ServerSettings:
    """`ServerSettings` holds a server's limits, waiting times, `--bot` strategies and shuffler."""

    limits: ServerLimits = field(default_factory=ServerLimits)
    bot_pause: float = 1.1
    """Seconds before a bot moves, so that people can follow the game."""
    grace: float = 20
    """Seconds to wait for a player who has left, before a bot stands in."""
    host_patience: float = 60
    """Seconds for which others wait for a host who does nothing, before the role passes on."""
    second: float = 1
    """The real length, in seconds, of one second on the turn clock. Tests change it."""
    own_bots: OwnBots = field(default_factory=OwnBots)
    shuffler: Shuffler = field(default_factory=SystemShuffler)
