"""A class of simple Makao entrants and seven faulty ones, from the command to the report.

    python benchmarks/tournament.py                     30 that behave, 2,400 games each
    python benchmarks/tournament.py --baseline SRC      beside the karty in another src folder
    python benchmarks/tournament.py --against random    each meets a fixed rival, as for grades
    python benchmarks/tournament.py --entrants 300 -n 598

Memory is the peak of the sum of all processes' resident sets, which counts shared pages many times.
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


def watch(run: subprocess.Popen) -> tuple[int, int]:
    """Return the most processes and the most bytes, sampled until the run ends."""
    root, most_processes, most_memory = psutil.Process(run.pid), 0, 0
    while run.poll() is None:
        with suppress(psutil.Error):
            family, memory = [root, *root.children(recursive=True)], 0
            for process in family:
                with suppress(psutil.Error):
                    memory += process.memory_info().rss
            most_processes, most_memory = max(most_processes, len(family)), max(most_memory, memory)
        with suppress(subprocess.TimeoutExpired):
            run.wait(5)  # Each look costs about 50 ms of a core that the tournament would use.
    return most_processes, most_memory


def measure(submissions: Path, out: Path, flags: list[str], source: Path | None) -> float:
    """Print one run's figures, and return its seconds."""
    command = [sys.executable, "-m", "karty", "tournament", "makao", submissions, "--out", out]
    # As installed: each entrant's process then starts from compiled bytecode.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    environment |= {"PYTHONPATH": str(source.absolute())} if source else {}
    started = time.perf_counter()
    run = subprocess.Popen(
        [*command, *flags, "--seed", "1"], stdout=subprocess.DEVNULL, env=environment
    )
    processes, memory = watch(run)
    seconds = time.perf_counter() - started
    if run.returncode:
        sys.exit(run.returncode)
    result = json.loads((out / "standings.json").read_text(encoding="utf-8"))
    ranked = [player for player in result["players"] if player["rank"]]
    widest = max(player["high"] - player["low"] for player in ranked) / 2
    print(f"{source or 'This karty'}, {'with' if result.get('sandbox') else 'without'} a sandbox:")
    print(f"  {len(ranked)} of {len(result['players'])} entrants ranked, within ±{widest:.1%}")
    print(f"  {result['games']:,} games, at least {min(each['games'] for each in ranked):,} each")
    print(f"  {seconds:.1f} s, {result['games'] / seconds:.0f} games a second")
    print(f"  at most {processes} processes and {memory / 2**30:.2f} GB", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--entrants", type=int, default=30)
    parser.add_argument("-n", default="2400")
    parser.add_argument("--table-size", default="2")
    parser.add_argument("--against", metavar="PLAYER")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the results")
    parser.add_argument("--baseline", type=Path, metavar="SRC", help="another karty's src folder")
    given = parser.parse_args()
    flags = ["-n", given.n, "--table-size", given.table_size, "--jobs", given.jobs]
    flags += ["--against", given.against] if given.against else []
    # The kernels are compiled once for each installation, which is no part of a tournament's time.
    warm_up = (
        ["coach", "makao", "random", "-n", "2"],
        ["simulate", "makao", "random", "random", "-n", "9", "--engine", "compiled"],
    )
    for arguments in warm_up:
        subprocess.run([sys.executable, "-m", "karty", *arguments], capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        submissions = Path(scratch, "class")
        write_class(submissions, given.entrants)
        seconds = measure(submissions, given.keep or Path(scratch, "results"), flags, None)
        if given.baseline:
            before = measure(submissions, Path(scratch, "baseline"), flags, given.baseline)
            print(f"{seconds / before:.0%} of the baseline's time")


if __name__ == "__main__":
    main()
