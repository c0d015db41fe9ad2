"""This module identifies who sent a request, checks its origin, and sets security headers."""

import hashlib
import re
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from karty.web.limits import RefusalError

COOKIE = "karty_token"
_TOKEN_BYTES = 32
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_COOKIE_SECONDS = 365 * 24 * 3600
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # A table's link is its secret.
    "cache-control": "no-cache",  # After an upgrade, old and new scripts must not mix.
}


class SecurityHeaders:
    """This middleware adds the security headers to every HTTP response."""

    def __init__(self, app: ASGIApp) -> None:
        """Wrap the ASGI application `app`, whose responses are to get the security headers."""
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a connection to the application, and add the headers to any HTTP response."""

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)


def identity_of(connection: HTTPConnection) -> str | None:
    """Return the hash of the browser's token, or None if it sent no valid token.

    The token itself is never stored, nor put in a message.
    """
    token = connection.cookies.get(COOKIE, "")
    return hashlib.sha256(token.encode()).hexdigest() if _TOKEN.fullmatch(token) else None


def set_token_cookie(request: Request, response: Response) -> None:
    """Set or renew the cookie whose token proves which seats belong to this browser."""
    token = request.cookies[COOKIE] if identity_of(request) else secrets.token_urlsafe(_TOKEN_BYTES)
    is_secure = request.url.scheme == "https"
    response.set_cookie(COOKIE, token, _COOKIE_SECONDS, httponly=True, secure=is_secure)


def check_origin(connection: HTTPConnection) -> None:
    """Refuse a request that comes from another site's page.

    A request with no `Origin` header is allowed: programs send none, and have nobody's cookie.
    """
    origin, host = connection.headers.get("origin"), connection.headers.get("host", "")
    try:
        is_ours = origin is None or urlsplit(origin).netloc.lower() == host.lower() != ""
    except ValueError:
        is_ours = False
    if not is_ours:
        raise RefusalError("origin")


def address_of(connection: HTTPConnection) -> str:
    """Return the client's IP address, or an empty string if it is unknown."""
    return connection.client.host if connection.client else ""


async def read_body(request: Request, most_bytes: int) -> bytes:
    """Return the request's body, or refuse it if it is longer than `most_bytes`."""
    body = await read_body_start(request, most_bytes)
    if len(body) > most_bytes:
        raise RefusalError("too_large", most=most_bytes // 1024)
    return body


async def read_body_start(request: Request, most_bytes: int) -> bytes:
    """Return the request's body, but stop reading as soon as it exceeds `most_bytes`."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            break
    return bytes(body)
