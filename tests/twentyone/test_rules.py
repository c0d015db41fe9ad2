"""Cards, totals, the dealer, the flow of a round, and what a seat sees."""

import pytest

from karty import IllegalMoveError, KartyError, NotationError
from karty.twentyone import BLACKJACK, OCZKO, Card, Dealer, Deck, Rules
from karty.twentyone.cards import total_of
from karty.twentyone.state import State
from tests.twentyone.tables import cards, seat, view_of

SOFT, PERSIAN = Rules(soft_aces=True), Rules(persian_eye=True)


class Stacked:
    """Puts the named cards on top."""

    def __init__(self, top):
        self.top = top.split()

    def shuffle(self, deck):
        deck.sort(key=lambda card: self.top.index(str(card)) if str(card) in self.top else 99)


def played(top, actions, seats=2, rules=OCZKO):
    state = State(rules, seats, Stacked(top))
    for action in actions.split():
        state.apply(action)
    return state


def test_pips():
    assert [card.pips for card in cards("2H 10S JD QC KS AH")] == [2, 10, 2, 3, 4, 11]
    assert [card.pips for card in cards("JD QC KS AH", BLACKJACK)] == [10, 10, 10, 11]
    assert sum(card.pips for card in Deck.generate()) == 296
    with pytest.raises(NotationError, match="without jokers"):
        Card.parse("*")


@pytest.mark.parametrize(
    ("rules", "hand", "total"),
    [
        (OCZKO, "AH AS", 22),
        (SOFT, "AH 5S 10S", 16),
        (SOFT, "AH AS", 12),
        (SOFT, "AH AS 10S", 12),
        (SOFT, "AH 10H 10S 2S", 23),
        (PERSIAN, "AH AS", 21),
        (PERSIAN, "AH AS 2S", 24),
        (Rules(soft_aces=True, persian_eye=True), "AH AS 2S", 14),
    ],
)
def test_totals(rules, hand, total):
    assert total_of(cards(hand, rules), rules) == total


def test_the_dealer_deals_each_card_once_and_collects_them():
    dealer = Dealer()
    dealer.shuffle(seed=4)
    promised = list(dealer.deck)
    assert [dealer.deal() for _ in range(52)] == promised != sorted(promised)
    assert sorted(promised) == list(Deck.generate())
    with pytest.raises(KartyError, match="deck is empty"):
        dealer.deal()
    dealer.collect()
    assert dealer.cards_left == 52


@pytest.mark.parametrize(
    ("top", "actions", "scores"),
    [
        ("9H 10H", "take stand take stand", (0, 1)),
        ("9H 9S", "take stand take stand", (1, 1)),
        ("", "stand stand", (1, 1)),
        ("AH AS", "take take stand", (0, 1)),
        ("AH AS AC AD", "take take take take", (0, 0)),
        ("AH 10S 2C", "take take take stand", (0, 1)),  # Still asked at 21.
    ],
)
def test_who_scores(top, actions, scores):
    state = played(top, actions)
    assert state.is_over
    assert state.outcome().scores == scores


def test_nobody_is_asked_once_the_deck_is_empty():
    state = played("", "take " * 52, seats=30)
    assert state.is_over
    assert state.outcome().decisions == 52
    # Twelve seats passed 21; the next keeps the last card, and later ones have 0.
    assert state.hands[12:] == [cards("AS")] + [()] * 17
    assert state.outcome().scores == (0,) * 12 + (1,) + (0,) * 17
    with pytest.raises(IllegalMoveError):
        state.apply("take")


def test_open_cards_show_earlier_seats_and_closed_cards_do_not():
    moves = "AH AS 9C 5D", "take take take stand take", 3
    view = played(*moves).view(2)
    assert (view.total, view.earlier_totals, view.best_so_far) == (5, (22, 9), 9)
    assert set(view.unseen) == set(Deck.generate()) - set(cards("AH AS 9C 5D"))
    view = played(*moves, BLACKJACK).view(2)
    assert (view.earlier_hands, view.earlier_totals, view.best_so_far) == ((), (), 0)
    assert len(view.unseen) == 51


@pytest.mark.parametrize(
    ("name", "hand", "earlier", "takes"),
    [
        ("limit:15", "10H 4H", [], True),
        ("limit:15", "10H 5H", [], False),
        ("croupier", "10H 6H", [], True),
        ("croupier", "10H 7H", [], False),
        ("counting", "10H 5H", [], True),
        ("counting", "10H 6H", [], False),
        ("counting", "10H 6H", ["AH AS", "AC AD", "10S 10C"], True),
        ("cautious", "10H", [], True),
        ("cautious", "9H 2H", [], False),
        ("cautious", "9H 2H", ["AH AS", "AC AD"], True),
        ("random", "10H AH", [], False),
        ("sleeper", "", [], False),
    ],
)
def test_built_in_players(name, hand, earlier, takes):
    assert seat(name)[0].wants_card(view_of(hand, earlier, 4)) is takes
