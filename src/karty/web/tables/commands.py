"""Carrying out what pages ask of a table, if they may ask it."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial
from typing import assert_never

from karty.core.errors import KartyError
from karty.core.match import Estimate
from karty.text.words import refusal
from karty.web.limits import RefusalError
from karty.web.tables import protocol
from karty.web.tables.bot_threads import BotThreads
from karty.web.tables.game import Game
from karty.web.tables.messages import hint_message
from karty.web.tables.seating import Seating
from karty.web.tables.table import Table
from karty.web.tables.visitor import Visitor, explained

_log = logging.getLogger(__name__)


class CommandHandler:
    def __init__(self, table: Table, threads: BotThreads) -> None:
        self._table = table
        self._threads = threads
        self._hint: tuple[str, asyncio.Future[Sequence[Estimate]]] | None = None

    async def handle(self, visitor: Visitor, command: protocol.Command) -> None:
        async with self._table.lock:
            try:
                await self._carry_out(visitor, command)
            except KartyError as error:
                self.refuse(visitor, error)

    def refuse(self, visitor: Visitor, error: KartyError) -> None:
        """Say why not, and how the table stands."""
        state = self._table.state_for(visitor)
        visitor.send({"type": "refused", **explained(error, visitor.words), "state": state})

    def close(self) -> None:
        if self._hint:
            self._hint[1].cancel()

    async def _carry_out(self, visitor: Visitor, command: protocol.Command) -> None:
        table = self._table
        match command:
            case protocol.Ping():
                visitor.send({"type": "pong"})
            case protocol.Move(question, actions):
                game = self._asking(visitor, question)
                await table.advance(game.after(actions, game.match.seat))
            case protocol.Choose(question, actions):
                game = self._asking(visitor, question)
                choices = game.screen.choices(game.match, actions)
                visitor.send({"type": "choices", "actions": actions, **choices})
            case protocol.Call():
                await self._call(visitor, command)
            case protocol.Hint(question):
                self._ask_for_hint(visitor, question)
            case protocol.Sit() | protocol.Remove() | protocol.AddBot() | protocol.Configure():
                self._check_not_dealt()
                await table.reseat(self._reseated(visitor, command))
            case protocol.Start():
                self._check_not_dealt()
                self._check_host(visitor)
                await table.deal()
            case protocol.Rematch():
                self._check_over()
                table.ready.add(table.seating.players[self._seat(visitor)].identity or "")
                table.tell_all()
            case protocol.Reopen():
                self._check_over()
                self._check_host(visitor)
                await table.reseat(table.seating.reopened())
            case _:
                assert_never(command)

    def _reseated(self, visitor: Visitor, command: protocol.LobbyCommand) -> Seating:
        seating = self._table.seating
        if isinstance(command, protocol.Sit):
            if visitor.identity is None:
                raise RefusalError("no_cookie")
            return seating.with_person(command.name, visitor.identity)
        if isinstance(command, protocol.Remove):
            if seating.players[self._seat(visitor)].name != command.name:
                self._check_host(visitor)
            return seating.without(command.name)
        self._check_host(visitor)
        if isinstance(command, protocol.AddBot):
            return seating.with_bot(command.level)
        if command.game not in (None, seating.game):
            seating = seating.playing(command.game)
        return seating.with_rounds(command.rounds or seating.rounds).with_rules(command.rules)

    async def _call(self, visitor: Visitor, call: protocol.Call) -> None:
        seat, game = self._seat(visitor), self._game()
        if call.number != self._table.seating.number:
            raise RefusalError("stale")
        if not game.screen.is_call(call.action):
            raise refusal("common.refusal.one_move")
        await self._table.advance(game.after([call.action], seat))

    def _ask_for_hint(self, visitor: Visitor, question: str) -> None:
        game = self._asking(visitor, question)
        if not self._table.gives_hints:
            raise RefusalError("no_hints")
        if self._hint is None or self._hint[0] != question:
            self.close()
            self._hint = (question, self._threads.hint(game))
        self._hint[1].add_done_callback(partial(self._give_hint, visitor, question))

    def _give_hint(
        self, visitor: Visitor, question: str, search: asyncio.Future[Sequence[Estimate]]
    ) -> None:
        if search.cancelled():
            return
        if error := search.exception():
            _log.error("A hint failed: %r", error)
            self.refuse(visitor, RefusalError("hint_failed"))
        else:
            visitor.send(hint_message(question, search.result(), visitor.words))

    def _seat(self, visitor: Visitor) -> int:
        seat = self._table.seating.seat_of(visitor.identity)
        if seat is None:
            raise RefusalError("watching")
        return seat

    def _game(self) -> Game:
        if self._table.game is None:
            raise RefusalError("not_started")
        return self._table.game

    def _asking(self, visitor: Visitor, question: str) -> Game:
        """The game, if `question` is the one that it is asking of this visitor now."""
        seat, game = self._seat(visitor), self._game()
        if question == game.question(seat):
            return game
        raise RefusalError("stale") if question else refusal("common.refusal.out_of_turn")

    def _check_host(self, visitor: Visitor) -> None:
        if visitor.identity is None or visitor.identity != self._table.host:
            raise RefusalError("host_only")

    def _check_not_dealt(self) -> None:
        if self._table.game is not None:
            raise RefusalError("started")

    def _check_over(self) -> None:
        if not self._game().match.is_over:
            raise RefusalError("not_over")
