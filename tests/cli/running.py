"""The `karty` command in a process of its own, as a user runs it."""

import subprocess
import sys

COMMAND = [sys.executable, "-P", "-m", "karty"]


def karty(*arguments, command=COMMAND, **options):
    line = [*command, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=240, **options)
