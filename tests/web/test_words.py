import re
from pathlib import Path

import pytest

import karty.web
from karty.catalogue import GAMES
from karty.core.faults import FaultKind
from karty.core.options import value_text
from karty.text.catalogues import LANGUAGES, catalogue
from karty.text.words import Words
from karty.web.http.forms import rulebook_for
from karty.web.tables.protocol import RulesQuestion
from karty.web.tables.screens import SCREENS

SOURCE = Path(karty.web.__file__).parent


def found(pattern, files, folder=SOURCE):
    texts = (path.read_text(encoding="utf-8") for path in folder.rglob(files))
    return {code for text in texts for code in re.findall(pattern, text)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_code_in_the_source_has_its_words(language):
    said = {f"web.{code}" for code in found(r'say\("([\w.]+)"', "*.js")}
    refused = {f"web.refusal.{code}" for code in found(r'RefusalError\("(\w+)"', "*.py")}
    contradictions = found(r'ContradictionError\("(\w+)"', "*.py", SOURCE.parent)
    refused |= {f"web.refusal.contradiction.{code}" for code in contradictions}
    assert len(contradictions) >= 5
    assert len(said) > 50
    assert len(refused) > 20
    assert said | refused <= catalogue(language, "web").keys()
    assert catalogue(language, "web").keys() == catalogue("en", "web").keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_form_is_made_from_the_options_themselves(language):
    for game in GAMES:
        for row in rulebook_for(RulesQuestion(game.name), Words(language))["options"]:
            assert not row["changed"]
            assert {each["value"] for each in row["choices"]} <= {
                *game.rules.option(row["name"]).choices
            }
            worded = [each for each in row["choices"] if type(each["value"]) is not int]
            if language == "pl":
                assert all(each["label"] != value_text(each["value"]) for each in worded)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_game_strength_and_fault_has_its_words(language):
    codes = {f"game.{game.name}.{part}" for game in GAMES for part in ("blurb", "cards")}
    for screen in SCREENS.values():
        codes |= {f"{part}.{level}" for level in screen.bots for part in ("level", "bot")}
    codes |= {f"fault.{kind}" for kind in FaultKind}
    assert {f"web.{code}" for code in codes} <= catalogue(language, "web").keys()


def test_the_page_loads_nothing_from_other_hosts():
    urls = found(r"https?://[^\s\"')]+", "static/**/*.*")
    assert urls == {"http://www.w3.org/2000/svg"}
