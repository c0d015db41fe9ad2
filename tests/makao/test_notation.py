"""Cards and actions in text either round-trip or are refused with a `KartyError`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karty import KartyError, NotationError, makao, twentyone
from karty.makao.engine.actions import CATCHES, MAKAO_CALLS, TURN_ACTIONS, parse_action

PIECES = [
    "*",
    "1",
    "0",
    "10",
    "2",
    "t",
    "W",
    "d",
    "D",
    "k",
    "A",
    "s",
    "H",
    "♠",
    "♥️",
    "król",
    "krol",
    "dama",
    "as",
    "pik",
    "kier",
    "ask",
    "catch",
    ":",
    "none",
    "pass",
    "²",
]
TEXTS = st.text(max_size=8) | st.lists(st.sampled_from([*PIECES, " "]), max_size=4).map("".join)


@pytest.mark.parametrize("parse", [makao.Card.parse, twentyone.Card.parse, parse_action])
@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(text=TEXTS)
def test_any_text_round_trips_or_is_refused(parse, text):
    try:
        parsed = parse(text)
    except KartyError:
        return
    assert parse(str(parsed)) == parsed


def test_every_action_is_read_from_its_text_in_any_case():
    for action in (*TURN_ACTIONS, *MAKAO_CALLS, *CATCHES):
        assert parse_action(action.lower()) is parse_action(action.upper()) is action


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("k♠️", "KS"),
        ("Th", "10H"),
        ("W kier", "JH"),
        ("dama pik", "QS"),
        ("KRÓL TREFL", "KC"),
        ("krol trefl", "KC"),
        ("as karo", "AD"),
        ("DD", "QD"),
        ("jopek pik", "JS"),
        ("pik 7", "7S"),
        ("♠7", "7S"),
        ("siódemkę pik", "7S"),
        ("dama kierowa", "QH"),
        ("10 of clubs", "10C"),
        ("ten of diamonds", "10D"),
        (" * ", "*"),
    ],
)
def test_cards_as_people_type_them(typed, card):
    assert str(makao.Card.parse(typed)) == card


@pytest.mark.parametrize("typed", ["", "1H", "11S", "KX", "7H 8H", "pik", "pika", 7, None])
def test_what_is_no_card_is_a_notation_error(typed):
    with pytest.raises(NotationError):
        makao.Card.parse(typed)
