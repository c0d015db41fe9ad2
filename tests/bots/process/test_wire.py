import marshal

import pytest

from karty.bots.relays import PythonRelay, relay_for
from karty.catalogue import game_named
from karty.core.errors import IllegalMoveError, NotationError
from karty.core.streams import GameStreams, Stream
from karty.makao.engine.actions import SAYS, TURN_ACTIONS
from karty.makao.players.random import AnyActionStrategy

TABLES = [
    ("makao", {}, 2),
    ("makao", {"jokers": 3, "stairs": True, "play_on": True, "plain_kings_cancel": True}, 4),
    ("makao", {"hand_size": 10, "decks": 1, "five_cancels": True, "queen": "plain"}, 4),
    ("makao", {"multiple": "no-pairs", "functions": "9: reverse; 10: skip"}, 3),
    ("crazy-eights", {}, 3),
    ("mau-mau", {}, 3),
    ("prsi", {}, 2),
    ("oczko", {}, 3),
    ("blackjack", {"soft_aces": True}, 3),
]


@pytest.mark.parametrize(("name", "options", "seats"), TABLES)
def test_every_view_arrives_as_it_was_sent(name, options, seats):
    game = game_named(name)
    rules = game.rules.changed(options | ({"max_turns": 100} if name == "makao" else {}))
    for number in range(6):
        streams = GameStreams(1, number)
        match, rng = game.start(rules, seats, streams.dealing()), streams.seat(0)
        lines = [(game.wire(rules), game.wire(rules)) for _ in range(seats)]
        while not match.is_over:
            view, (sender, receiver) = match.view(match.seat, rng), lines[match.seat]
            arrived = receiver.decode(marshal.loads(marshal.dumps(sender.encode(view))), rng)
            assert arrived == view
            assert arrived.legal_actions() == match.legal_actions()
            match.apply(rng.choice(match.legal_actions()))
        assert repr(arrived) == repr(view)  # Equal cards may yet be of different classes.


def taken(relay, move):
    try:
        return relay.take(move)
    except (IllegalMoveError, NotationError):
        return "refused"


@pytest.mark.parametrize(("name", "options", "seats"), TABLES[:-2])
def test_the_kernel_asks_the_same_and_takes_no_move_that_python_refuses(name, options, seats):
    game, rng = game_named(name), Stream(1)
    rules, agent = game.rules.changed(options | {"max_turns": 60}), game.agent(AnyActionStrategy())
    python, kernel = PythonRelay(game, rules, seats), relay_for(game, rules, seats, compiled=True)
    for number in range(60):
        on_turn, wires = python.deal(3, number), [game.wire(rules) for _ in range(seats)]
        assert kernel.deal(3, number) == on_turn
        while on_turn is not None:
            question = marshal.loads(marshal.dumps(kernel.question()))
            assert question == python.question()
            view = wires[on_turn].decode(question, rng)
            move = usual = agent.decide(view)
            if number > 3 and rng.random() < 0.2:
                extra = rng.choice(
                    [rng.choice(TURN_ACTIONS), str(rng.choice(view.hand or "?")), SAYS[0]]
                )
                move = rng.choice([[extra], [*move, extra], [extra, *move], move[:-1]])
            on_turn = taken(kernel, " ".join(move))
            if on_turn == "refused":
                assert move != usual
                break
            assert taken(python, " ".join(move)) == on_turn
        else:
            assert (kernel.steps, kernel.outcome()) == (python.steps, python.outcome())
