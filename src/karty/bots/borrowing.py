"""Noticing, in play, when a user's strategy lets a built-in player choose its move."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple

from karty.catalogue.definition import GameDefinition
from karty.core.cards import PlayingCard
from karty.core.match import Agent

OWN = "own"
"""Stands in place of a built-in player's name, for a choice that the strategy made itself."""
MAIN_HOOKS = ("best_move", "wants_card", "chce_karte")
_DECLINING = ("pass", "stand")


class _Advice(NamedTuple):
    """One answer of a built-in player."""

    player: str
    arguments: tuple[object, ...]
    answer: object


class BorrowingWatch:
    """Records what the built-in players answer. It changes their classes, for the whole process."""

    def __init__(self, game: GameDefinition) -> None:
        self._advice: list[_Advice] = []
        self._is_inside_a_built_in = False
        classes = {each.make for each in game.built_ins if not each.interactive}
        hooks = [
            (kind, name, getattr(kind, name))
            for kind in classes
            for name in MAIN_HOOKS
            if hasattr(kind, name)
        ]
        for kind, name, hook in hooks:
            setattr(kind, name, self._recording(kind.__name__, hook))

    def decide(self, agent: Agent, view: Any) -> tuple[Sequence[str], str]:
        """Return the agent's move, and who chose it: a built-in class or `OWN`.

        The name is empty unless the main hook had a real choice to make.
        """
        self._advice.clear()
        move = agent.decide(view)
        is_forced = move[0] in _DECLINING and len(view.legal_actions()) == 1
        if is_forced or agent.hook(view) not in MAIN_HOOKS:
            return move, ""
        followed = (each.player for each in self._advice if _was_followed(each, view, move))
        return move, next(followed, OWN)

    def _recording(self, player: str, hook: Callable[..., object]) -> Callable[..., object]:
        @wraps(hook)
        def recorded(*arguments: object, **keywords: object) -> object:
            if self._is_inside_a_built_in:
                return hook(*arguments, **keywords)
            self._is_inside_a_built_in = True
            try:
                answer = hook(*arguments, **keywords)
            finally:
                self._is_inside_a_built_in = False
            kept = answer.copy() if isinstance(answer, list) else answer
            self._advice.append(_Advice(player, (*arguments[1:], *keywords.values()), kept))
            return answer

        return recorded


def _was_followed(advice: _Advice, view: Any, move: Sequence[str]) -> bool:
    """Advice on another position, as in a strategy's own play-outs, does not count."""
    position = getattr(view, "top", view)
    if not any(type(each) is type(position) and each == position for each in advice.arguments):
        return False
    if isinstance(advice.answer, list) and advice.answer:
        cards = [str(card) for card in advice.answer if isinstance(card, PlayingCard)]
        return cards == [action for action in move if ":" not in action]
    return bool(advice.answer) == (move[0] not in _DECLINING)
