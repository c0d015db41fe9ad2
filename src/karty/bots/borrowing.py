"""This module detects, in play, when a user's strategy has a built-in player choose its move."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple

from karty.catalogue.definition import GameDefinition
from karty.core.cards import PlayingCard
from karty.core.match import Agent

OWN = "own"
"""The name recorded in place of a built-in player's when a strategy made the choice itself."""
MAIN_HOOKS = ("best_move", "choose", "wants_card", "chce_karte")
"""The names of the methods in which a strategy makes its main choice."""
_DECLINING_ACTIONS = ("pass", "stand")


class _BuiltInAnswer(NamedTuple):
    """A `_BuiltInAnswer` records one call of a built-in player's main hook, and the result."""

    player: str
    arguments: tuple[object, ...]
    answer: object


class BorrowingWatch:
    """A `BorrowingWatch` finds out whether a strategy copies its moves from a built-in player.

    To record the built-in players' answers, it patches their classes for the whole process.
    """

    def __init__(self, game: GameDefinition) -> None:
        """Patch the main hooks of the game's built-in bots, so that their answers are recorded."""
        self._answers: list[_BuiltInAnswer] = []
        self._is_inside_a_built_in = False
        classes = {each.make for each in game.built_ins if not each.interactive}
        hooks = [
            (kind, name, getattr(kind, name))
            for kind in classes
            for name in MAIN_HOOKS
            if hasattr(kind, name)
        ]
        for kind, name, hook in hooks:
            setattr(kind, name, self._with_recording(kind.__name__, hook))

    def decide(self, agent: Agent, view: Any) -> tuple[Sequence[str], str]:
        """Return the agent's move, and who chose it: the name of a built-in class, or `OWN`.

        The name is empty unless the main hook had a real choice to make.
        """
        self._answers.clear()
        move = agent.decide(view)
        is_forced = move[0] in _DECLINING_ACTIONS and len(view.legal_actions()) == 1
        if is_forced or agent.hook(view) not in MAIN_HOOKS:
            return move, ""
        followed = (each.player for each in self._answers if _was_followed(each, view, move))
        return move, next(followed, OWN)

    def _with_recording(self, player: str, hook: Callable[..., object]) -> Callable[..., object]:
        """Wrap a built-in player's hook so that it records its answers, except in nested calls."""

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
            self._answers.append(_BuiltInAnswer(player, (*arguments[1:], *keywords.values()), kept))
            return answer

        return recorded


def _was_followed(built_in: _BuiltInAnswer, view: Any, move: Sequence[str]) -> bool:
    """Return whether the move is what a built-in player answered for this very position.

    An answer for another position, as in a strategy's own play-outs, does not count.
    """
    if isinstance(built_in.answer, str):  # A stepwise player is given a view, and names an action.
        keys = [each.key for each in built_in.arguments if isinstance(each, type(view))]
        return built_in.answer == move[0] and view.key in keys
    position = getattr(view, "top", view)
    if not any(type(each) is type(position) and each == position for each in built_in.arguments):
        return False
    if isinstance(built_in.answer, list) and built_in.answer:
        cards = [str(card) for card in built_in.answer if isinstance(card, PlayingCard)]
        return cards == [action for action in move if ":" not in action]
    return bool(built_in.answer) == (move[0] not in _DECLINING_ACTIONS)
