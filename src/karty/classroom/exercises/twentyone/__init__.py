"""This package holds the exercises of Oczko and Blackjack, which any language can solve.

Each case is one round: the players and a stacked deck. The student's program reads the rounds from
its standard input and prints each one's totals and points, which the engine has worked out too.
"""
