"""Putting messages, cards and events into one language."""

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
    """A language, and whether suits may be shown as symbols.

    A parameter's name says how it is shown: `card`, `top` and `cards` hold cards in notation,
    `rank` and `ranks` ranks shown by their index, `rank_name` one spelt out, and `suit` a suit.
    `any_of` holds cards or ranks, and reads "a 2, a jack or K♠". Any other stays as it is.
    """

    language: str = "en"
    symbols: bool = True
    variants: tuple[str, ...] = ()
    """The tables of `variants.toml` whose messages come first."""

    def under(self, rules: HouseRules) -> "Words":
        """These words as a game under `rules` has them: "Mau", say, in place of "makao"."""
        settings = {f"{name}.{value_text(value)}" for name, value in rules.as_dict().items()}
        tables = {".".join(code.split(".")[1:3]) for code in catalogue(self.language, "variants")}
        return replace(self, variants=tuple(sorted(settings & tables)))

    def say(self, code: str, **params: str | int) -> str:
        entry = self._entry(code)
        if entry is None:
            raise LookupError(f"no message {code!r} in {self.language!r}")
        if not isinstance(entry, str):
            entry = entry[plural_form(self.language, int(params["count"]))]
        shown = {name: self._shown(name, value) for name, value in params.items()}
        return entry.format_map({"call": self._entry("common.call"), **shown})

    def render(self, told: Message) -> str:
        return self.say(told.code, **told.params)

    def event(self, event: Event, names: Sequence[str], you: int | None = None) -> str:
        """An event as a sentence, in the second person if it is about the seat `you`."""
        code, params = event.message()
        if event.seat is None:
            return self.say(code, **params)
        person = "_you" if event.seat == you else ""
        return self.say(code + person, name=names[event.seat], **params)

    def option(self, area: str, option: Option) -> str:
        """What a house rule means. The English text is the one that its field carries."""
        if self.language == "en":
            return option.description
        return self.say(f"{area}.option.{option.name}")

    def value(self, area: str, option: Option, value: Value) -> str:
        """A short name for one value of a house rule. A number or a text is its own name."""
        if isinstance(value, bool):
            return self.say(f"common.{value_text(value)}")
        if isinstance(value, str) and option.choices:
            return self.say(f"{area}.value.{option.name}.{value}")
        return str(value)

    def function(self, function: object) -> str:
        """A short name for what a card does, from a Makao `Function` or its text.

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
        """A card, or its notation, as it is shown: `Q♠`, `D♠` in Polish, `QS` without symbols."""
        text = str(card)
        if text == "*" or not self.symbols:
            return text
        joker, rank, suit = "*" * text.startswith("*"), text.lstrip("*")[:-1], text[-1]
        return f"{joker}{self.rank(rank)}{_SUIT_SYMBOLS[suit]}"

    def cards(self, cards: Iterable[object]) -> str:
        return " ".join(map(self.card, cards))

    def move(self, actions: Iterable[str]) -> str:
        """A move, from the texts of its actions: `7♥ 7♠`, `J♥, demand 9`, `pass`."""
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
        polish = self.language == "pl" and self.symbols
        return _POLISH_INDICES.get(rank, str(rank)) if polish else str(rank)

    def suit(self, suit: str) -> str:
        return self.say(f"common.suit.{suit}")

    def _any_of(self, cards: Sequence[str]) -> str:
        """Where all four cards of a rank are listed, the rank stands for them."""
        names: list[str] = []
        for rank, run in groupby(cards, key=lambda card: card.rstrip("".join(_SUIT_SYMBOLS))):
            alike = list(run)
            is_whole = alike == [rank] or len(alike) == len(_SUIT_SYMBOLS)
            names += [self.say(f"common.rank.{rank}")] if is_whole else map(self.card, alike)
        *others, last = names or [""]
        return self.say("common.or", first=", ".join(others), last=last) if others else last

    def _entry(self, code: str) -> Entry | None:
        for variant in self.variants:
            if entry := catalogue(self.language, "variants").get(f"variants.{variant}.{code}"):
                return entry
        return catalogue(self.language, code.partition(".")[0]).get(code)

    def _shown(self, name: str, value: str | int) -> str | int:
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
    """Cards or ranks as the value of a message's parameter."""
    return " ".join(map(str, cards))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def refusal(code: str, **params: str | int) -> IllegalMoveError:
    """The error for a refused move. It reads in English, and carries the code for any language."""
    why = message(code, **params)
    return IllegalMoveError(Words().render(why), why)
