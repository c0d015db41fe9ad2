from karty.makao import Strategy, legal_cards


class MyStrategy(Strategy):
    """Gets rid of as many cards as it can."""

    def best_move(self, cards, effect, top):
        moves = [[]]
        for first in legal_cards(cards, effect, top):
            others = list(cards)
            others.remove(first)
            moves.append([first, *legal_cards(others, effect, top, [first])])
        return max(moves, key=len)
