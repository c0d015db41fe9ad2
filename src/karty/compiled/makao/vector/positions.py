"""This module copies a position from the Python engine to the kernel, and reads one back."""

from collections.abc import Iterator

from karty.compiled.jit import Record
from karty.compiled.makao.game.layout import FACE_COUNT, JOKER, NO_CARD
from karty.compiled.makao.runs.observing import observation_of
from karty.compiled.makao.runs.views import EFFECT_FIELDS, card_sets, effect_from
from karty.core.streams import Stream
from karty.makao.cards.card import Card
from karty.makao.cards.codes import NAMED_JOKERS
from karty.makao.cards.pack import Pack, pack_for
from karty.makao.engine.history import History
from karty.makao.engine.state import State
from karty.makao.engine.turn import Phase
from karty.makao.engine.view import View
from karty.makao.rules import Rules


def fill_game(game: Record, state: State) -> None:
    """Write this state into an empty `GAME` record, all but the players' random streams."""
    game["seen"], game["keeps_knowledge"] = observation_of(state.view(state.seat))[0], True
    for seat, hand in enumerate(state.hands):
        game["hands"][seat], game["doubles"][seat], game["jokers"][seat] = card_sets(hand)
    stock, shuffler = [card.code for card in state.stock], state.shuffler
    assert isinstance(shuffler, Stream)
    game["stock"][: len(stock)], game["stock_end"] = stock, len(stock)
    game["dealing"], game["decisions"] = shuffler.state, state.outcome().decisions
    game["memories"]["run_ends_on"] = NO_CARD


def position_in(seen: Record, rules: Rules, seats: int) -> View:
    """Return as much of the view as an `OBSERVATION` holds, which is enough to judge an action.

    It has no history, and the top card stands for each card that the seat has played in this turn.
    """
    pack, known = pack_for(rules), seen["known"]
    top = pack.by_code[seen["top"] + NAMED_JOKERS * seen["top_is_joker"]]
    sizes = tuple(seen["sizes"][:seats].tolist())
    return View(
        seat=int(seen["seat"]),
        hand=tuple(_cards(pack, seen["hand"], seen["doubles"], seen["jokers"])),
        top=top,
        effect=effect_from(*(int(seen[name]) for name in EFFECT_FIELDS)),
        hand_sizes=sizes,
        waits=tuple(seen["waits"][:seats].tolist()),
        stock_size=pack.size_for(seats) - sum(sizes) - int(known["pile_size"]),
        pile=(top,),
        past=History([]),
        rules=rules,
        rng=Stream(0),
        turn=int(seen["seat"]),
        phase=tuple(Phase)[seen["phase"]],
        played=(top,) * int(seen["played"]),
        drawn=None if seen["drawn"] == NO_CARD else pack.by_code[seen["drawn"]],
    )


def _cards(pack: Pack, once: int, twice: int, jokers: int) -> Iterator[Card]:
    """Yield the cards of a hand that is given as two bit sets and a number of jokers."""
    for code in range(FACE_COUNT):
        yield from [pack.by_code[code]] * int((once >> code & 1) + (twice >> code & 1))
    yield from [pack.by_code[JOKER]] * int(jokers)
