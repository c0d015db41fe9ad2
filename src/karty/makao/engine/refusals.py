"""The reasons for refusals. Nothing here decides what is legal; it explains a no already given."""

from collections.abc import Sequence

from karty.core.cards import Rank
from karty.core.errors import IllegalMoveError
from karty.core.options import spelling
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.legality import legal_cards
from karty.text.words import refusal


def refuse(code: str, **params: object) -> IllegalMoveError:
    plain = {name: each if isinstance(each, int) else str(each) for name, each in params.items()}
    return refusal(f"makao.refusal.{code}", **plain)


def misfit(card: Card, effect: Effect, top: Card) -> IllegalMoveError:
    """Why `card` cannot open the turn: the line of the table of what fits that applies."""
    rules = card.rules
    if getattr(rules.cards.get(str(card.rank)), "can_follow", Card.can_follow) != Card.can_follow:
        return refuse("own_rule", card=card, top=top)
    if effect.wait:
        return refuse("wait_or_five" if rules.five_cancels else "wait", card=card, suit=top.suit)
    if effect.draw:
        answers = legal_cards(pack_for(rules).faces, effect, top)
        # Where the rule in words would mislead, the few cards that answer are listed.
        if (
            any(each.effect.cancels for each in answers)
            or card.rank is top.rank
            or rules.answer == "by-kind"
        ):
            listed = " ".join(map(str, answers))
            return refuse("penalty_or_cancel", card=card, count=effect.draw, cards=listed)
        code = f"penalty_{spelling(rules.answer)}"
        return refuse(code, card=card, count=effect.draw, suit=top.suit, rank_name=top.rank)
    if effect.rank:
        return refuse("rank", card=card, rank_name=effect.rank)
    if effect.suit:
        return refuse("suit", card=card, suit=effect.suit)
    code = "misfit_wild" if rules.queen == "wild" else "misfit"
    return refuse(code, card=card, top=top, rank_name=top.rank, suit=top.suit)


def misjoin(card: Card, effect: Effect, played: Sequence[Card]) -> IllegalMoveError:
    """Why `card` cannot be added to those `played`."""
    rules, last = card.rules, played[-1]
    if rules.multiple == "single":
        return refuse("single", card=card)
    if card.can_join(last, effect):
        return refuse("pair")
    if card.can_join(last):
        return refuse("stairs_demanded", card=card, top=last)
    on_stairs = rules.stairs and last.rank in rules.ordinary_ranks
    return refuse("no_stair" if on_stairs else "other_rank", card=card, top=last)


def wrong_demand(card: Card) -> IllegalMoveError:
    """What `card` may demand, for a player who asked for something else."""
    if not card.demands:
        return refuse("no_demand_due")
    if card.asks_suit:
        return refuse("demand_suit")
    return refuse("demand_rank_or_queen" if Rank.QUEEN in card.demands else "demand_rank")
