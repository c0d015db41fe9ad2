"""A player: a name, a hand, and a strategy whose answers it checks and completes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from karty.core.cards import Rank, Suit
from karty.core.errors import InputError, NotationError, quoted, wrong_answer, yes_or_no
from karty.core.notation import parse_rank, parse_suit
from karty.makao.card import JOKER, Card, Demand
from karty.makao.effect import Effect
from karty.makao.joker import Joker
from karty.makao.legality import legal_cards
from karty.makao.pack import pack_for
from karty.makao.refusals import refuse
from karty.makao.strategy import Strategy


class Player:
    """Someone at the table. Whether what it plays is legal is for the game to judge."""

    def __init__(self, name: str, strategy: Strategy) -> None:
        if not isinstance(strategy, Strategy):
            advice = " Call the class to make one." if isinstance(strategy, type) else ""
            raise InputError(f"{quoted(strategy)} is not a Strategy.{advice}")
        self.name = name
        self.strategy = strategy
        self.hand: list[Card] = []

    def take(self, cards: Iterable[Card] | Card) -> None:
        """Add cards to the hand. A joker that comes back from the pile loses its name."""
        self.hand += [card.held for card in ([cards] if isinstance(cards, Card) else cards)]

    def play(self, top: Card, effect: Effect | None = None) -> list[Card]:
        """Remove and return the cards that the strategy plays, maybe none.

        A last jack or ace carries its demand in its `effect`, unless it empties the hand.
        """
        if effect is None:
            effect = Effect()
        answer = self.strategy.best_move(self.hand.copy(), effect.copy(), top)
        return self._give_up(_as_cards(answer), top, effect)

    def play_drawn(self, card: Card, top: Card, effect: Effect) -> list[Card]:
        """Like `play`, for the card that was just drawn into the hand and fits."""
        answer = self.strategy.play_drawn(card, effect.copy(), top)
        if isinstance(answer, Card):
            return self._give_up([answer], top, effect)
        return self._give_up([card], top, effect) if yes_or_no("play_drawn", answer) else []

    def demand(self, card: Card) -> Demand:
        """What the strategy demands with this jack or ace."""
        if None in card.demands:
            rank = self.strategy.ask_rank(self.hand.copy())
            if rank is None or isinstance(rank, Rank):
                return rank
            with suppress(NotationError):
                return parse_rank(str(rank))
            raise wrong_answer("ask_rank", rank, "a rank or None")
        suit = self.strategy.ask_suit(self.hand.copy())
        with suppress(NotationError):
            return suit if isinstance(suit, Suit) else parse_suit(suit)
        raise wrong_answer("ask_suit", suit, "a suit")

    def _give_up(self, cards: list[Card], top: Card, effect: Effect) -> list[Card]:
        if not cards:
            return cards
        hand = self.hand.copy()
        for place, card in enumerate(cards):
            held = card.held if card.is_joker else card
            try:
                hand.remove(held)
            except ValueError:
                raise refuse("not_held", card=held) from None
            if card.code == JOKER:
                cards[place] = self._name_joker(cards, place, top, effect)
        self.hand = hand
        if cards[-1].demands and hand:
            cards[-1] = cards[-1].demanding(self.demand(cards[-1]))
        return cards

    def _name_joker(self, cards: Sequence[Card], place: int, top: Card, effect: Effect) -> Card:
        """Have the strategy choose among the names that suit the cards before and after."""
        faces = pack_for(cards[place].rules).faces
        choices = legal_cards(faces, effect, top, cards[:place])
        if following := next((card for card in cards[place + 1 :] if card.rank), None):
            choices = [face for face in choices if following.can_join(face, effect)] or choices
        if not choices:
            raise refuse("single", card=cards[place])
        face = self.strategy.name_joker(choices)
        if not isinstance(face, Card) or face.rank is None:
            raise wrong_answer("name_joker", face, "one of the choices")
        return face if face.is_joker else Joker.as_card(face)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, {self.strategy!r})"


def _as_cards(answer: object) -> list[Card]:
    if isinstance(answer, list | tuple):
        for card in answer:
            if not isinstance(card, Card):
                break
        else:
            return list(answer)
    elif isinstance(answer, Card):
        return [answer]
    raise wrong_answer("best_move", answer, "a list of cards from the hand ([] passes)")
