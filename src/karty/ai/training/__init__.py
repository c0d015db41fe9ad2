"""This package trains a Makao network by self-play with proximal policy optimisation (PPO).

Only the modules `model`, `checkpoint` and `training` need JAX.
"""

DEFAULT_TURN_COST = 0.001
"""The share of its worth that a win loses with each of the bot's turns, so that games end."""
ITSELF = "self"
"""The name by which the network that is being trained is given as its own rival."""
