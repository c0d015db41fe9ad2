"""This module converts a view into the kernel's observation, with what its history reveals."""

import numpy as np

from karty.compiled.jit import Array, entry_point
from karty.compiled.makao.game import flow, knowledge
from karty.compiled.makao.game.compile_rules import compile_rules
from karty.compiled.makao.game.layout import DEMANDS, OBSERVATION
from karty.compiled.makao.runs.views import card_sets, fill_observation
from karty.makao.cards.codes import NAMED_JOKERS
from karty.makao.engine.view import View, initial_hand_sizes

_PLAY, _PASS, _WAIT, _DRAW = range(4)
_KINDS = {"play": _PLAY, "pass": _PASS, "wait": _WAIT, "draw": _DRAW}


def observation_of(view: View) -> Array:
    """Return the view as an array of one `OBSERVATION`, just as the kernel would have built it."""
    observations, seats = np.zeros(1, OBSERVATION), len(view.hand_sizes)
    seen = observations[0]
    seen["sizes"][:seats] = initial_hand_sizes(view)
    _learn_from_events(observations, compile_rules(view.rules, seats), _informative_events(view))
    fill_observation(seen, view)
    known = seen["known"]
    known["pile"], known["pile_doubles"], known["pile_jokers"] = card_sets(view.pile)
    known["pile_size"] = len(view.pile)
    return observations


def _informative_events(view: View) -> Array:
    """Return the view's plays, passes and draws as rows of (kind, seat, card, count, demand).

    A wait is included only if the seat took it by passing.
    """
    rows = [
        (_KINDS[kind], seat, card.code if card else 0, count, DEMANDS.index(demand))
        for kind, seat, cards, count, demand, top in view.history
        if kind in _KINDS and (kind != "wait" or top)
        for card in [cards[0] if cards else top]
    ]
    return np.array(rows, np.int64).reshape(-1, 5)


@entry_point
def _learn_from_events(observations: Array, rules_array: Array, events: Array) -> None:
    """Replay rows from `_informative_events` to build up the knowledge in `observations[0]`.

    Only as much of each position is restored as the `knowledge` functions read.
    """
    seen, rules = observations[0], rules_array[0]
    knowledge.start(seen)
    for event in range(len(events)):
        kind, seat, code, count, demand = events[event]
        seen.top, seen.top_is_joker = code % NAMED_JOKERS, code >= NAMED_JOKERS
        if kind == _DRAW:
            seen.sizes[seat] += count
        elif kind == _PLAY:
            seen.sizes[seat] -= 1
            knowledge.learn_play(seen, seat)
        else:
            seen.draw, seen.wait = count * (kind == _PASS), count * (kind == _WAIT)
            seen.rank = demand  # `fitting` treats a demanded rank and suit alike.
            knowledge.learn_pass(seen, rules, seat, flow.fitting(seen, rules))
