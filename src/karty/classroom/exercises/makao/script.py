"""A `Script` plays prepared answers through a student's own classes, and notes each question."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

from karty.core.cards import CODES, RANKS, SUITS
from karty.core.errors import InputError, quoted

_ORDER = {f"{rank}{suit}": code for (rank, suit), code in CODES.items()}


class ScriptNote(str):
    """A `ScriptNote` is one line of a script's notes, such as a question with its answer."""

    __repr__ = str.__str__


class ScriptEndedError(BaseException):
    """A strategy was asked a question for which its script has no answer.

    This is no `Exception`, so that a student's `except Exception` cannot keep the game going.
    """


class Script:
    """A `Script` gives its answers, in order, to whatever the players' strategies are asked.

    An answer is a list of cards' names for `best_move`, True or False for `play_drawn`, a rank or
    None for `ask_rank`, and a suit for `ask_suit`.

    >>> import karty.makao
    >>> script = Script(vars(karty.makao), [["7H"]])
    >>> seven, nine, five = script.cards("7H 9C 5H")
    >>> script.strategy().best_move([seven, nine], karty.makao.Effect(draw=2), five)
    [7H]
    >>> script.calls
    [seat 0: best_move([7H, 9C], Effect(draw=2), 5H) -> [7H]]
    """

    def __init__(self, names: Mapping[str, Any], answers: Iterable[Any] = ()) -> None:
        """Prepare to use the classes in `names`, such as `globals()`, and to give these answers."""
        self.calls: list[ScriptNote] = []
        """Each question so far, with its answer."""
        self._names, self._answers = names, iter(answers)
        self._unused: dict[str, list[Any]] = defaultdict(list)

    def cards(self, text: str) -> list[Any]:
        """Return the cards that the text names, as in "7H 9C". A repeated name gets a new card."""
        cards = []
        for name in text.split():
            if not self._unused[name]:
                deck = self._names["Deck"].generate()
                for card in deck.give(deck.cards_left):
                    self._unused[name_of(card)].append(card)
            if not self._unused[name]:
                raise InputError(f"Deck.generate() has no card called {quoted(name)}.")
            cards.append(self._unused[name].pop())
        return cards

    def strategy(self, seat: int = 0) -> Any:
        """Return a strategy for this seat, derived from the student's `Strategy`."""
        ask = self._ask

        class Scripted(self._names.get("Strategy", object)):  # type: ignore[misc]
            """A `Scripted` strategy takes each of its answers from the script."""

            def best_move(self, cards: Any, effect: Any, top: Any) -> Any:
                return ask(seat, "best_move", list(cards), effect, top)

            def play_drawn(self, card: Any, effect: Any, top: Any) -> Any:
                return ask(seat, "play_drawn", card, effect, top)

            def ask_rank(self, cards: Any) -> Any:
                return ask(seat, "ask_rank", list(cards))

            def ask_suit(self, cards: Any) -> Any:
                return ask(seat, "ask_suit", list(cards))

        return Scripted()

    def deal(self, seats: int, stock: str) -> list[ScriptNote]:
        """Call `deal` with these cards in the stock, and return where the cards then lie."""
        players = self._players([""] * seats)
        decks = {"stock": self._deck(stock), "pile": self._deck("")}
        self._names["deal"](list(players), *decks.values())
        self._note_hands(players)
        for name, deck in reversed(decks.items()):
            self._note(f"{name} = {_listed(deck.give(deck.cards_left))}")
        return self.calls

    def play(self, hands: Sequence[str], stock: str, top: str) -> list[ScriptNote]:
        """Call `play_game` on this position, until it returns or the answers end."""
        players, decks = self._players(hands), (self._deck(stock), self._deck(top))
        try:
            winner = self._names["play_game"](list(players), *decks, self._shuffle)
        except ScriptEndedError:
            return self.calls
        seats = [f"players[{seat}]" for seat, each in enumerate(players) if each is winner]
        self._note(f"return {seats[0] if seats else shown(winner)}")
        self._note_hands(players)
        return self.calls

    def next_answer(self, hook: str, arguments: Sequence[Any]) -> Any:
        """Return the script's next answer, or raise `StopIteration` if it has no more."""
        return next(self._answers)

    def _ask(self, seat: int, hook: str, *arguments: Any) -> Any:
        """Note a question and return its answer. End the script if its next answer does not fit."""
        texts = [_sorted(each) if isinstance(each, list) else shown(each) for each in arguments]
        question = f"seat {seat}: {hook}({', '.join(texts)})"
        try:
            answer = _as_answer_to(hook, self.next_answer(hook, arguments), arguments[0])
        except (StopIteration, ValueError):
            self._note(question)
            raise ScriptEndedError(f"{hook} was not expected to be called") from None
        self._note(f"{question} -> {shown(answer)}")
        return answer

    def _shuffle(self, cards: list[Any]) -> None:
        """Put the cards into an order that looks random, but depends only on which they are."""
        before = _sorted(cards)
        cards.sort(key=lambda card: crc32(f"{name_of(card)} {before}".encode()))
        if len(cards) > 1:  # Shuffling fewer cards changes nothing, so it may be left out.
            self._note(f"shuffle({before}) -> {_listed(cards)}")

    def _players(self, hands: Sequence[str]) -> list[Any]:
        """Return the student's players, each with a scripted strategy and one of these hands."""
        players = [self._names["Player"](f"P{at}", self.strategy(at)) for at in range(len(hands))]
        for player, hand in zip(players, hands, strict=True):
            player.take(self.cards(hand))
        return players

    def _deck(self, text: str) -> Any:
        """Return the student's deck of the cards that the text names, with the first on top."""
        return self._names["Deck"](self.cards(text))

    def _note_hands(self, players: Sequence[Any]) -> None:
        """Add each player's hand to the notes."""
        for seat, player in enumerate(players):
            self._note(f"players[{seat}].hand = {_sorted(player.hand)}")

    def _note(self, line: str) -> None:
        """Add a line to the notes."""
        self.calls.append(ScriptNote(line))


def name_of(card: Any) -> str:
    """Return a card's rank and suit as one text, such as "10H"."""
    return "".join((card.rank, card.suit))


def by_rank(names: Iterable[str]) -> list[str]:
    """Return the names of some cards, sorted by rank and then by suit."""
    return sorted(names, key=lambda name: _ORDER.get(name, -1))


def shown(value: Any) -> str:
    """Return a value as the text by which it is compared, whatever classes the student wrote."""
    rank, suit = getattr(value, "rank", None), getattr(value, "suit", None)
    if isinstance(rank, str) and isinstance(suit, str):
        return name_of(value)
    if isinstance(value, ScriptNote):
        return str.__str__(value)
    if isinstance(value, str):
        return repr(str.__str__(value))  # A member of an enum counts as its text.
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, list):
        return _listed(value)
    if hasattr(value, "draw") and not hasattr(value, "can_follow"):
        fields = {name: getattr(value, name, None) for name in ("draw", "wait", "rank", "suit")}
        given = (f"{name}={shown(each)}" for name, each in fields.items() if each)
        return f"Effect({', '.join(given)})"
    if hasattr(value, "rank") or hasattr(value, "suit"):
        return f"Card(rank={shown(rank)}, suit={shown(suit)})"
    return f"<{type(value).__name__}>"


def _listed(values: Iterable[Any]) -> str:
    """Return the values in brackets, in their order."""
    return f"[{', '.join(map(shown, values))}]"


def _sorted(cards: Iterable[Any]) -> str:
    """Return the cards in brackets, by rank, since the order within a hand is the student's own."""
    return f"[{', '.join(by_rank(map(shown, cards)))}]"


def _as_answer_to(hook: str, answer: Any, hand: Any) -> Any:
    """Return a script's answer in the form that this hook returns, or raise `ValueError`."""
    if hook == "best_move" and isinstance(answer, list):
        unplayed = list(hand)
        return [unplayed.pop(list(map(shown, unplayed)).index(name)) for name in answer]
    allowed = {"play_drawn": (True, False), "ask_rank": (None, *RANKS), "ask_suit": SUITS}
    if answer not in allowed.get(hook, ()):
        raise ValueError(answer)
    return answer
