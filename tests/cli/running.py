"""The `karty` command: in a process of its own, as a user runs it, or quickly in this one."""

import io
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, chdir
from unittest.mock import patch

import pytest

from karty.bots.imports import withdraw_proxies
from karty.cli.app import _run_command

COMMAND = [sys.executable, "-P", "-m", "karty"]


def karty(*arguments, command=COMMAND, **options):
    line = [*command, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=240, **options)


def karty_here(*arguments, cwd=".", input=""):
    """Run the command in this process, which has loaded Numba and Matplotlib already."""
    line = ["karty", *map(str, arguments)]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        with ExitStack() as stack:
            stack.enter_context(chdir(cwd))
            stack.enter_context(patch.multiple(sys, argv=line, stdin=io.StringIO(input)))
            stack.callback(withdraw_proxies)
            _redirect(stack, "stdout", 1, out)
            _redirect(stack, "stderr", 2, err)
            with pytest.raises(SystemExit) as ending:
                _run_command()
        return subprocess.CompletedProcess(line, ending.value.code, _text_of(out), _text_of(err))


def _redirect(stack, name, descriptor, file):
    original = os.dup(descriptor)
    stack.callback(os.close, original)
    stack.callback(os.dup2, original, descriptor)
    os.dup2(file.fileno(), descriptor)
    stream = os.fdopen(descriptor, "w", 1, "utf-8", newline="\n", closefd=False)
    stack.callback(stream.close)
    stack.enter_context(patch.object(sys, name, stream))


def _text_of(file):
    file.seek(0)
    return file.read().decode()
