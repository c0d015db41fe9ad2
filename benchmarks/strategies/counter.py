# Counter, comprehensions, own demands, and two constructor parameters.
from collections import Counter

from karty.makao import Strategy, legal_cards


class Licznik(Strategy):
    def __init__(self, prog=2, kara=3):
        self.prog = prog  # attack when a rival has at most this many cards
        self.kara = kara  # the price of wasting a battle card

    def best_move(self, crds, e, top):
        legal = legal_cards(crds, e, top)
        if not legal:
            return []
        ranks = Counter(c.rank for c in crds)
        suits = Counter(c.suit for c in crds)
        rival = min(n for i, n in enumerate(self.view.hand_sizes) if i != self.view.seat and n > 0)

        def score(c):
            s = 2 * ranks[c.rank] + suits[c.suit]
            if c.effect.draw > 0:
                s += 10 if rival <= self.prog else -self.kara
            if c.rank == "Q":
                s -= 4
            return s

        first = max(legal, key=score)
        rest = sorted(
            (c for c in crds if c.rank == first.rank and c != first), key=lambda c: suits[c.suit]
        )
        return [first, *rest]

    def ask_suit(self, crds):
        return Counter(c.suit for c in crds).most_common(1)[0][0] if crds else "H"

    def ask_rank(self, crds):
        plain = Counter(c.rank for c in crds if c.rank in ("5", "6", "7", "8", "9", "10"))
        return plain.most_common(1)[0][0] if plain else None
