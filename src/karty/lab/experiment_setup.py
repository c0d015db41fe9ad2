"""This module holds the inputs that `compare`, `rank`, `tune` and `coach` have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from karty.bots.ranges import player_range
from karty.bots.specs import PlayerSpec, read_player, with_distinct_names
from karty.catalogue import game_named, rules_for
from karty.catalogue.definition import GameDefinition
from karty.core.advice import operation
from karty.core.errors import InputError, quoted
from karty.core.options import HouseRules, differences
from karty.core.streams import seed_or_fresh
from karty.core.version import VERSION
from karty.lab.display import paragraph
from karty.lab.simulate.lineup import Lineup
from karty.lab.simulate.repeating import RepeatAdvice
from karty.lab.simulate.report import house_rules

_DEFAULT_RIVALS = ("heuristic", "optimal")
"""Strong, fast built-in players. The first one that a game has is its default rival."""


@dataclass(frozen=True)
class ExperimentSetup:
    """An `ExperimentSetup` holds the game, the rules, the seed and the rivals of an experiment."""

    game: GameDefinition
    rules: HouseRules
    seed: int
    rivals: tuple[PlayerSpec, ...] = ()

    @classmethod
    def read(cls, game: str, rules: object, seed: int | None, against: object) -> Self:
        """Build a setup from the user's arguments. `against` is a player, several, or None."""
        definition = game_named(game)
        setup = cls(definition, rules_for(definition, rules), seed_or_fresh(seed))
        if against is None:
            return setup
        is_several = isinstance(against, Iterable) and not isinstance(against, str)
        listed: Any = against if is_several else [against]
        return replace(setup, rivals=tuple(map(setup.player, listed)))

    def with_default_rival(self) -> Self:
        """Return this setup, with the game's default rival if the user named none."""
        names = [built_in.name for built_in in self.game.built_ins]
        defaults = [self.player(name) for name in _DEFAULT_RIVALS if name in names]
        return replace(self, rivals=self.rivals or tuple(defaults[:1]))

    def player(self, given: object) -> PlayerSpec:
        """Read one PLAYER argument, and refuse a range or a player that asks a person."""
        if player_range(given):
            raise InputError(
                f"{quoted(given)} is a range, and one player is needed here. "
                f"Name one value, or use {operation('simulate')}."
            )
        spec = read_player(self.game, given)
        if spec.is_interactive:
            raise InputError(
                f"The player {spec.name} asks a person, so it cannot play the many games "
                "that this needs. Name a strategy instead."
            )
        return spec

    def lineup(self, players: Sequence[PlayerSpec], *, shuffled: bool) -> Lineup:
        """Return a lineup of these players, after checking that the game allows their number.

        If `shuffled` is true, each game's players are seated in a random order.
        """
        self.game.check_table(self.rules, len(players))
        named = tuple(with_distinct_names(players))
        advice = RepeatAdvice.for_table(self.game, self.rules, players, shuffled)
        return Lineup(self.game, self.rules, named, self.seed, shuffled, repeat_advice=advice)

    def units(self, count: int) -> str:
        """Return a count of games or rounds as text, such as "1,000 games"."""
        return f"{count:,} {self.game.unit}{'' if count == 1 else 's'}"

    def title(self, games: int) -> str:
        """Return a title that names the game, the number of games played and the seed."""
        return f"{self.game.title}, {self.units(games)}, seed {self.seed}"

    def heading(self, games: int, seconds: float) -> str:
        """Return a report's heading: the title, the rivals, the time and any house rules."""
        rivals = ", ".join(rival.name for rival in self.rivals)
        against = f", against {rivals}" if rivals else ""
        changed = house_rules(differences(self.rules, self.game.rules))
        return paragraph(f"{self.title(games)}{against}, {seconds:.1f} s") + changed

    def as_dict(self) -> dict[str, Any]:
        """Return karty's version, the game, rules, seed and rivals' names as data for JSON."""
        return {
            "version": VERSION,
            "game": self.game.name,
            "rules": self.rules.as_dict(),
            "seed": self.seed,
            "against": [rival.name for rival in self.rivals],
        }
