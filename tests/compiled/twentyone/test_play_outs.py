"""Twenty-one's search for users, and the positions that it starts from."""

import pytest

import karty
from karty.twentyone import (
    BLACKJACK,
    OCZKO,
    CautiousPlayer,
    CoinPlayer,
    CountingPlayer,
    Game,
    LimitPlayer,
    OptimalPlayer,
    State,
    StepwiseStrategy,
    play_out,
    solve,
)

PLAYERS = {
    "optimal": OptimalPlayer,
    "counting": CountingPlayer,
    "cautious": CautiousPlayer,
    "coin": CoinPlayer,
    "limit:17": lambda: LimitPlayer(17),
}
SOFT = OCZKO.changed({"soft_aces": True, "persian_eye": True})


@pytest.mark.parametrize(
    ("rules", "names", "seat"),
    [
        (OCZKO, ["optimal", "optimal"], 0),
        (SOFT, ["counting", "limit:17"], 0),
        (BLACKJACK, ["limit:17", "cautious"], 1),
        (BLACKJACK, ["coin", "counting"], 1),
    ],
)
def test_the_share_before_the_first_card_is_the_exact_chance(rules, names, seat):
    exact = solve(rules, [PLAYERS[name]() for name in names])[seat].rate
    view = State.from_position([""] * (seat + 1), rules=rules, seats=2).view(seat)
    share = play_out(view, "take", 1_000_000, policy=names[seat], rivals=names[1 - seat])
    assert share == pytest.approx(exact, abs=0.002)


@pytest.mark.parametrize("action", ["take", "stand"])
@pytest.mark.parametrize("names", [["limit:17", "optimal"], ["coin", "counting", "cautious"]])
def test_the_share_in_the_middle_is_that_of_the_python_engine(names, action):
    hands, players, points = ["10H 4S", "9C 5D"], [PLAYERS[name]() for name in names], 0
    for seed in range(600):
        state = State.from_position(hands, seats=len(names), seed=seed)
        state.apply(action)
        points += Game(seed=seed).play(players, state=state)[players[1]]
    view = State.from_position(hands, seats=len(names)).view(1)
    share = play_out(view, action, 50_000, policy=names[1], rivals=names[:1] + names[2:])
    assert share == pytest.approx(points / 600, abs=0.07)


def test_a_known_chance_counts_the_cards_that_are_seen():
    # Of the 48 unseen cards, only the four twos and four jacks keep 19 from going bust.
    view = State.from_position(["10H 10S", "10C 9D"]).view(1)
    assert play_out(view, "take", 500_000) == pytest.approx(8 / 48, abs=0.002)
    assert play_out(view, "stand", 70) == 0


def test_the_three_line_bot_beats_a_limit_on_both_engines():
    class Search(StepwiseStrategy):
        def choose(self, view):
            return max(view.legal_actions(), key=lambda action: play_out(view, action, 500))

    python, compiled = (
        karty.simulate("oczko", [Search, "limit:17"], 1000, 1, engine=engine, jobs=1)
        for engine in ("python", "compiled")
    )
    assert python.tally == compiled.tally
    assert python.players[0].low > python.players[1].rate


def test_a_key_shows_only_what_the_seat_has_seen():
    def key(first, rules):
        return State.from_position([first, "9C"], rules=rules).view(1).key

    assert key("10H 8S", BLACKJACK) == key("2D", BLACKJACK) != key("2D", OCZKO)
    assert len({key("10H 8S", OCZKO), key("10H 8D", OCZKO), key("10H 8S", OCZKO)}) == 2


@pytest.mark.parametrize(
    ("hands", "more", "reason"),
    [
        (["10H 10S 5D 2C", ""], {}, "turn of seat 0 would have ended"),
        (["10H 10S 5D"], {"seats": 2}, "turn of seat 0 would have ended"),
        (["10H", "10H"], {}, "10H twice"),
        (["*"], {}, "without jokers"),
        ("10H", {}, "must be a list"),
        (["", ""], {"seats": 1}, "from 2 to 100"),
    ],
)
def test_an_impossible_position_is_refused(hands, more, reason):
    with pytest.raises(karty.KartyError, match=reason):
        State.from_position(hands, **more)


def test_an_earlier_seat_may_be_bust():
    state = State.from_position(["10H 10S 5D", "2C"], deck="AS")
    assert (state.view(1).earlier_totals, state.deck[0].rank, len(state.deck)) == ((25,), "A", 48)
