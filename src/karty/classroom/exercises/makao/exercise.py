"""This module lists the checks of the Makao exercise, with their points and what each needs."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property, partial
from pathlib import Path

from karty.bots.faults import Limits
from karty.bots.process.child import ProcessLocation
from karty.catalogue.definition import GameDefinition
from karty.classroom.exercises.checks import Case, Check
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.exercises.makao.card_cases import CardCases
from karty.classroom.exercises.makao.deck_cases import DeckCases
from karty.classroom.exercises.makao.examples import worked_examples
from karty.classroom.exercises.makao.finding import ModuleSnapshots
from karty.classroom.exercises.makao.game_cases import LONGEST_GAME_CHECKED, GameCases
from karty.classroom.exercises.makao.player_cases import PlayerCases
from karty.classroom.exercises.makao.rule_book import RuleBook
from karty.classroom.exercises.makao.runner import ModuleRunner
from karty.classroom.exercises.makao.strategy_cases import StrategyCases
from karty.classroom.exercises.makao.trials import CodeTrial
from karty.classroom.exercises.rendering import render
from karty.classroom.intake.entrant import Entrant, IntakeOptions
from karty.core.errors import InputError
from karty.makao import Rules
from karty.makao.cards.pack import pack_for

_STAGES: dict[str, tuple[int, tuple[str, ...]]] = {
    "turns": (5, ()),
    "drawing": (3, ("turns",)),
    "penalties": (4, ("drawing",)),
    "going_back": (2, ("drawing", "penalties")),
    "waits": (3, ("drawing",)),
    "rank_demands": (3, ("drawing",)),
    "suit_demands": (2, ("drawing",)),
    "skips": (2, ("drawing",)),
    "reversing": (2, ("drawing",)),
    "cancelling": (2, ("drawing", "penalties", "waits")),
    "waiting_players": (2, ("drawing", "penalties", "going_back", "waits", "skips")),
    "first_card": (1, ("drawing", "penalties", "going_back", "waits", "skips", "reversing")),
    "reshuffle": (2, ("drawing",)),
    "limit": (1, ("reshuffle",)),
}
"""The points for each stage of `play_game`, and the earlier stages whose rules it uses too."""


class MakaoExercise(Exercise):
    """The `MakaoExercise` asks for cards, effects, a deck, a player, a strategy and the loop."""

    programming_languages = ("python",)

    def __init__(self, game: GameDefinition, rules: Rules, language: str, seed: int = 0) -> None:
        """Set up the exercise, or raise `InputError` if it cannot be set under these rules."""
        if rules.jokers:
            raise InputError("The exercise has no jokers, since each card needs a rank and a suit.")
        if code := rules.custom_code():
            raise InputError(f"The exercise cannot be set with {code}.")
        super().__init__(game, rules, language, seed)
        self._book = RuleBook(self.told_rules, self.words)
        self._games = GameCases(self.told_rules, game.seats, seed)

    @cached_property
    def told_rules(self) -> Rules:
        """Return the rules without the call of "makao", which a program never forgets."""
        rules: Rules = self.rules
        return rules.changed({"call": "none"})

    @cached_property
    def checks(self) -> list[Check]:
        """Return the checks of the classes, and then those of the game that is made of them."""
        classes = self._class_checks()
        needed = [each.name for each in classes if not each.name.startswith("strategy.")]
        return [*classes, *self._game_checks(needed)]

    def snapshots(
        self, game: GameDefinition, options: IntakeOptions, workspace: Path
    ) -> ModuleSnapshots:
        """Return the object that finds each student's module, and refuse `--run`."""
        if options.run:
            raise InputError(self.words.say("makao_exercise.python_only"))
        return ModuleSnapshots(self, game, options, workspace)

    def runner(
        self, entrant: Entrant, limits: Limits, place: ProcessLocation, folder: Path
    ) -> ModuleRunner:
        """Return a runner for this student's module."""
        pack = list(map(str, pack_for(self.rules).cards_for(2)))
        return ModuleRunner(entrant, limits, place, folder, pack, self.seed)

    def skeleton(self, programming_language: str) -> tuple[str, str]:
        """Return the name and the text of the module from which a student starts."""
        text = render("makao.py", self.words, book=self._book, title=self.game.title)
        return f"{self._module}.py", text

    def statement(self) -> str:
        """Return the interface, the steps of the game's loop, and worked examples."""
        examples = worked_examples(self.told_rules, self._module, self.checks)
        return render(
            "makao.md", self.words, book=self._book, module=self._module, examples=examples
        )

    @property
    def _module(self) -> str:
        """Return the name of the module that the task asks for."""
        return self.game.name.replace("-", "_")

    def _class_checks(self) -> list[Check]:
        """Return the checks of everything but `deal` and `play_game`."""
        deck, cards = DeckCases(self.told_rules, self._book), CardCases(self.told_rules, self._book)
        player = PlayerCases(self.told_rules, self._book)
        strategy = StrategyCases(self.told_rules, self._book, self.seed)

        def check(name: str, points: int, make: Callable[[], Iterable[Case]], *needs: str) -> Check:
            return Check(name, points, self._book.part(name.replace(".", "_")), make, needs)

        checks = [
            check("module.load", 0, lambda: [CodeTrial("")]),
            check("deck.generate", 5, deck.generating),
            check("deck.give", 4, deck.giving, "deck.generate"),
            check("deck.show_top", 2, deck.showing_top, "deck.give"),
            check("deck.append", 2, deck.appending, "deck.give"),
            check("deck.extend", 2, deck.extending, "deck.give"),
            check("deck.cards_left", 2, deck.counting, "deck.give"),
            check("effect.fields", 1, cards.setting_fields),
            check("effect.empty", 1, cards.empty_effects, "effect.fields"),
            check("card.effect", 8, cards.card_effects, "deck.generate", "effect.fields"),
            check("effect.combine", 7, cards.combining, "effect.fields"),
            check("card.can_follow", 16, cards.following, "deck.generate", "effect.fields"),
            check("player.new", 1, player.new_players),
            check("player.take", 2, player.taking, "player.new", "deck.generate"),
            check("player.play", 4, player.playing, "player.take", "effect.empty"),
            check("strategy.best_move", 4, strategy.legal_moves, "card.can_follow"),
            check("strategy.chances", 2, strategy.even_moves, "strategy.best_move"),
            check("strategy.choices", 2, strategy.other_choices, "deck.generate", "effect.empty"),
        ]
        return [each for each in checks if self._book.hooks or each.name != "strategy.choices"]

    def _game_checks(self, needed: Collection[str]) -> list[Check]:
        """Return the checks of `deal`, of each stage of `play_game`, and of whole games."""
        games, rules = self._games, self._book.loop()
        for_dealing = [name for name in needed if name.startswith(("deck.", "player."))]
        checks = [Check("game.deal", 4, self._book.dealing(), games.deals, for_dealing)]
        for stage, rule in rules.items():
            points, earlier = _STAGES[stage]
            needs = [f"game.{each}" for each in earlier if each in rules] or needed
            functions = {stage, *earlier} - {"turns", "drawing"}
            make = (
                games.to_the_limit if stage == "limit" else partial(games.stage, stage, functions)
            )
            if stage != "limit" or self.rules.max_turns <= LONGEST_GAME_CHECKED:
                checks.append(Check(f"game.{stage}", points, rule, make, needs))
        stages = [each.name for each in checks if each.name not in ("game.deal", "game.limit")]
        return [
            *checks,
            Check("game.whole", 4, self._book.part("game_whole"), games.whole_games, stages),
        ]
