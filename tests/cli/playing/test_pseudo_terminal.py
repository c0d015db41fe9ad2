"""Whole games through a real pseudo-terminal, played from what the screen shows."""

import os
import re
import signal
import sys

import pytest

from karty.lab.records import read_records

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")

ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
WIPE = "\x1b[2J\x1b[3J"
PROMPTS = {
    "move": "Your move: |Twój ruch: ",
    "enter": r"Enter to (draw|wait): |Enter, by \w+: |(looking|your cards): ",
    "drawn": r"(Play it|Zagrać)\? \S+ ",
    "rank": r"none\): |nic\)\? ",
    "suit": r"or S\): |pik\)\? ",
    "card": r"(Take a card|Dobierasz)\? \S+ ",
    "again": r"(Another game|Jeszcze raz)\? \S+ ",
}


class Person:
    def __init__(self, line, **environment):
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "karty", "play", *line.split(), "--pace", "0"],
            env=os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | environment,
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=120,
        )
        self.child.delaybeforesend = None
        self.raw = ""

    @property
    def seen(self):
        return ESCAPES.sub("", self.raw).replace("\r", "")

    def wait_for_prompt(self):
        prompt = list(PROMPTS)[self.child.expect(list(PROMPTS.values()))]
        self.raw += self.child.before + self.child.after
        return prompt

    def play(self, answers=1000):
        for _ in range(answers):
            prompt = self.wait_for_prompt()
            if prompt == "again":
                return
            self.child.sendline(self._answer(prompt))

    def leave(self, line=None):
        if line is not None:
            self.child.sendline(line)
        self.raw += self.child.read()
        self.child.close()
        return self.child.exitstatus

    def _answer(self, prompt):
        if prompt == "move":
            table = self.seen.rpartition("> ")[2]
            says = " makao" if re.match(r"\S+ +2 (cards|karty)", table) else ""
            return re.search(r"\[(\S+)\]", table)[1] + says
        if prompt == "card":
            return "y" if self.seen.endswith(("[Y/n] ", "[T/n] ")) else "n"
        return {"enter": "", "drawn": "n", "rank": "7", "suit": "h"}[prompt]


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("makao random random --seed 4", "wins?!"),
        ("makao random --seed 5 --lang pl", "Wygrywa"),
        ("oczko --seed 1", r"(?s)Score: .*Round 5 of 5.*points.*win"),
        ("blackjack croupier --seed 1 -n 3 --lang pl", r"(?s)Punkty: .*Runda 3 z 3.*Wygrywa"),
    ],
)
def test_a_whole_game(line, ending):
    person = Person(f"{line} --record game.jsonl")
    person.play()
    assert person.leave("") == 0
    (record,) = read_records("game.jsonl")
    assert record.outcome is not None
    assert re.search(ending, person.seen)
    assert max(map(len, person.seen.split("\n"))) <= 80
    assert "31m" in person.raw  # Red.


def test_another_game_is_dealt_with_the_next_player_first():
    person = Person("oczko sleeper -n 1 --seed 1 --name Ala --record game.jsonl", NO_COLOR="1")
    person.play()
    person.child.sendline("y")
    person.play()
    assert person.leave("n") == 0
    games = [(record.number, record.players) for record in read_records("game.jsonl")]
    assert games == [(0, ("Ala", "sleeper")), (1, ("sleeper", "Ala"))]
    assert "Games won: Ala 2, sleeper 0" in person.seen
    assert not re.search(r"\x1b\[(\d+;)*[349]\d", person.raw)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_game_that_is_killed_goes_on_as_the_unbroken_one(stop):
    line = "makao random random --seed 4"
    broken = Person(f"{line} --record broken.jsonl")
    broken.play(answers=3)
    broken.wait_for_prompt()
    broken.child.kill(stop)
    if stop == signal.SIGINT:
        assert broken.leave() == 130
        assert "karty play makao --resume broken.jsonl" in broken.seen
    else:
        assert broken.leave() is None
    for command in ("--resume broken.jsonl", f"{line} --record whole.jsonl"):
        person = Person(command)
        person.play()
        assert person.leave("n") == 0
    assert list(read_records("broken.jsonl")) == list(read_records("whole.jsonl"))


def test_people_at_one_keyboard_never_see_each_others_cards():
    person = Person("makao human --name Ala --name Ola --seed 5 --record game.jsonl")
    person.play(answers=14)
    person.wait_for_prompt()
    person.leave("quit")
    (record,) = read_records("game.jsonl")
    hands = [{str(card) for card in hand} for hand in record.resume().hands]
    screens = [
        ESCAPES.sub("", screen).translate(str.maketrans("♥♦♣♠", "HDCS"))
        for screen in person.raw.split(WIPE)
    ]
    for seat, name in enumerate(record.players):
        showing = [each for each in screens if hands[seat] & set(re.findall(r"\w+", each))]
        assert len(showing) > 1
        assert all(f"> {name}" in screen and "is next" not in screen for screen in showing)
