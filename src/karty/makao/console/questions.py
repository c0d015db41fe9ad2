"""This module asks a person the question for each phase of a turn, and interprets the answer."""

from contextlib import suppress

from karty.core.errors import IllegalMoveError
from karty.core.notation import scan_card
from karty.makao.cards.card import Card
from karty.makao.cards.codes import JOKER
from karty.makao.cards.joker import Joker
from karty.makao.cards.pack import pack_for
from karty.makao.console import phrases
from karty.makao.console.move_parser import TypedMove, read_demand, read_move, split_call
from karty.makao.console.narration import playable
from karty.makao.engine.actions import CATCHES, END, MAKAO_CALLS, PASS, PLAYS, Action
from karty.makao.engine.refusals import refuse
from karty.makao.engine.turn import DEMAND, DRAWN, FURTHER, START
from karty.makao.engine.view import View, turn_of
from karty.text.dialogue import NO, YES, Dialogue
from karty.text.words import refusal


class MovePrompt:
    """A `MovePrompt` asks a person for one move, again and again until the answer is legal."""

    def __init__(self, view: View, dialogue: Dialogue) -> None:
        """Prepare to ask, through `dialogue`, for the move of the seat whose view this is."""
        assert view.seat is not None
        self._view, self._seat, self._turn = view, view.seat, turn_of(view)
        self._dialogue, self._words = dialogue, dialogue.words

    def ask(self) -> list[Action]:
        """Ask until the person types a legal move, and return its actions.

        They are cards with their demand and "makao", or "makao" and a demand, or a single action.
        """
        return self._dialogue.ask(self._prompt(), self._read)

    def _prompt(self) -> str:
        """Return the text of the question for this phase of the turn."""
        view, say = self._view, self._words.say
        if view.phase is DEMAND and view.top.asks_rank:
            ranks = [self._words.rank(rank) for rank in view.top.demands if rank]
            return say("makao.prompt.rank", choices=" ".join(ranks) or "-")
        if view.phase is DEMAND:
            return say("makao.prompt.suit")
        if view.phase is DRAWN and view.drawn is None:
            return say("makao.prompt.drawn_all")
        if view.phase is DRAWN:
            return say("makao.prompt.drawn", card=str(view.drawn))
        if view.phase is FURTHER:
            return say("makao.prompt.further")
        if view.draws:
            code = "move_or_draw" if playable(view) else "draw_again"
            return say(f"makao.prompt.{code}", count=view.draws, most=view.rules.draw_limit)
        if playable(view):
            return say("makao.prompt.move")
        return say("makao.prompt.must_wait" if view.effect.wait else "makao.prompt.must_draw")

    def _read(self, line: str) -> list[Action]:
        """Return the actions that a typed line stands for, or raise an error that says why not."""
        view = self._view
        if phrases.CATCH.fullmatch(line):
            return [self._catch_rival()]
        text, calls = split_call(line)
        if calls and not text and self._seat in view.catchable:
            return [MAKAO_CALLS[self._seat]]
        if view.phase is DEMAND:
            return self._read_demand(text, calls)
        if view.drawn is not None and (not text or text in YES or phrases.PLAY_IT.fullmatch(text)):
            return self._actions_for_cards(TypedMove([view.drawn], None), calls)
        if calls and not text:
            return self._read_lone_call(line)
        if pass_or_end := self._read_pass_or_end(text):
            if calls:
                raise refuse("no_makao_due")
            self._turn.check(pass_or_end)
            return [pass_or_end]
        return self._actions_for_cards(read_move(text, view), calls)

    def _read_lone_call(self, line: str) -> list[Action]:
        """Read a line that holds only a call. "Po makale" plays the whole hand, if that is legal.

        Any other call without cards raises an error.
        """
        if phrases.GOING_OUT.search(line):
            hand = sorted(self._view.hand)
            rotations = [hand[first:] + hand[:first] for first in range(len(hand))]
            for cards in (*rotations, hand[::-1]):
                move: list[Action] = [PLAYS[card.code] for card in cards]
                with suppress(IllegalMoveError):
                    self._turn.check_move(move)
                    return move
        if not self._view.rules.has_call:
            raise refuse("no_makao_due")
        raise refusal("makao.typed.makao_alone")

    def _catch_rival(self) -> Action:
        """Return the action that catches a rival who did not say "makao", or raise an error."""
        for seat in self._view.catchable:
            if seat != self._seat:
                return CATCHES[seat]
        raise refuse("no_catch")

    def _read_pass_or_end(self, text: str) -> Action | None:
        """Return `PASS` or `END` if the text means playing no card, or else None."""
        view = self._view
        draws, ends = phrases.DRAW.fullmatch(text), phrases.END.fullmatch(text)
        passes = draws or phrases.PASS.fullmatch(text)
        if view.phase is START:
            return PASS if passes or not (text or playable(view)) else END if ends else None
        if draws and view.draws:
            raise refusal("makao.typed.no_more_draws")
        return END if not text or ends or passes or text in NO else None

    def _read_demand(self, text: str, calls: bool) -> list[Action]:
        """Return the typed demand, checked, after "makao" if the person `calls` and that is due."""
        demand = read_demand(text, self._view.top)
        self._turn.check(demand)
        if calls and len(self._view.hand) != 1:
            raise refuse("no_makao_due")
        is_due = calls and self._seat in self._view.catchable
        return [MAKAO_CALLS[self._seat], demand] if is_due else [demand]

    def _actions_for_cards(self, typed: TypedMove, calls: bool) -> list[Action]:
        """Return the actions for the typed cards, their demand and "makao", once they are checked.

        The person is first asked to name any unnamed joker.
        """
        if not typed.cards:
            raise refusal("makao.typed.nothing")
        cards = list(typed.cards)
        for place, card in enumerate(cards):
            if card.code == JOKER and card in self._view.hand:
                cards[place], calls_with_name = self._name_joker()
                calls |= calls_with_name
        move: list[Action] = [PLAYS[card.code] for card in cards]
        self._turn.check_move(move)  # The cards come first, since the demand depends on them.
        if typed.demand is not None:
            move.append(read_demand(typed.demand, cards[-1]))
        if calls and len(cards) < len(self._view.hand):  # Going out needs no call.
            move.append(MAKAO_CALLS[self._seat])
        self._turn.check_move(move)
        return move

    def _name_joker(self) -> tuple[Card, bool]:
        """Ask what a joker stands for. Return it named, and whether "makao" was typed with it."""

        def read(line: str) -> tuple[Card, bool] | None:
            text, calls = split_call(line)
            if not line:
                return None
            scanned = scan_card(text)
            if scanned is None or scanned[1] < len(text) or scanned[0].face is None:
                raise refusal("makao.typed.joker_name")
            face = pack_for(self._view.rules).named(scanned[0]._replace(is_joker=False))
            return Joker.as_card(face), calls

        named = self._dialogue.ask(self._words.say("makao.prompt.joker"), read)
        if named is None:
            raise refusal("makao.typed.taken_back")
        return named
