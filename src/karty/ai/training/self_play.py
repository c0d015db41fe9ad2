"""This module plays training games, in which the network samples its actions, and records them."""

import numpy as np

from karty.ai.network import afterstate, features, scoring
from karty.ai.network.features import HAND_FEATURES, amount, flag
from karty.compiled.jit import Array, Record, entry_point, inlined, inner
from karty.compiled.makao.game import flow, places
from karty.compiled.makao.game.board import count_among, is_stock_empty
from karty.compiled.makao.game.layout import FACE_COUNT, MOST_SEATS, NO_ACTION
from karty.compiled.makao.seats import table
from karty.compiled.makao.seats.heuristic import whole_ranks
from karty.compiled.memory import write_tuple
from karty.compiled.streams import Key, advanced, game_key, scaled

MOST_RIVALS = 14
_MATCHUP_FEATURES = 11
"""The number of features that say how the two hands match up."""
_FIRST_RIVAL_FLAG = scoring.FEATURES + HAND_FEATURES + _MATCHUP_FEATURES
CRITIC_INPUT_SIZE = _FIRST_RIVAL_FLAG + MOST_RIVALS
"""The number of the critic's inputs: the position, the next rival's hand, and which rival plays."""
NO_DECISION = -1

DECISION = np.dtype(
    [
        *[(name, np.int32) for name in ("first_row", "rows", "chosen")],
        ("next", np.int32),  # the same seat's next decision in the game
        ("turn", np.int32),  # the number of turns that had been played
        ("deadlock_key", np.int64),  # the `_deadlock_key` of the position
        ("rounds", np.float32),  # the rounds of the table until the next decision, or the win
        ("log_probability", np.float32),  # the log-probability of the chosen action
        ("chance", np.float32),  # the network's own estimate of its chance to win
        ("reward", np.float32),  # 1 for the winner's last decision, and otherwise 0
        ("is_self_play", np.int32),  # whether the network plays every seat
    ]
)
"""The record of one decision by the network.

Its legal actions have `rows` rows of features, from `first_row` on. `chosen` is the index of the
chosen action among them.
"""
GAME_SETUP = np.dtype(
    [
        ("rules", np.int64),  # the index of the game's rules in `rule_books`
        ("seat", np.int64),  # the network's seat
        ("rival", np.int64),  # the index in `rivals` of the player in all the other seats
    ]
)
"""The record of who plays one training game, and under which rules."""

_RANDOM_RESOLUTION = 2**30
"""The number of equally likely values that the random draw for an action can take."""


@entry_point
def play(
    tables: Array,
    networks: Array,
    rule_books: Array,
    rivals: Array,
    setups: Array,
    seed: Key,
    decisions: Array,
    rows: Array,
    critic_inputs: Array,
    last_decisions: Array,
) -> tuple[int, int]:
    """Play a training game for each of `setups`, stopping early if the output arrays fill up.

    `rivals` holds a `table.SEAT` for each rival. Each of the network's choices is recorded in
    `decisions`, with its actions' features in `rows` and the critic's input in `critic_inputs`.
    `last_decisions` is working memory. Return the number of finished games and the number of
    decisions in them.
    """
    seated, network = tables[0], networks[0]
    game = seated.game
    game.keeps_knowledge = True
    count = row_count = 0
    for number in range(len(setups)):
        setup, count_before = setups[number], count
        rules = rule_books[setup.rules]
        for seat in range(rules.seats):
            seated.seats[seat], last_decisions[seat] = rivals[setup.rival], NO_DECISION
        seated.seats[setup.seat].holder = table.OUTSIDE
        flow.deal(game, rules, game_key(seed, number))
        action = NO_ACTION
        while True:
            stop, action = table.play_until_question(seated, rules, action), NO_ACTION
            if stop == table.GAME_OVER:
                break
            if stop == table.PAUSED:
                continue
            scoring.list_actions(network, game.seen, rules)
            action = network.actions[0]
            if network.count == 1:
                continue
            if count == len(decisions) or row_count + network.count > len(rows):
                return number, count_before
            if last_decisions[game.seen.seat] != NO_DECISION:
                _skip_deadlock(game, rules, decisions[last_decisions[game.seen.seat]])
            action = _sample_action(game, rules, network, decisions[count], rows, row_count)
            decisions[count].is_self_play = rivals[setup.rival].holder == table.OUTSIDE
            _write_critic_input(critic_inputs[count], game, rules, network)
            critic_inputs[count, _FIRST_RIVAL_FLAG + setup.rival] = features.UNIT
            if last_decisions[game.seen.seat] != NO_DECISION:
                _conclude(decisions[last_decisions[game.seen.seat]], game, rules, count, 0)
            last_decisions[game.seen.seat] = count
            count, row_count = count + 1, row_count + network.count
        winner = places.winner(game.seen, rules)
        if winner != places.NOBODY and last_decisions[winner] != NO_DECISION:
            _conclude(decisions[last_decisions[winner]], game, rules, NO_DECISION, 1)
    return len(setups), count


@inlined
def _skip_deadlock(game: Record, rules: Record, last_decision: Record) -> None:
    """Jump to the game's last turns if nothing has changed since the seat's last decision.

    A trained network would go on passing until then. The jump charges all those turns to one pass,
    whose cost would otherwise be spread too thinly to be learnt.
    """
    key = _deadlock_key(game)
    if key and key == last_decision.deadlock_key:
        game.seen.turns = max(game.seen.turns, rules.max_turns - features.LAST_TURNS)


@inlined
def _deadlock_key(game: Record) -> int:
    """Return one number for the hand and the top card, or 0 if a pass would change anything.

    The hand's set of cards fills the low bits, and the top card's code stands above them.
    """
    seen = game.seen
    can_draw = not is_stock_empty(game) or seen.known.pile_size > 1
    is_pending = seen.draw or seen.wait or seen.demand_turns
    return 0 if can_draw or is_pending else int(seen.hand | np.int64(seen.top) << FACE_COUNT)


@inlined
def _conclude(decision: Record, game: Record, rules: Record, later: int, reward: int) -> None:
    """Record what a decision has led to by now: the same seat's decision `later`, or a reward."""
    decision.next, decision.reward = later, reward
    decision.rounds = (game.seen.turns - decision.turn) / rules.seats


@inner
def _sample_action(
    game: Record, rules: Record, network: Record, decision: Record, rows: Array, first_row: int
) -> int:
    """Sample one of the listed actions from the softmax of the network's scores, and return it.

    The choice is recorded in `decision`, and all the actions' features in `rows`, from `first_row`.
    """
    best, total = scoring.score_actions(network, game.seen, rules), 0.0
    for place in range(network.count):
        total += _softmax_weight(network, place, best)
        for feature in range(scoring.FEATURES):
            rows[first_row + place, feature] = network.rows[place, feature]
    memory = game.memories[game.seen.seat]
    memory.rng = advanced(memory.rng)
    chosen, left = 0, total * scaled(memory.rng, _RANDOM_RESOLUTION) / _RANDOM_RESOLUTION
    while chosen + 1 < network.count and left >= _softmax_weight(network, chosen, best):
        left -= _softmax_weight(network, chosen, best)
        chosen += 1
    decision.first_row, decision.rows, decision.chosen = first_row, network.count, chosen
    decision.log_probability = np.log(_softmax_weight(network, chosen, best) / total)
    logit = network.outputs[chosen, scoring.CHANCE] / scoring.OUTPUT_UNIT
    decision.chance, decision.turn = 1 / (1 + np.exp(-logit)), game.seen.turns
    decision.deadlock_key = _deadlock_key(game)
    _conclude(decision, game, rules, NO_DECISION, 0)
    return int(network.actions[chosen])


@inlined
def _softmax_weight(network: Record, place: int, best: int) -> float:
    """Return the probability of the action at index `place` relative to that of the best action."""
    behind = network.outputs[place, scoring.SCORE] - network.outputs[best, scoring.SCORE]
    return float(np.exp(behind / scoring.OUTPUT_UNIT))


@inner
def _write_critic_input(row: Array, game: Record, rules: Record, network: Record) -> None:
    """Write into `row` the critic's input for the current position.

    It has the position's features, the next rival's hidden hand, and how the two hands match up.
    """
    seen, after = game.seen, network.after
    for feature in range(features.PASS_FEATURE):
        row[feature] = network.rows[0, feature]
    afterstate.predict(after, seen, rules, NO_ACTION)
    features.describe_action(row, seen, rules, after, NO_ACTION)
    rival = rules.seat_at[MOST_SEATS + seen.seat + seen.direction]
    hand, doubles, jokers = game.hands[rival], game.doubles[rival], game.jokers[rival]
    features.describe_hand(row, scoring.FEATURES, rules, hand, doubles, jokers)
    theirs = afterstate.answered_by(rules, hand, jokers)
    ours = afterstate.answered_by(rules, seen.hand, seen.jokers)
    fitting = count_among(hand, doubles, rules.fits[0, seen.top])
    matchup = (
        flag(fitting > 0),
        amount(fitting, 4),
        flag(seen.playable & ~theirs != 0),
        flag(seen.playable & ~theirs & rules.battle_cards != 0),
        amount(count_among(seen.hand, seen.doubles, ~theirs), 5),
        amount(count_among(seen.hand, seen.doubles, ~theirs & rules.battle_cards), 3),
        amount(count_among(hand, doubles, ~ours), 5),
        amount(count_among(hand, doubles, ~ours & rules.battle_cards), 3),
        flag(theirs >> seen.top & 1 != 0),
        flag(seen.hand & rules.ordinary_cards & ~whole_ranks(hand) != 0),
        flag(hand & rules.ordinary_cards & ~whole_ranks(seen.hand) != 0),
    )
    write_tuple(row, scoring.FEATURES + HAND_FEATURES, matchup)
