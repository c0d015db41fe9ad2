"""Over random house rules, what a player is shown agrees with what the engine does."""

import random
import re
from dataclasses import replace

import pytest

from karty import KartyError
from karty.catalogue import GAMES, game_named
from karty.catalogue.explanation import explain
from karty.makao import Card, Effect, State
from karty.text.catalogues import LANGUAGES
from karty.text.words import Words
from tests.makao.tables import random_table

MAKAO = game_named("makao")
TABLES = [(game.rules, 3) for game in GAMES if game.area == "makao"]
TABLES += map(random_table, [*range(30), 252, 273])


def in_force(rules):
    return {each.name: each for each in MAKAO.options_in_force(rules, Words())}


def events_of(rules, seats, seed):
    """All that happens in a short game of random moves."""
    state, rng = State.deal(seats, rules, seed=seed), random.Random(seed)
    while not state.is_over and state.outcome().turns < 40:
        state.apply(rng.choice(state.legal_actions()))
    return [event.message() for event in state.events(range(seats))]


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_an_option_that_is_not_shown_changes_nothing(rules, seats):
    shown = in_force(rules)
    # An option can be shown with another value than it holds, if the two play alike.
    same = [replace(rules, **{name: each.value for name, each in shown.items()})]
    for option in rules.options():
        for value in () if option.name in shown else option.choices or option.bounds:
            try:
                same.append(replace(rules, **{option.name: value}))
            except KartyError:  # The other rules do not allow it.
                continue
    played = events_of(rules, seats, 1)
    for other in set(same) - {rules}:
        assert events_of(other, seats, 1) == played, other


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_the_value_shown_is_the_one_that_the_cards_follow(rules, seats):
    shown = in_force(rules)

    def cards(name):
        """The cards that the option's text is about."""
        is_about_them = name in shown and shown[name].label == Words().label("makao", name)
        subject = shown[name].text.partition(":")[0] if is_about_them else ""
        rank = {"queen": "Q", "five_cancels": "5"}.get(name, "K")
        suits = "HDCS" if subject.startswith("A ") else re.findall("[♥♦♣♠]", subject)
        letters = "".join(suits).translate(str.maketrans("♥♦♣♠", "HDCS"))
        return [Card(rank, suit, rules) for suit in letters]

    dealt = shown["hand_size_for_two" if seats == 2 else "hand_size"].value
    assert min(State.deal(seats, rules, seed=0).view(0).hand_sizes) == dealt
    for card in cards("queen"):
        assert card.is_wild == (shown["queen"].value == "wild")
    for card in cards("five_cancels"):
        top = Card("9", card.suit, rules)
        assert card.can_follow(top, Effect(draw=2)) == shown["five_cancels"].value
    for card in cards("plain_kings_cancel"):
        assert card.effect.cancels == shown["plain_kings_cancel"].value
    for king in cards("spade_king"):
        assert (king.effect.whos_next == 1) == (shown["spade_king"].value == "forward")


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_how_to_play_tells_of_all_that_happens_and_of_no_attack_that_cannot(rules, seats):
    text = " ".join(each.text for _, part in explain(MAKAO, rules, Words()) for each in part)
    effects = [Card(rank, suit, rules).effect for rank in rules.ranks for suit in "HDCS"]
    assert ("penalty" in text) == any(effect.draw for effect in effects)
    assert ("wait" in text) == any(effect.wait for effect in effects)
    told = {"ask_rank": "demand a", "ask_suit": "demand a suit", "reverse": "the other way"}
    for code, _ in events_of(rules, seats, 1):
        assert told.get(code.rpartition(".")[2], "") in text


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_choice_has_a_text_of_its_own_and_no_text_has_a_programs_name(language):
    words = Words(language)
    games = [(game, game.rules) for game in GAMES] + [(MAKAO, each) for each, _ in TABLES[4:14]]
    for game, rules in games:
        for name, label, value, text, choices, _ in game.options_in_force(rules, words):
            assert not re.search(r"[_={}]|\bfunctions\b", label + text), text
            for other in choices.keys() - {value} if rules is game.rules else ():
                try:
                    changed = rules.changed({name: other})
                except KartyError:
                    continue
                texts = {each.name: each.text for each in game.options_in_force(changed, words)}
                assert texts[name] != text
