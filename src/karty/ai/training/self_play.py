"""Games in which the network tries its actions out, and what is kept of each decision."""

import numpy as np

from karty.ai.network import features, prospect, scoring
from karty.ai.network.features import HAND_FEATURES, amount, flag
from karty.compiled.jit import Array, Record, entry_point, inlined, inner
from karty.compiled.makao.game import flow, places
from karty.compiled.makao.game.board import count_among
from karty.compiled.makao.game.layout import MOST_SEATS, NO_ACTION
from karty.compiled.makao.seats import table
from karty.compiled.makao.seats.heuristic import whole_ranks
from karty.compiled.memory import write
from karty.compiled.streams import Key, advanced, game_key, scaled

SECRETS = scoring.FEATURES + HAND_FEATURES + 13
"""The critic is shown the position, and also who the next rival is and what it holds."""
AGAINST_ITSELF = SECRETS - 1
"""The secret that says whether the rivals are the network too."""
NO_DECISION = -1

DECISION = np.dtype(
    [
        *[(name, np.int32) for name in ("first_row", "rows", "chosen")],
        ("next", np.int32),  # the same seat's next decision in the game
        ("log_chance", np.float32),  # with which the chosen action was taken
        ("reward", np.float32),  # after a seat's last decision
    ]
)
SETTING = np.dtype(
    [
        ("rules", np.int64),  # the place among the rule books
        ("holders", np.int64, MOST_SEATS),  # the network's seats are `table.OUTSIDE`
        ("pays_at_limit", np.int64),  # whether the limit of turns is the rules' own
    ]
)
"""Who plays one game, and under which rules."""

_FINE = 2**30


@entry_point
def play(
    tables: Array,
    networks: Array,
    rule_books: Array,
    settings: Array,
    seed: Key,
    decisions: Array,
    rows: Array,
    secrets: Array,
    last: Array,
) -> tuple[int, int]:
    """Play games until the arrays are full; return how many games and decisions they hold."""
    seated, network = tables[0], networks[0]
    game = seated.game
    game.keeps_knowledge = True
    count = row_count = 0
    for number in range(len(settings)):
        setting, count_before = settings[number], count
        rules = rule_books[setting.rules]
        for seat in range(rules.seats):
            seated.seats[seat].holder, last[seat] = setting.holders[seat], NO_DECISION
        flow.deal(game, rules, game_key(seed, number))
        action = NO_ACTION
        while True:
            stop, action = table.play_on(seated, rules, action), NO_ACTION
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
            action = _try_out(game, rules, network, decisions[count], rows, row_count)
            _tell_critic(secrets[count], seated, rules, network)
            if last[game.seen.seat] != NO_DECISION:
                decisions[last[game.seen.seat]].next = count
            last[game.seen.seat] = count
            count, row_count = count + 1, row_count + network.count
        winner = places.winner(game.seen, rules)
        is_paid = winner != places.NOBODY and (setting.pays_at_limit or not game.is_at_limit)
        if is_paid and last[winner] != NO_DECISION:
            decisions[last[winner]].reward = 1
    return len(settings), count


@inner
def _try_out(
    game: Record, rules: Record, network: Record, decision: Record, rows: Array, first_row: int
) -> int:
    """Draw an action, the likelier the higher its score."""
    best, total = scoring.judge(network, game.seen, rules), 0.0
    for place in range(network.count):
        total += _odds(network, place, best)
        for feature in range(scoring.FEATURES):
            rows[first_row + place, feature] = network.rows[place, feature]
    memory = game.memories[game.seen.seat]
    memory.rng = advanced(memory.rng)
    chosen, left = 0, total * scaled(memory.rng, _FINE) / _FINE
    while chosen + 1 < network.count and left >= _odds(network, chosen, best):
        left -= _odds(network, chosen, best)
        chosen += 1
    decision.first_row, decision.rows, decision.chosen = first_row, network.count, chosen
    decision.log_chance = np.log(_odds(network, chosen, best) / total)
    decision.next, decision.reward = NO_DECISION, 0
    return int(network.actions[chosen])


@inlined
def _odds(network: Record, place: int, best: int) -> float:
    behind = network.outputs[place, scoring.SCORE] - network.outputs[best, scoring.SCORE]
    return float(np.exp(behind / scoring.OUTPUT_UNIT))


@inner
def _tell_critic(row: Array, seated: Record, rules: Record, network: Record) -> None:
    game, seen, after = seated.game, seated.game.seen, network.after
    for feature in range(features.PASS_FEATURE):
        row[feature] = network.rows[0, feature]
    prospect.foresee(after, seen, rules, NO_ACTION)
    features.describe_action(row, seen, rules, after, NO_ACTION)
    rival = rules.seat_at[MOST_SEATS + seen.seat + seen.direction]
    hand, doubles, jokers = game.hands[rival], game.doubles[rival], game.jokers[rival]
    features.describe_hand(row, scoring.FEATURES, rules, hand, doubles, jokers)
    theirs = prospect.answered_by(rules, hand, jokers)
    ours = prospect.answered_by(rules, seen.hand, seen.jokers)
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
        flag(seated.seats[rival].holder == table.RANDOM),
        flag(seated.seats[rival].holder == table.OUTSIDE),
    )
    write(row, scoring.FEATURES + HAND_FEATURES, matchup)
