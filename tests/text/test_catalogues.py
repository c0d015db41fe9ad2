"""These tests check the message catalogues, and how text is adapted to a console."""

from string import Formatter

import pytest

from karty.catalogue import GAMES
from karty.text.catalogues import _LOCALES, LANGUAGES, catalogue
from karty.text.console import console_safe, console_words, locale_language
from karty.text.words import Words

FORMS = {"en": {"one", "other"}, "pl": {"one", "few", "many"}}


def blanks(entry):
    """Return the names of the `{blanks}` in a catalogue entry, over all its plural forms."""
    templates = [entry] if isinstance(entry, str) else entry.values()
    return {name for each in templates for _, name, _, _ in Formatter().parse(each) if name}


@pytest.mark.parametrize("area", sorted(path.stem for path in _LOCALES.glob("en/*.toml")))
def test_both_languages_have_the_same_messages_with_the_same_blanks(area):
    english, polish = catalogue("en", area), catalogue("pl", area)
    # An option's English description comes from its field, not from the catalogue.
    assert {code for code in polish if not code.startswith(f"{area}.option.")} == set(english)
    for code, entry in english.items():
        assert blanks(polish[code]) | {"count", "call"} == blanks(entry) | {"count", "call"}, code
    for language in LANGUAGES:
        for code, entry in catalogue(language, area).items():
            assert isinstance(entry, str) or set(entry) == FORMS[language], code


def test_polish_plurals():
    said = [Words("pl").say("common.cards", count=n) for n in (0, 1, 2, 5, 12, 22, 25, 112)]
    assert ", ".join(said) == (
        "0 kart, 1 karta, 2 karty, 5 kart, 12 kart, 22 karty, 25 kart, 112 kart"
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_option_and_each_of_its_values_has_a_name(game, language):
    words = Words(language)
    for option in game.rules.options():
        assert words.option(game.area, option)
        names = {words.value(game.area, option, value) for value in option.choices}
        assert len(names) == len(option.choices)


def test_a_variant_replaces_a_message_that_exists():
    for code in catalogue("en", "variants"):
        replaced = code.split(".", 3)[3]
        assert replaced in catalogue("en", replaced.partition(".")[0])


@pytest.mark.parametrize(
    ("move", "english", "polish"),
    [
        (["JH", "JS", "end", "ask:9"], "J♥ J♠, demand 9", "W♥ W♠, żądam 9"),
        (["*AH", "ask:D"], "*A♥, demand diamonds", "*A♥, żądam karo"),
        (["ask:none"], "demand nothing", "bez żądania"),
        (["10C"], "10♣", "10♣"),
        (["stand"], "stand", "zostań"),
    ],
)
def test_a_move_in_words(move, english, polish):
    assert (Words("en").move(move), Words("pl").move(move)) == (english, polish)


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({"LANG": "pl_PL.UTF-8"}, "pl"),
        ({"LANG": "pl_PL.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "pl:en"}, "pl"),
        ({"LANG": "de_DE"}, "en"),
        ({}, "pl"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, settings, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    monkeypatch.setattr("locale.getlocale", lambda: ("Polish_Poland", "1250"))
    assert locale_language() == language


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("utf-8", "Żółć „K♠”\\x1b"), ("cp1250", "Żółć „KS”\\x1b"), ("ascii", 'Zolc "KS"\\x1b')],
)
def test_a_console_gets_stand_ins_for_what_it_lacks(monkeypatch, encoding, shown):
    monkeypatch.setattr("sys.stdout", type("Console", (), {"encoding": encoding}))
    assert console_safe("Żółć „K♠”\x1b") == shown
    assert console_words().symbols == (encoding == "utf-8")
