"""The question that a person is asked in each phase of a turn, and what the answers mean."""

from karty.core.notation import scan_card
from karty.makao.cards.card import JOKER, Card
from karty.makao.cards.joker import Joker
from karty.makao.cards.pack import pack_for
from karty.makao.console.move_parser import TypedMove, read_demand, read_move, split_makao
from karty.makao.console.narration import playable
from karty.makao.engine.actions import CATCHES, END, PASS, PLAYS, SAYS, Action
from karty.makao.engine.refusals import refuse
from karty.makao.engine.turn import DEMAND, DRAWN, FURTHER, START
from karty.makao.engine.view import View, turn_of
from karty.text.dialogue import NO, YES, Dialogue
from karty.text.words import refusal

_PASS = frozenset({"pass", "p", "draw", "pas", "pasuje", "dobierz", "dobieram", "biore"})
_END = frozenset({"end", "keep", "zostaw", "zostawiam"})
_CATCH = frozenset({"catch", "stop makao", "stop makao!", "lapie", "zlap"})


class Question:
    """Asks until the answer is a legal move."""

    def __init__(self, view: View, dialogue: Dialogue) -> None:
        assert view.seat is not None
        self._view, self._seat, self._turn = view, view.seat, turn_of(view)
        self._dialogue, self._words = dialogue, dialogue.words

    def ask(self) -> list[Action]:
        """Cards, their demand and "makao"; or "makao" and a demand; or one other action."""
        return self._dialogue.ask(self._prompt(), self._read)

    def _prompt(self) -> str:
        view, say = self._view, self._words.say
        if view.phase is DEMAND and None in view.top.demands:
            ranks = [self._words.rank(rank) for rank in view.top.demands if rank]
            return say("makao.prompt.rank", choices=" ".join(ranks))
        if view.phase is DEMAND:
            return say("makao.prompt.suit")
        if view.phase is DRAWN:
            return say("makao.prompt.drawn", card=str(view.drawn))
        if view.phase is FURTHER:
            return say("makao.prompt.further")
        if playable(view):
            return say("makao.prompt.move")
        return say("makao.prompt.must_wait" if view.effect.wait else "makao.prompt.must_draw")

    def _read(self, line: str) -> list[Action]:
        view = self._view
        if line in _CATCH:
            return [self._catch()]
        text, says_makao = split_makao(line)
        if says_makao and not text and self._seat in view.catchable:
            return [SAYS[self._seat]]
        if view.phase is DEMAND:
            return self._demand(text, says_makao)
        if view.drawn is not None and (not text or text in YES):
            return self._cards(TypedMove([view.drawn], None), says_makao)
        if says_makao and not text:
            raise refusal("makao.typed.makao_alone")
        if declining := self._declining(text):
            if says_makao:
                raise refuse("no_makao_due")
            self._turn.check(declining)
            return [declining]
        return self._cards(read_move(text, view), says_makao)

    def _catch(self) -> Action:
        for seat in self._view.catchable:
            if seat != self._seat:
                return CATCHES[seat]
        raise refuse("no_catch")

    def _declining(self, text: str) -> Action | None:
        if self._view.phase is not START:
            return END if not text or text in _END | _PASS | NO else None
        if text in _PASS or not (text or playable(self._view)):
            return PASS
        return END if text in _END else None

    def _demand(self, text: str, says_makao: bool) -> list[Action]:
        demand = read_demand(text, self._view.top)
        self._turn.check(demand)
        if says_makao and len(self._view.hand) != 1:
            raise refuse("no_makao_due")
        is_due = says_makao and self._seat in self._view.catchable
        return [SAYS[self._seat], demand] if is_due else [demand]

    def _cards(self, typed: TypedMove, says_makao: bool) -> list[Action]:
        if not typed.cards:
            raise refusal("makao.typed.nothing")
        cards = list(typed.cards)
        for place, card in enumerate(cards):
            if card.code == JOKER and card in self._view.hand:
                cards[place], says_it_now = self._name_joker()
                says_makao |= says_it_now
        move: list[Action] = [PLAYS[card.code] for card in cards]
        self._turn.check_move(move)  # Before the demand, whose meaning depends on the cards.
        if typed.demand is not None:
            move.append(read_demand(typed.demand, cards[-1]))
        if says_makao and len(cards) < len(self._view.hand):  # "Po makale" says itself.
            move.append(SAYS[self._seat])
        self._turn.check_move(move)
        return move

    def _name_joker(self) -> tuple[Card, bool]:
        def read(line: str) -> tuple[Card, bool] | None:
            text, says_makao = split_makao(line)
            if not line:
                return None
            scanned = scan_card(text)
            if scanned is None or scanned[1] < len(text) or scanned[0].face is None:
                raise refusal("makao.typed.joker_name")
            face = pack_for(self._view.rules).named(scanned[0]._replace(is_joker=False))
            return Joker.as_card(face), says_makao

        named = self._dialogue.ask(self._words.say("makao.prompt.joker"), read)
        if named is None:
            raise refusal("makao.typed.taken_back")
        return named
