"""How long `karty verify` takes for one right solution, and for a class of thirty.

    python benchmarks/exercises.py [--keep FOLDER]

Each game has a class in which all work is right, and one in which two thirds have a mutation.
"""

import argparse
import statistics
import tempfile
from itertools import product
from pathlib import Path

from commands import measure
from mutation import GAMES, SOLUTIONS, mutants_of

STUDENTS = 30


def write_class(folder, names, has_mutants):
    for number in range(STUDENTS):
        file = SOLUTIONS / names[number // 3 % len(names)]
        is_right = not (has_mutants and number % 3)
        text = file.read_text(encoding="utf-8") if is_right else mutants_of(file, 1, number)[0][2]
        path = folder / f"Student {number}_{100 + number}_assignsubmission_file" / file.name
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--keep", type=Path, help="a new folder for the classes and their results")
    options = parser.parse_args()
    for name, game in GAMES.items():
        seconds = statistics.median(measure("verify", game, SOLUTIONS / name)[0] for _ in range(3))
        print(f"{name}: {seconds:.1f} s", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for game, kind in product(("makao", "oczko"), ("right", "mutated")):
            folder = (options.keep or Path(scratch)) / f"{game}-{kind}"
            names = [name for name in GAMES if GAMES[name] == game]
            write_class(folder / "class", names, kind == "mutated")
            flags = ("--out", folder / "results", "--grades", "2=0,3=0.5,4=0.7,5=0.9")
            seconds, megabytes = measure("verify", game, folder / "class", *flags)
            print(f"{STUDENTS} {game}, {kind}: {seconds:.0f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
