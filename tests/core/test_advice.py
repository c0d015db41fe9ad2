"""Advice names keywords in Python, and flags on the command line."""

import ast
import inspect
import re
from pathlib import Path

import pytest

import karty
from karty.core.advice import option
from karty.twentyone import Player

SOURCE = Path(karty.__file__).parent
ONLY_FOR_COMMANDS = ("cli", "web", "training", "sandbox.py", "remedies.py", "journal.py")
SHOWN_TO_COMMANDS_ALONE = {"repeating.py", "search_space.py", "handout.py", "folder.py", "pages.py"}


def texts_in(file):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    notes = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    strings = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return [node.value for node in strings if isinstance(node.value, str) and id(node) not in notes]


def test_no_message_spells_out_a_flag_and_each_flag_has_its_keyword():
    functions = [getattr(karty, name) for name in karty.EXPERIMENTS]
    keywords = {f"`{name}`" for each in functions for name in inspect.signature(each).parameters}
    for file in SOURCE.rglob("*.py"):
        if {*ONLY_FOR_COMMANDS, *SHOWN_TO_COMMANDS_ALONE}.isdisjoint(
            file.relative_to(SOURCE).parts
        ):
            for text in texts_in(file):
                if re.fullmatch(r"--[a-z-]+|-n", text):
                    assert option(text) in keywords, file
                else:
                    assert not re.search(r"(^|[ (])(--[a-z]|-n\b)", text), file


def test_a_result_in_python_names_keywords():
    result = karty.compare("oczko", "limit:17", "limit:16", 20, seed=1)
    assert "with `games`, or a wider `margin`" in " ".join(result._repr_html_().split())


def test_the_call_that_an_error_shows_repeats_the_failure():
    class Fragile(Player):
        def wants_card(self, view):
            return 1 / (view.total - 13) < 0

    with pytest.raises(karty.StrategyError) as first:
        karty.compare("oczko", Fragile, "coin", seed=1, rules={"king": 10}, jobs=1)
    report, _, call = str(first.value).partition("To play just this one: ")
    assert call.startswith("karty.simulate('oczko', [Fragile, 'coin'], rules={'king': 10}, ")
    with pytest.raises(karty.StrategyError) as again:
        eval(call)
    assert str(again.value).startswith(report)
    assert re.search(r"this one: seed=1, only=\d+$", str(again.value))
