"""The network's bots: the same on both engines, blind to hidden cards, and strong."""

import random

import msgspec
import pytest

import karty
from karty.ai.judge.makao.judge import judge
from karty.ai.network.weights import shipped_weights
from karty.core.streams import Stream
from karty.makao import LearnedStrategy, MasterStrategy, Rules, State, analyse
from tests.ai.search.test_search import positions
from tests.catalogue.test_every_game import with_hidden_cards_shuffled
from tests.makao.tables import random_table


def run(players, games, engine="compiled", game="makao", **more):
    return karty.simulate(game, players, games, 1, engine=engine, jobs=1, **more)


@pytest.mark.parametrize("seed", range(25))
def test_engines_agree_under_random_rules(seed):
    rules, seats = random_table(seed)
    players = ["learned", *random.Random(seed).choices(["learned", "random"], k=seats - 1)]
    assert run(players, 2, rules=rules).tally == run(players, 2, "python", rules=rules).tally


def test_a_seed_gives_the_same_game_on_every_machine():
    result = run(["learned", "master:50"], 10)
    assert (result.players[0].wins, result.decisions) == (1, 1901)


@pytest.mark.parametrize("bot", [LearnedStrategy(), MasterStrategy(40)], ids=repr)
@pytest.mark.parametrize("seed", range(4))
def test_it_cannot_peek(bot, seed):
    for state in positions(*random_table(seed), seed, every=23):
        twin = with_hidden_cards_shuffled(state, state.seat, random.Random(seed))
        first, second = (bot.choose(each.view(state.seat, Stream(5))) for each in (state, twin))
        assert first == second


@pytest.mark.parametrize(
    ("rivals", "least"), [(["random"], 0.88), (["heuristic"], 0.68), (["random"] * 3, 0.44)]
)
def test_it_keeps_its_strength(rivals, least):
    assert run(["learned", *rivals], 1500).players[0].rate > least


@pytest.mark.parametrize("game", ["crazy-eights", "mau-mau", "prsi"])
def test_it_beats_the_heuristic_at_the_relatives(game):
    assert run(["learned", "heuristic"], 1000, game=game).players[0].low > 0.5


@pytest.mark.parametrize("seats", [2, 4])
def test_its_games_against_itself_end(seats):
    assert run(["learned"] * seats, 600).tally.at_limit < 3


@pytest.mark.parametrize(
    "judging", [lambda view: judge(view, 0), lambda view: judge(view, 200), analyse]
)
def test_no_judge_misses_a_win_on_the_spot(judging):
    rules = Rules(stairs=True, jokers=1)
    state = State.from_position(["6H 7H * 9H 10H", "2C 3D"], "5H", "5D 6D 8C", rules)
    best = judging(state.view(0))[0]
    state.apply_move(best.move)
    assert (best.chance, state.out) == (1, [0])


@pytest.mark.parametrize("play_outs", [0, 60])
@pytest.mark.parametrize("seed", range(4))
def test_every_action_is_judged_and_every_move_is_legal(seed, play_outs):
    for state in positions(*random_table(seed), seed, every=41):
        estimates = judge(state.view(state.seat), play_outs)
        assert sorted(each.action for each in estimates) == sorted(state.legal_actions())
        chances = [each.chance for each in estimates]
        assert chances == sorted(chances, reverse=True)
        for estimate in estimates:
            state.copy().apply_move(estimate.move)


def with_fields(content, **fields):
    return msgspec.msgpack.encode(msgspec.msgpack.decode(content) | fields)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda content: b"", "is not a file of weights"),
        (lambda content: b"\x80\x04pickle", "is not a file of weights"),
        (lambda content: content[:9000], "damaged or cut off"),
        (lambda content: content[:9000] + b"\xff\xff" + content[9002:], "damaged or cut off"),
        (lambda content: with_fields(content, format=2), "Upgrade karty"),
        (lambda content: content * 40, "larger than the limit"),
    ],
)
def test_a_wrong_file_is_named(spoil, reason, tmp_path):
    (tmp_path / "My Bot").write_bytes(spoil(shipped_weights().encode()))
    with pytest.raises(karty.KartyError, match=reason):
        run([f"learned:{tmp_path / 'My Bot'}", "random"], 1)


def test_a_file_is_seated(tmp_path):
    (tmp_path / "Own.weights").write_bytes(shipped_weights().encode())
    result = run([f"learned:{tmp_path / 'Own.weights'}", "random"], 50)
    assert result.players[0].name == "learned:Own"
    assert result.tally == run(["learned", "random"], 50).tally
