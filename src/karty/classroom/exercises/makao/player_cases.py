"""This module makes the trials of `Player`, whose strategy is a script."""

from collections.abc import Iterator

from karty.classroom.exercises.makao.effect_fields import EffectFields
from karty.classroom.exercises.makao.trial_maker import TrialMaker
from karty.classroom.exercises.makao.trials import HAND, CodeTrial, cards_in

_STRATEGY = "karty.Script(globals()).strategy()"
_TAKING = f"player = Player('Ala', {_STRATEGY}); player.take({cards_in(0)})"


class PlayerCases(TrialMaker):
    """`PlayerCases` makes the trials of a player's attributes and methods."""

    def new_players(self) -> list[CodeTrial]:
        """Return the trial of a new player's attributes."""
        code = f"strategy = {_STRATEGY}; player = Player('Ala', strategy)"
        labels = ["player.name", "player.strategy is strategy", "player.hand"]
        return [self._trial(code, labels=labels)]

    def taking(self) -> Iterator[CodeTrial]:
        """Yield the trials of `take`."""
        some, rule = self._some, self._book.part("separate")
        code = f"other = Player('Ola', {_STRATEGY}); {_TAKING}; other.hand"
        yield self._trial(code, some[:1], rule=rule)
        for count in (1, 2, 0):
            yield self._trial(_TAKING, some[:count], labels=[HAND])
            code = f"{_TAKING}; player.take({cards_in(1)})"
            yield self._trial(code, some[:count], some[-2:], labels=[HAND])

    def playing(self) -> Iterator[CodeTrial]:
        """Yield the trials of `play`, in which a script gives the strategy's answer."""
        # karty's own player would go on to make a demand, which here is left to the game's loop.
        other, *_, first, second, third, top = (str(c) for c in self._faces if not c.demands)
        hand = [first, second, third, other]
        seated = (
            "script = karty.Script(globals(), [{1}]); player = Player('Ala', script.strategy())"
        )
        for move in ([first], [], [second, first], [first, third, second]):
            effect = EffectFields(draw=0 if move else 2).code("effect")
            code = f"{seated}; player.take({cards_in(0)}); {effect}"
            code += "; played = player.play(card[{2}], effect)"
            yield self._trial(code, hand, move, top, labels=["played", HAND, "script.calls"])
        emptying = "player.strategy.best_move = lambda cards, effect, top: cards.clear() or []"
        code = f"{_TAKING}; {emptying}; player.play(card[{{1}}], Effect()); player.hand"
        yield self._trial(code, hand[:1], top, rule=self._book.part("copy"))
