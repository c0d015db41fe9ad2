"""Install karty into an empty environment outside the checkout, and use it as a newcomer would.

Run: python .ci/check_install.py CHECKOUT_OR_WHEEL_OR_URL
It installs with pip, or with the uv that the variable UV names.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path


def check(source, folder):
    uv = os.environ.get("UV")
    venv.create(folder / "env", with_pip=not uv)
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    install = [scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", source]
    if uv:
        install = [uv, "pip", "install", "--quiet", "--python", scripts / "python", source]
    subprocess.run(install, check=True)
    os.chdir(folder)
    os.environ.update(KARTY_CACHE_DIR=str(folder / "cache"), PYTHONUTF8="1")
    os.environ.pop("PYTHONPATH", None)

    def karty(line, typed="", status=0):
        command = [scripts / "karty", *line.split()]
        done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
        assert done.returncode == status, f"karty {line}\n{done.stdout}{done.stderr}"
        return done.stdout + done.stderr * bool(status)

    result = json.loads(karty("simulate oczko limit:17 optimal --engine compiled --format json"))
    assert (result["engine"], result["games"]) == ("compiled", 10_000)

    Path("class").mkdir()
    karty("new makao class/bot.py")
    assert "Rate" in karty("simulate makao class/bot.py random -n 100 --jobs 2 --plot rates.png")
    assert "Wygrywają" in karty("play oczko sleeper -n 1 --lang pl --record game.jsonl", "n\n")
    karty("tournament makao class random -n 20 --out results --sandbox off")
    assert "<style>" in Path("results/report.html").read_text(encoding="utf-8")
    karty("exercise oczko task --lang pl")
    assert "play_round" in karty("verify oczko task --lang pl", "", 1)
    assert not list(folder.glob("env/**/solutions")), "The model solutions are in the wheel."
    assert 'pip install ".[cluster]"' in karty("simulate oczko random --cluster 127.0.0.1:1", "", 2)
    check_server(scripts / "karty")


def check_server(karty):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [karty, "serve", "--port", "0", "--database", "tables.sqlite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            page = opener.open(address, timeout=60).read().decode()
            files = re.findall(r'(?:src|href)="/(static/[^"]+)"', page)
            assert files
            for file in files:
                assert opener.open(address + file, timeout=60).read()
        finally:
            server.kill()


if __name__ == "__main__":
    source = sys.argv[1] if "://" in sys.argv[1] else Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            check(source, Path(scratch))
        finally:
            os.chdir(Path(scratch).parent)
    print(f"{sys.argv[1]} installs and runs on Python {sys.version.split()[0]}.")
