"""`karty players` and `karty rules`: what there is to start from."""

from textwrap import fill

from karty.cli.options import (
    Format,
    FormatOption,
    GameArgument,
    RuleOption,
    RulesOption,
    game_and_rules,
)
from karty.cli.output import print_csv, print_json
from karty.core.version import VERSION

_WIDTH = 80


def players(game: GameArgument, shape: FormatOption = Format.TABLE) -> None:
    """List the built-in players of a game."""
    definition, _ = game_and_rules(game)
    rows = [
        {"name": each.name, "usage": each.usage, "description": each.description}
        for each in definition.built_ins
    ]
    if shape is Format.JSON:
        print_json({"version": VERSION, "game": definition.name, "players": rows})
    elif shape is Format.CSV:
        print_csv(rows)
    else:
        for row in rows:
            print(_hanging(row["usage"], row["description"], indent=12))


def rules(
    game: GameArgument,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    shape: FormatOption = Format.TABLE,
) -> None:
    """List the house rules of a game, with the values in force."""
    from karty.core.options import value_text

    definition, in_force = game_and_rules(game, rules_file, rule)
    values, defaults = in_force.as_dict(), definition.rules.as_dict()
    rows = [
        {
            "name": option.name,
            "value": values[option.name],
            "default": defaults[option.name],
            "allowed": option.allowed,
            "description": option.description,
        }
        for option in in_force.options()
    ]
    if shape is Format.JSON:
        print_json({"version": VERSION, "game": definition.name, "rules": values, "options": rows})
    elif shape is Format.CSV:
        print_csv(rows)
    else:
        for option in in_force.options():
            setting = f"{option.name}={value_text(values[option.name])}"
            print(_hanging(setting, f"{option.description} [{option.allowed}]", indent=29))
        print("\nChange one with --rule NAME=VALUE, or several with --rules FILE.")


def _hanging(head: str, text: str, indent: int) -> str:
    return fill(text, _WIDTH, initial_indent=head.ljust(indent), subsequent_indent=" " * indent)
