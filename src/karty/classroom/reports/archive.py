"""This module zips the students' feedback files, under the names that Moodle or Canvas imports."""

import io
import re
import zipfile
from collections.abc import Mapping

from karty.classroom.grading.class_results import ClassResults
from karty.classroom.intake.entrant import Entrant, Platform

_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]|^\.|[. ]$')
_NAME_OF_A_TEAM = re.compile(r"(?i)(?<![^\W\d_])(team|group|grupa|gruppe|zesp[oó][lł])(?![^\W\d_])")
_LONGEST_FOLDER_NAME = 80


def feedback_archive(results: ClassResults, files: Mapping[str, Mapping[str, str]]) -> bytes:
    """Return a zip of every student's feedback. `files` has each entrant's texts by file name."""
    content, taken = io.BytesIO(), set()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (entrant, _, _) in enumerate(results.assessments):
            for prefix in _prefixes(results, entrant):
                if prefix.lower() in taken:
                    prefix = f"{number} {prefix}"
                taken.add(prefix.lower())
                for name, text in files[entrant.name].items():
                    archive.writestr(prefix + name, text)
    return content.getvalue()


def _prefixes(results: ClassResults, entrant: Entrant) -> list[str]:
    """Return the start of the feedback files' paths in the zip, for each student who gets them.

    Moodle gives a folder to the participant whose id is in its name, so no other id may be there.
    """
    account, matching = entrant.account, results.matching
    members = results.members(entrant)
    if matching and members and matching.roster.platform is Platform.MOODLE:
        return [_moodle_folder(each.name, each.own_id) for each in members]
    if account and account.file_prefix:
        return [account.file_prefix]
    if account and account.id and account.platform is Platform.MOODLE:
        may_be_a_team = matching and matching.may_be_a_team(entrant)
        if not (may_be_a_team or _NAME_OF_A_TEAM.search(account.name)):
            return [_moodle_folder(account.name, account.id)]
    return [f"{_file_name(entrant.name)}/"]


def _moodle_folder(name: str, participant: str | None) -> str:
    """Return the folder name by which Moodle delivers feedback to this participant.

    Underscores in the name become spaces, since Moodle splits the folder's name at each one.
    """
    return f"{_file_name(name).replace('_', ' ')}_{participant}_assignsubmission_file_/"


def _file_name(name: str) -> str:
    """Return the name, shortened and with unsafe characters replaced, for use as a file name."""
    return _NOT_IN_A_FILE_NAME.sub("_", name[:_LONGEST_FOLDER_NAME])
