import random
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import karty
from karty.catalogue import GAMES, game_named
from karty.env import as_player, make, make_single, make_vector
from karty.makao import HeuristicStrategy, State, Strategy
from karty.twentyone import Player
from tests.env.policies import batched, one_by_one

ODD_RULES = {"jokers": 2, "play_on": True, "multiple": "no-pairs", "max_turns": 60}
TABLES = [
    ("makao", ["heuristic"], None),
    ("makao", ["random", "heuristic", "random", "random"], ODD_RULES),
    (
        "makao",
        ["random"] * 7,
        {"stairs": True, "draw_limit": 3, "first_card": "any", "max_turns": 80},
    ),
    ("makao", ["heuristic", "random"], {"functions": "9: reverse; 8: skip; 5: wait 2"}),
    ("crazy-eights", ["heuristic", "random"], None),
    ("mau-mau", ["heuristic", "random"], None),
    ("prsi", ["random"], None),
    ("oczko", ["limit:17", "counting", "coin"], {"persian_eye": True}),
    ("oczko", [], None),
    ("oczko", ["limit:19"] * 24, None),
    ("blackjack", ["optimal"], {"soft_aces": True}),
]


def play(env, steps, seed=5):
    """All that the environment returns."""
    returned = [env.reset(seed=seed)]
    for _ in range(steps):
        returned.append(env.step(batched(returned[-1][0])))
    return returned


def rewards_of(env, games, seed=5):
    """The learner's reward in each of the first games."""
    rewards, (observations, _) = {}, env.reset(seed=seed)
    while not rewards.keys() >= set(range(games)):
        observations, reward, terminated, _, info = env.step(batched(observations))
        rewards |= zip(info["game"][terminated], reward[terminated], strict=True)
    return [rewards[number] for number in range(games)]


@pytest.mark.parametrize("observation", ["basic", "full"])
@pytest.mark.parametrize(("game", "opponents", "rules"), TABLES, ids=str)
def test_both_engines_return_the_same(game, opponents, rules, observation, monkeypatch):
    compiled = make_vector(game, 3, opponents, rules, observation=observation)
    monkeypatch.setattr(type(game_named(game).encoding), "tables", lambda *_: None)
    in_python = make_vector(game, 3, opponents, rules, observation=observation)
    assert (compiled.engine, in_python.engine) == ("compiled", "python")
    returned = play(compiled, 70)
    for step, (one, other) in enumerate(zip(returned, play(in_python, 70), strict=True)):
        assert data_equivalence(one, other, exact=True), step
        assert one[0] in compiled.observation_space
    assert any(step[2].any() for step in returned[1:])
    assert compiled.render() == in_python.render()


@pytest.mark.parametrize(
    ("game", "opponents"),
    [
        ("makao", ["heuristic", "random"]),
        ("makao", ["learned"]),
        ("makao", [as_player("makao", one_by_one), "heuristic"]),
        ("oczko", ["limit:17", as_player("oczko", batched, batched=True)]),
    ],
    ids=str,
)
def test_episodes_are_the_games_of_a_simulation(game, opponents):
    learner = as_player(game, one_by_one, observation="full")
    result = karty.simulate(game, [learner, *opponents], 12, 5, jobs=1, engine="python")
    assert sum(rewards_of(make_vector(game, 6, opponents), 12)) == result.players[0].wins


def test_tables_beyond_the_first_batch_of_twenty_one():
    few, many = (make_vector("oczko", count, ["counting"]) for count in (7, 150))
    assert rewards_of(few, 300) == rewards_of(many, 300)


@pytest.mark.filterwarnings("ignore:An illegal action", "ignore:.*not having a spec")
@pytest.mark.filterwarnings("error:.*WARN(?!.*not having a spec)")
@pytest.mark.parametrize("game", [game.name for game in GAMES])
def test_gymnasiums_checker(game):
    check_env(make_single(game))


@pytest.mark.parametrize("name", ["Makao", "CrazyEights", "Oczko"])
def test_gymnasium_makes_it_by_name(name):
    env = gymnasium.make(f"karty/{name}-v0", opponents=["random"] * 2, render_mode="ansi")
    observation, _ = env.reset(seed=1)
    assert (env.get_wrapper_attr("action_masks")() == observation["action_mask"]).all()
    many = gymnasium.make_vec(f"karty/{name}-v0", 3, opponents=["random"] * 2, render_mode="ansi")
    observations, _ = many.reset(seed=1)
    assert (many.engine, len(many.render()), many.render()[0]) == ("compiled", 3, env.render())
    assert (observations["observation"][0] == observation["observation"]).all()


def test_the_human_render_mode_prints_each_position(capsys):
    env = make_single("oczko", ["limit:17"], seating="fixed", render_mode="human")
    env.reset(seed=1)
    env.step(env.actions.index("stand"))
    assert capsys.readouterr().out == (
        "seat 0 of 2 holds no cards, total 0\nlegal: take stand\ngame over: scores [0, 1]\n"
    )


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_autoreset_is_gymnasiums_own(mode):
    ours = make_vector("oczko", 1, autoreset_mode=mode)
    theirs = SyncVectorEnv([lambda: make_single("oczko")], autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode
    for one, other in zip(play(ours, 30)[1:], play(theirs, 30)[1:], strict=True):
        assert data_equivalence(one[0], other[0])
        assert [list(each) for each in one[1:4]] == [list(each) for each in other[1:4]]
        assert data_equivalence(one[4].get("final_obs"), other[4].get("final_obs"))


def test_gymnasiums_wrappers_count_the_episodes():
    env = DictInfoToList(RecordEpisodeStatistics(make_vector("makao", 8)))
    ended = [info for step in play(env, 60)[1:] for info in step[4] if "episode" in info]
    assert ended
    assert all(info["episode"]["r"] == info["scores"][info["seat"]] for info in ended)


def test_without_autoreset_finished_games_are_reset_by_mask():
    env = make_vector("oczko", 3, [], autoreset_mode="Disabled")
    env.reset(seed=1)
    before, _, terminated, _, _ = env.step([1, 0, 1])
    with pytest.raises(karty.KartyError, match="environment 1 is over"):
        env.step([0, 0, 0])
    after, info = env.reset(options={"reset_mask": terminated})
    assert list(info["game"]) == [0, 4, 2]
    assert (after["observation"][::2] == before["observation"][::2]).all()


@pytest.mark.parametrize("game", ["makao", "oczko"])
def test_self_play_is_the_pettingzoo_game(game):
    single = make_single(game, ["self", "self"], seating="fixed")
    turns = make(game, 3, observation="full")
    for seed in (2, None, None):
        (observation, info), is_over = single.reset(seed=seed), False
        turns.reset(seed=seed)
        while not is_over:
            agent = turns.agent_selection
            assert agent == f"player_{info['seat']}"
            assert data_equivalence(observation, turns.observe(agent))
            turns.step(action := one_by_one(observation))
            observation, reward, is_over, _, info = single.step(action)
        assert (reward, info["scores"]) == (turns.rewards[agent], list(turns.rewards.values()))


def test_a_frozen_policy_is_called_in_batches():
    sizes = []

    def frozen(observations):
        sizes.append(len(observations["observation"]))
        return batched(observations)

    seated = as_player("makao", one_by_one, observation="full")
    one, other = (play(make_vector("makao", 64, [each]), 5) for each in (frozen, seated))
    assert data_equivalence(one, other)
    assert max(sizes) > 32


def test_each_table_has_its_own_python_opponent(tmp_path):
    class OneGameAtATime(HeuristicStrategy):
        def start_game(self):
            self.history = ()

        def best_move(self, cards, effect, top):
            assert self.view.history[: len(self.history)] == self.history
            self.history = self.view.history
            return super().best_move(cards, effect, top)

    file = tmp_path / "bot.py"
    file.write_text("import karty.makao\nclass Bot(karty.makao.HeuristicStrategy): pass\n")
    expected = play(make_vector("makao", 3, ["heuristic"]), 30)
    for opponent in (OneGameAtATime(), str(file)):
        assert data_equivalence(play(make_vector("makao", 3, [opponent]), 30), expected)


def test_the_seed_decides_an_opponent_that_uses_random():
    class Tosser(Player):
        def wants_card(self, view):
            return random.random() < 0.7

    env, callers_state = make_vector("oczko", 4, [Tosser]), random.getstate()
    first = play(env, 10)
    assert random.getstate() == callers_state
    random.random()
    assert data_equivalence(play(env, 10), first)


def test_the_limit_of_turns_is_no_truncation():
    steps = play(make_vector("makao", 16, rules={"max_turns": 4}), 12)[1:]
    assert not any(truncated.any() for _, _, _, truncated, _ in steps)
    assert sum(reward[info["at_limit"]].sum() for _, reward, _, _, info in steps) > 0


@pytest.mark.parametrize(("game", "width"), [("makao", 641), ("oczko", 74)])
def test_the_full_observation_has_one_shape(game, width):
    for rivals in (1, 7):
        env = make_single(game, ["random"] * rivals)
        assert env.observation_space["observation"].shape == (width,)


def test_the_full_observation_has_the_documented_layout():
    hands = ["9H 9C 5D", "6S 8S", "7H 10C"]
    rules = game_named("makao").rules.changed({"functions": "9: reverse"})
    state = State.from_position(hands=hands, top="5H", stock="6C 6D", rules=rules)
    for action in ("9H", "end", "7H", "pass"):
        state.apply(action)
    row = np.array(game_named("makao").encoding.observe_fully(state.view(0)))
    assert list(row[186:190]) == [2, 3, 1, 0]
    assert list(row[218:225]) == [3, 1, 0, 0, 0, 127, 2]
    own, passer, other = row[225:].reshape(8, 52)[:3]
    seven_of_clubs, two_of_hearts, six_of_spades = 22, 0, 19
    assert list(passer[[seven_of_clubs, two_of_hearts, six_of_spades]]) == [3, 3, 0]
    assert not own.any()
    assert not other.any()


def test_an_illegal_action_changes_nothing_at_any_table():
    env, twin = make_vector("makao", 3), make_vector("makao", 3)
    with pytest.raises(karty.KartyError, match=r"call reset\(\) first"):
        env.step([123] * 3)
    observations, _ = env.reset(seed=1)
    assert (env.action_masks() == observations["action_mask"]).all()
    observations["action_mask"][:] = 1
    for actions, cause in [
        ([123, 123, 122], r"environment 2 chose action 122 \(end\).*123 \(pass\)"),
        ([123, -1, 123], "action -1"),
        ([124, 123, 123], "action 124"),
        ([123, 123], r"shape \(3,\)"),
        ([123.0] * 3, "float64"),
        ([1, [2], 3], "whole numbers"),
        (None, "None"),
    ]:
        with pytest.raises(karty.KartyError, match=cause):
            env.step(actions)
    twin.reset(seed=1)
    assert data_equivalence(env.step([123] * 3), twin.step([123] * 3))


def test_a_single_environment_warns_of_an_illegal_action():
    env = make_single("makao")
    before, _ = env.reset(seed=1)
    with pytest.warns(UserWarning, match="illegal action"):
        after, reward, terminated, _, info = env.step(env.actions.index("end"))
    assert data_equivalence(before, after)
    assert (reward, terminated, info["illegal"]) == (0, False, True)


class Broken(Strategy):
    def best_move(self, cards, effect, top):
        raise ValueError("no idea")


@pytest.mark.parametrize(
    ("opponent", "cause"),
    [
        (Broken, "Broken raised ValueError: no idea"),
        (lambda seen: np.full(len(seen["observation"]), 122), r"Opponent 1 .*122 \(end\)"),
        (lambda seen: 123, "Opponent 1 .*array of shape"),
    ],
)
def test_an_opponents_fault_is_reported_and_ends_the_games(opponent, cause):
    env = make_vector("makao", 4, [opponent], seating="fixed")
    with pytest.raises(karty.StrategyError, match=cause):
        play(env, 5)
    with pytest.raises(karty.KartyError, match="call reset"):
        env.step([123] * 4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"num_envs": 0}, "num_envs"),
        ({"opponents": "random"}, "must be a list"),
        ({"opponents": []}, "2 to 8 players"),
        ({"opponents": ["heuristc"]}, "heuristic"),
        ({"opponents": ["human"]}, "A person"),
        ({"opponents": [as_player("oczko", one_by_one)]}, "cannot play makao"),
        ({"opponents": [f'run:"{sys.executable}"']}, "64 at most"),
        ({"observation": "ful"}, "'full'"),
        ({"autoreset_mode": "next"}, "NextStep"),
        ({"illegal": "lose"}, "raise, warn"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(karty.KartyError, match=cause):
        make_vector("makao", **arguments)


def test_a_missing_extra_names_the_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "karty.env.vector", raising=False)
    with pytest.raises(karty.KartyError, match=r'pip install "\.\[rl\]"'):
        make_single("makao")
