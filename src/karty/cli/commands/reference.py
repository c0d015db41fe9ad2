"""`karty players` and `karty rules` list a game's built-in players and its house rules."""

from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from karty.cli.options import (
    Format,
    FormatOption,
    GameArgument,
    LanguageOption,
    RuleOption,
    RulesOption,
    game_and_rules,
)
from karty.cli.output import print_csv, print_json
from karty.core.version import VERSION

if TYPE_CHECKING:
    from karty.catalogue.definition import GameDefinition
    from karty.core.options import HouseRules
    from karty.text.words import Words

_WIDTH = 80


def players(game: GameArgument, output_format: FormatOption = Format.TABLE) -> None:
    """List the built-in players of a game."""
    definition, _ = game_and_rules(game)
    rows = [
        {"name": each.name, "usage": each.usage, "description": each.description}
        for each in definition.built_ins
    ]
    if output_format is Format.JSON:
        print_json({"version": VERSION, "game": definition.name, "players": rows})
    elif output_format is Format.CSV:
        print_csv(rows)
    else:
        for row in rows:
            print(_with_hanging_indent(row["usage"], row["description"], indent=12))


def rules(
    game: GameArgument,
    rule: RuleOption = None,
    rules_file: RulesOption = None,
    output_format: FormatOption = Format.TABLE,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say how to play under these rules.")
    ] = False,
    language: LanguageOption = None,
) -> None:
    """List the house rules of a game and their values.

    With --explain, describe how to play under those rules instead.
    """
    from karty.core.options import value_text
    from karty.text.console import console_words

    definition, in_force = game_and_rules(game, rules_file, rule)
    if explain:
        _print_explanation(definition, in_force, console_words(language), output_format)
        return
    words = console_words(language or "en")
    values, defaults = in_force.as_dict(), definition.rules.as_dict()
    rows = [
        {
            "name": option.name,
            "value": values[option.name],
            "default": defaults[option.name],
            "allowed": option.allowed,
            "description": words.option(definition.area, option),
        }
        for option in in_force.options()
    ]
    if output_format is Format.JSON:
        print_json({"version": VERSION, "game": definition.name, "rules": values, "options": rows})
    elif output_format is Format.CSV:
        print_csv(rows)
    else:
        for row, (name, value) in zip(rows, values.items(), strict=True):
            meaning = f"{row['description']} [{row['allowed']}]"
            print(_with_hanging_indent(f"{name}={value_text(value)}", meaning, indent=29))
        print(f"\n{words.say('play.change_rules')}")


def _print_explanation(
    game: "GameDefinition", rules: "HouseRules", words: "Words", output_format: Format
) -> None:
    """Print how the game is played under these rules, as text, JSON or CSV."""
    from karty.catalogue.explanation import explain
    from karty.text.console import console_safe, wrap_columns
    from karty.text.dialogue import rules_text

    sections = explain(game, rules, words)
    if output_format is Format.JSON:
        parts = [
            {"heading": heading, "paragraphs": [each._asdict() for each in paragraphs]}
            for heading, paragraphs in sections
        ]
        print_json({"version": VERSION, "game": game.name, "sections": parts})
    elif output_format is Format.CSV:
        print_csv(
            [
                {"heading": heading, "text": text, "cards": " ".join(cards)}
                for heading, paragraphs in sections
                for text, cards in paragraphs
            ]
        )
    else:
        print(wrap_columns(console_safe(rules_text(sections))))


def _with_hanging_indent(head: str, text: str, indent: int) -> str:
    """Return `head` followed by `text`, wrapped so that each line of `text` starts at `indent`.

    A `head` that is too long to fit before that column gets a line of its own.
    """
    if len(head) >= indent:
        return f"{head}\n{_with_hanging_indent('', text, indent)}"
    first, rest = head.ljust(indent), " " * indent
    return fill(text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
