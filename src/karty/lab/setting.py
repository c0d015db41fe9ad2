"""What every experiment is given: a game, its rules, a seed and the rivals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from karty.bots.ranges import player_range
from karty.bots.specs import PlayerSpec, read_player, with_distinct_names
from karty.catalogue import game_named, rules_for
from karty.catalogue.definition import GameDefinition
from karty.core.errors import InputError, quoted
from karty.core.options import HouseRules, differences
from karty.core.streams import seed_or_fresh
from karty.core.version import VERSION
from karty.lab.display import paragraph
from karty.lab.simulate.lineup import Lineup
from karty.lab.simulate.report import house_rules
from karty.text.shell import command

_USUAL_RIVALS = ("heuristic", "optimal")
"""The first of these that a game has: strong, and quick."""


@dataclass(frozen=True)
class Setting:
    game: GameDefinition
    rules: HouseRules
    seed: int
    rivals: tuple[PlayerSpec, ...] = ()

    @classmethod
    def read(cls, game: str, rules: object, seed: int | None, against: object) -> Self:
        """`against` is a player, several, or None."""
        definition = game_named(game)
        setting = cls(definition, rules_for(definition, rules), seed_or_fresh(seed))
        if against is None:
            return setting
        is_several = isinstance(against, Iterable) and not isinstance(against, str)
        listed: Any = against if is_several else [against]
        return replace(setting, rivals=tuple(map(setting.player, listed)))

    def with_a_rival(self) -> Self:
        """The same or, if no rival was named, with the game's usual one."""
        names = [built_in.name for built_in in self.game.built_ins]
        usual = [self.player(name) for name in _USUAL_RIVALS if name in names]
        return replace(self, rivals=self.rivals or tuple(usual[:1]))

    def player(self, given: object) -> PlayerSpec:
        if player_range(given):
            raise InputError(
                f"{quoted(given)} is a range, and one player is needed here. "
                "Name one value, or use karty simulate."
            )
        spec = read_player(self.game, given)
        if spec.is_interactive:
            raise InputError(f"The player {spec.name} asks a person, and this takes many games.")
        return spec

    def lineup(self, players: Sequence[PlayerSpec], *, shuffled: bool) -> Lineup:
        self.game.check_table(self.rules, len(players))
        named = tuple(with_distinct_names(players))
        command = self._command(players, shuffled)
        return Lineup(self.game, self.rules, named, self.seed, shuffled, command=command)

    def units(self, count: int) -> str:
        """As in "1,000 games"."""
        return f"{count:,} {self.game.unit}{'' if count == 1 else 's'}"

    def title(self, games: int) -> str:
        return f"{self.game.title}, {self.units(games)}, seed {self.seed}"

    def heading(self, games: int, seconds: float) -> str:
        rivals = ", ".join(rival.name for rival in self.rivals)
        against = f", against {rivals}" if rivals else ""
        changed = house_rules(differences(self.rules, self.game.rules))
        return paragraph(f"{self.title(games)}{against}, {seconds:.1f} s") + changed

    def as_dict(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "game": self.game.name,
            "rules": self.rules.as_dict(),
            "seed": self.seed,
            "against": [rival.name for rival in self.rivals],
        }

    def _command(self, players: Sequence[PlayerSpec], shuffled: bool) -> str:
        """The simulation that has this table's games, to repeat one in which a strategy fails."""
        words = ["karty", "simulate", self.game.name, *[player.text for player in players]]
        for rule in differences(self.rules, self.game.rules):
            words += "--rule", rule
        words += () if shuffled else ("--seating", "fixed")
        return command(*words)
