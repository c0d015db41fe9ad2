"""A class tournament: from a platform's download to a ranking, grades and feedback.

`intake` finds each student's strategy, and copies their files. In `play`, a coordinator draws the
schedule and writes the store, while workers, on this machine or a cluster, play batches of games;
every entrant's code runs in a process of its own. `grading` and `reports` follow from the store.
"""
