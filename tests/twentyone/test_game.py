"""`Game` as a student calls it."""

import random
from dataclasses import dataclass

import pytest

from karty import KartyError, StrategyError
from karty.compiled.batch import KernelBatch
from karty.twentyone import BLACKJACK, OCZKO, Game, LimitPlayer, Player, SleepingPlayer
from tests.twentyone.tables import GAME, seat


class Timid(Player):
    def __init__(self, limit=14):
        self.limit = limit

    def wants_card(self, what_i_see):
        return what_i_see.total < self.limit


@dataclass
class Unhashable(Player):
    limit: int = 17


def points(game, players, rounds=100):
    return list(game.play(players, rounds).values())


def test_a_game_is_oczko_unless_told():
    assert (Game().rules, Game(BLACKJACK).rules) == (OCZKO, BLACKJACK)


def test_a_subclass_needs_no_super_init_and_names_its_argument_freely():
    assert points(Game(seed=1), [Timid(), Timid(18)]) == points(
        Game(seed=1), seat("limit:14 limit:18")
    )


def test_a_set_is_seated_in_the_order_made():
    players = [Timid(limit) for limit in range(20, 5, -1)]
    assert list(Game().play(set(players))) == players


def test_equal_players_are_separate_keys():
    assert points(Game(), [SleepingPlayer(), SleepingPlayer()], rounds=7) == [7, 7]


def test_a_second_play_goes_on_with_the_rounds_of_a_simulation():
    game, players = Game(seed=9), seat("coin counting")
    kernel = GAME.compiler.kernel(OCZKO, players)
    for games in (range(100), range(100, 200)):
        wins = kernel.play(KernelBatch(9, games, shuffled=False)).wins
        assert points(game, players) == list(map(sum, wins))


def test_the_global_generator_is_left_alone():
    before = random.getstate()
    Game().play(seat("random coin"), 20)
    assert random.getstate() == before


def test_start_game_comes_once_a_game():
    class Counter(Timid):
        games = 0

        def start_game(self):
            self.games += 1

    game, player = Game(), Counter()
    game.play([player], 5)
    game.play([player], 5)
    assert player.games == 2


@pytest.mark.parametrize(
    ("players", "rounds", "reason"),
    [
        ([Unhashable()], 1, "Unhashable cannot be hashed"),
        ([Timid()] * 2, 1, "Two seats hold the same Timid"),
        ([Timid], 1, "Call the class"),
        (Timid(), 1, "must be a list, not"),
        ([], 1, "1 to 100 players, not 0"),
        (seat("coin " * 101), 1, "1 to 100 players, not 101"),
        ([Timid()], -1, "number of rounds"),
        ([Timid()], "10", "number of rounds"),
        ([Player()], 1, "wants_card is not defined in Player"),
    ],
)
def test_wrong_input_is_explained(players, rounds, reason):
    with pytest.raises(KartyError, match=reason):
        Game().play(players, rounds)


@pytest.mark.parametrize("limit", [-1, 101, "17", 16.5, True])
def test_a_wrong_limit_is_refused(limit):
    with pytest.raises(KartyError, match="limit must be a whole number"):
        LimitPlayer(limit)


def test_a_fault_names_the_line_the_position_and_the_game():
    with pytest.raises(StrategyError) as raised:
        Game(seed=3).play([Timid("14")])
    for part in ("Timid raised TypeError", "test_game.py, line", "seat 0 of 1", "0 of seed 3"):
        assert part in str(raised.value)
