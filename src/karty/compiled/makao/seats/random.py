"""The compiled twin of `RandomStrategy`, and of `AnyActionStrategy`, which `may_pass`."""

from karty.compiled import bits
from karty.compiled.jit import Record, inlined
from karty.compiled.makao.game.flow import may_stop
from karty.compiled.makao.game.layout import DEMAND, END, FIRST_ASK, FIRST_NAMED_JOKER, PASS, START
from karty.compiled.streams import advanced, scaled


@inlined
def choose(seen: Record, rules: Record, memory: Record, may_pass: bool) -> int:
    if seen.phase == DEMAND:
        demands = rules.demands[seen.top]
        return FIRST_ASK + bits.member(demands, _below(memory, bits.count(demands)))
    cards, names = bits.count(seen.playable), bits.count(seen.joker_names)
    if not cards + names:
        return PASS
    may_decline = ((seen.phase != START) | may_pass) & may_stop(rules, seen.played)
    place = _below(memory, cards + names + may_decline)
    if place < cards:
        return bits.member(seen.playable, place)
    if place < cards + names:
        return FIRST_NAMED_JOKER + bits.member(seen.joker_names, place - cards)
    return PASS if seen.phase == START else END


@inlined
def _below(memory: Record, bound: int) -> int:
    memory.rng = advanced(memory.rng)
    return scaled(memory.rng, bound)
