"""The network's bots: the same on both engines, blind to hidden cards, and strong."""

import random
from pathlib import Path

import msgspec
import pytest

import karty
from karty.ai.network.weights import shipped_weights
from karty.core.streams import Stream
from karty.makao import BriskMasterStrategy, LearnedStrategy, MasterStrategy
from tests.ai.search.test_search import positions
from tests.catalogue.test_every_game import with_hidden_cards_shuffled
from tests.makao.tables import random_table


def run(players, games, engine="compiled", game="makao", **more):
    return karty.simulate(game, players, games, 1, engine=engine, jobs=1, **more)


@pytest.mark.parametrize("seed", range(25))
def test_engines_agree_under_random_rules(seed):
    rules, seats = random_table(seed)
    players = ["learned", *random.Random(seed).choices(["brisk", "learned", "random"], k=seats - 1)]
    assert run(players, 2, rules=rules).tally == run(players, 2, "python", rules=rules).tally


def test_a_seed_gives_the_same_game_on_every_machine():
    result = run(["learned", "master:50"], 10)
    assert (result.players[0].wins, result.decisions) == (3, 762)


@pytest.mark.parametrize(
    "bot", [LearnedStrategy(), MasterStrategy(40), BriskMasterStrategy(40)], ids=repr
)
@pytest.mark.parametrize("seed", range(4))
def test_it_cannot_peek(bot, seed):
    for state in positions(*random_table(seed), seed, every=23):
        twin = with_hidden_cards_shuffled(state, state.seat, random.Random(seed))
        first, second = (bot.choose(each.view(state.seat, Stream(5))) for each in (state, twin))
        assert first == second


@pytest.mark.parametrize(
    ("players", "rules", "least"),
    [
        ("learned random", {}, 0.88),
        ("learned heuristic", {}, 0.69),
        ("learned heuristic", {"multiple": "single"}, 0.65),
        ("learned random random random", {}, 0.44),
        ("brisk heuristic", {}, 0.63),
        ("brisk random random random", {}, 0.44),
    ],
)
def test_it_keeps_its_strength(players, rules, least):
    assert run(players.split(), 1500, rules=rules).players[0].rate > least


@pytest.mark.parametrize(("rival", "most"), [("heuristic", 35), ("brisk", 41)])
def test_the_games_of_brisk_are_short(rival, most):
    assert run(["brisk", rival], 1500).tally.turns < 1500 * most


@pytest.mark.parametrize("bot", ["brisk", "learned"])
@pytest.mark.parametrize("game", ["crazy-eights", "mau-mau", "prsi"])
def test_it_beats_the_heuristic_at_the_relatives(bot, game):
    assert run([bot, "heuristic"], 1500, game=game).players[0].low > 0.5


@pytest.mark.parametrize("seats", [2, 4])
def test_its_games_against_itself_end(seats):
    assert run(["learned"] * seats, 1000).tally.at_limit < 10


def test_weights_of_format_1_still_play():
    released = Path(__file__).with_name("format-1.weights")
    assert run([f"learned:{released}", "heuristic"], 500).players[0].rate > 0.7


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
    (tmp_path / "My Bot").write_bytes(spoil(shipped_weights("learned").encode()))
    with pytest.raises(karty.KartyError, match=reason):
        run([f"learned:{tmp_path / 'My Bot'}", "random"], 1)


def test_a_file_is_seated(tmp_path):
    (tmp_path / "Own.weights").write_bytes(shipped_weights("learned").encode())
    result = run([f"learned:{tmp_path / 'Own.weights'}", "random"], 50)
    assert result.players[0].name == "learned:Own"
    assert result.tally == run(["learned", "random"], 50).tally
