"""Every environment starts from a given position, and the kernel plays on as `State` does."""

import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import karty
from karty import makao, twentyone
from karty.catalogue import game_named
from karty.env import make, make_single, make_vector
from karty.env.observing import Observer
from tests.env.policies import batched, one_by_one
from tests.makao.tables import random_table


def position(seed):
    """A game's name, and a state of it after some random actions."""
    rng = random.Random(seed)
    if seed % 4:
        rules, seats = random_table(seed)
        name, state = "makao", makao.State.deal(seats, rules, seed)
    else:
        rules = twentyone.Rules(open_cards=seed % 3 > 0, soft_aces=seed % 8 == 0)
        name = "oczko"
        state = twentyone.State.from_position([""], rules=rules, seats=2 + seed, seed=seed)
    for _ in range(rng.randrange(30)):
        following = state.copy()
        following.apply(rng.choice(state.legal_actions()))
        state = state if following.is_over else following
    return name, state


@pytest.mark.parametrize("seed", range(28))
def test_pettingzoo_shows_every_agent_what_the_python_engine_would(seed):
    name, state = position(seed)
    layout, seats = ("basic", "full")[seed // 4 % 2], range(len(state.hands))
    env, observer = (
        make(name, len(seats), state.rules, observation=layout),
        Observer(game_named(name), layout),
    )
    env.reset(options={"state": state})
    assert env.engine == "compiled"
    while True:
        expected = [observer.observe(state.view(seat)) for seat in seats]
        assert data_equivalence(list(map(env.observe, env.possible_agents)), expected, exact=True)
        assert list(env.state()) == [number for each in expected for number in each["observation"]]
        assert env.state() in env.state_space
        if state.is_over:
            break
        assert env.render().startswith(f"{state.view(state.seat)}\n")
        for illegal in np.flatnonzero(expected[state.seat]["action_mask"] == 0)[seed::40]:
            with pytest.raises(karty.IllegalMoveError) as refusal:
                state.apply(env.actions[illegal])
            with pytest.raises(karty.IllegalMoveError) as same:
                env.step(illegal)
            assert str(same.value) == str(refusal.value)
        env.step(action := one_by_one(expected[state.seat]))
        state.apply(env.actions[action])
    assert tuple(env.rewards.values()) == state.outcome().scores


@pytest.mark.parametrize("seed", range(12))
def test_both_engines_go_on_alike_against_opponents(seed, monkeypatch):
    name, state = position(seed)
    opponents, returned = (["random", "heuristic" if name == "makao" else "counting"] * 9), []
    for _ in range(2):
        env = make_vector(name, 2, opponents[: len(state.hands) - 1], state.rules)
        steps = [env.reset(seed=1, options={"state": state})]
        for _ in range(25):
            steps.append(env.step(batched(steps[-1][0])))
        returned.append(steps)
        monkeypatch.setattr(type(game_named(name).encoding), "tables", lambda *_: None)
    assert data_equivalence(*returned, exact=True)
    assert list(returned[0][0][1]["seat"]) == [state.seat] * 2


def test_only_the_masked_games_start_from_the_position():
    state = makao.State.from_position(["2H 3S", "KS 9C"], "7S", "5D 6D 8C", seat=1)
    env, single = make_vector("makao", 3, render_mode="ansi"), make_single("makao")
    env.reset(seed=1)
    before = env.render()
    env.reset(options={"state": state, "reset_mask": np.array([False, True, False])})
    single.reset(options={"state": state})
    assert env.render() == (before[0], f"{state.view(1)}\nlegal: KS pass", before[2])
    assert single.render() == env.render()[1]


@pytest.mark.parametrize("build", [make, make_single, make_vector])
def test_a_position_that_cannot_be_used_is_named(build):
    over = makao.State.from_position(["7H", "KS"], "7S")
    over.apply("7H")
    env = build("makao")
    for options, reason in [
        ({"state": over}, "is over"),
        ({"state": makao.State.deal(3)}, "3 seats"),
        ({"state": makao.State.deal(2, makao.PRSI)}, "other rules"),
        ({"state": twentyone.State.from_position(["", ""])}, "karty.makao.State"),
        (over, "must be a dict"),
    ]:
        with pytest.raises(karty.KartyError, match=reason):
            env.reset(options=options)
    with pytest.warns(UserWarning, match="Unknown option of reset 'position'"):
        env.reset(options={"position": over})


def test_a_call_out_of_order_or_of_the_wrong_kind_gets_a_reason():
    env, single = make("oczko"), make_single("oczko")
    with pytest.raises(karty.KartyError, match="call reset"):
        env.last()
    env.reset(seed=1)
    with pytest.raises(karty.KartyError, match="Unknown agent 0"):
        env.observe(0)
    for _ in env.agent_iter():
        env.step(None if env.last()[2] else 0)
    with pytest.raises(karty.KartyError, match="over for every agent"):
        env.step(None)
    single.reset(seed=1)
    for action in (np.array([1]), np.array(0.5)):
        with pytest.raises(karty.KartyError, match="must be a whole number"):
            single.step(action)
