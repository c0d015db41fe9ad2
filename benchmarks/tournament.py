"""A class of simple Makao entrants and seven faulty ones, from the command to the report.

    python benchmarks/tournament.py                     30 that behave, 2,400 games each
    python benchmarks/tournament.py --entrants 300 -n 598

The target for the first is 3 minutes and 3 GB on two cores. Memory is the peak of the sum of all
processes' resident sets, which counts shared pages many times over.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

TEMPLATE = """\
import sys
from karty.makao import Card, Strategy, legal_cards

class MyStrategy(Strategy):
    def best_move(self, cards, effect, top):
        {}
"""
PREFERENCES = (
    "0",
    "card.effect.draw",
    "-card.effect.draw",
    "card.is_wild",
    "-sum(other.suit == card.suit for other in cards)",
    "-sum(other.rank == card.rank for other in cards)",
    "self.view.rng.random()",
    "-card.effect.wait",
)
SIMPLE = """\
fitting = legal_cards(cards, effect, top)
        if not fitting or self.view.rng.random() < {dozing}:
            return []
        first = min(fitting, key=lambda card: {preference})
        cards.remove(first)
        return [first, *legal_cards(cards, effect, top, [first])][:{most}]"""
FAULTY = {
    "loops": "while True: pass",
    "crashes": "return cards[99]",
    "prints": "while True: print(cards)",
    "eats": "return [bytearray(b'x') * 2**24 for _ in range(128)]",
    "exits": "sys.exit()",
    "cheats": "return [Card.parse('QH'), Card.parse('QS')]",
    "unparsed": "return [",
}


def write_class(folder: Path, entrants: int) -> None:
    folder.mkdir()
    for number in range(entrants):
        body = SIMPLE.format(
            preference=PREFERENCES[number % len(PREFERENCES)],
            most=(1, 4, 2)[number % 3],
            dozing=(0, 0, 0, 0.05, 0.15)[number % 5],
        )
        (folder / f"student_{number:03}.py").write_text(TEMPLATE.format(body))
    for place, (name, body) in enumerate(FAULTY.items()):
        number = place * entrants // len(FAULTY)
        (folder / f"student_{number:03}_{name}.py").write_text(TEMPLATE.format(body))


def watch(run: subprocess.Popen) -> tuple[int, int, float]:
    """The most processes, the most bytes and the seconds of CPU, sampled until the run ends."""
    root, most_processes, most_memory, cpu = psutil.Process(run.pid), 0, 0, {}
    while run.poll() is None:
        with suppress(psutil.Error):
            family, memory = [root, *root.children(recursive=True)], 0
            for process in family:
                with suppress(psutil.Error):
                    memory += process.memory_info().rss
                    cpu[process] = sum(process.cpu_times()[:2])
            most_processes, most_memory = max(most_processes, len(family)), max(most_memory, memory)
        time.sleep(0.25)
    return most_processes, most_memory, sum(cpu.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--entrants", type=int, default=30)
    parser.add_argument("-n", default="2400")
    parser.add_argument("--table-size", default="2")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the results")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        submissions, out = Path(scratch, "class"), given.keep or Path(scratch, "results")
        write_class(submissions, given.entrants)
        command = [sys.executable, "-m", "karty", "tournament", "makao", submissions, "--out", out]
        flags = ["-n", given.n, "--table-size", given.table_size, "--jobs", given.jobs]
        # As installed: each entrant's process then starts from compiled bytecode.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        started = time.perf_counter()
        run = subprocess.Popen(
            [*command, *flags, "--seed", "1"], stdout=subprocess.DEVNULL, env=environment
        )
        processes, memory, cpu = watch(run)
        seconds = time.perf_counter() - started
        if run.returncode:
            sys.exit(run.returncode)
        result = json.loads((out / "standings.json").read_text(encoding="utf-8"))
    ranked = [player for player in result["players"] if player["rank"]]
    widest = max(player["high"] - player["low"] for player in ranked) / 2
    print(f"{len(ranked)} of {len(result['players'])} entrants ranked, within ±{widest:.1%}")
    print(f"{result['games']:,} games, at least {min(each['games'] for each in ranked):,} each")
    print(f"{seconds:.1f} s, {result['games'] / seconds:.0f} games a second, {cpu:.0f} s of CPU")
    print(f"at most {processes} processes and {memory / 2**30:.2f} GB")


if __name__ == "__main__":
    main()
