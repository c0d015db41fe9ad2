"""The search that users write: the speed of `play_out`, and the strength of the three-line bot.

The speed is taken on one core, in turns with a simulation, over all the choices of 30 games.
"""

import time
from statistics import median

import karty
from karty import makao, twentyone

GAMES_A_CALL = 500


def three_line_bot(game, views=None):
    class Search(game.StepwiseStrategy):
        def choose(self, view):
            if views is not None:
                views.append(view)
            actions = view.legal_actions()
            return max(actions, key=lambda action: game.play_out(view, action, GAMES_A_CALL))

    return Search


def measure(name, game, rival, simulated_games):
    views = []
    karty.simulate(name, [three_line_bot(game, views), rival], 30, seed=1, jobs=1)
    calls = [(view, action) for view in views for action in view.legal_actions()]

    def rates():
        started = time.perf_counter()
        for view, action in calls:
            game.play_out(view, action, GAMES_A_CALL)
        seconds = time.perf_counter() - started
        run = karty.simulate(name, [rival] * 2, simulated_games, 1, jobs=1, engine="compiled")
        return len(calls) * GAMES_A_CALL / seconds, run.games / run.seconds

    ours, simulated = map(median, zip(*[rates() for _ in range(5)], strict=True))
    print(f"{name}: {ours:,.0f} play-outs/s, {ours / simulated:.0%} of {simulated:,.0f} games/s")
    print(karty.simulate(name, [three_line_bot(game), rival], 4000, seed=20_000_003), end="\n\n")


if __name__ == "__main__":
    measure("makao", makao, "heuristic", 200_000)
    measure("oczko", twentyone, "optimal", 2_000_000)
