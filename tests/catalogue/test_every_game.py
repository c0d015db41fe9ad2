"""What must hold in any game under any options, checked at each step of random play."""

import copy
import random
from collections import Counter, deque

import pytest

from karty import KartyError
from karty.bots.specs import read_player
from karty.catalogue import GAMES
from karty.core.match import Shuffle
from karty.core.streams import GameStreams, Stream
from karty.makao import Deck, State
from karty.makao.engine.actions import TURN_ACTIONS
from tests.makao.tables import random_table

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def random_match(game, seed):
    if game.name == "makao":
        rules, seats = random_table(seed)
    elif game.area == "makao":
        rules, seats = game.rules.changed({"max_turns": 60}), game.seats[seed % len(game.seats)]
    else:
        rng = random.Random(seed)
        switches = [option.name for option in game.rules.options() if not option.bounds]
        changes = {name: rng.random() < 0.5 for name in switches} | {"ace": rng.choice([1, 11])}
        rules, seats = game.rules.changed(changes), rng.choice([1, 2, 3, 6, 30])
    return rules, seats, game.start(rules, seats, GameStreams(seed).dealing())


def all_cards(match):
    if isinstance(match, State):
        rest = [*match.stock, *[card.held for card in match.pile]]
    else:
        rest = list(match._dealer.deck)
    return Counter([*rest, *[card for hand in match.hands for card in hand]])


def with_hidden_cards_shuffled(match, seat, rng):
    twin = match.copy()
    if isinstance(match, State):
        board = twin._flow.board
        places = [hand for other, hand in enumerate(board.hands) if other != seat]
        places.append(stock := list(board.stock))
        hidden = [card for place in places for card in place]
        rng.shuffle(hidden)
        for place in places:
            place[:] = [hidden.pop() for _ in place]
        board.stock = deque(stock)
    else:
        dealer = twin._dealer
        undealt = list(dealer.deck)
        dealer._cards = dealer._cards[: dealer._dealt] + rng.sample(undealt, len(undealt))
        if not match.rules.open_cards and not match.is_over:
            twin._finished_hands = tuple(
                hand if other == seat else () for other, hand in enumerate(twin._finished_hands)
            )
    return twin


@each_game
@pytest.mark.parametrize("seed", range(25))
def test_random_play(game, seed):
    _, seats, match = random_match(game, seed)
    rng, stream = random.Random(seed), Stream(0)
    deck = Counter(next(entry.cards for entry in match.log if isinstance(entry, Shuffle)))
    for _ in range(2000):
        assert all_cards(match) == deck
        if match.is_over:
            break
        seat = rng.randrange(seats)
        shuffled = with_hidden_cards_shuffled(match, seat, rng)
        assert shuffled.view(seat, stream) == match.view(seat, stream)

        legal = match.legal_actions()
        assert legal == match.view(match.seat).legal_actions() != []
        before = (match.hands, list(match.log), match.view(match.seat, stream))
        action, twin = rng.choice(legal), match.copy()
        twin.apply(action)
        assert (match.hands, list(match.log), match.view(match.seat, stream)) == before
        match.apply(action)
        assert (match.hands, match.log) == (twin.hands, twin.log)
    assert match.is_over
    assert match.legal_actions() == []
    assert min(match.outcome().places) == 1


@pytest.mark.parametrize("seed", range(10))
def test_makao_takes_the_legal_actions_and_no_other(seed):
    rules, seats, state = random_match(GAMES[0], seed)
    rng = random.Random(seed)
    assert all_cards(state).keys() == set(Deck.generate(rules))
    for _ in range(40):
        if state.is_over:
            break
        legal = state.legal_actions()
        for action in TURN_ACTIONS:
            if action in legal:
                state.copy().apply(action)
            else:
                with pytest.raises(KartyError):
                    state.apply(action)
        state.apply(rng.choice(legal))
    assert len(state.hands) == seats


@pytest.mark.parametrize(
    ("game", "name"),
    [
        (game, f"{each.name}:17" if each.argument else each.name)
        for game in GAMES
        for each in game.built_ins
        if not each.interactive
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_every_built_in_player_keeps_the_contract(game, name):
    """It has a description, plays legally, and answers the same view and stream the same way."""
    strategy = read_player(game, name).make(game)
    assert type(strategy).__doc__
    for seed in range(6 if game.area == "makao" else 1):
        _, _, match = random_match(game, seed)
        agent, rng = game.agent(strategy), Stream(seed)
        agent.start_game()
        while not match.is_over:
            again = game.agent(copy.copy(strategy)).decide(match.view(match.seat, copy.copy(rng)))
            move = agent.decide(match.view(match.seat, rng))
            assert list(move) == list(again)
            match.apply_move(move)
