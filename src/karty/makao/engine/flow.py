"""The flow of a turn: what a legal action does, and who moves next.

`karty.makao.kernel.flow` is its compiled twin, function for function.
"""

import copy
from collections.abc import Sequence

from karty.core.streams import Shuffler
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import END, PASS, PLAYS, SAYS, Ask, Catch
from karty.makao.engine.board import Board
from karty.makao.engine.events import Event, quick_event
from karty.makao.engine.turn import DEMAND, DRAWN, FURTHER, START, Turn
from karty.makao.rules import Rules

_TURNS_BETWEEN_SETTLING = 16


class Flow:
    """Carries out actions that have been checked. `State` is its guard and its public face."""

    def __init__(self, board: Board, seat: int, effect: Effect, waits: list[int]) -> None:
        self.board = board
        self.rules = board.pack.rules
        self.seats = len(board.hands)
        self.seat = seat
        self.effect = effect
        self.waits = waits
        self.turn = Turn(board.pack, board.codes[seat], board.pile[-1], effect)
        self.is_over = False
        self.out: tuple[int, ...] = ()
        self.catchable: tuple[int, ...] = ()
        self.turns = 0
        self.decisions = 0
        self.last_player = (seat - effect.whos_next) % self.seats
        self.demand_turns = self._life_of_demand()

    @classmethod
    def deal(cls, rules: Rules, seats: int, shuffler: Shuffler) -> "Flow":
        rules.check_table(seats)
        return cls(Board.deal(pack_for(rules), seats, shuffler), 0, Effect(), [0] * seats)

    def play_cards(self, cards: Sequence[Card], ask: Ask | None, *, says_makao: bool) -> None:
        """A whole move, with `end` added where it is offered."""
        seat, turn = self.seat, self.turn
        for card in cards:
            self.play(card)
        if self.is_over:
            return
        if turn.phase is FURTHER:
            self.end()
        if ask is not None and turn.phase is DEMAND:
            self.ask(ask)
        if says_makao and not self.is_over:
            self.say_makao(seat)

    def play(self, card: Card) -> None:
        seat, turn, effect, board = self.seat, self.turn, self.effect, self.board
        code = card.code
        self._note(seat, PLAYS[code])
        board.play(seat, card)
        effect.suit = None  # Any card that is played covers an ace.
        if (own_effect := board.pack.effects[code]) is None:
            effect.whos_next = 1
        else:
            effect.combine(own_effect)
            if own_effect.rank or own_effect.suit:  # Only a user's card demands without asking.
                self._start_demand()
        self.last_player = seat
        turn.top = card
        turn.played += (card,)
        left = len(turn.hand)
        if left == 1:
            self.catchable += (seat,)
        elif not left:
            self._go_out()
            if self.is_over:
                return
        is_last = turn.drawn is not None or board.pack.joiners[code].isdisjoint(turn.hand)
        if is_last or not turn.can_go_on():
            self._close_cards()
        else:
            turn.phase = FURTHER

    def pass_turn(self) -> None:
        seat, turn, effect, board = self.seat, self.turn, self.effect, self.board
        self._note(seat, PASS)
        if effect.wait:
            self._take_wait(seat, turn.top)
            self.waits[seat] -= 1
            self._end_turn(seat)
            return
        demand = effect.rank or effect.suit
        board.events.append(quick_event(("pass", seat, (), effect.draw, demand, turn.top)))
        may_play = self.rules.first_card_saves if effect.draw else self.rules.play_drawn
        hand = board.hands[seat]
        if board.draw(seat, 1) and may_play and hand[-1].can_follow(turn.top, effect):
            turn.phase, turn.drawn = DRAWN, hand[-1]
        else:
            self._keep_drawn()

    def end(self) -> None:
        self._note(self.seat, END)
        if self.turn.phase is DRAWN:
            self._keep_drawn()
        else:
            self._close_cards()

    def ask(self, action: Ask) -> None:
        effect, demand = self.effect, action.demand
        self._note(self.seat, action)
        self.board.events.append(quick_event(("ask", self.seat, (), 0, demand, None)))
        effect.rank, effect.suit = action.rank, action.suit
        self._start_demand()
        self._end_turn(self.seat)

    def say_makao(self, seat: int) -> None:
        self.board.log.append((seat, SAYS[seat]))
        self.board.events.append(quick_event(("makao", seat, (), 0, None, None)))
        self._make_safe(seat)

    def catch(self, action: Catch, by: int) -> None:
        self.board.log.append((by, action))
        self.board.events.append(Event("caught", action.seat))
        self._make_safe(action.seat)
        self.board.draw(action.seat, self.rules.makao_penalty)

    def copy(self) -> "Flow":
        twin = copy.copy(self)
        twin.board, twin.effect = self.board.copy(), self.effect.copy()
        twin.waits, twin.turn = self.waits.copy(), copy.copy(self.turn)
        twin.turn.hand, twin.turn.effect = twin.board.codes[self.seat], twin.effect
        return twin

    def _note(self, seat: int, action: str) -> None:
        self.board.log.append((seat, action))
        self.decisions += 1
        if seat in self.catchable and self.turn.phase is START:
            self._make_safe(seat)

    def _make_safe(self, seat: int) -> None:
        self.catchable = tuple([other for other in self.catchable if other != seat])

    def _go_out(self) -> None:
        self.out += (self.seat,)
        self._make_safe(self.seat)
        self.board.events.append(Event("out", self.seat))
        if not self.rules.play_on or len(self.out) == self.seats - 1:
            self.turns += 1
            self.is_over = True

    def _close_cards(self) -> None:
        if self.turn.top.demands:
            self.turn.phase, self.turn.drawn = DEMAND, None
        else:
            self._end_turn(self.seat)

    def _keep_drawn(self) -> None:
        if self.effect.draw:
            self._end_turn(self._pay(self.seat, already_drawn=1))
        else:
            self.effect.whos_next = 1
            self._end_turn(self.seat)

    def _pay(self, seat: int, already_drawn: int) -> int:
        """Have `seat` draw the penalty, and return the seat after which play goes on."""
        effect = self.effect
        self.board.draw(seat, effect.draw - already_drawn)
        resumes = effect.whos_next < 0 and self.rules.spade_king == "back-resume"
        effect.draw, effect.whos_next = 0, 1
        return self.last_player if resumes else seat

    def _take_wait(self, seat: int, passed_on: Card | None = None) -> None:
        effect = self.effect
        self.board.events.append(Event("wait", seat, (), effect.wait, None, passed_on))
        self.waits[seat] += effect.wait
        effect.wait, effect.whos_next = 0, 1

    def _end_turn(self, seat: int) -> None:
        """Pass the turn on from `seat`, over those who are waiting or have finished."""
        turn, hands = self.turn, self.board.codes
        turn.phase, turn.played, turn.drawn = START, (), None
        self.turns += 1
        if self.turns >= self.rules.max_turns:
            self.board.events.append(Event("time_up"))
            self.is_over = True
            return
        if not self.turns % _TURNS_BETWEEN_SETTLING:
            self.board.settle_events()
        if self.demand_turns:
            self._age_demand()
        seat = (seat + self.effect.whos_next) % self.seats
        while self.waits[seat] or not hands[seat]:
            seat = (self._skip(seat) + self.effect.whos_next) % self.seats
        self.seat, turn.hand = seat, hands[seat]

    def _skip(self, seat: int) -> int:
        """Visit a seat that cannot move, and return the seat after which play goes on."""
        effect, goes_on_after = self.effect, seat
        if self.waits[seat]:
            if self.rules.waiting_players == "hit":
                if effect.draw:
                    goes_on_after = self._pay(seat, already_drawn=0)
                if effect.wait:
                    self._take_wait(seat)
            self.waits[seat] -= 1
            self.board.events.append(Event("skip", seat))
        if effect.rank and self.rules.jack_lasts == "round":
            self._age_demand()
        return goes_on_after

    def _start_demand(self) -> None:
        life = self._life_of_demand()
        self.demand_turns = life and life + 1  # The end of this very turn takes one off.

    def _life_of_demand(self) -> int:
        """How many turns a new demand holds; 0 if there is none, or it holds until covered."""
        if self.effect.rank:
            return self.seats if self.rules.jack_lasts == "round" else 1
        return int(self.effect.suit is not None and self.rules.ace_lasts == "next")

    def _age_demand(self) -> None:
        self.demand_turns -= 1
        if not self.demand_turns:
            self.effect.rank = self.effect.suit = None
