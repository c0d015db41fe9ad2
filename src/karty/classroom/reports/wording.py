"""This module puts a tournament's results into words, for the terminal and the HTML pages."""

from collections.abc import Mapping, Sequence

from karty.classroom.grading.class_results import ClassResults
from karty.classroom.grading.results import Results, why_unplayed
from karty.classroom.grading.standings import Standing, Standings
from karty.classroom.phrases import (
    as_sentence,
    borrowing_text,
    counted,
    disqualification_text,
    questions_text,
)
from karty.lab.text_table import TextTable
from karty.text.numbers import number, percent
from karty.text.translation import ENGLISH, say, translated
from karty.text.words import Words

_WIDEST_NAME = 24


def possible_ranks(standing: Standing) -> str:
    """Return the range of ranks that the entrant could have had, as in "2–5", or its sure rank."""
    best, worst = standing.best_rank, standing.worst_rank
    return str(best) if best == worst else f"{best}–{worst}"


def grade_text(player: Standing, standings: Standings, words: Words = ENGLISH) -> str:
    """Return the grade as it is shown, with a question mark if it is in doubt, or "" for none."""
    scale = standings.contest.scale
    if scale is None or not player.games or player.entrant.doubt:
        return ""
    below = words.say("feedback.result.below", grade=scale.steps[0][0])
    return (player.grade or below) + "?" * player.in_doubt


def movement(player: Standing, words: Words = ENGLISH) -> str:
    """Return the places gained since the previous tournament, as in "+2". A star marks new work."""
    if not player.earlier or not player.earlier.rank or not player.rank:
        return words.say("feedback.ranking.new")
    places = player.earlier.rank - player.rank
    return (f"{places:+}" if places else "=") + "*" * player.has_changed


def result_text(player: Standing, standings: Standings, words: Words) -> str:
    """Return a student's result in plain words, as in "Your strategy won 41 of 60 games"."""
    code = f"feedback.{standings.contest.game.unit}.result"
    return say(words, code, wins=number(player.wins, words), count=player.games)


def worksheet_comment(player: Standing, standings: Standings, words: Words) -> str:
    """Return the sentences that give a student their result, and name no classmate."""
    if why := why_unplayed(player):
        return words.say("feedback.comment.unplayed", why=as_sentence(translated(why, words)))
    result = f"{result_text(player, standings, words)} ({percent(player.rate, words)})."
    return f"{result} {words.say('feedback.comment.in_doubt')}" if player.in_doubt else result


def heading(standings: Standings) -> str:
    """Return the line above the ranking: the game, games counted, seats, rivals and seed."""
    contest, rivals = standings.contest, ", ".join(each.name for each in standings.rivals)
    return (
        f"{contest.game.title}: {counted(standings.counted_games, contest.game.unit)} counted, "
        f"{contest.table_size} seats, {f'against {rivals}, ' if rivals else ''}seed {contest.seed}"
    )


def ranking_table(standings: Standings) -> TextTable:
    """Return the ranking as a table. A long name is shortened, so as not to widen every row."""
    unit, ranked = standings.contest.game.unit, standings.ranked
    columns = {
        "Rank": [f"{each.rank}{' ~' * each.level_with_next}" for each in ranked],
        "Entrant": [shorten_name(each.name) for each in ranked],
        "Rate": [f"{each.rate:.1%}" for each in ranked],
        "95% interval": [f"{each.low:.1%} – {each.high:.1%}" for each in ranked],
        "Could be": list(map(possible_ranks, ranked)),
        f"{unit.title()}s": [f"{each.games:,}" for each in ranked],
        "Faults": [str(len(each.charges)) for each in ranked],
    }
    if standings.contest.scale:
        del columns["Could be"]
        columns["Grade"] = [grade_text(each, standings) for each in ranked]
    if standings.has_earlier:
        columns["Moved"] = list(map(movement, ranked))
    return TextTable(list(columns), list(zip(*columns.values(), strict=True)), 2)


def shorten_name(name: str) -> str:
    """Shorten a long name by cutting out its middle, since names may differ only at the end."""
    half = _WIDEST_NAME // 2
    return name if len(name) <= _WIDEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def questions(results: ClassResults) -> list[str]:
    """Return the paragraph above the ranking, if the teacher has anything to decide."""
    return [questions_text(to_decide)] if (to_decide := results.to_decide) else []


def notes(results: Results) -> list[str]:
    """Return the paragraphs below the ranking: a key to its marks, who was left out, and so on."""
    standings = results.standings
    ranked, out = standings.ranked, [each for each in standings.players if each.disqualified]
    marks = {
        "~ cannot be told apart from the next entrant: their intervals overlap.": any(
            each.level_with_next for each in ranked
        ),
        "? is too near a boundary for its grade to be sure, even after further games.": any(
            each.in_doubt for each in ranked
        ),
        "* has handed in different work since the previous tournament.": standings.has_earlier,
        "Each interval holds its own entrant's true rate 19 times in 20, not all at once.": ranked,
    }
    entered = [each for each in standings.players if each.entrant.file]
    sections = {
        "Entered": [f"{each.name}: {each.entrant.entry}" for each in entered],
        "Disqualified": [
            f"{each.name} {disqualification_text(each.charges)}"
            for each in out
            if each.charges[0].game is not None
        ],
        "Left out": [f"{name}: {reason}" for name, reason in results.left_out_for_sure],
        "Faults of the rivals, which are wins for others": [
            f"{each.name}: {len(each.charges)}" for each in standings.rivals if each.charges
        ],
        "Suspiciously alike": [", ".join(group.names) for group in results.copies],
        "Moves that a built-in player chose": [
            f"{name}: {borrowing_text(shares)}" for name, shares in results.borrowed.items()
        ],
    }
    paragraphs = ["\n".join(text for text, is_shown in marks.items() if is_shown)]
    paragraphs += titled_lists(sections)
    if not ranked:
        paragraphs[0] = "There is no ranking: too few entrants are left to fill a table."
    return paragraphs


def titled_lists(sections: Mapping[str, Sequence[str]]) -> list[str]:
    """Return a paragraph for each title that has any lines, with those lines indented under it."""
    return ["\n  ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines]


def results_text(results: Results) -> str:
    """Return the whole of the results as the terminal shows them."""
    standings = results.standings
    table = [ranking_table(standings).text()] if standings.ranked else []
    return "\n\n".join([*questions(results), heading(standings), *table, *notes(results)])
