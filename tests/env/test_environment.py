import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import karty
import karty.env
from karty.makao import Game, Player, RandomStrategy, Rules, State

# PettingZoo warns of masked observations in any environment that is not on its own list.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TABLES = [
    ("makao", 2, None),
    ("makao", 5, Rules(jokers=2, stairs=True, play_on=True, queen="plain", five_cancels=True)),
    ("makao", 3, {"multiple": "no-pairs", "waiting_players": "passed-over", "max_turns": 30}),
    ("makao", 3, {"functions": "9: reverse; 8: skip; Q: wild, ask suit"}),
    ("crazy-eights", 4, None),
    ("mau-mau", 3, None),
    ("prsi", 2, None),
    ("oczko", 1, None),
    ("oczko", 30, {"persian_eye": True}),
    ("blackjack", 3, {"soft_aces": True}),
]


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_pettingzoos_own_tests(table):
    api_test(karty.env.make(*table), num_cycles=300)
    seed_test(lambda: karty.env.make(*table), num_cycles=100)


def test_makao_observation_has_the_documented_layout():
    env = karty.env.make("makao", seats=3)
    env.reset(seed=4)
    state = State.deal(3, seed=4)
    row = env.observe("player_1")["observation"]
    assert list(np.flatnonzero(row[:53])) == sorted(card.code for card in state.hands[1])
    assert list(np.flatnonzero(row[53:158])) == [state.top.code, 53 + state.top.code]
    assert list(np.flatnonzero(row[158:180])) == [0]
    assert list(row[180:]) == [0, 0, 0, 0, 0, len(state.stock), 5, 5, 5, 0, 0, 0]
    mask = env.observe("player_0")["action_mask"]
    assert [env.actions[number] for number in np.flatnonzero(mask)] == state.legal_actions()
    assert not env.observe("player_1")["action_mask"].any()


def test_closed_cards_stay_out_of_the_observation():
    env = karty.env.make("blackjack")
    env.reset(seed=1)
    before = env.observe("player_1")["observation"]
    env.step(env.actions.index("take"))
    env.step(env.actions.index("stand"))
    assert (env.observe("player_1")["observation"] == before).all()
    assert len(before) == 71 + 2


@pytest.mark.parametrize(("game", "rules"), [("makao", {"jokers": 1}), ("prsi", {}), ("oczko", {})])
def test_a_seated_policy_plays_as_it_does_in_the_environment(game, rules):
    def policy(observation):
        legal = np.flatnonzero(observation["action_mask"])
        choices = max(len(legal) - 1, 1) if game != "oczko" else len(legal)
        return legal[np.flatnonzero(observation["observation"]).sum() % choices]

    env, wins, steps = karty.env.make(game, rules=rules), np.zeros(2), 0
    for number in range(15):
        env.reset(seed=None if number else 3)
        while not env.terminations["player_0"]:
            env.step(policy(env.observe(env.agent_selection)))
            steps += 1
        wins += list(env.rewards.values())
    players = [karty.env.as_player(game, policy) for _ in range(2)]
    result = karty.simulate(game, players, 15, 3, rules=rules, seating="fixed", jobs=1)
    assert ([player.wins for player in result.players], result.decisions) == (list(wins), steps)


def test_an_illegal_action_raises_and_changes_nothing():
    env = karty.env.make("makao", render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    for action in (env.actions.index("end"), -1, 124, None, 1.5):
        with pytest.raises(karty.KartyError):
            env.step(action)
    assert env.render() == before
    assert "legal:" in before


def test_an_illegal_choice_of_a_policy_is_never_replaced():
    env = karty.env.make("makao")
    policy = karty.env.as_player("makao", lambda observation: env.actions.index("ask:H"))
    with pytest.raises(karty.StrategyError, match="No demand is due"):
        Game(seed=1).play([Player("Policy", policy), Player("Ola", RandomStrategy())])


def test_a_missing_extra_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "karty.env.environment", raising=False)
    with pytest.raises(karty.KartyError, match=r'pip install "\.\[rl\]"'):
        karty.env.make("makao")
