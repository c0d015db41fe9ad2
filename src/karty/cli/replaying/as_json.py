"""Recorded games as one JSON document, printed game by game."""

import json
from collections.abc import Iterable

import msgspec

from karty.cli.replaying.review import GameReview, ReviewedTurn
from karty.core.match import Estimate
from karty.core.version import VERSION
from karty.lab.records.schema import RecordedResult
from karty.text.words import Words


def print_games(reviews: Iterable[GameReview], words: Words) -> None:
    words = Words(words.language)  # JSON escapes what a console lacks.
    opening = f'{{"version": {json.dumps(VERSION)}, "games": [\n'
    for review in reviews:
        print(opening + json.dumps(_game(review, words)), end="")
        opening = ",\n"
    print("\n]}")


def _game(review: GameReview, words: Words) -> dict[str, object]:
    record = review.record
    words = words.under(record.rules)
    game: dict[str, object] = {
        "game": record.game.name,
        "rules": record.rules.as_dict(),
        "players": record.players,
        "seed": record.seed if review.seat is None else None,  # It would tell every card.
        "number": record.number,
        "rounds": record.rounds,
        "faults": [msgspec.structs.asdict(fault) for fault in record.faults],
        "turns": [_turn(review, turn, words) for turn in review.turns()],
        "result": record.outcome and msgspec.structs.asdict(RecordedResult.of(record.outcome)),
    }
    if review.mistakes is not None:
        game["mistakes"] = [
            {
                "step": mistake.step,
                "seat": mistake.seat,
                "cost": mistake.cost,
                "played": _estimate(mistake.played),
                "better": _estimate(mistake.better),
            }
            for mistake in review.mistakes
        ]
    return game


def _turn(review: GameReview, turn: ReviewedTurn, words: Words) -> dict[str, object]:
    names, seen_by = review.record.players, review.seen_by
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


def _estimate(estimate: Estimate) -> dict[str, object]:
    return {name: getattr(estimate, name) for name in ("action", "move", "chance", "error")}
