"""Standings and faults in words, for the terminal and the report."""

from collections.abc import Sequence
from textwrap import shorten

from karty.core.faults import FaultKind
from karty.lab.text_table import TextTable
from karty.lab.tournament.scoreboard import Charge
from karty.lab.tournament.standings import Standing, Standings
from karty.text.plain import one_line

ADVICE = {
    FaultKind.LOAD: "The file must run, and hold one strategy class that takes no arguments.",
    FaultKind.CRASH: "The last lines of the traceback say where, and why.",
    FaultKind.TIMEOUT: "Look for a loop that never ends, or do less work.",
    FaultKind.ILLEGAL: "Answer in the form asked for, with a move that is open in the position.",
    FaultKind.MEMORY: "Look for a list or a dictionary that keeps growing.",
    FaultKind.OUTPUT: "Take out the print calls, and look for a loop that never ends.",
    FaultKind.EXIT: "Return an answer instead. Put test code under if __name__ == '__main__'.",
    FaultKind.INPUT: "Take out input(). Put test code under if __name__ == '__main__'.",
}
_LONGEST_REASON = 160


def disqualification(charges: Sequence[Charge]) -> str:
    """Why an entrant is out, in one line that follows its name."""
    game, fault = charges[-1]
    reason = one_line(shorten(fault.reason, _LONGEST_REASON, placeholder="..."))
    if game is None:
        return f"did not load ({fault.kind}): {reason}"
    return f"is disqualified after {counted(len(charges), 'fault')} ({fault.kind}): {reason}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def possible_ranks(standing: Standing) -> str:
    best, worst = standing.best_rank, standing.worst_rank
    return str(best) if best == worst else f"{best}–{worst}"


def standings_text(standings: Standings) -> str:
    contest = standings.contest
    unit = contest.game.unit
    parts = [
        f"{contest.game.name.title()}: {counted(standings.counted_games, unit)} counted, "
        f"{contest.table_size} seats, seed {contest.seed}"
    ]
    if standings.ranked:
        headings = ("Rank", "Entrant", "Rate", "95% interval", "Could be", f"{unit.title()}s")
        parts.append(TextTable((*headings, "Faults"), list(map(_row, standings.ranked)), 2).text())
    else:
        parts.append("There is no ranking: too few entrants are left to fill a table.")
    if any(player.level_with_next for player in standings.ranked):
        parts.append("~ cannot be told apart from the next entrant: their intervals overlap.")
    if out := [player for player in standings.players if player.disqualified]:
        parts.append("\n".join(f"{each.name} {disqualification(each.charges)}" for each in out))
    return "\n\n".join(parts)


def _row(player: Standing) -> list[str]:
    return [
        f"{player.rank}{' ~' * player.level_with_next}",
        player.name,
        f"{player.rate:.1%}",
        f"{player.low:.1%} – {player.high:.1%}",
        possible_ranks(player),
        f"{player.games:,}",
        str(len(player.charges)),
    ]
