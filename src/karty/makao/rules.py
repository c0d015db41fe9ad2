"""This module defines the house rules of Makao, and the presets for three related games."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from zlib import crc32

from karty.core.cards import RANKS, SUITS, PlayingCard, Rank, Suit
from karty.core.errors import ContradictionError, InputError, check_seats, quoted
from karty.core.notation import parse_rank
from karty.core.options import HouseRules, choice, number, switch, text
from karty.makao.functions import Function, read_entries, tidied_functions

SEATS = range(2, 9)
"""The numbers of players that a table may have."""
MOST_JOKERS = 3
"""The most jokers that one deck may hold."""
_FIVE_TO_TEN = RANKS[RANKS.index(Rank.FIVE) : RANKS.index(Rank.JACK)]
_SMALLEST_STOCK = 10
"""The fewest cards that must be left after the hands are dealt."""


class CardClasses(Mapping[str, type]):
    """A `CardClasses` maps ranks to a user's card classes. It is frozen, so it can be hashed."""

    def __init__(self, classes: Mapping[str, type]) -> None:
        """Copy a mapping from ranks to classes, checking that each is a Makao card class."""
        if not isinstance(classes, Mapping):
            raise InputError(
                f'cards must map ranks to classes, as in {{"7": Seven}}, not {quoted(classes)}.'
            )
        self._classes: dict[str, type] = {}
        for rank, kind in classes.items():
            is_card = isinstance(kind, type) and issubclass(kind, PlayingCard)
            if not (is_card and hasattr(kind, "can_follow")):
                raise InputError(f"{quoted(kind)} is not a subclass of karty.makao.Card.")
            self._classes[parse_rank(str(rank))] = kind

    def __getitem__(self, rank: str) -> type:
        return self._classes[rank]

    def __iter__(self) -> Iterator[str]:
        return iter(self._classes)

    def __len__(self) -> int:
        return len(self._classes)

    def __hash__(self) -> int:
        return hash(frozenset(self._classes.items()))

    def __repr__(self) -> str:
        return repr({str(rank): kind for rank, kind in self._classes.items()})


@dataclass(frozen=True, kw_only=True)
class Rules(HouseRules):
    """A `Rules` object is one set of house rules. `Rules()` is the most common way to play.

    >>> rules = Rules(stairs=True, functions="7: skip")
    >>> " ".join(rules.ordinary_ranks)
    '5 6 8 9 10'
    """

    hand_size: int = number(5, "Cards dealt to each player", low=1, high=50)
    decks: int | str = choice(
        "Decks in the game; automatic is one for up to one_deck_seats players, and two for more",
        "automatic",
        1,
        2,
    )
    jokers: int = number(
        0,
        "Jokers per deck; a joker stands for any card that its player names",
        low=0,
        high=MOST_JOKERS,
    )
    multiple: str = choice(
        "How many cards of one rank may be played in a turn: any number, any but two, or only one",
        "any",
        "no-pairs",
        "single",
    )
    stairs: bool = switch(
        False, "Runs in one suit, such as 6♥ 7♥ 8♥, may be played in one turn (ordinary cards only)"
    )
    answer: str = choice(
        "Which penalty cards may answer a penalty: those of the top card's rank or suit; "
        "of its rank only; any; or of its rank or suit, with kings kept apart from the rest",
        "rank-or-suit",
        "same-rank",
        "any",
        "by-kind",
    )
    plain_kings_cancel: bool = switch(
        False, "K♣ and K♦ may be played on a king's penalty, and cancel it"
    )
    five_cancels: bool = switch(False, "A 5 of the top card's suit wipes out a penalty or a wait")
    spade_king: str = choice(
        "Who draws for K♠: the previous player; the previous player, and play then resumes "
        "after the king's player; or the next player",
        "back",
        "back-resume",
        "forward",
    )
    waiting_players: str = choice(
        "A penalty or wait that reaches a waiting player hits them, or goes on to the next player",
        "hit",
        "passed-over",
    )
    queen: str = choice(
        "A queen goes on any card and any card on it; or it is a plain card that a jack may demand",
        "wild",
        "plain",
    )
    jack_lasts: str = choice(
        "A demanded rank holds for a whole round, or only for the next player", "round", "next"
    )
    ace_lasts: str = choice(
        "A demanded suit holds only for the next player, or until someone plays a card",
        "next",
        "covered",
    )
    play_drawn: bool = switch(
        True,
        "A player who passes with no penalty pending may at once play the card drawn, if it fits",
    )
    first_card_saves: bool = switch(
        True,
        "The first card drawn for a penalty may answer it, so that the rest need not be drawn",
    )
    play_on: bool = switch(
        False, "After the first player goes out, the others play on for places until one is left"
    )
    makao_penalty: int = number(
        5, "Cards drawn by a player who is caught not announcing their last card", low=0, high=100
    )
    max_turns: int = number(1000, "Turns after which the game ends", low=1, high=10**9)
    functions: str = text("Changes to what cards do, as in “7: skip; KS: none”", tidied_functions)
    usual_functions: bool = switch(
        True, "Cards that are given no other function do what they usually do in Makao"
    )
    pack: int = choice("Cards in a deck; a deck of 32 has only the ranks from seven to ace", 52, 32)
    first_card: str = choice(
        "The pile starts with an ordinary card; or with any card that makes no demand, "
        "which then takes effect",
        "ordinary",
        "any",
    )
    jack_asks: str = choice(
        "Which ranks a jack may demand: the ordinary ones (usually 5 to 10), or any",
        "ordinary",
        "any",
    )
    waits_add: bool = switch(
        True, "Answering a wait, as with a 4 on a 4, makes it longer instead of only passing it on"
    )
    draw_limit: int = number(
        1,
        "The most cards that a player may draw, one by one, in a turn with no penalty pending",
        low=1,
        high=100,
    )
    reshuffle: str = choice(
        "The pile is shuffled into a new stock when a card must be drawn from an empty one, "
        "or as soon as the stock runs out",
        "when-needed",
        "at-once",
    )
    call: str = choice("What a player says with one card left", "makao", "mau", "none")
    hand_size_for_two: int = number(
        0,
        "Cards dealt to each player in a game for two; 0 means the same as hand_size",
        low=0,
        high=50,
    )
    one_deck_seats: int = number(
        4, "The most players for whom decks=automatic is one deck", low=SEATS[0], high=SEATS[-1]
    )
    cards: Mapping[str, type] = field(default_factory=dict)
    """The user's own subclasses of `Card` to put in the deck, by rank."""

    def __post_init__(self) -> None:
        """Check each option, and raise an error if the options contradict each other."""
        super().__post_init__()
        object.__setattr__(self, "cards", CardClasses(self.cards))
        self._check_consistency()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Return a checksum of the options, which unlike `hash` is the same in every process.

        It is cached, since every move uses it to look up the pack for these rules.
        """
        return crc32(repr(self.as_dict()).encode())

    @classmethod
    def read_options(cls, typed: Iterable[tuple[str, object]]) -> dict[str, Any]:
        """Convert (name, value) pairs, as people type them, into a dict of checked options.

        A new `hand_size` also holds for two players, unless `hand_size_for_two` is given with it.
        """
        options = super().read_options(typed)
        return {"hand_size_for_two": 0} | options if "hand_size" in options else options

    @cached_property
    def ranks(self) -> tuple[Rank, ...]:
        """Return the ranks that the pack holds, lowest first."""
        return RANKS[-self.pack // len(SUITS) :]

    @cached_property
    def ordinary_ranks(self) -> tuple[Rank, ...]:
        """Return the ranks from 5 to 10 in the pack to which `functions` gives no function.

        These ranks can start the pile, be demanded and form stairs.
        """
        return tuple(rank for rank in _FIVE_TO_TEN if rank in self.ranks and self._is_plain(rank))

    @cached_property
    def demandable_ranks(self) -> tuple[Rank | None, ...]:
        """Return the ranks that a card such as a jack may demand. None is a demand of nothing."""
        if self.jack_asks == "any":
            return (None, *self.ranks)
        with_queen = self.queen == "plain" and self._is_plain(Rank.QUEEN)
        return (None, *self.ordinary_ranks, *([Rank.QUEEN] if with_queen else []))

    @property
    def has_call(self) -> bool:
        """Return whether a player with one card left must announce it, as with "makao"."""
        return self.call != "none"

    def given_function(self, rank: Rank | None, suit: Suit | None) -> Function | None:
        """Return the function that the `functions` option gives this card, or None if none."""
        return self._given_functions.get((rank, suit))

    def hand_size_for(self, seats: int) -> int:
        """Return the number of cards dealt to each player at a table with this many seats."""
        return self.hand_size_for_two if seats == 2 and self.hand_size_for_two else self.hand_size

    def decks_for(self, seats: int) -> int:
        """Return the number of decks that are shuffled together for this many seats."""
        if isinstance(self.decks, int):
            return self.decks
        return 1 if seats <= self.one_deck_seats else 2

    def check_table(self, seats: int) -> None:
        """Raise an error if this number of seats is not allowed, or there are too few cards."""
        check_seats("Makao", seats, SEATS)
        cards, size = self.decks_for(seats) * (self.pack + self.jokers), self.hand_size_for(seats)
        if cards - seats * size < _SMALLEST_STOCK:
            raise InputError(
                f"Too few cards: {seats} hands of {size} must leave at least "
                f"{_SMALLEST_STOCK} of the {cards}. Lower hand_size, or set decks=2."
            )

    def custom_code(self) -> str | None:
        """Return a phrase that names the user's card classes, or None if there are none."""
        names = sorted({kind.__name__ for kind in self.cards.values()})
        return f"the custom card class {', '.join(names)}" if names else None

    @cached_property
    def _given_functions(self) -> dict[tuple[Rank | None, Suit | None], Function]:
        """Return the function that the `functions` option gives each card that it names."""
        return {face: each.function for each in read_entries(self.functions) for face in each.faces}

    def _is_plain(self, rank: Rank) -> bool:
        """Return whether the `functions` option gives no card of this rank anything to do."""
        return not any(self.given_function(rank, suit) for suit in SUITS)

    def _check_consistency(self) -> None:
        """Raise a `ContradictionError` if the options contradict each other."""
        if self.stairs and self.multiple != "any":
            raise ContradictionError("stairs", f"stairs need multiple=any, not {self.multiple}")
        if self.draw_limit > 1 and not self.play_drawn:
            raise ContradictionError("draw_limit", "a draw_limit above 1 needs play_drawn=true")
        for rank in RANKS:
            if rank not in self.ranks and not self._is_plain(rank):
                reason = f"functions names the {rank}, which a pack of {self.pack} does not have"
                raise ContradictionError("pack", reason)
        if self.first_card == "ordinary" and not self.ordinary_ranks:
            reason = "functions leaves no ordinary card to start the pile; set first_card=any"
            raise ContradictionError("no_starter", reason)
        given = [self.given_function(rank, suit) for rank in self.ranks for suit in SUITS]
        if all(each and (each.ask_rank or each.ask_suit) for each in given):
            reason = "every card makes a demand, so none can start the pile"
            raise ContradictionError("all_demand", reason)


DEFAULT_RULES = Rules()

_RELATED_GAME = Rules(
    usual_functions=False,
    multiple="single",
    ace_lasts="covered",
    first_card="any",
    first_card_saves=False,
)
"""The rules that Crazy Eights, Mau-Mau and Prší have in common."""
CRAZY_EIGHTS = replace(
    _RELATED_GAME,
    functions="8: wild, ask suit",
    hand_size_for_two=7,
    one_deck_seats=5,
    draw_limit=5,
    reshuffle="at-once",
    call="none",
)
MAU_MAU = replace(
    _RELATED_GAME,
    functions="7: draw 2; 8: skip; J: wild, ask suit",
    pack=32,
    decks=1,
    call="mau",
    makao_penalty=2,
)
PRSI = replace(
    _RELATED_GAME,
    functions="7: draw 2; A: wait 1; Q: wild, ask suit",
    pack=32,
    decks=1,
    hand_size=4,
    waits_add=False,
    play_drawn=False,
    call="none",
)


def rules_or_default(rules: Rules | None) -> Rules:
    """Return these rules, or the default rules for None. Anything else raises an error."""
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise InputError(f"The rules must be a karty.makao.Rules, not {quoted(rules)}.")
    return rules
