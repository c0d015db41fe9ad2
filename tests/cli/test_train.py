"""`karty train`, for a few seconds."""

import json
import re
from itertools import count
from unittest.mock import patch

import pytest

from karty.ai.training import training
from karty.core.locks import acquire_lock
from tests.cli.running import karty_here


def train_in(folder, *arguments):
    # Each iteration takes a minute by this clock, so every machine runs the same iterations.
    with patch.object(training, "monotonic", count(step=60).__next__):
        return karty_here("train", *arguments, cwd=folder)


def test_it_learns_resumes_and_is_seated(tmp_path):
    def train(*more):
        return train_in(tmp_path, "prsi", "--out", "bot.weights", "--seats", "2", *more)

    first = json.loads(train("--minutes", "1", "--seed", "1", "--format", "json").stdout)
    again = train("--minutes", "3", "--format", "json", "--plot", "curve.png")
    curve = json.loads(again.stdout)["curve"]
    assert "seed 1; resuming after 1.0 minutes" in again.stderr
    assert curve[:1] == first["curve"]
    assert [point["minutes"] for point in curve] == [1, 2, 3]
    assert curve[-1]["games"] > curve[0]["games"]
    assert curve[-1]["rate"] > 0.45  # Untrained, it wins 41%.
    assert (tmp_path / "curve.png").stat().st_size

    played = karty_here("simulate", "prsi", first["player"], "random", "-n", "5", cwd=tmp_path)
    assert "learned:bot" in played.stdout
    assert "differs in its rules" in train("--rule", "hand_size=5").stderr
    (tmp_path / "bot.weights.checkpoint").write_bytes(b"\x88")
    assert "is damaged" in train().stderr
    (tmp_path / "bot.weights.checkpoint").unlink()
    assert "exists already" in train().stderr

    # The same test goes on, so that the trainer is not compiled by two tests at once.
    line = "makao --out rival --seats 2 --minutes 1 --seed 1 --from brisk --turn-cost 0.015"
    rival = train_in(tmp_path, *line.split(), "--against", "Self", "--against", "learned")
    assert 35 < float(re.search(r"It wins (\S+)% against learned\.", rival.stdout)[1]) < 60


def test_a_second_training_on_the_same_file_is_refused(tmp_path):
    with acquire_lock(tmp_path / "w", "weights file", "karty train"):
        done = karty_here("train", "makao", "--out", "w", cwd=tmp_path)
    assert done.returncode == 2
    assert "Another karty train is using the weights file w." in done.stderr
    assert not (tmp_path / "w.checkpoint").exists()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("oczko --out w", "use the built-in player optimal"),
        ("makao --out w --minutes nan", "above 0"),
        ("mau-mau --out w --seats 5", "for 2 to 4 players"),
        ("makao --out w --plot curve.txt", "must end in"),
        ("makao --out w --turn-cost 1.5", "at least 0 and below 1"),
        ("makao --out w --against expert", "Choose from: self, random, heuristic, brisk, learned"),
        ("makao --out w --against hueristic", "Did you mean"),
        ("makao --out w --from heuristic", "Choose from: brisk, learned"),
        ("makao --out w --from learned:missing", "no such file"),
    ],
)
def test_a_wrong_request_is_refused_at_once(line, reason, tmp_path):
    done = karty_here("train", *line.split(), cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert reason in done.stderr
