"""A process with all that it has started: their memory, their time, and their end."""

import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from time import perf_counter

import psutil

from karty.core.files import MEGABYTE

SECONDS_BETWEEN_LOOKS = 0.05
KNOWS_WHO_IS_RUNNING = sys.platform == "linux"
"""Elsewhere psutil calls a sleeping process running."""
_SECONDS_BETWEEN_CENSUSES = 0.5
_SECONDS_BETWEEN_PATROLS = 2.0
_LEAST_SHARE_OF_A_CORE = 0.25


class Family:
    """It is killed once it holds more than `megabytes`, also while it is not being asked."""

    def __init__(self, pid: int, megabytes: int) -> None:
        self.memory = 0
        """The bytes in use when it was last measured."""
        self.is_too_large = False
        self._root = psutil.Process(pid)
        self._members = [self._root]
        self._counted_at = 0.0
        self._most_memory = megabytes * MEGABYTE
        self._server: psutil.Process | None = None
        _patrol.add(self)

    @property
    def pid(self) -> int:
        return self._root.pid

    def measure(self, members: list[psutil.Process] | None = None) -> None:
        """Find its `memory`, from these members or those known."""
        if members:
            self._members, self._counted_at = members, perf_counter()
        memory: dict[psutil.Process | None, int] = {}
        for member in self._members:
            with suppress(psutil.Error):
                memory[member] = member.memory_info().rss
        self.memory = sum(memory.values())
        if self.memory - memory.get(self._server, 0) > self._most_memory:
            self.is_too_large = True
            self._kill_members()

    def note_fork_server(self) -> None:
        """The parent of the newest member shares its memory with that, so only one is counted."""
        self._count_members()
        with suppress(psutil.Error):
            self._server = self._members[-1].parent()

    def forget_members(self) -> None:
        """Have the members counted anew when they are next needed."""
        self._counted_at = 0.0

    def activity(self) -> tuple[float, bool]:
        """The seconds of CPU so far, and whether any member surely wants a core now."""
        if perf_counter() - self._counted_at > _SECONDS_BETWEEN_CENSUSES:
            self._count_members()
        seconds, is_running = 0.0, False
        for member in self._members:
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:4])
                is_running |= KNOWS_WHO_IS_RUNNING and member.status() == psutil.STATUS_RUNNING
        return seconds, is_running

    def kill(self, *, is_contained: bool) -> None:
        """Members that are contained die with the first, and need not be looked for."""
        _patrol.discard(self)
        if not is_contained:
            self._count_members()
        self._kill_members()

    def _count_members(self) -> None:
        with suppress(psutil.Error):
            self._members = [self._root, *self._root.children(recursive=True)]
        self._counted_at = perf_counter()

    def _kill_members(self) -> None:
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()


class ThinkingClock:
    """Time as a player is charged it: neither a busy machine nor a suspended one is its fault."""

    def __init__(self, family: Family) -> None:
        self._family = family
        self._charged = 0.0
        self._cpu = family.activity()[0]
        self._wall = perf_counter()

    def read(self) -> float:
        wall, (cpu, is_running) = perf_counter(), self._family.activity()
        passed = min(wall - self._wall, 2 * SECONDS_BETWEEN_LOOKS)
        if is_running or cpu > self._cpu:
            passed = max(min(cpu - self._cpu, wall - self._wall), passed * _LEAST_SHARE_OF_A_CORE)
        self._wall, self._cpu = wall, cpu
        self._charged += passed
        return self._charged


class _Patrol:
    """One thread that measures all families, in one pass over the system's processes."""

    def __init__(self) -> None:
        self._families: set[Family] = set()
        self._lock = threading.Lock()
        self._is_out = False

    def add(self, family: Family) -> None:
        with self._lock:
            self._families.add(family)
            if not self._is_out:
                self._is_out = True
                threading.Thread(target=self._go_round, daemon=True).start()

    def discard(self, family: Family) -> None:
        with self._lock:
            self._families.discard(family)

    def _go_round(self) -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_PATROLS)
            with self._lock:
                if not (families := list(self._families)):
                    self._is_out = False
                    return
            self._measure(families)

    def _measure(self, families: list[Family]) -> None:
        by_pid, children = {}, defaultdict(list)
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                by_pid[process.pid] = process
                children[process.ppid()].append(process)
        for family in families:
            if family.pid in by_pid:
                members = [by_pid[family.pid]]
                for member in members:
                    members += children.pop(member.pid, ())
                family.measure(members)


_patrol = _Patrol()
