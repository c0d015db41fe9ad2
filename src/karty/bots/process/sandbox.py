"""A sandbox for students' code, made with bubblewrap. Only Linux has it.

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
from karty.core.errors import KartyError, unknown
from karty.core.files import MEGABYTE
from karty.core.tracebacks import is_library

MODES = ("auto", "required", "off")
SCRATCH_MEGABYTES = 64
"""Beside the copy of the player's files."""
MOST_TASKS = 64
"""Processes and threads together. Java needs about twenty."""
WORKING_FOLDER = "/tmp/work"
_OWN_FILES = "/submission"
_MOST_OPEN_FILES = 256
_NOBODY = 65534
_PACKAGE = Path(__file__).parents[2]
_SYSTEM = ("/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_PARTS_OF_AN_INSTALLATION = ("bin", "conf", "include", "lib", "lib64", "libexec", "pyvenv.cfg")


@dataclass(frozen=True)
class Sandbox:
    hidden: tuple[str, ...] = ()
    """Folders that stay out of sight even if they lie among the software, as in /usr/src."""

    def wrap(
        self, command: Sequence[str], files: str, megabytes: int, tools: Iterable[str] = ()
    ) -> tuple[list[str], dict[str, str]]:
        """The command that runs `command` in a copy of the folder `files`, and its environment.

        `tools` names further programs that it calls.
        """
        bubblewrap = shutil.which("bwrap")
        if bubblewrap is None:  # On a cluster's worker.
            raise KartyError(f"A worker has no sandbox. {remedies.for_missing_bubblewrap()}")
        programs = [path for name in (command[0], *tools) if (path := _installed(name))]
        shown = _outermost([*_software(), *(part for each in programs for part in _parts(each))])
        room = SCRATCH_MEGABYTES * MEGABYTE + _size(files)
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
        """No limit on processes binds root. So root lays out the files, and nobody goes in."""
        if not _is_root():
            return []
        shown = _outermost([*shown, *_parts(Path(bubblewrap))])
        above = sorted({str(parent) for path in shown for parent in path.parents[:-1]} | {"/tmp"})
        return [
            *(
                bubblewrap,
                "--die-with-parent",
                *(word for each in above for word in ("--dir", each)),
            ),
            *(*self._mounts(shown), *own, "--bind", "/proc", "/proc", "--dev", "/dev"),
            *("setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"),
            *("--pdeathsig", "keep"),
        ]

    def _mounts(self, shown: list[Path]) -> Iterator[str]:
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
    """Return the sandbox for a `--sandbox` mode, or None; and a warning if it could not be had.

    With no mode, a class's work requires the sandbox, and a user's own work has it where it works.
    """
    if mode is not None and mode not in MODES:
        raise unknown("sandbox mode", mode, MODES)
    if mode == "off":
        return None, None
    if (obstacle := why_unavailable()) is None:
        return Sandbox(tuple(str(path.resolve()) for path in private)), None
    if mode == "required" or (mode is None and is_class):
        raise KartyError(
            f"The sandbox is required, and cannot be had, so nothing was run.\n{obstacle}\n"
            "If you trust all of this code, --sandbox off runs it with your own rights."
        )
    return None, f"The sandbox is off, so the entrants' code runs with your rights. {obstacle}"


@cache
def why_unavailable() -> str | None:
    """What keeps the sandbox from working here, and how to mend it; found by trying it."""
    if sys.platform != "linux" or shutil.which("bwrap") is None:
        return remedies.for_missing_bubblewrap()
    trial = [sys.executable, "-S", "-c", f"import os; os.listdir({str(_PACKAGE)!r}); os.fork()"]
    command, environment = Sandbox().wrap(trial, "", 512)
    done = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return remedies.for_failure(command[0], said) if done.returncode else None


def python_path() -> list[str]:
    """The part of this interpreter's search path that exists inside."""
    return [str(_PACKAGE.parent), *(entry for entry in sys.path if is_library(entry))]


def is_software(path: Path) -> bool:
    """Whether this file is there in every sandbox."""
    return any(path.absolute().is_relative_to(folder) for folder in _software())


@cache
def _software() -> list[Path]:
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.executable).resolve().parents[1]}
    return _outermost(
        [
            *map(Path, ("/usr", *_SYSTEM, *python_path()[1:])),
            *Path("/etc").glob("java*"),
            *(prefix / part for prefix in prefixes for part in _PARTS_OF_AN_INSTALLATION),
            _PACKAGE,
        ]
    )


def _installed(name: str) -> Path | None:
    """The program of that name on the teacher's PATH. A relative path is the player's own file.

    A version manager's shim needs the home folder, so the name is left to be found inside.
    """
    is_own = os.sep in name and not Path(name).is_absolute()
    found = None if is_own else shutil.which(name)
    return Path(found).absolute() if found and Path(found).parent.name != "shims" else None


def _parts(program: Path) -> Iterator[Path]:
    """What a toolchain outside /usr needs: its `bin`, `lib` and the like, and nothing beside."""
    for path in (program, program.resolve()):
        prefix = path.parents[1] if path.parent.name == "bin" else None
        if prefix is None or prefix in (Path.home(), Path.home() / ".local"):
            yield path
        else:
            yield from (prefix / part for part in _PARTS_OF_AN_INSTALLATION)


def _outermost(paths: Iterable[Path]) -> list[Path]:
    """Those that exist, and lie in none of the others."""
    unique = set(paths)
    return sorted(path for path in unique if unique.isdisjoint(path.parents) and path.exists())


def _size(folder: str) -> int:
    """As it would lie in memory, where a file takes whole pages."""
    return sum(path.lstat().st_size + 4096 for path in Path(folder).rglob("*")) if folder else 0


def _is_root() -> bool:
    return os.getuid() == 0
