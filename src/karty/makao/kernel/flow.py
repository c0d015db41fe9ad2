"""The flow of a turn: the compiled twin of `karty.makao.engine.flow`, which explains the rules.

Each step ends by working out what may be played next, and the players choose from that alone.
"""

from karty.core.kernel.jit import Record, inlined, inner
from karty.makao.kernel import board
from karty.makao.kernel.layout import (
    DEMAND,
    DRAWN,
    END,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    FIRST_SUIT,
    FURTHER,
    JOKER,
    OVER,
    PASS,
    PENALTY,
    START,
    WAIT,
)

_GOES_ON = -1
"""What a step returns in place of a seat to pass the turn on from, if the turn is not over."""


@inlined
def deal(game: Record, rules: Record) -> None:
    board.deal(game, rules)
    for seat in range(rules.seats):
        game.waits[seat] = game.finished[seat] = 0
    game.draw = game.wait = game.demand = game.demand_turns = 0
    game.out = game.turns = game.decisions = 0
    game.whos_next = 1
    _start_turn(game, rules, 0)


@inlined
def apply(game: Record, rules: Record, action: int) -> None:
    game.decisions += 1
    if action < FIRST_ASK:
        as_joker = action >= FIRST_NAMED_JOKER
        seat = _play(game, rules, action - FIRST_NAMED_JOKER * as_joker, as_joker)
    elif action == PASS:
        seat = _pass_turn(game, rules)
    elif action == END:
        seat = _keep_drawn(game, rules) if game.phase == DRAWN else _close_cards(game, rules)
    else:
        seat = _ask(game, rules, action - FIRST_ASK)
    if seat != _GOES_ON:
        _end_turn(game, rules, seat)


@inlined
def may_stop(rules: Record, played: int) -> bool:
    return not (rules.no_pairs and played == 2)


@inlined
def fitting(game: Record, rules: Record) -> int:
    """The cards that may open a turn now."""
    situation = WAIT if game.wait else PENALTY if game.draw else game.demand
    cards: int = rules.fits[situation, game.top]
    return cards


@inlined
def joining(game: Record, rules: Record, last: int) -> int:
    """The cards that may be added to `last`."""
    cards: int = rules.joins[int(_rank_is_demanded(game)), last]
    return cards


@inlined
def place_of(game: Record, rules: Record, seat: int) -> int:
    """1 is first, and equal hands share a place, as in `State.outcome`."""
    place = 1
    for other in range(rules.seats):
        place += _standing(game, rules, other) < _standing(game, rules, seat)
    return place


@inlined
def winner(game: Record, rules: Record) -> int:
    """The seat that is first alone in a game that is over; -1 if there is none."""
    if game.out == 1 and not rules.play_on:
        return int(game.seat)
    best, alone = 0, True
    for seat in range(1, rules.seats):
        ahead_by = _standing(game, rules, best) - _standing(game, rules, seat)
        if ahead_by >= 0:
            best, alone = seat, ahead_by > 0
    return best if alone else -1


@inlined
def _standing(game: Record, rules: Record, seat: int) -> int:
    key: int = game.finished[seat] - rules.seats if game.finished[seat] else game.sizes[seat]
    return key


@inlined
def _play(game: Record, rules: Record, card: int, as_joker: bool) -> int:
    seat = game.seat
    board.lay(game, seat, card, as_joker)
    game.demand *= game.demand < FIRST_SUIT
    if rules.cancels[card]:
        game.draw = game.wait = 0
    game.draw += rules.draw[card]
    game.wait += rules.wait[card]
    game.whos_next = rules.whos_next[card]
    game.last_player = seat
    game.played += 1
    if not game.sizes[seat]:
        game.out += 1
        game.finished[seat] = game.out
        if not rules.play_on or game.out == rules.seats - 1:
            game.turns += 1
            game.phase = OVER
            return _GOES_ON
    further = joining(game, rules, card)
    _offer(game, seat, further)
    if (game.playable | game.joker_names) and game.phase != DRAWN:
        held = board.count_among(game.hands[seat], game.doubles[seat], further)
        if may_stop(rules, game.played + 1) or held + game.jokers[seat] > 1:
            game.phase = FURTHER
            return _GOES_ON
    return _close_cards(game, rules)


@inlined
def _pass_turn(game: Record, rules: Record) -> int:
    seat: int = game.seat
    if game.wait:
        _take_wait(game, seat)
        game.waits[seat] -= 1
        return seat
    card = board.draw_one(game, rules, seat)
    if card >= 0 and (rules.first_card_saves if game.draw else rules.play_drawn):
        fits = fitting(game, rules)
        game.playable = fits & 1 << card
        game.joker_names = fits if card == JOKER else 0
        if game.playable | game.joker_names:
            game.phase = DRAWN
            return _GOES_ON
    return _keep_drawn(game, rules)


@inlined
def _ask(game: Record, rules: Record, demand: int) -> int:
    game.demand = demand
    if _rank_is_demanded(game):
        life = rules.seats if rules.jack_lasts_round else 1
    else:
        life = rules.ace_lasts_next * (demand != 0)
    game.demand_turns = life + (life > 0)
    return int(game.seat)


@inlined
def _close_cards(game: Record, rules: Record) -> int:
    if rules.demands[game.top]:
        game.phase = DEMAND
        return _GOES_ON
    return int(game.seat)


@inlined
def _keep_drawn(game: Record, rules: Record) -> int:
    if game.draw:
        return _pay(game, rules, game.seat, game.draw - 1)
    game.whos_next = 1
    return int(game.seat)


@inlined
def _pay(game: Record, rules: Record, seat: int, cards: int) -> int:
    board.draw(game, rules, seat, cards)
    resumes = rules.resumes and game.whos_next < 0
    game.draw, game.whos_next = 0, 1
    return game.last_player if resumes else seat


@inlined
def _take_wait(game: Record, seat: int) -> None:
    game.waits[seat] += game.wait
    game.wait, game.whos_next = 0, 1


@inlined
def _end_turn(game: Record, rules: Record, seat: int) -> None:
    game.turns += 1
    if game.turns >= rules.max_turns:
        game.phase = OVER
        return
    _age_demand(game)
    seat = _neighbour(game, rules, seat)
    while game.waits[seat] | game.finished[seat]:
        seat = _neighbour(game, rules, _skip(game, rules, seat))
    _start_turn(game, rules, seat)


@inner
def _skip(game: Record, rules: Record, seat: int) -> int:
    goes_on_after = seat
    if game.waits[seat]:
        if rules.hits_waiting:
            if game.draw:
                goes_on_after = _pay(game, rules, seat, game.draw)
            if game.wait:
                _take_wait(game, seat)
        game.waits[seat] -= 1
    if rules.jack_lasts_round and _rank_is_demanded(game):
        _age_demand(game)
    return goes_on_after


@inlined
def _start_turn(game: Record, rules: Record, seat: int) -> None:
    game.seat, game.phase, game.played = seat, START, 0
    _offer(game, seat, fitting(game, rules))


@inlined
def _offer(game: Record, seat: int, cards: int) -> None:
    game.playable = game.hands[seat] & cards
    game.joker_names = cards if game.jokers[seat] else 0


@inlined
def _neighbour(game: Record, rules: Record, seat: int) -> int:
    seat += game.whos_next
    return 0 if seat == rules.seats else rules.seats - 1 if seat < 0 else seat


@inlined
def _rank_is_demanded(game: Record) -> bool:
    return bool((game.demand > 0) & (game.demand < FIRST_SUIT))


@inlined
def _age_demand(game: Record) -> None:
    game.demand *= game.demand_turns != 1
    game.demand_turns -= game.demand_turns > 0
