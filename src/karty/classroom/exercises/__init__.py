"""This package sets the assignments in which students write a game's classes, and checks them.

An `Exercise` lists `Check`s, each of which has `Case`s whose right answers come from karty's own
engine. The `Examiner` has a `WorkRunner` put the cases to a student's work, in a process of its
own, and explains the smallest one that fails. `handout` writes the task from the same exercise.
"""
