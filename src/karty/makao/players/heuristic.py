"""A strong player made of rules of thumb: list the moves, give each points, and take the best.

The points were tuned by simulation, at two and four seats, against `random` and against itself.
`karty.compiled.makao.seats.heuristic` is its compiled twin, and takes the points from here.
"""

from collections.abc import Iterator

from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.engine.legality import distinct_plays, may_stop
from karty.makao.players.strategy import Strategy

# The hand that a move leaves.
GOING_OUT = 1000  # Nothing is left, or only jokers.
TURN_NEEDED = -11  # A rank leaves in one turn, so a hand is as long as it has ranks,
CARD_KEPT = 4  # and more cards of those ranks are only more ways to fit.
ORDINARY_RANK_KEPT = -2  # Ordinary cards can do nothing else, so they go first.
BATTLE_CARD_KEPT = 4  # It answers an attack, or stops a rival later.
SUIT_DEMAND_KEPT = -4  # A card that only demands a suit is weak.
WILD_DEMAND_KEPT = 8  # One that also goes on anything is a sure turn later.
RANK_DEMAND_KEPT = 8  # A card that demands a rank, and a rank to demand, are two turns in a row.

# The card that a move leaves on top.
PASSING = -7
OWN_SUIT = 1  # For each card that is left in the top card's suit.
FORCING = 4  # After a penalty or a demanded rank the rivals may well pass, and we can go on.
ONE_TURN_FROM_OUT = 8  # All that is left can follow the top card at one go.
OPEN_TOP = -5  # Any card can follow it.

# For each card by which the shortest rival hand is below SAFE_HAND.
SAFE_HAND = 4
ATTACK_IN_DANGER = 5
RANK_DEMAND_IN_DANGER = 4
OPEN_TOP_IN_DANGER = -5

# When the hands hold most of the cards, a battle card or one that demands a rank is soon drawn
# and played again, and the game goes round in circles. So in a long game they are held back.
LONG_GAME = 200
STARVED_BELOW_ONE_IN = 3
STALLING = -50

TURNS_A_SEAT = 75
"""After so many, `learned` leaves a game to these rules, which are known to end it."""


class HeuristicStrategy(Strategy):
    """Rules of thumb: shed whole ranks, save battle cards for a rival who is nearly out.

    >>> hand = [Card.parse(text) for text in ("7H", "7S", "9C", "10D")]
    >>> HeuristicStrategy().best_move(hand, Effect(), Card.parse("5H"))
    [7H, 7S]
    """

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        return self.completed([], cards, effect, top)

    def completed(
        self, played: list[Card], cards: list[Card], effect: Effect, top: Card
    ) -> list[Card]:
        """The cards `played` so far in this turn, and those of `cards` that should follow."""
        danger = self._danger()
        while choices := distinct_plays(cards, effect, top, played):
            moves = [played + run for run in runs(choices, cards)]
            is_starved = self._is_starved(cards)
            best = max(
                filter(may_stop, [played, *moves]),
                key=lambda move: points(
                    without(cards, move[len(played) :]), move, danger, is_starved
                ),
            )
            if best is played:
                break
            cards, played = without(cards, best[len(played) :]), best
        return played

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        hand = list(self.view.hand) if hasattr(self, "view") else [card]
        danger, is_starved = self._danger(), self._is_starved(hand)
        moves = [[], *[[choice] for choice in distinct_plays([card], effect, top)]]
        best = max(moves, key=lambda move: points(without(hand, move), move, danger, is_starved))
        return best[0] if best else False

    def _danger(self) -> int:
        if not hasattr(self, "view"):
            return 0
        sizes = enumerate(self.view.hand_sizes)
        shortest = min(size for seat, size in sizes if size and seat != self.view.seat)
        return max(0, SAFE_HAND - shortest)

    def _is_starved(self, hand: list[Card]) -> bool:
        if not hasattr(self, "view") or self.view.turns < LONG_GAME:
            return False
        view = self.view
        outside = view.stock_size + len(view.pile)
        just_played = len(view.hand) - len(hand)
        return (outside + just_played) * STARVED_BELOW_ONE_IN <= outside + sum(view.hand_sizes)


def runs(choices: list[Card], hand: list[Card]) -> Iterator[list[Card]]:
    """Each choice alone; and with all the rest of its rank, ending on each of them in turn."""
    for first in choices:
        yield [first]
        if first.rules.multiple != "single":
            rest = sorted(without([card for card in hand if card.rank is first.rank], [first]))
            for last in rest:
                yield [first, *without(rest, [last]), last]


def points(left: list[Card], move: list[Card], danger: int, is_starved: bool) -> int:
    """How good it is to have played `move`, and to hold `left`."""
    cards = [card for card in left if not card.is_joker]
    if move and not cards:
        return GOING_OUT - len(left)
    ranks = {card.rank for card in cards}
    rules = left[0].rules
    ordinary = ranks.intersection(rules.ordinary_ranks)
    turns = len(ranks) if rules.multiple == "any" else len(cards)
    total = (
        TURN_NEEDED * turns
        + CARD_KEPT * len(left)
        + ORDINARY_RANK_KEPT * len(ordinary)
        + BATTLE_CARD_KEPT * sum(card.is_battle for card in cards)
        + SUIT_DEMAND_KEPT * any(card.asks_suit for card in cards)
        + WILD_DEMAND_KEPT * sum(card.asks_suit and card.goes_on_anything for card in cards)
        + RANK_DEMAND_KEPT * (bool(ordinary) and any(card.asks_rank for card in cards))
    )
    if not move:
        return total + PASSING

    top = move[-1]
    can_go_on = any(card.can_follow(top) for card in cards)
    if top.asks_rank:
        can_go_on = bool(ordinary)
        total += RANK_DEMAND_IN_DANGER * danger + FORCING * can_go_on
    elif top.takes_anything:
        total += OPEN_TOP_IN_DANGER * danger + OPEN_TOP
    else:
        total += OWN_SUIT * sum(card.suit is top.suit for card in cards)
    if top.is_battle or top.effect.skip:
        total += ATTACK_IN_DANGER * danger + FORCING * can_go_on
    if is_starved and (top.is_battle or top.asks_rank):
        total += STALLING
    return total + ONE_TURN_FROM_OUT * (turns == 1 and can_go_on)


def without(hand: list[Card], cards: list[Card]) -> list[Card]:
    left = list(hand)
    for card in cards:
        if card.held in left:
            left.remove(card.held)
    return left
