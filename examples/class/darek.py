from karty.makao import Strategy, legal_cards


class MyStrategy(Strategy):
    """Plays its highest card. It is here to show a fault: at times no card fits."""

    def best_move(self, cards, effect, top):
        return max(legal_cards(cards, effect, top))
