"""The one filter between a table and a page: what a seat is told, and in what words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from karty.core.match import Estimate, Event
from karty.core.options import HouseRules
from karty.text.dialogue import chance_text, deciding_figure
from karty.text.words import Words
from karty.web.tables.game import TableGame
from karty.web.tables.protocol import Json
from karty.web.tables.screens import WebScreen

_MOST_EVENTS_AT_ONCE = 200
_MOVES_IN_A_HINT = 4


@lru_cache(maxsize=512)
def words_under(words: Words, rules: HouseRules) -> Words:
    """Kept, since every message to every page needs them."""
    return words.under(rules)


def play_for(game: TableGame, seat: int | None) -> Json:
    match = game.seen_by(seat)
    question = game.question(seat)
    return {
        "turn": None if match.is_over else match.seat,
        "places": match.outcome().places if match.is_over else None,
        "question": question,
        "legal": match.legal_actions() if question else [],
        "calls": [] if question else game.interruptions,
        "view": game.screen.view(match, seat),
    }


def events_for(game: TableGame, seat: int | None, told: int, words: Words) -> list[Json]:
    """Those after the first `told`. They are numbered after filtering, so there are no gaps."""
    events = game.seen_by(seat).events(() if seat is None else (seat,))
    words = words_under(words, game.record.rules)
    skipped = max(told, len(events) - _MOST_EVENTS_AT_ONCE)
    return described(events[skipped:], skipped, game.screen, game.record.players, seat, words)


def described(
    events: Sequence[Event],
    earlier: int,
    screen: WebScreen,
    names: Sequence[str],
    you: int | None,
    words: Words,
) -> list[Json]:
    """Events as plain data, numbered on from the `earlier` ones."""
    sentences = (each and words.event(each, names, you) for each in _sentences(events, screen))
    return [
        {"n": number, "kind": event.kind, "seat": event.seat, "text": text, **screen.details(event)}
        for number, (event, text) in enumerate(zip(events, sentences, strict=True), earlier + 1)
    ]


def _sentences(events: Sequence[Event], screen: WebScreen) -> Iterator[Event | None]:
    """One for each event; where a single sentence tells of several, it goes with the last."""
    for _, group in groupby(events, key=lambda event: (event.kind, event.seat)):
        run = list(group)
        told = list(screen.sentences(run))
        yield from [None] * (len(run) - len(told))
        yield from told


def estimated(estimate: Estimate, text: str) -> Json:
    """`text` is the move in words, and `share` is how much of its bar is filled."""
    return {
        "text": text,
        "move": estimate.move,
        "share": round(float(estimate.chance), 3),
        "figure": chance_text(estimate),
    }


def hint_message(game: TableGame, found: Sequence[Estimate], words: Words) -> Json:
    """Each move is shown with the figure by which the moves were ranked."""
    estimates = []
    for each in found[:_MOVES_IN_A_HINT]:
        move = game.screen.with_call(game.match, each.move)
        shown = estimated(each._replace(move=move), game.screen.move_text(game.match, move, words))
        if each.lead is not None:
            shown |= {
                "share": round((each.lead + 1) / 2, 3),
                "figure": deciding_figure(each, words),
            }
        estimates.append(shown)
    return {"type": "hint", "estimates": estimates}
