"""The house rules of Makao."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from karty.core.cards import FACES, PlayingCard, Rank
from karty.core.definition import check_seats
from karty.core.errors import InputError, quoted
from karty.core.notation import parse_rank
from karty.core.options import HouseRules, choice, number, switch

SEATS = range(2, 9)
MOST_JOKERS = 3
_MOST_SEATS_FOR_ONE_DECK = 4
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
    """One set of house rules. `Rules()` is the most common way to play."""

    hand_size: int = number(5, "Cards dealt to each player", low=1, high=50)
    decks: int | str = choice(
        "Automatic is one deck up to 4 players, two beyond", "automatic", 1, 2
    )
    jokers: int = number(
        0, "Jokers per deck; each is played as any named card", low=0, high=MOST_JOKERS
    )
    multiple: str = choice(
        "Cards of one rank in a turn: any number, any but two, or one", "any", "no-pairs", "single"
    )
    stairs: bool = switch(False, "A card from 5 to 10 may be followed by its neighbour in suit")
    answer: str = choice("Which battle cards answer a penalty", "rank-or-suit", "same-rank", "any")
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
    jack_lasts: str = choice("A jack binds a whole round, or the next player", "round", "next")
    ace_lasts: str = choice("An ace binds the next player, or until covered", "next", "covered")
    play_drawn: bool = switch(True, "The card drawn on an ordinary pass may be played at once")
    first_card_saves: bool = switch(True, "The first card drawn under a penalty may answer it")
    play_on: bool = switch(False, "Play on for places until one player is left")
    makao_penalty: int = number(5, "Cards drawn when caught not saying “makao”", low=0, high=100)
    max_turns: int = number(1000, "Turns after which the game ends", low=1, high=10**9)
    cards: Mapping[str, type] = field(default_factory=dict)
    """Subclasses of `Card` to put in the deck, by rank. Only the Python engine plays them."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "cards", CardClasses(self.cards))
        if self.stairs and self.multiple != "any":
            raise InputError(
                f"The rules contradict each other: stairs need multiple=any, not {self.multiple}."
            )

    @property
    def demandable_ranks(self) -> tuple[Rank | None, ...]:
        """What a jack may demand; None is nothing."""
        return (None, *ORDINARY_RANKS, *([Rank.QUEEN] if self.queen == "plain" else []))

    def decks_for(self, seats: int) -> int:
        if isinstance(self.decks, int):
            return self.decks
        return 1 if seats <= _MOST_SEATS_FOR_ONE_DECK else 2

    def check_table(self, seats: int) -> None:
        check_seats("Makao", seats, SEATS)
        cards = self.decks_for(seats) * (len(FACES) + self.jokers)
        if cards - seats * self.hand_size < _SMALLEST_STOCK:
            raise InputError(
                f"Too few cards: {seats} hands of {self.hand_size} must leave at least "
                f"{_SMALLEST_STOCK} of the {cards}. Lower hand_size, or set decks=2."
            )

    def custom_code(self) -> str | None:
        names = sorted({kind.__name__ for kind in self.cards.values()})
        return f"the custom card class {', '.join(names)}" if names else None


DEFAULT_RULES = Rules()
ORDINARY_RANKS = (Rank.FIVE, Rank.SIX, Rank.SEVEN, Rank.EIGHT, Rank.NINE, Rank.TEN)
"""The ranks that can start a game, be demanded and form stairs."""


def rules_or_default(rules: Rules | None) -> Rules:
    if rules is None:
        return DEFAULT_RULES
    if not isinstance(rules, Rules):
        raise InputError(f"The rules must be a karty.makao.Rules, not {quoted(rules)}.")
    return rules
