"""The one legality check: what the seat on turn may do, and a refusal for all else."""

from collections.abc import Sequence
from enum import StrEnum

from karty.makao.cards.card import JOKER, NAMED_JOKERS, Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import Pack
from karty.makao.engine.actions import ASKS, END, PASS, PLAYS, Action, Ask, Play, SayMakao
from karty.makao.engine.legality import may_add, may_stop
from karty.makao.engine.refusals import misfit, misjoin, refuse, wrong_demand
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
    """All that legality depends on. It judges actions, and never changes anything.

    Its `hand` holds the cards' codes, which Python searches many times faster than objects:
    `a.translate(None, b)` is the codes of `a` that are not in `b`.
    """

    __slots__ = ("drawn", "effect", "hand", "pack", "phase", "played", "top")

    def __init__(self, pack: Pack, hand: bytearray, top: Card, effect: Effect) -> None:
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
        fitting = self._fitting()
        held = self.hand if self.drawn is None else bytes([self.drawn.code])
        not_held = fitting.translate(None, held)
        codes = fitting.translate(None, not_held)
        if codes and codes[-1] == JOKER:
            codes = codes[:-1] + bytes(NAMED_JOKERS + code for code in fitting[:-1])
        actions: list[Action] = [PLAYS[code] for code in codes]
        if self.phase is START:
            actions.append(PASS)
        elif may_stop(self.played):
            actions.append(END)
        return actions

    def can_go_on(self) -> bool:
        """Whether any card of the hand may be added to those played."""
        misfits = self.hand.translate(None, self._fitting())
        return may_add(self.played, len(self.hand) - len(misfits))

    def _fitting(self) -> bytes:
        if self.played:
            return self.pack.fitting(self.effect, self.played[-1], joining=True)
        return self.pack.fitting(self.effect, self.top, joining=False)

    def check(self, action: Action) -> None:
        """Refuse a pass, an end or a demand, unless it is among `legal_actions`."""
        if isinstance(action, Ask):
            if self.phase is not DEMAND:
                raise refuse("no_demand_due")
            if action.demand not in self.top.demands:
                raise wrong_demand(self.top)
        elif self.phase is DEMAND:
            raise refuse("demand_due")
        elif action is PASS:
            if self.phase is not START:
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
        self.check_cards(cards, ask)
        if says and len(self.hand) - len(cards) != 1:
            raise refuse("no_makao_due")
        return cards, ask, says

    def check_card(self, card: Card) -> None:
        """Refuse a card that may not come next."""
        code = card.code
        if self.phase is not START:
            if self.phase is DEMAND:
                raise refuse("demand_due")
            if self.drawn is not None and self.drawn.code != min(code, JOKER):
                raise refuse("only_drawn", card=self.drawn)
        if (code if code < JOKER else JOKER) not in self.hand:
            raise refuse("not_held", card=card.held)
        if code == JOKER:
            raise refuse("unnamed_joker")
        effect, played = self.effect, self.played
        if not played:
            if not card.can_follow(self.top, effect):
                raise misfit(card, effect, self.top)
        elif not (card.can_join(played[-1], effect) and self.can_go_on()):
            raise misjoin(card, effect, played)

    def check_cards(self, cards: Sequence[Card], ask: Ask | None) -> None:
        """Refuse cards that may not be the rest of the turn, or a demand that they cannot make."""
        if len(cards) == 1:
            self.check_card(cards[0])
        else:
            self._check_in_turn(cards)
        if self.pack.forbids_pairs and not may_stop((*self.played, *cards)):
            raise refuse("pair")
        if ask is not None and ask.demand not in cards[-1].demands:
            raise wrong_demand(cards[-1])

    def _check_in_turn(self, cards: Sequence[Card]) -> None:
        if self.drawn is not None:
            raise refuse("only_drawn", card=self.drawn)
        trial = Turn(self.pack, self.hand.copy(), self.top, self.effect)
        trial.phase, trial.played = self.phase, self.played
        for card in cards:
            trial.check_card(card)
            trial.hand.remove(min(card.code, JOKER))
            trial.played += (card,)
