import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from karty.lab.records import read_records
from tests.lab.records.games import recorded

BOT = """\
from pathlib import Path
from karty.twentyone import Player
Path("ran").touch()
class Bot(Player):
    def wants_card(self, view):
        return {answer}
"""


def test_thirty_cards_fit_80_columns_sorted_and_marked(karty):
    out = karty("play makao random --seed 1 --rule hand_size=30 --rule decks=2", typed="help").out
    assert max(map(len, out.split("\n"))) < 80
    rows = out.partition("stock: ")[2].partition("Your move")[0].split("\n")[2:-1]
    assert " ".join(rows[1::2]).split() == [str(number) for number in range(1, 31)]
    (record,) = read_records(next(Path("data").rglob("*.jsonl")))
    state = record.resume()
    expected = [
        f"[{card}]" if str(card) in state.legal_actions() else str(card)
        for card in sorted(state.hands[0])
    ]
    assert " ".join(rows[::2]).translate(str.maketrans("♥♦♣♠", "HDCS")).split() == expected


def test_the_screen_tells_what_was_done_and_what_is_pending(karty):
    out = karty("play makao random random --seed 3 --lang pl", typed="król pik\n").out
    for told in ("Zagrywasz K♠.", "random#2 zagrywa K♥.", "Do wzięcia: 10 kart", "4 karty"):
        assert told in out


def test_what_a_bot_does_in_one_turn_is_one_sentence(karty):
    karty("simulate makao random random random -n 3 --seed 1 --record g")
    assert "random#2 plays J♥ and demands a 5." in karty("replay g --only 1").out


@pytest.mark.parametrize("ending", ["", "quit\nn\n"])
def test_leaving_saves_the_game_and_says_how_to_resume(karty, ending):
    left = karty("play oczko sleeper --seed 3 -n 1", typed=f"y\n{ending}")
    assert left.status == 0
    _, *command = shlex.split(left.err.splitlines()[-1])
    resumed = karty("", *command, typed="n\n")
    assert "You hold 10♥: 10" in resumed.out
    assert "You win!" in resumed.out


def test_the_first_command_may_be_repeated_to_resume(karty):
    line = "play oczko limit:17 --seed 3 -n 1 --seat 1 --name Ala --rule ace=1 --record g"
    karty(line)
    assert "limit:17 wins!" in karty(f"{line} --resume g", typed="n\n").out


def test_resuming_into_another_file_leaves_the_first_alone(karty):
    karty("play oczko sleeper -n 1 --record first")
    before = Path("first").read_bytes()
    karty("play --resume first --record second", typed="n\n")
    assert Path("first").read_bytes() == before
    assert next(read_records("second")).outcome is not None


def test_a_record_cut_in_the_middle_of_a_turn_is_resumed(karty):
    whole = recorded(seed=3)
    at = next(at for at, (seat, action) in enumerate(whole.actions()) if "ask" in action)
    Path("cut").write_text(recorded(seed=3, steps=at + 1).text()[:-5], encoding="utf-8")
    run = karty("play --resume cut", typed="\n")
    assert "is cut off" in run.err
    assert "Demand a" in run.out


@pytest.mark.parametrize("named", ["bot.py", "bot:Bot", "random:x/../bot.py"])
def test_resuming_runs_no_code_that_only_the_record_names(karty, named):
    Path("bot.py").write_text(BOT.format(answer=False))
    karty("play oczko sleeper -n 1 --record g")
    Path("g").write_text(Path("g").read_text().replace('"sleeper"]', f'"{named}"]'))
    refused = karty("play --resume g", typed="n\n")
    assert (refused.status, "runs no code" in refused.err) == (2, True)
    assert karty("replay g").status == 0
    assert not Path("ran").exists()


def test_a_strategy_file_is_resumed_if_it_is_named_again(karty):
    Path("bot.py").write_text(BOT.format(answer="view.total < 1"))
    assert "play oczko bot.py --resume g" in karty("play oczko bot.py -n 1 --record g").err
    assert "bot wins!" in karty("play oczko ./bot.py --resume g", typed="n\n").out


def test_a_bot_that_fails_loses_no_game(karty):
    Path("bot.py").write_text(BOT.format(answer="1 / 0"))
    run = karty("play oczko bot.py --record g", typed="n\n")
    assert run.status == 1
    assert "bot raised ZeroDivisionError" in run.err
    assert "--resume g" in run.err
    assert next(read_records("g")).actions() == [(0, "stand")]


def test_closed_cards_stay_hidden_until_they_are_shown(karty):
    out = karty("play blackjack croupier --seat 1 --seed 3 -n 1", typed="n\n").out
    before, _, after = out.partition("Take a card?")
    assert "croupier is done" in before
    assert "10♥" not in before
    assert "croupier shows 10♥ 10♣: 20" in after


def test_an_overlong_line_from_a_pipe_is_refused_once(karty):
    out = karty("play oczko sleeper -n 1", typed="y" * 10**6 + "\r\nn\r\n").out
    assert out.count("at most 1000 characters") == 1
    assert "You stand on 0" in out


def test_a_name_stays_text(karty):
    out = karty("play makao human --name", "[red]A\x1b[2J", "--name", "B" * 500, typed="\n").out
    assert "[red]A\\x1b[2J" in out
    assert "\x1b" not in out
    assert max(map(len, out.split("\n"))) < 80


def test_a_console_without_suit_symbols_or_polish_letters():
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "karty",
            *shlex.split("play makao random random --seed 3 --lang pl"),
        ],
        input=b"\xff\npomoc\nks\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        check=True,
    )
    assert b"Twoj ruch: ks\nZagrywasz KS." in run.stdout.replace(b"\r", b"")
    assert b"Zadania" in run.stdout
    assert b"\x1b" not in run.stdout


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("play", "Name a game"),
        ("play makoa", "Did you mean 'makao'"),
        ("play makao randon", "Did you mean 'random'"),
        ("play makao random --rule stars=true", "Did you mean 'stairs'"),
        ("play makao" + " random" * 8, "2 to 8 players, not 9"),
        ("play makao random -n 3", "no rounds"),
        ("play oczko -n 0", "number of rounds"),
        ("play oczko --seat 3", "The seat must be"),
        ("play oczko --name a --name b", "more names"),
        ("play oczko --pace nan", "The pace"),
        ("play oczko --record open", "exists already"),
        ("play oczko --record no/such", "folder does not exist"),
        ("play oczko --record .", "ordinary file"),
        ("play --resume none", "no such file"),
        ("play --resume done", "is finished"),
        ("play oczko --resume open", "is makao, not oczko"),
        ("play makao random --resume open", "does not play in the recorded game"),
        ("play --resume open --rule jokers=1", "rules of a saved game cannot be changed"),
        ("play --resume open --seed 9", "seed of a saved game"),
    ],
)
def test_wrong_input_is_one_clear_message(karty, line, reason):
    Path("done").write_text(recorded("oczko").text(), encoding="utf-8")
    Path("open").write_text(recorded(steps=2).text(), encoding="utf-8")
    run = karty(line)
    assert (run.status, run.out) == (2, "")
    assert reason in run.err
    assert json.loads(Path("open").read_text(encoding="utf-8").split("\n")[0])["seed"] == 1


@pytest.mark.parametrize(
    ("line", "figure", "hints"),
    [
        ("makao random random", r"\d+%", {"K♠", "pass"}),
        ("oczko croupier", r"−\d\.\d\d", {"take a card", "stand"}),
    ],
)
def test_a_hint_gives_each_moves_worth_and_changes_nothing(karty, line, figure, hints):
    out = karty(f"play {line} --seed 3 --record g", typed="hint\n").out
    assert set(re.findall(rf"^  (\S.*?) +{figure}", out, re.MULTILINE)) == hints
    assert re.search(r"^Advice: .+ \(\w.+\)$", out, re.MULTILINE)
    assert next(read_records("g")).actions() == []


@pytest.fixture
def slow_compiler(monkeypatch):
    monkeypatch.setattr("karty.cli.playing.warm_up._SECONDS_IF_COMPILED", 0)
    return lambda seconds: monkeypatch.setattr(
        "karty.cli.playing.warm_up._PROGRAM", f"import time; time.sleep({seconds})"
    )


def test_the_default_game_does_not_wait_for_the_compiler(karty, slow_compiler, monkeypatch):
    slow_compiler(3600)
    monkeypatch.setattr("karty.makao.MasterStrategy.choose", lambda *_: 1 / 0)
    before = set(psutil.Process().children())
    run = karty("play makao --record g", typed="pass\nn\n")
    assert (run.status, run.out.count("rules of thumb")) == (0, 1)
    (record,) = read_records("g")
    assert record.players == ("Player", "brisk-master", "brisk-master#2")
    assert any(seat for seat, _ in record.actions())
    assert set(psutil.Process().children()) <= before


def test_a_seeded_game_waits_for_the_bots_that_it_names(karty, slow_compiler):
    slow_compiler(1)
    out = karty("play makao --seed 3", typed="pass\nn\n").out
    assert "rules of thumb" not in out
    assert "brisk-master plays" in out
