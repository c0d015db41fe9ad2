import pytest

from karty.catalogue import GAMES, game_named
from karty.catalogue.explanation import explain
from karty.makao import Card, Rules
from karty.text.catalogues import LANGUAGES
from karty.text.words import Words

MAKAO = game_named("makao")


def paragraphs(game, rules, language="en"):
    return [each for _, section in explain(game, rules, Words(language)) for each in section]


def about(card, **options):
    """The first paragraph that shows the card, which says what it does."""
    found = [each.text for each in paragraphs(MAKAO, Rules(**options)) if card in each.cards]
    return found[0] if found else None


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["makao", "oczko"])
def test_each_value_of_each_option_changes_the_text(name, language):
    game = game_named(name)
    for option in game.rules.options():
        values = option.choices or option.bounds or ("", "7: skip")
        texts = {
            tuple(paragraphs(game, game.rules.changed({option.name: value}), language))
            for value in values
        }
        assert len(texts) == len(values), option.name


@pytest.mark.parametrize(
    ("card", "options", "told"),
    [
        ("KS", {}, "K♠: the previous player draws 5 cards; then whoever played it moves again."),
        ("KS", {"spade_king": "forward"}, "K♥ or K♠: the next player draws 5 cards."),
        ("KS", {"functions": "KS: none"}, None),
        ("QH", {"queen": "plain"}, None),
        ("QH", {"functions": "Q: cancel"}, "A queen: it fits any penalty, and wipes it out."),
        ("5H", {"five_cancels": True, "functions": "5: back"}, "A 5: the turn goes back"),
        ("5H", {"five_cancels": True, "usual_functions": False}, None),
        ("7H", {"functions": "7H: wait 3"}, "7♥: the next player waits 3 turns."),
        ("2H", {"pack": 32}, None),
    ],
)
def test_the_text_follows_what_the_card_does(card, options, told):
    found = about(card, **options)
    assert found is None if told is None else found.startswith(told)


def test_a_users_card_is_named_as_having_a_rule_of_its_own():
    class Seven(Card):
        pass

    assert about("7H", cards={"7": Seven}) == "A 7: it follows the rule of its class, Seven."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_only_makao_speaks_of_makao(game, language):
    text = " ".join(each.text for each in paragraphs(game, game.rules, language))
    assert ("makao" in text.lower()) == (game.name == "makao")
    assert ("Mau" in text) == (game.name == "mau-mau")
