"""This module makes each student's private page, and zips them for Moodle or Canvas to import.

A page holds no classmate's name or code, and does not hold the seed.
"""

import io
import re
import zipfile

from karty.classroom.grading.results import Results, StudentReview
from karty.classroom.grading.standings import Standing
from karty.classroom.intake.entrant import Platform
from karty.classroom.play.referee import record_of
from karty.classroom.reports.pages import render
from karty.lab.records import Record
from karty.text.words import Words

_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]|^\.|[. ]$')
_NAME_OF_A_TEAM = re.compile(r"(?i)(?<![^\W\d_])(team|group|grupa|gruppe|zesp[oó][lł])(?![^\W\d_])")
_LONGEST_FOLDER_NAME = 80
_MOST_EVENTS = 2000


def feedback_archive(results: Results) -> bytes:
    """Return a zip of every student's feedback files, named as their platform expects."""
    content, taken = io.BytesIO(), set()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for player in results.students:
            files = _files(results, player)
            for prefix in _prefixes(results, player):
                if prefix.lower() in taken:
                    prefix = f"{player.number} {prefix}"
                taken.add(prefix.lower())
                for name, text in files.items():
                    archive.writestr(prefix + name, text)
    return content.getvalue()


def _files(results: Results, player: Standing) -> dict[str, str]:
    """Return one student's feedback page and sample game, by file name."""
    review = results.reviews.get(player.number, StudentReview(None, None))
    record, seat = _own_game(results, player, review)
    page = render(
        "feedback",
        results.standings,
        player=player,
        alias=results.aliases[player.name],
        review=review,
        story=_story(record, seat) if record else [],
    )
    return {"feedback.html": page} | ({"game.jsonl": record.text()} if record else {})


def _prefixes(results: Results, player: Standing) -> list[str]:
    """Return the start of the feedback files' paths in the zip, for each student who gets them.

    Moodle gives a folder to the participant whose id is in its name, so no other id may be there.
    """
    account, matching = player.entrant.account, results.matching
    members = results.members(player)
    if matching and members and matching.roster.platform is Platform.MOODLE:
        return [_moodle_folder(each.name, each.own_id) for each in members]
    if account and account.file_prefix:
        return [account.file_prefix]
    if account and account.id and account.platform is Platform.MOODLE:
        may_be_a_team = matching and matching.may_be_a_team(player.entrant)
        if not (may_be_a_team or _NAME_OF_A_TEAM.search(account.name)):
            return [_moodle_folder(account.name, account.id)]
    return [f"{_file_name(player.name)}/"]


def _moodle_folder(name: str, participant: str | None) -> str:
    """Return the folder name by which Moodle delivers feedback to this participant.

    Underscores in the name become spaces, since Moodle splits the folder's name at each one.
    """
    return f"{_file_name(name).replace('_', ' ')}_{participant}_assignsubmission_file_/"


def _file_name(name: str) -> str:
    """Return the name, shortened and with unsafe characters replaced, for use as a file name."""
    return _NOT_IN_A_FILE_NAME.sub("_", name[:_LONGEST_FOLDER_NAME])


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
