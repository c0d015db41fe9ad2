"""This module is the one filter between a game and a page: it picks and words what a seat sees."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from karty.core.match import Estimate, Event, Hint
from karty.core.options import HouseRules
from karty.text.dialogue import chance_text, ranking_figure
from karty.text.words import Words
from karty.web.tables.game import TableGame
from karty.web.tables.occupants import bot_to_give_way
from karty.web.tables.people.attendance import Attendance
from karty.web.tables.people.presence import PresenceStatus
from karty.web.tables.protocol import Json
from karty.web.tables.screens import WebScreen

_MOST_EVENTS_AT_ONCE = 200
_MOVES_IN_A_HINT = 4


@lru_cache(maxsize=512)
def words_under(words: Words, rules: HouseRules) -> Words:
    """Return `words` adapted to these rules. This is cached, since every message needs it."""
    return words.under(rules)


def describe_seating(attendance: Attendance) -> Json:
    """Return what every page shows of a table's settings and people."""
    seating = attendance.seating
    return {
        "game": seating.game,
        "rules": seating.rules,
        "rounds": seating.rounds,
        "clock": seating.clock,
        "number": seating.number,
        "players": [_describe_player(attendance, seat) for seat in range(len(seating.players))],
        "queue": [player.name for player in seating.queue],
        "left_waiting": seating.left_waiting,
        "gives_way": bot.name if (bot := bot_to_give_way(seating.players)) else None,
        "host_name": attendance.host and seating.name_of(attendance.host),
        "awaited": list(map(seating.name_of, attendance.awaited)),
        "ready": [seating.name_of(each) for each in seating.members if each in attendance.ready],
        "paused": attendance.is_paused,
        "watchers": 0 if seating.is_dealt else attendance.watchers,
    }


def _describe_player(attendance: Attendance, seat: int) -> Json:
    """Return what every page shows about the player in this seat."""
    player, game = attendance.seating.players[seat], attendance.game
    fault = game.fault_of(seat) if game else None
    return {
        "name": player.name,
        "bot": player.bot,
        "wins": player.wins,
        "presence": attendance.status(player.identity) if player.identity else PresenceStatus.HERE,
        "ready": player.identity in attendance.ready,
        "host": player.identity is not None and player.identity == attendance.host,
        "vacated": player.is_vacated,
        "left_early": player.left_early,
        "replaces": player.replaces and {"name": player.replaces.name, "bot": player.replaces.bot},
        "fault": fault and fault.kind,
        # The reason may name the bot's cards, so it is kept back until the game is over.
        "fault_reason": fault.detail if fault and game and game.match.is_over else None,
    }


def play_state_for(game: TableGame, seat: int | None) -> Json:
    """Return the game as this seat may see it, with its legal actions; None is a spectator."""
    match = game.seen_by(seat)
    question = game.question(seat)
    return {
        "turn": None if match.is_over else match.seat,
        "places": game.record.outcome and game.record.outcome.places,
        "question": question,
        "legal": match.legal_actions() if question else [],
        "calls": [] if question else game.interruptions,
        "view": game.screen.view(match, seat),
    }


def events_for(game: TableGame, seat: int | None, sent: int, words: Words) -> list[Json]:
    """Describe the events that this seat may see, leaving out the first `sent` of them.

    Events are numbered after filtering, so the numbers have no gaps. Of a long backlog, only the
    latest events are returned.
    """
    events = game.seen_by(seat).events(() if seat is None else (seat,))
    words = words_under(words, game.record.rules)
    skipped = max(sent, len(events) - _MOST_EVENTS_AT_ONCE)
    return describe_events(events[skipped:], skipped, game.screen, game.record.players, seat, words)


def describe_events(
    events: Sequence[Event],
    earlier: int,
    screen: WebScreen,
    names: Sequence[str],
    you: int | None,
    words: Words,
) -> list[Json]:
    """Return the events as plain data with their sentences, numbered from `earlier + 1`."""
    sentences = (
        each and words.event(each, names, you) for each in _events_to_narrate(events, screen)
    )
    return [
        {
            "n": number,
            "kind": event.kind,
            "seat": event.seat,
            "text": text,
            **screen.event_details(event),
        }
        for number, (event, text) in enumerate(zip(events, sentences, strict=True), earlier + 1)
    ]


def _events_to_narrate(events: Sequence[Event], screen: WebScreen) -> Iterator[Event | None]:
    """Yield, for each event, the event to put into words in its place, or None.

    Where one sentence covers several events, it goes with the last of them.
    """
    for _, group in groupby(events, key=lambda event: (event.kind, event.seat)):
        run = list(group)
        merged = list(screen.merge_events(run))
        yield from [None] * (len(run) - len(merged))
        yield from merged


def describe_estimate(estimate: Estimate, text: str) -> Json:
    """Return a move's estimate as plain data for the page.

    `text` is the move in words, and `share` in the result is how much of its bar is filled.
    """
    return {
        "text": text,
        "move": estimate.move,
        "share": round(float(estimate.chance), 3),
        "figure": chance_text(estimate),
    }


def hint_message(game: TableGame, hint: Hint, words: Words) -> Json:
    """Return a hint's best moves, each with the figure that ranks it, and the hint's reason."""
    estimates = []
    for each in hint.estimates[:_MOVES_IN_A_HINT]:
        move = game.screen.with_call(game.match, each.move)
        shown = describe_estimate(
            each._replace(move=move), game.screen.move_text(game.match, move, words)
        )
        if each.lead is not None:
            shown |= {
                "share": round((each.lead + 1) / 2, 3),
                "figure": ranking_figure(each, words),
            }
        estimates.append(shown)
    heading, reason = game.screen.hint_heading(game.match, words), words.render(hint.reason)
    return {"type": "hint", "heading": heading, "estimates": estimates, "reason": reason}
