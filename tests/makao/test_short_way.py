"""A plain `Player` is spared some steps that a subclass is not, and must play the same game."""

import pytest

from karty.makao import Game, Player, Strategy, legal_cards
from tests.makao.tables import random_table


class Fickle(Strategy):
    """Gives every kind of answer, and notes all that it is shown."""

    def __init__(self, shown):
        self.shown = shown

    def pick(self, cards, choices):
        self.shown.append((list(cards), self.view._replace(rng=None)))
        return self.view.rng.choice(choices)

    def best_move(self, cards, effect, top):
        return self.pick(cards, [[], *([card] for card in legal_cards(cards, effect, top))])

    def play_drawn(self, card, effect, top):
        return self.pick([card], [True, False, card])

    def ask_rank(self, cards):
        return self.pick(cards, [None, "5", "10"])

    def ask_suit(self, cards):
        return self.pick(cards, "HDCS")


class Roundabout(Player):
    def play(self, top, effect):
        return super().play(top, effect)


@pytest.mark.parametrize("seed", range(40))
def test_the_short_way_asks_the_same_questions_and_ends_alike(seed):
    rules, seats = random_table(seed)

    def played_by(kind):
        shown = []
        players = [kind(str(seat), Fickle(shown)) for seat in range(seats)]
        result = Game(rules, seed).play(players)
        return shown, [(result.places[player], player.hand) for player in players], result.turns

    assert played_by(Player) == played_by(Roundabout)


def test_a_players_own_way_with_a_drawn_card_is_followed():
    class Hoarder(Player):
        kept = 0

        def play_drawn(self, card, top, effect):
            self.kept += 1
            return []

    players = [Hoarder(name, Fickle([])) for name in "AB"]
    Game(seed=1).play(players)
    assert all(player.kept for player in players)
