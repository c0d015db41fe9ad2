import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from karty import KartyError
from karty.core.errors import QuitError
from karty.makao import Card, Effect, Game, Human, Player, RandomStrategy, Rules, State
from karty.makao.console.keyboard import agent_for
from karty.makao.engine.actions import parse_action
from tests.text.people import ScriptedScreen

HAND = "AS 7H JS 7D AH JH 9C"  # Numbered: 7H 7D 9C JH JS AH AS


def typing(*answers, hand=HAND, top="8H", stock="2C 3C", language="en", **rules):
    """The actions that these answers lead to within one turn, and the screen."""
    state = State.from_position([hand, "5S 6S"], top, stock, Rules(**rules))
    screen = ScriptedScreen(*answers, language=language)
    agent = agent_for(Player("Ala", Human(screen)))
    while state.seat == 0 and not state.is_over:
        state.apply_move(agent.decide(state.view(0)))
    assert not screen.answers
    return " ".join(action for _, action in state.log if action != "end"), screen


@pytest.mark.parametrize(
    ("answers", "actions"),
    [
        (["7h"], "7H"),
        (["\ufeff 7♥\ufe0f, 7 KARO\r"], "7H 7D"),
        (["1 2"], "7H 7D"),
        (["1 7d"], "7H 7D"),
        (["jh 9"], "JH ask:9"),
        (["W kier, walet pik żądam 10"], "JH JS ask:10"),
        (["4 ask:none"], "JH ask:none"),
        (["4 nic"], "JH ask:none"),
        (["4 5 5"], "JH JS ask:5"),
        (["4 7"], "JH ask:7"),
        (["4", "t"], "JH ask:10"),
        (["6 d"], "AH ask:D"),
        (["ah spades"], "AH ask:S"),
        (["as kier", "trefl"], "AH ask:C"),
        (["as kier as pik karo"], "AH AS ask:D"),
        (["pas"], "pass"),
        (["7 of hearts and the seven of diamonds"], "7H 7D"),
        (["kier 7, karo 7"], "7H 7D"),
        (["Gram siódemkę kier i siódemką karo!"], "7H 7D"),
        (["kierowa siódemka."], "7H"),
        (["jopek kier jopka pik bez żądania"], "JH JS ask:none"),
        (["waleta kier i żądam dziewiątek"], "JH ask:9"),
        (["walet kier dziewiątka"], "JH ask:9"),
        (["I play the jack of hearts and ask for a nine"], "JH ask:9"),
        (["jh", "nie żądam niczego"], "JH ask:none"),
        (["kier as pik"], "AH ask:S"),
        (["asa kier, zmieniam na trefle"], "AH ask:C"),
        (["ah", "żądam pików"], "AH ask:S"),
        (["czekam"], "pass"),
        (["Biorę 2 karty"], "pass"),
        (["I'll draw a card"], "pass"),
    ],
)
def test_a_move_in_any_spelling(answers, actions):
    taken, screen = typing(*answers)
    assert (taken, screen.told) == (actions, [])


@pytest.mark.parametrize("answer", ["jh d", "jh dama", "jh q"])
def test_a_jack_may_demand_a_plain_queen(answer):
    assert typing(answer, queen="plain")[0] == "JH ask:Q"
    assert typing(*answer.split(), queen="plain")[0] == "JH ask:Q"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("9c", "9♣ does not fit on 8♥"),
        ("kh", "K♥ is not in the hand"),
        ("7h 9c", "a further card must be of the same rank"),
        ("8", "There is no card number 8: you hold 7 cards"),
        ("7 of spades", "7♠ is not in the hand"),
        ("siódemka", "Name the suit too: you hold 7♥ 7♦"),
        ("dama", "You do not hold a queen"),
        ("po makale", "on one line with the move"),
        ("0", "There is no card number 0"),
        ("1 1", "Card number 1 is given twice"),
        ("\x1b[2Jx", r"'\x1b[2jx' is not a card"),
        ("", "Type cards or their numbers"),
        ("jh ask 2", "J♥ demands a rank (5, 6, 7, 8, 9, 10), or nothing"),
        ("ah ask 7", "A♥ demands a suit"),
        ("7h ask 7", "only a jack or an ace does"),
        ("7h makao", "has just left them one card"),
        ("makao", "on one line with the move"),
        ("catch", "can be caught"),
        ("7 " * 600, "at most 1000 characters"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_refused_move_says_why_and_asks_again(answer, reason):
    taken, screen = typing(answer, "7h")
    assert taken == "7H"
    assert reason in screen.told[0]


@pytest.mark.parametrize(
    ("answer", "hand", "choices"),
    [("3 h", "3H 7D AH", ("3H", "AH ask:H")), ("jh 5", "2D 3D 4C JH JS", ("JH JS", "JH ask:5"))],
)
def test_a_line_with_two_meanings_is_never_guessed(answer, hand, choices):
    _, screen = typing(answer, "pass", hand=hand)
    first, second = choices
    assert screen.told == [f"That can mean two moves. Type {first}, or {second}."]


def test_a_refusal_is_in_the_screens_language():
    assert typing("kh", "p", language="pl")[1].told == ["Nie masz karty K♥."]


@pytest.mark.parametrize(
    ("answers", "actions"),
    [
        (["*9h"], "*9H"),
        (["joker 2 kier"], "*2H"),
        (["dżokera jako ósemkę pik"], "*8S"),
        (["joker as 9 of hearts"], "*9H"),
        (["joker as kier", "pik"], "*AH ask:S"),
        (["joker jako as kier żądam pik"], "*AH ask:S"),
        (["* 2s", "2h"], "*2H 2S"),
        (["joker", "król kier"], "*KH"),
        (["3", "", "dzoker", "9c", "3", "*ah", "pik"], "*AH ask:S"),
    ],
)
def test_a_joker_is_named_on_the_line_or_when_asked(answers, actions):
    assert typing(*answers, hand="2S 3S *", jokers=1)[0] == actions


@pytest.mark.parametrize(
    ("answers", "actions"),
    [(["", ""], "pass 9H"), (["", "tak makao"], "pass 9H makao:0"), (["", "n"], "pass")],
)
def test_enter_draws_when_nothing_fits_and_the_drawn_card_may_be_played(answers, actions):
    assert typing(*answers, hand="2S", stock="9H")[0] == actions


@pytest.mark.parametrize("answers", [["jh 9 Makao!"], ["makao jh", "9"], ["jh", "9 makao"]])
def test_makao_is_said_with_the_cards_or_with_the_demand(answers):
    assert sorted(typing(*answers, hand="JH 9C")[0].split()) == ["JH", "ask:9", "makao:0"]


def test_the_last_card_needs_no_word():
    assert typing("jh po makale", hand="JH")[0] == "JH"


@pytest.mark.parametrize("answer", ["7s 7h makao i po makale", "Makao i po makale!"])
def test_going_out_with_several_cards(answer):
    assert typing(answer, hand="7H 7S", top="8S")[0] == "7S 7H"


def test_a_joker_before_a_held_card_is_not_guessed():
    _, screen = typing("joker 2 kier", "pass", hand="2H 3S *", jokers=1)
    assert screen.told == ["That can mean two moves. Type *2H, or * 2H."]


@pytest.mark.parametrize(
    ("answer", "rival", "cards"),
    [
        ("7h", RandomStrategy(), 6),
        ("7h makao", RandomStrategy(), 1),
        ("7h", Human(ScriptedScreen("stop makao")), 6),
        ("7h", Human(ScriptedScreen("pass")), 1),
    ],
)
def test_a_person_who_does_not_say_makao_is_caught(answer, rival, cards):
    state = State.from_position(["7H 9C", "5S 6S"], "8H", "2C 3C 4C 5C 6C 8C")
    for seat, strategy in enumerate([Human(ScriptedScreen(answer)), rival]):
        state.apply_move(agent_for(Player("x", strategy)).decide(state.view(seat)))
    assert len(state.hands[0]) == cards


@pytest.mark.parametrize("before", [[], ["jh"], ["*"], ["pass"]])
def test_help_and_quit_work_at_every_prompt(before):
    state = State.from_position(["JH 9C *", "5S"], "8H", "9H", Rules(jokers=1))
    screen = ScriptedScreen(*before, "POMOC", "quit", "never read")
    human = Human(screen)

    def play():
        while True:
            state.apply_move(human.decide(state.view(0)))

    with pytest.raises(QuitError, match="quit"):
        play()
    assert "Each deck also gets a joker." in screen.told[0]
    assert len(set(screen.prompts[-2:])) == 1


def test_a_whole_game_by_plain_input(monkeypatch, capsys):
    def answer(prompt):
        shown = capsys.readouterr().out
        fitting = re.findall(r"(\d+):\[", shown)
        if "Demand" in prompt:
            return "7" if "rank" in prompt else "h"
        return fitting[0] if fitting and "Play it" not in prompt else ""

    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("builtins.input", answer)
    person = Player("Ala", Human())
    result = Game(Rules(makao_penalty=0), seed=2).play([person, Player("Ola", RandomStrategy())])
    assert result.winner.hand == []
    assert result.turns > 5


def test_the_end_of_input_is_not_blamed_on_a_strategy():
    with pytest.raises(QuitError, match="input ended"):
        Game(seed=1).play([Player("Ala", Human(ScriptedScreen())), Player("b", RandomStrategy())])


@pytest.mark.parametrize("answers", [["9c", "ah karo"], ["ah", "7", "karo"]])
def test_a_person_plays_in_a_loop_written_by_hand(answers):
    player = Player("Ala", Human(ScriptedScreen(*answers)))
    player.take(map(Card.parse, ["AH", "9C"]))
    (ace,) = player.play(Card.parse("8H"), Effect())
    assert (str(ace), ace.effect.suit, player.hand) == ("AH", "D", [Card.parse("9C")])


WORDS = "7h 7 1 2 4 8 jh as kier d * *7h ask : > makao pass end none catch y n 99 ² ٣ żądam"
LINES = st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join) | st.text(max_size=9)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(LINES, max_size=6))
def test_whatever_is_typed_gives_a_legal_move_or_is_asked_again(lines):
    state = State.from_position([f"{HAND} *", "5S"], "8H", "9H", Rules(jokers=1))
    screen = ScriptedScreen(*lines)
    human = Human(screen)
    try:
        while state.seat == 0:
            state.apply_move(human.decide(state.view(0)))
    except QuitError:
        assert len(screen.prompts) == len(lines) + 1 or "q" in "".join(lines).lower()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(LINES)
@pytest.mark.parametrize("parse", [Card.parse, parse_action])
def test_cards_and_actions_round_trip_or_raise_a_karty_error(parse, text):
    try:
        parsed = parse(text)
    except KartyError:
        return
    assert parse(str(parsed)) == parsed


@pytest.mark.parametrize(("before", "hinted"), [([], "J♥, demand"), (["jh"], "demand 9")])
def test_a_hint_is_for_the_question_in_hand(before, hinted):
    _, screen = typing(*before, "podpowiedź", "9" if before else "jh 9", hand="JH 9C 9D")
    assert f"  {hinted}" in screen.told[0]


def test_a_hint_offers_no_chance_to_win_once_someone_has_won():
    state = State.from_position(["7H 9C", "5S 6S", ""], "8H", rules=Rules(play_on=True))
    screen = ScriptedScreen("hint", "7h")
    agent_for(Player("Ala", Human(screen))).decide(state.view(0))
    assert screen.told[0].startswith("Your chance to be the next one out")


def test_a_hint_that_cannot_be_given_does_not_end_the_game():
    class Seven(Card):
        def can_join(self, previous, effect=None):
            return self.rank == previous.rank

    taken, screen = typing("hint", "7h", cards={"7": Seven})
    assert taken == "7H"
    assert "custom card class Seven" in screen.told[0]
