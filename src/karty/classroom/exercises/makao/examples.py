"""This module makes the worked examples of the Makao task, with the engine's own answers."""

from collections.abc import Iterator, Sequence

from karty.classroom.exercises.checks import Check
from karty.classroom.exercises.makao.effect_fields import fields_of
from karty.classroom.exercises.makao.evaluation import ALL_CARDS, CARDS_BY_NAME
from karty.classroom.exercises.makao.reference import Reference
from karty.classroom.exercises.makao.scripted_games import GameTrial
from karty.makao import Rules
from karty.makao.cards.pack import pack_for

_ANSWERS_IN_AN_EXAMPLE = range(4, 9)


def worked_examples(rules: Rules, module: str, checks: Sequence[Check]) -> dict[str, str]:
    """Return a session at Python's prompt, by topic. A right solution gives the same output."""
    evaluator = Reference(rules).evaluator()
    examples = {"start": [f">>> from {module} import *"]}
    examples["start"] += [f">>> {line}" for line in (*ALL_CARDS.split("; "), CARDS_BY_NAME)]
    for topic, lines in _sessions(rules):
        session = examples[topic] = []
        for line in lines:
            session.append(f">>> {line.removeprefix('?')}")
            if line.startswith("?"):
                results = evaluator.results(line.removeprefix("?"), ())
                session.append(f"({', '.join(results)})" if results[1:] else results[0])
            else:
                evaluator.prepare(line)
    game = _example_game(checks)
    examples["game"] = [">>> import karty", f">>> {game.printing()}", *game.right]
    return {topic: "\n".join(lines) for topic, lines in examples.items()}


def _sessions(rules: Rules) -> Iterator[tuple[str, list[str]]]:
    """Yield each topic with its lines of code. A line whose result is shown begins with `?`."""
    faces = pack_for(rules).faces
    yield (
        "deck",
        [
            "deck = Deck([card['7H'], card['8S'], card['9C']])",
            "?deck.give(2)",
            "deck.extend([card['10D'], card['KC']])",
            "?deck.show_top(), deck.cards_left",
        ],
    )
    first = next((card for card in faces if card.effect.draw or card.effect.wait), faces[0])
    second = max(faces, key=lambda card: (card.effect.draw, card.suit is first.suit))
    yield (
        "effect",
        [
            "effect = Effect()",
            *(f"effect.combine(card['{card}'].effect)" for card in (first, second)),
            f"?{', '.join(fields_of('effect'))}",
        ],
    )
    hand = ", ".join(f"card['{card}']" for card in (faces[1], faces[4], *faces[-12::5]))
    yield (
        "card",
        [
            f"hand = [{hand}]",
            *(
                f"?[each for each in hand if each.can_follow(card['{first}'], {effect})]"
                for effect in ("Effect()", f"card['{first}'].effect")
            ),
        ],
    )


def _example_game(checks: Sequence[Check]) -> GameTrial:
    """Return a short game that shows as many of a strategy's methods as any does."""
    whole = next(check for check in checks if check.name == "game.whole")
    games = [case for case in whole.cases if isinstance(case, GameTrial)]

    def merit(game: GameTrial) -> tuple[bool, bool, int]:
        hooks = {note.partition("(")[0].rpartition(" ")[2] for note in game.right if "(" in note}
        is_short = len(game.set_up.answers) in _ANSWERS_IN_AN_EXAMPLE
        return is_short, any(note.startswith("return") for note in game.right), len(hooks)

    return max(games, key=merit)
