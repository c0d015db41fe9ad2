import signal
import sys

import pytest

from tests.compile_kernels import compile_kernels


def pytest_sessionstart(session):
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if session.config.getoption("numprocesses", None):
        compile_kernels(session.config.rootpath)


@pytest.fixture(autouse=True)
def own_search_path(monkeypatch):
    """A `module:Class` player adds its working folder, whose files a later test must not find."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
