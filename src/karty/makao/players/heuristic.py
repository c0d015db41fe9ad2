"""The heuristic bot lists its moves, gives each points by rules of thumb, and takes the best.

The points were tuned by simulation, at two and four seats, against `random` and against itself.
`karty.compiled.makao.seats.heuristic` is its compiled counterpart, and takes the points from here.
"""

from collections.abc import Iterator

from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.engine.legality import distinct_plays, may_stop
from karty.makao.players.strategy import Strategy

# These points are for the hand that a move leaves.
GOING_OUT = 1000  # No cards are left, or only jokers.
TURN_NEEDED = -11  # Each rank in the hand takes one turn to play.
CARD_KEPT = 4  # More cards of those ranks cost no more turns, and give more ways to fit.
ORDINARY_RANK_KEPT = -2  # Ordinary cards have no other use, so they are played first.
BATTLE_CARD_KEPT = 4  # A battle card answers an attack, or stops a rival later.
SUIT_DEMAND_KEPT = -4  # A card that only demands a suit is weak.
WILD_DEMAND_KEPT = 8  # A card that demands a suit and goes on anything is a sure play later.
RANK_DEMAND_KEPT = 8  # A jack and a rank to demand with it give two plays in a row.

# These points are for the card that a move leaves on top.
PASSING = -7  # No card is played.
OWN_SUIT = 1  # This counts for each card in hand that has the top card's suit.
FORCING = 4  # After a penalty or a demanded rank the rivals may well pass, and the bot plays on.
ONE_TURN_FROM_OUT = 8  # The rest of the hand can follow the top card in one turn.
OPEN_TOP = -5  # Any card can follow the top card, which helps the next player.

# These points count once for each card by which the shortest rival hand is below SAFE_HAND.
SAFE_HAND = 4
ATTACK_IN_DANGER = 5
RANK_DEMAND_IN_DANGER = 4
OPEN_TOP_IN_DANGER = -5

# When the hands hold most of the cards, a battle card or one that demands a rank is soon drawn
# and played again, and the game goes round in circles. So in a long game they are held back.
LONG_GAME = 200  # A game is long after this many turns.
STARVED_BELOW_ONE_IN = 3  # It is starved if at most one card in this many is outside the hands.
STALLING = -50  # These points are for playing such a card in a long, starved game.


class HeuristicStrategy(Strategy):
    """Follows rules of thumb: sheds whole ranks, and saves battle cards for a rival nearly out.

    >>> hand = [Card.parse(text) for text in ("7H", "7S", "9C", "10D")]
    >>> HeuristicStrategy().best_move(hand, Effect(), Card.parse("5H"))
    [7H, 7S]
    """

    def best_move(self, cards: list[Card], effect: Effect, top: Card) -> list[Card]:
        """Return the cards that earn the most points when played, or `[]` if passing is best."""
        return self.complete_move([], cards, effect, top)

    def complete_move(
        self, played: list[Card], cards: list[Card], effect: Effect, top: Card
    ) -> list[Card]:
        """Return the cards `played` so far in this turn, followed by the best of `cards` to add."""
        danger = self._danger()
        while choices := distinct_plays(cards, effect, top, played):
            moves = [played + run for run in candidate_runs(choices, cards)]
            is_starved = self._is_starved(cards)
            best = max(
                filter(may_stop, [played, *moves]),
                key=lambda move: points_for(
                    without(cards, move[len(played) :]), move, danger, is_starved
                ),
            )
            if best is played:
                break
            cards, played = without(cards, best[len(played) :]), best
        return played

    def play_drawn(self, card: Card, effect: Effect, top: Card) -> bool | Card:
        """Return the drawn card if playing it earns more points than keeping it, or else False."""
        hand = list(self.view.hand) if hasattr(self, "view") else [card]
        danger, is_starved = self._danger(), self._is_starved(hand)
        moves = [[], *[[choice] for choice in distinct_plays([card], effect, top)]]
        best = max(
            moves, key=lambda move: points_for(without(hand, move), move, danger, is_starved)
        )
        return best[0] if best else False

    def _danger(self) -> int:
        """Return by how many cards the shortest rival hand is below `SAFE_HAND`, or 0."""
        if not hasattr(self, "view"):
            return 0
        sizes = enumerate(self.view.hand_sizes)
        shortest = min(size for seat, size in sizes if size and seat != self.view.seat)
        return max(0, SAFE_HAND - shortest)

    def _is_starved(self, hand: list[Card]) -> bool:
        """Return whether the game is long, and few cards are left in the stock and the pile."""
        if not hasattr(self, "view") or self.view.turns < LONG_GAME:
            return False
        view = self.view
        outside = view.stock_size + len(view.pile)
        just_played = len(view.hand) - len(hand)
        return (outside + just_played) * STARVED_BELOW_ONE_IN <= outside + sum(view.hand_sizes)


def candidate_runs(choices: list[Card], hand: list[Card]) -> Iterator[list[Card]]:
    """Yield the runs of cards that are worth scoring, each of which starts with one of `choices`.

    A choice is played alone, or with all the other cards of its rank in the hand. In that case each
    of those cards is tried as the last, since the last one stays on top.
    """
    for first in choices:
        yield [first]
        if first.rules.multiple != "single":
            rest = sorted(without([card for card in hand if card.rank is first.rank], [first]))
            for last in rest:
                yield [first, *without(rest, [last]), last]


def points_for(left: list[Card], move: list[Card], danger: int, is_starved: bool) -> int:
    """Return the points for playing `move` and being `left` with these cards. More is better.

    `danger` says how near a rival is to going out, and `is_starved` whether a long game is running
    short of cards to draw.
    """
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
    """Return a copy of the hand with these cards taken out."""
    left = list(hand)
    for card in cards:
        if card.held in left:
            left.remove(card.held)
    return left
