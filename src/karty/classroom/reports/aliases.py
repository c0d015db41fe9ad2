"""This module makes up the aliases under which a ranking can be shown to the class."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from itertools import count

from karty.text.catalogues import catalogue
from karty.text.words import Words


def aliases_for(names: Iterable[str], seed: int, earlier: Mapping[str, str] = {}) -> dict[str, str]:
    """Return a unique alias, such as "Amber Fox", for each name. The `earlier` aliases are kept.

    New aliases are derived from the seed, which students are never shown.
    """
    pairs = [f"{colour} {animal}" for colour in _keys("colour") for animal in _keys("animal")]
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


def alias_in(alias: str, words: Words) -> str:
    """Return an alias in the language of `words`, such as "Bursztynowy Lis" for "Amber Fox"."""
    colour, animal, *lap = alias.split()
    pair = words.say(f"alias.animal.{animal}", colour=words.say(f"alias.colour.{colour}"))
    return " ".join([pair, *lap])


def _keys(table: str) -> list[str]:
    """Return the English colours or animals, in the order of the catalogue `alias.toml`."""
    prefix = f"alias.{table}."
    return [
        code.removeprefix(prefix) for code in catalogue("en", "alias") if code.startswith(prefix)
    ]
