"""This module finds what all the failures of a check have in common."""

from collections.abc import Sequence

from karty.classroom.exercises.checks import Case, Trait

_FEWEST_FAILURES = 3
_MOST_TRAITS = 3


def shared_traits(failed: Sequence[Case], cases: Sequence[Case]) -> list[Trait]:
    """Return the traits that all the `failed` cases have, and that tell them from other `cases`.

    The most telling trait comes first. One that follows from those before it is left out, as "a
    queen on top" follows from "QS on top".
    """
    if len(failed) < _FEWEST_FAILURES:
        return []
    common = set(failed[0].traits()).intersection(*(case.traits() for case in failed))
    alike = [common.intersection(case.traits()) for case in cases] if common else []
    chosen: list[Trait] = []
    while common and len(chosen) < _MOST_TRAITS:
        having = {trait: [each for each in alike if trait in each] for trait in sorted(common)}
        best = min(having, key=lambda trait: len(having[trait]))
        if len(having[best]) == len(alike):
            break
        chosen.append(best)
        alike = having[best]
    return chosen
