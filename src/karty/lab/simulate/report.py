"""This module writes the result of a simulation as sentences and tables."""

from collections.abc import Sequence

from karty.core.options import differences
from karty.lab.display import Block, paragraph
from karty.lab.simulate.scores import PlayerScore, RangeScores, Scores, TableScores
from karty.lab.statistics import is_significant_lead
from karty.lab.text_table import TextTable

_MOST_SEATS_IN_COLUMNS = 8


def title(result: Scores) -> str:
    """Return a title that names the game, the number of games played and the seed."""
    game = result.lineup.game
    units = game.unit if result.games == 1 else f"{game.unit}s"
    return f"{game.title}, {result.games:,} {units}, seed {result.seed}"


def score_word(result: Scores) -> str:
    """Return the label for scores: "Wins" for whole games, or "Points" for rounds."""
    return "Wins" if result.lineup.game.unit == "game" else "Points"


def table_report(result: TableScores) -> list[Block]:
    """Return the report on one table: its standings, its rates by seat and a verdict."""
    games, unit = max(result.games, 1), result.lineup.game.unit
    length = f"{result.decisions / games:.1f} decisions"
    if unit == "game":
        length = f"{result.tally.turns / games:.1f} turns and {length}"
    summary = f"A {unit} took {length} on average.\n{_limit_note(result, result.games)}"
    verdict = paragraph(_table_verdict(result))
    return [_heading(result), _standings(result), _by_seat(result), summary + verdict]


def range_report(result: RangeScores) -> list[Block]:
    """Return the report on a parameter or rule that varies: each value's results, and a verdict."""
    table = _by_rule(result) if result.sweep.is_rule else _by_variant(result)
    limit_note = _limit_note(result, sum(run.games for run in result.runs))
    heading = _heading(result, varied=result.sweep.name if result.sweep.is_rule else None)
    return [heading, table, limit_note + paragraph(_range_verdict(result))]


def _by_variant(result: RangeScores) -> TextTable:
    """Tabulate each variant of the player that varies, with its lead over its best rival."""
    table = _standings(result)
    if len(result.lineup.players) == 1:
        return table
    rows = []
    for row, run in zip(table.rows, result.runs, strict=True):
        own = run.players[result.ranged]
        rival = max(player.rate for player in run.players if player is not own)
        rows.append([*row, f"{rival:.2%}", f"{(own.rate - rival) * 100:+.2f}"])
    return TextTable([*table.headings, "Best rival", "Lead"], rows)


def _by_rule(result: RangeScores) -> TextTable:
    """Tabulate every player's rate under each value of the house rule that varies."""
    rows = [
        [
            value.name,
            *[f"{each.rate:.2%} ±{(each.high - each.low) * 50:.2f}" for each in run.players],
            f"{run.decisions / max(run.games, 1):.1f}",
        ]
        for value, run in zip(result.players, result.runs, strict=True)
    ]
    return TextTable(["Rule", *[each.name for each in result.lineup.players], "Decisions"], rows)


def _heading(result: Scores, varied: str | None = None) -> str:
    """Return the report's heading, which lists any house rules except the `varied` one."""
    lineup = result.lineup
    seats = "shuffled" if lineup.shuffled else "fixed"
    heading = f"{title(result)}, {seats} seats, {result.engine} engine, {result.seconds:.2f} s"
    changed = differences(lineup.rules, lineup.game.rules)
    return heading + house_rules([each for each in changed if each.partition("=")[0] != varied])


def house_rules(changed: Sequence[str]) -> str:
    """Return a line for a heading that lists the changed rules, or "" if there are none."""
    return "\n" + paragraph(f"House rules: {', '.join(changed)}") if changed else ""


def _limit_note(result: Scores, games: int) -> str:
    """Return a line that says how many games reached the turn limit, or "" if none did."""
    if not result.at_limit:
        return ""
    count = f"{result.at_limit:,} of the games ({result.at_limit / games:.2%})"
    return paragraph(f"The limit of turns ended {count}; whoever held the fewest cards won.") + "\n"


def _standings(result: Scores) -> TextTable:
    """Tabulate each player's wins, rate and interval, and its mean place if the game has places."""

    def row(player: PlayerScore) -> list[str]:
        place = [] if player.mean_place is None else [f"{player.mean_place:.3f}"]
        interval = f"{player.low:.2%} to {player.high:.2%}"
        return [player.name, f"{player.wins:,}", f"{player.rate:.2%}", interval, *place]

    rows = [row(player) for player in result.players]
    headings = ["Player", score_word(result), "Rate", "95% interval", "Mean place"]
    return TextTable(headings[: len(rows[0])], rows)


def _by_seat(result: TableScores) -> Block:
    """Return the win rates by seat, as a table or, if there are many seats, as a paragraph."""
    rates = result.seat_rates
    if len(rates) > _MOST_SEATS_IN_COLUMNS:
        return paragraph(f"By seat, from 0: {' '.join(f'{rate:.1%}' for rate in rates)}")
    lines: list[tuple[str, Sequence[float | None]]] = [("anyone", rates)]
    if result.lineup.shuffled:
        lines[:0] = [(player.name, player.by_seat) for player in result.players]
    rows = [
        [name, *["-" if rate is None else f"{rate:.1%}" for rate in by_seat]]
        for name, by_seat in lines
    ]
    return TextTable(["By seat", *map(str, range(len(rates)))], rows)


def _table_verdict(result: TableScores) -> str:
    """Return a sentence that says whether the best player's lead is significant."""
    players = result.players
    if len(players) == 1:
        return f"{players[0].name} played alone, so there is no lead to judge."
    first, second = _best_two(players)
    both = result.tally.shared_wins[first][second]
    leader, rival = players[first], players[second]
    is_significant = is_significant_lead(leader.wins - both, rival.wins - both, len(players))
    where = "" if result.lineup.shuffled else ", from these seats"
    return _verdict(leader, rival, is_significant, where)


def _range_verdict(result: RangeScores) -> str:
    """Return a sentence that says whether the best value's lead is significant."""
    players = result.players
    if len(players) == 1:
        return _table_verdict(result.runs[0])
    first, second = _best_two(players)
    discordant_wins = result.discordant_wins(first, second)
    if not any(discordant_wins):
        return f"{players[first].name} and {players[second].name} won the very same deals."
    how = f" for {result.lineup.players[0].name}" if result.sweep.is_rule else " in rate"
    return _verdict(
        players[first], players[second], is_significant_lead(*discordant_wins, len(players)), how
    )


def _best_two(players: list[PlayerScore]) -> list[int]:
    """Return the indices of the two players with the highest rates, the leader first."""
    return sorted(range(len(players)), key=lambda player: -players[player].rate)[:2]


def _verdict(leader: PlayerScore, rival: PlayerScore, is_significant: bool, how: str) -> str:
    """Return the sentence that states a lead's significance. `how` qualifies the word "ahead"."""
    if is_significant:
        return f"{leader.name} is really ahead{how}: its lead over {rival.name} is beyond chance."
    return f"Too close to call: {leader.name} and {rival.name} may differ by chance alone."
