"""This module sorts a mistake at Makao into a habit, by comparing it with the better move."""

from collections.abc import Iterable, Sequence

from karty.ai.judge.habits import NEARLY_OUT, HabitKind, as_code
from karty.ai.judge.makao import habit_kinds as kinds
from karty.core.match import Estimate
from karty.core.message import Message, message
from karty.makao.cards.card import Card
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import ASKS, Ask, Play, parse_action
from karty.makao.engine.state import State
from karty.makao.engine.turn import DEMAND, DRAWN, FURTHER, START
from karty.makao.engine.view import View
from karty.makao.rules import DEFAULT_RULES


class MakaoHabitNamer:
    """A `MakaoHabitNamer` sorts a Makao player's mistakes into habits, and explains hints."""

    def kind(self, view: View, played: str, better: Estimate) -> HabitKind | None:
        """Return the habit shown by choosing `played` over `better`, or None if it has no name.

        A habit is named only if its reason is true of the position.
        """
        if view.phase is DEMAND:
            return _habit_of_demand(view, better.action)
        card = next(iter(_cards_played(view, [played])), None)
        move = _cards_played(view, better.move)
        if card is None:
            return _habit_of_not_playing(view, move[0]) if move else None
        is_opening = card.takes_anything and not any(each.takes_anything for each in move)
        if is_opening and view.phase is not FURTHER and _next_hand_size(view) <= NEARLY_OUT:
            return kinds.OPENS_FOR_RIVAL
        return _habit_of_wrong_card(view, card, better) if move else _habit_of_playing(view, card)

    def reason(self, view: View, estimates: Sequence[Estimate]) -> Message:
        """Return why the best move beats the others, by the habit that one of them would show.

        The other moves are tried in order, the second best first, until one has a named habit.
        """
        best, *others = estimates
        if len(_cards_played(view, best.move)) == len(view.hand):
            return message("makao.reason.goes_out")
        for other in others:
            if kind := self.kind(view, other.action, best):
                kept = _cards_played(view, [other.action]) or [view.top]
                code = f"makao.reason.{kind.reason}"
                return message(code, rank_name=str(kept[0].rank), count=_next_hand_size(view))
        return message("makao.reason.wins_most" if others else "makao.reason.only_move")

    def continues_move(self, view: View) -> bool:
        """Return whether the seat is in the middle of a move, adding a card or making a demand."""
        return view.phase in (FURTHER, DEMAND)

    def can_rebuild_from(self, view: View) -> bool:
        """Return whether the turn has only just begun, so that `code_for_view` can start here."""
        return view.phase is START and not view.draws

    def code_for_view(self, start: State, since: Sequence[str], match: State) -> str:
        """Return a line of Python that rebuilds the `view` of the seat on turn in `match`."""
        names, effect = ["State"], start.effect
        effect.reverses = start.view(start.seat).direction < 0
        arguments = [str([_cards_as_text(hand) for hand in start.hands]), repr(str(start.top))]
        # The cards drawn since `start` go on top of the stock, as it may have been reshuffled.
        drawn = match.hands[start.seat][len(start.hands[start.seat]) :]
        arguments += repr(_cards_as_text([*drawn, *match.stock])), f"seat={start.seat}"
        if start.rules != DEFAULT_RULES:
            names.append("Rules")
            arguments.append(f"rules={as_code(start.rules)}")
        if effect:
            names.append("Effect")
            arguments.append(f"effect={as_code(effect)}")
        if any(start.waits):
            arguments.append(f"waits={start.waits}")
        steps = "".join(f"state.apply({str(action)!r}); " for action in since)
        return (
            f"from karty.makao import {', '.join(sorted(names))}; "
            f"state = State.from_position({', '.join(arguments)}); "
            f"{steps}view = state.view({start.seat})"
        )


def _habit_of_demand(view: View, better: str) -> HabitKind | None:
    """Return the habit shown by missing the demand `better`, if the seat could follow that one."""
    ask = parse_action(better)
    if not (isinstance(ask, Ask) and any(ask.demand in (c.rank, c.suit) for c in view.hand)):
        return None
    return kinds.WRONG_RANK_DEMAND if view.top.asks_rank else kinds.WRONG_SUIT_DEMAND


def _habit_of_not_playing(view: View, better: Card) -> HabitKind:
    """Return the habit shown by passing or ending the move instead of playing the card `better`."""
    if view.phase is FURTHER:
        return kinds.KEEPS_SAME_RANK if better.rank is view.top.rank else kinds.STOPS_STAIRS
    if view.phase is DRAWN:
        return kinds.KEEPS_DRAWN
    return kinds.TAKES_PENALTY if view.effect.draw or view.effect.wait else kinds.PASSES


def _habit_of_playing(view: View, card: Card) -> HabitKind:
    """Return the habit shown by playing `card` when playing nothing was better."""
    role = kinds.role_of(card)
    if view.phase is FURTHER:
        return role.piling_habit() if role else kinds.EMPTIES_RANK
    if (view.effect.draw or view.effect.wait) and not card.is_joker:
        return kinds.ANSWERS_ALWAYS
    return role.wasting_habit() if role in kinds.WORTH_A_DRAW else kinds.NEVER_DRAWS


def _habit_of_wrong_card(view: View, card: Card, estimate: Estimate) -> HabitKind | None:
    """Return the habit shown by playing `card` instead of the estimate's better move, or None."""
    move = _cards_played(view, estimate.move)
    better = move[0]
    if card.is_joker and better.is_joker:
        return kinds.WRONG_JOKER
    role, better_role = kinds.role_of(card), kinds.role_of(better)
    if role is better_role or card.held in (each.held for each in move):
        return _habit_among_like_cards(view, card, move)
    if _next_hand_size(view) <= NEARLY_OUT and _attacks(view, better) > _attacks(view, card):
        return kinds.SPARES_RIVAL
    if role is not None:
        return role.spending_habit()
    has_effect = ASKS[None] not in estimate.move
    return better_role.hoarding_habit() if better_role and has_effect else None


def _habit_among_like_cards(view: View, card: Card, move: Sequence[Card]) -> HabitKind | None:
    """Return the habit shown by playing `card` instead of a better `move` of much the same cards.

    Return None if neither their ranks nor their suits explain the mistake.
    """
    ranks, suits = [each.rank for each in view.hand], [each.suit for each in view.hand]
    if card not in move and view.rules.multiple != "single":
        if ranks.count(move[0].rank) > ranks.count(card.rank):
            return kinds.SHORT_RANK
        if len(move) == ranks.count(move[0].rank) == 1 < ranks.count(card.rank):
            return kinds.LONG_RANK
    if move[-1].demands:  # The demand then matters, and not the suit on top.
        return None
    # A move that begins with `card` leaves on top that card, or another one of the same set.
    other_tops = move[:-1] if card in move else [card]
    if not any(suits.count(move[-1].suit) > suits.count(each.suit) for each in other_tops):
        return None
    return kinds.WRONG_TOP if card.rank is move[0].rank else kinds.WRONG_SUIT


def _next_hand_size(view: View) -> int:
    """Return the number of cards that the next player who is still in the game holds."""
    assert view.seat is not None
    seats = len(view.hand_sizes)
    later = ((view.seat + step * view.direction) % seats for step in range(1, seats + 1))
    return next(view.hand_sizes[seat] for seat in later if seat not in view.out)


def _attacks(view: View, card: Card) -> bool:
    """Return whether the card makes the next player draw cards or lose a turn."""
    effect, is_duel = card.effect, len(view.hand_sizes) - len(view.out) == 2
    return bool(effect.draw or effect.wait or effect.skip) and (effect.whos_next > 0 or is_duel)


def _cards_played(view: View, actions: Iterable[str]) -> list[Card]:
    """Return the cards that these actions play."""
    by_code = pack_for(view.rules).by_code
    return [by_code[step.code] for step in map(parse_action, actions) if isinstance(step, Play)]


def _cards_as_text(cards: Iterable[Card]) -> str:
    """Return the cards in notation, separated by spaces, as in "7H KS"."""
    return " ".join(map(str, cards))
