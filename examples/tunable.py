"""A Makao strategy with numbers to tune: karty tune makao examples/tunable.py attack=0..6"""

from karty.makao import Strategy, legal_cards


class Tunable(Strategy):
    def __init__(self, attack=2, battle=1.0, wild=1.0, jack=1.0):
        self.attack = attack  # Attack a rival who has at most so many cards.
        self.battle, self.wild, self.jack = battle, wild, jack  # What each is worth keeping.

    def best_move(self, cards, effect, top):
        fitting = legal_cards(cards, effect, top)
        if not fitting:
            return []
        ranks, suits = [card.rank for card in cards], [card.suit for card in cards]
        sizes = [size for seat, size in enumerate(self.view.hand_sizes) if seat != self.view.seat]
        battle = -5 if min(sizes) <= self.attack else self.battle

        def worth_keeping(card):
            strength = (
                battle * card.is_battle + self.wild * card.is_wild + self.jack * card.asks_rank
            )
            return strength + ranks.count(card.rank) - suits.count(card.suit) / 4

        first = min(fitting, key=worth_keeping)
        cards.remove(first)
        rest = [card for card in cards if card.rank == first.rank]
        return [first, *sorted(rest, key=lambda card: suits.count(card.suit))]
