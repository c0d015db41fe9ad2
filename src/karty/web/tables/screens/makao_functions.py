"""This module backs the form in which a host chooses what each card does.

It also turns the host's choices into the text of the option `functions`.
"""

from dataclasses import asdict, fields
from itertools import groupby

from karty.core.errors import InputError
from karty.makao.cards.card import Card
from karty.makao.cards.faces import faces_for
from karty.makao.functions import HIGHEST_NUMBER, Function, FunctionEntry, read_entries
from karty.makao.rules import Rules
from karty.text.words import Words
from karty.web.limits import RefusalError
from karty.web.tables.protocol import CardChange, Json

_NAMES = [each.name for each in fields(Function)]


def form(rules: Rules, words: Words) -> Json:
    """Return the form's data: what each card does, and the functions that can be chosen.

    A function has one label or, if it takes a number, one label for each number from 1 on.
    """
    cards = {
        str(card): {
            "does": {name: int(value) for name, value in asdict(card.function).items() if value},
            "text": words.function(card.function),
        }
        for card in faces_for(rules)
    }
    choices = [
        {
            "name": name,
            "labels": [
                words.function(_function_text(name, n + 1))
                for n in range(HIGHEST_NUMBER.get(name, 1))
            ],
        }
        for name in _NAMES
    ]
    return {"cards": cards, "choices": choices}


def text_after(change: CardChange, rules: Rules, usual: Rules) -> str:
    """Return the text of the option `functions` after this change to a rank or a card.

    The text names only the cards whose function differs from the one that they have by default.
    """
    changed = [card for card in faces_for(rules) if change.cards in (card.rank, str(card))]
    if not changed or change.function not in _NAMES:
        raise RefusalError("no_function")
    bare = Rules(
        usual_functions=rules.usual_functions, queen=rules.queen, spade_king=rules.spade_king
    )
    entries: list[FunctionEntry] = []
    for _, group in groupby(faces_for(rules), key=lambda card: card.rank):
        wanted = {
            card: _changed_function(card.function, change) if card in changed else card.function
            for card in group
        }
        entries += _entries(wanted, bare)
    is_usual = set(entries) == set(read_entries(usual.functions))
    return usual.functions if is_usual else "; ".join(map(str, entries))


def _entries(wanted: dict[Card, Function], bare: Rules) -> list[FunctionEntry]:
    """Return the entries that give one rank's cards the `wanted` functions.

    A card that already has its function under the `bare` rules needs no entry. If every card needs
    the same entry, one entry covers the rank.
    """
    entries: list[FunctionEntry] = []
    for card, function in wanted.items():
        if function != Card.parse(str(card), bare).function:
            entries += read_entries(f"{card}: {function}")
    if len(entries) == len(wanted) and len(set(wanted.values())) == 1:
        return [entries[0]._replace(suit=None)]
    return entries


def _changed_function(function: Function, change: CardChange) -> Function:
    """Return a card's function after the change, dropping parts that conflict with the new one."""
    others = [
        _function_text(name, value)
        for name, value in asdict(function).items()
        if value and name != change.function
    ]
    if not change.value:
        return Function.parse(", ".join(others) or "none")
    new = _function_text(change.function, change.value)
    return Function.parse(
        ", ".join([new, *(each for each in others if _are_compatible(new, each))])
    )


def _are_compatible(one: str, other: str) -> bool:
    """Return whether one card can have both of these functions."""
    try:
        Function.parse(f"{one}, {other}")
    except InputError:
        return False
    return True


def _function_text(name: str, value: int) -> str:
    """Return a function as the option `functions` spells it, with its number if it takes one."""
    return f"{name} {value}" if name in HIGHEST_NUMBER else name.replace("_", " ")
