"""Each student's private page, zipped as Moodle takes feedback files.

It holds no classmate's name or code, and not the seed.
"""

import io
import re
import zipfile
from collections.abc import Mapping

from karty.lab.records import Record
from karty.lab.tournament.grading.results import Results, Review
from karty.lab.tournament.grading.standings import Standing
from karty.lab.tournament.play.referee import record_of
from karty.lab.tournament.reports.pages import render
from karty.text.words import Words

_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]|^\.|[. ]$')
_LONGEST_FOLDER_NAME = 80
_MOST_EVENTS = 2000


def feedback_archive(results: Results, aliases: Mapping[str, str]) -> bytes:
    content, folders = io.BytesIO(), set()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for player in results.students:
            folder = _folder_name(player)
            folder += f" {player.number}" * (folder.lower() in folders)
            folders.add(folder.lower())
            review = results.reviews.get(player.number, Review(None, None))
            record, seat = _own_game(results, player, review)
            page = render(
                "feedback",
                results.standings,
                player=player,
                alias=aliases[player.name],
                review=review,
                story=_story(record, seat) if record else [],
            )
            archive.writestr(f"{folder}/feedback.html", page)
            if record:
                archive.writestr(f"{folder}/game.jsonl", record.text())
    return content.getvalue()


def _folder_name(player: Standing) -> str:
    """Moodle finds the student by the number, in a name like that of its own download."""
    number = player.entrant.id or ""
    name = re.sub(r"#\d+$", "", player.name) if number.isdigit() else player.name
    name = _NOT_IN_A_FILE_NAME.sub("_", name[:_LONGEST_FOLDER_NAME])
    return f"{name}_{number}_assignsubmission_file_" if number.isdigit() else name


def _own_game(results: Results, player: Standing, review: Review) -> tuple[Record | None, int]:
    if (game := review.game) is None:
        return None, 0
    seat = game.entrants.index(player.number)
    names = [f"Rival {place + 1}" for place in range(len(game.entrants) - 1)]
    names.insert(seat, player.name)
    # What a rival's fault says may quote its code.
    faults = {
        at: each if at == seat else each._replace(reason="") for at, each in game.faults.items()
    }
    return record_of(results.standings.contest, game._replace(faults=faults), names), seat


def _story(record: Record, seat: int) -> list[tuple[str, str]]:
    """Each event as a sentence, with the student's hand where they were about to move."""
    words, told, hand = Words().under(record.rules), 0, ""
    story: list[tuple[str, str]] = []
    for match in record.steps():
        for event in match.events({seat})[told:]:
            story.append((words.event(event, record.players, seat), hand))
            told, hand = told + 1, ""
        if told > _MOST_EVENTS:
            break
        if not match.is_over and match.seat == seat:
            hand = words.cards(sorted(match.hands[seat]))
    return story
