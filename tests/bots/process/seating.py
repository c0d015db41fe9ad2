"""One player in a real process, at a game against `random`."""

from contextlib import closing

import pytest

from karty.bots.process.sandbox import why_unavailable
from karty.bots.seats import SeatSettings, seat_for
from karty.bots.specs import read_player
from karty.classroom.play.referee import play_game
from tests.classroom.submissions import contest, write

TERMS = contest(move_seconds=8, megabytes=100)
needs_sandbox = pytest.mark.skipif(why_unavailable() is not None, reason=f"{why_unavailable()}")


def local(player, terms, scratch=""):
    seated = SeatSettings(terms.game, terms.rules, terms.limits, scratch)
    return seat_for(read_player(terms.game, player), seated)


def seat_of(folder, source, terms=TERMS):
    return closing(local(write(folder, {"bot.py": source}) / "bot.py", terms, str(folder)))


def against_random(seat, number=0, terms=TERMS):
    return play_game(terms, number, (0, 1), [seat, local("random", terms)])
