"""This module copies the games of unchanged entrants from an earlier tournament."""

from collections import Counter
from collections.abc import Sequence

from karty.bots.seats import Timing
from karty.classroom.contest import Contest
from karty.classroom.play.meetings import Group
from karty.classroom.play.referee import PlayedGame
from karty.classroom.play.schedule import Matchup
from karty.classroom.play.store import Store
from karty.core.advice import option

_WITHOUT_EFFECT_ON_A_GAME = ("-n", "--grades", "--max-faults")


def obstacles_to_reuse(earlier: Contest, now: Contest) -> list[str]:
    """Return the names of the changed terms that prevent the reuse of the earlier games."""
    if earlier.is_of_old_format:
        return ["the release of karty"]
    harmless = list(map(option, _WITHOUT_EFFECT_ON_A_GAME))
    return [term for term in now.differences_from(earlier) if term not in harmless]


def reuse_games(earlier: Store, store: Store, planned: Sequence[Matchup]) -> int:
    """Copy the `planned` games that `earlier` has already played, and return how many there are.

    The games keep their numbers, and therefore their deals.
    """
    then, now = earlier.contest(), store.contest()
    before, numbers = earlier.fingerprints(), store.fingerprints()
    scoreboard, names = earlier.scoreboard(), list(numbers)
    renumbered = {
        number: names.index(name)
        for number, name in enumerate(before)
        if numbers.get(name) == before[name] and number not in scoreboard.disqualified
    }
    if now.rivals and list(before.items())[-now.rivals :] != list(numbers.items())[-now.rivals :]:
        return 0
    # The further games for a grade in doubt depend on no classmate only if the rivals are fixed.
    keeps_further = now.rivals and (then.games_each, then.scale) == (now.games_each, now.scale)
    wanted: Counter[Group] = Counter({table.group: table.games for table in planned})
    tables: list[Matchup] = []
    games: list[PlayedGame] = []
    for table in earlier.tables():
        if table.numbers.stop > scoreboard.next_game or not renumbered.keys() >= set(table.group):
            continue
        group = tuple(sorted(renumbered[each] for each in table.group))
        if table.counts_for is None:
            count = min(table.games, wanted[group])
            if now.rivals and count < wanted[group]:  # A block must not be played in two parts.
                count -= count % table.block_size
            table = table._replace(group=group, games=count)
            wanted[group] -= table.games
        elif keeps_further and group in wanted:
            table = table._replace(group=group, counts_for=renumbered[table.counts_for])
        else:
            continue
        tables += [table] if table.games else []
        for game in earlier.games(table.numbers):
            games.append(game._replace(entrants=tuple(map(renumbered.__getitem__, game.entrants))))
    timings: list[tuple[Group, dict[int, Timing]]] = []
    for old_group, by_entrant in scoreboard.timings_by_group.items():
        if (group := tuple(sorted(renumbered.get(each, -1) for each in old_group))) in wanted:
            timings.append((group, {renumbered[each]: by_entrant[each] for each in by_entrant}))
    store.add_games(games, timings, 0.0, tables)
    return len(games)
