import json
import re
from dataclasses import replace

import pytest

import karty
from karty.ai.judge.habits import HabitKind
from karty.ai.judge.makao import habit_kinds
from karty.ai.judge.makao.judge import MakaoJudge
from karty.ai.judge.twentyone import habits as twentyone_habits
from karty.core.match import Estimate
from karty.lab.coach.habits import find_habits
from karty.lab.coach.judging import judge_game
from karty.lab.records import RecordedFault, read_records
from karty.makao import Strategy, legal_cards
from karty.text.words import Words
from tests.cli.running import karty_here as command


class FirstFit(Strategy):
    def best_move(self, cards, effect, top):
        return legal_cards(cards, effect, top)[:1]


class NeverPlays(Strategy):
    def best_move(self, cards, effect, top):
        return []

    def play_drawn(self, card, effect, top):
        return False


def records(tmp_path, game, players, games, **options):
    karty.simulate(game, players, games, 1, record=tmp_path / "games", jobs=1, **options)
    return list(read_records(tmp_path / "games"))


def make_noisy(judge_class, monkeypatch):
    """Turn a judge into one that is nothing but noise."""

    def analyse(self, view, effort, among):
        return [Estimate(each, (each,), view.rng.random(), 0.3) for each in among]

    monkeypatch.setattr(judge_class, "analyse", analyse)
    monkeypatch.setattr(
        judge_class, "choose", lambda _, view: view.rng.choice(view.legal_actions())
    )


def test_a_plain_habit_is_found_whatever_the_seat():
    advice = karty.coach("makao", FirstFit, 100, 1, effort=0.03, jobs=1)
    kinds, costs = zip(*[(habit.kind, habit.cost) for habit in advice.habits], strict=True)
    assert ("keeps_same_rank" in kinds, list(costs)) == (True, sorted(costs, reverse=True))
    example = advice.habits[kinds.index("keeps_same_rank")].examples[0]
    assert sum(not action.islower() for action in example.better) > 1
    assert f"Better: {Words(symbols=False).move(example.better)}." in str(advice)


def test_only_the_start_of_a_very_long_game_is_judged(tmp_path):
    (record,) = records(tmp_path, "makao", [NeverPlays] * 2, 1)
    judged = judge_game(record, 0, 0)
    assert (record.outcome.turns, judged.decisions) == (1000, 50)
    assert "passes" in {slip.kind.name for slip in judged.slips}


def test_noise_does_not_pass_for_a_habit(tmp_path, monkeypatch):
    games = records(tmp_path, "makao", [FirstFit, "random"], 60, seating="fixed")
    make_noisy(MakaoJudge, monkeypatch)
    assert sum(len(judge_game(record, 0, 1).slips) for record in games) > 300
    assert find_habits((record, 0) for record in games) == []


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("makao", {}),
        ("makao", {"jokers": 2, "stairs": True, "play_on": True, "functions": "9: reverse"}),
        ("crazy-eights", {}),
        ("mau-mau", {}),
        ("prsi", {}),
        ("oczko", {}),
        ("blackjack", {}),
    ],
)
def test_an_examples_line_rebuilds_its_position(tmp_path, monkeypatch, game, rules):
    played = records(tmp_path, game, ["random"] * 3, 6, rules=rules)
    make_noisy(type(played[0].game.judge), monkeypatch)
    examples = [slip.example for record in played for slip in judge_game(record, 1, 1).slips]
    assert examples
    for example in examples:
        exec(example.code, names := {})
        view = names["view"]
        assert (str(view), view.rules) == (example.position, played[0].rules)
        assert {example.played[0], example.better[0]} <= set(view.legal_actions()), example


def test_moves_made_for_a_seat_after_its_fault_are_not_its_own(tmp_path, monkeypatch):
    (record,) = records(tmp_path, "makao", ["random"] * 2, 1)
    make_noisy(MakaoJudge, monkeypatch)
    failed = replace(record, faults=(RecordedFault(seat=0, step=0, kind="error", detail=""),))
    assert judge_game(failed, 0, 1).decisions == 0 < judge_game(record, 0, 1).decisions


def test_the_command_at_twenty_one(tmp_path):
    words = "coach oczko limit:13 -n 150 --effort 0.03 --seed 1 --jobs 2 --format json --plot"
    habits = json.loads(command(*words.split(), tmp_path / "a.png").stdout)["habits"]
    assert {habit["kind"] for habit in habits[:2]} == {"stands_beaten", "stands_too_soon"}
    assert all(habit["count"] >= 5 and habit["examples"] for habit in habits)
    here = karty.coach("oczko", "limit:13", 150, 1, effort=0.03, jobs=1)
    assert [habit.cost for habit in here.habits] == [habit["cost"] for habit in habits]


def test_the_language_changes_only_the_words():
    english, polish = (
        karty.coach("oczko", "limit:13", 42, 1, effort=0.03, jobs=1, lang=each)
        for each in ("en", "pl")
    )
    found = [[(each.kind, each.cost) for each in advice.habits] for advice in (english, polish)]
    assert found[0] == found[1] != []
    assert str(polish).startswith("Oczko, 42 rundy, ziarno 1, przeciwko optimal")
    assert re.search(r": 0,\d\d raza na\s+rundę", str(polish))
    assert all(a.advice != b.advice for a, b in zip(english.habits, polish.habits, strict=True))
    with pytest.raises(karty.KartyError, match="Unknown language 'de'"):
        karty.coach("oczko", "coin", lang="de")


def test_a_crash_is_told_in_the_language_asked_for():
    class Crasher(Strategy):
        def best_move(self, cards, effect, top):
            return 1 / 0

    told = r"zgłosiła wyjątek ZeroDivisionError.*\n  Gdzie: .*, wiersz \d+.*\n  Sytuacja: Miejsce"
    with pytest.raises(karty.StrategyError, match=told):
        karty.coach("makao", Crasher, 1, 1, jobs=1, lang="pl")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_habit_has_its_words(language):
    named = [*vars(habit_kinds).values(), *vars(twentyone_habits).values()]
    kinds = [each for each in named if isinstance(each, HabitKind)]
    for role in (each for each in named if isinstance(each, habit_kinds.CardRole)):
        kinds += (
            role.spending_habit(),
            role.wasting_habit(),
            role.piling_habit(),
            role.hoarding_habit(),
        )
    words = Words(language)
    assert len({kind.description(words) for kind in kinds}) == len(kinds) > 40
    assert all(kind.test in kind.advice(words) for kind in kinds)


def test_the_best_player_is_clean():
    assert "No habit stands out" in str(karty.coach("blackjack", "optimal", 50, 1, jobs=1))
