"""This module puts messages, cards, moves and events into words in one language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from karty.core.errors import IllegalMoveError
from karty.core.match import Event
from karty.core.message import Message, message
from karty.core.options import HouseRules, Option, Value, value_text
from karty.text.catalogues import Entry, catalogue, plural_form

_SUIT_SYMBOLS = {"H": "♥", "D": "♦", "C": "♣", "S": "♠"}
_POLISH_INDICES = {"J": "W", "Q": "D"}


@dataclass(frozen=True)
class Words:
    """A `Words` formats messages, cards and moves in one language, with or without suit symbols.

    The name of a message's parameter decides how its value is shown. `card`, `top` and `cards` hold
    cards in notation. `rank` and `ranks` hold ranks, which are shown as on a card's corner, while
    `rank_name` holds a rank to spell out. `suit` holds a suit. `any_of` holds cards or ranks, and
    reads "a 2, a jack or K♠". Any other parameter is shown as it is.
    """

    language: str = "en"
    symbols: bool = True
    variants: tuple[str, ...] = ()
    """The names of the tables in `variants.toml` whose messages override the usual ones."""

    def under(self, rules: HouseRules) -> "Words":
        """Return a copy that uses the wording of these rules, such as "Mau" in place of "makao"."""
        settings = {f"{name}.{value_text(value)}" for name, value in rules.as_dict().items()}
        tables = {".".join(code.split(".")[1:3]) for code in catalogue(self.language, "variants")}
        return replace(self, variants=tuple(sorted(settings & tables)))

    def say(self, code: str, **params: str | int) -> str:
        """Return the message with this code, with its blanks filled from `params`."""
        entry = self._entry(code)
        if entry is None:
            raise LookupError(f"no message {code!r} in {self.language!r}")
        if not isinstance(entry, str):
            entry = entry[plural_form(self.language, int(params["count"]))]
        shown = {name: self._format_parameter(name, value) for name, value in params.items()}
        return entry.format_map({"call": self._entry("common.call"), **shown})

    def render(self, coded_message: Message) -> str:
        """Return the text of a `Message` in this language."""
        return self.say(coded_message.code, **coded_message.params)

    def event(self, event: Event, names: Sequence[str], you: int | None = None) -> str:
        """Return an event as a sentence, in the second person if it is about the seat `you`."""
        code, params = event.message()
        if event.seat is None:
            return self.say(code, **params)
        person = "_you" if event.seat == you else ""
        return self.say(code + person, name=names[event.seat], **params)

    def option(self, area: str, option: Option) -> str:
        """Return the description of a house rule. The English text comes from the option itself."""
        if self.language == "en":
            return option.description
        return self.say(f"{area}.option.{option.name}")

    def label(self, area: str, name: str) -> str:
        """Return the short name under which players know the house rule `name`."""
        return self.say(f"{area}.label.{name}")

    def value(self, area: str, option: Option, value: Value) -> str:
        """Return a short label for one value of a house rule. Numbers and free text are kept."""
        if isinstance(value, bool):
            return self.say(f"common.{value_text(value)}")
        if isinstance(value, str) and option.choices:
            return self.say(f"{area}.value.{option.name}.{value}")
        return str(value)

    def function(self, function: object) -> str:
        """Return a short description of what a card does, given a Makao `Function` or its text.

        >>> Words("pl").function("wild, ask suit")
        'pasuje na wszystko, żąda koloru'
        """
        names: list[str] = []
        for part in str(function).split(", "):
            word = part.rstrip("0123456789")
            code = f"makao.function.{word.strip().replace(' ', '_')}"
            names.append(self.say(code, count=part.removeprefix(word)))
        return ", ".join(names)

    def card(self, card: object) -> str:
        """Return a card as it is shown: `Q♠`, or `D♠` in Polish, or `QS` without symbols."""
        text = str(card)
        if text == "*" or not self.symbols:
            return text
        joker, rank, suit = "*" * text.startswith("*"), text.lstrip("*")[:-1], text[-1]
        return f"{joker}{self.rank(rank)}{_SUIT_SYMBOLS[suit]}"

    def cards(self, cards: Iterable[object]) -> str:
        """Return these cards as they are shown, separated by spaces."""
        return " ".join(map(self.card, cards))

    def move(self, actions: Iterable[str]) -> str:
        """Describe a move, given its actions in notation: `7♥ 7♠`, `J♥, demand 9` or `pass`."""
        cards, rest = [], []
        for action in actions:
            word, _, argument = action.partition(":")
            if not word.islower():
                cards.append(action)
            elif word == "ask" and argument != "none":
                demand = self.suit(argument) if argument in _SUIT_SYMBOLS else self.rank(argument)
                rest.append(self.say("common.action.ask", demand=demand))
            elif not (cards and word == "end"):
                rest.append(self.say(f"common.action.{'ask_none' if word == 'ask' else word}"))
        return ", ".join(filter(None, [self.cards(cards), *rest]))

    def rank(self, rank: str) -> str:
        """Return a rank as a card's corner shows it. In Polish with symbols, J is W and Q is D."""
        polish = self.language == "pl" and self.symbols
        return _POLISH_INDICES.get(rank, str(rank)) if polish else str(rank)

    def suit(self, suit: str) -> str:
        """Return the name of the suit with this letter, such as "hearts" for `H`."""
        return self.say(f"common.suit.{suit}")

    def either(self, names: Sequence[str]) -> str:
        """List these names as alternatives, as in "penalty, wait or demand"."""
        *others, last = names or [""]
        return self.say("common.or", first=", ".join(others), last=last) if others else last

    def _any_of(self, cards: Sequence[str]) -> str:
        """List cards or ranks as alternatives, as in "a 2, a jack or K♠".

        Where all four cards of a rank are listed, the rank's name stands for them.
        """
        names: list[str] = []
        for rank, run in groupby(cards, key=lambda card: card.rstrip("".join(_SUIT_SYMBOLS))):
            alike = list(run)
            is_whole = alike == [rank] or len(alike) == len(_SUIT_SYMBOLS)
            names += [self.say(f"common.rank.{rank}")] if is_whole else map(self.card, alike)
        return self.either(names)

    def _entry(self, code: str) -> Entry | None:
        """Return the catalogue entry for this code, preferring a variant's, or None if missing."""
        for variant in self.variants:
            if entry := catalogue(self.language, "variants").get(f"variants.{variant}.{code}"):
                return entry
        return catalogue(self.language, code.partition(".")[0]).get(code)

    def _format_parameter(self, name: str, value: str | int) -> str | int:
        """Format the value of a message's parameter in the way that its name calls for."""
        match name:
            case "card" | "top" | "cards":
                return self.cards(str(value).split())
            case "any_of":
                return self._any_of(str(value).split())
            case "rank" | "ranks":
                return ", ".join(map(self.rank, str(value).split()))
            case "rank_name":
                return self.say(f"common.rank.{value}")
            case "suit":
                return self.suit(str(value))
        return value


def notation(cards: Iterable[object]) -> str:
    """Join cards or ranks with spaces, which is how a message's parameter holds them."""
    return " ".join(map(str, cards))


def capitalised(text: str) -> str:
    """Return `text` with its first letter in upper case and the rest unchanged."""
    return text[:1].upper() + text[1:]


def refusal(code: str, **params: str | int) -> IllegalMoveError:
    """Return the `IllegalMoveError` that refuses a move with the message of this code.

    The error's text is in English, and it also carries the message for showing in any language.
    """
    why = message(code, **params)
    return IllegalMoveError(Words().render(why), why)
