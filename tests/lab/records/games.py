"""Records of games of random moves."""

from karty.catalogue import game_named
from karty.core.streams import GameStreams
from karty.lab.records import Record


def play_randomly(match, streams, steps=10**9):
    """Each move depends on the position's place in the game alone, as a resumed game needs."""
    while steps and not match.is_over:
        rng = streams.decision(match.seat, len(match.log))
        match.apply(rng.choice(match.legal_actions()))
        steps -= 1
    return match


def recorded(name="makao", seats=2, seed=1, number=0, rounds=1, steps=10**9, faults=(), **options):
    game = game_named(name)
    rules, streams = game.rules.changed(options), GameStreams(seed, number)
    match = play_randomly(game.start(rules, seats, streams.dealing(), rounds), streams, steps)
    names = ["Żaneta", *(f"bot {seat}" for seat in range(1, seats))]
    return Record.of(
        game, rules, names, match, seed=seed, number=number, rounds=rounds, faults=faults
    )
