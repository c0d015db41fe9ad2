"""The parts of the trainer that need no training run."""

import lzma
from pathlib import Path

import msgspec
import numpy as np
import pytest

from karty import KartyError
from karty.ai.network.weights import shipped_weights
from karty.ai.training import self_play
from karty.ai.training.checkpoint import TrainingCheckpoint, TrainingSettings
from karty.ai.training.experience import _lambda_returns
from karty.ai.training.league import League
from karty.ai.training.model import Model
from karty.compiled.makao.seats import table
from karty.makao import PRSI, HeuristicStrategy

SETTINGS = TrainingSettings("prsi", PRSI.as_dict(), (2,), False, None)


def test_a_checkpoint_of_format_1_opens_whole_and_is_saved_as_format_2(tmp_path):
    content = lzma.decompress(Path(__file__).with_name("format-1.checkpoint.xz").read_bytes())
    (tmp_path / "bot.checkpoint").write_bytes(content)
    stored = msgspec.msgpack.decode(content)
    TrainingCheckpoint.open(tmp_path / "bot", SETTINGS, None).save()
    saved = msgspec.msgpack.decode((tmp_path / "bot.checkpoint").read_bytes())
    assert (stored["format"], saved["format"]) == (1, 2)
    assert stored["terms"].items() <= saved["terms"].items()
    for old, new in zip(stored["arrays"], saved["arrays"], strict=True):
        assert new == old + bytes(len(new) - len(old))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"against": ("brisk",)}, "differs in its rivals"),
        ({"start": "brisk"}, "differs in its starting weights"),
        ({"turn_cost": 0.0}, "differs in its turn cost"),
    ],
)
def test_a_checkpoint_of_another_training_is_refused(change, reason, tmp_path):
    TrainingCheckpoint.open(tmp_path / "bot", SETTINGS, None)
    with pytest.raises(KartyError, match=reason):
        TrainingCheckpoint.open(tmp_path / "bot", msgspec.structs.replace(SETTINGS, **change), None)


def test_a_model_starts_from_exactly_the_weights_given():
    weights = shipped_weights("brisk")
    model = Model.untrained(np.random.default_rng(0)).with_weights(weights)
    assert model.weights().numbers == weights.numbers


def test_each_round_until_the_win_costs_its_share():
    decisions = np.zeros(2, self_play.DECISION)
    decisions["next"], decisions["reward"] = [1, self_play.NO_DECISION], [0, 1]
    decisions["rounds"] = [2, 1]
    estimates = np.array([0.0, 0.9], np.float32)
    assert _lambda_returns(decisions, estimates, 0.9) == pytest.approx([0.729, 0.9])


def test_a_league_seats_each_rival_for_its_share_of_the_games():
    league = League([None, HeuristicStrategy()], [3, 1])
    holders = league.seats["holder"][league.sample(np.random.default_rng(0), 4000)]
    assert set(holders) == {table.OUTSIDE, table.HEURISTIC}
    assert np.mean(holders == table.OUTSIDE) == pytest.approx(0.75, abs=0.03)
    with pytest.raises(KartyError, match="at most 14 different rivals"):
        League([None] * 15, [1] * 15)
