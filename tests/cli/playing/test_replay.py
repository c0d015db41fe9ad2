import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from karty.lab.records import RecordedFault
from karty.lab.records.record import outcome_with_faults
from karty.text.words import Words
from tests.lab.records.games import recorded

GAME = recorded(seats=3, max_turns=12)


def save(*records):
    Path("games").write_text("".join(record.text() for record in records), encoding="utf-8")


def test_all_hands_are_open(karty):
    save(GAME)
    out = karty("replay games").out
    for hand in (*next(GAME.steps()).hands, *GAME.resume().hands):
        assert Words().cards(sorted(hand)) in out
    assert "House rules: Limit of turns: 12" in out
    assert max(map(len, out.split("\n"))) < 80


@pytest.mark.parametrize("flags", ["", "--format json", "--step"])
def test_a_seat_sees_only_its_own_cards(karty, flags):
    save(GAME)
    out = karty(f"replay games --seat 1 {flags}", typed="\n" * 20).out
    out = json.dumps(json.loads(out), ensure_ascii=False) if "json" in flags else out
    shown = set(re.findall(r"\w+", out.translate(str.maketrans("♥♦♣♠", "HDCS"))))
    first, own, last = ({str(card) for card in hand} for hand in GAME.resume().hands)
    assert own <= shown
    assert not (first | last) & shown


def test_json_holds_every_action_and_the_result(karty):
    games = [recorded(seats=3), recorded("blackjack", rounds=2, number=1), recorded(steps=1)]
    save(*games)
    document = json.loads(karty("replay games --format json").out)
    for record, game in zip(games, document["games"], strict=True):
        actions = [(turn["seat"], each) for turn in game["turns"] for each in turn["actions"]]
        assert actions == record.actions()
        last_line = json.loads(record.text().splitlines()[-1])
        assert game["result"] == (record.outcome and last_line)
    assert len(document["games"][0]["turns"]) == games[0].outcome.turns + 1


def test_many_games_are_listed_and_one_is_picked_by_its_number(karty):
    save(*(recorded("oczko", number=number) for number in (7, 8, 9)))
    listed = karty("replay games").out.splitlines()
    assert [line[:7] for line in listed] == ["Game 7:", "Game 8:", "Game 9:", "3 games"]
    assert re.findall(r"game \d+", karty("replay games --only 8").out) == ["game 8"]


def test_stepping_goes_on_back_and_to_a_turn(karty):
    save(GAME)
    run = karty("replay games --step", typed="\n\nb\n9\nhelp\n99\n\n")
    assert re.findall(r"Turn (\d+) of 12", run.out) == ["0", "1", "2", "1", "9", "9", "12"]
    assert "1. " in run.out.rpartition("Turn 12")[2]
    assert karty("replay games --step", typed="q\n").out.count("Turn") == 1


def test_a_fault_and_hostile_names_are_told_as_text(karty):
    record = recorded("oczko", faults=[RecordedFault(1, "time\x1bout", 1)])
    save(replace(record, players=("[bold]a", "b\x1b[2J\n")))
    out = karty("replay games").out
    assert "b\\x1b[2J\\n scores nothing: time\\x1bout at action 1." in out
    assert "[bold]a wins!" in out


def test_moves_after_a_fault_are_not_the_players_own(karty):
    names = ("Ala", "Ola", "Ula")
    step = [seat for seat, _ in GAME.actions()].index(1)
    record = replace(GAME, players=names, faults=(RecordedFault(1, "crash", step, "raised X"),))
    save(replace(record, outcome=outcome_with_faults(GAME.outcome, record.faults)))
    before, mark, after = karty("replay games --seat 1").out.partition(
        "Ola commits a fault here (crash): raised X"
    )
    assert mark
    assert "The referee" not in before
    assert "The referee for Ola" in after
    assert not re.search("You (play|draw|pass)", before + after)
    turns = json.loads(karty("replay games --format json").out)["games"][0]["turns"]
    told = [event["text"] for turn in turns for event in turn["events"] if event["seat"] == 1]
    assert told
    assert all(text.startswith("The referee for Ola") for text in told)


def test_a_students_own_record_ends_at_their_fault(karty):
    save(replace(recorded(faults=[RecordedFault(1, "timeout", 3)]), viewpoint=1))
    after = karty("replay games --lang pl").out.partition("(przekroczony czas).\n")[2]
    assert after.startswith("Resztę gry pominięto")
    assert "Sędzia" not in after


def test_a_cut_file_gives_all_that_was_whole_with_a_warning(karty):
    Path("games").write_text("".join(list(GAME.lines())[:4])[:-4], encoding="utf-8")
    run = karty("replay games")
    assert (run.status, run.err[:35]) == (0, "Warning: games is cut off in line 4")
    assert "not finished" in run.out


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("replay none", "no such file"),
        ("replay games --only 5", "no game number 5"),
        ("replay games --seat 3", "The seat must be a whole number from 0 to 2"),
        ("replay games --step --format json", "cannot be stepped"),
        ("replay forged", "forged, line 2: Illegal move"),
    ],
)
def test_wrong_input_is_one_clear_message(karty, line, reason):
    save(GAME)
    Path("forged").write_text(GAME.text().replace('"seat": 0', '"seat": 1'), encoding="utf-8")
    run = karty(line)
    assert (run.status, run.out) == (2, "")
    assert reason in run.err


def test_analysis_marks_the_turn_and_lists_the_mistake(karty):
    karty("play oczko croupier --seed 3 --seat 1 -n 1 --record games", typed="y\nn\n")
    out = karty("replay games --analyse --seat 1").out
    assert re.search(r"stand on 8\.\n.*\n  \?\?  Played: stand \(0%\)\. Better: take a card", out)
    assert "Turn 2, You: “stand” gave 0%" in out
    (game,) = json.loads(karty("replay games --analyse --seat 1 --format json").out)["games"]
    assert [(each["step"], each["better"]["action"]) for each in game["mistakes"]] == [(4, "take")]


def test_the_score_is_right_whichever_way_a_replay_is_stepped(karty):
    karty("play oczko croupier -n 8 --seed 2 --record game", typed="n\n" * 8)

    def scores(output):
        return [line for line in output.splitlines() if line.startswith("Score")]

    whole = scores(karty("replay game").out)
    jumped = scores(karty("replay game --step", typed="12\n4\n14\n").out)
    assert len(set(whole)) > 3
    assert jumped == [whole[5], whole[1], whole[6]]
