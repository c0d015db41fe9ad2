"""The games that an unfinished tuning has played, kept so that the same command goes on."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from karty.bots.specs import FilePlayer, GivenPlayer, PlayerSpec, TrainedPlayer
from karty.compiled.cache import cache_folder
from karty.core.files import replace_whole
from karty.lab.setting import Setting

_FORMAT = 1


class _Saved(msgspec.Struct):
    format: int
    seed: int
    wins: dict[str, int]


class TuningCheckpoint:
    """A cache: a file that is lost or damaged only means that its games are played again."""

    def __init__(self, setting: Setting, player: PlayerSpec, terms: object) -> None:
        """`terms` is plain data with all else that decides the games."""
        self._file = _file_for(setting, player, terms)
        self._saved = _Saved(_FORMAT, setting.seed, {})
        if self._file is not None:
            with suppress(OSError, msgspec.DecodeError):
                saved = msgspec.json.decode(self._file.read_bytes(), type=_Saved)
                self._saved = saved if saved.format == _FORMAT else self._saved

    @property
    def seed(self) -> int:
        """The stopped run's, which matters if the user gave none."""
        return self._saved.seed

    @property
    def wins(self) -> dict[str, int]:
        """By the deals and the values that played them."""
        return self._saved.wins

    @property
    def is_kept(self) -> bool:
        return self._file is not None and self._file.exists()

    def save(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                replace_whole(self._file, msgspec.json.encode(self._saved))

    def discard(self) -> None:
        if self._file is not None:
            self._file.unlink(missing_ok=True)


def _file_for(setting: Setting, player: PlayerSpec, terms: object) -> Path | None:
    """None for a Python program's own objects, which cannot be recognised in another run."""
    players = [player, *setting.rivals]
    folder = cache_folder()
    if folder is None or any(isinstance(each, GivenPlayer) for each in players):
        return None
    run = [setting.game.name, setting.rules.as_dict(), list(map(_identity, players)), terms]
    digest = hashlib.sha256(ascii(run).encode()).hexdigest()
    return folder / f"tune-{digest[:24]}.json"


def _identity(player: PlayerSpec) -> object:
    if isinstance(player, FilePlayer):
        return player.text, player.source, sorted(player.modules.items())
    return player.content if isinstance(player, TrainedPlayer) else player.text
