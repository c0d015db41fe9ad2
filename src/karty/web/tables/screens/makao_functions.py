"""This module backs the form in which a host chooses what each card does.

It also turns the host's choices into the values of options.
"""

from dataclasses import asdict, fields
from itertools import groupby, product

from karty.core.cards import SUITS
from karty.core.errors import InputError
from karty.core.options import Value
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
            "text": words.function(card.function or _cancelling(card)),
            "is_special": bool(card.function or card.effect.cancels),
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


def options_after(change: CardChange, rules: Rules, usual: Rules) -> dict[str, Value]:
    """Return the option values that make this change to a rank or a card.

    What `queen` or `spade_king` can say is said there, so that no option contradicts its cards.
    The text of `functions` names only the cards that the other options leave wrong.
    """
    changed = [card for card in faces_for(rules) if change.cards in (card.rank, str(card))]
    if not changed or change.function not in _NAMES:
        raise RefusalError("no_function")
    wanted = {card: card.function for card in faces_for(rules)}
    wanted |= {card: _changed_function(card.function, change) for card in changed}
    # The current values come first, so that they stay unless others fit more cards.
    candidates = [
        Rules(usual_functions=rules.usual_functions, queen=queen, spade_king=spade_king)
        for queen, spade_king in product(
            [rules.queen, "wild", "plain"], [rules.spade_king, "back", "forward"]
        )
    ]
    of_rank = {card: wanted[card] for card in wanted if card.rank is changed[0].rank}
    bare = min(candidates, key=lambda each: len(_differing(of_rank, each)))
    entries = _entries(wanted, bare)
    is_usual = set(entries) == set(read_entries(usual.functions))
    functions = usual.functions if is_usual else "; ".join(map(str, entries))
    return {"functions": functions, "queen": bare.queen, "spade_king": bare.spade_king}


def _cancelling(card: Card) -> str:
    """Return the name of what a card with no function does. A five or a king may yet cancel."""
    if not card.effect.cancels:
        return "none"
    return "in suit" if card.answers_wait(card) else "in rank"


def _differing(wanted: dict[Card, Function], bare: Rules) -> list[Card]:
    """Return the cards that do not have their `wanted` function under the `bare` rules."""
    return [card for card in wanted if wanted[card] != Card.parse(str(card), bare).function]


def _entries(wanted: dict[Card, Function], bare: Rules) -> list[FunctionEntry]:
    """Return the entries that give the cards their `wanted` functions under the `bare` rules.

    If all the cards of a rank need the same entry, one entry covers the rank.
    """
    entries: list[FunctionEntry] = []
    for _, cards in groupby(_differing(wanted, bare), key=lambda card: card.rank):
        needed = [entry for card in cards for entry in read_entries(f"{card}: {wanted[card]}")]
        is_whole_rank = [entry.function for entry in needed] == [needed[0].function] * len(SUITS)
        entries += [needed[0]._replace(suit=None)] if is_whole_rank else needed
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
