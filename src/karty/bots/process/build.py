"""Building a player's program, as a teacher's `--build` command says."""

import io
import re
import sys
import tarfile
from pathlib import Path
from time import monotonic

from karty.bots.faults import Fault, FaultError, Limits, out_of_memory
from karty.bots.process.child import Child, Workplace
from karty.bots.process.family import SECONDS_BETWEEN_LOOKS
from karty.bots.process.sandbox import Sandbox
from karty.core.faults import FaultKind
from karty.core.files import MEGABYTE

LIMITS = Limits(load_seconds=120, megabytes=2048, printed_bytes=10 * MEGABYTE)
_MOST_BYTES = 256 * MEGABYTE
_FIRST_WORDS = re.compile(r"(?:^|[;&|])\s*([\w./+-]+)")


def build(command: str, folder: Path, sandbox: Sandbox | None) -> None:
    """Run a shell command on the files in `folder`, and leave what it made there.

    Raises `FaultError`. In a sandbox it works on a copy, which comes back as an archive.
    """
    script = f"({command}\n) >&2" + (" && exec tar -c ." if sandbox else "")
    shell = ["cmd", "/c", f"({command}) 1>&2"] if sys.platform == "win32" else ["sh", "-c", script]
    place = Workplace(str(folder), sandbox=sandbox, is_in_place=True)
    child = Child(shell, LIMITS, place, tools=_FIRST_WORDS.findall(command))
    try:
        child.pipes.end_input()
        archive = _all_output(child)
        if status := child.wait():
            raise _failure(f"it ended with status {status}", child)
    finally:
        child.kill()
    if sandbox:
        _unpack(archive, folder)


def _all_output(child: Child) -> io.BytesIO:
    output, deadline = io.BytesIO(), monotonic() + LIMITS.load_seconds
    while (chunk := child.pipes.receive(SECONDS_BETWEEN_LOOKS)) != b"":
        output.write(chunk or b"")
        if monotonic() > deadline:
            raise _failure(f"it took more than {LIMITS.load_seconds:g} s", child)
        if output.tell() > _MOST_BYTES:
            raise _failure(f"it made more than {_MOST_BYTES // MEGABYTE} MB", child)
    if child.family.is_too_large:
        raise _failure(f"it {out_of_memory(LIMITS).reason}", child)
    output.seek(0)
    return output


def _unpack(archive: io.BytesIO, folder: Path) -> None:
    """Only plain files, which anyone may read: a link could point at the teacher's."""
    try:
        with tarfile.open(fileobj=archive, mode="r:") as made:
            files = [member for member in made if member.isfile()]
            if sum(member.size for member in files) > _MOST_BYTES:
                raise tarfile.TarError("it is too large")
            # `extractall` has its safe filter only from Python 3.11.4 on, and Debian 12 has 3.11.2.
            for member in files:
                path, content = (folder / member.name).resolve(), made.extractfile(member)
                if content is None or not path.is_relative_to(folder.resolve()):
                    raise tarfile.TarError("it leads outside its folder")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())
    except (tarfile.TarError, OSError) as error:
        reason = f"The build failed: what it made cannot be kept ({error})."
        raise FaultError(Fault(FaultKind.LOAD, reason)) from None
    for path in folder.rglob("*"):
        path.chmod(0o755)


def _failure(cause: str, child: Child) -> FaultError:
    return FaultError(Fault(FaultKind.LOAD, f"The build failed: {cause}.", child.post_mortem()))
