"""Students' files, and tournaments between them that run in threads of the test's process."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from textwrap import indent

from karty.bots.faults import Limits
from karty.catalogue import game_named
from karty.lab.tournament.contest import Contest
from karty.lab.tournament.entrants import read_entrants
from karty.lab.tournament.run import hold_tournament

FIRST_FIT = "return legal_cards(cards, effect, top)[:1]"
LAST_FIT = "return legal_cards(cards, effect, top)[-1:]"
BY_CHANCE = (
    "fitting = legal_cards(cards, effect, top)\n"
    "return self.view.rng.choice(fitting) if fitting else []"
)


def strategy(body=FIRST_FIT, top=""):
    return (
        f"import os, sys, time\nfrom karty.makao import *\n{top}\n"
        "class Bot(Strategy):\n    def best_move(self, cards, effect, top):\n"
        f"{indent(body, ' ' * 8)}\n"
    )


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source if isinstance(source, bytes) else source.encode())
    return folder


def contest(game="makao", seed=1, size=2, games=20, rules=None, **limits):
    game = game_named(game)
    return Contest(game, game.rules.changed(rules or {}), seed, size, games, Limits(**limits))


@contextmanager
def threads(jobs):
    with ThreadPoolExecutor(jobs) as pool:
        yield pool, jobs


def hold(terms, entrants, out, jobs=1, has_seed=True, progress=lambda done, total: None):
    entrants = read_entrants(terms.game, map(str, entrants), out, print)
    return hold_tournament(
        terms, entrants, out, threads(jobs), has_seed=has_seed, notify=print, progress=progress
    )


def rows(standings):
    return [player.row() for player in standings.players]
