"""A student's next three questions: is it better, what are the best numbers, why do I lose?"""

from karty.lab.experiments.coaching.habits import Habit, find_habits
from karty.lab.experiments.coaching.run import coach
from karty.lab.experiments.comparing.run import compare
from karty.lab.experiments.tuning.run import tune

__all__ = ["Habit", "coach", "compare", "find_habits", "tune"]
