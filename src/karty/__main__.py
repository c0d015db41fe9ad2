"""This module starts the command line, as `karty` or as `python -m karty`."""

import os
import sys

_COMMANDS_THAT_RUN_STRATEGIES = ("simulate", "compare", "rank", "tune", "coach", "play")


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    runs_strategies = any(word in _COMMANDS_THAT_RUN_STRATEGIES for word in sys.argv[1:2])
    is_debugged = sys.gettrace() is not None or "pydevd" in sys.modules
    if runs_strategies and not is_debugged and "PYTHONHASHSEED" not in os.environ:
        _restart_with_fixed_hashes()
    from karty import cli  # This import is slow, so it waits until after the restart.

    cli.main()


def _restart_with_fixed_hashes() -> None:
    """Start Python again, so that a set of suits has the same order in every run and worker.

    Python picks that order at random as it starts. A strategy with `max(set(suits), key=...)` would
    else play other games with the same seed.
    """
    os.environ["PYTHONHASHSEED"] = "0"
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    else:  # Windows cannot replace a process.
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the new process to act on.
        sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
