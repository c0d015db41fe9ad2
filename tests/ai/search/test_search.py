"""Sampling, analysis and the expert."""

import random
from collections import Counter

import pytest

import karty
from karty.ai.search.belief import hidden_pools
from karty.core.streams import Stream
from karty.makao import Card, ExpertStrategy, Rules, State, analyse, sample_state
from tests.catalogue.test_every_game import with_hidden_cards_shuffled
from tests.makao.tables import random_table


def positions(rules, seats, seed, every=7):
    """Random play with many passes, so that the stock is often reshuffled."""
    state, rng = State.deal(seats, rules, seed), random.Random(seed)
    for step in range(400):
        if state.is_over:
            return
        if step % every == 0:
            yield state
        state.apply(rng.choice(state.legal_actions()))


def cards(state):
    return Counter([*state.stock, *[card for hand in state.hands for card in hand]])


@pytest.mark.parametrize("seed", range(25))
def test_a_sampled_state_looks_the_same_to_its_seat(seed):
    for state in positions(*random_table(seed), seed):
        rng = Stream(seed)
        view = state.view(state.seat, rng)
        sampled = sample_state(view)
        assert sampled.view(state.seat, rng) == view
        assert cards(sampled) == cards(state)
        assert sampled.legal_actions() == state.legal_actions()


@pytest.mark.parametrize("decks", [1, 2])
def test_only_cards_that_went_back_are_sampled_into_a_reshuffled_stock(decks):
    checked = 0
    for seed in range(12):
        for state in positions(Rules(decks=decks, jokers=decks - 1), 3, seed):
            view = state.view(state.seat, Stream(seed))
            if went_back := [event.cards for event in view.history if event.kind == "reshuffle"]:
                assert Counter(sample_state(view).stock) <= Counter(went_back[-1])
                checked += 1
    assert checked > 50


@pytest.mark.parametrize("seed", range(8))
def test_with_one_deck_the_true_deal_is_always_possible(seed):
    for state in positions(Rules(), 4, seed):
        for pool in hidden_pools(state.view(state.seat)):
            truly = Counter(
                seat
                for seat, hand in enumerate(state.hands)
                for card in hand
                if card.code in pool.cards
            )
            assert truly == Counter(slot.seat for slot in pool.slots)


def test_buried_cards_stay_at_the_bottom():
    state = next(
        each for seed in range(99) if len((each := State.deal(2, seed=seed)).view(0).history) > 3
    )
    assert sample_state(state.view(0)).stock[-3:] == state.stock[-3:]


def test_a_pass_makes_fitting_cards_unlikely():
    stock = "6C 7C 8C 9C 10C 6D 7D 8D 6H 7H 8H 9H"
    state = State.from_position(["2S 3S", "9D"], "5H", stock, seat=1)
    state.apply("pass")
    view = state.view(0)
    hearts = sum(sample_state(view).hands[1][0].suit == "H" for _ in range(300))
    assert hearts < 15  # It would be 92 without the pass.


@pytest.mark.parametrize("seed", range(8))
def test_the_expert_cannot_peek(seed):
    expert = ExpertStrategy(40)
    for state in positions(*random_table(seed), seed, every=23):
        seat = state.seat
        twin = with_hidden_cards_shuffled(state, seat, random.Random(seed))
        assert expert.choose(twin.view(seat, Stream(5))) == expert.choose(
            state.view(seat, Stream(5))
        )


def test_analysis_finds_a_certain_win():
    state = State.from_position(["7H 7S", "9C"], "5H", "5D 6D 9H 9S 8D 8C")
    best, other = analyse(state.view(0), 2000)
    assert (best.action, best.move, best.chance) == ("7H", ("7H", "7S"), 1)
    assert other.action == "pass"
    assert 0 < best.error < other.error < 0.02


def test_analysis_gives_a_chance_that_can_be_counted():
    # The rival holds the 9♥ and goes out, or the 9♣ and is stuck; then the 8♥ wins.
    state = State.from_position(["7H 8H", "9C"], "5H", "9H", Rules(play_drawn=False))
    chances = {each.action: each for each in analyse(state.view(0), 9000)}
    assert chances["7H"].chance == pytest.approx(0.5, abs=4 * chances["7H"].error)


@pytest.mark.parametrize("seed", range(6))
def test_every_move_that_analysis_names_is_legal(seed):
    for state in positions(*random_table(seed), seed, every=61):
        estimates = analyse(state.view(state.seat), 100)
        assert sorted(each.action for each in estimates) == sorted(state.legal_actions())
        for estimate in estimates:
            state.copy().apply_move(estimate.move)


def test_the_expert_beats_the_heuristic_and_is_reproducible():
    first = karty.simulate("makao", ["expert:300", "heuristic"], 250, seed=1, jobs=1)
    assert first.players[0].rate > 0.5
    again = [karty.simulate("makao", ["expert:20", "random"], 5, seed=1).tally for _ in range(2)]
    assert again[0] == again[1]


@pytest.mark.parametrize(("rivals", "least"), [(1, 0.75), (3, 0.42)])
def test_the_heuristic_keeps_its_strength(rivals, least):
    players = ["heuristic", *["random"] * rivals]
    assert (
        karty.simulate("makao", players, 50_000, seed=1, engine="compiled").players[0].low > least
    )


def test_search_names_what_it_cannot_do():
    class Seven(Card):
        def can_join(self, previous, effect=None):
            return True

    with pytest.raises(karty.KartyError, match="seat on turn"):
        analyse(State.deal(2).view(1))
    with pytest.raises(karty.KartyError, match="custom card class Seven"):
        analyse(State.deal(2, Rules(cards={"7": Seven})).view(0))
