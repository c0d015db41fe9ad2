from karty.makao import Strategy


class MyStrategy(Strategy):
    """Plays the first card that fits."""

    def best_move(self, cards, effect, top):
        return [card for card in cards if card.can_follow(top, effect)][:1]
