"""Some house rules have no say once others are set. This module finds out which, and why."""

from itertools import pairwise

from karty.core.cards import RANKS, SUITS, Rank, Suit
from karty.makao.cards.card import Card
from karty.makao.cards.faces import faces_for
from karty.makao.functions import Function
from karty.makao.rules import Rules

CARDS_OF_OPTION = {
    "queen": (Rank.QUEEN, SUITS),
    "spade_king": (Rank.KING, (Suit.SPADES,)),
    "plain_kings_cancel": (Rank.KING, (Suit.DIAMONDS, Suit.CLUBS)),
    "five_cancels": (Rank.FIVE, SUITS),
}
"""The rank and the suits of the cards that each of these options adjusts."""
_FUNCTIONS_OF_OPTION = {
    "jack_lasts": ("demands a rank", ("ask_rank",)),
    "jack_asks": ("demands a rank", ("ask_rank",)),
    "ace_lasts": ("demands a suit", ("ask_suit",)),
    "answer": ("gives a penalty", ("draw",)),
    "first_card_saves": ("gives a penalty", ("draw",)),
    "waits_add": ("makes a player wait", ("wait",)),
    "waiting_players": ("makes a player wait or be skipped", ("wait", "skip")),
}
"""What some card must do for each of these options to apply: in words, and as `Function` fields."""


def has_a_say(rules: Rules, name: str) -> bool:
    """Return whether another value of the option `name` is allowed, and would change the game.

    >>> has_a_say(Rules(), "queen"), has_a_say(Rules(functions="Q: skip"), "queen")
    (True, False)
    """
    cards, adjusted = faces_for(rules), bool(cards_adjusted_by(rules, name))
    match name:
        case "queen":
            return adjusted or _can_queens_be_made_demandable(rules)
        case "spade_king":
            return adjusted or any(card.is_battle and card.function.back for card in cards)
        case "five_cancels":
            return adjusted and any(map(_attacks, cards))
        case "plain_kings_cancel":
            return adjusted and any(_attacks(card) for card in cards if card.rank is Rank.KING)
        case "answer":
            return len({card.rank for card in cards if card.is_battle}) > 1
        case "waiting_players":
            return _can_hit_a_lost_turn(rules)
        case "jack_lasts":
            return _some_card_has(rules, "ask_rank") and any(rules.demandable_ranks)
        case "stairs":
            steps = pairwise(map(RANKS.index, rules.ordinary_ranks))
            return rules.multiple == "any" and any(high == low + 1 for low, high in steps)
        case "play_drawn":
            return rules.draw_limit == 1
        case "draw_limit":
            return rules.play_drawn
        case "makao_penalty":
            return rules.has_call
        case "one_deck_seats":
            return rules.decks == "automatic"
    return why_never_applied(rules, name) is None


def cards_adjusted_by(rules: Rules, name: str) -> list[Card]:
    """Return the cards that follow the option `name`. A card given a function follows none."""
    if name not in CARDS_OF_OPTION or not rules.usual_functions:
        return []
    rank, suits = CARDS_OF_OPTION[name]
    named = [card for card in faces_for(rules) if card.rank is rank and card.suit in suits]
    return [card for card in named if rules.given_function(card.rank, card.suit) is None]


def why_never_applied(rules: Rules, name: str) -> str | None:
    """Return why no game under these rules comes to what the option `name` is about, or None."""
    if name == "makao_penalty" and rules.makao_penalty and not rules.has_call:
        return "with call=none nobody is ever caught. Add call=makao"
    if name not in _FUNCTIONS_OF_OPTION or rules.cards:  # A user's card class can do anything.
        return None
    words, fields = _FUNCTIONS_OF_OPTION[name]
    return None if _some_card_has(rules, *fields) else f"no card of this game {words}"


def why_overridden(rules: Rules, name: str, seats: int | None = None) -> str | None:
    """Return why the game does not do what the option `name` says, or None if it does.

    With `seats`, a size of the hands that is not dealt at such a table gets a reason too.
    """
    if name == "hand_size" and seats == 2 and rules.hand_size_for_two:
        return f"two players are dealt hand_size_for_two={rules.hand_size_for_two} cards"
    if name == "hand_size_for_two" and seats not in (None, 2):
        return f"the table has {seats} seats"
    if name == "one_deck_seats" and rules.decks != "automatic":
        return f"decks={rules.decks} fixes the number of decks. Add decks=automatic"
    if name == "spade_king" and rules.spade_king != "forward" and _some_card_has(rules, "back"):
        return None  # The option says where play resumes after any card that sends a penalty back.
    return _why_cards_ignore(rules, name) if name in CARDS_OF_OPTION else None


def _some_card_has(rules: Rules, *fields: str) -> bool:
    """Return whether the `Function` of some card in the pack has one of these fields set."""
    return any(getattr(card.function, field) for card in faces_for(rules) for field in fields)


def _attacks(card: Card) -> bool:
    """Return whether this card makes a player draw or wait."""
    return card.is_battle or card.effect.wait > 0


def _can_queens_be_made_demandable(rules: Rules) -> bool:
    """Return whether the option `queen` decides if a queen may be demanded."""
    is_plain = not any(rules.given_function(Rank.QUEEN, suit) for suit in SUITS)
    return is_plain and rules.jack_asks == "ordinary" and _some_card_has(rules, "ask_rank")


def _can_hit_a_lost_turn(rules: Rules) -> bool:
    """Return whether a penalty or a wait can ever reach a player who is losing a turn."""
    cards = faces_for(rules)
    # A wait of one turn is over as soon as it is taken, so only a longer one leaves a seat waiting.
    if any(card.effect.wait > (0 if rules.waits_add else 1) for card in cards):
        return True
    # A skip is over at once, so the attack must come in the same turn.
    skipping, attacking = [card for card in cards if card.effect.skip], [*filter(_attacks, cards)]
    return any(
        one == other or (rules.multiple != "single" and one.rank is other.rank)
        for one in skipping
        for other in attacking
    )


def _why_cards_ignore(rules: Rules, name: str) -> str | None:
    """Return why the cards that the option `name` is about do not follow it, or None."""
    rank, suits = CARDS_OF_OPTION[name]
    given = [rules.given_function(rank, suit) for suit in suits]
    if getattr(rules, name) is False:
        return None
    if rank not in rules.ranks:
        return f"a pack of {rules.pack} has no {rank}"
    if rules.usual_functions and None in given:
        return None
    asked = Function(wild=True, open=True) if rules.queen == "wild" else Function()
    if name == "queen" and all((each or Function()) == asked for each in given):
        return None
    cause = f"functions={rules.functions!r}" if None not in given else "usual_functions=false"
    return f"{cause} decides what that card does. Give the card its function in functions instead"
