"""This module runs a user's file or module, and makes the strategy that is defined in it."""

import importlib
import sys
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from karty.bots.faults import LoadError
from karty.bots.imports import SeatModules, withdraw_proxies
from karty.bots.parameters import (
    Parameters,
    Variant,
    check_read_through_self,
    parameters_text,
    split_parameters,
)
from karty.catalogue import GAMES
from karty.core.errors import InputError, public_name, quoted, unknown_name_error
from karty.core.referee import STRATEGY_FAULTS
from karty.core.tracebacks import at_place, describe_user_frames, error_summary, is_karty, line_in
from karty.core.translatable import joined
from karty.text.translation import translatable

_POLICY_CLASS_NAME = "Policy"
"""The class name of the strategies that `karty.env.as_player` returns, in every game."""


@dataclass(frozen=True)
class Recipe:
    """A `Recipe` holds a strategy class with its parameters, or a ready-made strategy object."""

    found: object
    """The strategy class or the strategy object."""
    parameters: Parameters = field(default_factory=dict)
    is_shared: bool = True
    """Whether other seats may use the same class, which must then stay as it is."""
    modules: tuple[object, ...] = ()
    """The module of a strategy file, and the dict of the user's other modules that it has run."""


def class_in_file(source: str, variant: str | None, base: type, modules: SeatModules) -> Recipe:
    """Run the text of a strategy file, and return a recipe for its subclass of `base`.

    `variant` may name the class and give its parameters, as in `Bot:attack=3`.
    """
    wanted = Variant.parse(variant)
    with _as_input_error("file", Path(modules.path).parent, file=modules.path):
        module = modules.run_main(source)
    found = _pick_strategy(module, modules.path, wanted.class_name, base)
    is_shared = found.__module__ != module.__name__
    recipe = Recipe(found, wanted.parameters, is_shared, (module, modules.loaded))
    weakref.finalize(recipe, sys.modules.pop, module.__name__, None).atexit = False
    return recipe


def strategy_of(recipe: Recipe) -> object:
    """Return the recipe's strategy. A file's module stays in `sys.modules` while that lives."""
    strategy = instance_of(recipe)
    with suppress(TypeError):  # The strategy's class may allow no weak reference.
        # The finaliser does nothing but keep the recipe alive for as long as the strategy.
        weakref.finalize(strategy, id, recipe).atexit = False
    return strategy


def class_in_module(name: str, variant: str, base: type) -> Recipe:
    """Import the module `name`, and return a recipe for the strategy that `variant` names.

    `base` is the game's base class for strategies.

    This is an ordinary import, from the libraries or the working folder, so all players that name
    the module share it.
    """
    wanted = Variant.parse(variant)
    withdraw_proxies()
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # It goes last, so that its files hide no library.
    with _as_input_error("module", Path(), name=name):
        module = importlib.import_module(name)
    found = _pick_strategy(module, name, wanted.class_name, base)
    return Recipe(found if isinstance(found, type) else copy(found), wanted.parameters)


def instance_of(recipe: Recipe) -> object:
    """Return the recipe's strategy object, or make one from its class and its parameters."""
    kind = recipe.found
    if not isinstance(kind, type):
        if recipe.parameters:
            raise InputError(translatable("fault.load.made_already", name=quoted(kind)))
        return kind
    arguments, attributes = split_parameters(kind, recipe.parameters)
    if attributes and recipe.is_shared:
        check_read_through_self(kind, attributes)
        kind = type(kind.__name__, (kind,), {"__module__": kind.__module__})
    for name, value in attributes.items():
        setattr(kind, name, value)
    step = "object_with" if arguments else "object"
    with _as_input_error(step, name=kind.__name__, arguments=parameters_text(arguments)):
        strategy = kind(**arguments)
    for name, value in attributes.items():
        if getattr(strategy, name) != value:
            blanks = {"name": name, "value": str(value), "kind": kind.__name__}
            raise InputError(translatable("fault.load.parameter_lost", **blanks))
    return strategy


@contextmanager
def _as_input_error(step: str, folder: Path | None = None, /, **blanks: str) -> Iterator[None]:
    """Turn an error in the user's code into a `LoadError` that begins with `fault.load.<step>`."""
    try:
        yield
    except STRATEGY_FAULTS as fault:
        if isinstance(fault, SyntaxError):
            cause, place = f"{type(fault).__name__}: {fault.msg}", str(fault.filename)
            if fault.lineno:
                place = joined(line_in(place, fault.lineno), f": {(fault.text or '').strip()}")
            frames = at_place(place)
        else:
            cause = joined(
                error_summary(fault), _name_clash_advice(fault, folder) if folder else ""
            )
            frames = describe_user_frames(fault)
        failure = translatable(f"fault.load.{step}", **blanks)
        raise LoadError(joined(failure, ": ", cause), frames) from fault


def _name_clash_advice(fault: BaseException, folder: Path) -> str:
    """Return advice if the error comes from the user's own module called `karty`, or else ""."""
    if isinstance(fault, ImportError | AttributeError) and "'karty" in str(fault):
        for code, file in (("own_file", "karty.py"), ("own_folder", "karty/__init__.py")):
            if (folder / file).is_file() and not is_karty(str((folder / file).resolve())):
                return translatable(f"fault.load.{code}")
    return ""


def _other_game_advice(module: ModuleType) -> str:
    """Return a sentence if the module, which has no strategy for this game, has one for another."""
    for kind in vars(module).values():
        if isinstance(kind, type) and kind.__module__ == module.__name__:
            for game in GAMES:
                if issubclass(kind, game.strategy_class):
                    return translatable(
                        "fault.load.other_game", name=kind.__name__, game=game.title
                    )
    return ""


def _pick_strategy(module: ModuleType, where: str, name: str | None, base: type) -> object:
    """Return the module's strategy class or object of this name or, with no name, its only one.

    `base` is the game's base class for strategies, and `where` names the module in messages.
    """
    members = vars(module).items()
    classes = {
        key: value
        for key, value in members
        if isinstance(value, type) and issubclass(value, base) and value is not base
    }
    objects = {key: value for key, value in members if issubclass(type(value), base)}
    if name is not None and (strategies := classes | objects):
        if name not in strategies:
            raise unknown_name_error(f"strategy class in {where}:", name, strategies)
        return strategies[name]
    own = [kind for kind in classes.values() if kind.__module__ == module.__name__]
    # A class that another one extends is not a candidate, and nor is any object but a policy.
    final: dict[object, str] = {
        kind: kind.__name__ for kind in own if not any(kind in other.__mro__[1:] for other in own)
    }
    final = final or {
        each: key for key, each in objects.items() if type(each).__name__ == _POLICY_CLASS_NAME
    }
    if not final:
        reason = translatable("fault.load.no_strategy", file=where, base=public_name(base))
        raise InputError(joined(reason, _other_game_advice(module)))
    if len(final) > 1:
        names = list(final.values())
        blanks = {"file": where, "names": ", ".join(names), "name": names[0]}
        raise InputError(translatable("fault.load.several", **blanks))
    return next(iter(final))
