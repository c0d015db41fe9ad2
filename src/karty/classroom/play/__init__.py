"""This package plays the games: a coordinator schedules them and sends batches to workers."""
