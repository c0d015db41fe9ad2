"""What cards do as data, and the relatives of Makao that it gives."""

import pytest

import karty
from karty import KartyError
from karty.makao import CRAZY_EIGHTS, MAU_MAU, PRSI, Card, Effect, Rules, State, Two, legal_cards
from tests.makao.open_spiel_referee import play_in_lockstep
from tests.makao.tables import random_table

STOCK = "9D 10D 9H 10H 9C 10C"


def after(actions, hands, top, rules, stock=STOCK, **position):
    rules = Rules(functions=rules) if isinstance(rules, str) else rules
    state = State.from_position(hands, top, stock, rules, **position)
    for action in actions.split():
        state.apply(action)
    return state


def test_the_text_has_one_spelling_and_a_later_entry_wins():
    typed = Rules(functions=" dama : Cancel,WILD ; 7:draw2;\n7 kier: none; as: ask_rank; ")
    assert typed.functions == "Q: wild, cancel; 7: draw 2; 7H: none; AS: ask rank"
    draws = [Card.parse(card, typed).effect.draw for card in ("7H", "7S", "2H")]
    assert draws == [0, 2, 2]
    assert "7" not in typed.ordinary_ranks


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"functions": "7 skip"}, "a colon"),
        ({"functions": "7: skip, 8: skip"}, "between entries"),
        ({"functions": "7:"}, "write none"),
        ({"functions": "11: skip"}, "neither a rank nor a card"),
        ({"functions": "*: skip"}, "A joker has no function"),
        ({"functions": "7: skpi"}, "Did you mean 'skip'"),
        ({"functions": "7: draw"}, "needs a number"),
        ({"functions": "7: draw 0"}, "from 1 to 50"),
        ({"functions": "7: draw 1, draw 2"}, "given twice"),
        ({"functions": "7: none, skip"}, "none cannot go"),
        ({"functions": "7: ask suit, ask rank"}, "one demand"),
        ({"functions": "7: wait 1, draw 2"}, "answer both"),
        ({"functions": "7: skip;" * 999}, "longer than"),
        ({"functions": 7}, "is text"),
        ({"functions": "2: skip", "pack": 32}, "does not have"),
        ({"functions": "7: skip; 8: wild; 9H: back; 10: open", "pack": 32}, "no ordinary card"),
        ({"draw_limit": 3, "play_drawn": False}, "needs play_drawn"),
    ],
)
def test_a_contradiction_is_refused_with_its_reason(options, reason):
    with pytest.raises(KartyError, match=reason):
        Rules(**options)


def test_a_queen_can_cancel_a_penalty():
    state = after("2H QS", ["2H 5C", "QS 6C"], "5H", "Q: wild, open, cancel")
    assert (state.seat, state.effect) == (0, Effect())


def test_skips_cannot_be_answered_and_add_up():
    hands = ["7H 7S 5C", "7D 6C", "8C", "8D"]
    assert after("7H end", hands, "5H", "7: skip").seat == 2
    assert after("7H 7S", hands, "5H", "7: skip").seat == 3


def test_reverse_lasts_and_back_does_not():
    hands = ["7H 5C", "6C", "8H 8C", "6H 6D"]
    assert after("7H 6H end", hands, "5H", "7: reverse").seat == 2
    assert after("7H 6H end", hands, "5H", "7: back").seat == 0
    assert after("7H", hands[:2], "5H", "7: reverse").seat == 1


def test_a_turn_that_goes_back_to_a_waiting_player_goes_forward_again():
    assert after("7H", ["7H 5C", "6C", "8H", "6H"], "5H", "7: back", waits=[0, 0, 0, 1]).seat == 0


def test_wild_and_open_are_apart():
    rules = Rules(functions="7: wild; 8: open")
    seven, eight, nine = (Card.parse(card, rules) for card in ("7H", "8D", "9C"))
    fits = seven.can_follow(nine), nine.can_follow(seven), nine.can_follow(eight)
    assert fits == (True, False, True)
    assert not seven.can_follow(nine, Effect(suit="C"))


@pytest.mark.parametrize(("top", "answers"), [("KH", "KS"), ("2H", "3H 2C")])
def test_by_kind_keeps_kings_apart(top, answers):
    rules = Rules(answer="by-kind")
    hand = [Card.parse(card, rules) for card in ("3H", "2C", "KS", "KC")]
    legal = legal_cards(hand, Effect(draw=2), Card.parse(top, rules))
    assert " ".join(map(str, legal)) == answers


def test_an_answer_in_prsi_passes_one_lost_turn_on():
    state = after("AH AS", ["AH 8C", "AS 8D", "8S"], "8H", PRSI)
    assert (state.seat, state.effect.wait, state.view(0).catchable) == (2, 1, ())


def test_a_forgotten_mau_costs_two_cards():
    assert len(after("9S catch:0", ["9S 8C", "AS"], "8S", MAU_MAU).hands[0]) == 3


def test_crazy_eights_draws_up_to_five_and_any_card_may_follow():
    state = after("pass " * 4, ["5C 2D", "AS"], "5S", CRAZY_EIGHTS)
    assert state.legal_actions() == ["5C", "pass"]
    state.apply("pass")
    assert state.legal_actions() == ["5C", "end"]


def test_the_relatives_deal_as_their_rules_say():
    def dealt(seats, rules):
        state = State.deal(seats, rules, 1)
        return len(state.hands[0]), len(state.stock) + 1 + sum(map(len, state.hands))

    assert [dealt(seats, CRAZY_EIGHTS) for seats in (2, 5, 6)] == [(7, 52), (5, 52), (5, 104)]
    assert dealt(2, CRAZY_EIGHTS.changed({"hand_size": 5})) == (5, 52)
    assert (dealt(4, MAU_MAU), dealt(5, PRSI)) == ((5, 32), (4, 32))
    with pytest.raises(KartyError, match="Mau-Mau is for 2 to 4"):
        karty.simulate("mau-mau", ["random"] * 5, 1)


def test_the_first_card_acts():
    states = [State.deal(3, MAU_MAU, seed) for seed in range(60)]
    starts = {(str(each.top.rank), each.seat, each.effect.draw) for each in states}
    assert {("7", 0, 2), ("8", 1, 0), ("9", 0, 0)} <= starts
    assert "J" not in {rank for rank, _, _ in starts}


def test_a_joker_stands_only_for_a_card_of_the_pack():
    with pytest.raises(KartyError, match="card of the pack"):
        after("*2H", ["* 8C", "AS"], "8H", Rules(pack=32, jokers=1))


def test_a_card_is_of_its_class_however_it_is_made():
    assert (type(Card("2", "H")), Card(rank="2", suit="H").effect.draw) == (Two, 2)
    assert Card("2", "H", CRAZY_EIGHTS).effect == Effect()


def test_a_users_card_with_a_function_does_not_start_the_pile():
    class Seven(Card):
        def can_follow(self, c):
            return True

    rules = Rules(cards={"7": Seven})
    assert "7" not in {State.deal(2, rules, seed).top.rank for seed in range(60)}
    state = State.from_position(["7H 2S", "7S 8C"], "5S", STOCK, rules)
    assert state.legal_actions() == ["2S", "7H", "pass"]
    state.apply("2S")
    assert state.legal_actions() == ["pass"]


def test_an_effect_whose_combine_would_never_be_called_is_refused():
    class Doubling(Effect):
        def combine(self, other):
            self.draw = 2 * other.draw

    class Seven(Card):
        effect = property(lambda self: Doubling())

    with pytest.raises(KartyError, match="Doubling with a combine of its own"):
        State.deal(2, Rules(cards={"7": Seven}))


@pytest.mark.parametrize("game", ["crazy-eights", "mau-mau", "prsi"])
@pytest.mark.parametrize(("bot", "games"), [("heuristic", 20_000), ("expert:100", 300)])
def test_the_bots_beat_random_at_the_relatives(game, bot, games):
    result = karty.simulate(game, [bot, "random"], games, 1, engine="compiled", jobs=1)
    assert result.players[0].low > 0.52


def test_the_heuristic_beats_random_under_any_functions():
    for seed in range(15):
        rules = Rules(functions=random_table(seed)[0].functions, first_card="any")
        run = karty.simulate(
            "makao", ["heuristic", "random"], 3000, 1, rules=rules, engine="compiled"
        )
        assert run.players[0].low > 0.55, rules.functions


def test_crazy_eights_is_the_game_of_open_spiel():
    assert sum(map(play_in_lockstep, range(10, 150))) > 5000
