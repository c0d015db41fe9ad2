"""This module describes an effect by the five fields that the exercise asks for."""

from typing import NamedTuple, Self

from karty.makao import Effect


class EffectFields(NamedTuple):
    """`EffectFields` are the values that a trial gives to one of the student's effects.

    >>> EffectFields(draw=2).code("effect")
    'effect = Effect(); effect.draw = 2'
    """

    draw: int = 0
    wait: int = 0
    whos_next: int = 1
    rank: str | None = None
    suit: str | None = None

    @classmethod
    def of(cls, effect: Effect) -> Self:
        """Return the fields of one of karty's own effects."""
        rank, suit = (demand and str(demand) for demand in (effect.rank, effect.suit))
        return cls(effect.draw, effect.wait, effect.whos_next, rank, suit)

    @property
    def given(self) -> dict[str, object]:
        """Return the fields that differ from those of an empty effect."""
        usual = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != usual[name]}

    @property
    def kind(self) -> str:
        """Return the name of the field that decides what fits, or "nothing"."""
        deciding = (name for name in ("wait", "draw", "rank", "suit") if getattr(self, name))
        return next(deciding, "nothing")

    def code(self, variable: str) -> str:
        """Return the statements that put such an effect into this variable."""
        settings = (f"{variable}.{name} = {value!r}" for name, value in self.given.items())
        return "; ".join([f"{variable} = Effect()", *settings])

    def __str__(self) -> str:
        """Return the effect in short, as in `Effect(draw=2)`."""
        return f"Effect({', '.join(f'{name}={value!r}' for name, value in self.given.items())})"


def fields_of(variable: str) -> list[str]:
    """Return the code that reads each of the five fields of the effect in this variable."""
    return [f"{variable}.{name}" for name in EffectFields._fields]
