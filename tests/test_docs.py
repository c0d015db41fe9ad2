"""The examples of the manual run, its links lead somewhere, and its tables of options are true."""

import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from karty.bots.process.sandbox import why_unavailable
from karty.catalogue import game_named
from karty.core.options import value_text
from tests.cli.running import karty_here

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|toml|console|output)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# (\S+\.(?:py|toml))\n")


def text_of(page):
    return page.read_text(encoding="utf-8")


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each_page([page for page in PAGES if BLOCK.search(text_of(page))])
def test_examples_in_the_docs(page, tmp_path, monkeypatch):
    if page.name == "grading.md" and (obstacle := why_unavailable()):
        pytest.skip(obstacle)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # Other tests keep the cores busy already.
    names = {"__name__": "__main__"}
    printed = ""
    for kind, block in BLOCK.findall(text_of(page)):
        if saved := FILE_NAME.match(block):
            Path(saved[1]).write_text(block, encoding="utf-8")
        elif kind == "python":
            exec(compile(block, str(page), "exec"), names)
        elif kind == "console":
            for line in re.findall(r"^\$ (.*)", block, re.MULTILINE):
                status = int(line.endswith("# exit status 1"))
                printed = output_of(*shlex.split(line, comments=True), status=status)
        elif kind == "output":
            assert is_excerpt(block, printed), f"The page shows\n{block}\nbut got\n{printed}"


def output_of(program, *arguments, status):
    if program == "cat":
        return text_of(Path(*arguments))
    assert program == "karty"
    done = karty_here(*arguments)
    assert done.returncode == status, f"karty {shlex.join(arguments)}\n{done.stdout}{done.stderr}"
    return done.stdout


def is_excerpt(shown, printed):
    """Whether these are whole lines of the output, in order. Three dots leave something out."""
    lines = [
        r"(?:.*\n)*?"
        if line.strip() == "..."
        else re.escape(line).replace(r"\.\.\.", ".*") + r" *\n"
        for line in shown.splitlines()
    ]
    return re.search("^" + "".join(lines), f"{printed}\n", re.MULTILINE) is not None


@pytest.mark.parametrize(
    ("shown", "fits"),
    [
        ("a 1\nb 2", True),
        ("a 1\n...\nc 3", True),
        ("a 1\nc 3", False),
        ("b 7", False),
        ("b", False),
    ],
)
def test_stale_output_would_be_noticed(shown, fits):
    assert is_excerpt(shown, "a 1\nb 2\nc 3\n") == fits


@each_page(PAGES)
def test_what_follows_a_command_is_marked_as_its_output(page):
    assert not re.search(r"^```console\n[^`]*```\s*```text", text_of(page), re.MULTILINE)


@each_page(PAGES)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, f"{file}#{anchor}"


@pytest.mark.parametrize(
    ("page", "games"), [("makao.md", ["makao"]), ("twenty-one.md", ["oczko", "blackjack"])]
)
def test_the_table_of_options_is_what_the_rules_say(page, games):
    presets = [game_named(game).rules for game in games]
    rows = [
        [
            f"`{option.name}`",
            *[value_text(rules.as_dict()[option.name]) for rules in presets],
            option.allowed,
            option.description,
        ]
        for option in presets[0].options()
    ]
    table = text_of(ROOT / "docs" / page).split("<!-- options -->\n")[1].split("\n<!--")[0]
    assert table.splitlines()[2:] == [f"| {' | '.join(row)} |" for row in rows]


@pytest.mark.parametrize(
    ("example", "arguments", "printed"),
    [
        ("twentyone_player.py", [], "Gambler(): 1285 points"),
        ("makao_strategy.py", [], "Patient is really ahead"),
        ("function_card.py", [], "heuristic is really ahead"),
        ("game_loop.py", [], "la wins"),
        ("train_policy.py", ["600"], "Policy is really ahead"),
    ],
)
def test_examples_run(example, arguments, printed, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [example, *arguments])
    runpy.run_path(str(ROOT / "examples" / example), run_name="__main__")
    assert printed in capsys.readouterr().out
