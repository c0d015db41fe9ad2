"""This package trains a Makao network by self-play with proximal policy optimisation (PPO).

Only the modules `model`, `checkpoint` and `training` need JAX.
"""
