"""One page's WebSocket, from the first state to the last."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from karty.web.limits import Bucket, RefusalError, ServerLimits
from karty.web.tables import protocol
from karty.web.tables.commands import CommandHandler
from karty.web.tables.people.visitor import Visitor, explained

_POLICY_VIOLATION = 1008
_SECONDS_TO_SAY_GOODBYE = 2


async def converse(
    socket: WebSocket, visitor: Visitor, commands: CommandHandler, limits: ServerLimits
) -> None:
    """Until the page leaves or falls behind. A `RefusalError` means that it broke a limit."""
    writing = asyncio.create_task(_write(socket, visitor))
    dropped = asyncio.create_task(visitor.fell_behind.wait())
    bucket = Bucket(limits.messages)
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


async def turn_away(socket: WebSocket, visitor: Visitor, error: RefusalError) -> None:
    with suppress(WebSocketDisconnect, TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_SAY_GOODBYE):
            refusal = {"type": "refused", **explained(error, visitor.words)}
            await socket.send_text(protocol.encode(refusal))
            await socket.close(_POLICY_VIOLATION)


async def _read(socket: WebSocket, dropped: asyncio.Task[object]) -> bytes | None:
    receiving = asyncio.create_task(socket.receive())
    try:
        await asyncio.wait((receiving, dropped), return_when=asyncio.FIRST_COMPLETED)
    finally:
        receiving.cancel()
    if dropped.done() or (message := receiving.result())["type"] != "websocket.receive":
        return None
    return message.get("bytes") or (message.get("text") or "").encode()


async def _write(socket: WebSocket, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The reader learns of a closed socket too.
        while True:
            await socket.send_text(await visitor.next_message())
