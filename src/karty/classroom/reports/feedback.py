"""This module makes each student's private page about a tournament.

A page holds no classmate's name or code, and does not hold the seed.
"""

from karty.classroom.grading.results import Results, StudentReview
from karty.classroom.grading.standings import Standing
from karty.classroom.play.referee import record_of
from karty.classroom.reports.layout import Layout
from karty.lab.records import Record
from karty.text.words import Words

_MOST_EVENTS = 2000


def feedback_files(results: Results, player: Standing, layout: Layout) -> dict[str, str]:
    """Return one student's feedback page and sample game, by file name."""
    review = results.reviews.get(player.number, StudentReview(None, None))
    record, seat = _own_game(results, player, review)
    page = layout.render(
        "feedback",
        player=player,
        alias=results.aliases[player.name],
        review=review,
        story=_story(record, seat) if record else [],
    )
    return {"feedback.html": page} | ({"game.jsonl": record.text()} if record else {})


def _own_game(
    results: Results, player: Standing, review: StudentReview
) -> tuple[Record | None, int]:
    """Return the record of the student's sample game, with rivals unnamed, and their seat."""
    if (game := review.game) is None:
        return None, 0
    seat = game.entrants.index(player.number)
    names = [f"Rival {place + 1}" for place in range(len(game.entrants) - 1)]
    names.insert(seat, player.name)
    # The reason for a rival's fault is removed, since it may quote the rival's code.
    faults = {
        at: each if at == seat else each._replace(reason="") for at, each in game.faults.items()
    }
    return record_of(results.standings.contest, game._replace(faults=faults), names), seat


def _story(record: Record, seat: int) -> list[tuple[str, str]]:
    """Return each event of the game as a sentence, as this seat saw it.

    Each is paired with the student's hand if they were about to move, and otherwise with "".
    """
    words, seen, hand = Words().under(record.rules), 0, ""
    story: list[tuple[str, str]] = []
    for match in record.steps():
        for event in match.events({seat})[seen:]:
            story.append((words.event(event, record.players, seat), hand))
            seen, hand = seen + 1, ""
        if seen > _MOST_EVENTS:
            break
        if not match.is_over and match.seat == seat:
            hand = words.cards(sorted(match.hands[seat]))
    return story
