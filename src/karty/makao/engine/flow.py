"""This module carries out legal actions, and works out who moves next.

`karty.compiled.makao.game.flow` is its compiled counterpart, and uses the same names.
"""

import copy

from karty.core.streams import Shuffler
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Demand, Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import PASS, Action, Ask, Catch, Play, SayMakao
from karty.makao.engine.board import Board
from karty.makao.engine.events import Event
from karty.makao.engine.turn import DEMAND, DRAWN, FURTHER, START, Turn
from karty.makao.rules import Rules


class Flow:
    """A `Flow` is a game in progress. It carries out actions, and trusts that they are legal.

    Users reach it through `State`, which checks each action first.
    """

    def __init__(self, board: Board, seat: int, effect: Effect, waits: list[int]) -> None:
        """Start a game from this board, at the beginning of the turn of `seat`.

        `effect` is what is pending, and `waits` has the turns that each seat must still wait.
        """
        self.board = board
        self.rules = board.pack.rules
        self.seats = len(board.hands)
        self.seat = seat
        """The seat on turn."""
        self.effect = effect
        """All that is pending or demanded."""
        self.waits = waits
        """The number of turns that each seat has still to wait."""
        self.direction = -1 if effect.reverses else 1
        """The direction of play: +1 up the seats, or −1 down them."""
        effect.reverses = False
        self.phase = START
        self.played: tuple[Card, ...] = ()
        """The cards played so far in this turn."""
        self.drawn: Card | None = None
        """The card just drawn, if it is the only one that may be played."""
        self.draws = 0
        """The number of cards drawn one by one in this turn, where `draw_limit` allows several."""
        self.is_over = False
        self.is_at_limit = False
        """Whether the limit of turns has ended the game."""
        self.out: tuple[int, ...] = ()
        """The seats that have played their last card, in the order in which they did."""
        self.catchable: tuple[int, ...] = ()
        """The seats that should have said "makao" and have not."""
        self.turns = 0
        self.decisions = 0
        """The number of actions taken so far, not counting calls and catches."""
        self.last_player = (seat - self._step) % self.seats
        """The seat that last played a card."""
        self.demand_turns = self._life_of_demand()
        """The number of turns for which the demand still holds, or 0 if it has no time limit."""

    @classmethod
    def deal(cls, rules: Rules, seats: int, shuffler: Shuffler) -> "Flow":
        """Deal a new game for this many seats, and return it ready for its first action."""
        rules.check_table(seats)
        return cls.begin(Board.deal(pack_for(rules), seats, shuffler))

    @classmethod
    def begin(cls, board: Board) -> "Flow":
        """Return the game on a board that has just been dealt, ready for its first action."""
        seats = len(board.hands)
        flow = cls(board, 0, Effect(), [0] * seats)
        if flow.rules.first_card == "any":  # That card acts as if the last seat had played it.
            flow._take_effect(flow.board.top)
            flow._hand_on(seats - 1)
        return flow

    @property
    def turn(self) -> Turn:
        """Return the `Turn` that says what the seat on turn may do."""
        hand, top = self.board.hands[self.seat], self.board.top
        return Turn(self.rules, hand, top, self.effect, self.phase, self.played, self.drawn)

    def apply(self, action: Action) -> None:
        """Carry out a legal action for the seat on turn."""
        self.board.log.append((self.seat, action))
        self.decisions += 1
        if self.catchable and self.phase is START:
            self._make_safe(self.seat)
        if isinstance(action, Play):
            self._play(self.board.pack.by_code[action.code])
        elif isinstance(action, Ask):
            self._ask(action.demand)
        elif action is PASS:
            self._pass()
        elif self.phase is DRAWN:
            self._keep_drawn()
        else:
            self._close_cards()

    def say_makao(self, call: SayMakao) -> None:
        """Note that a seat has said "makao", so that it cannot be caught."""
        self.board.log.append((call.seat, call))
        self.board.events.append(Event("makao", call.seat))
        self._make_safe(call.seat)

    def catch(self, call: Catch, by: int) -> None:
        """Let seat `by` catch a seat that did not say "makao", which then draws the penalty."""
        self.board.log.append((by, call))
        self.board.events.append(Event("caught", call.seat))
        self._make_safe(call.seat)
        self.board.draw(call.seat, self.rules.makao_penalty)

    def copy(self) -> "Flow":
        """Return a game that can be played on without changing this one."""
        duplicate = copy.copy(self)
        duplicate.board, duplicate.effect, duplicate.waits = (
            self.board.copy(),
            self.effect.copy(),
            [*self.waits],
        )
        return duplicate

    def _play(self, card: Card) -> None:
        """Put a card on the pile and apply its effect. The turn goes on if another may be added."""
        self.board.play(self.seat, card)
        self.played += (card,)
        self.last_player = self.seat
        self._take_effect(card)
        cards_left = len(self.board.hands[self.seat])
        if cards_left == 1 and self.rules.has_call:
            self.catchable += (self.seat,)
        if cards_left == 0:
            self._go_out()
        if self.is_over:
            return
        if self.drawn is None and self.turn.can_go_on():
            self.phase = FURTHER
        else:
            self._close_cards()

    def _take_effect(self, card: Card) -> None:
        """Add the effect of a card that has just been played to what is pending."""
        effect, own = self.effect, self.board.pack.effects[card.code]
        effect.suit = None  # Any card covers a demanded suit.
        if own.wait and not self.rules.waits_add:
            effect.wait = 0
        effect.combine(own)
        if effect.reverses:
            self.direction, effect.reverses = -self.direction, False
            self.board.events.append(Event("reverse"))
        if own.rank or own.suit:  # Only a user's card has a demand built into its effect.
            self._start_demand()

    def _go_out(self) -> None:
        """Note that the seat on turn has played its last card, which may end the game."""
        self.out += (self.seat,)
        self._make_safe(self.seat)
        self.board.events.append(Event("out", self.seat))
        if abs(self.effect.whos_next) != 1:  # A user's card must not bring the turn back here.
            self.effect.whos_next = 1
        if not self.rules.play_on or len(self.out) == self.seats - 1:
            self.turns += 1
            self.is_over = True

    def _close_cards(self) -> None:
        """Take no more cards in this turn: ask for the last card's demand, or end the turn."""
        if self.board.top.demands:
            self.phase, self.drawn = DEMAND, None
        else:
            self._end_turn(self.seat)

    def _ask(self, demand: Demand) -> None:
        """Make this demand for the seat on turn, and end its turn."""
        self.board.events.append(Event("ask", self.seat, demand=demand))
        self.effect.demand(demand)
        self._start_demand()
        self._end_turn(self.seat)

    def _pass(self) -> None:
        """Pass for the seat on turn. It takes a pending wait, or else draws a card.

        If the card fits and the rules allow it, the seat is then asked whether to play it.
        """
        seat, effect, top = self.seat, self.effect, self.board.top
        if effect.wait:
            self._take_wait(seat, passed_on=top)
            self.waits[seat] -= 1
            self._end_turn(seat)
            return
        demand = effect.rank or effect.suit
        self.board.events.append(Event("pass", seat, count=effect.draw, demand=demand, top=top))
        drawn = self.board.draw(seat, 1)
        may_play = self.rules.first_card_saves if effect.draw else self.rules.play_drawn
        if drawn and not effect.draw and self.rules.draw_limit > 1:
            self._count_draw()
        elif drawn and may_play and drawn[0].can_follow(top, effect):
            self.phase, self.drawn = DRAWN, drawn[0]
        else:
            self._keep_drawn()

    def _count_draw(self) -> None:
        """Count a drawn card, under rules that let a seat draw several one by one.

        After each draw the seat may play any card that fits. After the last one it cannot pass
        again, so its turn ends by itself if no card fits.
        """
        self.draws += 1
        if self.draws < self.rules.draw_limit and self.board.can_draw:
            return
        if self.turn.playable():
            self.phase = DRAWN
        else:
            self._keep_drawn()

    def _keep_drawn(self) -> None:
        """End the turn of a seat that drew and plays nothing. It draws the rest of any penalty."""
        if self.effect.draw:
            self._end_turn(self._pay(self.seat, self.effect.draw - 1))
        else:
            self.effect.whos_next = 1
            self._end_turn(self.seat)

    def _pay(self, seat: int, cards: int) -> int:
        """Settle the penalty by having `seat` draw `cards`. Return the seat to play on from."""
        effect = self.effect
        self.board.draw(seat, cards)
        resumes = effect.whos_next < 0 and self.rules.spade_king == "back-resume"
        effect.draw, effect.whos_next = 0, 1
        return self.last_player if resumes else seat

    def _take_wait(self, seat: int, passed_on: Card | None = None) -> None:
        """Add the pending wait to the turns that this seat must sit out.

        `passed_on` is the top card, if the seat took the wait by passing.
        """
        effect = self.effect
        self.board.events.append(Event("wait", seat, count=effect.wait, top=passed_on))
        self.waits[seat] += effect.wait
        effect.wait, effect.whos_next = 0, 1

    def _end_turn(self, seat: int) -> None:
        """End the turn and give the next to the seat after `seat`, or stop at `max_turns`."""
        self.phase, self.played, self.drawn, self.draws = START, (), None, 0
        self.turns += 1
        if self.turns >= self.rules.max_turns:
            self.board.events.append(Event("time_up"))
            self.is_over = self.is_at_limit = True
            return
        self.board.restock()
        self._age_demand()
        self._hand_on(seat)

    def _hand_on(self, seat: int) -> None:
        """Give the turn to the first seat after this one that can move."""
        seat = (seat + self._step) % self.seats
        while self.effect.skip or self.waits[seat] or not self.board.hands[seat]:
            goes_on_from = self._pass_over(seat)
            seat = (goes_on_from + self._step) % self.seats
        self.seat = seat

    def _pass_over(self, seat: int) -> int:
        """Pass over a seat that waits, is skipped or is out. Return the seat to play on from.

        A seat that waits or is skipped loses a turn, and under `waiting_players=hit` it first takes
        any pending penalty or wait.
        """
        effect, goes_on_from = self.effect, seat
        if self.waits[seat] or self.board.hands[seat]:
            if self.rules.waiting_players == "hit":
                if effect.draw:
                    goes_on_from = self._pay(seat, effect.draw)
                if effect.wait:
                    self._take_wait(seat)
            if effect.skip:
                effect.skip -= 1
            else:
                self.waits[seat] -= 1
            self.board.events.append(Event("skip", seat))
            if effect.whos_next < 0 and not (effect.draw or effect.wait):
                effect.whos_next = 1  # The turn has gone back once, and nothing travels with it.
        if effect.rank and self.rules.jack_lasts == "round":
            self._age_demand()
        return goes_on_from

    @property
    def _step(self) -> int:
        """Return what to add to a seat's number to reach the next player, usually +1 or −1."""
        return self.effect.whos_next * self.direction

    def _start_demand(self) -> None:
        """Start counting down the turns of a demand that has just been made."""
        life = self._life_of_demand()
        self.demand_turns = life + 1 if life else 0  # The end of this turn takes the 1 off.

    def _life_of_demand(self) -> int:
        """Return how many turns a new demand holds: 0 if there is none, or it has no time limit."""
        if self.effect.rank:
            return self.seats if self.rules.jack_lasts == "round" else 1
        return int(self.effect.suit is not None and self.rules.ace_lasts == "next")

    def _age_demand(self) -> None:
        """Take one turn off the demand's life, and lift the demand if that was its last."""
        if self.demand_turns == 1:
            self.effect.rank = self.effect.suit = None
        if self.demand_turns:
            self.demand_turns -= 1

    def _make_safe(self, seat: int) -> None:
        """Remove this seat from those that can be caught for not saying "makao"."""
        self.catchable = tuple(other for other in self.catchable if other != seat)
