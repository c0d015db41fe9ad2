"""A person at the table of Makao's relatives, and under any functions."""

import re

import pytest

from karty import KartyError
from karty.catalogue import game_named
from karty.core.streams import GameStreams
from karty.makao import Card, Effect, Human, Player, Rules, State
from karty.makao.rules import CRAZY_EIGHTS, MAU_MAU, PRSI
from karty.text.catalogues import LANGUAGES
from karty.text.words import Words
from tests.text.people import ScriptedScreen


def answering(state, *answers, language="en"):
    screen = ScriptedScreen(*answers, language=language)
    human = Human(screen)
    while screen.answers:
        state.apply_move(human.decide(state.view(0)))
    return screen


@pytest.mark.parametrize(
    ("rules", "top", "effect", "reason"),
    [
        (Rules(), "8H", None, "it takes an 8, a card of hearts or a queen"),
        (Rules(), "2H", Effect(draw=2), "only a 2, 3♥ or K♥ can answer"),
        (Rules(five_cancels=True), "4H", Effect(wait=1), "only a 4 or 5♥ can answer"),
        (Rules(), "JH", Effect(rank="7"), "only that or a jack may be played"),
        (Rules(), "AH", Effect(suit="H"), "only that suit or an ace may be played"),
        (Rules(functions="Q: cancel"), "KH", Effect(draw=5), "only 2♥, 3♥, a queen, K♥ or K♠"),
        (Rules(queen="plain"), "8H", None, "it takes an 8 or a card of hearts"),
        (MAU_MAU, "10H", None, "it takes a 10, a card of hearts or a jack"),
        (MAU_MAU, "7H", Effect(draw=2), "only a 7 can answer"),
        (PRSI, "AH", Effect(wait=1), "only an ace can answer"),
        (CRAZY_EIGHTS, "8H", Effect(suit="D"), "only that suit or an 8 may be played"),
    ],
)
def test_a_refusal_names_the_cards_that_would_do(rules, top, effect, reason):
    state = State.from_position(["9C 9S", "10S"], top, rules=rules, effect=effect)
    with pytest.raises(KartyError, match=reason):
        state.apply("9C")


def test_cards_are_drawn_one_by_one_up_to_the_limit():
    state = State.from_position(["9C", "10S"], "7H", "2C 3H 4C 5C 6C KC", CRAZY_EIGHTS)
    screen = answering(state, "", "", "draw", "draw", "draw", "draw", "3h")
    assert screen.prompts[1:3] == [
        "Drawn 1 of 5, and nothing fits. Press Enter to draw:",
        "Drawn 2 of 5. Play a card, or draw:",
    ]
    assert screen.told == ["You can draw no more in this turn."]
    assert (str(state.top), len(state.hands[0]), state.seat) == ("3H", 5, 1)


def test_mau_is_the_call_of_mau_mau():
    state = State.from_position(["9H 9S", "10S"], "10H", rules=MAU_MAU)
    screen = answering(state, "mau", "9h Mau!")
    assert "as in 7H Mau" in screen.told[0]
    assert state.view(1).catchable == ()


@pytest.mark.parametrize("answer", ["makao", "9h makao", "catch"])
def test_prsi_has_no_call(answer):
    screen = answering(State.from_position(["9H 9S", "10S"], "10H", rules=PRSI), answer, "9h")
    assert screen.told[0].startswith("In this game nothing is said")


@pytest.mark.parametrize(
    ("rules", "card", "answer", "effect"),
    [(PRSI, "QH", "pik", "suit S"), (Rules(functions="J: none; 9: ask rank"), "9H", "7", "rank 7")],
)
def test_the_hooks_demand_with_whichever_card_asks(rules, card, answer, effect):
    player = Player("Ala", Human(ScriptedScreen(card, answer)))
    player.take([Card.parse(card, rules), Card.parse("10C", rules)])
    (played,) = player.play(Card.parse("10H", rules), Effect())
    assert str(played.effect) == effect


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("makao", {"jokers": 2, "jack_asks": "any"}),
        ("mau-mau", {}),
        ("prsi", {}),
        ("crazy-eights", {"functions": "8: wild, ask suit; Q: skip; A: reverse; 2: draw 2"}),
    ],
)
def test_a_move_is_understood_as_it_is_shown_and_told_in_the_games_words(name, options, language):
    game = game_named(name)
    rules = game.rules.changed(options)
    words, told = Words(language).under(rules), []
    for number in range(3):
        streams = GameStreams(1, number)
        state = game.start(rules, 3, streams.dealing())
        while not state.is_over and len(state.log) < 150:
            action = streams.decision(0, len(state.log)).choice(state.legal_actions())
            screen = ScriptedScreen(words.move([action]), language=language)
            assert Human(screen).decide(state.view(state.seat)) == [action]
            state.apply(action)
            told += screen.prompts
        told += [words.event(event, "ABC", you=0) for event in state.events(())]
    assert name == "makao" or not re.search("maka", " ".join(told), re.IGNORECASE)


@pytest.mark.parametrize(
    ("rules", "ending"),
    [(CRAZY_EIGHTS, "draw a card"), (MAU_MAU, "a penalty"), (PRSI, "a penalty or wait")],
)
def test_the_help_lets_a_pass_accept_only_what_the_game_has(rules, ending):
    state = State.from_position(["9C 9S", "10S"], "9H", rules=rules)
    help_text = answering(state, "help", "9c").told[0]
    assert re.search(r"^  pass\t.*", help_text, re.MULTILINE)[0].endswith(ending)
