"""A new function card: sevens are battle cards, and make the next player draw one."""

import karty
from karty.makao import Card, Effect, Rules


class Seven(Card):
    @property
    def effect(self):
        return Effect(draw=1)


if __name__ == "__main__":
    rules = Rules(cards={"7": Seven})
    print(karty.simulate("makao", ["heuristic", "random"], games=500, seed=1, rules=rules))
