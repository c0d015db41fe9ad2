"""Makao written by hand from its parts, without `Game` or `State`.

To stay short, a demand binds only the next player, any wait costs one turn, and a card that is
drawn is kept.
"""

from karty.makao import Deck, Effect, Player, RandomStrategy

stock, pile, effect = Deck.generate(), Deck([]), Effect()
stock.shuffle()
players = [Player(name, RandomStrategy()) for name in ("Ala", "Ola", "Ela")]
for player in players:
    player.take(stock.give(5))
pile.append(stock.give(1))

seat = 0
while all(player.hand for player in players):
    player = players[seat]
    cards = player.play(pile.show_top(), effect)
    print(player.name, "plays" if cards else "passes", *cards)
    if cards:
        effect.rank = effect.suit = None
        for card in cards:
            effect.combine(card.effect)
        pile.extend(cards)
    else:
        count = 0 if effect.wait else max(effect.draw, 1)
        if stock.cards_left < count:
            top = pile.give(1)
            stock.extend(pile.give(pile.cards_left))
            stock.shuffle()
            pile.append(top)
        player.take(stock.give(min(count, stock.cards_left)))
        effect.clear()
    seat = (seat + effect.whos_next) % len(players)
print(player.name, "wins")
