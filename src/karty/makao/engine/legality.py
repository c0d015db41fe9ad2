"""These functions find the cards that may be played next in a turn."""

from collections.abc import Iterable, Sequence

from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for


def legal_cards(
    cards: Iterable[Card], effect: Effect | None, top: Card, played: Sequence[Card] = ()
) -> list[Card]:
    """Return those of `cards` that may open a turn, or follow the cards already `played` in it.

    `cards` are the cards still in hand. A joker is listed, unnamed, if it could stand for a card
    that is legal.

    >>> hand = [Card.parse(text) for text in ("7H", "7S", "9C")]
    >>> legal_cards(hand, Effect(), Card.parse("5H"))
    [7H]
    >>> legal_cards(hand[1:], Effect(), Card.parse("5H"), played=hand[:1])
    [7S]
    """
    if played:
        return _further_cards(cards, effect, top, played)
    return [card for card in cards if card.can_follow(top, effect)]


def _further_cards(
    cards: Iterable[Card], effect: Effect | None, top: Card, played: Sequence[Card]
) -> list[Card]:
    """Return those of `cards` that may be added to the cards already `played` in this turn."""
    last = played[-1]
    if last.code == JOKER:  # The joker is not named yet, so every legal name is tried.
        names = legal_cards(pack_for(last.rules).faces, effect, top, played[:-1])
        legal = [card for card in cards if any(card.can_join(name, effect) for name in names)]
    else:
        legal = [card for card in cards if card.can_join(last, effect)]
    return legal if _may_add(played, len(legal)) else []


def distinct_plays(
    cards: Iterable[Card], effect: Effect | None, top: Card, played: Sequence[Card] = ()
) -> list[Card]:
    """Return the legal cards, sorted and without repeats, with a joker under each legal name."""
    legal = sorted(set(legal_cards(cards, effect, top, played)))
    if legal and legal[-1].code == JOKER:
        names = pack_for(legal.pop().rules).named_jokers
        legal += legal_cards(names, effect, top, played)
    return legal


def _may_add(played: Sequence[Card], joiners: int) -> bool:
    """Return whether the rule `multiple` lets a card be added to those `played`.

    `joiners` is the number of cards in hand that could join them.
    """
    multiple = played[-1].rules.multiple
    needs_a_third = multiple == "no-pairs" and len(played) == 1
    return multiple != "single" and joiners >= (2 if needs_a_third else 1)


def may_stop(played: Sequence[Card]) -> bool:
    """Return whether a turn may end after these cards. Only `no-pairs` ever forbids that."""
    return len(played) != 2 or played[0].rules.multiple != "no-pairs"
