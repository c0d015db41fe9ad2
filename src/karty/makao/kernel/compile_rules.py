"""The kernel's rules, computed by asking the card classes, so that none is written twice."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from karty.core.cards import Rank
from karty.core.kernel.jit import Array
from karty.makao.cards.card import Card
from karty.makao.cards.effect import Effect
from karty.makao.cards.pack import pack_for
from karty.makao.engine.legality import legal_cards
from karty.makao.kernel.layout import DEMANDS, RULES
from karty.makao.rules import ORDINARY_RANKS, Rules


def mask_of(cards: Iterable[Card]) -> int:
    return sum({1 << card.code for card in cards})


@lru_cache(maxsize=64)
def compile_rules(rules: Rules, seats: int) -> Array:
    """An array of one `RULES` record. Kernels only read it, so threads can share it."""
    pack = pack_for(rules)
    faces, cards = pack.faces, pack.cards_for(seats)
    situations = [*map(Effect.demanding, DEMANDS), Effect(draw=1), Effect(wait=1)]
    fields = {
        "fits": [
            [mask_of(legal_cards(faces, effect, top)) for top in faces] for effect in situations
        ],
        "joins": [
            [mask_of(legal_cards(faces, effect, last, [last])) for last in faces]
            for effect in (Effect(), Effect(rank=Rank.FIVE))
        ],
        "demands": [sum(1 << DEMANDS.index(each) for each in face.demands) for face in faces],
        "draw": [face.effect.draw for face in faces],
        "wait": [face.effect.wait for face in faces],
        "whos_next": [face.effect.whos_next for face in faces],
        "cancels": [face.effect.cancels for face in faces],
        "pack": np.resize([card.code for card in cards], RULES["pack"].shape),
        "pack_size": len(cards),
        "starters": mask_of(face for face in faces if face.rank in ORDINARY_RANKS),
        "battle_cards": mask_of(face for face in faces if face.effect.draw),
        "wild_cards": mask_of(face for face in faces if face.is_wild),
        "seats": seats,
        "hand_size": rules.hand_size,
        "decks": rules.decks_for(seats),
        "jokers": rules.decks_for(seats) * rules.jokers,
        "max_turns": rules.max_turns,
        "any_number": rules.multiple == "any",
        "no_pairs": rules.multiple == "no-pairs",
        "resumes": rules.spade_king == "back-resume",
        "hits_waiting": rules.waiting_players == "hit",
        "jack_lasts_round": rules.jack_lasts == "round",
        "ace_lasts_next": rules.ace_lasts == "next",
        "play_drawn": rules.play_drawn,
        "first_card_saves": rules.first_card_saves,
        "play_on": rules.play_on,
    }
    return np.array([tuple(fields[name] for name in RULES.names or ())], RULES)
