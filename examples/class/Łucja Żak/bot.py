from karty.makao import Strategy, legal_cards


class MyStrategy(Strategy):
    """Keeps its battle cards until a rival is close to going out."""

    def best_move(self, cards, effect, top):
        view = self.view
        rivals = [size for seat, size in enumerate(view.hand_sizes) if seat != view.seat]
        fitting = sorted(legal_cards(cards, effect, top), key=lambda card: card.effect.draw)
        return fitting[-1:] if min(rivals) <= 2 else fitting[:1]
