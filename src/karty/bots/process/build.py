"""This module builds a player's program with the teacher's `--build` command."""

import io
import re
import sys
import tarfile
from pathlib import Path
from time import monotonic

from karty.bots.faults import Fault, FaultError, Limits
from karty.bots.process.child import Child, ProcessLocation
from karty.bots.process.family import POLL_SECONDS
from karty.bots.process.sandbox import Sandbox
from karty.core.faults import FaultKind
from karty.core.files import MEGABYTE

LIMITS = Limits(load_seconds=120, megabytes=2048, printed_bytes=10 * MEGABYTE)
_MAX_BUILD_BYTES = 256 * MEGABYTE
_PROGRAM_NAMES = re.compile(r"(?:^|[;&|])\s*([\w./+-]+)")


def build(command: str, folder: Path, sandbox: Sandbox | None) -> None:
    """Run a shell command on the files in `folder`, and leave what it made there.

    Raise `FaultError` if the build fails. In a sandbox the command works on a copy of the folder,
    which comes back as a tar archive.
    """
    script = f"({command}\n) >&2" + (" && exec tar -c ." if sandbox else "")
    # cmd.exe has its own rules for quotes, so it is given one line and not a list of words.
    cmd_line = f'cmd /d /e:on /v:off /s /c "({command}) >&2"'
    shell = cmd_line if sys.platform == "win32" else ["sh", "-c", script]
    place = ProcessLocation(str(folder), sandbox=sandbox, is_in_place=True)
    child = Child(shell, LIMITS, place, tools=_PROGRAM_NAMES.findall(command))
    try:
        child.pipes.end_input()
        archive = _all_output(child)
        if status := child.wait():
            raise _failure(child, "status", status=status)
    finally:
        child.kill()
    if sandbox:
        _unpack(archive, folder)


def _all_output(child: Child) -> io.BytesIO:
    """Read the build's standard output to its end, or raise `FaultError` if it breaks a limit."""
    output, deadline = io.BytesIO(), monotonic() + LIMITS.load_seconds
    while (chunk := child.pipes.receive(POLL_SECONDS)) != b"":
        output.write(chunk or b"")
        if monotonic() > deadline:
            raise _failure(child, "slow", seconds=LIMITS.load_seconds)
        if output.tell() > _MAX_BUILD_BYTES:
            raise _failure(child, "large", megabytes=_MAX_BUILD_BYTES // MEGABYTE)
    if child.family.is_too_large:
        raise _failure(child, "memory", megabytes=LIMITS.megabytes)
    output.seek(0)
    return output


def _unpack(archive: io.BytesIO, folder: Path) -> None:
    """Unpack the build's archive into `folder`, and let anyone read and run the files.

    Only regular files are unpacked, since a link could point at one of the teacher's files.
    """
    try:
        with tarfile.open(fileobj=archive, mode="r:") as made:
            files = [member for member in made if member.isfile()]
            if sum(member.size for member in files) > _MAX_BUILD_BYTES:
                raise tarfile.TarError("it is too large")
            # `extractall` has its safe filter only from Python 3.11.4 on, and Debian 12 has 3.11.2.
            for member in files:
                path, content = (folder / member.name).resolve(), made.extractfile(member)
                if content is None or not path.is_relative_to(folder.resolve()):
                    raise tarfile.TarError("it leads outside its folder")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())
    except (tarfile.TarError, OSError) as error:
        raise FaultError(Fault.of(FaultKind.LOAD, "build.copy", cause=str(error))) from None
    for path in folder.rglob("*"):
        path.chmod(0o755)


def _failure(child: Child, cause: str, **params: float) -> FaultError:
    """End the build's process, and return an error with the cause and the last of its messages."""
    fault = Fault.of(FaultKind.LOAD, f"build.{cause}", **params)
    return FaultError(fault._replace(traceback=child.end_and_read_errors()))
