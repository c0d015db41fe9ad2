"""This module measures the memory and time of a process and its descendants, and kills them."""

import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from time import perf_counter

import psutil

from karty.core.files import MEGABYTE

POLL_SECONDS = 0.05
"""The time between two checks on a process whose output is awaited."""
HAS_RELIABLE_STATUS = sys.platform == "linux"
"""Whether psutil can tell a running process from a sleeping one, as it can only on Linux."""
_SECONDS_BETWEEN_MEMBER_SCANS = 0.5
_SECONDS_BETWEEN_MEMORY_CHECKS = 2.0
_LEAST_SHARE_OF_A_CORE = 0.25
"""The smallest share of the elapsed time for which a busy player is charged."""


class Family:
    """A `Family` is a process together with all its descendants, which are called its members.

    It is killed once it uses more than `megabytes` of memory, even between moves.
    """

    def __init__(self, pid: int, megabytes: int) -> None:
        """Start monitoring the process `pid` and its descendants, with a shared memory limit."""
        self.memory = 0
        """The bytes of memory that the family used when it was last measured."""
        self.is_too_large = False
        self.root = psutil.Process(pid)
        self._members = [self.root]
        self._scanned_at = 0.0
        self._memory_limit = megabytes * MEGABYTE
        self._fork_server: psutil.Process | None = None
        _memory_monitor.add(self)

    def measure(self, members: list[psutil.Process] | None = None) -> None:
        """Update `memory`, and kill the family if it is over the limit.

        If `members` is given, it replaces the list of known members.
        """
        if members:
            self._members, self._scanned_at = members, perf_counter()
        memory: dict[psutil.Process | None, int] = {}
        for member in self._members:
            with suppress(psutil.Error):
                memory[member] = member.memory_info().rss
        self.memory = sum(memory.values())
        if self.memory - memory.get(self._fork_server, 0) > self._memory_limit:
            self.is_too_large = True
            self._kill_members()

    def note_fork_server(self) -> None:
        """Mark the newest member's parent as a fork server, whose memory is left out of the limit.

        The server shares its memory with its copy, so only one of the two is counted.
        """
        self._scan_members()
        with suppress(psutil.Error):
            self._fork_server = self._members[-1].parent()

    def forget_members(self) -> None:
        """Have the list of members refreshed when it is next needed."""
        self._scanned_at = 0.0

    def activity(self) -> tuple[float, bool]:
        """Return the family's CPU seconds so far, and whether a member is known to be running."""
        if perf_counter() - self._scanned_at > _SECONDS_BETWEEN_MEMBER_SCANS:
            self._scan_members()
        seconds, is_running = 0.0, False
        for member in self._members:
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:4])
                is_running |= HAS_RELIABLE_STATUS and member.status() == psutil.STATUS_RUNNING
        return seconds, is_running

    def kill(self, *, is_contained: bool) -> None:
        """Kill every member, and stop monitoring the family's memory.

        `is_contained` means that it is in a sandbox, where all members die with the first process
        and so need not be searched for.
        """
        _memory_monitor.discard(self)
        if not is_contained:
            self._scan_members()
        self._kill_members()

    def _scan_members(self) -> None:
        """Refresh the list of members from the root process's current descendants."""
        with suppress(psutil.Error):
            self._members = [self.root, *self.root.children(recursive=True)]
        self._scanned_at = perf_counter()

    def _kill_members(self) -> None:
        """Kill every process known to be in the family, ignoring any that has already ended."""
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()


class ThinkingClock:
    """A `ThinkingClock` measures the time that a player is charged for while it thinks.

    A player is not to blame for a machine that is busy or suspended.
    """

    def __init__(self, family: Family) -> None:
        """Start a clock, at zero, for the thinking time of the player's processes in `family`."""
        self._family = family
        self._charged = 0.0
        self._cpu = family.activity()[0]
        self._wall = perf_counter()

    def read(self) -> float:
        """Return the seconds charged so far: CPU time while computing, and real time while idle."""
        wall, (cpu, is_running) = perf_counter(), self._family.activity()
        passed = min(wall - self._wall, 2 * POLL_SECONDS)
        if is_running or cpu > self._cpu:
            passed = max(min(cpu - self._cpu, wall - self._wall), passed * _LEAST_SHARE_OF_A_CORE)
        self._wall, self._cpu = wall, cpu
        self._charged += passed
        return self._charged


class _MemoryMonitor:
    """The `_MemoryMonitor` measures all families in one thread, in one pass over the processes."""

    def __init__(self) -> None:
        """Set up a monitor with no processes to watch. Its thread starts at the first `add`."""
        self._families: set[Family] = set()
        self._lock = threading.Lock()
        self._is_running = False

    def add(self, family: Family) -> None:
        """Start monitoring a family, and start the thread if it is not running."""
        with self._lock:
            self._families.add(family)
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, daemon=True).start()

    def discard(self, family: Family) -> None:
        """Stop monitoring the memory of this family of processes."""
        with self._lock:
            self._families.discard(family)

    def _run(self) -> None:
        """Measure all families at regular intervals, until none is left."""
        while True:
            time.sleep(_SECONDS_BETWEEN_MEMORY_CHECKS)
            with self._lock:
                if not (families := list(self._families)):
                    self._is_running = False
                    return
            self._measure(families)

    def _measure(self, families: list[Family]) -> None:
        """Find each family's members among the system's processes, and measure their memory."""
        children = defaultdict(list)
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                children[process.ppid()].append(process)
        for family in families:
            if family.root.is_running():  # This is false if another process has taken its id.
                members = [family.root]
                for member in members:
                    claimed = children.pop(member.pid, ())
                    members += [each for each in claimed if _is_younger(each, member)]
                family.measure(members)


def _is_younger(process: psutil.Process, parent: psutil.Process) -> bool:
    """Return whether the process started no earlier than `parent`, as a true child must have.

    Windows keeps the id of a parent that has ended, and gives that id to a new process.
    """
    try:
        return process.is_running() and process.create_time() >= parent.create_time()
    except psutil.Error:
        return False


_memory_monitor = _MemoryMonitor()
