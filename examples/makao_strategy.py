"""A Makao strategy. Try: karty simulate makao examples/makao_strategy.py random"""

import karty
from karty.makao import Strategy, legal_cards


class Patient(Strategy):
    """Plays a whole rank at a time, and saves its battle cards until a rival is nearly out."""

    def best_move(self, cards, effect, top):
        fitting = legal_cards(cards, effect, top)
        if not fitting:
            return []
        view = self.view
        in_danger = any(
            0 < size <= 2 for seat, size in enumerate(view.hand_sizes) if seat != view.seat
        )
        pick = max if in_danger else min
        played = [pick(fitting, key=lambda card: card.effect.draw)]
        cards.remove(played[0])
        while further := legal_cards(cards, effect, top, played):
            played.append(further[0])
            cards.remove(further[0])
        return played


if __name__ == "__main__":
    print(karty.simulate("makao", [Patient(), "random"], games=1000, seed=1))
