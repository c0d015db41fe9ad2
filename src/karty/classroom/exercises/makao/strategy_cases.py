"""This module makes the trials of `RandomStrategy`, whose right answers are a matter of chance."""

from collections.abc import Iterator, Sequence
from random import Random

from karty.classroom.exercises.makao.effect_fields import EffectFields
from karty.classroom.exercises.makao.rule_book import RuleBook
from karty.classroom.exercises.makao.script import shown
from karty.classroom.exercises.makao.trials import CodeTrial, RandomTrial, cards_in
from karty.core.cards import SUITS
from karty.makao import Card, Effect, Rules, legal_cards
from karty.makao.cards.pack import pack_for
from karty.makao.engine.legality import may_stop

_POSITIONS, _TRIES_IN_A_POSITION = 300, 8
_TRIES = 3000
"""The number of choices that a test of frequencies counts."""
_NOTHING = EffectFields()
_MOVE = f"strategy.best_move({cards_in(0)}, effect, card[{{1}}])"


class StrategyCases:
    """`StrategyCases` makes the trials of the random strategy's moves and other choices."""

    def __init__(self, rules: Rules, book: RuleBook, seed: int) -> None:
        """Prepare trials under these rules. `seed` decides the positions."""
        self._rules, self._book, self._seed = rules, book, seed
        self._faces = pack_for(rules).faces

    def legal_moves(self) -> Iterator[CodeTrial]:
        """Yield trials in which each move must be legal, and a pass must be forced."""
        yield CodeTrial(
            "isinstance(RandomStrategy(), Strategy)", (), ["True"], rule=self._book.part("subclass")
        )
        rng = Random(self._seed)
        for _ in range(_POSITIONS):
            # A hand of few neighbouring ranks often allows several cards in one move.
            first = rng.randrange(len(self._faces) - 11)
            hand = rng.sample(self._faces[first : first + 12], rng.randint(1, 5))
            top = rng.choice([card for card in self._faces if card not in hand])
            effect = Effect(top.effect.draw, top.effect.wait)
            effect.demand(rng.choice(top.demands or [None]))
            moves = [shown(move) for move in _moves(hand, effect, top)] or ["[]"]
            yield RandomTrial(
                _repeating(_MOVE, _TRIES_IN_A_POSITION, EffectFields.of(effect)),
                (_names(hand), str(top)),
                chances=dict.fromkeys(moves),
                repeats=_TRIES_IN_A_POSITION,
                size=(len(hand), bool(effect)),
            )

    def even_moves(self) -> Iterator[CodeTrial]:
        """Yield trials in which each card that fits must open the move equally often."""
        top = min(pack_for(self._rules).starters, key=lambda card: (card.takes_anything, card))
        cards = [card for card in self._faces if card != top]
        fitting = legal_cards(cards, Effect(), top)
        misfits = [card for card in cards if card not in fitting][:1]
        twins = [card for card in fitting if card.rank is top.rank][:2]
        strangers = [card for card in fitting if card.rank is not top.rank]
        for choices in (strangers[:2], [*twins, strangers[0]]):
            yield RandomTrial(
                _repeating(f"{_MOVE}[0]", _TRIES),
                (_names([*misfits, *choices]), str(top)),
                chances=dict.fromkeys(_names(choices), 1 / len(choices)),
                repeats=_TRIES,
            )

    def other_choices(self) -> Iterator[CodeTrial]:
        """Yield trials of the demands, and of playing a drawn card."""
        card, top = _names(self._faces[:2])
        hooks: dict[str, tuple[str, Sequence[object]]] = {
            "ask_rank": ("strategy.ask_rank([card[{0}]])", self._rules.demandable_ranks),
            "ask_suit": ("strategy.ask_suit([card[{0}]])", SUITS),
            "play_drawn": (
                "bool(strategy.play_drawn(card[{0}], effect, card[{1}]))",
                (True, False),
            ),
        }
        for hook in self._book.hooks:
            call, choices = hooks[hook]
            yield RandomTrial(
                _repeating(call, _TRIES),
                (card, top),
                chances=dict.fromkeys(map(shown, choices), 1 / len(choices)),
                repeats=_TRIES,
                rule=self._book.part(f"random_{hook}"),
            )


def _repeating(call: str, times: int, effect: EffectFields = _NOTHING) -> str:
    """Return a trial's code that makes this call many times, with this effect pending."""
    making = [effect.code("effect")] if "effect" in call else []
    return "; ".join(["strategy = RandomStrategy()", *making, f"*[{call} for _ in range({times})]"])


def _names(cards: Sequence[Card]) -> list[str]:
    """Return the names of these cards."""
    return list(map(str, cards))


def _moves(
    hand: list[Card], effect: Effect, top: Card, played: Sequence[Card] = ()
) -> Iterator[list[Card]]:
    """Yield every legal move that goes on from the cards already `played`, without the pass."""
    for card in legal_cards(hand, effect, top, played):
        move = [*played, card]
        if may_stop(move):
            yield move
        yield from _moves([each for each in hand if each != card], effect, top, move)
