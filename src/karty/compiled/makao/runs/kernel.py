"""This module plays batches of Makao games by driving `batch_loop` from Python."""

from collections.abc import Sequence

from karty.compiled.batch import KernelBatch, SeatError
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import NO_ACTION
from karty.compiled.makao.limits import is_built_in
from karty.compiled.makao.runs import batch_loop
from karty.compiled.makao.runs.python_seat import PythonSeat
from karty.compiled.makao.runs.views import GameReader
from karty.compiled.makao.seats.seating import seat_strategies
from karty.compiled.memory import SharedRecord
from karty.compiled.result_rows import address_of
from karty.core.errors import QuitError
from karty.core.referee import STRATEGY_FAULTS
from karty.core.streams import GameStreams
from karty.core.tally import Tally
from karty.makao.cards.pack import pack_for
from karty.makao.engine.actions import MAKAO_CALLS, TURN_ACTIONS, Action
from karty.makao.engine.flow import Flow
from karty.makao.engine.state import State
from karty.makao.engine.turn import START
from karty.makao.engine.view import View, turn_of
from karty.makao.players.lazy_view import attach_view_source, detach_view_source
from karty.makao.players.strategy import Strategy
from karty.makao.rules import Rules


class MakaoKernel:
    """A `MakaoKernel` plays games of Makao between these strategies on the compiled engine."""

    def __init__(self, rules: Rules, strategies: Sequence[Strategy]) -> None:
        """Set up games between these strategies under these rules, and compile the game loop."""
        self.rules, self.strategies = rules, strategies
        self.calls_python = not all(map(is_built_in, strategies))
        # Calling the compiled code directly skips Numba's check of the argument types.
        self.advance = batch_loop.advance.compile("int64(int64, int64)")  # type: ignore[attr-defined]

    def play(self, batch: KernelBatch) -> Tally:
        """Play the batch's games and return their tally."""
        is_traced = self.calls_python or batch.after_game is not None
        return (_TracedRun if is_traced else _UntracedRun)(self, batch).play()


class _UntracedRun:
    """An `_UntracedRun` plays one batch in which Python neither decides nor records."""

    def __init__(self, kernel: MakaoKernel, batch: KernelBatch) -> None:
        """Write the rules, the players and the batch's games into a record for compiled code."""
        self._kernel, self._batch = kernel, batch
        self._players = len(kernel.strategies)
        self._record = SharedRecord(batch_loop.RUN)
        fields, games = self._record.fields, batch.games
        fields["rules"] = compile_rules(kernel.rules, self._players)[0]
        self._plug_ins = seat_strategies(fields["players"], kernel.strategies)
        fields["table"]["game"]["keeps_knowledge"] = bool(self._plug_ins)
        fields["seed"], fields["shuffled"] = batch.seed, batch.shuffled
        fields["number"], fields["step"], fields["games_left"] = games.start, games.step, len(games)
        if batch.rows is not None:
            fields["rows"] = address_of(batch.rows, len(games), self._players)

    def play(self) -> Tally:
        """Play until the batch is finished or cancelled, and return the tally."""
        while self._kernel.advance(self._record.address, NO_ACTION) != batch_loop.FINISHED:
            if self._batch.is_cancelled():
                break
        return self._tally()

    def _tally(self) -> Tally:
        """Copy the kernel's totals for the finished games into a `Tally`."""
        fields, players = self._record.fields, self._players
        tally = Tally.empty(players)
        for name in ("games", "turns", "decisions", "at_limit"):
            setattr(tally, name, int(fields[name]))
        tally.seated = fields["seated"][:players, :players].tolist()
        tally.wins = fields["wins"][:players, :players].tolist()
        tally.places = fields["places"][:players].tolist()
        return tally


class _TracedRun(_UntracedRun):
    """A `_TracedRun` plays one batch with a trace, which Python strategies and records need."""

    def __init__(self, kernel: MakaoKernel, batch: KernelBatch) -> None:
        """Set up the batch with a reader of its trace, and a seat for each Python strategy."""
        super().__init__(kernel, batch)
        pack, fields = pack_for(kernel.rules), self._record.fields
        self._reader = GameReader(kernel.rules, self._players, fields["table"]["game"])
        self._order = memoryview(fields["order"])[: self._players]
        self._python_seats = {
            player: PythonSeat(strategy, pack, self._record, self._reader)
            for player, strategy in enumerate(kernel.strategies)
            if not is_built_in(strategy)
        }
        for player, seat in self._python_seats.items():
            fields["players"]["usual_demands"][player] = seat.usual_demands
            fields["players"]["plays_drawn"][player] = seat.plays_drawn
        self._seated: dict[int, PythonSeat] = {}
        self._number: int | None = None
        """The number of the game under way, or None between games."""

    def play(self) -> Tally:
        """Play the games one by one, calling Python where needed, and return the tally."""
        for seat in self._python_seats.values():
            attach_view_source(seat.agent.strategy, self._current_view)
        try:
            signal = self._kernel.advance(self._record.address, NO_ACTION)
            for number in self._batch.games:
                if signal != batch_loop.NEXT_GAME or self._batch.is_cancelled():
                    break
                self._start_game(number)
                signal = self._play_game()
        finally:
            for seat in self._python_seats.values():
                detach_view_source(seat.agent.strategy)
        return self._tally()

    def _start_game(self, number: int) -> None:
        """Call `before_game`, and prepare each Python strategy for its seat in game `number`."""
        order = self._order.tolist()
        is_last = self._batch.leaves_views and number == self._batch.games[-1]
        self._reader.start_game()
        try:
            self._batch.before_game(number, order)
        except STRATEGY_FAULTS:
            self._report(number, [])
            raise
        self._seated.clear()
        for player, python_seat in self._python_seats.items():
            seat = order.index(player)
            self._seated[seat] = python_seat
            python_seat.start_game(seat, is_last=is_last)
        self._number = number

    def _play_game(self) -> int:
        """Answer the kernel's questions until the game ends or the run is cancelled.

        Return the kernel's last signal. Raise `SeatError` if a strategy fails.
        """
        advance, address, question = self._kernel.advance, self._record.address, self._record.bytes
        seated, action, asked = self._seated, NO_ACTION, batch_loop.SEAT
        try:
            while True:
                signal: int = advance(address, action)
                if signal > 0:
                    action = seated[question[asked]].open_turn(signal)
                elif signal == batch_loop.OTHER_QUESTION:
                    action = seated[question[asked]].answer()
                elif signal == batch_loop.REFUSED:
                    turn_of(self._reader.view()).check(TURN_ACTIONS[action])
                    raise AssertionError(f"only the kernel refuses {TURN_ACTIONS[action]}")
                elif signal == batch_loop.PAUSED and not self._batch.is_cancelled():
                    self._reader.make_room()
                    action = NO_ACTION
                else:
                    break
        except QuitError:
            raise
        except STRATEGY_FAULTS as fault:
            seat, view = question[asked], self._reader.view()
            self._end_game()
            raise SeatError(seat, view, seated[seat].agent.hook(view)) from fault
        if signal != batch_loop.PAUSED:
            self._end_game()
        return signal

    def _end_game(self) -> None:
        """Mark the current game as over, and pass it to `after_game` if the batch has one."""
        number, self._number = self._number, None
        if number is not None and self._batch.after_game is not None:
            self._report(number, self._reader.actions())

    def _report(self, number: int, actions: list[Action]) -> None:
        """Replay these actions on the Python engine, and pass the game to any `after_game`."""
        if self._batch.after_game is None:
            return
        dealing = GameStreams(self._batch.seed, number).dealing()
        flow = Flow.deal(self._kernel.rules, self._players, dealing)
        for action in actions:
            flow.apply(action)
            if flow.catchable and flow.phase is START and not flow.is_over:
                flow.say_makao(MAKAO_CALLS[flow.catchable[0]])
        self._batch.after_game(State(flow))

    def _current_view(self) -> View | None:
        """Return the view of the seat on turn, or None between games."""
        return None if self._number is None else self._reader.view()
