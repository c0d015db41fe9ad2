"""This module matches each piece of work to its students on the roster.

Work is matched only on sure evidence, and the rest is left to the teacher. The evidence is a team's
name, the platform's own id, a login, or a name that only one student has.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from karty.classroom.grading.columns import MOODLE_ID
from karty.classroom.grading.names import (
    have_a_word_in_common,
    is_part_or_whole,
    is_same_name,
    search_words,
    words_of,
)
from karty.classroom.grading.roster import Roster, Student
from karty.classroom.intake.choice import short_list
from karty.classroom.intake.entrant import Entrant, LeftOut, Platform
from karty.core.advice import option
from karty.core.translatable import joined
from karty.text.translation import alternatives, translatable

ItemT = TypeVar("ItemT")


class ItemToDecide(NamedTuple):
    """An `ItemToDecide` names a student or some work that the teacher must decide about."""

    name: str
    reason: str
    """The text that says what was found, and how to settle it."""


class _Claim(NamedTuple):
    """A `_Claim` lists the students to whom some work belongs or, with a `doubt`, may belong."""

    students: list[Student]
    doubt: str | None = None
    is_by_name: bool = False


class Matching:
    """A `Matching` sorts a roster's students into those with work, the absent and the doubtful."""

    def __init__(
        self, roster: Roster, works: Sequence[Entrant], stray_files: Sequence[LeftOut] = ()
    ) -> None:
        """Match the submitted `works` to the students on the roster.

        `stray_files` are the files that were not entered. A student whose name is on one of them is
        doubtful, rather than absent.
        """
        self.roster, self._stray_files = roster, stray_files
        self._by_own_id = _index(roster.students, lambda each: [each.own_id])
        self._by_other_id = _index(roster.students, lambda each: each.ids)
        self._by_word = _index(roster.students, lambda each: search_words(each.name))
        self._by_group = _index(roster.students, lambda each: map(words_of, each.groups))
        self._teams = {work.name: team for work in works if (team := self._team(work))}
        self._misnumbered = {
            work.name
            for work in works
            if work.name not in self._teams
            and any(not self._may_be(work, each) for each in self._holders_of_id(work))
        }
        """The names of the works whose id belongs to someone else on the roster.

        Any such work suggests that the roster is that of another assignment.
        """
        self._claims = {work.name: self._claim(work) for work in works}
        self._drop_guesses()
        self._by_claimant = _index(works, lambda each: self._claims[each.name].students)
        self._unowned = [work for work in works if self._claims[work.name].doubt]
        self.work_of: dict[Student, Entrant] = {}
        self.absent: list[Student] = []
        """The students who surely handed in nothing."""
        self.doubtful: dict[Student, str] = {}
        self.unlisted = [work for work in works if not self._claims[work.name].students]
        """The work that seems to be by nobody on the roster."""
        for student in roster.students:
            self._settle(student)

    @property
    def questions(self) -> list[ItemToDecide]:
        """Return an item to decide for each doubtful student, and each work with no owner."""
        students = [
            ItemToDecide(each.name, joined(reason, old_grades_note([each])))
            for each, reason in self.doubtful.items()
        ]
        unlisted = translatable("roster.unlisted", advice=_rename())
        return students + [ItemToDecide(work.name, unlisted) for work in self.unlisted]

    @property
    def absentees(self) -> list[LeftOut]:
        """Return an entry for each student who surely handed in nothing."""
        return [LeftOut(each.name, translatable("roster.nothing")) for each in self.absent]

    @property
    def without_work(self) -> list[LeftOut]:
        """Return an entry for each student with no matched work, whether absent or doubtful."""
        return self.absentees + [LeftOut(each.name, why) for each, why in self.doubtful.items()]

    def may_be_a_team(self, work: Entrant) -> bool:
        """Return whether this work's id may be a team's, which some student may also have."""
        is_matched = work in self.work_of.values() and work.name not in self._teams
        return not is_matched and (bool(self._teams) or work.name in self._misnumbered)

    def _claim(self, work: Entrant) -> _Claim:
        """Work out whose work this is, trying its team, its id, its login and then its name."""
        name = _name_on(work)
        if team := self._teams.get(work.name):
            return team
        students = self._sharing_a_word_with(name)
        named = [each for each in students if is_same_name(name, each.name)]
        similar = named or [each for each in students if is_part_or_whole(name, each.name)]
        if self._has_own_id(work):
            holders = [each for each in self._holders_of_id(work) if self._may_be(work, each)]
            is_only_one_so_named = named == holders or self._is_blind(work)
            has_better_name = bool(named) and not set(holders) <= set(named)
            is_sure = is_only_one_so_named or not (self._misnumbered or has_better_name)
            if len(holders) == 1 and is_sure:
                return _Claim(holders)
            suspects = list(dict.fromkeys([*similar, *self._holders_of_id(work)]))
            if len(holders) == 1 and not has_better_name:
                stray = short_list(sorted(self._misnumbered))
                return _Claim(suspects, _doubt("ids", _own_list(), names=stray))
            return _Claim(suspects, _doubt("id", _own_list(), id=str(work.id)))
        login = (work.account.login if work.account else name).lower()
        if holders := self._by_other_id[login]:
            is_a_name = work.account and work.account.platform is Platform.VPL
            agree = is_part_or_whole(name, holders[0].name) if is_a_name else not named
            if len(holders) == 1 and (agree or holders[0] in named or holders[0].name in login):
                return _Claim(holders)
            return _Claim([*holders, *named], _doubt("login", _own_list()))
        if len(named) > 1:
            return _Claim(named, _doubt("namesakes", _own_list()))
        if named and work.account and work.account.login and named[0].login:
            return _Claim(named, _doubt("other_login", _own_list()))
        if named:
            return _Claim(named, is_by_name=True)
        return _Claim(similar, _doubt("spelling", _rename()))

    def _team(self, work: Entrant) -> _Claim | None:
        """Return the claim of the roster's team that has this work's name, or None."""
        name = words_of(_name_on(work))
        if self.roster.platform is not Platform.MOODLE and "".join(name).isdigit():
            return None
        found = {s: g for s in self._by_group[name] for g in s.groups if words_of(g) == name != ()}
        is_own = any(
            self._may_be(work, each) and each not in found for each in self._holders_of_id(work)
        )
        if not found or is_own:
            return None
        if len(set(found.values())) > 1:
            return _Claim(list(found), _doubt("teams", _rename()))
        return _Claim(list(found))

    def _drop_guesses(self) -> None:
        """Mark a match by name as doubtful if a student with a longer form of it has no work."""
        claims = self._claims
        sure = {each for claim in claims.values() if not claim.doubt for each in claim.students}
        for name, claim in claims.items():
            if claim.is_by_name:
                listed_as = claim.students[0].name
                without_work = [s for s in self._sharing_a_word_with(listed_as) if s not in sure]
                own = set(words_of(listed_as))
                if longer := [each for each in without_work if own < set(words_of(each.name))]:
                    both = [*claim.students, *longer]
                    names = alternatives([each.name for each in both])
                    claims[name] = _Claim(both, _doubt("longer", _own_list(), names=names))

    def _settle(self, student: Student) -> None:
        """Record the student as matched to one work, as doubtful with a reason, or as absent."""
        claims, works = self._claims, self._by_claimant[student]
        sure = [work for work in works if not claims[work.name].doubt]
        if len(sure) == 1 and (len(works) == 1 or not claims[sure[0].name].is_by_name):
            self.work_of[student] = sure[0]
        elif sure:
            blanks = {"names": short_list([each.name for each in works]), "option": option("--out")}
            self.doubtful[student] = translatable("roster.several_works", **blanks)
        elif works:
            names, why = short_list([each.name for each in works]), claims[works[0].name].doubt
            self.doubtful[student] = translatable("roster.perhaps", names=names, why=why or "")
        elif others := self._could_also_be(student):
            blanks = {"names": short_list(others), "advice": _rename()}
            self.doubtful[student] = translatable("roster.unnamed", **blanks)
        else:
            self.absent.append(student)

    def _could_also_be(self, student: Student) -> list[str]:
        """Return the names of the unmatched works and stray files that could be this student's.

        Any work with no owner could be, unless the platform's own ids rule that out.
        """
        trusts_ids = not (self._misnumbered or self._teams)
        works = [
            work.name
            for work in self._unowned
            if not (self._claims[work.name].students or (trusts_ids and self._has_own_id(work)))
            or have_a_word_in_common(work.name, student.name)
            or (work.name in self._misnumbered and not self._is_someones_name(work))
        ]
        files = [name for name, _ in self._stray_files if have_a_word_in_common(name, student.name)]
        return works + files

    def _is_someones_name(self, work: Entrant) -> bool:
        """Return whether the name on this work resembles that of any student on the roster."""
        name = _name_on(work)
        return any(is_part_or_whole(name, each.name) for each in self._sharing_a_word_with(name))

    def _sharing_a_word_with(self, name: str) -> list[Student]:
        """Return the students whose names share a word with this name, in the roster's order."""
        students = {each for word in words_of(name) for each in self._by_word[word]}
        return sorted(students, key=lambda each: each.row)

    def _has_own_id(self, work: Entrant) -> bool:
        """Return whether the work is from the roster's platform, so their ids can be compared."""
        return work.account is not None and work.account.platform is self.roster.platform

    def _holders_of_id(self, work: Entrant) -> list[Student]:
        """Return the students who have this work's platform id on the roster."""
        return self._by_own_id[work.id] if work.id and self._has_own_id(work) else []

    def _may_be(self, work: Entrant, student: Student) -> bool:
        """Return whether the name on this work could be this student's."""
        name = _name_on(work)
        is_alike = is_same_name(name, student.name) or is_part_or_whole(name, student.name)
        has_no_latin_letter = not name and not re.search("(?i)[a-z]", student.name)
        return is_alike or has_no_latin_letter or self._is_blind(work)

    def _is_blind(self, work: Entrant) -> bool:
        """Return whether the work is marked blind, with a word such as Participant for a name."""
        own_id = "".join(self.roster.cells(self.roster.students[0].row, "own id"))
        word = found["word"] if (found := MOODLE_ID.fullmatch(own_id)) else "anon"
        return words_of(_name_on(work)) in (words_of(word), ("participant",))


def old_grades_note(students: Iterable[Student]) -> str:
    """Return a sentence for each grade that these students have on the roster already."""
    grades = dict.fromkeys(each.grade for each in students if each.grade)
    return joined(*(translatable("roster.old_grade", grade=grade) for grade in grades))


def _index(
    items: Iterable[ItemT], keys_of: Callable[[ItemT], Iterable[object]]
) -> defaultdict[object, list[ItemT]]:
    """Return the items that have each key, in their order."""
    index = defaultdict(list)
    for item in items:
        for key in set(keys_of(item)):
            index[key].append(item)
    return index


def _name_on(work: Entrant) -> str:
    """Return the name that the platform gives for the work's author, or else the entrant's name."""
    return work.account.name if work.account else work.name


def _own_list() -> str:
    """Return the advice for work whose student the roster cannot tell."""
    return translatable("roster.advice.own_list", option=option("--roster"))


def _rename() -> str:
    """Return the advice for work whose name differs from that on the roster."""
    return translatable("roster.advice.rename")


def _doubt(code: str, advice: str, **params: str) -> str:
    """Return the message `roster.doubt.<code>`, and after it the advice on how to settle it."""
    return joined(translatable(f"roster.doubt.{code}", **params), " ", advice)
