"""This module is the compiled counterpart of `karty.makao.engine.flow`, which explains the rules.

Each step ends by writing to `game.seen` the hand of the seat on turn and the cards that it may
play. A step that can end the turn returns the seat from which play passes on, or `_GOES_ON` if
there is no turn to pass on yet.
"""

import numpy as np

from karty.compiled.branches import rarely
from karty.compiled.jit import Record, inlined, inner, pasted
from karty.compiled.makao.game import board, knowledge, trace
from karty.compiled.makao.game.layout import (
    DEMAND,
    DRAWN,
    END,
    FIRST_ASK,
    FIRST_NAMED_JOKER,
    FIRST_SUIT,
    FURTHER,
    JOKER,
    MOST_SEATS,
    NO_CARD,
    OVER,
    PASS,
    PENALTY,
    START,
    WAIT,
)
from karty.compiled.streams import Key, derive
from karty.core.streams import DEALING, FIRST_SEAT

_GOES_ON = -1
"""The value that a step returns instead of a seat, if the turn is not to be passed on."""


@inner
def deal(game: Record, rules: Record, key: Key) -> None:
    """Deal a new game whose random streams come from this key, and start its first turn."""
    seen = game.seen
    game.dealing = derive(key, DEALING)
    for seat in range(rules.seats):
        game.memories[seat].rng = derive(key, FIRST_SEAT + seat)
        seen.waits[seat] = seen.finished[seat] = 0
    board.deal(game, rules)
    seen.draw = seen.wait = seen.skip = seen.rank = seen.suit = seen.demand_turns = 0
    seen.out = seen.turns = game.decisions = game.is_at_limit = 0
    seen.whos_next = seen.direction = 1
    seen.last_player = rules.seats - 1
    if rules.first_card_acts:
        _take_effect(game, rules, seen.top)
    _hand_on(game, rules, seen.last_player)


@pasted
def apply(game: Record, rules: Record, action: int) -> None:
    """Take a legal action for the seat on turn, and pass the turn on if the action ends it."""
    game.decisions += 1
    if action < FIRST_ASK:
        as_joker = action >= FIRST_NAMED_JOKER
        seat = _play(game, rules, action - FIRST_NAMED_JOKER * as_joker, as_joker)
    elif action == PASS:
        seat = _pass(game, rules)
    elif action == END:
        seat = _keep_drawn(game, rules) if game.seen.phase == DRAWN else _close_cards(game, rules)
    else:
        seat = _ask(game, rules, action - FIRST_ASK)
    if seat != _GOES_ON:
        _end_turn(game, rules, seat)


@inlined
def may_stop(rules: Record, played: int) -> bool:
    """Return whether a move may end after `played` cards. The no-pairs rule forbids two."""
    return not (rules.no_pairs and played == 2)


@inlined
def fitting(seen: Record, rules: Record) -> int:
    """Return the set of cards that may open a turn, given the top card and the pending effect."""
    demand = seen.rank if seen.rank else seen.suit
    situation = WAIT if seen.wait else PENALTY if seen.draw else demand
    cards: int = rules.fits[np.uint64(situation), seen.top]
    return cards


@inlined
def _play(game: Record, rules: Record, card: int, as_joker: bool) -> int:
    """Play a card, or a joker named as it. Return the seat whose turn is over, or `_GOES_ON`."""
    seen = game.seen
    seat = seen.last_player = seen.seat
    board.play(game, seat, card, as_joker)
    seen.played += 1
    _take_effect(game, rules, seen.top)
    if rarely(not seen.sizes[seat]) and _go_out(game, rules):
        return _GOES_ON
    further = rules.joins[int(seen.rank != 0), seen.top]
    _offer(game, further)
    if (seen.playable | seen.joker_names) and seen.drawn == NO_CARD:
        joiners = board.count_among(seen.hand, seen.doubles, further) + seen.jokers
        if may_stop(rules, seen.played + 1) or joiners > 1:
            seen.phase = FURTHER
            return _GOES_ON
    return _close_cards(game, rules)


@inlined
def _take_effect(game: Record, rules: Record, card: int) -> None:
    """Combine this card's effect with the effect that is pending."""
    seen = game.seen
    seen.suit = 0
    if rarely(rules.cancels[card]):
        seen.draw = seen.wait = 0
    seen.draw += rules.draw[card]
    seen.wait += rules.wait[card]
    seen.whos_next = 1
    if rarely(rules.rare_cards >> card & 1):
        _take_rare_effect(game, rules, card)


@inlined
def _take_rare_effect(game: Record, rules: Record, card: int) -> None:
    """Apply a card's skip, change of direction, fixed demand, or wait that replaces another.

    This is separate from `_take_effect`, so that games without such cards are not slowed down.
    """
    seen = game.seen
    seen.skip += rules.skip[card]
    seen.whos_next = rules.whos_next[card]
    if rules.wait[card] and not rules.waits_add:
        seen.wait = rules.wait[card]
    if rules.reverses[card]:
        seen.direction = -seen.direction
        trace.note_seat(game, trace.REVERSE, trace.NO_SEAT)
    if rules.rank[card] or rules.suit[card]:
        seen.rank, seen.suit = rules.rank[card], rules.suit[card]
        _start_demand(seen, rules)


@inlined
def _go_out(game: Record, rules: Record) -> bool:
    """Record that the seat on turn has no cards left, and return whether that ends the game."""
    seen = game.seen
    seen.out += 1
    seen.finished[seen.seat] = seen.out
    trace.note_seat(game, trace.OUT, seen.seat)
    if abs(seen.whos_next) != 1:
        seen.whos_next = 1
    if rules.play_on and seen.out < rules.seats - 1:
        return False
    seen.turns += 1
    seen.phase = OVER
    return True


@inlined
def _close_cards(game: Record, rules: Record) -> int:
    """Finish playing cards, and return the seat whose turn is over.

    If the top card makes a demand, ask for that demand first and return `_GOES_ON`.
    """
    seen = game.seen
    if rules.demands[seen.top]:
        seen.phase, seen.drawn = DEMAND, NO_CARD
        return _GOES_ON
    return int(seen.seat)


@inlined
def _ask(game: Record, rules: Record, demand: int) -> int:
    """Make this demand for the seat on turn, and return that seat, whose turn is then over."""
    seen = game.seen
    trace.note(game, trace.ASK, seen.seat, NO_CARD, 0, demand)
    seen.rank = demand * (demand < FIRST_SUIT)
    seen.suit = demand - seen.rank
    _start_demand(seen, rules)
    return int(seen.seat)


@inlined
def _pass(game: Record, rules: Record) -> int:
    """Pass for the seat on turn, which takes the pending wait or else draws a card.

    Return the seat from which play passes on, or `_GOES_ON` if the seat may still play or draw.
    """
    seen = game.seen
    seat: int = seen.seat
    if rarely(game.keeps_knowledge):
        knowledge.learn_pass(seen, rules, seat, fitting(seen, rules))
    if rarely(seen.wait):
        _take_wait(game, seat, trace.top_code(seen))
        seen.waits[seat] -= 1
        return seat
    demand = seen.rank if seen.rank else seen.suit
    trace.note(game, trace.PASS, seat, trace.top_code(seen), seen.draw, demand)
    card = board.draw_one(game, rules, seat, True)
    if card != NO_CARD and (rules.first_card_saves if seen.draw else rules.play_drawn):
        fits = fitting(seen, rules)
        _offer(game, fits)
        if rules.draw_limit > 1 and not seen.draw:
            return _count_draw(game, rules)
        seen.playable = fits & 1 << card
        seen.joker_names = fits if card == JOKER else 0
        if seen.playable | seen.joker_names:
            seen.phase, seen.drawn = DRAWN, card
            return _GOES_ON
    return _keep_drawn(game, rules)


@inlined
def _count_draw(game: Record, rules: Record) -> int:
    """Count one drawn card, under rules that allow several draws in a turn.

    Return `_GOES_ON` if the seat may draw again or play, or else the seat whose turn is over.
    """
    seen = game.seen
    seen.draws += 1
    if seen.draws < rules.draw_limit and board.can_draw(game, rules):
        return _GOES_ON
    if seen.playable | seen.joker_names:
        seen.phase = DRAWN
        return _GOES_ON
    return _keep_drawn(game, rules)


@inlined
def _keep_drawn(game: Record, rules: Record) -> int:
    """Keep the drawn card and draw the rest of any penalty. Return the seat to pass on from."""
    seen = game.seen
    if seen.draw:
        return _pay(game, rules, seen.seat, seen.draw - 1)
    seen.whos_next = 1
    return int(seen.seat)


@inlined
def _pay(game: Record, rules: Record, seat: int, cards: int) -> int:
    """Have `seat` draw `cards` cards to settle the penalty. Return the seat to pass on from."""
    seen = game.seen
    board.draw(game, rules, seat, cards)
    resumes = rules.resumes and seen.whos_next < 0
    seen.draw, seen.whos_next = 0, 1
    return seen.last_player if resumes else seat


@inlined
def _take_wait(game: Record, seat: int, passed_on: int) -> None:
    """Add the pending wait to the turns that this seat must miss.

    `passed_on` is for the trace. It is the top card on which the seat passed, or `NO_CARD`.
    """
    seen = game.seen
    trace.note(game, trace.WAIT, seat, passed_on, seen.wait, 0)
    seen.waits[seat] += seen.wait
    seen.wait, seen.whos_next = 0, 1


@inlined
def _end_turn(game: Record, rules: Record, seat: int) -> None:
    """End the turn and pass play on from this seat, or end the game at the limit of turns."""
    seen = game.seen
    seen.turns += 1
    if rarely(seen.turns >= rules.max_turns):
        trace.note_seat(game, trace.TIME_UP, trace.NO_SEAT)
        seen.phase, game.is_at_limit = OVER, True
        return
    board.restock(game, rules)
    _age_demand(seen)
    _hand_on(game, rules, seat)


@inlined
def _hand_on(game: Record, rules: Record, seat: int) -> None:
    """Give the turn to the next seat after this one that can move."""
    seen = game.seen
    seat = _neighbour(seen, rules, seat)
    while rarely(seen.skip | seen.waits[seat] | seen.finished[seat]):
        seat = _neighbour(seen, rules, _pass_over(game, rules, seat))
    seen.seat, seen.phase, seen.played, seen.drawn, seen.draws = seat, START, 0, NO_CARD, 0
    _offer(game, fitting(seen, rules))


@inlined
def _pass_over(game: Record, rules: Record, seat: int) -> int:
    """Pass over a seat that waits, is skipped or has finished. Return the seat to pass on from.

    The rules may make a seat that misses its turn take the pending penalty or wait.
    """
    seen, goes_on_from = game.seen, seat
    if seen.waits[seat] or not seen.finished[seat]:
        if rules.hits_waiting:
            if seen.draw:
                goes_on_from = _pay(game, rules, seat, seen.draw)
            if seen.wait:
                _take_wait(game, seat, NO_CARD)
        if seen.skip:
            seen.skip -= 1
        else:
            seen.waits[seat] -= 1
        trace.note_seat(game, trace.SKIP, seat)
        if seen.whos_next < 0 and not (seen.draw or seen.wait):
            seen.whos_next = 1
    if seen.rank and rules.jack_lasts_round:
        _age_demand(seen)
    return goes_on_from


@inlined
def _offer(game: Record, cards: int) -> None:
    """Write to `game.seen` the hand of the seat on turn, and which of `cards` it can play."""
    seen = game.seen
    seat = seen.seat
    seen.hand, seen.doubles, seen.jokers = game.hands[seat], game.doubles[seat], game.jokers[seat]
    seen.playable = seen.hand & cards
    seen.joker_names = cards if seen.jokers else 0


@inlined
def _neighbour(seen: Record, rules: Record, seat: int) -> int:
    """Return the seat that follows this one, given the direction of play and `whos_next`."""
    place = MOST_SEATS + seat + seen.whos_next * seen.direction
    return rules.seat_at[np.uint64(place)] + 0  # type: ignore[no-any-return]


@inlined
def _start_demand(seen: Record, rules: Record) -> None:
    """Set how many turns a new demand lasts, or 0 if there is none or it lasts until covered.

    The count includes the current turn, whose end takes one off.
    """
    if seen.rank:
        life = rules.seats if rules.jack_lasts_round else 1
    else:
        life = rules.ace_lasts_next * (seen.suit != 0)
    seen.demand_turns = life + (life > 0)


@inlined
def _age_demand(seen: Record) -> None:
    """Take one turn off the current demand, and lift the demand if that was its last turn."""
    if seen.demand_turns:
        seen.demand_turns -= 1
        if not seen.demand_turns:
            seen.rank = seen.suit = 0
