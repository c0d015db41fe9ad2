"""This module carries the messages between one page and its table over a WebSocket."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from karty.web.limits import RefusalError, ServerLimits, TokenBucket
from karty.web.tables import protocol
from karty.web.tables.commands import CommandHandler
from karty.web.tables.people.visitor import Visitor, describe_refusal

_POLICY_VIOLATION = 1008
_SECONDS_TO_SEND_REFUSAL = 2


async def exchange_messages(
    socket: WebSocket, visitor: Visitor, commands: CommandHandler, limits: ServerLimits
) -> None:
    """Handle a page's commands and send its messages, until it leaves or falls behind.

    Raise `RefusalError` if the page exceeds the limit on the rate or size of messages.
    """
    writing = asyncio.create_task(_write(socket, visitor))
    dropped = asyncio.create_task(visitor.fell_behind.wait())
    bucket = TokenBucket(limits.messages)
    try:
        # Only the wait for a message is ever cut short: a command that has begun must finish.
        while (data := await _read(socket, dropped)) is not None:
            bucket.take()
            if len(data) > limits.message_bytes:
                raise RefusalError("too_large", most=limits.message_bytes // 1024)
            try:
                command: protocol.Command = protocol.decode(data, protocol.Command)
            except RefusalError as error:
                commands.refuse(visitor, error)
            else:
                await commands.handle(visitor, command)
    finally:
        writing.cancel()
        dropped.cancel()


async def refuse_and_close(socket: WebSocket, visitor: Visitor, error: RefusalError) -> None:
    """Send the page the reason why it is refused, and close its socket."""
    with suppress(WebSocketDisconnect, TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_SEND_REFUSAL):
            refusal = {"type": "refused", **describe_refusal(error, visitor.words)}
            await socket.send_text(protocol.encode(refusal))
            await socket.close(_POLICY_VIOLATION)


async def _read(socket: WebSocket, dropped: asyncio.Task[object]) -> bytes | None:
    """Return the page's next message, or None if it has disconnected or been dropped."""
    receiving = asyncio.create_task(socket.receive())
    try:
        await asyncio.wait((receiving, dropped), return_when=asyncio.FIRST_COMPLETED)
    finally:
        receiving.cancel()
    if dropped.done() or (message := receiving.result())["type"] != "websocket.receive":
        return None
    return message.get("bytes") or (message.get("text") or "").encode()


async def _write(socket: WebSocket, visitor: Visitor) -> None:
    """Send the visitor's queued messages as they arrive, until the socket closes."""
    with suppress(WebSocketDisconnect, RuntimeError):  # `_read` also notices a closed socket.
        while True:
            await socket.send_text(await visitor.next_message())
