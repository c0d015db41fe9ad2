"""This module prints recorded games as one JSON document."""

import json
from collections.abc import Iterable

import msgspec

from karty.cli.replaying.review import GameReview, ReviewedTurn
from karty.core.match import Estimate
from karty.core.version import VERSION
from karty.lab.records.schema import RecordedResult
from karty.text.words import Words


def print_games(reviews: Iterable[GameReview], words: Words) -> None:
    """Print the games as one JSON document, a game at a time."""
    # JSON escapes any character, so the text needs no substitutes for those that a console lacks.
    words = Words(words.language)
    opening = f'{{"version": {json.dumps(VERSION)}, "games": [\n'
    for review in reviews:
        print(opening + json.dumps(_game_json(review, words)), end="")
        opening = ",\n"
    print("\n]}")


def _game_json(review: GameReview, words: Words) -> dict[str, object]:
    """Return a game's JSON object: its settings, turns, result and, if analysed, its mistakes."""
    record = review.record
    words = words.under(record.rules)
    game: dict[str, object] = {
        "game": record.game.name,
        "rules": record.rules.as_dict(),
        "players": record.players,
        "seed": record.seed if review.seat is None else None,  # The seed would reveal every card.
        "number": record.number,
        "rounds": record.rounds,
        "faults": [msgspec.structs.asdict(fault) for fault in record.faults],
        "turns": [_turn_json(review, turn, words) for turn in review.turns()],
        "result": record.outcome and msgspec.structs.asdict(RecordedResult.of(record.outcome)),
    }
    if review.mistakes is not None:
        game["mistakes"] = [
            {
                "step": mistake.step,
                "seat": mistake.seat,
                "cost": mistake.cost,
                "played": _estimate_json(mistake.played),
                "better": _estimate_json(mistake.better),
            }
            for mistake in review.mistakes
        ]
    return game


def _turn_json(review: GameReview, turn: ReviewedTurn, words: Words) -> dict[str, object]:
    """Return a turn's JSON object, with null for the actions and hands hidden from the viewer."""
    names, seen_by = review.names_in(turn, words), review.seen_by
    return {
        "seat": turn.seat,
        "actions": turn.actions if turn.seat is None or turn.seat in seen_by else None,
        "events": [
            {
                "kind": event.kind,
                "seat": event.seat,
                "cards": str(event.message().params.get("cards", "")).split(),
                "text": words.event(event, names),
            }
            for event in turn.news.events
        ],
        "hands": [
            list(map(str, hand)) if seat in seen_by else None
            for seat, hand in enumerate(turn.hands)
        ],
    }


def _estimate_json(estimate: Estimate) -> dict[str, object]:
    """Return the JSON object for the judge's estimate of one action."""
    return {name: getattr(estimate, name) for name in ("action", "move", "chance", "error")}
