"""These functions build the errors that say why an action is refused.

Nothing here decides what is legal. It only explains a refusal that is already decided.
"""

from collections.abc import Sequence

from karty.core.errors import IllegalMoveError
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.legality import legal_cards
from karty.text.words import notation, refusal


def refuse(code: str, **params: object) -> IllegalMoveError:
    """Return the error whose message is `makao.refusal.<code>`, filled in with `params`."""
    plain = {name: each if isinstance(each, int) else str(each) for name, each in params.items()}
    return refusal(f"makao.refusal.{code}", **plain)


def cannot_follow(card: Card, effect: Effect, top: Card) -> IllegalMoveError:
    """Return the error that says why `card` cannot open the turn, and which cards could."""
    rules = card.rules
    if getattr(rules.cards.get(str(card.rank)), "can_follow", Card.can_follow) != Card.can_follow:
        return refuse("own_rule", card=card, top=top)
    fitting = legal_cards(pack_for(rules).faces, effect, top)
    if effect.wait or effect.draw:
        if not fitting:
            return refuse("no_answer", card=card)
        code = "wait" if effect.wait else "penalty"
        return refuse(code, card=card, count=effect.draw, any_of=notation(fitting))
    if effect.rank:
        code, others = "rank", [each for each in fitting if each.asks_rank]
    elif effect.suit:
        code, others = "suit", [each for each in fitting if each.asks_suit]
    else:
        code, others = "misfit", [each for each in fitting if each.goes_on_anything]
    return refuse(
        f"{code}_or_other" if others else code,
        card=card,
        top=top,
        rank_name=effect.rank or top.rank,
        suit=effect.suit or top.suit,
        any_of=notation(others),
    )


def cannot_join(card: Card, effect: Effect, played: Sequence[Card]) -> IllegalMoveError:
    """Return the error that says why `card` cannot be added to the cards already `played`."""
    rules, last = card.rules, played[-1]
    if rules.multiple == "single":
        return refuse("single", card=card)
    if card.can_join(last, effect):
        return refuse("pair")
    if card.can_join(last):
        return refuse("stairs_demanded", card=card, top=last)
    if rules.stairs and last.rank in rules.ordinary_ranks:
        return refuse("no_stair", card=card, top=last, ranks=notation(rules.ordinary_ranks))
    return refuse("other_rank", card=card, top=last)


def wrong_demand(card: Card) -> IllegalMoveError:
    """Return the error for a demand that `card` cannot make. It says what the card may demand."""
    if card.asks_suit:
        return refuse("demand_suit", card=card)
    if ranks := [rank for rank in card.demands if rank]:
        return refuse("demand_rank", card=card, ranks=notation(ranks))
    asking = [each for each in pack_for(card.rules).faces if each.demands]
    if asking and not card.demands:
        return refuse("others_demand", card=card, any_of=notation(asking))
    return refuse("demands_nothing", card=card)
