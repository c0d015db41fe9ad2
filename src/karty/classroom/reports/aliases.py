"""This module makes up the aliases under which a ranking can be shown to the class."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from itertools import count

_COLOURS = (
    "Amber Azure Black Blue Bronze Coral Golden Green Grey Indigo Ivory Jade Olive Red Silver White"
)
_ANIMALS = (
    "Badger Beaver Bison Boar Crane Deer Eagle Elk Falcon Ferret Finch Fox Hare Hawk Heron Lark "
    "Lynx Magpie Marten Mole Newt Otter Owl Pike Raven Robin Seal Stork Swan Trout Wolf Wren"
)


def aliases_for(names: Iterable[str], seed: int, earlier: Mapping[str, str] = {}) -> dict[str, str]:
    """Return a unique alias, such as "Amber Fox", for each name. The `earlier` aliases are kept.

    New aliases are derived from the seed, which students are never shown.
    """
    pairs = [f"{colour} {animal}" for colour in _COLOURS.split() for animal in _ANIMALS.split()]
    taken = {alias: name for name, alias in earlier.items()}
    for name in sorted(set(names) - earlier.keys()):
        first = int.from_bytes(blake2b(f"{seed} {name}".encode(), digest_size=4).digest()) % len(
            pairs
        )
        for place in count(first):
            lap = (place - first) // len(pairs)
            alias = pairs[place % len(pairs)] + f" {lap + 1}" * bool(lap)
            if taken.setdefault(alias, name) == name:
                break
    return {name: alias for alias, name in taken.items()}
