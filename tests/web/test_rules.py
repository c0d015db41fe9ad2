"""House rules as the page's form changes them, the relatives' words, and the guided game."""

import io
import re

import pytest
import segno

from karty.makao import MAU_MAU, Rules
from tests.web.serving import server_in_thread


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with server_in_thread(tmp_path_factory.mktemp("rules") / "tables") as site:

        def post(game="makao", lang="en", **question):
            body = {"game": game, **question}
            return site.http.post("/api/rules", json=body, params={"lang": lang}).json()

        yield post


def functions_after(ask, *changes, game="makao"):
    rules = {}
    for cards, function, value in changes:
        card = {"cards": cards, "function": function, "value": value}
        rules = ask(game, rules=rules, card=card)["rules"]
    return rules["functions"]


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ([("Q", "cancel", 1)], "Q: wild, open, cancel"),
        ([("7", "skip", 1), ("7H", "draw", 3)], "7H: draw 3, skip; 7D: skip; 7C: skip; 7S: skip"),
        ([("K", "draw", 0)], "KH: none; KS: back"),
        ([("2", "wait", 2)], "2: wait 2"),
        ([("AS", "ask_rank", 1)], "AS: ask rank"),
        ([("7", "skip", 1), ("7", "skip", 0)], ""),
    ],
)
def test_a_change_to_a_card_keeps_what_else_it_did_unless_that_clashes(ask, changes, text):
    assert functions_after(ask, *changes) == text


def test_undoing_a_change_gives_a_relatives_own_text_back(ask):
    changes = [("8", "skip", 0), ("8", "skip", 1)]
    assert functions_after(ask, *changes, game="mau-mau") == MAU_MAU.functions


def test_the_rules_in_words_follow_the_rules_in_force(ask):
    def said_of(card, **question):
        paragraphs = [each for part in ask(**question)["sections"] for each in part["paragraphs"]]
        return next(each["text"] for each in paragraphs if card in each["cards"])

    assert "previous" in said_of("KS")
    assert "previous" not in said_of("KS", rules={"spade_king": "forward"})


ALL_DEMAND = "; ".join(f"{rank}: ask suit" for rank in Rules().ranks)


@pytest.mark.parametrize(
    ("code", "changes"),
    [
        ("stairs", {"stairs": True, "multiple": "single"}),
        ("draw_limit", {"draw_limit": 2, "play_drawn": False}),
        ("pack", {"pack": 32, "functions": "2: skip"}),
        ("no_starter", {"pack": 32, "functions": "7: skip; 8: skip; 9: skip; 10: skip"}),
        ("all_demand", {"first_card": "any", "functions": ALL_DEMAND}),
    ],
)
def test_each_contradiction_has_its_reason_in_the_pages_language(ask, code, changes):
    refusal = ask(changes=changes, lang="pl")
    assert refusal["code"] == f"web.refusal.contradiction.{code}"
    assert refusal["reason"].startswith("Te zasady są sprzeczne")


def test_what_is_no_card_or_function_is_refused(ask):
    for game, cards, function in [
        ("prsi", "2", "skip"),
        ("makao", "2", "x"),
        ("oczko", "2", "skip"),
    ]:
        card = {"cards": cards, "function": function, "value": 1}
        assert ask(game, card=card)["code"] == "web.refusal.no_function"


def test_a_new_hand_size_holds_for_two_players_of_crazy_eights(site):
    ala, *_ = site.seated("Ola", game="crazy-eights", rules={"hand_size": 3})
    assert ala.play["view"]["hand_sizes"] == [3, 3]


def test_mau_mau_has_its_own_words(serve):
    site = serve("9H 9S  7C 9C  10H")
    ala, ola, _ = site.seated("Ola", game="mau-mau", rules={"hand_size": 2})
    ala.move("9H", "makao:0")
    ola.catch_up()
    assert ola.events[-1]["text"] == "Ala says “Mau”"
    assert "makao" not in ola.ask("call", number=1, action="catch:0")["reason"].lower()


def test_crazy_eights_draws_card_by_card(serve):
    site = serve("2C 3C 9H  4C 5C 6C 7C 9C")
    ala, *_ = site.seated("Ola", game="crazy-eights", rules={"hand_size": 1})
    buttons = []
    for _ in range(5):
        buttons.append(ala.play["view"]["decline"][0])
        ala.move("pass")
    assert (buttons, ala.play["view"]["decline"][0]) == (["draw"] * 5, "end")
    assert ala.play["legal"] == ["9C", "end"]


def test_the_guided_game_takes_only_its_own_moves_and_leads_to_a_real_one(site):
    ala = site.host(guided=True)
    assert ala.move("pass")["code"] == "web.refusal.off_lesson"
    for move in ["9H", "pass", "2D", "JD ask:8", "8D 8C makao:0", "6D"]:
        guide = ala.until(lambda state: state["play"]["question"])["play"]["guide"]
        assert sorted(guide["move"]) == sorted(move.split())
        if "makao:0" in move:
            assert ala.move("8D", "8C")["code"] == "web.refusal.lesson_call"
        assert ala.move(*move.split()) is None
    assert ala.play["places"] == [1, 2]
    ala.send("rematch")
    assert "guide" not in ala.until(lambda state: state["number"] == 2)["play"]


def test_the_qr_code_holds_the_tables_link(site):
    table, wanted = site.host().table, io.BytesIO()
    segno.make_qr(f"{site.url}t/{table}").save(wanted, kind="svg", light="white", omitsize=True)
    assert site.http.get(f"/api/tables/{table}/qr").content == wanted.getvalue()


def rows(book):
    return {row["name"]: row for row in book["options"]}


def after_cards(ask, rules, *changes):
    for cards, function, value in changes:
        book = ask(rules=rules, card={"cards": cards, "function": function, "value": value})
        rules = book["rules"]
    return book


@pytest.mark.parametrize(
    ("rules", "changes", "name", "value"),
    [
        ({}, [("Q", "wild", 0), ("Q", "open", 0)], "queen", "plain"),
        ({"queen": "plain"}, [("Q", "wild", 1), ("Q", "open", 1)], "queen", "wild"),
        ({}, [("KS", "back", 0)], "spade_king", "forward"),
        ({"spade_king": "forward"}, [("KS", "back", 1)], "spade_king", "back"),
    ],
)
def test_a_change_to_a_card_moves_the_option_that_says_the_same(ask, rules, changes, name, value):
    book = after_cards(ask, rules, *changes)
    assert (rows(book)[name]["value"], book["rules"]["functions"]) == (value, "")


@pytest.mark.parametrize(
    ("rules", "change", "name"),
    [
        ({}, ("Q", "open", 0), "queen"),
        ({"five_cancels": True}, ("5", "skip", 1), "five_cancels"),
        ({"plain_kings_cancel": True}, ("K", "reverse", 1), "plain_kings_cancel"),
        ({"spade_king": "forward"}, ("KS", "draw", 2), "spade_king"),
    ],
)
def test_an_option_whose_cards_do_something_else_has_no_row(ask, rules, change, name):
    assert name in rows(ask(rules=rules))
    assert name not in rows(after_cards(ask, rules, change))


def test_an_option_that_some_of_its_cards_follow_names_them(ask):
    book = after_cards(ask, {"five_cancels": True}, ("5H", "skip", 1))
    assert rows(book)["five_cancels"]["description"].startswith("5♦, 5♣ or 5♠: on a card of its")
    assert book["functions"]["cards"]["5D"]["text"] == "cancels on its own suit"


@pytest.mark.parametrize(
    ("game", "absent"),
    [
        ("crazy-eights", "penalt|wait|call|catch|several cards|in order|jack|queen|king"),
        ("mau-mau", "wait|in order|queen|king"),
        ("prsi", "call|catch|in order|losing a turn|jack|king"),
    ],
)
def test_a_relative_is_told_of_nothing_that_it_lacks(ask, game, absent):
    book = ask(game)
    texts = [each["text"] for part in book["sections"] for each in part["paragraphs"]]
    texts += [row["description"] for row in book["options"]]
    assert re.findall(rf"\b(?:{absent})", " ".join(texts).lower()) == []
    assert not rows(book).keys() & {"stairs", "answer", "waiting_players", "jack_lasts", "queen"}


def test_how_to_play_gives_the_seats_that_a_table_has(ask):
    assert "1 to 8 players" in ask("oczko")["sections"][0]["paragraphs"][0]["text"]
