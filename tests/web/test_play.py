import random
from contextlib import contextmanager

import pytest

from karty.catalogue import game_named
from karty.core.errors import IllegalMoveError
from karty.core.streams import Stream
from karty.makao import CRAZY_EIGHTS, Rules, State
from karty.web.tables.bots import threads
from karty.web.tables.screens import SCREENS
from tests.web.serving import wait_until

# Ala's five cards, Ola's five, the first card of the pile, and the top of the stock.
DEAL = "7H 7S JH AS 2C  9C 3C KS 10D 6S  7D  8D"
SHORT = "7H 7S  7C 9S  7D"


def texts(client):
    return [event["text"] for event in client.events if event["text"]]


def test_a_whole_move_is_told_to_each_in_their_language_and_person(serve):
    site = serve(DEAL)
    ala, ola, _ = site.seated("Ola")
    polish = site.visit(ala.table, lang="pl")
    assert ala.play["legal"] == ["7H", "7S", "pass"]
    assert ala.move("7S", "7H") is None
    for client in (ola, polish):
        client.catch_up()
    assert texts(ala)[-1] == "You play 7♠ 7♥"
    assert texts(ola)[-1] == "Ala plays 7♠ 7♥"
    assert texts(polish)[-1] == "Ala zagrywa 7♠ 7♥"
    assert (ola.play["view"]["pile"], ola.play["turn"]) == (["7D", "7S", "7H"], 1)


def test_a_refused_move_says_why_and_changes_nothing(serve):
    ala, ola, spectator = serve(DEAL).seated("Ola")
    before = ala.play
    assert ala.move("7H", "JH")["reason"].startswith("J♥ cannot be added to 7♥")
    assert ala.move("nonsense")["reason"].startswith("'nonsense' is not an action")
    assert ola.move("9C")["reason"] == "It is not your turn"
    assert ola.refusal("move", question=before["question"], actions=["7H"]) == "stale"
    assert spectator.refusal("move", question=before["question"], actions=["7H"]) == "watching"
    assert ala.ask("call", number=1, action="7H")["reason"] == "That is not one move"
    assert ala.play == before


def test_a_repeated_move_is_refused_with_the_current_state(serve):
    ala, _ = serve("2H 3H").seated(game="oczko")
    question = ala.play["question"]
    assert ala.ask("move", question=question, actions=["take"]) is None
    refusal = ala.ask("move", question=question, actions=["take"])
    assert refusal["code"] == "web.refusal.stale"
    assert refusal["state"]["play"]["view"]["hands"][0]["cards"] == ["2H"]


def test_of_two_tabs_that_move_at_once_only_one_is_heard(serve):
    site = serve("2H 3H")
    ala, _ = site.seated(game="oczko")
    tabs = [ala, site.visit(ala.table, ala.token)]
    for tab in tabs:
        tab.send("move", question=tab.play["question"], actions=["take"])
    answers = [message["type"] for tab in tabs for message in tab.catch_up()]
    assert answers.count("refused") == 1
    assert ala.play["view"]["hands"][0]["cards"] == ["2H"]


def test_the_server_says_how_a_move_can_go_on(serve):
    ala, *_ = serve("JH JS JD 5C  9C 3C KS 10D  7H").seated(
        "Ola", rules={"hand_size": 4, "multiple": "no-pairs"}
    )

    def choose(*actions):
        return ala.ask("choose", question=ala.play["question"], actions=actions)

    one, two, three = choose("JH"), choose("JH", "JS"), choose("JH", "JS", "JD")
    assert (one["further"], one["may_stop"], one["makao"]) == (["JD", "JS"], True, False)
    assert (two["further"], two["may_stop"], two["demands"]) == (["JD"], False, [])
    assert (three["further"], three["makao"], len(three["demands"])) == ([], True, 7)
    assert choose("JH", "JS", "JD", "5C")["code"] == "makao.refusal.other_rank"
    assert choose("pass")["code"] == "common.refusal.one_move"  # It would show the next card.
    assert len(ala.play["view"]["hand"]) == 4


@pytest.mark.parametrize(
    "rules",
    [
        Rules(stairs=True, jokers=3, play_on=True),
        Rules(multiple="no-pairs", jokers=2),
        CRAZY_EIGHTS,
    ],
)
def test_every_move_that_the_choices_lead_to_is_legal_and_whole(rules):
    screen, rng = SCREENS["makao"], random.Random(1)
    for seed in range(10):
        state = State.deal(3, rules, seed)
        while not state.is_over:
            move = [rng.choice(state.legal_actions())]
            if move[0] in ("pass", "end"):
                state.apply_move(move)
                continue
            choices = screen.choices(state, move)
            while choices["further"] and (not choices["may_stop"] or rng.random() < 0.7):
                move.append(rng.choice(choices["further"]))
                choices = screen.choices(state, move)
            for card in {"5H", "QS", "2C"} - set(choices["further"]):
                with pytest.raises(IllegalMoveError):
                    screen.choices(state, [*move, card])
            makao = [f"makao:{state.seat}"] * choices["makao"]
            state.apply_move(move + choices["demands"][-1:] + makao)
            assert not screen.is_private(state)
            assert state.view(None).catchable == ()


def test_one_who_forgets_makao_can_be_caught_once(serve):
    ala, ola, spectator = serve(SHORT).seated("Ola", rules={"hand_size": 2})
    ala.move("7H")
    assert spectator.refusal("call", number=1, action="catch:0") == "watching"
    assert ola.refusal("call", number=0, action="catch:0") == "stale"
    assert ola.refusal("call", number=1, action="makao:0") == "makao.refusal.no_makao_due"
    assert ola.ask("call", number=1, action="catch:0") is None
    assert ola.play["view"]["hand_sizes"] == [6, 2]
    assert ola.refusal("call", number=1, action="catch:0") == "makao.refusal.no_catch"


def test_makao_said_late_saves_and_does_not_make_the_next_move_stale(serve):
    ala, ola, _ = serve(SHORT).seated("Ola", rules={"hand_size": 2})
    ala.move("7H")
    question = ola.until(lambda state: state["play"]["question"])["play"]["question"]
    assert ala.ask("call", number=1, action="makao:0") is None
    assert ola.refusal("call", number=1, action="catch:0") == "makao.refusal.no_catch"
    assert ola.ask("move", question=question, actions=["7C", "makao:1"]) is None


def test_bots_catch(serve):
    ala, _ = serve(SHORT).seated(bots=["easy"], rules={"hand_size": 2})
    ala.move("7H")
    ala.until(lambda state: state["play"]["question"])
    assert "You did not say “makao”, and are caught" in texts(ala)


def test_a_bot_stands_in_until_the_player_returns(serve):
    site = serve(DEAL, grace=0)
    ala, ola, _ = site.seated("Ola")
    ola.leave()
    ala.move("7S")
    ala.until(lambda _: any(text.startswith("Ola plays") for text in texts(ala)))
    assert ala.state["players"][1]["presence"] == "replaced"
    ola = site.visit(ola.table, ola.token)
    assert (ola.state["you"], ola.state["players"][1]["presence"]) == (1, "here")
    while not ola.play["question"]:
        ala.catch_up()
        ala.move(ala.play["legal"][-1])
        ola.catch_up()
    assert site.registry.open_tables[ala.table].table.bot_due is None


def test_a_reload_is_waited_for(serve):
    site = serve(DEAL, grace=600)
    ala, ola, _ = site.seated("Ola")
    ala.leave()
    ola.until(lambda state: state["players"][0]["presence"] == "gone")
    assert site.registry.open_tables[ala.table].table.bot_due is None
    assert site.visit(ala.table, ala.token).play == ala.play


def test_a_table_waits_while_only_spectators_are_there_and_then_leaves_memory(serve):
    site = serve(DEAL, grace=0)
    ala, spectator = site.seated(bots=["easy"])
    ala.leave()
    spectator.until(lambda state: state["players"][0]["presence"] == "replaced")
    assert site.registry.open_tables[ala.table].table.bot_due is None
    spectator.leave()
    wait_until(lambda: not site.registry.open_tables)
    assert site.visit(ala.table, ala.token).play == ala.play


def answers_to_a_hint(client):
    client.send("hint", question=client.play["question"])
    return (each for each in iter(client.receive, None) if each["type"] != "state")


def hint_for(client):
    """The hint, or the refusal."""
    return next(each for each in answers_to_a_hint(client) if each["type"] != "hint_delayed")


@contextmanager
def compiling(monkeypatch):
    """While the block runs, Makao's bots seem to be compiled for the first time."""
    monkeypatch.setattr(threads, "_warm", set())
    with threads._warming_up["makao"]:
        yield


def test_a_hint_gives_whole_moves_with_their_chances_and_a_reason(serve):
    ala, _ = serve(SHORT).seated(bots=["easy"], rules={"hand_size": 2})
    hint = hint_for(ala)
    estimates = hint["estimates"]
    assert (sorted(estimates[0]["move"]), estimates[0]["share"]) == (["7H", "7S"], 1)
    assert estimates[-1]["share"] < 1
    assert hint["reason"] == "empties your hand"
    assert hint_for(ala) == hint


def test_a_hint_that_waits_for_the_compiler_says_so(serve, monkeypatch):
    ala, _ = serve(DEAL).seated(bots=["easy"])
    with compiling(monkeypatch):
        answers = answers_to_a_hint(ala)
        assert next(answers)["type"] == "hint_delayed"
    assert next(answers)["estimates"]


def test_a_bot_that_waits_for_the_compiler_says_so(serve, monkeypatch):
    ala, _ = serve(DEAL).seated(bots=["master"])
    with compiling(monkeypatch):
        assert not ala.state["warming_up"]
        ala.move("7H", "end")
        ala.until(lambda state: state["warming_up"])
    ala.until(lambda state: not state["warming_up"])
    assert any(event["seat"] == 1 for event in ala.events)


def test_every_bot_on_offer_is_warmed_up(monkeypatch):
    made, agent = [], threads._agent
    monkeypatch.setattr(threads, "_warm", set())
    monkeypatch.setattr(threads, "_agent", lambda *given: made.append(given[1]) or agent(*given))
    threads.warm_up([game_named("prsi")] * 2)
    assert made == ["random", "heuristic", "expert", "brisk-master"]


def test_a_hint_is_in_the_words_of_the_buttons_and_includes_the_call(serve):
    ala, _ = serve("JH 10S  7C 9C  9H").seated(
        bots=["easy"], game="mau-mau", rules={"hand_size": 2}
    )
    texts = {each["text"] for each in hint_for(ala)["estimates"]}
    assert texts == {"J♥, demand spades, Mau!", "Draw"}


def test_no_hint_misses_a_win_on_the_spot(serve):
    site = serve("6H 7H * 9H 10H  2C 3C 4C KS AS  5H")
    ala, _ = site.seated(bots=["easy"], rules={"stairs": True, "jokers": 1})
    cards = hint_for(ala)["estimates"][0]["text"].split(", ")
    stairs = ["6♥", "7♥", "joker as 8♥", "9♥", "10♥"]
    assert cards in (stairs, stairs[::-1])  # Both ways win.


def test_the_advice_in_twenty_one_never_shows_the_lower_figure():
    game, disagreements = game_named("oczko"), 0
    for seed in range(40):
        match = game.start(game.rules, 2, Stream(seed))
        while not match.is_over:
            best, other = game.judge.analyse(match.view(match.seat, Stream(seed)), 0.03)
            assert best.lead >= other.lead
            disagreements += best.chance < other.chance
            match.apply(best.action)
    assert disagreements


def test_the_lead_is_ones_own_point_less_the_rivals(serve):
    ala, _ = serve("10H 9S").seated(game="oczko", bots=["easy"])
    ala.move("take")
    figures = {
        each["text"]: float(each["figure"].replace("−", "-")) for each in hint_for(ala)["estimates"]
    }
    assert list(figures) == ["Take a card", "Stand"]
    assert figures["Stand"] == -1  # No card takes a rival from 10 or less past 21.
    assert figures["Take a card"] > -0.5


def test_there_are_no_hints_against_people(site):
    ala, *_ = site.seated("Ola")
    assert not ala.state["hints"]
    assert hint_for(ala)["code"] == "web.refusal.no_hints"


def test_a_round_of_twenty_one_stays_in_sight_until_the_next_begins(serve):
    ala, ola, _ = serve("AH 10S 9C").seated("Ola", game="oczko", rounds=2)
    for client, action in [(ala, "take"), (ala, "stand"), *[(ola, "take")] * 2, (ola, "stand")]:
        client.move(action)
    view = ola.play["view"]
    assert (view["round"], view["settled"], view["points"]) == (1, True, [0, 1])
    assert (view["next"]["round"], view["next"]["hands"][0]["cards"]) == (2, [])
    assert view["hands"] == [
        {"cards": ["AH"], "total": 11, "status": "stand"},
        {"cards": ["10S", "9C"], "total": 19, "status": "score"},
    ]
    ala.move("take")
    assert (ala.play["view"]["round"], ala.play["view"]["hands"][1]["cards"]) == (2, [])
