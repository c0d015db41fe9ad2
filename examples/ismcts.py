"""Information-set Monte Carlo tree search (ISMCTS), written with public names alone.

Run: karty simulate makao examples/ismcts.py random -n 20
"""

from dataclasses import dataclass
from math import inf, log, sqrt

from karty.makao import Game, HeuristicStrategy, Player, StepwiseStrategy, sample_state


@dataclass
class Edge:
    """The results of one action in one information set, for the seat that takes it."""

    visits: int = 0
    wins: int = 0

    def upper_bound(self, all_visits):
        """UCB1: an action is worth a try if it wins often, or has seldom been tried."""
        if not self.visits:
            return inf
        return self.wins / self.visits + 0.7 * sqrt(log(all_visits) / self.visits)


class TreeSearch(StepwiseStrategy):
    iterations = 100

    def choose(self, view):
        if len(actions := view.legal_actions()) == 1:
            return actions[0]
        game = Game(view.rules, seed=view.rng.randrange(2**32))
        players = [Player("", HeuristicStrategy()) for _ in view.hand_sizes]
        tree = {}  # The edges of each information set, by its key and then by action.
        for _ in range(self.iterations):
            state = sample_state(view)
            path = descend(tree, state)
            winner = game.play(players, state).winner
            for seat, edge in path:
                edge.visits += 1
                edge.wins += winner is players[seat]
        return max(actions, key=lambda action: tree[view.key][action].visits)


def descend(tree, state):
    """Play `state` down the tree until a new node is added. Return each seat and edge taken."""
    path, is_known = [], True
    while is_known and not state.is_over:
        # A seat decides by what it knows, so states that look alike to it share one node.
        key = state.view(state.seat).key
        is_known = key in tree
        edges = tree.setdefault(key, {action: Edge() for action in state.legal_actions()})
        visits = sum(edge.visits for edge in edges.values())
        action = max(edges, key=lambda action: edges[action].upper_bound(visits))
        path.append((state.seat, edges[action]))
        state.apply(action)
    return path
