"""This module starts a player's process, reads its output within time limits, and kills it."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

from karty.bots.faults import Fault, FaultError, Limits, out_of_memory, too_much_output
from karty.bots.process.commands import program_file
from karty.bots.process.error_output import ErrorOutput
from karty.bots.process.family import POLL_SECONDS, Family, ThinkingClock
from karty.bots.process.pipes import connect
from karty.bots.process.protocol import KILLED_BY_SIGNAL
from karty.bots.process.sandbox import Sandbox
from karty.core.faults import FaultKind

SECONDS_FOR_FINAL_OUTPUT = 0.5
"""The time that a process is given to end by itself, or to deliver the last of its output."""
_LONGEST_LINE = 2**18
_CANNOT_RUN_STATUSES = (126, 127)
_OUT_OF_MEMORY_ERRORS = ("OutOfMemoryError", "std::bad_alloc", "MemoryError")
_JAVA_OPTIONS = "JAVA_TOOL_OPTIONS"

# A sandbox dies with the thread that started it, so one long-lived thread starts them all.
_starter = ThreadPoolExecutor(1, "karty-starter")


class ProcessLocation(NamedTuple):
    """A `ProcessLocation` says in which folder, and in which sandbox if any, a process runs."""

    files: str = ""
    """The folder of which the process gets a private copy. By default it gets an empty folder."""
    scratch: str = ""
    """The folder for that copy outside a sandbox. By default it is the system's temporary one."""
    sandbox: Sandbox | None = None
    is_in_place: bool = False
    """Whether the process works in `files` itself, which is possible only outside a sandbox."""


class LineTooLongError(Exception):
    """The process has written more than the longest line allowed without ending the line."""


class Child:
    """A `Child` starts a player's process, and holds it to the limits on time, memory and output.

    Any call may raise `FaultError`. The process is then of no more use, and must be killed.
    """

    def __init__(
        self,
        command: Sequence[str],
        limits: Limits,
        place: ProcessLocation,
        *,
        environment: Mapping[str, str] = {},
        tools: Iterable[str] = (),
        shows_errors: bool = False,
    ) -> None:
        """Start `command` as a player's process, in the folder and any sandbox of `place`.

        On Windows the command may be one whole line. `environment` holds extra environment
        variables. `tools` names other programs that the command calls, which a sandbox must
        provide. With `shows_errors`, the process's standard error is copied to karty's own.
        """
        self._limits, self._is_sandboxed = limits, place.sandbox is not None
        self._unread = self.last_skipped_line = b""
        self._is_ended = False
        self._cleanup = ExitStack()
        # A cluster's worker may lack the files.
        files = place.files if place.files and Path(place.files).is_dir() else ""
        if place.sandbox:
            command, inherited = place.sandbox.wrap(command, files, limits.megabytes, tools)
            folder = "/"
        else:
            inherited = dict(os.environ)
            folder = place.files if place.is_in_place else self._private_copy(files, place.scratch)
            if not isinstance(command, str) and Path(command[0]).name != command[0]:
                # Windows would look for a relative path in karty's own folder.
                command = [str(program_file(Path(folder, command[0]))), *command[1:]]
        # Java would size its heap, and count its threads, by the whole machine.
        java = f"-XX:MaxRAM={limits.megabytes}m -XX:MaxRAMPercentage=60 -XX:ActiveProcessorCount=1"
        java += " -Dfile.encoding=UTF-8"  # Before Java 18, the default is the system's code page.
        try:
            self._process = self._start(
                command, folder, {**inherited, _JAVA_OPTIONS: java, **environment}
            )
        except OSError as error:
            self._cleanup.close()
            program = f"{Path(command[0]).name}: {error.strerror}"
            raise FaultError(Fault.of(FaultKind.LOAD, "cannot_run", program=program)) from None
        pipes = (self._process.stdin, self._process.stdout, self._process.stderr)
        to_child, from_child, errors = (cast(IO[bytes], pipe) for pipe in pipes)
        self.pipes = connect(to_child, from_child)
        self.family = Family(self._process.pid, limits.megabytes)
        self._errors = ErrorOutput(errors, limits.printed_bytes, is_shown=shows_errors)

    def read_line(self, seconds: float, skip_prefix: bytes | None = None) -> bytes | None:
        """Return the process's next line of output, or None if `seconds` run out first.

        Empty lines are skipped. So are lines that begin with the byte `skip_prefix`, the latest of
        which is kept in `last_skipped_line`.
        """
        self.last_skipped_line, first_wait = b"", min(seconds, POLL_SECONDS)
        line = self._take_line(skip_prefix) if self._unread else None
        if line is None:
            line = self._receive_line(first_wait, skip_prefix) or self._wait_for_line(
                seconds - first_wait, skip_prefix
            )
        self._check_limits()
        return line

    def end_answer(self) -> None:
        """Check this answer's standard error output against the limit, and reset the count."""
        self._errors.end_answer()
        self._check_limits()

    @property
    def unread(self) -> bytes:
        """Return the output that has arrived after the last whole line that was read."""
        return self._unread

    def take_unread(self) -> bytes:
        """Remove and return the output that has arrived after the last whole line that was read."""
        unread, self._unread = self._unread, b""
        return unread

    def peek(self, seconds: float) -> bytes:
        """Return the unread output without consuming it. If there is none, wait up to `seconds`."""
        if not self._unread.strip():
            self._unread = self.pipes.receive(seconds) or b""
        return self._unread

    def check_memory(self) -> None:
        """Measure the process's memory, and raise `FaultError` if it has broken a limit."""
        self.family.measure()
        self._check_limits()

    def wait(self) -> int:
        """Give the process a moment to end by itself, then kill it, and return its exit status."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_FOR_FINAL_OUTPUT)
        self._end()
        return self._process.returncode

    def end_and_read_errors(self) -> str:
        """End the process, and return the end of what it wrote to standard error."""
        self._end()
        return self._errors.final_output(SECONDS_FOR_FINAL_OUTPUT)

    def kill(self) -> None:
        """End the process and all that it started, and clear up after it."""
        self.end_and_read_errors()
        self.pipes.close()
        self._cleanup.close()

    def _wait_for_line(self, seconds: float, skip_prefix: bytes | None) -> bytes | None:
        """Wait for a line for `seconds` of thinking time, and check the memory meanwhile."""
        clock = ThinkingClock(self.family)
        while (left := seconds - clock.read()) > 0:
            self.check_memory()
            if line := self._receive_line(min(left, POLL_SECONDS), skip_prefix):
                return line
        return None

    def _receive_line(self, seconds: float, skip_prefix: bytes | None) -> bytes | None:
        """Wait once for more output, and return the next whole line if there is one.

        Raise `FaultError` if the process has closed its output.
        """
        chunk = self.pipes.receive(seconds)
        if chunk == b"":
            self._check_limits()
            raise FaultError(self._exit_fault())
        self._unread += chunk or b""
        return self._take_line(skip_prefix)

    def _take_line(self, skip_prefix: bytes | None) -> bytes | None:
        """Remove and return the next whole line of unread output, skipping as `read_line` does."""
        while True:
            line, is_whole, rest = self._unread.lstrip().partition(b"\n")
            if not is_whole:
                if len(self._unread) > _LONGEST_LINE:
                    raise LineTooLongError
                return None
            self._unread = rest
            if line[:1] != skip_prefix:
                return line
            self.last_skipped_line = line

    def _check_limits(self) -> None:
        """Raise `FaultError` if the process has used too much memory or printed too much."""
        if self.family.is_too_large:
            raise FaultError(out_of_memory(self._limits))
        if self._errors.is_flooded:
            raise FaultError(
                too_much_output(self._limits)._replace(output=self.end_and_read_errors())
            )

    def _exit_fault(self) -> Fault:
        """Return the fault that explains why the process ended unexpectedly."""
        status, trace = self.wait(), self.end_and_read_errors()
        if any(words in trace for words in _OUT_OF_MEMORY_ERRORS):
            return out_of_memory(self._limits)._replace(traceback=trace)
        if self._is_sandboxed and status in _CANNOT_RUN_STATUSES and trace.startswith("sandbox: "):
            return Fault.of(
                FaultKind.LOAD, "cannot_run", program=trace.partition("exec: ")[2] or trace
            )
        if status - KILLED_BY_SIGNAL in signal.valid_signals():
            status = KILLED_BY_SIGNAL - status
        if status < 0:
            cause = signal.strsignal(-status) or f"signal {-status}"
            return Fault.of(FaultKind.CRASH, "signal", cause=cause)._replace(traceback=trace)
        kind = FaultKind.CRASH if status and trace else FaultKind.EXIT
        return Fault.of(kind, "ended", status=status)._replace(traceback=trace)

    def _private_copy(self, files: str, scratch: str) -> str:
        """Copy `files` to a temporary folder, which `kill` removes, and return its path."""
        folder = tempfile.mkdtemp(dir=scratch if scratch and Path(scratch).is_dir() else None)
        self._cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        if files:
            shutil.copytree(files, folder, symlinks=True, dirs_exist_ok=True)
        return folder

    def _start(
        self, command: Sequence[str], folder: str, environment: dict[str, str]
    ) -> "subprocess.Popen[bytes]":
        """Start the process with its three pipes. On Linux it is made to die when karty does."""
        lifeline = os.pipe() if sys.platform == "linux" and not self._is_sandboxed else ()

        def start() -> "subprocess.Popen[bytes]":
            return subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=environment,
                pass_fds=lifeline[1:],
                # Ctrl-C must not reach the process, since that would look like a crash.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

        if not lifeline:
            return _starter.submit(start).result() if self._is_sandboxed else start()
        self._cleanup.callback(os.close, lifeline[0])
        try:
            process = start()
            _kill_when_closed(lifeline[1], process.pid)
        finally:
            os.close(lifeline[1])
        return process

    def _end(self) -> None:
        """Kill the process and its descendants, unless that is done already, and wait for it."""
        if self._is_ended:
            return
        self._is_ended = True
        self.family.kill(is_contained=self._is_sandboxed)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


def _kill_when_closed(pipe: int, group: int) -> None:
    """Have Linux kill a process group when the other end of the pipe closes.

    That end closes when karty's process ends, however it ends.
    """
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(pipe, fcntl.F_SETOWN, -group)
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, fcntl.fcntl(pipe, fcntl.F_GETFL) | os.O_ASYNC)
