"""The classes that a student builds with."""

import copy
import dataclasses
import pickle
from dataclasses import dataclass

import pytest

import karty
from karty import KartyError, StrategyError
from karty.core.errors import InputError
from karty.makao import (
    Card,
    Deck,
    Effect,
    Game,
    HeuristicStrategy,
    Joker,
    King,
    Player,
    RandomStrategy,
    Rules,
    State,
    Strategy,
    legal_cards,
)


def cards(text, rules=None):
    return [Card.parse(each, rules) for each in text.split()]


def answering(answer):
    class Answering(Strategy):
        def best_move(self, cards, effect, top):
            return answer(cards, effect, top)

    return Answering()


def play(strategy, rules=None, seed=1):
    return Game(rules, seed).play([Player("Ala", strategy), Player("Ola", RandomStrategy())])


def test_cards_are_immutable_values():
    king = Card.parse("król pik")
    assert isinstance(king, King)
    assert (str(king), king.rank, king.suit) == ("KS", "K", "S")
    assert king == Card.parse("K♠️", Rules(spade_king="forward")) == pickle.loads(pickle.dumps(king))
    assert sorted(cards("AH 10S 2C")) == cards("2C 10S AH")
    king.effect.clear()
    assert king.effect == Effect(draw=5, whos_next=-1)
    with pytest.raises(AttributeError):
        king.rank = "2"


def test_effects_combine_in_place():
    effect = Effect()
    for card in cards("KS KC"):
        effect.combine(card.effect)
    assert effect == Effect(draw=5)
    assert legal_cards(cards("2C 2S"), effect, Card.parse("KC")) == cards("2C")
    effect.clear()
    assert effect == Effect()


@pytest.mark.parametrize(
    ("card", "demanded"),
    [
        (Card.parse("7S"), "7"),
        (Card.parse("JS"), "7"),
        (Card.parse("JS").demanding("9"), "9"),
        (Card.parse("JS").demanding(None), None),
        (Joker.as_card(Card.parse("JS")).demanding(None), None),
    ],
)
def test_only_a_jack_replaces_a_demand_even_by_demanding_nothing(card, demanded):
    effect = Effect(rank="7")
    effect.combine(card.effect)
    assert effect == Effect(rank=demanded)


def test_a_named_joker_is_that_card_until_it_is_taken_back():
    joker = Joker.as_card(Card.parse("2H"))
    assert (str(joker), joker.effect.draw) == ("*2H", 2)
    player = Player("Ala", RandomStrategy())
    player.take([joker])
    assert list(map(str, player.hand)) == ["*"]


def test_a_deck_gives_from_the_top():
    deck, pile = Deck.generate(), Deck([])
    top = deck.show_top()
    pile.append(deck.give(1))
    assert (pile.show_top(), deck.cards_left) == (top, 51)
    with pytest.raises(KartyError, match="from 0 to 51"):
        deck.give(52)


def test_a_last_jack_carries_its_demand():
    player = Player("Ala", answering(lambda cards, effect, top: cards[0]))
    player.take(cards("JH 9C 9D 5S"))
    (jack,) = player.play(Card.parse("5H"), Effect())
    assert (jack, jack.effect.rank, player.hand) == (Card.parse("JH"), "9", cards("9C 9D 5S"))
    assert Card.parse("JH").effect == Effect()


@pytest.mark.parametrize("strategy", [RandomStrategy(), HeuristicStrategy()], ids=repr)
def test_a_strategy_can_be_called_outside_a_game(strategy):
    assert strategy.best_move(cards("7H 9C"), Effect(), Card.parse("5H")) == cards("7H")
    assert strategy.best_move(cards("7S 9C"), Effect(), Card.parse("5H")) == []


def test_a_second_play_is_the_next_game_of_the_simulation():
    game, players = Game(seed=9), [Player(name, RandomStrategy()) for name in "AB"]
    results = [game.play(players) for _ in range(20)]
    run = karty.simulate("makao", ["random"] * 2, 20, seed=9, seating="fixed")
    assert sum(result.turns for result in results) == run.as_dict()["turns"]
    assert sum(result.winner is players[0] for result in results) == run.players[0].wins


def test_hoarding_ends_at_the_limit_and_gains_nothing():
    result = play(answering(lambda cards, effect, top: []), Rules(max_turns=4, play_drawn=False))
    assert (result.turns, result.winner.name) == (4, "Ola")


def test_a_strategy_cannot_change_the_game_through_its_arguments():
    def first_fit(cards, effect, top):
        return legal_cards(cards, effect, top)[:1]

    def vandal(cards, effect, top):
        move = first_fit(cards, effect, top)
        cards.clear()
        effect.clear()
        return move

    assert play(answering(vandal)).turns == play(answering(first_fit)).turns


def test_a_players_own_play_is_called_and_gives_the_same_game():
    class Counted(Player):
        turns = 0

        def play(self, top, effect):
            self.turns += 1
            return super().play(top, effect)

    players = [Counted(name, RandomStrategy()) for name in "AB"]
    turns = Game(seed=1).play(players).turns
    assert sum(player.turns for player in players) == turns == play(RandomStrategy()).turns


def test_a_frozen_dataclass_without_init_can_play():
    @dataclass(frozen=True)
    class Frozen(Strategy):
        def best_move(self, cards, effect, top):
            assert list(self.view.hand) == cards
            return legal_cards(cards, effect, top)[:1]

    assert sorted(play(Frozen()).places.values()) == [1, 2]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda cards, effect, top: None, "Is a return statement missing"),
        (lambda cards, effect, top: ["7H"], "must return a list of cards"),
        (lambda cards, effect, top: [top], "is not in the hand"),
        (lambda cards, effect, top: legal_cards(cards, effect, top)[:1] * 2, "not in the hand"),
        (lambda cards, effect, top: 1 / 0, "ZeroDivisionError"),
        (lambda cards, effect, top: exit(0), "SystemExit"),
    ],
)
def test_a_fault_is_told_with_its_line_position_and_game(answer, reason):
    with pytest.raises(StrategyError, match=reason) as fault:
        play(answering(answer))
    for part in ("test_objects.py, line", "Position: seat 0 holds", "number 0 of seed 1"):
        assert part in str(fault.value)


def test_a_move_is_checked_whole_before_any_of_it_is_applied():
    state = State.from_position(["7H 7S 9C", "KS"], "5H")
    with pytest.raises(KartyError, match="same rank"):
        state.apply_move(["7H", "7S", "9C"])
    assert len(state.hands[0]) == 3


def test_a_custom_card_takes_effect():
    class Seven(Card):
        @property
        def effect(self):
            return Effect(wait=2)

    state = State.from_position(["7H 9C", "KS"], "5H", rules=Rules(cards={"7": Seven}))
    state.apply("7H")
    assert (state.effect.wait, state.legal_actions()) == (2, ["pass"])


def test_a_player_who_does_not_say_makao_is_caught_once():
    state = State.from_position(["7H 9C", "KS 2C"], "5H")
    state.apply("7H")
    said = copy.copy(state)
    said.apply("makao:0")
    state.apply("catch:0")
    assert len(state.hands[0]) == 6
    for safe in (state, said):
        with pytest.raises(KartyError, match="can be caught"):
            safe.apply("catch:0")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"quen": "plain"}, "Did you mean 'queen'"),
        ({"queen": "plian"}, "Did you mean 'plain'"),
        ({"stairs": True, "multiple": "single"}, "contradict"),
        ({"jokers": 4}, "from 0 to 3"),
        ({"hand_size": True}, "whole number"),
        ({"hand_size": 22}, "Too few cards"),
    ],
)
def test_bad_rules_name_the_cause(options, reason):
    with pytest.raises(KartyError, match=reason):
        State.deal(2, Rules(**options))


def test_ranks_compare_in_their_order():
    assert max(cards("10H 9H AH KH"), key=lambda card: card.rank) == Card.parse("AH")
    assert "9" < Card.parse("10H").rank <= "J"
    assert f"{Card.parse('7H'):>4}" == "  7H"


def test_an_effects_demand_may_be_typed():
    assert (Effect(rank=7), Effect(suit="kier")) == (Effect(rank="7"), Effect(suit="H"))


def test_cards_may_follow_a_joker_that_has_no_name_yet():
    top, joker = Card.parse("5H"), Card.parse("*")
    assert legal_cards(cards("7S 9S"), None, top, [Card.parse("7H"), joker]) == cards("7S")
    assert legal_cards(cards("4S 9S"), Effect(wait=1), top, [joker]) == cards("4S")


def test_the_demand_of_a_custom_card_runs_out():
    class Seven(Card):
        @property
        def effect(self):
            return Effect(rank="9")

    state = State.from_position(["7H 2C", "KS"], "5H", "3C 4C", Rules(cards={"7": Seven}))
    demands = []
    for action in ("7H", "pass", "pass"):
        state.apply(action)
        demands.append(state.effect.rank)
    assert demands == ["9", "9", None]


class Lifting(Card):
    effect = Effect(lifts_demand=True)


class Forgetful(Card):
    def effect(self):
        return Effect()


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        (lambda card: card.can_follow(Effect(), card), "The order is"),
        (lambda card: legal_cards([card], card, Effect()), "The order is"),
        (lambda card: Effect().combine(card), "card.effect"),
        (lambda card: Player("Ala", RandomStrategy()).take("7H"), "cards, not '7H'"),
        (lambda card: Game().play(None), "must be a list"),
        (lambda card: State.deal("2"), "not '2'"),
        (lambda card: State.deal(2, Rules(cards={"7": Forgetful})), "@property"),
        (lambda card: State.deal(2, Rules(cards={"7": Lifting})), "only a player's demand"),
    ],
)
def test_a_slip_is_named(slip, reason):
    with pytest.raises(KartyError, match=reason):
        slip(Card.parse("7H"))


def test_a_wrong_demand_is_blamed_on_its_hook():
    class Greedy(RandomStrategy):
        def ask_rank(self, cards):
            return "K"

    with pytest.raises(StrategyError, match=r"(?s)ask_rank must return.*not 'K'.*in ask_rank"):
        karty.simulate("makao", [Greedy, "random"], 50, seed=1)


DEMANDS_ON_THE_CARD = """
from karty.makao import Strategy
class Nines(Strategy):
    def best_move(self, cards, effect, top):
        played = [card for card in cards if card.can_follow(top, effect)][:1]
        for card in played:
            if card.rank == "J":
                card.effect.rank = "9"
        return played
"""


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_a_strategy_that_demands_on_the_card_is_told_the_hooks(tmp_path, engine):
    (tmp_path / "nines.py").write_text(DEMANDS_ON_THE_CARD)
    with pytest.raises(karty.StrategyError, match=r"ask_rank.*ask_suit"):
        karty.simulate("makao", [tmp_path / "nines.py", "random"], 50, 1, engine=engine, jobs=1)


@pytest.mark.parametrize("text", ["JH", "AS", "*", "*JH"])
def test_no_demand_is_written_on_a_card_but_its_effect_is_otherwise_ordinary(text):
    card = Card.parse(text)
    for write in ("card.effect.suit = 'D'", "card.effect.demand('9')", "card.effect = Effect()"):
        with pytest.raises((InputError, AttributeError), match=r"ask_rank.*ask_suit"):
            exec(write)
    assert card.effect == Effect() == card.effect
    assert repr(card.effect) == repr(Effect())
    assert dataclasses.replace(card.effect, rank="9") == Effect(rank="9")
    combined = card.effect
    combined.clear()
    combined.combine(Effect(draw=2, suit="D"))
    assert combined == Effect(draw=2, suit="D")
    for twin in (
        card.effect.copy(),
        copy.copy(card.effect),
        pickle.loads(pickle.dumps(card.effect)),
    ):
        twin.rank = "9"
        assert twin == Effect(rank="9")
