import gc
import os
import signal
import sys

import pytest

from karty.lab.workers.pool import job_count
from tests.compile_kernels import compile_kernels

LONG_TESTS = [
    *("test_docs", "test_slow_link", "test_smoke", "test_cluster", "test_browser", "test_cache"),
    *("test_train", "test_browser_tables", "test_solutions", "test_stuck", "test_functions"),
]


def pytest_sessionstart(session):
    # Each of the hundreds of commands that the tests run would start threads that only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYTHONHASHSEED", "0")  # Each of them would else start Python twice.
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if session.config.getoption("numprocesses", None):
        compile_kernels(session.config.rootpath)


@pytest.fixture(autouse=True)
def own_search_path(monkeypatch):
    """A `module:Class` player adds its working folder, whose files a later test must not find."""
    monkeypatch.setattr(sys, "path", sys.path.copy())


def pytest_collection_finish():
    """The collector of garbage would go through every loaded library again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    """Each worker gets an equal run of the list. Long tests go first, so no worker idles."""
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    long = [item for item in items if item.path.stem in LONG_TESTS]
    short = [item for item in items if item.path.stem not in LONG_TESTS]
    size, items[:] = len(items) // workers, []
    for worker in range(workers):
        first = [item for item in long if LONG_TESTS.index(item.path.stem) % workers == worker]
        rest = max(0, size - len(first))
        items += [*first, *short[:rest]]
        short = short[rest:]
    items += short


def pytest_xdist_auto_num_workers(config):
    """Many tests wait for a browser, a server or a time limit, so an extra worker pays."""
    return job_count(None) + 1
