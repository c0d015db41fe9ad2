"""This module defines the routes. They serve only karty's own page, and are not a public API."""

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
from karty.web.http.sockets import exchange_messages, refuse_and_close
from karty.web.limits import AddressBuckets, RefusalError
from karty.web.review.reviewer import Reviewer
from karty.web.tables import protocol
from karty.web.tables.people.visitor import Visitor, describe_refusal
from karty.web.tables.registry import TableRegistry
from karty.web.tables.settings import ServerSettings
from karty.web.tables.storage import Storage

_STATIC = Path(__file__).parents[1] / "static"
_LONGEST_LINK = 400

T = TypeVar("T")


def create_app(storage: Storage, settings: ServerSettings) -> FastAPI:
    """Build the FastAPI app that serves the page, the tables and the review of records."""
    registry = TableRegistry(storage, settings)
    # There are two reviewers, so that opening a record never waits behind a search for mistakes.
    reader, judge = Reviewer(settings.limits), Reviewer(settings.limits)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        deleting = asyncio.create_task(registry.delete_old_tables())
        yield
        deleting.cancel()
        registry.close()
        reader.close()
        judge.close()

    # Windows may have these file types registered as plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.registry = registry
    app.add_middleware(guard.SecurityHeaders)
    app.add_exception_handler(KartyError, _refusal_response)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=400))
    app.mount("/static", StaticFiles(directory=_STATIC))
    for path in ("/", "/record", "/t/{table}", "/t/{table}/{number}"):
        app.add_api_route(path, _page)
    app.include_router(_rules_routes(settings))
    app.include_router(_table_routes(registry, settings))
    app.include_router(_review_routes(reader, judge, settings))
    return app


async def _page(request: Request) -> Response:
    """Serve the app's one HTML page, and set the cookie that identifies the browser."""
    response = FileResponse(_STATIC / "index.html")
    guard.set_token_cookie(request, response)
    return response


def _rules_routes(settings: ServerSettings) -> APIRouter:
    """Build the routes that list the games and explain a set of house rules."""
    routes, questions = APIRouter(prefix="/api"), AddressBuckets(settings.limits.rules_questions)

    @routes.get("/catalogue")
    async def catalogue(request: Request) -> Response:
        return _json_response(
            catalogue_for(_words_for(request), settings.limits, settings.own_bots)
        )

    @routes.post("/rules")
    async def rules(request: Request) -> Response:
        question = await _read_posted(request, protocol.RulesQuestion, questions, settings)
        return _json_response(rulebook_for(question, _words_for(request)))

    return routes


def _table_routes(registry: TableRegistry, settings: ServerSettings) -> APIRouter:
    """Build the routes that create, summarise, share and join tables, and download records."""
    routes, limits = APIRouter(prefix="/api/tables"), settings.limits
    visits, new_tables = AddressBuckets(limits.visits), AddressBuckets(limits.new_tables)

    @routes.post("")
    async def create(request: Request) -> Response:
        """Create a table, and respond with its name."""
        wanted = await _read_posted(request, protocol.NewTable, new_tables, settings)
        if (identity := guard.identity_of(request)) is None:
            raise RefusalError("no_cookie")
        return _json_response({"table": await registry.create(wanted, identity)})

    @routes.post("/summaries")
    async def summaries(request: Request) -> Response:
        """Respond with a summary of each listed table at which this browser has a seat."""
        known = await _read_posted(request, protocol.KnownTables, visits, settings)
        return _json_response(
            {"tables": await registry.summaries(known.tables, guard.identity_of(request))}
        )

    @routes.get("/{table}/qr")
    async def qr_code(request: Request, table: str) -> Response:
        """Respond with the table's link as a QR code."""
        visits.take(guard.address_of(request))
        link = f"{request.base_url}t/{table}"
        if len(link) > _LONGEST_LINK:
            raise RefusalError("no_table")
        return Response(await asyncio.to_thread(_qr_code, link), media_type="image/svg+xml")

    @routes.get("/{table}/games/{number}")
    async def record(request: Request, table: str, number: int) -> Response:
        """Respond with the record of a finished game, as a file to download."""
        visits.take(guard.address_of(request))
        text = await registry.finished_record(table, number)
        headers = {"content-disposition": f'attachment; filename="karty-{number}.jsonl"'}
        return Response(text, headers=headers, media_type="application/jsonl")

    @routes.websocket("/{table}/socket")
    async def socket(socket: WebSocket, table: str) -> None:
        """Connect a page to a table, and handle its commands until it leaves."""
        try:
            guard.check_origin(socket)
        except RefusalError:
            await socket.close()  # Closing before the handshake sends a 403.
            return
        await socket.accept()
        visitor = Visitor(guard.identity_of(socket), _words_for(socket), limits.unsent_messages)
        try:
            visits.take(guard.address_of(socket))
            async with registry.visit(table, visitor) as commands:
                await exchange_messages(socket, visitor, commands, limits)
        except RefusalError as error:
            await refuse_and_close(socket, visitor, error)

    return routes


def _review_routes(reader: Reviewer, judge: Reviewer, settings: ServerSettings) -> APIRouter:
    """Build the routes that step through an uploaded record and search it for mistakes."""
    routes, uploads = APIRouter(prefix="/api"), AddressBuckets(settings.limits.uploads)

    async def read_upload(request: Request) -> bytes:
        """Check the request's origin and rate, then read its body up to the size limit."""
        guard.check_origin(request)
        uploads.take(guard.address_of(request))
        return await guard.read_body_start(request, settings.limits.record_bytes)

    @routes.post("/review")
    async def review(request: Request, game: int = 0) -> Response:
        """Respond with every position of one game of the uploaded file."""
        return _json_response(
            await reader.steps(await read_upload(request), game, _words_for(request))
        )

    @routes.post("/mistakes")
    async def mistakes(request: Request, seat: int, game: int = 0) -> Response:
        """Respond with a seat's costliest mistakes in one game of the uploaded file."""
        search = judge.mistakes(await read_upload(request), game, seat, _words_for(request))
        return _json_response(await _while_connected(request, search))

    return routes


async def _read_posted(
    request: Request, kind: type[T], rate: AddressBuckets, settings: ServerSettings
) -> T:
    """Check a request's origin, rate and size, and decode its JSON body as a `kind`."""
    guard.check_origin(request)
    rate.take(guard.address_of(request))
    return protocol.decode(await guard.read_body(request, settings.limits.message_bytes), kind)


async def _while_connected(request: Request, work: Coroutine[None, None, T]) -> T:
    """Return the result of `work`, but cancel it if the client disconnects first.

    The request's body must already have been read.
    """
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
    """Return the link as a QR code in SVG."""
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return picture.getvalue()


async def _refusal_response(request: Request, error: Exception) -> Response:
    """Turn a `KartyError` into a JSON error response in the request's language."""
    assert isinstance(error, KartyError)
    status = error.status if isinstance(error, RefusalError) else 400
    return _json_response(describe_refusal(error, _words_for(request)), status)


def _words_for(connection: HTTPConnection) -> Words:
    """Return the translations for the language in the `lang` parameter, or for the default one."""
    language = connection.query_params.get("lang")
    return Words(language) if language in LANGUAGES else Words()


def _json_response(content: protocol.Json | str, status: int = 200) -> Response:
    """Return `content` as a JSON response. A string is taken to be encoded JSON already."""
    text = content if isinstance(content, str) else protocol.encode(content)
    return Response(text, status, media_type="application/json")
