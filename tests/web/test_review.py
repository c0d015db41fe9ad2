import http.client
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from karty.lab.mistakes import costliest_mistakes
from karty.lab.records import RecordedFault, parse_records
from karty.web.review import reviewer
from tests.web.records import blunder, recorded
from tests.web.serving import HASTY, PATIENCE, server_in_thread, wait_until


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    limits = replace(HASTY, record_steps=4, decisions_searched=2, record_bytes=20_000)
    with server_in_thread(tmp_path_factory.mktemp("review") / "tables", limits=limits) as site:
        yield lambda path, data, **query: site.http.post(f"/api/{path}", content=data, params=query)


def test_every_position_is_shown_with_open_hands(post):
    review = post("review", blunder(), lang="pl").json()
    frames = review["frames"]
    assert [frame["view"]["hands"] for frame in frames] == [
        [["7H"], ["7S"]],
        [["2C", "7H"], ["7S"]],
        [["2C", "7H"], []],
    ]
    assert [event["text"] for event in frames[1]["events"]] == ["Ala pasuje", "Ala dobiera 2♣"]
    assert (review["places"], frames[-1]["turn"]) == ([2, 1], None)


def test_closed_cards_are_open_in_the_viewer(post):
    review = post("review", recorded("blackjack", "KH 5S", "take stand take")).json()
    assert [hand["cards"] for hand in review["frames"][-1]["view"]["hands"]] == [["KH"], ["5S"]]
    assert review["places"] is None


def test_a_file_of_several_games_with_faults_saved_by_notepad(post):
    text = blunder() + blunder(number=7, faults=[RecordedFault(0, "timeout")])
    review = post("review", text.replace("\n", "\r\n").encode("utf-16"), game=1).json()
    assert (review["games"], review["faults"]) == ([0, 7], [{"seat": 0, "kind": "timeout"}])
    assert post("review", text, game=2).status_code == 404
    assert post("review", text[:-9]).json()["is_cut"]


def test_the_costliest_mistake_is_found(post):
    (mistake,) = post("mistakes", blunder(), seat=0).json()["mistakes"]
    assert (mistake["step"], mistake["played"]["text"]) == (0, "Draw")
    assert mistake["moment"] == "Turn 1"
    assert (mistake["best"]["text"], mistake["best"]["share"]) == ("7♥", 1)
    assert post("mistakes", blunder(), seat=1).json() == {"mistakes": [], "only_last": None}
    assert post("mistakes", blunder(), seat=2).status_code == 404


def test_the_end_of_a_round_and_the_start_of_the_next_are_two_pictures(post):
    text = recorded("oczko", "10H", "take stand stand", rounds=2)
    *_, end, start = post("review", text).json()["frames"]
    assert (end["step"], end["view"]["round"], end["view"]["hands"][0]["total"]) == (3, 1, 10)
    assert (start["step"], start["view"]["round"], start["view"]["hands"][0]["cards"]) == (3, 2, [])


def test_a_search_stops_when_its_client_leaves(serve, monkeypatch):
    started, steps = threading.Event(), []

    def endless(record, seats, since, progress):
        started.set()
        try:
            wait_until(lambda: progress(0, 1))
        except reviewer._AbandonedError:
            steps.append("stopped")
            raise

    monkeypatch.setattr(reviewer, "costliest_mistakes", endless)
    monkeypatch.setattr(reviewer, "process_pool", ThreadPoolExecutor)
    client = http.client.HTTPConnection("127.0.0.1", serve().http.base_url.port)
    client.request("POST", "/api/mistakes?seat=0", blunder())
    assert started.wait(PATIENCE)
    client.close()
    wait_until(lambda: steps)


def test_the_search_for_mistakes_is_bounded(post):
    risky = recorded("oczko", "10H 10S JC", "take take take stand", rules={"jack": 1})
    assert post("mistakes", risky, seat=0).json()["only_last"] == 2
    record = next(parse_records(risky))
    assert [mistake.step for mistake in costliest_mistakes(record, [0], since=2)] == [2]
    assert costliest_mistakes(record, [0], since=3) == []


def test_what_is_no_record_or_too_big_is_refused_with_the_cause(post):
    standings = '{"format": 1, "game": "makao", "players": []}'
    for data in ["hello", "", standings, b"%PDF-1.7\n\xe2", b"\x89PNG\r\n" + b"\xff" * 30_000]:
        reason = post("review", data, lang="pl").json()["reason"]
        assert reason.startswith("Ten plik nie jest zapisem gry.")
    assert "Illegal move" in post("review", blunder().replace('"pass"', '"KS"')).json()["reason"]
    large = post("review", blunder() * 40)
    assert large.status_code == 413
    assert "karty replay FILE --only" in large.json()["reason"]
    long = recorded("oczko", "2H 2S 2C 2D 3H", "take " * 5)
    assert post("review", long, lang="pl").json()["reason"] == "Ta partia przekracza limit 4 ruchów"
