"""The tables of docs/findings.md. Each cell is one `karty simulate` that the page names."""

import karty
from karty.makao import Rules

SEED = 1
GAMES = 1_000_000
TABLE_SIZES = (2, 3, 4, 6, 8)
LIMITS = range(12, 22)
OTHER_NUMBERS = {"hand_size": [7], "jokers": [2], "makao_penalty": [], "max_turns": [], "call": []}


def print_table(headings, rows):
    for row in [headings, ["---"] * len(headings), *rows]:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def best_limit(game, seats):
    """The limit with the greatest lead over a table of `optimal` players."""
    ranged = f"limit:{LIMITS[0]}..{LIMITS[-1]}"
    result = karty.simulate(game, [ranged, *["optimal"] * (seats - 1)], GAMES, SEED)

    def lead(run):
        own, *rivals = run.players
        return own.rate - sum(rival.rate for rival in rivals) / len(rivals)

    best = max(result.runs, key=lead)
    return f"`{best.players[0].name}`, {lead(best) * 100:z.1f}".replace("-", "−")


def seat_rates(game, player, seats):
    result = karty.simulate(game, [player] * seats, GAMES, SEED, seating="fixed")
    return ", ".join(f"{each.rate:.1%}" for each in result.players)


def house_rule(changes):
    def run(*players):
        return karty.simulate("makao", players, GAMES, SEED, rules=changes)

    turns = run(*["heuristic"] * 4).as_dict()["turns"] / GAMES
    edges = [run("heuristic", *["random"] * rivals).players[0].rate for rivals in (1, 3)]
    name = ", ".join(f"`{name}={str(value).lower()}`" for name, value in changes.items())
    return [name or "Default rules", f"{turns:.1f}", *[f"{rate:.1%}" for rate in edges]]


def single_changes():
    yield {}
    for option in Rules.options():
        for value in OTHER_NUMBERS.get(option.name, option.choices[1:]):
            if (option.name, value) != ("decks", 1):  # That is the default at these tables.
                yield {option.name: value}


def main():
    print_table(
        ["Seats", "Oczko", "Blackjack"],
        [
            [seats, best_limit("oczko", seats), best_limit("blackjack", seats)]
            for seats in TABLE_SIZES
        ],
    )
    print_table(
        ["Table", "Two seats", "Four seats"],
        [
            [f"{game.title()}, all `{player}`", *[seat_rates(game, player, n) for n in (2, 4)]]
            for game, player in [
                ("oczko", "optimal"),
                ("blackjack", "optimal"),
                ("makao", "random"),
                ("makao", "heuristic"),
            ]
        ],
    )
    print_table(
        ["House rule", "Turns", "Against one", "Against three"], map(house_rule, single_changes())
    )


if __name__ == "__main__":
    main()
