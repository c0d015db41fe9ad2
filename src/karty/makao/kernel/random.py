"""The compiled twin of `RandomStrategy`."""

from karty.core.kernel import bits
from karty.core.kernel.jit import Record, inlined
from karty.core.kernel.streams import below
from karty.makao.kernel.flow import may_stop
from karty.makao.kernel.layout import DEMAND, END, FIRST_ASK, FIRST_NAMED_JOKER, PASS, START


@inlined
def choose(game: Record, rules: Record) -> int:
    if game.phase == DEMAND:
        demands = rules.demands[game.top]
        return FIRST_ASK + bits.member(demands, below(game.rngs, game.seat, bits.count(demands)))
    cards, names = bits.count(game.playable), bits.count(game.joker_names)
    choices = cards + names + ((game.phase != START) & may_stop(rules, game.played))
    if not choices:
        return PASS
    place = below(game.rngs, game.seat, choices)
    if place < cards:
        return bits.member(game.playable, place)
    if place < cards + names:
        return FIRST_NAMED_JOKER + bits.member(game.joker_names, place - cards)
    return END
