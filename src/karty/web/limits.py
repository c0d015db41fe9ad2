"""What the server is willing to do for the network, and the refusal of anything more."""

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
    burst: int
    per_second: float


@dataclass(frozen=True)
class ServerLimits:
    """docs/server.md states these."""

    message_bytes: int = 4096
    messages: RateLimit = RateLimit(40, 20)
    """From one connection."""
    visits: RateLimit = RateLimit(1000, 20)
    """New connections and downloads, from one address."""
    new_tables: RateLimit = RateLimit(300, 0.1)
    """From one address."""
    uploads: RateLimit = RateLimit(30, 1)
    """Records to step through or to search for mistakes, from one address."""
    rules_questions: RateLimit = RateLimit(300, 10)
    """Rules to check and to put into words, from one address."""
    connections: int = 2000
    connections_per_table: int = 32
    unsent_messages: int = 64
    """A client that falls further behind is dropped, and catches up when it reconnects."""
    tables: int = 20_000
    days_kept: int = 30
    record_bytes: int = 2**20
    record_steps: int = 5000
    decisions_searched: int = 100
    """For one seat's mistakes."""
    waiting_reviews: int = 8


MOST_SEATS = 8
MOST_ROUNDS = 50
LONGEST_NAME = 20
MOST_SUMMARIES = 100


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
"""The HTTP status for each code of a refusal. Any other code is a bad request."""


class RefusalError(KartyError):
    """A request that is turned down; `refusal` says why, in no language yet."""

    def __init__(self, code: str, /, **params: str | int) -> None:
        self.refusal = message(f"web.refusal.{code}", **params)
        self.status = _HTTP_STATUSES.get(code, HTTPStatus.BAD_REQUEST)
        super().__init__(code)  # What unpickling calls it with; the rest is its state.

    def __str__(self) -> str:
        return Words().render(self.refusal)


class Bucket:
    """A token bucket."""

    def __init__(self, rate: RateLimit) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._filled = time.monotonic()

    def take(self) -> None:
        now = time.monotonic()
        earned = (now - self._filled) * self._rate.per_second
        self._tokens, self._filled = min(self._rate.burst, self._tokens + earned), now
        if self._tokens < 1:
            raise RefusalError("too_fast")
        self._tokens -= 1


class Buckets:
    """A bucket for each of the addresses that were seen most recently."""

    def __init__(self, rate: RateLimit) -> None:
        self._rate = rate
        self._by_address: OrderedDict[str, Bucket] = OrderedDict()

    def take(self, address: str) -> None:
        bucket = self._by_address.pop(address, None) or Bucket(self._rate)
        self._by_address[address] = bucket
        if len(self._by_address) > _MOST_ADDRESSES_REMEMBERED:
            self._by_address.popitem(last=False)
        bucket.take()
