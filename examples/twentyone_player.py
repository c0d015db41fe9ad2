"""A new player for Oczko and Blackjack.

python examples/twentyone_player.py
karty simulate oczko examples/twentyone_player.py limit:17
"""

from karty.twentyone import OCZKO, Game, LimitPlayer, Player, View


class Gambler(Player):
    """Catches up with the best total on the table, then draws while most cards are safe."""

    def wants_card(self, view: View) -> bool:
        if view.total < view.best_so_far:
            return True  # Standing would lose for certain.
        is_last = len(view.earlier_totals) == view.seats - 1
        if is_last and view.total > view.best_so_far:
            return False  # Standing wins for certain.
        safe = [card for card in view.unseen if view.total + card.pips <= 21]
        return len(safe) > 0.45 * len(view.unseen)


if __name__ == "__main__":
    points = Game(OCZKO, seed=1).play([LimitPlayer(17), Gambler()], rounds=2000)
    for player, scored in points.items():
        print(f"{player}: {scored} points")
