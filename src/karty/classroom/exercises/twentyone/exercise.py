"""This module lists the checks of Oczko and Blackjack, with their points and what each needs."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from karty.bots.faults import Limits
from karty.bots.process.child import ProcessLocation
from karty.catalogue.definition import GameDefinition
from karty.classroom.exercises.checks import Case, Check
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.exercises.rendering import render
from karty.classroom.exercises.twentyone.cases import RoundCases
from karty.classroom.exercises.twentyone.finding import ProgramSnapshots
from karty.classroom.exercises.twentyone.rounds import RANDOM_PLAYERS, RoundCase, StackedTable
from karty.classroom.exercises.twentyone.runner import ProgramRunner
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.core.cards import Rank
from karty.twentyone import Card, Rules
from karty.twentyone.rules import TWENTY_ONE

_PLAYERS = {
    "oczko": {"limit": 8, "counting": 18, "random": 12},
    "blackjack": {"croupier": 4, "limit": 8, "coin": 12, "cautious": 12, "sleeper": 2},
}
"""The players that each game's task asks for, with the points for each."""
_SCORING = {"winner": 6, "tie": 4, "twenty_one": 2, "bust": 4, "zero": 2, "all_bust": 3}
"""The points for each topic of the scoring."""
_SUFFIXES = {"python": "py", "java": "java", "cpp": "cpp"}


class TwentyOneExercise(Exercise):
    """The `TwentyOneExercise` asks for a program that plays whole rounds between some players."""

    programming_languages = tuple(_SUFFIXES)

    def __init__(self, game: GameDefinition, rules: Rules, language: str, seed: int = 0) -> None:
        """Set up the exercise of Oczko or of Blackjack."""
        super().__init__(game, rules, language, seed)
        self._players = _PLAYERS[game.name]
        self._cases = RoundCases(StackedTable(game, rules), list(self._players), seed)

    @cached_property
    def checks(self) -> list[Check]:
        """Return the checks of the input, the cards, a round, its scoring, and each player."""
        cases, check = self._cases, self._check
        checks = [
            check("program.answers", 0, cases.any_answer),
            check("deck.order", 2, cases.first_cards),
            check("card.pips", 6, cases.pips, "deck.order"),
            check("player.limit", self._players["limit"], cases.limits, "deck.order"),
            check("program.input", 4, cases.odd_input, "player.limit"),
            check("round.bust", 4, cases.busts, "player.limit"),
            check("round.twenty_one", 3, cases.at_twenty_one, "round.bust"),
            check("round.seats", 6, cases.seats, "player.limit"),
            check("card.aces", 4, cases.aces, "round.bust"),
            *(
                check(f"score.{topic}", points, partial(cases.scoring, topic), "round.seats")
                for topic, points in _SCORING.items()
            ),
        ]
        of_totals = ["card.pips", "card.aces", "round.twenty_one", "round.seats"]
        of_points = [f"score.{topic}" for topic in _SCORING]
        for name, points in self._players.items():
            if name in RANDOM_PLAYERS:
                rounds = partial(cases.random_player, name)
                checks.append(
                    check(f"player.{name}", points, rounds, "round.twenty_one", "round.seats")
                )
            elif name != "limit":
                checks.append(
                    check(f"player.{name}", points, partial(cases.player, name), *of_totals)
                )
        checks.append(check("round.empty_deck", 4, cases.empty_deck, *of_totals, *of_points))
        needed = [each.name for each in checks if each.name != "program.input"]
        return [*checks, check("round.shuffled", 8, cases.shuffled, *needed)]

    def snapshots(
        self, game: GameDefinition, options: IntakeOptions, workspace: Path
    ) -> ProgramSnapshots:
        """Return the object that finds each student's program."""
        return ProgramSnapshots(self, game, options, workspace)

    def runner(
        self, entrant: Entrant, limits: Limits, place: ProcessLocation, folder: Path
    ) -> ProgramRunner:
        """Return a runner for this student's program."""
        return ProgramRunner(self, entrant, limits, place, folder)

    def skeleton(self, programming_language: str) -> tuple[str, str]:
        """Return the name and the text of the program from which a student starts."""
        suffix, game = _SUFFIXES[programming_language], self.game
        stem = game.title if programming_language == "java" else game.name
        text = render(f"twentyone.{suffix}", self.words, title=game.title, players=self._usages())
        return f"{stem}.{suffix}", text

    def statement(self) -> str:
        """Return the players, the form of the input and the output, and worked examples."""
        return render(
            "twentyone.md",
            self.words,
            players=[self._rule(f"player.{name}") for name in self._players],
            rule=self._rule,
            examples=self._examples(),
        )

    def _check(
        self, name: str, points: int, make: Callable[[], Iterable[Case]], *needs: str
    ) -> Check:
        """Return the check with this name, and with the rule that the catalogue has for it."""
        return Check(name, points, self._rule(name), make, needs)

    def _rule(self, name: str) -> str:
        """Return the sentence that states the rule of this check, under the rules in force."""
        rules, say = self.rules, self.words.say
        if name == "card.aces":
            name += f".{'soft' if rules.soft_aces else 'hard'}{'_persian' * rules.persian_eye}"
        pips = {rank.name.lower(): Card(rank, "H", rules).pips for rank in Rank}
        seen = say(f"twentyone_exercise.unseen.{'open' if rules.open_cards else 'closed'}")
        return say(f"twentyone_exercise.rule.{name}", unseen=seen, **pips)

    def _usages(self) -> list[str]:
        """Return how each of the players is written in the input, as in `limit:N`."""
        usages = {each.name: each.usage for each in self.game.built_ins}
        return [usages[name] for name in self._players]

    def _examples(self) -> list[RoundCase]:
        """Return rounds with one right answer: with all the players, a tie, a bust, and so on."""
        rounds = [
            case
            for case in self._cases.shuffled()
            if not case.is_random and len(case.players) in (2, 3, 4)
        ]
        rounds.sort(key=lambda case: len(case.players))
        varied = max(rounds, key=lambda case: len({name.split(":")[0] for name in case.players}))
        tied = max(rounds, key=lambda case: sum(case.ending.points) > 1)
        bust = max(rounds, key=lambda case: max(case.ending.totals) > TWENTY_ONE)
        # An ace shows its special rule in a round whose total is not the sum of its pips.
        aces = (
            case
            for case in self._cases.aces()
            if sum(card.pips for card in case.dealt) != case.ending.totals[0]
        )
        return list(dict.fromkeys([varied, tied, bust, *islice(aces, 1)]))
