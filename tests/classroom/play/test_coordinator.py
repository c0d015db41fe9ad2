import pytest

from karty.classroom.folder import locked_store, read_game
from karty.classroom.play import coordinator, seat_cache
from karty.core.errors import InputError, KartyError
from tests.classroom.processes import stored_games
from tests.classroom.submissions import (
    BY_CHANCE,
    FIRST_FIT,
    LAST_FIT,
    contest,
    hold,
    rows,
    strategy,
    write,
)

TERMS = contest(games=24, faults=2)
CLASS = {
    "ala.py": strategy(FIRST_FIT),
    "broken.py": "class",
    "crasher.py": strategy(f"assert len(cards) < 9\n{LAST_FIT}"),
    "ola/bot.py": strategy(BY_CHANCE),
}
FUNCTIONS = "9: reverse; 10: skip"
LIMITS = ["limit:14", "limit:16", "limit:18"]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    entrants = [write(folder / "class", CLASS), "random"]
    return entrants, folder / "out", hold(TERMS, entrants, folder / "out")


def test_the_ranking_leaves_out_the_disqualified_and_makes_up_their_games(unbroken):
    _, _, standings = unbroken
    by_name = {player.name: player for player in standings.players}
    assert {player.name for player in standings.ranked} == {"ala", "ola", "random"}
    assert [player.games for player in standings.players] == [24, 24, 24, 0, 0]
    assert sum(player.wins for player in standings.ranked) == standings.counted_games == 36
    assert standings.games > 36
    assert [charge.game for charge in by_name["broken"].charges] == [None]
    assert [charge.fault.kind for charge in by_name["crasher"].charges] == ["crash", "crash"]
    assert standings.head_to_head(by_name["ala"], by_name["random"]).games == 12


def test_each_game_can_be_replayed_with_its_faults(unbroken):
    _, out, standings = unbroken
    crasher = next(player for player in standings.players if player.name == "crasher")
    number, fault = crasher.charges[0]
    record = read_game(out, number)
    seat = record.players.index("crasher")
    assert [(each.seat, each.kind, each.step) for each in record.faults] == [
        (seat, "crash", fault.step)
    ]
    assert record.actions()[fault.step][0] == seat
    assert record.outcome.scores[seat] == 0
    with pytest.raises(InputError, match="had been disqualified"):
        read_game(out, crasher.charges[-1].game + 1)
    with pytest.raises(InputError, match="numbered 0 to"):
        read_game(out, 10**6)


def test_neither_jobs_nor_breaks_change_the_results(unbroken, tmp_path):
    entrants, _, expected = unbroken

    def stop(done, total):
        if done > 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        hold(TERMS, entrants, tmp_path, jobs=2, progress=stop)
    assert 10 < stored_games(tmp_path) < expected.games
    other_seed = contest(seed=99, games=24, faults=2)
    resumed = hold(other_seed, entrants[::-1], tmp_path, has_seed=False)
    assert rows(resumed) == rows(expected)
    assert [each.charges for each in resumed.players] == [each.charges for each in expected.players]


def test_faults_in_games_that_turn_out_void_do_not_count(tmp_path, monkeypatch):
    """A worker that gives up on `b`, not knowing that `a` is out, leaves games to be made up."""
    source = (
        "from karty.twentyone import Player\nclass Bot(Player):\n"
        "    def wants_card(self, view):\n        assert {}\n        return view.total < {}\n"
    )
    files = {
        "a.py": source.format("0", 0),
        "b.py": source.format("0 not in view.earlier_totals", 9),
    }
    folder = write(tmp_path, files)
    entrants = ["croupier", folder / "a.py", folder / "b.py", "limit:15"]

    def cut(self, tables):
        first, *others = self._remaining_blocks(tables)
        yield from (self._batch(ranges) for ranges in ([first], others) if ranges)

    terms = contest("oczko", seed=4, games=12, faults=1)
    expected = rows(hold(terms, entrants, tmp_path / "expected"))
    assert {row["name"]: row["faults"] for row in expected if row["rank"]}["b"] == 0
    monkeypatch.setattr(coordinator.Coordinator, "_make_batches", cut)
    assert rows(hold(terms, entrants, tmp_path / "cut")) == expected


def test_no_deal_is_seen_twice(tmp_path):
    standings = hold(contest("oczko", size=3, games=30), [*LIMITS, "random"], tmp_path)
    deals = {read_game(tmp_path, number).log[0] for number in range(standings.games)}
    assert len(deals) == standings.games == 48


def test_rates_match_the_exact_odds(tmp_path):
    first, second = hold(contest("blackjack", games=4000), ["sleeper", "croupier"], tmp_path).ranked
    assert (first.name, first.rank, first.level_with_next) == ("croupier", 1, False)
    assert first.low < 0.673385137 < first.high
    assert second.low < 0.326614863 < second.high


def test_equals_cannot_be_told_apart(tmp_path):
    ranked = hold(contest("oczko", games=400), ["croupier", "limit:17", "sleeper"], tmp_path).ranked
    assert [(each.level_with_next, each.best_rank, each.worst_rank) for each in ranked] == [
        (True, 1, 2),
        (False, 1, 2),
        (False, 3, 3),
    ]


def test_too_few_left_gives_the_faults_and_no_ranking(tmp_path):
    standings = hold(TERMS, [write(tmp_path, {"a.py": b"\0"}) / "a.py", "random"], tmp_path / "o")
    assert [row["rank"] for row in rows(standings)] == [None, None]
    assert "There is no ranking" in (tmp_path / "o" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("terms", "entrants", "said"),
    [
        (contest("oczko", rules={"ace": 1}), LIMITS, "the rule ace was 11, and is now 1"),
        (contest("oczko", seed=2), LIMITS, "`seed` was 1, and is now 2"),
        (contest("oczko", games=21), LIMITS, "`games` was 20, and is now 21"),
        (contest("oczko", move_seconds=2), LIMITS, "`move_time` was 1.0, and is now 2"),
        (contest("blackjack"), LIMITS, "the game was oczko, and is now blackjack"),
        (contest("oczko"), LIMITS[1:], "the entrant limit:14 is missing"),
        (contest("oczko"), [*LIMITS, "coin"], "the entrant coin is new"),
    ],
)
def test_other_terms_mix_nothing(tmp_path, terms, entrants, said):
    hold(contest("oczko"), LIMITS, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=said):
        hold(terms, entrants, tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_changed_file_is_named(unbroken, tmp_path):
    changed = write(tmp_path, CLASS | {"ola/bot.py": strategy(LAST_FIT)})
    with pytest.raises(InputError, match="\n  the file of ola has changed\nUndo"):
        hold(TERMS, [changed, "random"], unbroken[1])


def test_two_runs_cannot_share_a_folder(tmp_path):
    with locked_store(tmp_path), pytest.raises(KartyError, match="Another run is writing"):
        hold(contest("oczko"), LIMITS, tmp_path)


def test_a_users_own_file_is_not_overwritten(tmp_path):
    with pytest.raises(InputError, match="would be overwritten"):
        hold(contest("oczko"), LIMITS, write(tmp_path, {"standings.csv": "marks"}))
    assert (tmp_path / "standings.csv").read_text() == "marks"


@pytest.mark.parametrize(
    "terms",
    [
        {"games": 0},
        {"size": 1},
        {"size": 9},
        {"move_seconds": 0},
        {"move_seconds": float("nan")},
        {"megabytes": 1},
        {"faults": 0},
    ],
)
def test_impossible_terms_are_refused(terms):
    with pytest.raises(InputError, match="must be"):
        contest(**terms)


def test_a_moves_time_counts_only_games_that_count(unbroken):
    assert [each.timing.games for each in unbroken[2].players] == [24, 24, 24, 0, 0]


def test_a_strategys_own_log_does_not_block_resuming_and_an_edited_package_does(tmp_path):
    body = f"print(cards, file=open(Path(__file__).with_name('log.txt'), 'a'))\n{FIRST_FIT}"
    source = strategy(body, "from pathlib import Path\nimport logic.pick")
    work = write(tmp_path / "class", {"ala/bot.py": source, "ala/logic/pick.py": "N = 1"})

    def edit_and_stop(done, total):
        write(work, {"ala/logic/pick.py": "N = 2"})
        raise KeyboardInterrupt

    terms, entrants = contest(games=6), [work, "random"]
    with pytest.raises(KeyboardInterrupt):
        hold(terms, entrants, tmp_path / "out", progress=edit_and_stop)
    assert not (work / "ala" / "log.txt").exists()
    with pytest.raises(InputError, match="the file of ala has changed"):
        hold(terms, entrants, tmp_path / "out")
    write(work, {"ala/logic/pick.py": "N = 1"})
    assert [
        (row["games"], row["faults"]) for row in rows(hold(terms, entrants, tmp_path / "out"))
    ] == [(6, 0)] * 2


@pytest.mark.parametrize(
    ("game", "rules"),
    [("crazy-eights", {}), ("mau-mau", {}), ("prsi", {}), ("makao", {"functions": FUNCTIONS})],
)
def test_makaos_relatives_play_resume_and_replay(tmp_path, game, rules):
    terms = contest(game, games=4, rules=rules)
    entrants = [write(tmp_path, {"ala.py": strategy(BY_CHANCE)}) / "ala.py", "heuristic"]
    played = rows(hold(terms, entrants, tmp_path / "out"))
    assert [(row["games"], row["faults"]) for row in played] == [(4, 0)] * 2
    assert rows(hold(terms, entrants, tmp_path / "out")) == played
    assert read_game(tmp_path / "out", 3).rules == terms.rules


@pytest.mark.parametrize(("gigabytes", "jobs"), [(1, 1), (8, 4), (64, 16)])
def test_workers_are_bounded_by_memory_and_not_by_cores(monkeypatch, gigabytes, jobs):
    monkeypatch.setattr(seat_cache, "job_count", lambda _: 16)
    monkeypatch.setattr(seat_cache, "_memory_to_use", lambda: gigabytes * 2**29)
    assert seat_cache.affordable_jobs(entrants=30) == jobs
