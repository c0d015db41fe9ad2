"""This package turns a class's submitted work into a ranking, grades and feedback.

`intake` finds each student's strategy in a teaching platform's download, and copies their files. In
`play`, a coordinator draws up the schedule and writes the store (an SQLite file), while workers, on
this machine or a cluster, play batches of games. Every entrant's code runs in a process of its own.
`grading` and `reports` make the results from the store. `check` tries work out beforehand.
"""
