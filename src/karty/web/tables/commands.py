"""This module checks that a page may give a command to its table, and carries the command out."""

from typing import assert_never

from karty.core.errors import KartyError
from karty.text.words import refusal
from karty.web.limits import RefusalError
from karty.web.own_bots import OwnBots
from karty.web.tables import lesson, protocol
from karty.web.tables.bots.levels import check_level, levels_for
from karty.web.tables.bots.threads import BotThreads
from karty.web.tables.game import TableGame
from karty.web.tables.hints import Hints
from karty.web.tables.messages import words_under
from karty.web.tables.people.visitor import Visitor, describe_refusal
from karty.web.tables.protocol import Json
from karty.web.tables.seating import Seating
from karty.web.tables.table import Table


class CommandHandler:
    """A `CommandHandler` carries out the commands that pages send to one table, one at a time."""

    def __init__(self, table: Table, threads: BotThreads, own_bots: OwnBots) -> None:
        """Set up the handling of the commands sent to `table`. Hints are computed on `threads`."""
        self._table = table
        self._own_bots = own_bots
        self._hints = Hints(threads, self.refuse)

    async def handle(self, visitor: Visitor, command: protocol.Command) -> None:
        """Carry out a visitor's command, or send them the reason why it is refused.

        A command with an `id` gets one answer with that `id`, after any state that it causes.
        """
        async with self._table.lock:
            if not isinstance(command, protocol.Ping):  # A page pings by itself.
                self._table.note_activity(visitor.identity)
            try:
                answer = await self._carry_out(visitor, command)
            except KartyError as error:
                self.refuse(visitor, error, command.id)
                return
            if command.id is not None:
                visitor.send({**(answer or {"type": "done"}), "id": command.id})
            elif answer:
                visitor.send(answer)

    def refuse(self, visitor: Visitor, error: KartyError, command: int | None = None) -> None:
        """Send the visitor the reason for a refusal, along with the table's current state."""
        game = self._table.game
        words = words_under(visitor.words, game.record.rules) if game else visitor.words
        why, state = describe_refusal(error, words), self._table.state_for(visitor)
        visitor.send({"type": "refused", **why, "state": state, "id": command})

    def close(self) -> None:
        """Cancel any hints that are still being worked out."""
        self._hints.close()

    async def _carry_out(self, visitor: Visitor, command: protocol.Command) -> Json | None:
        """Carry out any command, and return its answer if it has one. Raise if it is refused."""
        table = self._table
        match command:
            case protocol.Ping():
                return {"type": "pong"}
            case protocol.Here():
                pass
            case protocol.MakeMove():
                await self._move(visitor, command)
            case protocol.Choose(question, actions):
                game = self._game_asking(visitor, question)
                choices = game.screen.choices(game.match, actions)
                if table.seating.is_lesson:
                    lesson.check_beginning(game.match, actions)
                return {"type": "choices", "actions": actions, **choices}
            case protocol.MakeCall():
                await self._call(visitor, command)
            case protocol.AskForHint(question):
                game = self._game_asking(visitor, question)
                if not table.gives_hints:
                    raise RefusalError("no_hints")
                self._hints.give(visitor, game, question)
            case protocol.Sit(name):
                if visitor.identity is None:
                    raise RefusalError("no_cookie")
                inactive = table.attendance.inactive
                await table.reseat(table.seating.with_person(name, visitor.identity, inactive))
            case protocol.Remove(name):
                if name != table.seating.name_of(visitor.identity):
                    self._check_host(visitor)
                await table.remove(name)
            case protocol.Rematch():
                self._check_over()
                table.ready.add(self._member(visitor))
                table.broadcast()
            case protocol.Hurry(number):
                self._member(visitor)
                if number != table.seating.number or not table.only_bots_are_left:
                    raise RefusalError("stale")
                table.is_hurried = True
                table.broadcast()
            case _:
                self._check_host(visitor)
                await self._carry_out_for_host(command)
        return None

    async def _carry_out_for_host(self, command: protocol.HostCommand) -> None:
        """Carry out one of the commands that only the host may give."""
        table, seating = self._table, self._table.seating
        match command:
            case protocol.AddBot(level):
                self._check_not_dealt()
                check_level(seating.definition, level, self._own_bots)
                await table.reseat(seating.with_bot(level))
            case protocol.Configure():
                self._check_not_dealt()
                await table.reseat(self._configured(command))
            case protocol.SetClock(seconds):
                await table.reseat(seating.with_clock(seconds))
            case protocol.Start():
                self._check_not_dealt()
                await table.deal()
            case protocol.HandOver(name):
                self._game()
                table.attention.stand_in_for([seating.identity_named(name)])
                table.broadcast()
            case protocol.End(number):
                self._game()
                if number != seating.number:
                    raise RefusalError("stale")
                await table.reseat(seating.reopened())
            case protocol.Reopen():
                self._check_over()
                await table.reseat(seating.reopened())
            case _:
                assert_never(command)

    def _configured(self, command: protocol.Configure) -> Seating:
        """Return the table's seating with the command's game, rounds and rules applied."""
        seating = self._table.seating
        if command.game not in (None, seating.game):
            seating = seating.with_game(command.game)
            seating = seating.with_bots_among(levels_for(seating.definition, self._own_bots))
        seating = seating.with_rounds(command.rounds or seating.rounds)
        return seating.with_rules(command.rules, command.card)

    async def _move(self, visitor: Visitor, move: protocol.MakeMove) -> None:
        """Play the visitor's move, if it is legal and answers the decision that they face."""
        game = self._game_asking(visitor, move.question)
        moved = game.after(move.actions, game.match.seat)
        if self._table.seating.is_lesson:
            lesson.check_move(game.match, move.actions)
        self._table.stand_in_events.pop(game.match.seat, None)
        await self._table.advance(moved)

    async def _call(self, visitor: Visitor, call: protocol.MakeCall) -> None:
        """Make the visitor's call, such as "Makao!", whether or not it is their turn."""
        seat, game, seating = self._seat(visitor), self._game(), self._table.seating
        if call.number != seating.number:
            raise RefusalError("stale")
        if not game.screen.is_call(call.action):
            raise refusal("common.refusal.one_move")
        # A bot's turn is made at one go, so only a person's turn can be secretly half done.
        may_be_private = game.is_private or seating.players[game.match.seat].identity
        if may_be_private and seat != game.match.seat:
            await self._table.advance(game.after_interruption(call.action, seat))
        else:
            await self._table.advance(game.after([call.action], seat))

    def _seat(self, visitor: Visitor) -> int:
        """Return the visitor's seat, or refuse if they are only watching."""
        seat = self._table.seating.seat_of(visitor.identity)
        if seat is None:
            raise RefusalError("watching")
        return seat

    def _member(self, visitor: Visitor) -> str:
        """Return the identity of a visitor who is seated or queuing, or else refuse."""
        if visitor.identity is None or visitor.identity not in self._table.seating.members:
            raise RefusalError("watching")
        return visitor.identity

    def _game(self) -> TableGame:
        """Return the game on the table, or refuse if none has been dealt."""
        if self._table.game is None:
            raise RefusalError("not_started")
        return self._table.game

    def _game_asking(self, visitor: Visitor, question: str) -> TableGame:
        """Return the game if `question` is the decision that the visitor faces, or else refuse."""
        seat, game = self._seat(visitor), self._game()
        if question == game.question(seat):
            return game
        raise RefusalError("stale") if question else refusal("common.refusal.out_of_turn")

    def _check_host(self, visitor: Visitor) -> None:
        """Refuse the command unless the visitor is the host, the person in charge of the table."""
        if visitor.identity is None or visitor.identity != self._table.attendance.host:
            raise RefusalError("host_only")

    def _check_not_dealt(self) -> None:
        """Refuse the command if a game is on the table, whether in progress or finished."""
        if self._table.game is not None:
            raise RefusalError("started")

    def _check_over(self) -> None:
        """Refuse the command unless the table has a game that is over."""
        if not self._game().match.is_over:
            raise RefusalError("not_over")
