"""The form in which a host chooses what each card does, and the `functions` text that it writes."""

from dataclasses import asdict, fields
from itertools import groupby

from karty.core.errors import InputError
from karty.makao.cards.card import Card
from karty.makao.cards.faces import faces_for
from karty.makao.functions import MOST, Entry, Function, read_entries
from karty.makao.rules import Rules
from karty.text.words import Words
from karty.web.limits import RefusalError
from karty.web.tables.protocol import CardChange, Json

_NAMES = [each.name for each in fields(Function)]


def form(rules: Rules, words: Words) -> Json:
    """A choice has one label, or one for each number from 1 on."""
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
            "labels": [words.function(_word(name, n + 1)) for n in range(MOST.get(name, 1))],
        }
        for name in _NAMES
    ]
    return {"cards": cards, "choices": choices}


def text_after(change: CardChange, rules: Rules, usual: Rules) -> str:
    """It names only the cards that differ from what they would do unnamed."""
    changed = [card for card in faces_for(rules) if change.cards in (card.rank, str(card))]
    if not changed or change.function not in _NAMES:
        raise RefusalError("no_function")
    bare = Rules(
        usual_functions=rules.usual_functions, queen=rules.queen, spade_king=rules.spade_king
    )
    entries: list[Entry] = []
    for _, group in groupby(faces_for(rules), key=lambda card: card.rank):
        wanted = {
            card: _with(card.function, change) if card in changed else card.function
            for card in group
        }
        entries += _entries(wanted, bare)
    is_usual = set(entries) == set(read_entries(usual.functions))
    return usual.functions if is_usual else "; ".join(map(str, entries))


def _entries(wanted: dict[Card, Function], bare: Rules) -> list[Entry]:
    """For the cards of one rank."""
    entries: list[Entry] = []
    for card, function in wanted.items():
        if function != Card.parse(str(card), bare).function:
            entries += read_entries(f"{card}: {function}")
    if len(entries) == len(wanted) and len(set(wanted.values())) == 1:
        return [entries[0]._replace(suit=None)]
    return entries


def _with(function: Function, change: CardChange) -> Function:
    """What cannot go with the new function gives way to it."""
    others = [
        _word(name, value)
        for name, value in asdict(function).items()
        if value and name != change.function
    ]
    if not change.value:
        return Function.parse(", ".join(others) or "none")
    new = _word(change.function, change.value)
    return Function.parse(", ".join([new, *(each for each in others if _agree(new, each))]))


def _agree(one: str, other: str) -> bool:
    try:
        Function.parse(f"{one}, {other}")
    except InputError:
        return False
    return True


def _word(name: str, value: int) -> str:
    return f"{name} {value}" if name in MOST else name.replace("_", " ")
