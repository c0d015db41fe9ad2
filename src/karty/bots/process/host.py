"""An entrant's process as its worker sees it: started, asked against the clock, and killed."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import IO, NoReturn, cast

import psutil

from karty.bots.faults import Fault, FaultError, Limits, out_of_memory
from karty.bots.process import protocol
from karty.bots.process.pipes import listen
from karty.core.errors import KartyError
from karty.core.faults import FaultKind
from karty.core.files import MEGABYTE

_SECONDS_TO_START = 120.0
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_FOR_LAST_WORDS = 0.5
_LEAST_SHARE_OF_A_CORE = 0.25
_NONSENSE = Fault(FaultKind.CRASH, "wrote something that is no answer into karty's own pipe")
_FIXED_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Or a set of suits would have another order in each process.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


class EntrantProcess:
    """Any call may raise `FaultError`. The process is of no more use then, and must be killed."""

    def __init__(self, limits: Limits, scratch: str, warm_up: Callable[[], None]) -> None:
        """Start an interpreter in an empty folder, inside `scratch` if this machine has it."""
        self._limits = limits
        self._warm_up = warm_up
        self._folder = tempfile.mkdtemp(dir=scratch if Path(scratch).is_dir() else None)
        self._child = _start_guest(self._folder)
        self._process = psutil.Process(self._child.pid)
        self._requests = cast(IO[bytes], self._child.stdin)
        self._replies = listen(cast(IO[bytes], self._child.stdout))
        self._is_killed = False
        self._notices_left = [protocol.LOADING_NUMPY, protocol.LOADING_NUMBA]
        self.memory = 0
        """The bytes in use when it was last measured."""
        self.was_off_the_clock = False
        """Whether the last answer included loading NumPy or Numba."""

    def load(self, request: protocol.LoadRequest) -> None:
        if self._replies.receive(_SECONDS_TO_START) != protocol.READY + b"\n":
            # No code of the entrant's has run yet, so it is not to blame.
            cause = self._post_mortem().strip().rpartition("\n")[2]
            raise KartyError(f"Cannot start a process for an entrant. {cause}")
        if self._ask(tuple(request), self._limits.load_seconds, "to load") != protocol.READY:
            raise FaultError(_NONSENSE)
        self.check_memory()

    def move(self, seed: int | None, view: object) -> list[str]:
        """The actions that it answers with, which have yet to be checked."""
        reply = self._ask((seed, view), self._limits.move_seconds, "over a move")
        if reply[:1] != protocol.MOVE:
            raise FaultError(_NONSENSE)
        return reply[1:].decode(errors="replace").split(" ")

    def check_memory(self) -> None:
        with suppress(psutil.Error):  # If it has ended, its pipe will tell.
            self.memory = self._process.memory_info().rss
        if self.memory > self._limits.megabytes * MEGABYTE:
            raise FaultError(out_of_memory(self._limits))

    def kill(self) -> None:
        """End the process and all that it started, and clear up after it."""
        self._end()
        self._replies.close()
        for pipe in (self._child.stdin, self._child.stderr):
            cast(IO[bytes], pipe).close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _ask(self, request: object, seconds: float, task: str) -> bytes:
        self.was_off_the_clock = False
        reply = self._exchange(request, seconds, task)
        while reply in self._notices_left:
            self._notices_left.remove(reply)
            if reply == protocol.LOADING_NUMBA:
                self._warm_up()  # If the kernel must be compiled, that is done here, once.
            self.was_off_the_clock = True
            longer = seconds + self._limits.load_seconds
            reply = self._exchange((), longer, f"{task}, with loading NumPy or Numba")
        if reply[:1] == protocol.FAULT:
            raise FaultError(_reported(reply))
        return reply

    def _exchange(self, request: object, seconds: float, task: str) -> bytes:
        unsent = protocol.framed(request)
        try:
            while unsent:
                unsent = unsent[self._requests.write(unsent) :]
        except OSError:
            pass  # It has ended; what it said before that is still to be read.
        first_look = min(seconds, _SECONDS_BETWEEN_LOOKS)
        reply = self._replies.receive(first_look)
        if not reply or reply[-1:] != b"\n":
            reply = self._await(reply, seconds - first_look) or self._time_out(seconds, task)
        return reply[:-1]

    def _await(self, chunk: bytes | None, seconds: float) -> bytes | None:
        """The rest of a slow reply, or None if the time runs out; memory is watched meanwhile."""
        clock, reply = _ThinkingClock(self._process), b""
        while True:
            if chunk == b"":
                raise FaultError(self._sudden_end())
            reply += chunk or b""
            if len(reply) > protocol.LONGEST_REPLY:
                raise FaultError(_NONSENSE)
            if reply.endswith(b"\n"):
                return reply
            self.check_memory()
            left = seconds - clock.read()
            if left <= 0:
                return None
            chunk = self._replies.receive(min(left, _SECONDS_BETWEEN_LOOKS))

    def _time_out(self, seconds: float, task: str) -> NoReturn:
        """Where there are signals, it is first asked what line it is on."""
        last_words = _NONSENSE
        if hasattr(signal, "SIGUSR1"):
            os.kill(self._child.pid, signal.SIGUSR1)
            with suppress(FaultError):
                last_words = _reported(self._await(None, _SECONDS_FOR_LAST_WORDS) or b"")
        reason = f"took more than {seconds:g} s {task}"
        raise FaultError(last_words._replace(kind=FaultKind.TIMEOUT, reason=reason))

    def _sudden_end(self) -> Fault:
        trace, status = self._post_mortem(), self._child.returncode
        if status >= 0:
            return Fault(FaultKind.EXIT, f"ended its process, with status {status}", trace)
        cause = signal.strsignal(-status) or f"signal {-status}"
        return Fault(FaultKind.CRASH, f"brought its process down: {cause}", trace)

    def _post_mortem(self) -> str:
        """End the process, and return what the interpreter itself had to say."""
        self._end()
        errors = listen(cast(IO[bytes], self._child.stderr))
        said = errors.receive(_SECONDS_FOR_LAST_WORDS) or b""
        errors.close()
        return protocol.shortened(said.decode(errors="replace").strip())

    def _end(self) -> None:
        if self._is_killed:
            return
        self._is_killed = True
        descendants = []
        with suppress(psutil.Error):
            descendants = self._process.children(recursive=True)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
        for process in (self._process, *descendants):
            with suppress(psutil.Error):
                process.kill()
        self._child.wait()


class _ThinkingClock:
    """Time as an entrant is charged it: neither a busy machine nor a suspended one is its fault."""

    def __init__(self, process: psutil.Process) -> None:
        self._process = process
        self._charged = 0.0
        self._wall, self._cpu = perf_counter(), self._look()[0]

    def read(self) -> float:
        wall, (cpu, wants_a_core) = perf_counter(), self._look()
        passed = min(wall - self._wall, 2 * _SECONDS_BETWEEN_LOOKS)
        if wants_a_core:
            passed = max(cpu - self._cpu, passed * _LEAST_SHARE_OF_A_CORE)
        self._wall, self._cpu = wall, cpu
        self._charged += passed
        return self._charged

    def _look(self) -> tuple[float, bool]:
        try:
            times = self._process.cpu_times()
            return times.user + times.system, self._process.status() == psutil.STATUS_RUNNING
        except psutil.Error:
            return 0.0, False


def _start_guest(folder: str) -> "subprocess.Popen[bytes]":
    search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    environment = {**os.environ, **_FIXED_ENVIRONMENT, "PYTHONPATH": search_path}
    python = sys.executable
    if sys.platform == "win32":
        # A virtual environment's python.exe only launches the process that is to be watched.
        python, environment["__PYVENV_LAUNCHER__"] = sys._base_executable, python
    return subprocess.Popen(
        [python, "-P", "-m", "karty.bots.process.guest"],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=folder,
        env=environment,
        # Out of the reach of Ctrl-C, which would look like a crash.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _reported(reply: bytes) -> Fault:
    """The fault that a guest says it has committed."""
    with suppress(ValueError, RecursionError):
        match json.loads(reply[1:]):
            case [str(kind), str(reason), str(trace), str(output)]:
                return Fault(FaultKind(kind), _tamed(reason), _tamed(trace), _tamed(output))
    return _NONSENSE


def _tamed(text: str) -> str:
    """Short, and without the lone surrogates that no file can hold."""
    return protocol.shortened(text).encode(errors="replace").decode()
