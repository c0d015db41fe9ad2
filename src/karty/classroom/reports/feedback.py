"""This module makes each student's private page about a tournament.

A page holds no classmate's name or code, and does not hold the seed.
"""

from dataclasses import replace

from karty.ai.judge.scene import Scene
from karty.bots.faults import Fault
from karty.classroom.contest import Contest
from karty.classroom.grading.results import Results, StudentReview, why_unplayed
from karty.classroom.grading.standings import Standing
from karty.classroom.phrases import as_sentence, fault_sentence, short_reason
from karty.classroom.play.referee import PlayedGame, play_again, record_of
from karty.classroom.reports.layout import Layout
from karty.classroom.reports.story import tell_story
from karty.lab.records import Record
from karty.text.translation import translated
from karty.text.words import Words


def feedback_files(results: Results, player: Standing, layout: Layout) -> dict[str, str]:
    """Return one student's feedback page and sample game, by file name."""
    contest, words = results.standings.contest, layout.words
    review = results.reviews.get(player.number, StudentReview(None, None))
    files, story = {}, None
    if game := review.game:
        seat = game.entrants.index(player.number)
        record = _own_record(contest, game, seat, player.name, words)
        files["game.jsonl"] = record.text()
        story = tell_story(record, seat, _fault_text(game.faults.get(seat), words), words)
    page = layout.render(
        "feedback",
        script="story.js" if story else None,
        player=player,
        why_unplayed=why_unplayed(player),
        alias=results.aliases[player.name],
        review=review,
        story=story,
        fault_scenes={
            each.number: _fault_scene(contest, each, player, words) for each in review.faulty_games
        },
    )
    return {"feedback.html": page} | files


def _own_record(contest: Contest, game: PlayedGame, seat: int, name: str, words: Words) -> Record:
    """Return the record of a game for the student in `seat`, with the rivals unnamed."""
    names = [words.say("feedback.rival", count=place) for place in range(1, len(game.entrants))]
    names.insert(seat, name)
    # The reason for a rival's fault is removed, since it may quote the rival's code.
    faults = {
        at: each._replace(reason=translated(each.reason, words) if at == seat else "")
        for at, each in game.faults.items()
    }
    return replace(record_of(contest, game._replace(faults=faults), names), viewpoint=seat)


def _fault_text(fault: Fault | None, words: Words) -> str:
    """Return a short sentence that tells the student of this fault, or "" if there is none."""
    if fault is None:
        return ""
    return as_sentence(fault_sentence(fault._replace(reason=short_reason(fault)), words))


def _fault_scene(
    contest: Contest, game: PlayedGame, player: Standing, words: Words
) -> Scene | None:
    """Return the position of the student's fault in this game, or None if it cannot be drawn."""
    seat, judge = game.entrants.index(player.number), contest.game.judge
    view = play_again(contest, game, game.faults[seat].step).view(seat)
    return judge.narrator.scene(view, words) if judge else None
