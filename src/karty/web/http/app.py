"""The routes. They serve the page that ships with them, and are no public API."""

import asyncio
import io
import mimetypes
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import segno
from fastapi import APIRouter, FastAPI, Request, Response, WebSocket
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect, HTTPConnection

from karty.core.errors import KartyError
from karty.text.catalogues import LANGUAGES
from karty.text.words import Words
from karty.web.http import guard
from karty.web.http.forms import catalogue_for, rulebook_for
from karty.web.http.sockets import converse, turn_away
from karty.web.limits import Buckets, RefusalError
from karty.web.review.reviewer import Reviewer
from karty.web.tables import protocol
from karty.web.tables.people.visitor import Visitor, explained
from karty.web.tables.registry import TableRegistry
from karty.web.tables.settings import Settings
from karty.web.tables.storage import Storage

_STATIC = Path(__file__).parents[1] / "static"
_LONGEST_LINK = 400

T = TypeVar("T")


def create_app(storage: Storage, settings: Settings) -> FastAPI:
    registry = TableRegistry(storage, settings)
    # Apart, so that opening a record never waits behind a search for mistakes.
    reader, judge = Reviewer(settings.limits), Reviewer(settings.limits)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        forgetting = asyncio.create_task(registry.forget_old_tables())
        yield
        forgetting.cancel()
        registry.close()
        reader.close()
        judge.close()

    # Windows may have these registered as plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.registry = registry
    app.add_middleware(guard.SecurityHeaders)
    app.add_exception_handler(KartyError, _refused)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=400))
    app.mount("/static", StaticFiles(directory=_STATIC))
    for path in ("/", "/record", "/t/{table}", "/t/{table}/{number}"):
        app.add_api_route(path, _page)
    app.include_router(_rules_routes(settings))
    app.include_router(_table_routes(registry, settings))
    app.include_router(_review_routes(reader, judge, settings))
    return app


async def _page(request: Request) -> Response:
    response = FileResponse(_STATIC / "index.html")
    guard.give_token(request, response)
    return response


def _rules_routes(settings: Settings) -> APIRouter:
    routes, questions = APIRouter(prefix="/api"), Buckets(settings.limits.rules_questions)

    @routes.get("/catalogue")
    async def catalogue(request: Request) -> Response:
        return _json(catalogue_for(_words(request), settings.limits, settings.own_bots))

    @routes.post("/rules")
    async def rules(request: Request) -> Response:
        question = await _posted(request, protocol.RulesQuestion, questions, settings)
        return _json(rulebook_for(question, _words(request)))

    return routes


def _table_routes(registry: TableRegistry, settings: Settings) -> APIRouter:
    routes, limits = APIRouter(prefix="/api/tables"), settings.limits
    visits, new_tables = Buckets(limits.visits), Buckets(limits.new_tables)

    @routes.post("")
    async def create(request: Request) -> Response:
        wanted = await _posted(request, protocol.NewTable, new_tables, settings)
        if (identity := guard.identity_of(request)) is None:
            raise RefusalError("no_cookie")
        return _json({"table": await registry.create(wanted, identity)})

    @routes.post("/summaries")
    async def summaries(request: Request) -> Response:
        known = await _posted(request, protocol.KnownTables, visits, settings)
        return _json({"tables": await registry.summaries(known.tables, guard.identity_of(request))})

    @routes.get("/{table}/qr")
    async def qr_code(request: Request, table: str) -> Response:
        visits.take(guard.address_of(request))
        link = f"{request.base_url}t/{table}"
        if len(link) > _LONGEST_LINK:
            raise RefusalError("no_table")
        return Response(await asyncio.to_thread(_qr_code, link), media_type="image/svg+xml")

    @routes.get("/{table}/games/{number}")
    async def record(request: Request, table: str, number: int) -> Response:
        visits.take(guard.address_of(request))
        text = await registry.finished_record(table, number)
        headers = {"content-disposition": f'attachment; filename="karty-{number}.jsonl"'}
        return Response(text, headers=headers, media_type="application/jsonl")

    @routes.websocket("/{table}/socket")
    async def socket(socket: WebSocket, table: str) -> None:
        try:
            guard.check_origin(socket)
        except RefusalError:
            await socket.close()  # Before the handshake, this is a 403.
            return
        await socket.accept()
        visitor = Visitor(guard.identity_of(socket), _words(socket), limits.unsent_messages)
        try:
            visits.take(guard.address_of(socket))
            async with registry.visit(table, visitor) as commands:
                await converse(socket, visitor, commands, limits)
        except RefusalError as error:
            await turn_away(socket, visitor, error)

    return routes


def _review_routes(reader: Reviewer, judge: Reviewer, settings: Settings) -> APIRouter:
    routes, uploads = APIRouter(prefix="/api"), Buckets(settings.limits.uploads)

    async def uploaded(request: Request) -> bytes:
        guard.check_origin(request)
        uploads.take(guard.address_of(request))
        return await guard.beginning_of(request, settings.limits.record_bytes)

    @routes.post("/review")
    async def review(request: Request, game: int = 0) -> Response:
        return _json(await reader.steps(await uploaded(request), game, _words(request)))

    @routes.post("/mistakes")
    async def mistakes(request: Request, seat: int, game: int = 0) -> Response:
        search = judge.mistakes(await uploaded(request), game, seat, _words(request))
        return _json(await _while_connected(request, search))

    return routes


async def _posted(request: Request, kind: type[T], rate: Buckets, settings: Settings) -> T:
    guard.check_origin(request)
    rate.take(guard.address_of(request))
    return protocol.decode(await guard.body_of(request, settings.limits.message_bytes), kind)


async def _while_connected(request: Request, work: Coroutine[None, None, T]) -> T:
    """Cancels the work if the client leaves. The request's body must have been read."""
    working, leaving = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


def _qr_code(link: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, KartyError)
    status = error.status if isinstance(error, RefusalError) else 400
    return _json(explained(error, _words(request)), status)


def _words(connection: HTTPConnection) -> Words:
    language = connection.query_params.get("lang")
    return Words(language) if language in LANGUAGES else Words()


def _json(content: protocol.Json | str, status: int = 200) -> Response:
    """A string is JSON already."""
    text = content if isinstance(content, str) else protocol.encode(content)
    return Response(text, status, media_type="application/json")
