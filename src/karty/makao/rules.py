"""The house rules of Makao, and the presets of its relatives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self
from zlib import crc32

from karty.core.cards import RANKS, SUITS, PlayingCard, Rank, Suit
from karty.core.errors import InputError, check_seats, quoted
from karty.core.notation import parse_rank
from karty.core.options import HouseRules, choice, number, switch, text
from karty.makao.functions import Function, read_entries, tidied_functions

SEATS = range(2, 9)
MOST_JOKERS = 3
_FIVE_TO_TEN = RANKS[RANKS.index(Rank.FIVE) : RANKS.index(Rank.JACK)]
_SMALLEST_STOCK = 10


class CardClasses(Mapping[str, type]):
    """Users' card classes by rank, frozen so that the rules that hold them can be hashed."""

    def __init__(self, classes: Mapping[str, type]) -> None:
        if not isinstance(classes, Mapping):
            raise InputError(
                f'cards maps ranks to classes, as in {{"7": Seven}}: {quoted(classes)}'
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
    """One set of house rules. `Rules()` is the most common way to play.

    >>> rules = Rules(stairs=True, functions="7: skip")
    >>> " ".join(rules.ordinary_ranks)
    '5 6 8 9 10'
    """

    hand_size: int = number(5, "Cards dealt to each player", low=1, high=50)
    decks: int | str = choice(
        "Automatic is one deck up to one_deck_seats players, two beyond", "automatic", 1, 2
    )
    jokers: int = number(
        0, "Jokers per deck; each is played as any named card", low=0, high=MOST_JOKERS
    )
    multiple: str = choice(
        "Cards of one rank in a turn: any number, any but two, or one", "any", "no-pairs", "single"
    )
    stairs: bool = switch(False, "An ordinary card may be followed by its neighbour in suit")
    answer: str = choice(
        "Which battle cards answer a penalty", "rank-or-suit", "same-rank", "any", "by-kind"
    )
    plain_kings_cancel: bool = switch(False, "K♣ and K♦ fit a king's penalty and wipe it out")
    five_cancels: bool = switch(False, "A 5 of the top card's suit wipes out a penalty or a wait")
    spade_king: str = choice(
        "K♠ hits the previous player; the same, and play then resumes after the king's player; "
        "or the next player",
        "back",
        "back-resume",
        "forward",
    )
    waiting_players: str = choice(
        "A waiting player takes what is pending, or it travels on", "hit", "passed-over"
    )
    queen: str = choice(
        "A queen goes on anything and anything on it; or it is plain, and a jack may demand it",
        "wild",
        "plain",
    )
    jack_lasts: str = choice(
        "A demanded rank binds a whole round, or the next player", "round", "next"
    )
    ace_lasts: str = choice(
        "A demanded suit binds the next player, or until covered", "next", "covered"
    )
    play_drawn: bool = switch(True, "The card drawn on an ordinary pass may be played at once")
    first_card_saves: bool = switch(True, "The first card drawn under a penalty may answer it")
    play_on: bool = switch(False, "Play on for places until one player is left")
    makao_penalty: int = number(5, "Cards drawn when caught without the call", low=0, high=100)
    max_turns: int = number(1000, "Turns after which the game ends", low=1, high=10**9)
    functions: str = text("What cards do, as in “7: skip; KS: none”", tidied_functions)
    usual_functions: bool = switch(True, "Cards that functions leaves out do as in Makao")
    pack: int = choice("Cards in a deck; 32 is seven to ace", 52, 32)
    first_card: str = choice(
        "An ordinary card starts the pile; or any that makes no demand, and it acts",
        "ordinary",
        "any",
    )
    jack_asks: str = choice("Which ranks may be demanded", "ordinary", "any")
    waits_add: bool = switch(True, "An answer adds to a wait, rather than only passing it on")
    draw_limit: int = number(
        1, "Cards that may be drawn one by one in an ordinary turn", low=1, high=100
    )
    reshuffle: str = choice(
        "An empty stock is replaced when a card must be drawn, or at once", "when-needed", "at-once"
    )
    call: str = choice("What a player says with one card left", "makao", "mau", "none")
    hand_size_for_two: int = number(
        0, "Cards dealt to each of two players; 0 is as hand_size", low=0, high=50
    )
    one_deck_seats: int = number(
        4, "The most players for whom decks=automatic is one deck", low=SEATS[0], high=SEATS[-1]
    )
    cards: Mapping[str, type] = field(default_factory=dict)
    """Subclasses of `Card` to put in the deck, by rank."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "cards", CardClasses(self.cards))
        if reason := next(self._contradictions(), None):
            raise InputError(f"The rules contradict each other: {reason}.")

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, since every move looks up its pack; a checksum is the same in every process."""
        return crc32(repr(self.as_dict()).encode())

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A given `hand_size` holds for two players too, unless theirs is given with it."""
        options = self.read_options(changes.items())
        if "hand_size" in options:
            options.setdefault("hand_size_for_two", 0)
        return replace(self, **options) if options else self

    @cached_property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks in the pack."""
        return RANKS[-self.pack // len(SUITS) :]

    @cached_property
    def ordinary_ranks(self) -> tuple[Rank, ...]:
        """The ranks that can start a game, be demanded and form stairs."""
        return tuple(rank for rank in _FIVE_TO_TEN if rank in self.ranks and self._is_plain(rank))

    @cached_property
    def demandable_ranks(self) -> tuple[Rank | None, ...]:
        """What a card that asks for a rank may demand; None is nothing."""
        if self.jack_asks == "any":
            return (None, *self.ranks)
        with_queen = self.queen == "plain" and self._is_plain(Rank.QUEEN)
        return (None, *self.ordinary_ranks, *([Rank.QUEEN] if with_queen else []))

    @property
    def has_call(self) -> bool:
        return self.call != "none"

    def given_function(self, rank: Rank | None, suit: Suit | None) -> Function | None:
        """What `functions` says of this card; None if it does not name it."""
        return self._given.get((rank, suit))

    def hand_size_for(self, seats: int) -> int:
        return self.hand_size_for_two if seats == 2 and self.hand_size_for_two else self.hand_size

    def decks_for(self, seats: int) -> int:
        if isinstance(self.decks, int):
            return self.decks
        return 1 if seats <= self.one_deck_seats else 2

    def check_table(self, seats: int) -> None:
        check_seats("Makao", seats, SEATS)
        cards, size = self.decks_for(seats) * (self.pack + self.jokers), self.hand_size_for(seats)
        if cards - seats * size < _SMALLEST_STOCK:
            raise InputError(
                f"Too few cards: {seats} hands of {size} must leave at least "
                f"{_SMALLEST_STOCK} of the {cards}. Lower hand_size, or set decks=2."
            )

    def custom_code(self) -> str | None:
        names = sorted({kind.__name__ for kind in self.cards.values()})
        return f"the custom card class {', '.join(names)}" if names else None

    @cached_property
    def _given(self) -> dict[tuple[Rank | None, Suit | None], Function]:
        return {face: each.function for each in read_entries(self.functions) for face in each.faces}

    def _is_plain(self, rank: Rank) -> bool:
        return not any(self.given_function(rank, suit) for suit in SUITS)

    def _contradictions(self) -> Iterator[str]:
        if self.stairs and self.multiple != "any":
            yield f"stairs need multiple=any, not {self.multiple}"
        if self.draw_limit > 1 and not self.play_drawn:
            yield "a draw_limit above 1 needs play_drawn=true"
        for rank in RANKS:
            if rank not in self.ranks and not self._is_plain(rank):
                yield f"functions names the {rank}, which a pack of {self.pack} does not have"
        if self.first_card == "ordinary" and not self.ordinary_ranks:
            yield "functions leaves no ordinary card to start the pile; set first_card=any"
        given = [self.given_function(rank, suit) for rank in self.ranks for suit in SUITS]
        if all(each and (each.ask_rank or each.ask_suit) for each in given):
            yield "every card makes a demand, so none can start the pile"


DEFAULT_RULES = Rules()

_RELATIVE = Rules(
    usual_functions=False,
    multiple="single",
    ace_lasts="covered",
    first_card="any",
    first_card_saves=False,
)
CRAZY_EIGHTS = replace(
    _RELATIVE,
    functions="8: wild, ask suit",
    hand_size_for_two=7,
    one_deck_seats=5,
    draw_limit=5,
    reshuffle="at-once",
    call="none",
)
MAU_MAU = replace(
    _RELATIVE,
    functions="7: draw 2; 8: skip; J: wild, ask suit",
    pack=32,
    decks=1,
    call="mau",
    makao_penalty=2,
)
PRSI = replace(
    _RELATIVE,
    functions="7: draw 2; A: wait 1; Q: wild, ask suit",
    pack=32,
    decks=1,
    hand_size=4,
    waits_add=False,
    play_drawn=False,
    call="none",
)


def rules_or_default(rules: Rules | None) -> Rules:
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise InputError(f"The rules must be a karty.makao.Rules, not {quoted(rules)}.")
    return rules
