"""The judge's hints: their moves, their reasons, and what the review makes of them."""

import pytest

from karty.ai.judge.habits import HabitKind
from karty.ai.judge.makao import habit_kinds
from karty.ai.judge.makao.judge import MakaoJudge
from karty.ai.judge.twentyone import habits as twentyone_habits
from karty.catalogue import game_named
from karty.core.match import Estimate
from karty.core.streams import GameStreams, Stream
from karty.lab.mistakes import costliest_mistakes
from karty.lab.records import Record
from karty.makao import Effect, Rules, State, analyse
from karty.text.catalogues import LANGUAGES
from karty.text.words import Words
from tests.ai.search.test_search import positions
from tests.makao.tables import random_table

JUDGE = MakaoJudge()


@pytest.mark.parametrize("judging", [lambda view: JUDGE.hint(view).estimates, analyse])
def test_no_judge_misses_a_win_on_the_spot(judging):
    rules = Rules(stairs=True, jokers=1)
    state = State.from_position(["6H 7H * 9H 10H", "2C 3D"], "5H", "5D 6D 8C", rules)
    best = judging(state.view(0))[0]
    state.apply_move(best.move)
    assert (best.chance, state.out) == (1, [0])


@pytest.mark.parametrize("seed", range(6))
def test_every_action_is_judged_and_every_move_is_legal_and_has_a_reason(seed):
    for state in positions(*random_table(seed), seed, every=41):
        view = state.view(state.seat)
        estimates = JUDGE.analyse(view, 0)
        assert sorted(each.action for each in estimates) == sorted(state.legal_actions())
        chances = [each.chance for each in estimates]
        assert chances == sorted(chances, reverse=True)
        for estimate in estimates:
            state.copy().apply_move(estimate.move)
        assert Words("pl").render(JUDGE.habits.reason(view, estimates))


@pytest.mark.parametrize(
    ("hands", "moves", "reason"),
    [
        (["7H 7S", "9C"], ["7H 7S", "pass"], "empties your hand"),
        (["9C 8C", "9D"], ["pass"], "there is no other move"),
        (["7H QS 9C", "9D 8D 6D"], ["7H", "QS", "pass"], "keeps a queen for later"),
        (["QS 9C", "9D 8D 6D"], ["pass", "QS"], "keeps a queen for later"),
        (["QS 9C", "9D"], ["pass", "QS"], "the next player has one card"),
        (["2H 7H 9C", "9D"], ["2H", "7H"], "the next player has one card"),
        (["2H 7H 9C", "9D 8D"], ["2H", "7H"], "the next player has only 2 cards"),
        (["2H 7H 9C", "9D 8D 6D", "6C"], ["2H", "7H"], "threatens a rival with a penalty"),
        (["7H 7S 8H 9C", "9D 8D 6D"], ["8H", "7H 7S"], "keeps your cards of one rank together"),
        (["5C 5D 9C", "9D"], ["5D 5C", "5C 5D"], "leaves on top a suit that you hold more of"),
        (["5C 5D 9C", "9D"], ["5C 5D", "5D 5C", "pass"], "makes your hand smaller"),
        (["AH AC 9C", "9D 8D 6D"], ["AH AC ask:H", "AH ask:H"], "wins most often in trial games"),
        (["JH 7H 9C", "9D 8D 6D"], ["JH ask:9", "7H"], "lets you demand a rank"),
        (["JH 7H 9C", "9D 8D 6D"], ["JH ask:none", "7H"], "wins most often in trial games"),
        (["7H 7S 7D 8H 8D", "9D 8C 6D"], ["8H 8D", "7H"], "wins most often in trial games"),
        (["5C 5D 9C", "9D"], ["5C 5D", "5D 5C"], "wins most often in trial games"),
    ],
)
def test_a_reason_is_true_of_the_best_move(hands, moves, reason):
    view = State.from_position(hands, "5H").view(0)
    estimates = [Estimate(move.split()[0], tuple(move.split()), 0.5, 0) for move in moves]
    assert Words().render(JUDGE.habits.reason(view, estimates)) == reason


@pytest.mark.parametrize("effect", [Effect(), Effect(draw=2)])
def test_the_coach_has_a_name_for_drawing_by_choice(effect):
    state = State.from_position(["2H 9C", "3S KD 8D"], top="2S", stock="7S 6C", effect=effect)
    kind = JUDGE.habits.kind(state.view(0), "2H", Estimate("pass", ("pass",), 0.9, 0.0))
    assert kind.name == ("answers_always" if effect else "never_draws")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_habit_has_its_reason_in_words(language):
    def named_in(module, kind):
        return [each for each in vars(module).values() if isinstance(each, kind)]

    of_roles = [
        habit()
        for role in named_in(habit_kinds, habit_kinds.CardRole)
        for habit in (role.spending_habit, role.hoarding_habit)
    ]
    for area, kinds in [
        ("makao", named_in(habit_kinds, HabitKind) + of_roles),
        ("twentyone", named_in(twentyone_habits, HabitKind)),
    ]:
        for kind in kinds:
            assert Words(language).say(f"{area}.reason.{kind.reason}", rank_name="Q", count=2)


def test_a_hint_does_not_depend_on_the_seats_random_numbers():
    state = State.deal(2, seed=4)
    assert JUDGE.hint(state.view(0, Stream(1))) == JUDGE.hint(state.view(0, Stream(2)))


def hinted_game(name, seats, seed, **options):
    game = game_named(name)
    rules = game.rules.changed(options)
    match = game.start(rules, seats, GameStreams(seed).dealing())
    while not match.is_over:
        match.apply_move(game.judge.hint(match.view(match.seat)).estimates[0].move)
    return Record.of(game, rules, "abcd"[:seats], match, seed=seed)


@pytest.mark.parametrize(
    ("name", "seats", "options"),
    [("makao", 2, {"max_turns": 30}), ("prsi", 3, {"max_turns": 20}), ("oczko", 2, {})],
)
def test_following_the_hints_is_never_a_mistake(name, seats, options):
    assert costliest_mistakes(hinted_game(name, seats, 1, **options)) == []


@pytest.mark.parametrize("seed", range(8))
def test_a_hint_in_the_middle_of_a_hinted_move_goes_on_with_that_move(seed, monkeypatch):
    # A short search is so noisy that any difference between the two positions would show.
    monkeypatch.setattr("karty.ai.judge.makao.judge._PLAY_OUTS_AT_FULL_EFFORT", 0)
    for state in positions(*random_table(seed), seed, every=19):
        move, rest = JUDGE.hint(state.view(state.seat)).estimates[0].move, state.copy()
        for action in move:
            assert JUDGE.hint(rest.view(rest.seat)).estimates[0].action == action
            rest.apply(action)
