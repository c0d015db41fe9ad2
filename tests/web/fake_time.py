"""An event loop whose clock jumps ahead instead of waiting, and which uses no threads."""

import asyncio
import selectors
from concurrent.futures import Executor, Future


class InlineExecutor(Executor):
    def __init__(self, *_):
        pass

    def submit(self, work, *arguments):
        future = Future()
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


class _JumpingSelector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "Everything waits, and no timer is running."
        self.now += timeout
        return super().select(0)


class FakeTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _JumpingSelector()
        super().__init__(self._clock)
        self._clock_resolution = 1e-9  # That of Windows' real clock would cut short sleeps.

    def time(self):
        return self._clock.now

    def run_in_executor(self, _executor, work, *arguments):
        return asyncio.wrap_future(InlineExecutor().submit(work, *arguments), loop=self)
