"""This module is the compiled counterpart of `RandomStrategy` and `AnyActionStrategy`."""

from karty.compiled import bits
from karty.compiled.jit import Record, inlined
from karty.compiled.makao.game.flow import may_stop
from karty.compiled.makao.game.layout import DEMAND, END, FIRST_ASK, FIRST_NAMED_JOKER, PASS, START
from karty.compiled.streams import advanced, scaled


@inlined
def choose(seen: Record, rules: Record, memory: Record, may_pass: bool) -> int:
    """Return a random legal action for the seat on turn.

    Only with `may_pass`, as for `AnyActionStrategy`, may it pass although it has a card that fits.
    """
    if seen.phase == DEMAND:
        demands = rules.demands[seen.top]
        return FIRST_ASK + bits.nth_member(demands, _random_below(memory, bits.count(demands)))
    cards, names = bits.count(seen.playable), bits.count(seen.joker_names)
    if not cards + names:
        return PASS
    may_decline = ((seen.phase != START) | may_pass) & may_stop(rules, seen.played)
    place = _random_below(memory, cards + names + may_decline)
    if place < cards:
        return bits.nth_member(seen.playable, place)
    if place < cards + names:
        return FIRST_NAMED_JOKER + bits.nth_member(seen.joker_names, place - cards)
    return PASS if seen.phase == START else END


@inlined
def _random_below(memory: Record, bound: int) -> int:
    """Advance the player's random stream, and return its next number in `range(bound)`."""
    memory.rng = advanced(memory.rng)
    return scaled(memory.rng, bound)
