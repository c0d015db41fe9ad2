"""The machinery behind `Strategy.view` is kept here. None of it is a rule of the game.

The Python engine sets the view before each question. The kernel sets none, since building a view is
slow and many strategies never read it. It gives a function that builds the view when it is read.
"""

from collections.abc import Callable
from inspect import getattr_static
from typing import TYPE_CHECKING

from karty.core.errors import KartyError
from karty.makao.engine.view import View

ViewSource = Callable[[], View | None]
"""A function that builds the view of the seat on turn, or returns None between games."""

_sources: dict[int, ViewSource] = {}
"""The source of each strategy at a compiled table, by `id`, since a strategy may be unhashable."""


class NoViewError(KartyError, AttributeError):
    """A strategy has read its view outside a game. `hasattr(self, "view")` is then false."""


class _LazyView:
    """This descriptor builds a strategy's view on first use, if no view has been set."""

    def __get__(self, strategy: "HasView | None", owner: type) -> View:
        """Build the strategy's view, store it and return it. Outside a game, raise an error."""
        source = _sources.get(id(strategy))
        if strategy is None or source is None or (view := source()) is None:
            raise NoViewError(
                f"{owner.__name__} has no view, since it is not in a Game. "
                "In a test, set one: strategy.view = state.view(0)."
            )
        set_view(strategy, view)
        return view


class HasView:
    """`HasView` gives a strategy its `view` attribute."""

    if TYPE_CHECKING:
        view: View
    else:
        view = _LazyView()

    def __getstate__(self) -> object:
        """Build the view before the strategy is copied, so that the copy keeps this position."""
        hasattr(self, "view")
        return super().__getstate__()


def set_view(strategy: HasView, view: View) -> None:
    """Set a strategy's view, also if it is a frozen dataclass, which would refuse `setattr`."""
    vars(strategy)["view"] = view


def attach_view_source(strategy: HasView, source: ViewSource) -> None:
    """Have `source` build the strategy's view whenever it is read while none is set."""
    _sources[id(strategy)] = source


def detach_view_source(strategy: HasView) -> None:
    """Stop building this strategy's view lazily, when it leaves a compiled table."""
    _sources.pop(id(strategy), None)


def has_lazy_view(strategy: HasView) -> bool:
    """Return whether the view can be built lazily. A `view` in the user's class prevents that."""
    return isinstance(getattr_static(type(strategy), "view"), _LazyView)
