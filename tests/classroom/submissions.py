"""Students' files, and tournaments between them that run in threads of the test's process."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from textwrap import indent
from unittest.mock import patch

from karty.bots.faults import Limits
from karty.catalogue import game_named
from karty.classroom import tournament_run
from karty.classroom.contest import Contest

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


def player(body):
    return (
        "from karty.twentyone import Player\n"
        f"class Bot(Player):\n    def wants_card(self, view):\n        {body}\n"
    )


@contextmanager
def _threads(jobs, cluster):
    with ThreadPoolExecutor(jobs) as pool:
        yield pool, jobs


def in_threads():
    """Worker processes take longer to start than these tournaments do to play."""
    return patch.object(tournament_run, "pool_or_cluster", _threads)


def results_of(
    terms,
    entrants,
    out,
    jobs=1,
    has_seed=True,
    progress=lambda done, total: None,
    notify=print,
    **more,
):
    more = {"sandbox": "auto", **more}
    request = tournament_run.TournamentRequest(
        terms, list(map(str, entrants)), out, has_seed, jobs=jobs, **more
    )
    with in_threads():
        return tournament_run.hold_tournament(request, notify, progress)[0]


def hold(*arguments, **options):
    return results_of(*arguments, **options).standings


def rows(standings):
    return standings.rows()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell, "metadata": {}, "outputs": []} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": code})
