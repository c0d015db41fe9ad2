"""`karty train`, for a few seconds."""

import json
import sys

import pytest

from tests.cli.running import karty

# Each iteration takes a minute by this clock, so every machine runs the same iterations.
BY_ITERATIONS = """
from itertools import count
from karty.cli import main
from karty.ai.training import training
training.monotonic = count(step=60).__next__
main()
"""


def test_it_learns_resumes_and_is_seated(tmp_path):
    def train(*more):
        line = ["train", "prsi", "--out", "bot.weights", "--seats", "2", *more]
        return karty(*line, command=[sys.executable, "-P", "-c", BY_ITERATIONS], cwd=tmp_path)

    first = json.loads(train("--minutes", "1", "--seed", "1", "--format", "json").stdout)
    again = train("--minutes", "3", "--format", "json", "--plot", "curve.png")
    curve = json.loads(again.stdout)["curve"]
    assert "seed 1; resuming after 1.0 minutes" in again.stderr
    assert curve[:1] == first["curve"]
    assert [point["minutes"] for point in curve] == [1, 2, 3]
    assert curve[-1]["games"] > curve[0]["games"]
    assert curve[-1]["rate"] > 0.45  # Untrained, it wins 41%.
    assert (tmp_path / "curve.png").stat().st_size

    played = karty("simulate", "prsi", first["player"], "random", "-n", "5", cwd=tmp_path)
    assert "learned:bot" in played.stdout
    assert "differs in its rules" in train("--rule", "hand_size=5").stderr
    (tmp_path / "bot.weights.checkpoint").write_bytes(b"\x88")
    assert "is damaged" in train().stderr
    (tmp_path / "bot.weights.checkpoint").unlink()
    assert "exists already" in train().stderr


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("oczko --out w", "use the built-in player optimal"),
        ("makao --out w --minutes nan", "above 0"),
        ("mau-mau --out w --seats 5", "for 2 to 4 players"),
        ("makao --out w --plot curve.txt", "must end in"),
    ],
)
def test_a_wrong_request_is_refused_at_once(line, reason, tmp_path):
    done = karty("train", *line.split(), cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert reason in done.stderr
