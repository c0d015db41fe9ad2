"""A user's strategy meets the same game on the compiled engine as on the Python one."""

import copy
import random
import re
from dataclasses import dataclass

import pytest

import karty
from karty.makao import (
    Card,
    Effect,
    ExpertStrategy,
    HeuristicStrategy,
    Joker,
    RandomStrategy,
    Rules,
    Strategy,
    legal_cards,
)
from tests.makao.tables import random_table

ENGINES = ("python", "compiled")


class Diarist(Strategy):
    """Writes down all that it is asked. It keeps some views, and never looks into them."""

    def __init__(self):
        self.diary = []

    def note(self, *told):
        looks = len(self.diary) % 3 == 0
        self.diary.append((*map(copy.copy, told), self.view if looks else None))

    def start_game(self):
        self.diary.append(hasattr(self, "view"))

    def best_move(self, cards, effect, top):
        self.note("best_move", cards, effect, top)
        return legal_cards(cards, effect, top)[:1]


class EveryHook(Diarist):
    def best_move(self, cards, effect, top):
        self.note("best_move", cards, effect, top, self.view.history[-3:], self.view.rng)
        other = RandomStrategy()
        other.view = self.view
        move = other.best_move(cards, effect, top) if self.view.rng.randrange(5) else []
        cards.clear()
        effect.clear()
        return move

    def ask_rank(self, cards):
        self.note("ask_rank", cards)
        return self.view.rng.choice(self.view.rules.demandable_ranks)

    def ask_suit(self, cards):
        self.note("ask_suit", cards)
        return random.choice(["kier", "D", "♣", "s"])

    def play_drawn(self, card, effect, top):
        self.note("play_drawn", card, effect, top)
        return random.random() < 0.7

    def name_joker(self, choices):
        self.note("name_joker", choices)
        return choices[-1]


class OwnSuit(Diarist):
    ask_suit = EveryHook.ask_suit


class Forgetful(Diarist):
    view = None


class SetsAHook(Diarist):
    def start_game(self):
        self.play_drawn = lambda card, effect, top: False


class HandsOver(Diarist):
    def best_move(self, cards, effect, top):
        own = super().best_move(cards, effect, top)
        return RandomStrategy() if len(cards) % 2 else own


KINDS = [Diarist, EveryHook, OwnSuit, Forgetful, SetsAHook, HandsOver]


def run(players, engine, rules=None, games=5, seed=1, **more):
    return karty.simulate("makao", players, games, seed, rules=rules, engine=engine, jobs=1, **more)


def diaries(kinds, engine, rules, **more):
    players = [kind if isinstance(kind, str) else kind() for kind in kinds]
    tally = run(players, engine, rules, **more).tally
    return tally, [(each.diary, each.view) for each in players if hasattr(each, "diary")]


@pytest.mark.parametrize("seed", range(90))
def test_every_hook_is_told_the_same_under_random_rules(seed, tmp_path):
    rules, seats = random_table(seed)
    rules = rules.changed({"hand_size": max(rules.hand_size, 2)})
    others = random.Random(seed).choices([*KINDS, "random", "heuristic"], k=seats - 1)
    told = []
    for engine in ENGINES:
        players = [each if isinstance(each, str) else each() for each in [KINDS[seed % 6], *others]]
        tally = run(players, engine, rules, seed=seed, record=tmp_path / engine).tally
        diaries = [each.diary for each in players if not isinstance(each, str)]
        told.append((tally, diaries, (tmp_path / engine).read_text()))
    assert told[0] == told[1]


def test_the_history_of_a_very_long_game_is_whole():
    class Hoarder(Diarist):
        def best_move(self, cards, effect, top):
            return super().best_move(cards, effect, top) if len(cards) > 9 else []

        def play_drawn(self, card, effect, top):
            return False

    views = []
    for engine in ENGINES:
        players = [Hoarder(), Hoarder()]
        run(players, engine, Rules(max_turns=5000), games=2)
        views.append((players[0].view, next(each[-1] for each in players[0].diary[3:] if each[-1])))
    assert views[0] == views[1]
    assert len(views[0][0].history) > 5000 > 50 > len(views[0][1].history)


def answering(answer):
    class Answering(Strategy):
        def best_move(self, cards, effect, top):
            return answer(cards, effect, top)

    return Answering


@pytest.mark.parametrize(
    "answer",
    [
        lambda cards, effect, top: cards[:1],
        lambda cards, effect, top: cards[0],
        lambda cards, effect, top: [top],
        lambda cards, effect, top: cards,
        lambda cards, effect, top: legal_cards(cards, effect, top)[:1] * 2,
        lambda cards, effect, top: [Joker.as_card("7H")],
        lambda cards, effect, top: ["7H"],
        lambda cards, effect, top: None,
        lambda cards, effect, top: cards[99],
        lambda cards, effect, top: exit(0),
    ],
)
def test_a_fault_is_told_and_recorded_in_the_same_way(answer, tmp_path):
    told = []
    for engine in ENGINES:
        with pytest.raises(karty.StrategyError) as fault:
            run([answering(answer), "random"], engine, games=50, record=tmp_path / engine)
        told.append((str(fault.value), (tmp_path / engine).read_text()))
    assert told[0] == told[1]


def card_with(**fields):
    class Custom(Card):
        @property
        def effect(self):
            return Effect(**fields)

    return Custom


class Anywhere(Card):
    def can_follow(self, c):
        return c.suit != "S"


@pytest.mark.parametrize("play_on", [False, True])
@pytest.mark.parametrize(
    "kind",
    [
        card_with(draw=200),
        card_with(draw=1, wait=2, whos_next=-1),
        card_with(rank="9"),
        card_with(suit="H", draw=1),
        card_with(rank="9", suit="C"),
        card_with(whos_next=0),
        card_with(whos_next=2, cancels=True),
        card_with(skip=2, reverses=True),
        Anywhere,
    ],
)
def test_custom_cards_play_the_same(kind, play_on):
    rules = Rules(cards={"7": kind}, jokers=1, stairs=True, play_on=play_on, max_turns=120)
    kinds = [EveryHook, "heuristic", "random", Diarist]
    assert diaries(kinds, "python", rules) == diaries(kinds, "compiled", rules)


def test_a_card_that_the_tables_cannot_hold_stays_on_the_python_engine():
    class Brave(Card):
        def can_follow(self, top, effect=None):
            return bool(effect and effect.draw > 6) or super().can_follow(top, effect)

    rules = Rules(cards={"7": Brave})
    with pytest.raises(karty.KartyError, match="Brave has a can_follow that depends on more"):
        run(["random"] * 2, "compiled", rules)
    assert run(["random"] * 2, "auto", rules, games=1500).engine == "python"


def test_a_card_that_tells_jokers_apart_is_not_compiled():
    class Picky(Card):
        def can_follow(self, c):
            return c.is_joker

    with pytest.raises(karty.KartyError, match="Picky has a can_follow that treats a joker"):
        run(["random"] * 2, "compiled", Rules(cards={"7": Picky}, jokers=1))


def test_the_expert_plays_the_same():
    players = ["expert:30", "heuristic", "random"]
    assert run(players, "compiled").tally == run(players, "python").tally


def test_nothing_plays_as_its_parent():
    class Passer(HeuristicStrategy):
        def best_move(self, cards, effect, top):
            return []

        def play_drawn(self, card, effect, top):
            return False

    patched = RandomStrategy()
    patched.best_move, patched.play_drawn = Passer().best_move, Passer().play_drawn
    for passer in (Passer, patched):
        assert run([passer, "heuristic"], "compiled", games=20).players[0].wins == 0


def test_a_frozen_strategy_can_copy_itself_with_its_view():
    twins = []

    @dataclass(frozen=True)
    class Cloner(Strategy):
        def best_move(self, cards, effect, top):
            twins.append((copy.copy(self), copy.deepcopy(self), cards.copy()))
            return legal_cards(cards, effect, top)[:1]

    cloner = Cloner()
    run([cloner, "random"], "compiled")
    assert list(vars(cloner)) == ["view"]
    assert all(list(one.view.hand) == list(other.view.hand) == cards for one, other, cards in twins)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("stand_in", [RandomStrategy(), ExpertStrategy(20)], ids=repr)
def test_a_turn_that_is_handed_over_is_played_whole(engine, stand_in, tmp_path):
    def moves(player):
        run([player, "heuristic"], engine, {"jokers": 2}, record=tmp_path / "games")
        return re.findall(r'"action": "(.*?)"', (tmp_path / "games").read_text())

    assert moves(answering(lambda cards, effect, top: stand_in)) == moves(stand_in)


def test_handing_a_turn_to_oneself_is_named():
    class Undecided(Strategy):
        def best_move(self, cards, effect, top):
            return self

    with pytest.raises(karty.StrategyError, match="without end"):
        run([Undecided, "random"], "compiled")
