"""How many mutants of the exercises' model solutions does `karty verify` catch?

    python benchmarks/mutation.py                        a seeded sample of each solution's mutants
    python benchmarks/mutation.py oczko.py --sample 50   fewer, of one solution

universalmutator changes one line of a solution. Whether that changes its behaviour is found apart
from karty's checks: the mutant and the original run on many more random inputs. The mutants that
no check catches are listed, and so are those that fail a check although they behave the same.
"""

import argparse
import io
import random
import subprocess
import sys
import tempfile
import threading
import warnings
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, redirect_stdout, suppress
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from universalmutator.mutator import mutants_regexp

from karty.bots.faults import Limits
from karty.bots.process.child import ProcessLocation
from karty.catalogue import game_named
from karty.classroom.exercises.api import score_all
from karty.classroom.exercises.games import exercise_for
from karty.classroom.intake.building import build_programs
from karty.classroom.intake.entrant import IntakeOptions
from karty.classroom.intake.reading import Intake
from karty.lab.workers.pool import job_count

SOLUTIONS = Path(__file__).parents[1] / "tests/classroom/exercises/solutions"
GAMES = {
    **dict.fromkeys(("subclasses.py", "tables.py", "enums.py"), "makao"),
    **dict.fromkeys(("oczko.py", "Oczko.java", "oczko.cpp"), "oczko"),
    **dict.fromkeys(("blackjack.py", "Blackjack.java", "blackjack.cpp"), "blackjack"),
}
RULES = {".py": ["python"], ".java": ["java", "c_like"], ".cpp": ["cpp", "c_like"]}
PLAYERS = {"oczko": ("random", "counting"), "blackjack": ("coin", "croupier cautious sleeper")}
CARDS = [f"{rank}{suit}" for rank in (*range(2, 11), *"JQKA") for suit in "HDCS"]
ROUNDS, TRIES = 10_000, 40_000
TOLERANCE = 0.02
"""A frequency in `TRIES` tries that differs by this much is over five standard errors away."""
SECONDS = 30


class Mutant(NamedTuple):
    line: int
    text: str
    is_caught: bool
    is_different: bool


def mutants_of(file, sample, seed):
    """Return the line number, the new line and the whole text of a random sample of mutants."""
    lines = file.read_text(encoding="utf-8").splitlines(keepends=True)
    rules = [f"{name}.rules" for name in ("universal", *RULES[file.suffix])]
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        changes = sorted({each[:2] for each in mutants_regexp(lines, rules, ignorePatterns=[])})
    random.Random(seed).shuffle(changes)
    texts = ((at, new, "".join([*lines[: at - 1], new, *lines[at:]])) for at, new in changes)
    return [each for each in texts if file.suffix != ".py" or compiles(each[2])][:sample]


def compiles(source):
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        return bool(compile(source, "mutant", "exec"))
    return False


@cache
def rounds_for(game):
    """Return random rounds with one right answer, and two that a random player repeats."""
    rng, (chance, others) = random.Random(1), PLAYERS[game]
    fixed = []
    for number in range(ROUNDS):
        kinds = [*others.split() * 2, *(f"limit:{rng.randint(0, top)}" for top in (23, 100))]
        players = rng.choices(kinds, k=rng.randint(1, 30 if number % 10 == 0 else 5))
        lean = rng.choice((0, 0, 0.02, -0.02))
        deck = sorted(CARDS, key=lambda card: rng.random() + lean * CARDS.index(card))
        fixed.append(f"players {' '.join(players)}\ndeck {' '.join(deck)}\na 1\nhello\nz 2\ngo\n")
    repeated = [
        f"players {chance}\ndeck {' '.join(dict.fromkeys([*start.split(), *CARDS]))}\ngo\n" * TRIES
        for start in ("5H 6H 10H", "10H 10S")
    ]
    return "".join(fixed), *repeated


def output_of(command, folder, text=""):
    """Yield the command's lines of output, and then its exit status."""
    with tempfile.TemporaryFile() as given:
        given.write(text.encode())
        given.seek(0)
        pipes = {"stdin": given, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        limited = ["prlimit", f"--data={2**31}", *command]
        with subprocess.Popen(limited, cwd=folder, **pipes) as process:
            timer = threading.Timer(SECONDS, process.kill)
            timer.start()
            try:
                while line := process.stdout.readline(10**6):
                    yield " ".join(line.decode(errors="replace").split())
                yield f"status {process.wait()}"
            finally:
                timer.cancel()
                process.kill()


def behaviour_of(game, entrant):
    """Yield the lines by which two programs are compared."""
    if game == "makao":
        driver = Path(__file__).with_name("makao_behaviour.py").resolve()
        yield from output_of([sys.executable, driver, entrant.file], entrant.snapshot)
        return
    fixed, *repeated = rounds_for(game)
    yield from filter(None, output_of(entrant.spec.command, entrant.snapshot, fixed))
    for text in repeated:
        counts = Counter(filter(None, output_of(entrant.spec.command, entrant.snapshot, text)))
        yield str(sorted(counts))
        yield " ".join(["~", *(str(counts[line] / TRIES) for line in sorted(counts))])


def differ(right, other):
    if right.startswith("~") and other.startswith("~"):
        pairs = zip(right.split()[1:], other.split()[1:], strict=True)
        return any(abs(float(one) - float(two)) > TOLERANCE for one, two in pairs)
    return right != other


def judge(name, sample, seed=1, *, is_quick=False):
    """Return the mutants of a solution that compile, each with the two verdicts.

    With `is_quick`, a mutant that is caught is taken to behave differently, without comparing.
    """
    file, game = SOLUTIONS / name, game_named(GAMES[name])
    exercise, jobs = exercise_for(game, game.rules, "en"), job_count(None)
    changes = [(0, "", file.read_text(encoding="utf-8")), *mutants_of(file, sample, seed)]
    with tempfile.TemporaryDirectory(prefix="karty-") as scratch:
        intake = Intake(game, IntakeOptions(), Path(scratch), snapshots=exercise.snapshots)
        paths = [Path(scratch, f"mutant{number}", name) for number in range(len(changes))]
        for path, (_, _, text) in zip(paths, changes, strict=True):
            path.parent.mkdir()
            path.write_text(text, encoding="utf-8")
        entrants = build_programs(list(map(intake.player, paths)), None, jobs)
        built = [
            (each, change) for each, change in zip(entrants, changes, strict=True) if each.spec
        ]
        works, place = [each for each, _ in built], ProcessLocation("", scratch)
        original, *sheets = score_all(exercise, works, Limits(load_seconds=3), place, Path(), jobs)
        compared = [sheet for sheet in sheets if sheet.score == 1 or not is_quick]
        right = list(behaviour_of(game.name, original.entrant)) if compared else ["status 0"]
        assert (original.score, "status 0" in right) == (1, True)

        def is_different(sheet):
            if sheet not in compared:
                return True
            with closing(behaviour_of(game.name, sheet.entrant)) as lines, suppress(ValueError):
                return any(differ(*pair) for pair in zip_longest(right, lines, fillvalue=""))
            return True

        with ThreadPoolExecutor(jobs) as threads:
            verdicts = zip(built[1:], sheets, threads.map(is_different, sheets), strict=True)
            return [
                Mutant(line, text.strip(), sheet.score < 1, different)
                for (_, (line, text, _)), sheet, different in verdicts
            ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("solutions", nargs="*", default=list(GAMES))
    parser.add_argument("--sample", type=int, default=200, help="mutants of each solution")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in options.solutions:
        mutants = judge(name, options.sample, options.seed)
        different = [each for each in mutants if each.is_different]
        print(
            f"{name}: {len(mutants)} compile, {len(different)} change behaviour, "
            f"{sum(each.is_caught for each in different)} of those are caught"
        )
        for line, text, is_caught, is_different in sorted(mutants):
            if not (is_caught and is_different):
                kind = "MISSED" if is_different else "CAUGHT, same" if is_caught else "same"
                print(f"  {kind}, line {line}: {' '.join(text.split())}", flush=True)


if __name__ == "__main__":
    main()
