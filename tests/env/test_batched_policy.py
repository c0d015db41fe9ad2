import numpy as np
import pytest

import karty
from karty.catalogue import game_named
from karty.compiled.batch import KernelBatch
from karty.env import as_player
from karty.makao import HeuristicStrategy
from tests.env.policies import batched, one_by_one

POLICY = "policy"


def simulated(game, table, policy, games, **options):
    players = [policy if each == POLICY else each for each in table]
    return karty.simulate(game, players, games, 3, **{"jobs": 1, "engine": "compiled"} | options)


def without_timing(result):
    return {key: each for key, each in result.as_dict().items() if key not in ("engine", "seconds")}


@pytest.mark.parametrize(
    ("game", "table", "observation", "options"),
    [
        ("makao", [POLICY, "heuristic"], "basic", {}),
        ("makao", ["random", POLICY, POLICY], "full", {"rules": {"play_on": True, "jokers": 1}}),
        ("makao", [POLICY, "random"], "full", {"rules": {"max_turns": 9}, "seating": "fixed"}),
        ("mau-mau", [POLICY, "heuristic", "random"], "full", {}),
        ("oczko", ["limit:17", POLICY, "counting"], "full", {}),
        ("blackjack", [POLICY, POLICY, "coin"], "basic", {}),
    ],
    ids=str,
)
def test_batches_give_the_same_games(game, table, observation, options):
    together = as_player(game, batched, observation=observation, batched=True)
    alone = as_player(game, one_by_one, observation=observation)
    found = simulated(game, table, together, 20, rows=True, **options)
    expected = simulated(game, table, alone, 20, rows=True, engine="python", **options)
    assert list(found.rows) == list(expected.rows)
    assert without_timing(found) == without_timing(expected)


@pytest.mark.parametrize("game", [game_named("makao"), game_named("oczko")], ids=["makao", "oczko"])
def test_one_call_serves_all_the_games_of_a_batch(game):
    sizes = []

    def policy(observations):
        sizes.append(len(observations["observation"]))
        return batched(observations)

    player = as_player(game.name, policy, batched=True)
    kernel = game.compiler.kernel(game.rules, [player, player])
    tally = kernel.play(KernelBatch(1, range(100), shuffled=False))
    assert (sizes[0], sum(sizes)) == (100, tally.decisions)


def test_a_batch_larger_than_the_tables_adds_up():
    game = game_named("oczko")
    policy = as_player("oczko", lambda seen: seen["observation"][:, :17].sum(axis=1), batched=True)
    limit, rival = game.built_ins[0].make(17), game.built_ins[0].make(15)
    found, expected = np.zeros((2, 5000, 9), np.int32)
    tallies = [
        game.compiler.kernel(game.rules, [first, rival]).play(
            KernelBatch(1, range(7, 10_007, 2), shuffled=True, rows=rows)
        )
        for first, rows in [(policy, found), (limit, expected)]
    ]
    assert tallies[0] == tallies[1]
    assert (found == expected).all()


def test_where_batches_cannot_be_made_it_is_asked_for_one_row(tmp_path):
    class InPython(HeuristicStrategy):
        pass

    policy = as_player("makao", batched, batched=True)
    results = [
        simulated("makao", [POLICY, "heuristic"], policy, 5),
        simulated("makao", [POLICY, InPython], policy, 5),
        simulated("makao", [POLICY, "heuristic"], policy, 5, record=tmp_path / "games.jsonl"),
    ]
    assert len({(each.decisions, each.players[0].wins) for each in results}) == 1
    assert (tmp_path / "games.jsonl").stat().st_size


def test_a_fault_names_the_player_and_the_game():
    def policy(observations):
        actions = batched(observations)
        return np.where(observations["observation"][:, 186] > 11, 104, actions)

    player = as_player("makao", policy, batched=True)
    with pytest.raises(karty.StrategyError, match=r"^Policy.*104 \(ask:none\)") as caught:
        simulated("makao", ["heuristic", POLICY], player, 200)
    number = int(str(caught.value).rpartition("only=")[2])
    with pytest.raises(karty.StrategyError):
        simulated("makao", ["heuristic", POLICY], player, 1, only=number, engine="python")


def test_a_simulation_gives_a_policy_many_games_from_its_first_call():
    sizes = []

    def first_legal(observation):
        sizes.append(len(observation["action_mask"]))
        return observation["action_mask"].argmax(axis=1)

    player = as_player("oczko", first_legal, batched=True)
    karty.simulate("oczko", [player, "coin"], 2000, 1, engine="compiled", jobs=1)
    assert sizes[0] > 500
