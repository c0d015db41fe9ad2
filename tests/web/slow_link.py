"""A phone on a slow network, in the hand of someone who taps twice."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

DELAY = 0.15
"""Seconds, each way."""


async def _carry(reader, writer, link):
    """Only what can change a table is delayed, so that the page's own files load quickly."""
    queue = asyncio.Queue()

    async def deliver():
        while (item := await queue.get())[1]:
            await asyncio.sleep(item[0] - time.monotonic())
            writer.write(item[1])

    delivering = asyncio.create_task(deliver())
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            if data.startswith((b"GET ", b"POST ")):
                link["delay"] = DELAY * (data.startswith(b"POST ") or b"/socket" in data[:200])
            queue.put_nowait((time.monotonic() + link["delay"], data))
    queue.put_nowait((0, b""))
    await delivering
    writer.close()


@contextmanager
def slow_link(site):
    """Gives the address of a proxy to `site`, and a function that cuts all its connections."""
    loop, writers = asyncio.new_event_loop(), []

    async def connect(reader, writer):
        link = {"delay": 0}
        with suppress(ConnectionError, asyncio.CancelledError):
            answers, asks = await asyncio.open_connection("127.0.0.1", site.http.base_url.port)
            writers.extend([writer, asks])
            await asyncio.gather(_carry(reader, asks, link), _carry(answers, writer, link))

    def cut():
        while writers:
            loop.call_soon_threadsafe(writers.pop().transport.abort)

    async def stop():
        server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    listening = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(listening, loop).result()
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", cut
    finally:
        cut()
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class Finger:
    """Its taps carry times of their own, so that a busy machine cannot stretch a double tap."""

    def __init__(self, page):
        self._page = page
        self._browser = page.context.new_cdp_session(page)
        self._time = time.time() + 600  # A time before the page was loaded would count as 0.

    def taps(self, *controls, apart=0.2):
        """One after another, without waiting for any answer."""
        places = [self._place(each) for each in controls]
        self._time += 1
        for place in places:
            self._tap(place, apart)

    def twice(self, control, settles=True):
        """The second half of a double tap comes before the answer, and again after it."""
        place = self._place(control)
        for after in (1, 0.1):
            self._tap(place, after)
        if settles:
            self.settle()
            self._tap(place, 0.3)
            self.settle()

    def settle(self):
        expect(self._page.locator("[aria-busy=true]")).to_have_count(0)

    def _place(self, control):
        expect(control).to_be_enabled()
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        return {"x": box["x"] + min(box["width"] / 2, 15), "y": box["y"] + box["height"] / 2}

    def _tap(self, place, after):
        self._time += after
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": self._time}
            self._browser.send("Input.dispatchMouseEvent", event | place)
