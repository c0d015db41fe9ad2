"""Where the public classes lay in karty 0.1.0, for imports that editors wrote, and for pickles."""

import sys

_MOVED = {
    "cards": ("card", "effect", "function_cards", "joker", "pack"),
    "engine": ("legality", "state", "view"),
    "players": ("player", "strategy"),
    "search": ("analysis", "sampling"),
    "console": ("human",),
}


def keep_first_layout() -> None:
    package = sys.modules["karty.makao"]
    for folder, names in _MOVED.items():
        for name in names:
            module = sys.modules[f"karty.makao.{name}"] = sys.modules[
                f"karty.makao.{folder}.{name}"
            ]
            setattr(package, name, module)
    for name in ("", ".expert", ".heuristic", ".random"):
        sys.modules[f"karty.makao.strategies{name}"] = package
