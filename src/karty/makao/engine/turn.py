"""This module decides what the seat on turn may do, and refuses all else with a reason."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import ASKS, END, PASS, PLAYS, Action, Ask, Call, Play, SayMakao
from karty.makao.engine.legality import distinct_plays, legal_cards, may_stop
from karty.makao.engine.refusals import cannot_follow, cannot_join, refuse, wrong_demand
from karty.makao.rules import Rules
from karty.text.words import refusal


class Phase(StrEnum):
    """A `Phase` is the question that the seat on turn is being asked."""

    START = "start"
    """The seat must play a first card, or pass."""
    FURTHER = "further"
    """The seat must add another card, or end its turn."""
    DRAWN = "drawn"
    """The seat has drawn, and must play a card or end its turn."""
    DEMAND = "demand"
    """The seat must say what it demands with the card that it played last."""


START, FURTHER, DRAWN, DEMAND = Phase


class Move(NamedTuple):
    """A `Move` holds the parts of a move that plays cards: these, a demand, and "makao"."""

    plays: list[Play]
    ask: Ask | None
    call: SayMakao | None

    @classmethod
    def of(cls, actions: Sequence[Action]) -> "Move":
        """Sort actions into the parts of a move, or raise an error if they are not one move."""
        plays: list[Play] = []
        ask = call = None
        has_ended = False
        for action in actions:
            if isinstance(action, Play) and not (has_ended or ask or call):
                plays.append(action)
            elif action is END and not (has_ended or ask or call):
                has_ended = True
            elif isinstance(action, Ask) and not (ask or call):
                ask = action
            elif isinstance(action, SayMakao) and not call:
                call = action
            else:
                raise refusal("common.refusal.one_move")
        if not plays:
            raise refusal("common.refusal.one_move")
        return cls(plays, ask, call)


class Turn(NamedTuple):
    """A `Turn` is one moment of a seat's turn. It tells which actions are legal then."""

    rules: Rules
    hand: Sequence[Card]
    top: Card
    effect: Effect
    phase: Phase = START
    played: tuple[Card, ...] = ()
    """The cards that the seat has played so far in this turn."""
    drawn: Card | None = None
    """The card just drawn, if it is the only one that may be played."""

    def legal_actions(self) -> list[Action]:
        """Return all the actions that the seat may take next."""
        if self.phase is DEMAND:
            return [ASKS[demand] for demand in self.top.demands]
        actions: list[Action] = [PLAYS[card.code] for card in self.playable()]
        if self.phase is START:
            actions.append(PASS)
        elif may_stop(self.played):
            actions.append(END)
        return actions

    def playable(self) -> list[Card]:
        """Return the cards that may be played next. A joker is listed under each name that fits."""
        cards = self.hand if self.drawn is None else [self.drawn]
        return distinct_plays(cards, self.effect, self.top, self.played)

    def can_go_on(self) -> bool:
        """Return whether any card in the hand may be added to those played in this turn."""
        return bool(legal_cards(self.hand, self.effect, self.top, self.played))

    def check(self, action: Action) -> None:
        """Raise an error that gives the reason, if this action is not among `legal_actions`."""
        if isinstance(action, Play):
            self._check_card(pack_for(self.rules).by_code[action.code])
        elif isinstance(action, Ask):
            if self.phase is not DEMAND:
                raise refuse("no_demand_due")
            if action.demand not in self.top.demands:
                raise wrong_demand(self.top)
        elif isinstance(action, Call):
            raise refuse("call_alone", action=action)
        elif self.phase is DEMAND:
            raise refuse("demand_due")
        elif action is PASS:
            if self.phase is not START:
                raise refuse("late_pass")
        elif self.phase is START:
            raise refuse("nothing_to_end")
        elif not may_stop(self.played):
            raise refuse("pair")

    def check_move(self, actions: Sequence[Action]) -> Move:
        """Return these actions as a `Move`, or raise an error if they may not finish the turn.

        The cards are checked in order, and then the demand and the "makao" that go with them.
        """
        move, by_code = Move.of(actions), pack_for(self.rules).by_code
        *earlier, last = [by_code[play.code] for play in move.plays]
        if earlier and self.drawn is not None:
            raise refuse("only_drawn", card=self.drawn)
        turn = self
        for card in earlier:
            turn._check_card(card)
            turn = turn._after(card)
        turn._check_card(last)
        if not may_stop((*turn.played, last)):
            raise refuse("pair")
        if move.ask and move.ask.demand not in last.demands:
            raise wrong_demand(last)
        if move.call and not self.is_call_due(len(move.plays)):
            raise refuse("no_makao_due")
        return move

    def is_call_due(self, cards: int) -> bool:
        """Return whether the seat should say "makao" after playing this number of cards."""
        return self.rules.has_call and len(self.hand) - cards == 1

    def _check_card(self, card: Card) -> None:
        """Raise an error that gives the reason, if this card may not be played next."""
        if self.phase is DEMAND:
            raise refuse("demand_due")
        if self.drawn is not None and card.held != self.drawn:
            raise refuse("only_drawn", card=self.drawn)
        if card.held not in self.hand:
            raise refuse("not_held", card=card.held)
        if card.rank is None:
            raise refuse("unnamed_joker")
        if card.is_joker and card.rank not in self.rules.ranks:
            raise refuse("not_in_pack", card=card)
        if not self.played:
            if not card.can_follow(self.top, self.effect):
                raise cannot_follow(card, self.effect, self.top)
        elif not (card.can_join(self.played[-1], self.effect) and self.can_go_on()):
            raise cannot_join(card, self.effect, self.played)

    def _after(self, card: Card) -> "Turn":
        """Return the turn as it would be after this card was played."""
        hand, effect = list(self.hand), self.effect.copy()
        hand.remove(card.held)
        effect.combine(card.effect)
        return Turn(self.rules, hand, card, effect, FURTHER, (*self.played, card))
