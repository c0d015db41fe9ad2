"""This module runs batches on a Dask distributed cluster, in place of this machine's cores."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from karty.core.advice import option
from karty.core.errors import InputError, KartyError, needing_extra, quoted
from karty.core.version import VERSION
from karty.lab.workers.pool import job_count, process_pool

T = TypeVar("T")

_POLL_SECONDS = 0.5
_SECONDS_TO_CONNECT = 4
_SECONDS_FOR_A_WORKER = 10


@contextmanager
def pool_or_cluster(jobs: int | None, address: str | None) -> Iterator[tuple[Executor, int]]:
    """Yield an executor and the number of batches that it runs at once.

    The executor is the cluster at `address` or, if there is none, a pool of `jobs` processes.
    """
    count = job_count(jobs)
    if address is None:
        with process_pool(count) as pool:
            yield pool, count
    else:
        with cluster_executor(address) as workers:
            yield workers


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a Dask scheduler, and yield an executor and how many batches it runs at once.

    If a worker is lost, the scheduler gives its batches to another.
    """
    with needing_extra(option("--cluster"), "cluster"):
        import distributed
        from distributed.comm.core import CommClosedError
    # Errors are reported once, below, so Dask's own tracebacks are silenced.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    with _connect(distributed, address) as client:
        try:
            threads = _ready_threads(client, address)
            with closing(_ClusterExecutor(client, 2 * threads)) as executor:
                yield executor, threads
        except distributed.KilledWorker as error:
            raise KartyError(
                "One batch of games killed every worker that it was given to: "
                "a strategy may have ended the process, or used up the memory."
            ) from error
        except Exception as error:
            is_lost = client.status != "running"
            if is_lost or isinstance(error, CancelledError | CommClosedError):
                raise KartyError(f"Lost the connection to the scheduler at {address}.") from error
            raise


class _ClusterExecutor(ThreadPoolExecutor):
    """A `_ClusterExecutor` has threads that each send a call to the cluster and await its result.

    Dask's own executor may wait for ever if the scheduler is lost while a result is being fetched.
    """

    def __init__(self, client: Any, threads: int) -> None:
        """Set up an executor that keeps up to `threads` calls in flight through a Dask client."""
        super().__init__(threads)
        self._client = client
        self._is_closing = False

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Schedule a call of `work` on the cluster, and return a future of its result."""
        return super().submit(
            self._call, partial(_on_same_release, VERSION, partial(work, *args, **kwargs))
        )

    def close(self) -> None:
        """Cancel all calls, and wait for the threads to end."""
        self._is_closing = True
        self.shutdown(cancel_futures=True)

    def _call(self, work: Callable[[], T]) -> T:
        """Run `work` on the cluster and return its result. Give up on closing or disconnection."""
        remote: Awaitable[T] = self._client.submit(work, key=f"karty-{uuid4()}", pure=False)
        # Dask shares one fetch among threads, and a timeout on `remote` would cancel it for all.
        fetch = asyncio.run_coroutine_threadsafe(_fetch(remote), self._client.loop.asyncio_loop)
        while not self._is_closing and self._client.status == "running":
            if wait([fetch], _POLL_SECONDS).done:
                return fetch.result()
        fetch.cancel()
        raise CancelledError


def _on_same_release(release: str, work: Callable[[], T]) -> T:
    """Do the work on a worker, unless that has joined the run with another release of karty."""
    if release != VERSION:
        raise KartyError(
            f"The cluster needs karty {release} on every machine, and a worker has karty {VERSION}."
        )
    return work()


async def _fetch(remote: Awaitable[T]) -> T:
    """Wrap a Dask future in a coroutine, which is what `run_coroutine_threadsafe` requires."""
    return await remote


def _connect(distributed: Any, address: str) -> Any:
    """Return a Dask client for the scheduler at `address`, or raise an error that says why not."""
    try:
        _, port = distributed.comm.get_address_host_port(address, strict=False)
    except (ValueError, NotImplementedError, AssertionError):
        port = 0
    if not 0 < port < 2**16:
        raise InputError(
            f"{quoted(address)} is not a scheduler's address, such as tcp://HOST:8786."
        )
    try:
        return distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, RuntimeError, TypeError) as error:
        raise KartyError(
            f"Cannot reach a Dask scheduler at {address}: {error.__cause__ or error}. "
            "Is 'dask scheduler' running there?"
        ) from None


def _ready_threads(client: Any, address: str) -> int:
    """Wait for a worker, check the cluster's versions, and return its total number of threads."""
    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError:
        raise KartyError(
            f"The scheduler at {address} has no workers. Start some: dask worker {address}"
        ) from None
    _check_versions(client)
    return max(1, sum(client.nthreads().values()))


def _check_versions(client: Any) -> None:
    """Raise an error unless the whole cluster has this machine's versions of Python and karty.

    This uses Dask's own query, which sends no code: bytecode crashes another version of Python.
    """
    found = client.get_versions(packages=["karty"])
    own_python = _minor(found["client"]["packages"]["python"])
    for place, machine in {"the scheduler": found["scheduler"], **found["workers"]}.items():
        python, release = _minor(machine["packages"]["python"]), machine["packages"]["karty"]
        if python != own_python:
            raise KartyError(
                f"The cluster needs Python {own_python} on every machine, as on this one, "
                f"and {place} has Python {python}."
            )
        if release != VERSION:
            has = f"karty {release}" if release else "no karty"
            raise KartyError(
                f"The cluster needs karty {VERSION} on every machine, and {place} has {has}."
            )


def _minor(version: str) -> str:
    """Shorten a version such as "3.11.7" to "3.11"."""
    return ".".join(version.split(".")[:2])
