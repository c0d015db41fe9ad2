"""This module sets the limits on what clients may ask, and refuses requests that exceed them."""

import time
from collections import OrderedDict
from dataclasses import dataclass
from http import HTTPStatus

from karty.core.errors import KartyError
from karty.core.message import message
from karty.text.words import Words

_MOST_ADDRESSES_REMEMBERED = 4096


@dataclass(frozen=True)
class RateLimit:
    """A `RateLimit` allows `burst` requests at once, and then `per_second` more each second."""

    burst: int
    per_second: float


@dataclass(frozen=True)
class ServerLimits:
    """`ServerLimits` caps the sizes, rates and counts that a server accepts.

    docs/server.md lists these limits for users.
    """

    message_bytes: int = 4096
    messages: RateLimit = RateLimit(40, 20)
    """The rate of messages from one connection."""
    visits: RateLimit = RateLimit(1000, 20)
    """The rate of new connections and downloads from one address."""
    new_tables: RateLimit = RateLimit(300, 0.1)
    """The rate at which one address may create tables."""
    uploads: RateLimit = RateLimit(30, 1)
    """The rate at which one address may send records to step through or search for mistakes."""
    rules_questions: RateLimit = RateLimit(300, 10)
    """The rate at which one address may send rules to be checked and put into words."""
    connections: int = 2000
    connections_per_table: int = 32
    unsent_messages: int = 64
    """The most messages that may wait to be sent to one client.

    A client that falls further behind is dropped, and catches up when it reconnects.
    """
    tables: int = 20_000
    days_kept: int = 30
    record_bytes: int = 2**20
    record_steps: int = 5000
    decisions_searched: int = 100
    """How many of a seat's last decisions are searched for mistakes."""
    waiting_reviews: int = 8


MOST_SEATS = 8
MOST_ROUNDS = 50
LONGEST_NAME = 20
MOST_SUMMARIES = 100
"""The most tables whose summaries a page may ask for in one request."""


_HTTP_STATUSES = {
    "origin": HTTPStatus.FORBIDDEN,
    "no_table": HTTPStatus.NOT_FOUND,
    "no_game": HTTPStatus.NOT_FOUND,
    "no_player": HTTPStatus.NOT_FOUND,
    "not_over": HTTPStatus.CONFLICT,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_long": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "record_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_fast": HTTPStatus.TOO_MANY_REQUESTS,
    "damaged": HTTPStatus.INTERNAL_SERVER_ERROR,
    "busy": HTTPStatus.SERVICE_UNAVAILABLE,
    "server_full": HTTPStatus.SERVICE_UNAVAILABLE,
    "storage": HTTPStatus.SERVICE_UNAVAILABLE,
    "table_full": HTTPStatus.SERVICE_UNAVAILABLE,
    "too_many_tables": HTTPStatus.SERVICE_UNAVAILABLE,
}
"""The HTTP status for each refusal code. Any other code gives 400 Bad Request."""


class RefusalError(KartyError):
    """A `RefusalError` means that the server turns down a request.

    Its `refusal` holds the reason as a message that can be rendered in any language.
    """

    def __init__(self, code: str, /, **params: str | int) -> None:
        """Make a refusal from the message `web.refusal.<code>`, whose blanks `params` fill in.

        The code also decides the HTTP status.
        """
        self.refusal = message(f"web.refusal.{code}", **params)
        self.status = _HTTP_STATUSES.get(code, HTTPStatus.BAD_REQUEST)
        super().__init__(code)  # Unpickling passes `code` back, then restores the attributes.

    def __str__(self) -> str:
        """Return the reason for the refusal as a sentence in the default language."""
        return Words().render(self.refusal)


class TokenBucket:
    """A `TokenBucket` enforces a `RateLimit`: each request uses a token, and tokens refill."""

    def __init__(self, rate: RateLimit) -> None:
        """Start with a full bucket, which allows `rate.burst` requests at once."""
        self._rate = rate
        self._tokens = float(rate.burst)
        self._last_refill = time.monotonic()

    def take(self) -> None:
        """Use up one token, or raise `RefusalError` if none is left."""
        now = time.monotonic()
        earned = (now - self._last_refill) * self._rate.per_second
        self._tokens, self._last_refill = min(self._rate.burst, self._tokens + earned), now
        if self._tokens < 1:
            raise RefusalError("too_fast")
        self._tokens -= 1


class AddressBuckets:
    """`AddressBuckets` keeps a token bucket for each of the most recently seen addresses."""

    def __init__(self, rate: RateLimit) -> None:
        """Prepare to limit the requests of each client's address to `rate`."""
        self._rate = rate
        self._by_address: OrderedDict[str, TokenBucket] = OrderedDict()

    def take(self, address: str) -> None:
        """Use up one of this address's tokens, or raise `RefusalError` if none is left."""
        bucket = self._by_address.pop(address, None) or TokenBucket(self._rate)
        self._by_address[address] = bucket
        if len(self._by_address) > _MOST_ADDRESSES_REMEMBERED:
            self._by_address.popitem(last=False)
        bucket.take()
