"""A card that is asked for its value or its colour says what they are called."""

import pytest

from karty import makao, twentyone


@pytest.mark.parametrize("card", [makao.Card("2", "H"), makao.Joker(), twentyone.Card("K", "S")])
@pytest.mark.parametrize(
    ("right", "wrong"), [("rank", "value wartosc wartość figura"), ("suit", "color colour kolor")]
)
def test_the_error_gives_the_right_name(card, right, wrong):
    for name in wrong.split():
        with pytest.raises(AttributeError, match=f"no '{name}'. Use card.{right}, which is"):
            getattr(card, name)


def test_a_users_card_may_still_have_such_an_attribute():
    class Scored(makao.Card):
        value = 20

    assert Scored("7", "H").value == 20
