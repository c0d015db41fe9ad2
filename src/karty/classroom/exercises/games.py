"""This module picks the exercise that belongs to a game."""

from karty.catalogue.definition import GameDefinition
from karty.classroom.exercises.exercise import Exercise
from karty.classroom.exercises.makao.exercise import MakaoExercise
from karty.classroom.exercises.twentyone.exercise import TwentyOneExercise
from karty.core.errors import InputError
from karty.core.options import HouseRules
from karty.text.notices import checked_language

_EXERCISES: dict[str, type[Exercise]] = {"makao": MakaoExercise, "twentyone": TwentyOneExercise}


def exercise_for(game: GameDefinition, rules: HouseRules, language: str, seed: int = 0) -> Exercise:
    """Return the game's exercise under these rules, in English or Polish."""
    if game.area not in _EXERCISES:
        raise InputError(f"There is no exercise for {game.name}.")
    return _EXERCISES[game.area](game, rules, checked_language(language), seed)
