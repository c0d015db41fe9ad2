"""The one legality check: what the seat on turn may do, and a refusal for all else."""

from collections.abc import Sequence
from enum import StrEnum

from karty.makao.actions import ASKS, END, PASS, PLAYS, Action, Ask, Play, SayMakao
from karty.makao.card import JOKER, Card, place_in
from karty.makao.effect import Effect
from karty.makao.legality import distinct_plays, legal_cards, may_stop
from karty.makao.pack import Pack
from karty.makao.refusals import misfit, misjoin, refuse, wrong_demand
from karty.text.words import refusal


class Phase(StrEnum):
    """The question that the seat on turn is being asked."""

    START = "start"
    """Play a card, or pass?"""
    FURTHER = "further"
    """Add another card, or end?"""
    DRAWN = "drawn"
    """Play the card just drawn, or keep it?"""
    DEMAND = "demand"
    """What does the jack or ace demand?"""


# Looking a member up on its enum is slow, and these are compared several times in every turn.
START, FURTHER, DRAWN, DEMAND = Phase


class Turn:
    """All that legality depends on. It judges actions, and never changes anything."""

    __slots__ = ("drawn", "effect", "hand", "pack", "phase", "played", "top")

    def __init__(self, pack: Pack, hand: list[Card], top: Card, effect: Effect) -> None:
        self.pack = pack
        self.hand = hand
        self.top = top
        self.effect = effect
        self.phase = START
        self.played: tuple[Card, ...] = ()
        self.drawn: Card | None = None

    def legal_actions(self) -> list[Action]:
        if self.phase is DEMAND:
            return [ASKS[demand] for demand in self.top.demands]
        cards = self.hand if self.drawn is None else (self.drawn,)
        plays = distinct_plays(cards, self.effect, self.top, self.played)
        actions: list[Action] = [PLAYS[card.code] for card in plays]
        if self.phase is START:
            actions.append(PASS)
        elif may_stop(self.played):
            actions.append(END)
        return actions

    def check(self, action: Action) -> None:
        """Refuse a pass, an end or a demand, unless it is among `legal_actions`."""
        if action is PASS and self.phase is START:
            return
        if isinstance(action, Ask):
            if self.phase is not DEMAND:
                raise refuse("no_demand_due")
            if action.demand not in self.top.demands:
                raise wrong_demand(self.top)
        elif self.phase is DEMAND:
            raise refuse("demand_due")
        elif action is PASS:
            raise refuse("late_pass")
        elif self.phase is START:
            raise refuse("nothing_to_end")
        elif not may_stop(self.played):
            raise refuse("pair")

    def check_move(
        self, actions: Sequence[Action]
    ) -> tuple[list[Card], Ask | None, SayMakao | None]:
        """Check and take apart a move: some cards, then perhaps `end`, a demand and "makao"."""
        cards: list[Card] = []
        ask = says = None
        ended = False
        for action in actions:
            if isinstance(action, Play) and not (ended or ask or says):
                cards.append(self.pack.by_code[action.code])
            elif isinstance(action, Ask) and not (ask or says):
                ask = action
            elif isinstance(action, SayMakao) and not says:
                says = action
            elif action is END and not (ended or ask or says):
                ended = True
            else:
                raise refusal("common.refusal.one_move")
        if not cards:
            raise refusal("common.refusal.one_move")
        self._check_cards(cards)
        if self.pack.forbids_pairs and not may_stop((*self.played, *cards)):
            raise refuse("pair")
        if ask and ask.demand not in cards[-1].demands:
            raise wrong_demand(cards[-1])
        if says and len(self.hand) - len(cards) != 1:
            raise refuse("no_makao_due")
        return cards, ask, says

    def check_card(self, card: Card) -> int:
        """Refuse a card that may not come next; otherwise return its place in the hand."""
        if self.phase is not START:
            if self.phase is DEMAND:
                raise refuse("demand_due")
            if self.drawn is not None and place_in((self.drawn,), card) < 0:
                raise refuse("only_drawn", card=self.drawn)
        if (place := place_in(self.hand, card)) < 0:
            raise refuse("not_held", card=card.held)
        if card.code == JOKER:
            raise refuse("unnamed_joker")
        effect, played = self.effect, self.played
        if not played:
            if not card.can_follow(self.top, effect):
                raise misfit(card, effect, self.top)
        elif not (
            card.can_join(played[-1], effect) and legal_cards(self.hand, effect, self.top, played)
        ):
            raise misjoin(card, effect, played)
        return place

    def _check_cards(self, cards: Sequence[Card]) -> None:
        if len(cards) == 1:
            self.check_card(cards[0])
            return
        if self.drawn is not None:
            raise refuse("only_drawn", card=self.drawn)
        trial = Turn(self.pack, self.hand.copy(), self.top, self.effect)
        trial.phase, trial.played = self.phase, self.played
        for card in cards:
            del trial.hand[trial.check_card(card)]
            trial.played += (card,)
