"""Whatever a strategy does with the objects that it is given, both engines play the same games."""

import random

import pytest

import karty
from karty import twentyone
from karty.makao import Effect, StepwiseStrategy, Strategy, legal_cards
from tests.makao.tables import random_table


class Meddler(Strategy):
    """Keeps all that it is given, notes which objects it has met before, and spoils them."""

    def __init__(self, seed):
        self.rng, self.kept, self.met, self.notes = random.Random(seed), [], {}, []

    def meddle(self, *given):
        things = [*given, *(card for each in given if isinstance(each, list) for card in each)]
        if self.rng.random() < 0.5:
            view = self.view
            things += [view, view.effect, view.rng, view.rules, view.top, view.drawn]
            things += [*view.hand, *view.pile, *view.history[-6:]]
            things += [card for event in view.history[-6:] for card in event.cards]
            self.notes.append(view.key)
        self.notes.append([self.met.setdefault(id(each), len(self.met)) for each in things])
        self.kept += things
        for each in self.kept[-200:]:
            if isinstance(each, list):
                each.clear()
            elif isinstance(each, Effect):
                each.combine(Effect(draw=1, wait=1, whos_next=-1, suit="H"))

    def best_move(self, cards, effect, top):
        move = legal_cards(cards, effect, top)[-1:]
        if move and top.rules.multiple == "any":
            move += [card for card in cards if card.rank == move[0].rank and card is not move[0]]
        self.meddle(cards, effect, top)
        self.kept.append(move := move if self.rng.random() < 0.8 else [])
        return move


class MeddlesInEveryHook(Meddler):
    def ask_rank(self, cards):
        self.meddle(cards)

    def ask_suit(self, cards):
        self.meddle(cards)
        return "S"

    def play_drawn(self, card, effect, top):
        self.meddle(card, effect, top)
        return True

    def name_joker(self, choices):
        name = choices[0]
        self.meddle(choices)
        return name


class SetsHooksInMidGame(Meddler):
    def best_move(self, cards, effect, top):
        vars(self).pop("ask_suit", None)
        vars(self).pop("play_drawn", None)
        if len(cards) % 2:
            self.ask_suit, self.play_drawn = lambda cards: "C", lambda card, effect, top: False
        return super().best_move(cards, effect, top)


class HandsOverToAMeddler(Meddler):
    def best_move(self, cards, effect, top):
        self.meddle(cards, effect, top)
        helper = MeddlesInEveryHook(len(self.notes))
        self.notes.append(helper.notes)
        return helper


class StepwiseMeddler(StepwiseStrategy, Meddler):
    def choose(self, view):
        action = view.rng.choice(view.legal_actions())
        self.notes.append(view.key)
        self.meddle(view.effect, view.top)
        return action


KINDS = [Meddler, MeddlesInEveryHook, SetsHooksInMidGame, HandsOverToAMeddler, StepwiseMeddler]


def on_both_engines(game, make_players, rules, seed):
    for engine in ("python", "compiled"):
        players = make_players()
        result = karty.simulate(game, players, 4, seed, rules=rules, engine=engine, jobs=1)
        yield result.tally, [player.notes for player in players]


@pytest.mark.parametrize("seed", range(40))
def test_makao_under_random_rules(seed):
    rules, seats = random_table(seed)
    rules = rules.changed({"jokers": seed % 4, "max_turns": 100})

    def players():
        return [KINDS[(seed + seat) % len(KINDS)](seat) for seat in range(seats)]

    python, compiled = on_both_engines("makao", players, rules, seed)
    assert python == compiled


@pytest.mark.parametrize("seed", range(8))
def test_twentyone_under_random_rules(seed):
    class Keeper(twentyone.Player):
        def __init__(self):
            self.kept, self.met, self.notes = [], {}, []

        def wants_card(self, view):
            things = [view, view.rng, *view.hand, *view.unseen[:3]]
            things += [card for hand in view.earlier_hands for card in hand]
            self.kept += things
            self.notes += [
                view.key,
                [self.met.setdefault(id(each), len(self.met)) for each in things],
            ]
            return self.kept[1].random() + view.rng.random() < 1.4

    rules = {"open_cards": seed % 2 == 0, "soft_aces": seed % 3 == 0, "king": 1 + seed}
    python, compiled = on_both_engines(
        "oczko", lambda: [Keeper() for _ in range(1 + 3 * seed)], rules, seed
    )
    assert python == compiled
