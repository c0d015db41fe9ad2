"""Faults that other programs of this kind have shipped."""

from collections import Counter

import pytest

from karty import IllegalMoveError, StrategyError
from karty.makao import Deck, Game, Player, RandomStrategy, Rules, State, Strategy


def after(actions, hands, top, stock="", **rules):
    state = State.from_position(hands, top, stock, Rules(**rules))
    for action in actions.split():
        state.apply(action)
    return state


def sizes(state):
    return [len(hand) for hand in state.hands]


def test_cards_rejected_as_first_card_go_under_the_stock():
    with_rejects = 0
    for seed in range(30):
        state = State.deal(4, Rules(jokers=2), seed)
        buried = [event.cards[0] for event in state.view(0).history if event.kind == "bury"]
        assert state.stock[len(state.stock) - len(buried) :] == buried
        assert sum(sizes(state)) + len(state.stock) + len(state.pile) == 54
        with_rejects += bool(buried)
    assert with_rejects > 10


@pytest.mark.parametrize("stock", ["2C 3C", ""], ids=["draw", "reshuffle"])
def test_a_demand_outlives_a_draw_and_a_reshuffle(stock):
    state = after("JH ask:9 pass", ["JH 9C", "5D 6D", "9S 7H"], "5H", stock)
    if state.seat == 1:
        state.apply("end")
    assert (state.seat, state.effect.rank) == (2, "9")
    assert state.legal_actions() == ["9S", "pass"]


def test_a_penalty_is_paid_once():
    state = after("3H pass pass", ["3H 9C", "5D", "6D"], "5H", "7C 8C 10C 6S 7S 8S")
    assert sizes(state) == [1, 4, 2]
    assert state.effect.draw == 0


def test_a_finished_player_gets_no_turn_and_is_not_attacked():
    hands = ["7H", "8H KS 9D", "8S 2S 9C"]
    state = after("7H 8H 8S", hands, "5H", "5C 6C 7C 8C 10C 5D 6D", play_on=True)
    assert (state.out, state.seat) == ([0], 1)
    state.apply("KS")
    assert state.seat == 2
    state.apply("2S")
    assert (state.seat, state.effect.draw, sizes(state)) == (1, 7, [0, 1, 1])


def test_an_ace_goes_on_an_ace():
    state = after("AH ask:C", ["AH 5D", "AS 6D"], "5H")
    assert state.legal_actions() == ["AS", "pass"]


@pytest.mark.parametrize(("rule", "moves_next"), [("back", 0), ("back-resume", 1), ("forward", 0)])
def test_the_spade_king_with_two_players(rule, moves_next):
    state = after("KS pass", ["KS 5D", "6D"], "5S", "5C 6C 7C 8C 9C 10C", spade_king=rule)
    assert (sizes(state), state.seat) == ([1, 6], moves_next)


def test_the_spade_king_when_three_become_two():
    state = after("KS pass", ["KS", "6D", "7D"], "5S", "5C 6C 7C 8C 9C 10C", play_on=True)
    assert (sizes(state), state.out, state.seat) == ([0, 1, 6], [0], 1)


def test_a_two_deck_shuffle_is_uniform():
    shuffles, counts = 1500, Counter()
    for seed in range(shuffles):
        deck = Deck.generate(Rules(decks=2))
        deck.shuffle(seed)
        counts.update((card.code, place // 13) for place, card in enumerate(deck))
    expected = shuffles * 2 / 8
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    freedom = 51 * 7
    assert len(counts) == 52 * 8
    assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


def test_a_bot_that_ignores_the_top_card_is_stopped():
    class Cheat(Strategy):
        def best_move(self, cards, effect, top):
            return cards[:1]

    with pytest.raises(StrategyError, match=r"Cheat played an illegal move: .* does not fit"):
        Game(seed=1).play([Player("Cheat", Cheat()), Player("Ola", RandomStrategy())])


def test_a_refusal_explains_itself_and_changes_nothing():
    state = after("KH", ["KH 5D", "7C 2H"], "5H")
    before = (state.hands, state.effect, state.seat, state.log)
    with pytest.raises(IllegalMoveError) as refused:
        state.apply("7C")
    assert str(refused.value) == (
        "7♣ does not fit: you face a penalty of 5 cards, and only 2♥, 3♥, K♥ or K♠ can answer it"
    )
    assert (state.hands, state.effect, state.seat, state.log) == before
