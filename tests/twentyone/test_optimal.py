"""The optimal player: its answers from a view, and that no limit does better in its seat."""

import pytest

from karty.compiled.batch import KernelBatch
from karty.twentyone import BLACKJACK, OCZKO, LimitPlayer, OptimalPlayer, Rules, solve
from karty.twentyone.solver.chart import charts
from tests.twentyone.tables import GAME, SOFT_BLACKJACK, seat, view_of


def with_limit(seats, place, limit):
    return [LimitPlayer(limit) if each == place else OptimalPlayer() for each in range(seats)]


def lead(rates, place):
    return rates[place] - (sum(rates) - rates[place]) / (len(rates) - 1)


@pytest.mark.parametrize(
    ("hand", "earlier", "seats", "takes"),
    [
        ("", [], 1, False),
        ("", [], 2, True),
        ("", [], 100, True),
        ("", ["10H 9H 8H"], 2, False),  # The rival is past 21, so 0 wins.
        ("", [""], 2, True),  # A tie on 0 is no lead.
        ("10S 8S", ["10H 9H"], 2, True),
        ("10S 8S", ["10H 7H"], 2, False),
        ("10S 9S", ["10H 9H"], 2, False),
        ("10S 10C", ["10H AH"], 2, False),  # No card can help, and none can harm.
        ("10S 7S", ["10H 6H", "10C 9C"], 3, True),
        ("10S 8S", [], 12, True),
        ("3S", [""] * 99, 100, False),
    ],
)
def test_answers_from_a_view_alone(hand, earlier, seats, takes):
    assert OptimalPlayer().wants_card(view_of(hand, earlier, seats)) is takes


def test_with_two_seats_it_counts_the_very_cards():
    # Both are ties on 16, but the second has used up the small cards that could win it.
    assert OptimalPlayer().wants_card(view_of("10S 6S", ["9H 7H"], 2))
    assert not OptimalPlayer().wants_card(view_of("2S 2H 3S 4S 5S", ["2C 2D 3C 4C 5C"], 2))


@pytest.mark.parametrize("rules", [OCZKO, BLACKJACK, SOFT_BLACKJACK, Rules(open_cards=False)])
def test_no_limit_does_better_at_two_seats(rules):
    def exact_lead(players, place):
        return lead([odds.rate for odds in solve(rules, players)], place)

    for place in range(2 if rules.open_cards else 1):
        usual = exact_lead(seat("optimal optimal"), place)
        for limit in range(15, 20):
            assert exact_lead(with_limit(2, place, limit), place) <= usual + 1e-6


@pytest.mark.parametrize("rules", [OCZKO, BLACKJACK])
@pytest.mark.parametrize(("seats", "place"), [(3, 0), (3, 1), (5, 4)])
def test_no_limit_does_better_at_more_seats(rules, seats, place):
    def simulated_lead(players, rounds=150_000):
        tally = GAME.compiler.kernel(rules, players).play(
            KernelBatch(8, range(rounds), shuffled=False)
        )
        return lead([sum(wins) / rounds for wins in tally.wins], place)

    best = max(simulated_lead(with_limit(seats, place, limit)) for limit in range(16, 21))
    assert best <= simulated_lead(seat("optimal " * seats)) + 0.003


def test_the_chart_of_a_tabulated_player_is_its_own_answers():
    players = seat("chaser chaser chaser")
    for place, chart in enumerate(charts(OCZKO, players)):
        assert list(chart) == ([None, 0, *range(2, 22)] if place else [None])
        for best, row in chart.items():
            totals = (0, *range(2, 22))
            assert row == {n: players[place].wants_card_at(n, best or 0, place) for n in totals}


def test_the_chart_gives_a_share_where_the_totals_do_not_settle_it():
    coin, optimal = charts(OCZKO, seat("random optimal"))
    assert (coin[None][20], coin[None][21]) == (0.5, 0)
    assert (optimal[16][15], optimal[16][17], optimal[None][0], optimal[0][0]) == (1, 0, 0, 1)
    assert 0.5 < optimal[16][16] < 1
