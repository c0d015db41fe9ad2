"""This module builds a sandbox for students' code with bubblewrap, which only Linux has.

Inside there is the system's software, Python with its libraries, and the player's own files, all
read-only; and one small folder in memory. There is no network, and no other process in sight.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from karty.bots.process import remedies
from karty.core.advice import option
from karty.core.errors import KartyError, unknown_name_error
from karty.core.files import MEGABYTE
from karty.core.tracebacks import is_library
from karty.text.translation import translatable

MODES = ("auto", "required", "off")
SCRATCH_MEGABYTES = 64
"""The space for writing files in a sandbox, on top of the copy of the player's own files."""
MOST_TASKS = 64
"""The limit on a sandbox's processes and threads together. Java needs about twenty."""
WORKING_FOLDER = "/tmp/work"
_OWN_FILES = "/submission"
_MOST_OPEN_FILES = 256
_NOBODY_ID = 65534
_PACKAGE = Path(__file__).parents[2]
_SYSTEM_SOFTWARE = (
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
)
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_PARTS_OF_AN_INSTALLATION = ("bin", "conf", "include", "lib", "lib64", "libexec", "pyvenv.cfg")


@dataclass(frozen=True)
class Sandbox:
    """A `Sandbox` wraps commands so that they run cut off from the network and the user's files."""

    hidden: tuple[str, ...] = ()
    """The folders that stay hidden even if they lie among the software, as in /usr/src."""

    def wrap(
        self, command: Sequence[str], files: str, megabytes: int, tools: Iterable[str] = ()
    ) -> tuple[list[str], dict[str, str]]:
        """Return the command line and the environment that run `command` in the sandbox.

        The command works in a copy of the folder `files`. `tools` names any other programs that it
        calls.
        """
        bubblewrap = shutil.which("bwrap")
        if bubblewrap is None:  # A cluster's worker may lack it.
            raise KartyError(f"A worker has no sandbox. {remedies.for_missing_bubblewrap()}")
        programs = [path for name in (command[0], *tools) if (path := _installed_program(name))]
        shown = _outermost(
            [*_software_paths(), *(part for each in programs for part in _toolchain_paths(each))]
        )
        room = SCRATCH_MEGABYTES * MEGABYTE + _size_in_memory(files)
        own = ["--ro-bind", files, _OWN_FILES] if files else ["--dir", _OWN_FILES]
        limits = {
            "nproc": MOST_TASKS,
            "nofile": _MOST_OPEN_FILES,
            "data": megabytes * MEGABYTE,
            "fsize": room,
            "core": 0,
        }
        inside = [
            *(bubblewrap, "--unshare-all", "--unshare-user", "--disable-userns"),
            *("--die-with-parent", "--hostname", "karty", "--proc", "/proc", "--dev", "/dev"),
            *("--size", str(MEGABYTE), "--tmpfs", "/dev/shm", "--remount-ro", "/dev"),
            *("--size", str(room), "--tmpfs", "/tmp", *self._mounts(shown)),
            *(["--ro-bind", _OWN_FILES, _OWN_FILES] if _is_root() else own),
            *("--dir", WORKING_FOLDER, "--chdir", WORKING_FOLDER, "--remount-ro", "/"),
            *("prlimit", *(f"--{name}={value}" for name, value in limits.items())),
            # If the machine runs short of memory after all, this is the process to end.
            *(
                "sh",
                "-c",
                f'echo 1000 >/proc/self/oom_score_adj; cp -R {_OWN_FILES}/. .; exec "$@"',
            ),
            *("sandbox", *command),
        ]
        programs.append(Path(sys.executable))
        folders = dict.fromkeys([*(str(each.parent) for each in programs), *_SYSTEM_PATH])
        environment = {"PATH": os.pathsep.join(folders), "HOME": "/tmp", "LANG": "C.UTF-8"}
        return [*self._as_nobody(bubblewrap, shown, own), *inside], environment

    def _as_nobody(self, bubblewrap: str, shown: list[Path], own: list[str]) -> list[str]:
        """Return a command prefix that switches root to the user `nobody`, or [] for other users.

        The limit on processes does not bind root. So an outer bubblewrap mounts the files as root,
        and then starts the real sandbox as `nobody`.
        """
        if not _is_root():
            return []
        shown = _outermost([*shown, *_toolchain_paths(Path(bubblewrap))])
        above = sorted({str(parent) for path in shown for parent in path.parents[:-1]} | {"/tmp"})
        return [
            *(
                bubblewrap,
                "--die-with-parent",
                *(word for each in above for word in ("--dir", each)),
            ),
            *(*self._mounts(shown), *own, "--bind", "/proc", "/proc", "--dev", "/dev"),
            *("setpriv", f"--reuid={_NOBODY_ID}", f"--regid={_NOBODY_ID}", "--clear-groups"),
            *("--pdeathsig", "keep"),
        ]

    def _mounts(self, shown: list[Path]) -> Iterator[str]:
        """Yield bubblewrap's options that mount `shown` read-only and cover the hidden folders."""
        for path in shown:
            if path.is_symlink() and any(path.resolve().is_relative_to(each) for each in shown):
                yield from ("--symlink", str(path.resolve()), str(path))
            else:
                yield from ("--ro-bind", str(path), str(path))
        for folder in _outermost(map(Path, self.hidden)):
            if any(each in folder.parents for each in shown) and folder.is_dir():
                yield from ("--tmpfs", str(folder), "--remount-ro", str(folder))


def choose_sandbox(
    mode: str | None, private: Iterable[Path], *, is_class: bool = False
) -> tuple[Sandbox | None, str | None]:
    """Return the sandbox for a `--sandbox` mode, or None, and a warning if it is unavailable.

    With no mode, a class's work requires the sandbox, and a user's own work uses it if it is
    available. The `private` folders are hidden inside it.
    """
    if mode is not None and mode not in MODES:
        raise unknown_name_error("sandbox mode", mode, MODES)
    if mode == "off":
        return None, None
    if (obstacle := why_unavailable()) is None:
        return Sandbox(tuple(str(path.resolve()) for path in private)), None
    if mode == "required" or (mode is None and is_class):
        raise KartyError(
            f"The sandbox is required, but is not available, so nothing was run.\n{obstacle}\n"
            f"If you trust all of this code, {option('--sandbox', 'off')} runs it with your "
            "own rights."
        )
    return None, translatable("check.no_sandbox", obstacle=obstacle)


@cache
def why_unavailable() -> str | None:
    """Try the sandbox, and return why it fails here and how to fix that, or None if it works."""
    if sys.platform != "linux" or shutil.which("bwrap") is None:
        return remedies.for_missing_bubblewrap()
    trial = [sys.executable, "-S", "-c", f"import os; os.listdir({str(_PACKAGE)!r}); os.fork()"]
    command, environment = Sandbox().wrap(trial, "", 512)
    done = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return remedies.for_failing_bubblewrap(command[0], said) if done.returncode else None


def python_path() -> list[str]:
    """Return the part of this interpreter's module search path that exists inside the sandbox."""
    return [str(_PACKAGE.parent), *(entry for entry in sys.path if is_library(entry))]


def is_software(path: Path) -> bool:
    """Return whether this file is part of the installed software that every sandbox can see."""
    return any(path.absolute().is_relative_to(folder) for folder in _software_paths())


@cache
def _software_paths() -> list[Path]:
    """Return the paths that every sandbox can see: the system's software, Python and karty."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.executable).resolve().parents[1]}
    return _outermost(
        [
            *map(Path, ("/usr", *_SYSTEM_SOFTWARE, *python_path()[1:])),
            *Path("/etc").glob("java*"),
            *(prefix / part for prefix in prefixes for part in _PARTS_OF_AN_INSTALLATION),
            _PACKAGE,
        ]
    )


def _installed_program(name: str) -> Path | None:
    """Return the path of this program on the teacher's PATH, or None if there is none to mount.

    A relative path is the player's own file. A version manager's shim needs the home folder, so its
    name is left to be looked up inside the sandbox.
    """
    is_own = os.sep in name and not Path(name).is_absolute()
    found = None if is_own else shutil.which(name)
    return Path(found).absolute() if found and Path(found).parent.name != "shims" else None


def _toolchain_paths(program: Path) -> Iterator[Path]:
    """Yield the paths that a program outside /usr needs: only its `bin`, `lib` and the like."""
    for path in (program, program.resolve()):
        prefix = path.parents[1] if path.parent.name == "bin" else None
        if prefix is None or prefix in (Path.home(), Path.home() / ".local"):
            yield path
        else:
            yield from (prefix / part for part in _PARTS_OF_AN_INSTALLATION)


def _outermost(paths: Iterable[Path]) -> list[Path]:
    """Return the paths that exist and lie inside none of the others, in sorted order."""
    unique = set(paths)
    return sorted(path for path in unique if unique.isdisjoint(path.parents) and path.exists())


def _size_in_memory(folder: str) -> int:
    """Return the bytes that a copy of the folder needs in memory, where files take whole pages."""
    return sum(path.lstat().st_size + 4096 for path in Path(folder).rglob("*")) if folder else 0


def _is_root() -> bool:
    """Return whether karty is running as the superuser."""
    return os.getuid() == 0
