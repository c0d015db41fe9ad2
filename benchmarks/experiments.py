"""How often `karty compare` is wrong, and how many games playing the same deals saves.

With no argument it runs every part, which takes some minutes on two cores.
"""

import argparse
from statistics import median

import numpy as np

import karty
from karty.lab.compare.sequential import SequentialTest
from karty.lab.statistics import paired_interval
from karty.lab.text_table import TextTable

MARGIN = 0.01
SPLIT = 0.4
"""The share of made-up deals that one player wins from both seats: about that of Makao."""


def errors(runs):
    """Made-up deals with a known difference, since real players' is never known exactly."""
    rng, rows = np.random.default_rng(1), []
    for lead in (0, 0.005, 0.01, 0.03):
        chances = [(SPLIT - lead) / 2, 1 - SPLIT, (SPLIT + lead) / 2]
        wrong = missed = fooled = 0
        lengths = []
        for _ in range(runs):
            test, deals = SequentialTest(1, MARGIN), []
            while not test.is_decided:
                deals.append(rng.choice([-1, 0, 1], 20_000, p=chances))
                test.add(deals[-1])
            is_true = {"first": lead > 0, "second": False, "equal": lead < MARGIN}
            wrong += not is_true[test.verdict]
            missed += any(not low < lead < high for *_, low, high in test.looks)
            fooled += fixed_test_ever_misses(np.concatenate(deals), test.looks, lead)
            lengths.append(2 * test.deals)
        shares = [f"{count / runs:.1%}" for count in (wrong, missed, fooled)]
        rows.append([f"{100 * lead:g}", f"{median(lengths):,.0f}", *shares])
    headings = ["Points", "Median games", "Wrong", "Interval ever missed", "Ordinary one did"]
    print(TextTable(headings, rows).text())


def fixed_test_ever_misses(deals, looks, lead):
    wins, losses = np.cumsum(deals > 0), np.cumsum(deals < 0)
    intervals = (paired_interval(wins[count - 1], losses[count - 1], count) for count, *_ in looks)
    return any(not low < lead < high for low, high in intervals)


def pairing(games):
    """The games needed grow with the variance, so its ratio is the saving."""
    rows = []
    for game, first, second, rival in [
        ("makao", "heuristic", "random", None),
        ("makao", "examples/makao_strategy.py", "heuristic", None),
        ("makao", "examples/tunable.py", "examples/tunable.py:attack=3", "heuristic"),
        ("oczko", "limit:17", "limit:16", None),
        ("oczko", "limit:17", "limit:16", "counting"),
    ]:
        if rival is None:
            one, other = (
                scores(game, table, games) for table in ([first, second], [second, first])
            )
            leads = [one[0] - one[1], other[1] - other[0]]
            apart, together = sum(map(np.var, leads)), np.var(sum(leads))
        else:
            wins = [
                sign * scores(game, [player, rival][:: 1 - 2 * seat], games)[seat]
                for sign, player in ((1, first), (-1, second))
                for seat in (0, 1)
            ]
            apart, together = sum(map(np.var, wins)), np.var(sum(wins))
        rows.append([game, first, second, rival or "each other", f"{apart / together:.1f}"])
    print(TextTable(["Game", "First", "Second", "Against", "Times fewer games"], rows, 4).text())


def scores(game, table, games):
    rows = karty.simulate(game, table, games, 1, seating="fixed", rows=True, jobs=1).rows
    return rows["score_0"], rows["score_1"]


def ranges(seeds):
    table = ["limit:12..20", "counting"]
    said = [str(karty.simulate("oczko", table, seed=seed)) for seed in range(seeds)]
    right = sum("limit:17 is really ahead" in text for text in said)
    wrong = sum("really ahead" in text for text in said) - right
    print(f"Of {seeds} seeds, the range found limit:17 in {right}, and another value in {wrong}.")


if __name__ == "__main__":
    parts = {"errors": (errors, 400), "pairing": (pairing, 2000), "ranges": (ranges, 200)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=parts, action="append")
    for name in parser.parse_args().part or parts:
        part, size = parts[name]
        part(size)
