"""What one server runs with."""

from dataclasses import dataclass, field

from karty.core.streams import Shuffler
from karty.web.limits import ServerLimits
from karty.web.own_bots import OwnBots
from karty.web.tables.game import SystemShuffler


@dataclass(frozen=True)
class Settings:
    limits: ServerLimits = field(default_factory=ServerLimits)
    bot_pause: float = 1.1
    """Seconds before a bot moves, so that people can follow the game."""
    grace: float = 20
    """Seconds for which a player who has left is waited for, before a bot stands in."""
    host_patience: float = 60
    """Seconds for which others wait for a host who does nothing, before the role passes on."""
    second: float = 1
    """How long a second of the turn clock lasts."""
    own_bots: OwnBots = field(default_factory=OwnBots)
    shuffler: Shuffler = field(default_factory=SystemShuffler)
